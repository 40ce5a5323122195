//! `project.json`.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::disk;
use super::format::{FormatField, check_format, why_unreadable};
use super::migration::SettingsOfAnyFormat;
use crate::workflow::takes_setting;
use crate::workflow::{check_numbers, work_of};
use goldpair_align::ranking::Cutoff;
use goldpair_core::corpus::CorpusSettings;
use goldpair_core::error::{Error, Place, Result};
use goldpair_core::judgment::{Design, Scheme, SettlementRule, Workflow};
use goldpair_core::setting::TOKENS;
use goldpair_text::Tokenizer;

pub(super) const FILE: &str = "project.json";
pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_TARGET: f64 = 0.95;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SettingsOfAnyFormat")]
pub struct Settings {
    pub(super) format: FormatField,
    /// The same on every copy. Sessions with another id are refused.
    pub id: String,
    #[serde(flatten)]
    pub corpus: CorpusSettings,
    #[serde(flatten)]
    pub study: StudySettings,
}

/// How the study is run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudySettings {
    #[serde(flatten)]
    pub cutoff: Cutoff,
    pub workflow: Workflow,
    /// How many verdicts settle a pair.
    pub annotators: NonZeroUsize,
    /// How those verdicts become gold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settle: SettlementRule,
    pub seed: u64,
    /// The recall at which stopping is advised.
    pub target: f64,
    /// Whether annotators may see topic summaries.
    pub summaries: bool,
    /// The verdicts of the alignment phase.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scheme: Scheme,
    /// Those who link documents are shown none of the aligner's groups.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_proposals: bool,
    /// What a token is, where words are linked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Tokenizer>,
}

fn is_default<T: Default + PartialEq>(setting: &T) -> bool {
    *setting == T::default()
}

impl Default for StudySettings {
    fn default() -> Self {
        Self {
            cutoff: Cutoff::default(),
            workflow: Workflow::default(),
            annotators: NonZeroUsize::MIN.saturating_add(1),
            settle: SettlementRule::default(),
            seed: DEFAULT_SEED,
            target: DEFAULT_TARGET,
            summaries: true,
            scheme: Scheme::default(),
            no_proposals: false,
            tokens: None,
        }
    }
}

impl StudySettings {
    /// For text that comes cut into tokens, unless the study has no tokens or has chosen others.
    pub fn keep_given_tokens(&mut self) {
        if takes_setting(self.workflow.kind(), TOKENS) {
            self.tokens.get_or_insert(Tokenizer::Spaces);
        }
    }
}

impl Settings {
    pub fn new(corpus: CorpusSettings, study: StudySettings) -> Self {
        Self {
            format: FormatField,
            id: uuid::Uuid::new_v4().to_string(),
            corpus,
            study,
        }
    }

    pub fn design(&self) -> Design {
        let study = &self.study;
        let scheme = study.scheme.clone();
        Design::new(
            self.corpus.scope,
            study.workflow,
            scheme,
            study.annotators.get(),
        )
        .settled_by(study.settle)
        .cut_by(study.tokens.unwrap_or_default())
    }

    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(FILE);
        let bytes = disk::read(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Error::new(
                if root.exists() {
                    format!("this is not a project: it has no {FILE}")
                } else {
                    "there is no such project".into()
                },
                "Check the path, or make a project with `goldpair init PROJECT CORPUS...`.",
            )
            .in_file(root),
            _ => Error::io("read it", &path, &cause),
        })?;
        check_format(&bytes, || Place::file(&path))?;
        let remedy = "Mend it, or restore the file from a copy of the project.";
        let settings: Self = serde_json::from_slice(&bytes).map_err(|cause| {
            let line = bytes
                .split(|&byte| byte == b'\n')
                .nth(cause.line().saturating_sub(1))
                .unwrap_or_default();
            Error::new(
                format!(
                    "the settings cannot be read: {}",
                    why_unreadable(line, &cause)
                ),
                remedy,
            )
            .at(Place::line(&path, cause.line().max(1)))
        })?;
        settings
            .checked()
            .map_err(|problem| Error::new(problem, remedy).in_file(&path))
    }

    pub(super) fn checked(mut self) -> std::result::Result<Self, String> {
        let StudySettings { cutoff, target, .. } = &mut self.study;
        *cutoff = Cutoff::new(cutoff.filter, cutoff.threshold).map_err(|error| error.problem)?;
        if !(*target > 0.0 && *target <= 1.0) {
            return Err(format!(
                "a `target` of {target} is not a recall above 0 and up to 1"
            ));
        }
        self.study.scheme.check_stored()?;
        check_numbers(&self.design()).map_err(|error| error.problem)?;
        if work_of(self.design().kind).needs_given_pairs() && self.design().has_documents {
            return Err("its workflow takes given pairs, and its corpus has none".into());
        }
        if work_of(self.design().kind).needs_sides() && !self.corpus.scope.has_sides() {
            return Err("its workflow links two sides, and its corpus has none".into());
        }
        Ok(self)
    }

    pub(super) fn write(&self, root: &Path) -> io::Result<()> {
        disk::write(
            &root.join(FILE),
            format!("{}\n", serde_json::to_string_pretty(self)?).as_bytes(),
        )
    }
}
