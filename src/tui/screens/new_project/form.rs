//! The form's rows, and the project that they describe.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use super::studies::StudyOutline;
use crate::choice::NamedValues;
use crate::embedding::check_can_run_models;
use crate::tui::screens::kinds::reserved_keys;
use crate::tui::widget::{Field, typed_path};
use goldpair_align::ranking::{Cutoff, Filter};
use goldpair_core::corpus::{Scope, Unit};
use goldpair_core::error::{Error, Result};
use goldpair_core::judgment::{Scheme, SettlementRule};
use goldpair_core::setting;
use goldpair_ingest::documents::{Arrangement, CorpusColumns, ReadOptions, SideColumns};
use goldpair_ingest::formats::extensions_in_words;
use goldpair_ingest::scheme_file;
use goldpair_study::project::{StudySettings, Workflow};
use goldpair_study::workflow::takes_setting;
use goldpair_text::{ParagraphRule, Tokenizer};

static CORPUS_HELP: LazyLock<String> = LazyLock::new(|| {
    format!(
        "A folder of {} files, where each subfolder is a topic; a table with the columns id and text; or TMX, XLIFF or InterText files.",
        extensions_in_words()
    )
});
static SIDE_HELP: LazyLock<String> = LazyLock::new(|| {
    format!(
        "A {} file, or a folder. A subfolder is a topic; otherwise files with one name, but for the extension and a language code, are.",
        extensions_in_words()
    )
});

#[derive(
    Clone, Copy, Default, PartialEq, strum::EnumIter, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum CorpusShape {
    #[default]
    Documents,
    TwoSides,
    WideTable,
    GivenPairs,
    PairLines,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum FormRow {
    Source,
    #[default]
    Corpus,
    RightSide,
    LeftColumn,
    RightColumn,
    IdColumn,
    Separator,
    Context,
    Project,
    Language,
    Workflow,
    Labels,
    Proposals,
    Annotators,
    Settlement,
    Model,
    Unit,
    Paragraphs,
    Scope,
    Filter,
    Encoding,
    Machine,
    CompleteList,
    More,
}

impl FormRow {
    pub fn is_path(self) -> bool {
        matches!(
            self,
            Self::Corpus
                | Self::RightSide
                | Self::Project
                | Self::Labels
                | Self::Machine
                | Self::CompleteList
        )
    }
}

pub struct ProjectForm {
    pub outline: &'static StudyOutline,
    shows_all: bool,
    pub fields: BTreeMap<FormRow, Field>,
    source: CorpusShape,
    unit: Option<Unit>,
    paragraphs: Option<ParagraphRule>,
    scope: Scope,
    filter: Filter,
    workflow: Workflow,
    settle: SettlementRule,
    no_proposals: bool,
    uses_model: bool,
}

/// All that `init`, and then `import`, would be told.
#[derive(Clone)]
pub struct ProjectPlan {
    pub root: PathBuf,
    pub files: Vec<PathBuf>,
    pub options: ReadOptions,
    pub study: StudySettings,
    pub workflow: Option<Workflow>,
    pub uses_model: bool,
    pub machine: Option<PathBuf>,
    pub complete_list: Option<PathBuf>,
}

/// The variant after this one, unless it is the last.
fn next_variant<T: NamedValues>(value: Option<T>) -> Option<T> {
    match value {
        Some(value) => T::iter().skip_while(|&other| other != value).nth(1),
        None => T::iter().next(),
    }
}

fn cycle<T: NamedValues>(value: &mut T) {
    *value = next_variant(Some(*value))
        .or_else(|| next_variant(None))
        .unwrap_or(*value);
}

/// The one after `value`, or the first.
fn next_among<T: Copy + PartialEq>(all: &[T], value: T) -> T {
    let mut later = all.iter().skip_while(|&&other| other != value);
    *later.nth(1).unwrap_or(&all[0])
}

fn name_of(value: Option<impl NamedValues>) -> String {
    format!("‹ {} ›", value.map_or("default", Into::into))
}

impl ProjectForm {
    pub fn new(outline: &'static StudyOutline) -> Self {
        Self {
            outline,
            shows_all: false,
            fields: BTreeMap::new(),
            source: outline.shapes[0],
            unit: None,
            paragraphs: None,
            scope: Scope::default(),
            filter: Filter::default(),
            workflow: outline.workflows[0],
            settle: SettlementRule::default(),
            no_proposals: false,
            uses_model: false,
        }
    }

    /// Those on view: the basic ones, and the others once they have been asked for.
    pub fn rows(&self) -> Vec<FormRow> {
        let (basic, rest): (Vec<_>, Vec<_>) = self
            .applying_rows()
            .into_iter()
            .partition(|&row| self.is_basic(row));
        [
            basic,
            if self.shows_all {
                rest
            } else {
                vec![FormRow::More]
            },
        ]
        .concat()
    }

    /// Whether most studies of this kind must say something here.
    fn is_basic(&self, row: FormRow) -> bool {
        use FormRow::*;
        match row {
            Source | Corpus | RightSide | LeftColumn | RightColumn | Project | Annotators
            | Model => true,
            Labels => self.source == CorpusShape::GivenPairs,
            Unit => self.source == CorpusShape::TwoSides,
            _ => false,
        }
    }

    /// Those that apply to the study as it is set.
    fn applying_rows(&self) -> Vec<FormRow> {
        let is_given = matches!(
            self.source,
            CorpusShape::GivenPairs | CorpusShape::PairLines
        );
        let has_columns = matches!(
            self.source,
            CorpusShape::GivenPairs | CorpusShape::WideTable
        );
        let takes = |setting| takes_setting(self.workflow.kind(), setting);
        let rows = [
            (self.outline.shapes.len() > 1, &[FormRow::Source][..]),
            (true, &[FormRow::Corpus]),
            (self.source == CorpusShape::TwoSides, &[FormRow::RightSide]),
            (has_columns, &[FormRow::LeftColumn, FormRow::RightColumn]),
            (
                self.source == CorpusShape::WideTable,
                &[FormRow::IdColumn, FormRow::Separator],
            ),
            (is_given && has_columns, &[FormRow::Context]),
            (true, &[FormRow::Project, FormRow::Language]),
            (self.outline.workflows.len() > 1, &[FormRow::Workflow]),
            (takes(setting::SCHEME), &[FormRow::Labels]),
            (takes(setting::NO_PROPOSALS), &[FormRow::Proposals]),
            (true, &[FormRow::Annotators, FormRow::Settlement]),
            (!is_given || takes(setting::TOKENS), &[FormRow::Model]),
            (!is_given, &[FormRow::Unit]),
            (
                !is_given && self.unit != Some(Unit::Line),
                &[FormRow::Paragraphs],
            ),
            (
                self.source == CorpusShape::Documents && takes(setting::SCOPE),
                &[FormRow::Scope],
            ),
            (!is_given && takes(setting::FILTER), &[FormRow::Filter]),
            (true, &[FormRow::Encoding]),
            (!takes(setting::TOKENS), &[FormRow::Machine]),
            (takes(setting::COMPLETE_LIST), &[FormRow::CompleteList]),
        ];
        rows.into_iter()
            .filter(|&(applies, _)| applies)
            .flat_map(|(_, rows)| rows)
            .copied()
            .collect()
    }

    /// A row's name, and what it is for.
    pub fn about(&self, row: FormRow) -> (&'static str, &'static str) {
        let mut own = self.outline.own_rows.iter();
        if let Some(&(_, name, about)) = own.find(|&&(own, ..)| own == row) {
            return (name, about);
        }
        match (row, self.source) {
            (FormRow::Corpus, CorpusShape::PairLines) => (
                "Pairs",
                "A file with a line of left ||| right for each pair, and spaces between the tokens.",
            ),
            (FormRow::Source, _) => (
                "Texts as",
                "Documents in topics; two sides, such as a text and its translation; or a wide table with both sides in a row.",
            ),
            (FormRow::Corpus, CorpusShape::Documents) => ("Corpus", &CORPUS_HELP),
            (FormRow::Corpus, CorpusShape::TwoSides) => ("Left side", &SIDE_HELP),
            (FormRow::Corpus, CorpusShape::WideTable) => {
                ("Table", "A table with a topic in each row.")
            }
            (FormRow::Corpus, CorpusShape::GivenPairs) => (
                "Table",
                "A table with a pair in each row. Its other columns travel into the export.",
            ),
            (FormRow::RightSide, _) => (
                "Right side",
                "A folder or a file, with the counterparts of the left side.",
            ),
            (FormRow::LeftColumn, _) => ("Left column", "The column that holds the left text."),
            (FormRow::RightColumn, _) => ("Right column", "The column that holds the right text."),
            (FormRow::IdColumn, _) => (
                "Id column",
                "The column that names each row. Left empty, it is id.",
            ),
            (FormRow::Separator, _) => (
                "Separator",
                "What stands between segments, such as |||, if the text is split already.",
            ),
            (FormRow::Context, _) => (
                "Context",
                "Columns to show beside each pair, with commas between.",
            ),
            (FormRow::Project, _) => (
                "Project",
                "A new folder, which will hold the settings, the corpus and everyone's answers.",
            ),
            (FormRow::Language, _) => (
                "Language",
                "A code such as en, or one for each side, such as de,fr. Left empty, it is detected.",
            ),
            (FormRow::Workflow, _) => (
                "Workflow",
                "In two phases, one person screens and others judge the candidates. Direct has no screening.",
            ),
            (FormRow::Labels, _) => (
                "Labels",
                "A scheme's TOML file, or one of: main-idea, partial, similarity, entailment, translation. Left empty, it is main-idea.",
            ),
            (FormRow::Proposals, _) => (
                "Proposals",
                "Whether annotators start from the aligner's proposals. That is faster, and raises their agreement.",
            ),
            (FormRow::Settlement, _) => (
                "Settled by",
                "How several answers become gold: all must be equal, more than half must, or their mean is taken.",
            ),
            (FormRow::Annotators, _) => (
                "Annotators",
                "How many people must agree for the gold. Left empty, it is 2.",
            ),
            (FormRow::Model, _) => (
                "Model",
                "An embedding model finds matches with few words in common. It is downloaded once from huggingface.co (up to 480 MB), and runs on this computer.",
            ),
            (FormRow::Unit, _) => (
                "Unit",
                "What a segment is: a paragraph, a sentence, or a line as it stands. The default is a paragraph, unless the text is split already.",
            ),
            (FormRow::Paragraphs, _) => (
                "Paragraphs",
                "Where a paragraph ends: at blank lines, at every line, or before an indent. The default follows each document's evident layout.",
            ),
            (FormRow::Scope, _) => (
                "Scope",
                "All pairs of a topic, or only those from two documents.",
            ),
            (FormRow::Filter, _) => (
                "Filter",
                "`ranked` offers every pair, likeliest first. The others drop pairs that score low.",
            ),
            (FormRow::Encoding, _) => (
                "Encoding",
                "The encoding of every file, such as windows-1252. Left empty, it is UTF-8.",
            ),
            (FormRow::Machine, _) => (
                "Machine",
                "If you have one: a model's table with a, b and any of label, score and reason. It steers the order, and settles nothing.",
            ),
            (FormRow::More, _) => (
                "More settings",
                "The language, the labels, how the texts are split, and so on. Each has a default.",
            ),
            (FormRow::CompleteList, _) => (
                "Known gold",
                "If you have one: a complete list of the matches, with a and b. It counts as one annotator, named for its file.",
            ),
        }
    }

    /// Nothing for a row that is typed.
    pub fn setting(&self, row: FormRow) -> Option<String> {
        Some(match row {
            FormRow::More => "‹ show ›".into(),
            FormRow::Source => name_of(Some(self.source)),
            FormRow::Settlement => name_of(Some(self.settle)),
            FormRow::Workflow => name_of(Some(self.workflow)),
            FormRow::Proposals => if self.no_proposals {
                "‹ off ›"
            } else {
                "‹ on ›"
            }
            .into(),
            FormRow::Model => if self.uses_model {
                "‹ on ›"
            } else {
                "‹ off ›"
            }
            .into(),
            FormRow::Unit => name_of(self.unit),
            FormRow::Paragraphs => name_of(self.paragraphs),
            FormRow::Scope => name_of(Some(self.scope)),
            FormRow::Filter => name_of(Some(self.filter)),
            _ => return None,
        })
    }

    pub fn change(&mut self, row: FormRow) {
        match row {
            FormRow::More => self.shows_all = true,
            FormRow::Source => self.source = next_among(self.outline.shapes, self.source),
            FormRow::Workflow => self.workflow = next_among(self.outline.workflows, self.workflow),
            FormRow::Settlement => cycle(&mut self.settle),
            FormRow::Proposals => self.no_proposals ^= true,
            FormRow::Model => self.uses_model ^= true,
            FormRow::Unit => self.unit = next_variant(self.unit),
            FormRow::Paragraphs => self.paragraphs = next_variant(self.paragraphs),
            FormRow::Scope => self.scope = next_among(&Scope::CHOSEN, self.scope),
            FormRow::Filter => cycle(&mut self.filter),
            _ => {}
        }
    }

    /// What was typed in a row that applies.
    pub fn typed(&self, row: FormRow) -> Option<String> {
        self.fields
            .get(&row)
            .map(if row.is_path() {
                Field::path_text
            } else {
                Field::text
            })
            .filter(|text| !text.is_empty() && self.rows().contains(&row))
    }

    /// The first row that must be filled in, and is not.
    pub fn first_gap(&self) -> Option<FormRow> {
        let is_needed = |row: &FormRow| {
            matches!(
                row,
                FormRow::Corpus
                    | FormRow::RightSide
                    | FormRow::LeftColumn
                    | FormRow::RightColumn
                    | FormRow::Project
            )
        };
        self.rows()
            .into_iter()
            .filter(is_needed)
            .find(|&row| self.typed(row).is_none())
    }

    fn parsed<T: FromStr<Err: Display>>(&self, row: FormRow) -> Result<Option<T>> {
        let value = self.typed(row).map(|typed| typed.parse()).transpose();
        value.map_err(|remedy| {
            Error::new(
                format!("{} cannot be read.", self.about(row).0),
                format!("For it, {remedy}."),
            )
        })
    }

    pub fn plan(&self) -> Result<ProjectPlan> {
        let applies = |row| self.rows().contains(&row);
        let path = |row| self.typed(row).map(|typed| typed_path(&typed));
        let files: Vec<PathBuf> = [FormRow::Corpus, FormRow::RightSide]
            .into_iter()
            .filter_map(path)
            .collect();
        let columns = SideColumns {
            left: self.typed(FormRow::LeftColumn).unwrap_or_default(),
            right: self.typed(FormRow::RightColumn).unwrap_or_default(),
            separator: self.typed(FormRow::Separator),
            context: self
                .typed(FormRow::Context)
                .iter()
                .flat_map(|names| names.split(','))
                .map(String::from)
                .collect(),
        };
        let arrangement = match self.source {
            CorpusShape::Documents => Arrangement::of_paths(&files),
            CorpusShape::TwoSides => Arrangement::Sides,
            CorpusShape::WideTable => Arrangement::WideTable(columns),
            CorpusShape::GivenPairs => Arrangement::GivenPairs(columns),
            CorpusShape::PairLines => Arrangement::PairLines,
        };
        let options = ReadOptions {
            languages: self.parsed(FormRow::Language)?,
            unit: self
                .unit
                .filter(|_| applies(FormRow::Unit))
                .unwrap_or(arrangement.usual_unit()),
            arrangement,
            paragraphs: self.paragraphs.filter(|_| applies(FormRow::Paragraphs)),
            scope: self.scope,
            encoding: self.parsed(FormRow::Encoding)?.unwrap_or_default(),
            columns: CorpusColumns {
                id: self.typed(FormRow::IdColumn),
                ..CorpusColumns::default()
            },
            ..ReadOptions::default()
        };
        let annotators = self
            .parsed::<NonZeroUsize>(FormRow::Annotators)
            .map_err(|error| Error {
                remedy: "Type a number from 1 up.".into(),
                ..error
            })?;
        let study = StudySettings {
            cutoff: Cutoff::published(if applies(FormRow::Filter) {
                self.filter
            } else {
                Filter::default()
            }),
            settle: self.settle,
            annotators: annotators.unwrap_or(StudySettings::default().annotators),
            scheme: path(FormRow::Labels).map_or(Ok(Scheme::default()), |source| {
                scheme_file::read(&source, &reserved_keys(self.workflow.kind()))
            })?,
            no_proposals: self.no_proposals && applies(FormRow::Proposals),
            tokens: (self.source == CorpusShape::PairLines).then_some(Tokenizer::Spaces),
            ..StudySettings::default()
        };
        let uses_model = self.uses_model && applies(FormRow::Model);
        if uses_model {
            check_can_run_models()?;
        }
        Ok(ProjectPlan {
            uses_model,
            root: path(FormRow::Project).unwrap_or_default(),
            files,
            options,
            study,
            workflow: Some(self.workflow),
            machine: path(FormRow::Machine),
            complete_list: path(FormRow::CompleteList),
        })
    }
}
