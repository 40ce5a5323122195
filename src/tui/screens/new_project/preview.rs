//! The warnings and the split, before anything is made.

use std::path::Path;
use std::sync::Arc;

use super::form::ProjectPlan;
use super::model::ModelScreen;
use crate::tui::keys::Command;
use crate::tui::launcher::{Launcher, ask_name};
use crate::tui::screen::Flow;
use crate::tui::theme::Role;
use crate::tui::widget::{Page, StyledText};
use goldpair_core::corpus::Corpus;
use goldpair_core::error::{Error, Notices, Result};
use goldpair_core::judgment::{Design, Name, Phase};
use goldpair_ingest::documents;
use goldpair_ingest::input::stem;
use goldpair_results::import::{LabelFile, LabelOptions, check_machine, import, import_machine};
use goldpair_results::status::describe_new_project;
use goldpair_study::project::{self, Project, Sitting, StudySettings, Workflow};
use goldpair_study::workflow::{Pool, create_project, runs_in_parallel, study_for};
use goldpair_text::Language;

/// The preview is kept short enough to scroll through.
const PREVIEW_DOCUMENTS: usize = 50;
const PREVIEW_CHARS: usize = 200;

const OFFER_OF_LINKING: &str = "The two sides seem to tell the same things in the same order, as a text and its \
    translation do.\n\nLinking reads them side by side, each segment once. That is far quicker than \
    a search for matches among all their pairs.";

pub fn open(plan: ProjectPlan) -> Result<Flow<Launcher>> {
    project::check_is_free(&plan.root)?;
    let mut notices = Notices::new();
    let corpus = Arc::new(documents::read(&plan.files, &plan.options, &mut notices)?);
    let is_a_search = plan.workflow.is_some_and(|asked| asked.kind().searches());
    if !is_a_search || !runs_in_parallel(&corpus) {
        return show(plan, corpus, notices);
    }
    let linking = ProjectPlan {
        workflow: Some(Workflow::Link),
        ..plan.clone()
    };
    let later = |plan| {
        let (corpus, notices) = (Arc::clone(&corpus), notices.clone());
        |_: &mut Launcher| Ok(Flow::run("Counting", |_| show(plan, corpus, notices)))
    };
    let page = Page::plain("Link them instead?", OFFER_OF_LINKING);
    Ok(Flow::open(
        page.leading(Command::LinkInstead, later(linking))
            .otherwise(later(plan)),
    ))
}

/// The project is made on going on from this page.
fn show(plan: ProjectPlan, corpus: Arc<Corpus>, mut notices: Notices) -> Result<Flow<Launcher>> {
    let study = study_for(&corpus, plan.study.clone(), plan.workflow)?;
    notices.extend(corpus.settings.languages().filter_map(Language::shortfall));
    // Read now, so that a bad file is refused while the form is still there.
    if let Some(path) = &plan.machine {
        let design = Design::new(
            corpus.settings.scope,
            study.workflow,
            study.scheme.clone(),
            1,
        );
        check_machine(&label_file(&plan, path), &corpus, &design, &mut notices)?;
    }
    if let Some(path) = &plan.complete_list {
        label_file(&plan, path).gold(&corpus, &mut notices)?;
    }

    let mut lines = Vec::new();
    for notice in &notices {
        lines.extend([
            StyledText::of("Warning: ", Role::Key).add(notice, Role::Plain),
            StyledText::default(),
        ]);
    }
    if !notices.is_empty() {
        lines.extend([
            StyledText::plain("To change a setting that a warning names, go back to the form."),
            StyledText::default(),
        ]);
    }
    let facts = describe_new_project(&corpus, &study, &Pool::new(&corpus, study.cutoff));
    lines.extend(facts.lines().chain([""]).map(StyledText::plain));
    lines.extend(
        corpus
            .preview(PREVIEW_DOCUMENTS, PREVIEW_CHARS)
            .lines()
            .map(|line| match line.starts_with(' ') {
                true => StyledText::plain(line).hanging(4),
                false => StyledText::of(line, Role::Heading),
            }),
    );
    let page = Page::new("Preview: nothing is made yet", lines);
    Ok(Flow::open(page.leading(Command::Create, |_| {
        Ok(Flow::run("Making the project", move |_| {
            create(&plan, &corpus, study)
        }))
    })))
}

fn label_file<'a>(plan: &'a ProjectPlan, path: &'a Path) -> LabelFile<'a> {
    LabelFile {
        path,
        encoding: plan.options.encoding,
        options: LabelOptions::default(),
        scheme: &plan.study.scheme,
    }
}

fn create(plan: &ProjectPlan, corpus: &Corpus, study: StudySettings) -> Result<Flow<Launcher>> {
    create_project(&plan.root, corpus, study)?;
    let imports = import_files(plan).map_err(|error| Error {
        remedy: format!("{} The project was made without this file.", error.remedy),
        ..error
    });
    let next = if plan.uses_model {
        Flow::open(ModelScreen::start(plan.root.clone()))
    } else {
        ask_name(plan.root.clone(), None)
    };
    Ok(Flow::close()
        .then(next)
        .then(imports.map_or_else(Flow::fail, |()| Flow::stay())))
}

/// Each is named for its file. The preview has shown their warnings.
fn import_files(plan: &ProjectPlan) -> Result<()> {
    let mut notices = Notices::new();
    let name_of = |path: &Path| {
        stem(path)
            .to_string_lossy()
            .parse::<Name>()
            .map_err(|why| Error::new(why, "Rename the file.").in_file(path))
    };
    if let Some(path) = &plan.machine {
        let mut sitting =
            Sitting::of_machine(Project::open(&plan.root, &mut notices)?, name_of(path)?)?;
        import_machine(&mut sitting, &label_file(plan, path), &mut notices)?;
    }
    if let Some(path) = &plan.complete_list {
        let mut sitting = Sitting::new(Project::open(&plan.root, &mut notices)?, name_of(path)?)?;
        import(
            &mut sitting,
            &label_file(plan, path),
            Phase::Alignment,
            true,
            &mut notices,
        )?;
    }
    Ok(())
}
