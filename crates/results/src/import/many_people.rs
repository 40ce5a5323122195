//! A table that holds many people's answers: a column a person, or a row an answer.

use std::collections::BTreeMap;

use super::label_columns::LabelSource;
use super::label_rows::{LabelRow, tell};
use super::label_table::{LabelTable, PendingRow};
use super::{LabelFile, Labelled, PeopleColumns, Purpose, repeated_rows};
use goldpair_core::corpus::{Corpus, Pair};
use goldpair_core::error::{Error, Notices, Result};
use goldpair_core::judgment::{Label, Name, Phase};
use goldpair_core::setting::{ANNOTATOR_COLUMN, ANNOTATOR_COLUMNS, Setting};
use goldpair_ingest::input::column_name;
use goldpair_text::phrase::{shortened, some_of};

/// Each person has at least one answer, and at most one on a pair.
pub type LabelsByPerson = BTreeMap<Name, Vec<(Pair, Label)>>;

struct RaterTableReading<'a> {
    file: &'a LabelFile<'a>,
    corpus: &'a Corpus,
    purpose: Purpose<'a>,
    labels: LabelsByPerson,
    notices: Notices,
}

impl LabelFile<'_> {
    /// A missing answer is no answer. Any bad cell refuses the whole file.
    pub(crate) fn labels_by_person(
        &self,
        people: &PeopleColumns,
        corpus: &Corpus,
        phase: Phase,
        notices: &mut Notices,
    ) -> Result<LabelsByPerson> {
        let purpose = Purpose::Import(None, phase);
        let table = self.table(corpus, purpose, notices)?;
        let mut reading = RaterTableReading {
            file: self,
            corpus,
            purpose,
            labels: LabelsByPerson::new(),
            notices: Notices::new(),
        };
        let of_others = format!("not of the {phase} phase of the main round");
        tell(
            &mut reading.notices,
            "passed over",
            table.of_others,
            &of_others,
        );
        let read = match people {
            _ if table.rows.is_empty() => Ok(()),
            PeopleColumns::Wide(people) => reading.wide(table, people),
            PeopleColumns::Long(column) => reading.long(table, column),
        };
        let path = self.path.display();
        notices.extend(reading.notices.iter().map(|it| format!("{path}: {it}")));
        read.map_err(|error| match error.place {
            Some(_) => error,
            None => error.in_file(self.path),
        })?;
        Ok(reading.labels)
    }

    /// Whether this column holds people's names, among which `Nan` is no missing value.
    pub(super) fn names_people(&self, column: &str) -> bool {
        matches!(&self.options.people, Some(PeopleColumns::Long(own)) if column_name(own) == column)
    }
}

impl RaterTableReading<'_> {
    fn wide(&mut self, mut table: LabelTable, people: &[Name]) -> Result<()> {
        let find = |person: &Name| position(&table, person.as_str(), ANNOTATOR_COLUMNS);
        let source = LabelSource {
            labels: people.iter().map(find).collect::<Result<_>>()?,
            ..LabelSource::default()
        };
        let repeated = table.take_repeated_pairs();
        repeated_rows::place(&mut table, &repeated, &source, self.corpus)?;
        let mut answers: Vec<Vec<LabelRow>> = people.iter().map(|_| Vec::new()).collect();
        for row in &table.rows {
            for (&column, own) in source.labels.iter().zip(&mut answers) {
                let Some(written) = row.cell(column) else {
                    continue;
                };
                let label =
                    self.file
                        .parse_label(written, table.columns.name(column), self.purpose);
                own.push(LabelRow {
                    place: row.place.clone(),
                    sides: row.sides,
                    label: label.map_err(|error| error.at(row.place.clone()))?,
                    score: None,
                    mean: None,
                    reason: None,
                });
            }
        }
        for (person, rows) in people.iter().zip(answers) {
            self.add(person, rows)?;
        }
        let without: Vec<&Name> = people
            .iter()
            .filter(|it| !self.labels.contains_key(it))
            .collect();
        if !without.is_empty() {
            let without = some_of(without.into_iter().map(Name::as_str));
            self.notices
                .push(format!("these columns hold no answer: {without}."));
        }
        Ok(())
    }

    fn long(&mut self, mut table: LabelTable, column: &str) -> Result<()> {
        // Label Studio's JSON and Prodigy name the person outside the answer's fields.
        let whose = match position(&table, column, ANNOTATOR_COLUMN) {
            Err(_) if table.columns.is_of_tool => None,
            found => Some(found?),
        };
        if table.columns.is_of_tool {
            table.blank_plain_rows();
        }
        table.columns.mark_carried(self.corpus);
        whose.inspect(|&whose| table.columns.set_aside(whose));
        let source =
            table
                .columns
                .choose(self.file, self.corpus, self.purpose, &mut self.notices)?;
        let repeated = table.take_repeated_pairs();
        let narrowed = self.file.narrowed(source.clone(), self.purpose);

        let mut by_person: BTreeMap<Name, Vec<PendingRow>> = BTreeMap::new();
        let mut unanswered = 0;
        for row in table.rows {
            let is_filled = |&column: &usize| row.cell(column).is_some();
            let mut cells = narrowed.labels.iter().chain(&narrowed.score).peekable();
            if cells.peek().is_some() && !cells.any(is_filled) {
                unanswered += 1;
                continue;
            }
            by_person
                .entry(author_of(&row, whose, column)?)
                .or_default()
                .push(row);
        }
        tell(
            &mut self.notices,
            "passed over",
            unanswered,
            "without an answer",
        );
        for (person, rows) in by_person {
            let mut own = LabelTable {
                columns: table.columns.clone(),
                rows,
                ..LabelTable::default()
            };
            repeated_rows::place(&mut own, &repeated, &source, self.corpus)?;
            let rows = self
                .file
                .answers(own, &narrowed, self.purpose, &mut Notices::new())?;
            self.add(&person, rows)?;
        }
        Ok(())
    }

    fn add(&mut self, person: &Name, rows: Vec<LabelRow>) -> Result<()> {
        let labels =
            self.file
                .one_for_each_pair(rows, self.corpus, self.purpose, &mut self.notices)?;
        if !labels.is_empty() {
            let bare = labels
                .into_iter()
                .map(|Labelled { pair, label, .. }| (pair, label));
            self.labels.insert(person.clone(), bare.collect());
        }
        Ok(())
    }
}

fn position(table: &LabelTable, column: &str, setting: Setting) -> Result<usize> {
    table.columns.position(&column_name(column)).ok_or_else(|| {
        let found = table.columns.listed();
        Error::new(
            format!("there is no `{}` column; found: {found}", shortened(column)),
            format!("Give the file's own names to {setting}."),
        )
    })
}

fn author_of(row: &PendingRow, whose: Option<usize>, column: &str) -> Result<Name> {
    let of_tool = || Some(row.annotator.as_ref()?.last()?.as_str());
    let written = whose.and_then(|whose| row.cell(whose)).or_else(of_tool);
    written.unwrap_or_default().parse().map_err(|why| {
        let problem = format!("`{}` names nobody: {why}", shortened(column));
        Error::new(problem, "Give the person's name, or remove the row.").at(row.place.clone())
    })
}
