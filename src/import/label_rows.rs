//! The rows of a label file, each with the answer that it gives. A missing answer is never a yes.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::label_columns::{Columns, LabelOptions, Purpose, Source};
use super::label_studio::annotations_of;
use super::label_words::{parse_answer, parse_score};
use super::sides::{is_side_column, sides_of};
use crate::corpus::{Corpus, SegmentId};
use crate::error::{Error, Notices, Place, Result};
use crate::export::SCREENED_OUT;
use crate::export::data_files;
use crate::export::unguarded;
use crate::input::{Encoding, Row, Shape, column_name, read_rows};
use crate::judgment::{Label, MAIN_ROUND, Phase, Scheme, Screening};
use crate::text::one_line;
use crate::text::phrase::{count, shortened, some_of};

const SHAPE: Shape = Shape {
    required: &[&["a", "#1 id"], &["b", "#2 id"]],
    optional: &[
        "label",
        "aligned",
        "score",
        "annotator",
        "phase",
        "round",
        "reason",
        "basis",
        "text_a",
        "text_b",
        "hash_a",
        "hash_b",
    ],
    most_rows: None,
    advice: "Each row needs the segment ids `a` and `b`, and may have a `label` and a `score`.",
};

/// A label file, and how to read it.
pub struct LabelFile<'a> {
    /// A table, or the folder of a Hugging Face export.
    pub path: &'a Path,
    pub encoding: Encoding,
    pub options: LabelOptions,
    pub scheme: &'a Scheme,
}

pub struct LabelRow {
    pub place: Place,
    pub sides: [SegmentId; 2],
    /// As the row gives it, before any threshold.
    pub label: Label,
    pub score: Option<f64>,
    pub reason: Option<String>,
}

/// A row that waits until the whole file has shown which column holds the labels.
struct PendingRow {
    place: Place,
    sides: [SegmentId; 2],
    /// The filled cells, by their column's position.
    cells: Vec<(usize, String)>,
    reason: Option<String>,
    /// The names of a Label Studio annotator.
    annotator: Vec<String>,
    is_screened_out: bool,
}

#[derive(Default)]
struct Table {
    columns: Columns,
    rows: Vec<PendingRow>,
    of_others: usize,
    retyped: usize,
}

impl LabelFile<'_> {
    /// Any bad row refuses the whole file.
    pub fn rows(
        &self,
        corpus: &Corpus,
        purpose: Purpose,
        notices: &mut Notices,
    ) -> Result<Vec<LabelRow>> {
        let table = self.table(corpus, purpose, notices)?;
        let mut told = Notices::new();
        let rows = self.interpret(table, purpose, &mut told);
        notices.extend(
            told.iter()
                .map(|notice| format!("{}: {notice}", self.path.display())),
        );
        rows.map_err(|error| {
            if error.place.is_none() {
                error.in_file(self.path)
            } else {
                error
            }
        })
    }

    /// The row's label once its score is held against the threshold.
    pub fn label_of(&self, row: &LabelRow, purpose: Purpose) -> Label {
        let threshold = self.options.threshold;
        if threshold.is_none() || row.score > threshold {
            row.label
        } else {
            self.plain_label(false, purpose)
        }
    }

    /// The label for a bare yes or no.
    fn plain_label(&self, is_yes: bool, purpose: Purpose) -> Label {
        match purpose {
            Purpose::Import(_, Phase::Candidate) if is_yes => Screening::Yes.into(),
            Purpose::Import(_, Phase::Candidate) => Screening::No.into(),
            _ => self.scheme.plain_verdict(is_yes).into(),
        }
    }

    /// The label that a cell of the column `name` gives.
    fn parse_label(&self, written: &str, name: &str, purpose: Purpose) -> Result<Label> {
        match (parse_answer(written), purpose) {
            (Some(answer), Purpose::Import(_, Phase::Candidate)) => Ok(answer.into()),
            (Some(Screening::Maybe), _) => Err(Error::new(
                "`maybe` is a label of the candidate phase alone",
                "Write yes or no.",
            )),
            (Some(answer), _) => Ok(self.plain_label(answer.makes_candidate(), purpose)),
            (None, _) => {
                let remedy = "Write yes or no (also y/n, 1/0, true/false or aligned/not aligned), or maybe for a \
                    candidate. For a column of scores, give --label-column and --threshold.";
                Err(Error::new(
                    format!(
                        "`{written}` is not a label, in the column `{}`",
                        shortened(name)
                    ),
                    remedy,
                ))
            }
        }
    }

    fn table(&self, corpus: &Corpus, purpose: Purpose, notices: &mut Notices) -> Result<Table> {
        let mut table = Table::default();
        let files = if self.path.is_dir() {
            data_files(self.path)?
        } else {
            vec![self.path.to_owned()]
        };
        // A spreadsheet's errors are reported only in the columns that the shape knows.
        let named = self.options.column.as_deref().map(column_name);
        let optional: Vec<&str> = SHAPE
            .optional
            .iter()
            .copied()
            .chain(named.as_deref())
            .collect();
        let shape = Shape {
            optional: &optional,
            ..SHAPE
        };
        for file in &files {
            notices.extend(read_rows(file, self.encoding, &shape, |row| {
                table.add(&row, corpus, purpose, &self.options)
            })?);
        }
        Ok(table)
    }

    fn interpret(
        &self,
        mut table: Table,
        purpose: Purpose,
        notices: &mut Notices,
    ) -> Result<Vec<LabelRow>> {
        if table.columns.is_label_studio {
            table.keep_one_annotator(purpose, &self.options)?;
        }
        tell(
            notices,
            "passed over",
            table.of_others,
            &self.whose_are_not(purpose),
        );
        tell(
            notices,
            "went by the ids of",
            table.retyped,
            "whose text differs a little from the corpus",
        );
        if table.rows.is_empty() {
            return Ok(Vec::new());
        }
        let source = table.columns.choose(&self.options, purpose, notices)?;
        self.answers(table, &source, purpose, notices)
    }

    fn whose_are_not(&self, purpose: Purpose) -> String {
        match (purpose, &self.options.annotator) {
            (Purpose::Import(name, phase), annotator) => {
                let name = annotator.as_deref().unwrap_or(name.as_str());
                format!("not of {name} in the {phase} phase of the main round")
            }
            (_, Some(annotator)) => format!("not among {annotator}'s verdicts in the main round"),
            (_, None) => "from screening or from a pilot".into(),
        }
    }

    fn answers(
        &self,
        table: Table,
        source: &Source,
        purpose: Purpose,
        notices: &mut Notices,
    ) -> Result<Vec<LabelRow>> {
        let Table { columns, rows, .. } = table;
        let is_verdict = matches!(
            purpose,
            Purpose::Import(_, Phase::Alignment | Phase::Adjudication)
        );
        let skips_screened_out = is_verdict && columns.is_exported(source);
        let needs_score = self.options.threshold.is_some();
        let mut answers = Vec::new();
        let mut unanswered = Vec::new();
        let mut screened_out = 0;
        for row in rows {
            let score = source
                .score
                .map(|column| row.score(column))
                .transpose()?
                .flatten();
            let label = match source.labels[..] {
                [] => (needs_score || !columns.is_label_studio)
                    .then(|| self.plain_label(true, purpose)),
                _ => row.label(self, &columns, source, purpose)?,
            };
            match label {
                None => unanswered.push((row.place, source.labels.first().copied())),
                Some(_) if needs_score && score.is_none() => {
                    unanswered.push((row.place, source.score))
                }
                Some(label)
                    if !label.is_positive() && row.is_screened_out && skips_screened_out =>
                {
                    screened_out += 1
                }
                Some(label) => {
                    answers.push(LabelRow {
                        place: row.place,
                        sides: row.sides,
                        label,
                        score,
                        reason: row.reason,
                    });
                }
            }
        }
        if let Some((place, Some(column))) = unanswered.first()
            && !(columns.is_label_studio || self.options.skips_unanswered)
        {
            let problem = format!("`{}` is empty", shortened(columns.name(*column)));
            let remedy = format!(
                "Fill it in, or add --skip-unanswered to pass over the {} without an answer.",
                count(unanswered.len(), "row")
            );
            return Err(Error::new(problem, remedy).at(place.clone()));
        }
        if columns.is_label_studio && source.labels.is_empty() && !needs_score {
            let remedy = "Submit annotations in Label Studio, or name the choice with --label-column. \
                Predictions, drafts and skipped tasks are not labels.";
            return Err(Error::new(
                "none of its tasks has an annotation that says yes or no",
                remedy,
            ));
        }
        tell(
            notices,
            "passed over",
            unanswered.len(),
            "without an answer",
        );
        tell(
            notices,
            "passed over",
            screened_out,
            "marked as screened out, which is no verdict",
        );
        if matches!(
            purpose,
            Purpose::Import(_, Phase::Candidate | Phase::Alignment)
        ) && !columns.is_own_export()
        {
            let reasons = answers.iter().filter(|row| row.reason.is_some()).count();
            tell(
                notices,
                "left out the `reason` of",
                reasons,
                "since only a ruling has one",
            );
        }
        Ok(answers)
    }
}

fn tell(notices: &mut Notices, before: &str, rows: usize, after: &str) {
    if rows > 0 {
        notices.push(format!("{before} {} {after}.", count(rows, "row")));
    }
}

impl Table {
    fn add(
        &mut self,
        row: &Row,
        corpus: &Corpus,
        purpose: Purpose,
        options: &LabelOptions,
    ) -> Result<()> {
        let annotations = annotations_of(row)?;
        if annotations.is_none() && !is_wanted(row, purpose, options)? {
            self.of_others += 1;
            return Ok(());
        }
        let (sides, is_retyped) = sides_of(row, corpus)?;
        self.retyped += usize::from(is_retyped);
        self.columns.is_label_studio |= annotations.is_some();
        match annotations {
            None => self.push(row, sides, row.fields(), Vec::new()),
            Some(annotations) => annotations.into_iter().try_for_each(|annotation| {
                let fields = annotation
                    .fields
                    .iter()
                    .map(|(name, value)| (name.as_str(), value));
                self.push(row, sides, fields, annotation.annotator)
            }),
        }
    }

    fn push<'v>(
        &mut self,
        row: &Row,
        sides: [SegmentId; 2],
        fields: impl Iterator<Item = (&'v str, &'v Value)>,
        annotator: Vec<String>,
    ) -> Result<()> {
        let mut reason = row.text("reason")?;
        let mut cells = Vec::new();
        for (name, value) in fields {
            if is_side_column(name) || name == "data" {
                self.columns.note(name, None, None);
                continue;
            }
            // A list or an object is no label, which matters only if its column is chosen.
            let text = row
                .text_of(name, value)
                .unwrap_or_else(|_| Some(value.to_string()));
            let column = self.columns.note(
                name,
                text.as_deref(),
                text.as_deref().and_then(parse_answer),
            );
            match text {
                Some(text) if name == "reason" => reason = Some(text),
                Some(text) => cells.push((column, shortened(&text))),
                None => {}
            }
        }
        let basis = row.text("basis")?;
        if basis.is_some() {
            // A Label Studio task has it outside its annotations.
            self.columns.note("basis", None, None);
        }
        self.columns.rows += 1;
        self.rows.push(PendingRow {
            place: row.place(),
            sides,
            cells,
            reason: reason.map(|reason| one_line(unguarded(&reason))),
            annotator,
            is_screened_out: basis.is_some_and(|basis| basis == SCREENED_OUT),
        });
        Ok(())
    }

    /// Label Studio knows people by number or address. Several of them are never imported as one person.
    fn keep_one_annotator(&mut self, purpose: Purpose, options: &LabelOptions) -> Result<()> {
        let answered = self
            .rows
            .iter()
            .filter(|row| !row.cells.is_empty() && !row.annotator.is_empty());
        let people: BTreeSet<&[String]> = answered.map(|row| row.annotator.as_slice()).collect();
        let is_named = |name: &String| match (&options.annotator, purpose) {
            (Some(wanted), _) => name.eq_ignore_ascii_case(wanted.trim()),
            (None, Purpose::Import(person, _)) => {
                person.resembles(name.split('@').next().unwrap_or(name))
            }
            (None, _) => false,
        };
        if options.annotator.is_none()
            && (people.len() < 2 || !matches!(purpose, Purpose::Import(..)))
        {
            return Ok(());
        }
        let named: Vec<_> = people
            .iter()
            .filter(|names| names.iter().any(is_named))
            .collect();
        let [chosen] = named[..] else {
            let problem = match &options.annotator {
                Some(wanted) => format!("it has no annotations by `{}`", shortened(wanted)),
                None => format!("it has annotations by {} people", people.len()),
            };
            let people = some_of(people.iter().map(|names| names.join(" or ")));
            let remedy = if people.is_empty() {
                "It names no annotators, so leave out --annotator.".into()
            } else {
                format!("Take one person's at a time, with --annotator and one of: {people}.")
            };
            return Err(Error::new(problem, remedy));
        };
        let chosen = chosen.to_vec();
        let before = self.rows.len();
        self.rows
            .retain(|row| row.annotator == chosen || row.cells.is_empty());
        self.of_others += before - self.rows.len();
        Ok(())
    }
}

/// A `judgments` export holds everyone's rows, of every phase.
fn is_wanted(row: &Row, purpose: Purpose, options: &LabelOptions) -> Result<bool> {
    let annotator = row.text("annotator")?;
    let is_of_person = match (
        annotator.as_deref().map(unguarded),
        &options.annotator,
        purpose,
    ) {
        (None, Some(_), _) if row.value("annotator").is_none() && row.value("id").is_none() => {
            return Err(row.error("there is no `annotator` column", "Leave out --annotator."));
        }
        (written, Some(wanted), _) => {
            written.is_some_and(|name| name.to_lowercase() == wanted.trim().to_lowercase())
        }
        (Some(written), None, Purpose::Import(name, _)) => name.resembles(written),
        (_, None, _) => true,
    };
    let is_of_phase = row.text("phase")?.is_none_or(|written| match purpose {
        Purpose::Import(_, phase) => written.eq_ignore_ascii_case(phase.name()),
        Purpose::Gold | Purpose::Predictions => {
            !written.eq_ignore_ascii_case(Phase::Candidate.name())
        }
    });
    // A `round` column in someone's own table says nothing of ours.
    let is_of_round = row.value("annotator").is_none()
        || row.text("round")?.is_none_or(|round| round == MAIN_ROUND);
    Ok(is_of_person && is_of_phase && is_of_round)
}

impl PendingRow {
    fn error(&self, problem: impl Into<String>, remedy: &str) -> Error {
        Error::new(problem, remedy).at(self.place.clone())
    }

    fn label(
        &self,
        file: &LabelFile,
        columns: &Columns,
        source: &Source,
        purpose: Purpose,
    ) -> Result<Option<Label>> {
        let mut found: Option<(Label, &str)> = None;
        for (column, written) in self
            .cells
            .iter()
            .filter(|(column, _)| source.labels.contains(column))
        {
            let name = columns.name(*column);
            let label = file
                .parse_label(written, name, purpose)
                .map_err(|error| error.at(self.place.clone()))?;
            if let Some((first, first_name)) = found.filter(|&(first, _)| first != label) {
                let [first, label] = [first, label].map(|label| file.scheme.name(label));
                let problem = format!("`{first_name}` says {first}, but `{name}` says {label}");
                return Err(self.error(
                    problem,
                    "Make them agree, remove one, or choose one with --label-column.",
                ));
            }
            found = Some((label, name));
        }
        Ok(found.map(|(label, _)| label))
    }

    fn score(&self, column: usize) -> Result<Option<f64>> {
        let Some((_, written)) = self.cells.iter().find(|(position, _)| *position == column) else {
            return Ok(None);
        };
        let refusal = || {
            self.error(
                format!("the score `{written}` is not a number"),
                "Write it like 0.87.",
            )
        };
        parse_score(written).ok_or_else(refusal).map(Some)
    }
}
