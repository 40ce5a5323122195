//! Making a project, opening it for a person, and which work may begin in it.

use std::ops::RangeInclusive;
use std::path::Path;

use super::kind::work_of;
use super::{LARGEST_AUDIT, takes_setting};
use crate::project::{self, Project, Settings, Sitting, StudySettings, Workflow};
use goldpair_core::corpus::Corpus;
use goldpair_core::error::{Error, Notices, Result};
use goldpair_core::judgment::{Design, Name, Phase, SettlementRule};
use goldpair_core::setting::{
    FILTER, LEFT_SIDE, NO_PROPOSALS, PAIRS, RIGHT_SIDE, SCHEME, SETTLEMENT, TOKENS, WORKFLOW,
};

/// How many pairs a person may ask an audit to draw.
pub const AUDIT_SIZES: RangeInclusive<u64> = 1..=LARGEST_AUDIT;

/// Settles what the corpus decides of a study, and refuses choices that do not go together.
/// `workflow` is the one that was asked for, if any.
pub fn study_for(
    corpus: &Corpus,
    mut study: StudySettings,
    workflow: Option<Workflow>,
) -> Result<StudySettings> {
    let refuse = |problem: &str, remedy: String| Err(Error::usage(problem, remedy));
    let has_filter = study.cutoff.threshold.is_some();
    let design_of =
        |study: &StudySettings| Settings::new(corpus.settings.clone(), study.clone()).design();
    study.workflow = workflow.unwrap_or_default();
    let work = work_of(study.workflow.kind());
    if work.needs_given_pairs() {
        if !corpus.has_given_pairs() {
            return refuse(
                "this workflow takes given pairs, and the corpus has none",
                format!(
                    "Give {PAIRS} with a table, with lines of `left ||| right`, or with a project that has gold."
                ),
            );
        }
        study.summaries = false;
    } else if !design_of(&study).has_documents {
        if workflow.is_some_and(|asked| asked != Workflow::Direct) || has_filter {
            return refuse(
                "given pairs are all judged, with no screening, filter or linking",
                format!("Leave out {WORKFLOW} and {FILTER}."),
            );
        }
        study.workflow = Workflow::Direct;
        study.summaries = false;
    }
    let design = design_of(&study);
    let kind = design.kind;
    let things = kind.nouns().answered;
    if work_of(kind).needs_sides() && !corpus.has_sides() {
        return refuse(
            &format!("a study of {things}s takes two sides, and the corpus has none"),
            format!(
                "Give {LEFT_SIDE} and {RIGHT_SIDE}, a wide table, or a folder of InterText files."
            ),
        );
    }
    let choices = [
        (FILTER, has_filter),
        (SCHEME, design.has_own_labels),
        (NO_PROPOSALS, study.no_proposals),
        (TOKENS, study.tokens.is_some()),
    ];
    for (setting, is_made) in choices {
        if is_made && !takes_setting(kind, setting) {
            return refuse(
                &format!("a study of {things}s does not take {setting}"),
                format!("Leave it out, or give another {WORKFLOW}."),
            );
        }
    }
    check_numbers(&design)?;
    if !design.has_own_labels {
        study.scheme = work.usual_scheme();
    }
    Ok(study)
}

/// Refuses numbers in a kind of study that has none, and a mean of labels that are no numbers.
pub(crate) fn check_numbers(design: &Design) -> Result<()> {
    if design.has_numbers() && !work_of(design.kind).takes_numbers() {
        let things = design.kind.nouns().answered;
        return Err(Error::usage(
            format!("{things}s are not rated on a scale of numbers, and have no mean"),
            format!("Give a {SCHEME} of labels, and {SETTLEMENT} unanimous or majority."),
        ));
    }
    if design.rule == SettlementRule::Mean && design.scheme.aligned_from().is_none() {
        return Err(Error::usage(
            format!("these labels have no mean: {}", design.scheme.listed()),
            format!(
                "Give a {SCHEME} with `scale = \"interval\"`, or one such as similarity, whose \
                 labels are numbers and whose highest are the matches. Or give {SETTLEMENT} majority."
            ),
        ));
    }
    Ok(())
}

/// Makes an empty project, and adds it to the recent ones.
pub fn create_project(root: &Path, corpus: &Corpus, study: StudySettings) -> Result<()> {
    let settings = Settings::new(corpus.settings.clone(), study);
    project::create(root, &settings, corpus, &[])?;
    project::remember(root, None);
    Ok(())
}

/// Opens a project for a person. The notices say what was odd about its files.
pub fn open_sitting(root: &Path, person: Name) -> Result<(Sitting, Notices)> {
    let mut notices = Notices::new();
    let project = Project::open(root, &mut notices)?;
    Ok((Sitting::new(project, person)?, notices))
}

/// Refuses a phase that the project's workflow lacks.
pub fn check_has_phase(project: &Project, phase: Phase) -> Result<()> {
    match phase {
        Phase::Candidate => project.check_has_screening(),
        Phase::Alignment | Phase::Adjudication => Ok(()),
    }
}

/// An audit needs the lead's copy, since an annotator's does not know every pair that was read.
pub fn check_may_audit(project: &Project) -> Result<()> {
    check_has_phase(project, Phase::Candidate)?;
    project.check_is_leads()
}
