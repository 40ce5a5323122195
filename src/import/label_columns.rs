//! Which column of a file holds its labels. A guess is told, and a doubt is an error.

use rustc_hash::FxHashMap;

use super::sides::is_side_column;
use crate::error::{Error, Notices, Result};
use crate::export::CHOICE;
use crate::input::column_name;
use crate::judgment::{Name, Phase, Screening};
use crate::text::phrase::{shell_word, shortened, some_of};

/// These hold the labels without a word. A Hugging Face export has both.
const STANDARD: [&str; 2] = ["label", "aligned"];
/// A column with one of these words in its name is taken for the labels.
const LABEL_WORDS: &str = "label labels aligned alignment verdict verdicts match matches judgment judgement answer \
    decision choice gold class prediction predicted pred paraphrase duplicate";
/// The other words that such a name may have. Any further one, as in `no_match`, could turn its
/// meaning round.
const NEUTRAL_WORDS: &str = "is are my final human manual true";
/// Columns of our exports and of Label Studio's that never hold labels.
const DESCRIPTIVE: &str = "topic annotator phase round reason basis via guidelines time split data created_at \
    updated_at lead_time agreement was_cancelled";

/// What a file is read for.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Gold,
    Predictions,
    Import(&'a Name, Phase),
    Machine,
}

impl Purpose<'_> {
    pub(super) fn is_machine(self) -> bool {
        matches!(self, Self::Machine)
    }

    /// Whether a label must be one of the scheme's, and not merely a yes or a no.
    pub(super) fn needs_verdicts(self) -> bool {
        matches!(
            self,
            Self::Machine | Self::Import(_, Phase::Alignment | Phase::Adjudication)
        )
    }
}

/// What the user says of a label file.
#[derive(Clone, Debug, Default)]
pub struct LabelOptions {
    /// The column of the labels or, with a threshold, of the scores.
    pub column: Option<String>,
    /// A score strictly above it is a yes, and any other a no.
    pub threshold: Option<f64>,
    /// Whose rows to take, as the file names the person.
    pub annotator: Option<String>,
    /// The columns of the two texts by which a pair is found, in place of its ids.
    pub text_columns: Option<[String; 2]>,
    pub is_all_yes: bool,
    pub skips_unanswered: bool,
}

/// What was seen in one column.
#[derive(Default)]
struct Column {
    name: String,
    filled: usize,
    labels: usize,
    noes: usize,
    has_words: bool,
}

impl Column {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.name
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
    }

    fn has_label_word(&self) -> bool {
        self.words().any(|word| is_among(LABEL_WORDS, word))
            || self.name == "ismatch"
            || self.name == "isaligned"
    }

    fn is_named_for_labels(&self) -> bool {
        let is_known = |word| is_among(LABEL_WORDS, word) || is_among(NEUTRAL_WORDS, word);
        self.has_label_word() && (self.words().count() == 1 || self.words().all(is_known))
    }

    /// Whether it could matter. Row numbers begin with 0 and 1 too, as pandas and R write them.
    fn is_unexplained(&self) -> bool {
        let is_numbering = self
            .words()
            .last()
            .is_none_or(|word| is_among("id index idx row unnamed", word));
        !(is_side_column(&self.name)
            || is_among(DESCRIPTIVE, &self.name)
            || (is_numbering && !self.has_words))
    }

    /// Whether its cells say something other than a yes in every row.
    fn looks_like_labels(&self, rows: usize) -> bool {
        let has_gaps = self.labels == self.filled && self.filled < rows;
        let is_enough = if self.name == "score" {
            self.labels == self.filled
        } else {
            2 * self.labels >= self.filled
        };
        self.labels > 0 && is_enough && (self.noes > 0 || has_gaps)
    }

    fn quoted(&self) -> String {
        if self.name.is_empty() {
            "a column without a name".into()
        } else {
            format!("`{}`", shortened(&self.name))
        }
    }
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Where each row's answer stands. With neither labels nor a threshold, every row is a yes.
pub struct Source {
    pub labels: Vec<usize>,
    pub score: Option<usize>,
}

/// The columns of a whole file, since a JSON row may lack a field that others have.
#[derive(Default)]
pub struct Columns {
    columns: Vec<Column>,
    positions: FxHashMap<String, usize>,
    pub rows: usize,
    pub is_label_studio: bool,
}

impl Columns {
    /// Notes one cell, and gives its column's position.
    pub fn note(&mut self, name: &str, text: Option<&str>, label: Option<Screening>) -> usize {
        let position = self.position(name).unwrap_or_else(|| {
            self.positions.insert(name.to_owned(), self.columns.len());
            self.columns.push(Column {
                name: name.to_owned(),
                ..Column::default()
            });
            self.columns.len() - 1
        });
        let column = &mut self.columns[position];
        column.filled += usize::from(text.is_some());
        column.labels += usize::from(label.is_some());
        column.noes += usize::from(label.is_some_and(|label| label != Screening::Yes));
        column.has_words |=
            label.is_some() && text.is_some_and(|text| text.contains(char::is_alphabetic));
        position
    }

    pub fn name(&self, position: usize) -> &str {
        &self.columns[position].name
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    fn has(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    /// In our gold and judgments, `score` counts shared ideas.
    pub fn is_own_export(&self) -> bool {
        self.has("basis") || self.has("via")
    }

    /// Whether the labels are in a column that an export fills, and not in one that a person added.
    pub fn is_exported(&self, source: &Source) -> bool {
        self.is_label_studio
            || source
                .labels
                .iter()
                .all(|&column| STANDARD.contains(&self.name(column)))
    }

    pub fn choose(
        &self,
        options: &LabelOptions,
        purpose: Purpose,
        notices: &mut Notices,
    ) -> Result<Source> {
        let named = options
            .column
            .as_deref()
            .map(|name| self.find(name))
            .transpose()?;
        if options.threshold.is_some() {
            let score = named.or(self.position("score")).ok_or_else(|| {
                let remedy = format!(
                    "Name the column of scores with --label-column. Found: {}.",
                    self.listed()
                );
                Error::new("there is no `score` to hold against --threshold", remedy)
            })?;
            let mut labels = self.standard();
            labels.retain(|&column| column != score);
            if labels.is_empty() {
                labels.extend(self.guess(Some(score), notices)?);
            }
            return Ok(Source {
                labels,
                score: Some(score),
            });
        }
        let score = self
            .position("score")
            .filter(|_| matches!(purpose, Purpose::Predictions | Purpose::Machine));
        if let Some(column) = named {
            return Ok(Source {
                labels: vec![column],
                score,
            });
        }
        let mut labels = self.standard();
        if options.is_all_yes {
            if labels.is_empty() && !self.is_label_studio {
                return Ok(Source { labels, score });
            }
            return Err(Error::new(
                "it has labels of its own, which --all-yes would overrule",
                "Leave out --all-yes.",
            ));
        }
        if labels.is_empty() {
            labels.extend(self.guess(score, notices)?);
        } else {
            self.tell_of_rivals(&labels, notices);
        }
        if purpose.is_machine() && score.is_some() {
            return Ok(Source { labels, score });
        }
        if labels.is_empty() && !self.is_label_studio {
            self.check_is_list_of_yeses(purpose, notices)?;
        }
        let has_scores = self
            .position("score")
            .is_some_and(|column| self.columns[column].filled > 0);
        if has_scores && labels.is_empty() && !self.is_label_studio {
            notices.push("every row counts as a yes, whatever its `score`. --threshold T makes labels of it.".into());
        } else if has_scores && score.is_none() && !self.is_own_export() {
            notices.push("passed over `score`. With --threshold T, a row whose score is not above T is a no.".into());
        }
        Ok(Source { labels, score })
    }

    fn find(&self, name: &str) -> Result<usize> {
        self.position(&column_name(name)).ok_or_else(|| {
            let problem = format!(
                "there is no `{}` column; found: {}",
                shortened(name),
                self.listed()
            );
            Error::new(problem, "Give one of these to --label-column.")
        })
    }

    fn listed(&self) -> String {
        some_of(
            self.columns
                .iter()
                .map(|column| &column.name)
                .filter(|name| !name.is_empty()),
        )
    }

    fn standard(&self) -> Vec<usize> {
        let names: &[&str] = if self.is_label_studio && self.has(CHOICE) {
            &[CHOICE]
        } else if self.has("#1 id") && self.has("quality") {
            &["quality"]
        } else {
            &STANDARD
        };
        names
            .iter()
            .filter_map(|name| self.position(name))
            .collect()
    }

    /// The columns that could hold labels, by their name or by their cells.
    fn suspects(&self) -> impl Iterator<Item = (usize, &Column)> {
        let is_suspect = |column: &Column| {
            column.is_named_for_labels()
                || column.looks_like_labels(self.rows)
                || (column.has_label_word() && (column.labels > 0 || column.filled == 0))
                || (self.is_label_studio && column.labels > 0)
        };
        let is_ours = |column: &Column| column.name == "score" && self.is_own_export();
        let columns = self.columns.iter().enumerate();
        columns.filter(move |(_, column)| {
            column.is_unexplained() && !is_ours(column) && is_suspect(column)
        })
    }

    fn guess(&self, score: Option<usize>, notices: &mut Notices) -> Result<Option<usize>> {
        let suspects: Vec<_> = self
            .suspects()
            .filter(|&(position, _)| Some(position) != score)
            .collect();
        match suspects[..] {
            [] => Ok(None),
            [(position, column)] if column.is_named_for_labels() => {
                notices.push(format!(
                    "there is no `label` column, so the labels come from {}.",
                    column.quoted()
                ));
                Ok(Some(position))
            }
            [(_, first), ..] => {
                let names = some_of(suspects.iter().map(|(_, column)| column.quoted()));
                let remedy = format!(
                    "Name the column of labels, as in --label-column {}, or add --all-yes if every row is a yes.",
                    shell_word(&shortened(&first.name))
                );
                Err(Error::new(
                    format!("there is no `label` column, but {names} may hold labels"),
                    remedy,
                ))
            }
        }
    }

    fn tell_of_rivals(&self, labels: &[usize], notices: &mut Notices) {
        let rivals = self
            .suspects()
            .filter(|(position, column)| !labels.contains(position) && column.labels > 0);
        let rivals = some_of(rivals.map(|(_, column)| column.quoted()));
        if !rivals.is_empty() {
            let used = self.name(labels[0]);
            notices.push(format!(
                "the labels come from `{used}`, not from {rivals}. --label-column chooses another."
            ));
        }
    }

    /// Our own lists of pairs without labels say nothing of whether a pair is aligned.
    fn check_is_list_of_yeses(&self, purpose: Purpose, notices: &mut Notices) -> Result<()> {
        let has_all = |names: &[&str]| names.iter().all(|name| self.has(name));
        let is_candidates =
            has_all(&["topic", "text_a", "text_b"]) || has_all(&["topic", "hash_a", "hash_b"]);
        let is_screening = matches!(purpose, Purpose::Import(_, Phase::Candidate));
        let is_notes = has_all(&["annotator", "note"]) && self.columns.len() == 4;
        if is_notes {
            let remedy = "Add a `label` column with yes or no in each row, or add --all-yes if every row is a yes.";
            return Err(Error::new(
                "it looks like an export of notes, which holds no verdicts",
                remedy,
            ));
        }
        if is_candidates && !is_screening && !self.has("score") {
            let warning = "it looks like an export of candidates, and every row counts as a yes. \
                If they are not all aligned, add a `label` column and read it again.";
            notices.push(warning.into());
        }
        let others = self
            .columns
            .iter()
            .filter(|column| column.is_unexplained() && column.name != "score");
        let others = some_of(others.map(Column::quoted));
        if !others.is_empty() {
            notices.push(format!(
                "there is no `label` column, so every row counts as a yes. Passed over: {others}. \
                 --label-column names a column of labels or, with --threshold, of scores."
            ));
        }
        Ok(())
    }
}
