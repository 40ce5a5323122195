//! The form that does what `init` does.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use clap::ValueEnum;
use ratatui::layout::Rect;

use crate::corpus::{self, ReadOptions, Scope, Unit};
use crate::error::{Error, Notices, Result};
use crate::project::{self, Settings, StudySettings, Workflow};
use crate::ranking::{Cutoff, Filter};
use crate::status::describe_new_project;
use crate::text::ParagraphRule;
use crate::tui::keys::Command;
use crate::tui::launcher::Launcher;
use crate::tui::launcher::ask_name;
use crate::tui::screen::{Flow, Screen};
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Field, Page, StyledText, typed_path};
use crate::workflow::Pool;

/// The preview is kept short enough to scroll through.
const PREVIEW_DOCUMENTS: usize = 50;
const PREVIEW_CHARS: usize = 200;
const LABEL_WIDTH: usize = 12;

#[derive(Clone, Copy, Default, PartialEq)]
enum Row {
    #[default]
    Corpus,
    Project,
    Language,
    Unit,
    Paragraphs,
    Scope,
    Filter,
    Workflow,
    Encoding,
}

const ROWS: [(Row, &str, &str); 9] = [
    (
        Row::Corpus,
        "Corpus",
        "A folder of .txt or .md files, where each subfolder is a topic; or a table with the columns id and text.",
    ),
    (
        Row::Project,
        "Project",
        "A new folder, which will hold the settings, the corpus and everyone's answers.",
    ),
    (
        Row::Language,
        "Language",
        "A code such as en or cs. Left empty, it is detected.",
    ),
    (
        Row::Unit,
        "Unit",
        "What is paired: paragraphs, sentences, or lines as they stand.",
    ),
    (
        Row::Paragraphs,
        "Paragraphs",
        "Where a paragraph ends: at blank lines, at every line, or before an indent. \
         The default is blank lines, or every line in a text that has no blank line.",
    ),
    (
        Row::Scope,
        "Scope",
        "All pairs of a topic, or only those from two documents.",
    ),
    (
        Row::Filter,
        "Filter",
        "`ranked` offers every pair, likeliest first. The others drop pairs that score low.",
    ),
    (
        Row::Workflow,
        "Workflow",
        "In two phases, one person screens and others judge the candidates. Direct has no screening.",
    ),
    (
        Row::Encoding,
        "Encoding",
        "The encoding of every file, such as windows-1252. Left empty, it is UTF-8.",
    ),
];

#[derive(Default)]
pub struct NewProject {
    row: Row,
    corpus: Field,
    project: Field,
    language: Field,
    encoding: Field,
    unit: Unit,
    paragraphs: Option<ParagraphRule>,
    scope: Scope,
    filter: Filter,
    workflow: Workflow,
}

/// The variant after this one, unless it is the last.
fn next_variant<T: ValueEnum + PartialEq>(value: Option<&T>) -> Option<T> {
    let all = T::value_variants();
    all.get(
        all.iter()
            .position(|other| Some(other) == value)
            .map_or(0, |index| index + 1),
    )
    .cloned()
}

fn cycle<T: ValueEnum + PartialEq>(value: &mut T) {
    *value = next_variant(Some(value)).unwrap_or_else(|| T::value_variants()[0].clone());
}

fn name_of(value: impl ValueEnum) -> String {
    value
        .to_possible_value()
        .map_or(String::new(), |value| format!("‹ {} ›", value.get_name()))
}

/// What was typed, or nothing for an empty field.
fn parsed<T: FromStr<Err: Display>>(field: &Field, what: &str) -> Result<Option<T>> {
    let typed = field.text();
    let value = (!typed.is_empty()).then(|| typed.parse()).transpose();
    value.map_err(|remedy| Error::new(format!("that is not {what}."), format!("For it, {remedy}.")))
}

impl NewProject {
    fn value(&self, row: Row) -> String {
        match row {
            Row::Corpus => self.corpus.text(),
            Row::Project => self.project.text(),
            Row::Language => self.language.text(),
            Row::Encoding => self.encoding.text(),
            Row::Unit => name_of(self.unit),
            Row::Paragraphs if self.unit == Unit::Line => "not used for lines".into(),
            Row::Paragraphs => self.paragraphs.map_or("‹ default ›".into(), name_of),
            Row::Scope => name_of(self.scope),
            Row::Filter => name_of(self.filter),
            Row::Workflow => name_of(self.workflow),
        }
    }

    fn change(&mut self) {
        match self.row {
            Row::Unit => cycle(&mut self.unit),
            Row::Paragraphs if self.unit != Unit::Line => {
                self.paragraphs = next_variant(self.paragraphs.as_ref())
            }
            Row::Scope => cycle(&mut self.scope),
            Row::Filter => cycle(&mut self.filter),
            Row::Workflow => cycle(&mut self.workflow),
            _ => {}
        }
    }

    fn submit(&self) -> Result<Flow<Launcher>> {
        let (source, root) = (self.corpus.text(), self.project.text());
        if source.is_empty() || root.is_empty() {
            return Err(Error::new(
                "the corpus or the project is not named yet.",
                "Fill in the first two fields.",
            ));
        }
        let options = ReadOptions {
            language: parsed(&self.language, "a language")?,
            unit: self.unit,
            paragraphs: self.paragraphs.filter(|_| self.unit != Unit::Line),
            scope: self.scope,
            encoding: parsed(&self.encoding, "an encoding")?.unwrap_or_default(),
            ..ReadOptions::default()
        };
        let study = StudySettings {
            cutoff: Cutoff::published(self.filter),
            workflow: self.workflow,
            ..StudySettings::default()
        };
        Ok(Flow::run("Reading the corpus", move |_| {
            preview(typed_path(&source), typed_path(&root), &options, study)
        }))
    }
}

/// Shows the warnings and the split. The project is made on going on from there.
fn preview(
    source: PathBuf,
    root: PathBuf,
    options: &ReadOptions,
    study: StudySettings,
) -> Result<Flow<Launcher>> {
    project::check_is_free(&root)?;
    let mut notices = Notices::new();
    let corpus = match corpus::read(&[source], options, &mut notices) {
        Ok(corpus) => Arc::new(corpus),
        // A list of files does not fit in the lines under the form.
        Err(error) if error.problem.contains('\n') => {
            return Ok(Flow::open(Page::plain(
                "The corpus cannot be read",
                &error.to_string(),
            )));
        }
        Err(error) => return Err(error),
    };
    notices.extend(corpus.settings.language.shortfall());

    let mut lines = Vec::new();
    for notice in &notices {
        lines.extend([
            StyledText::of("Warning: ", Role::Key).add(notice, Role::Plain),
            StyledText::default(),
        ]);
    }
    if notices.iter().any(|notice| notice.contains(" --")) {
        lines.extend([
            StyledText::plain("To change a setting that a warning names, go back to the form."),
            StyledText::default(),
        ]);
    }
    let facts = describe_new_project(&corpus, &study, &Pool::new(&corpus, study.cutoff));
    let segments = corpus.preview(PREVIEW_DOCUMENTS, PREVIEW_CHARS);
    lines.extend(facts.lines().chain([""]).map(StyledText::plain));
    lines.extend(segments.lines().map(|line| match line.starts_with(' ') {
        true => StyledText::plain(line).hanging(4),
        false => StyledText::of(line, Role::Heading),
    }));

    let create = move |_: &mut Launcher| {
        project::create(
            &root,
            &Settings::new(corpus.settings.clone(), study),
            &corpus,
            &[],
        )?;
        project::remember(&root, None);
        Ok(Flow::close().then(ask_name(root, None)))
    };
    let page = Page::new("Preview: nothing is made yet", lines);
    Ok(Flow::open(page.leading(Command::Create, |_| {
        Ok(Flow::run("Making the project", create))
    })))
}

impl Screen<Launcher> for NewProject {
    fn title(&self, _: &Launcher) -> String {
        "New project".into()
    }

    fn commands(&self, _: &Launcher) -> Vec<Command> {
        let mut commands = vec![Command::Continue];
        commands.extend(self.field().is_none().then_some(Command::Change));
        commands.extend([
            Command::NextField,
            Command::Up,
            Command::Down,
            Command::Back,
        ]);
        commands
    }

    fn act(&mut self, command: Command, _: &mut Launcher) -> Result<Flow<Launcher>> {
        let rows_on = |steps: usize| ROWS[(self.row as usize + steps) % ROWS.len()].0;
        match command {
            Command::Back => return Ok(Flow::close()),
            Command::Continue if self.row == Row::Corpus && self.project.text().is_empty() => {
                self.row = Row::Project
            }
            Command::Continue => return self.submit(),
            Command::Change => self.change(),
            Command::Up => self.row = rows_on(ROWS.len() - 1),
            _ => self.row = rows_on(1),
        }
        Ok(Flow::stay())
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Launcher) {
        let mut area = canvas.text(area, &StyledText::default());
        for (row, name, _) in ROWS {
            let (marker, role) = if row == self.row {
                ('▶', Role::Key)
            } else {
                (' ', Role::Heading)
            };
            let label = format!("{marker} {name:LABEL_WIDTH$}");
            let line = Rect {
                height: area.height.min(1),
                ..area
            };
            match self.field().filter(|_| row == self.row) {
                Some(field) => field.draw(canvas, line, &label),
                None => canvas.rows(
                    line,
                    &[StyledText::of(&label, role).add(&self.value(row), Role::Plain)],
                ),
            }
            area = canvas.text(area, &StyledText::default());
        }
        let (_, _, help) = ROWS[self.row as usize];
        canvas.text(area, &StyledText::plain(&format!("\n{help}")));
    }

    fn field(&self) -> Option<&Field> {
        match self.row {
            Row::Corpus => Some(&self.corpus),
            Row::Project => Some(&self.project),
            Row::Language => Some(&self.language),
            Row::Encoding => Some(&self.encoding),
            _ => None,
        }
    }

    fn edit(&mut self, field: Field, _: &Launcher) {
        match self.row {
            Row::Corpus => self.corpus = field,
            Row::Project => self.project = field,
            Row::Language => self.language = field,
            Row::Encoding => self.encoding = field,
            _ => {}
        }
    }
}
