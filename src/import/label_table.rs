//! A label file's rows as they are read, before it is known which column holds the labels.

use std::collections::BTreeSet;

use serde_json::Value;

use super::label_columns::{Columns, Source};
use super::label_studio::annotations_of;
use super::label_words::{parse_answer, parse_score};
use super::sides::{is_side_column, sides_of};
use super::texts::PairsByText;
use super::{LabelFile, LabelOptions, Purpose};
use crate::corpus::{Corpus, SegmentId};
use crate::error::{Error, Place, Result};
use crate::export::{SCREENED_OUT, unguarded};
use crate::input::Row;
use crate::judgment::{Label, MAIN_ROUND, Phase, Screening};
use crate::text::one_line;
use crate::text::phrase::{shortened, some_of};

pub struct PendingRow {
    pub place: Place,
    pub sides: [SegmentId; 2],
    /// The filled cells, by their column's position.
    cells: Vec<(usize, String)>,
    pub reason: Option<String>,
    /// The names of a Label Studio annotator.
    annotator: Vec<String>,
    pub is_screened_out: bool,
}

#[derive(Default)]
pub struct Table {
    pub columns: Columns,
    pub rows: Vec<PendingRow>,
    pub of_others: usize,
    pub retyped: usize,
    /// Where pairs are found by their texts, and not by their ids.
    pub by_text: Option<PairsByText>,
}

impl Table {
    pub fn add(
        &mut self,
        row: &Row,
        corpus: &Corpus,
        purpose: Purpose,
        file: &LabelFile,
    ) -> Result<()> {
        let annotations = annotations_of(row)?;
        if annotations.is_none() && !is_wanted(row, purpose, &file.options)? {
            self.of_others += 1;
            return Ok(());
        }
        let (sides, is_retyped) = match &mut self.by_text {
            Some(pairs) => (pairs.sides_of(row, corpus)?, false),
            None => sides_of(row, corpus)?,
        };
        self.retyped += usize::from(is_retyped);
        self.columns.is_label_studio |= annotations.is_some();
        match annotations {
            None => self.push(file, row, sides, row.fields(), Vec::new()),
            Some(annotations) => annotations.into_iter().try_for_each(|annotation| {
                let fields = annotation
                    .fields
                    .iter()
                    .map(|(name, value)| (name.as_str(), value));
                self.push(file, row, sides, fields, annotation.annotator)
            }),
        }
    }

    fn push<'v>(
        &mut self,
        file: &LabelFile,
        row: &Row,
        sides: [SegmentId; 2],
        fields: impl Iterator<Item = (&'v str, &'v Value)>,
        annotator: Vec<String>,
    ) -> Result<()> {
        let mut reason = row.text("reason")?;
        let mut cells = Vec::new();
        for (name, value) in fields {
            if self
                .by_text
                .as_ref()
                .is_some_and(|pairs| pairs.columns.iter().any(|column| column == name))
            {
                continue;
            }
            if is_side_column(name) || name == "data" {
                self.columns.note(name, None, None);
                continue;
            }
            // A list or an object is no label, which matters only if its column is chosen.
            let text = row
                .text_of(name, value)
                .unwrap_or_else(|_| Some(value.to_string()));
            // A column of the scheme's own labels says more than a yes in every row.
            let own_label = |text: &str| file.own_verdict(text).map(|_| Screening::Maybe);
            let label = text
                .as_deref()
                .and_then(|text| own_label(text).or_else(|| parse_answer(text)));
            let column = self.columns.note(name, text.as_deref(), label);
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

    /// Label Studio knows people by number or address. Several of them are never imported as one
    /// person.
    pub fn keep_one_annotator(&mut self, purpose: Purpose, options: &LabelOptions) -> Result<()> {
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
        Purpose::Gold | Purpose::Predictions | Purpose::Machine => {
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

    pub fn label(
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

    pub fn score(&self, column: usize) -> Result<Option<f64>> {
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
