//! Given pairs: each row of a table is one pair, and there are no others.
//!
//! A topic has two documents. The Nth segment of the left one is paired with the Nth of the right.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::assemble::clean_name;
use super::limits::{MAX_SEGMENT_CHARS, MAX_SEGMENTS};
use super::{Corpus, DocumentText, Pair, ReadOptions, Side, SideColumns};
use crate::error::{Error, Notices, Result};
use crate::input::{Row, Shape, column_name, read_rows};
use crate::text::phrase::{number, some_of};

const DEFAULT_TOPIC: &str = "pairs";
const ADVICE: &str =
    "Each row is a pair. Name the columns of its two texts with --left-column and --right-column.";

/// The other columns of the table. This type is the stored format: see docs/formats.md.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowColumns {
    pub names: Vec<String>,
    /// Those of the names whose cells are shown beside the pair.
    pub context: Vec<String>,
    /// A row may end before the last column.
    pub rows: Vec<Vec<Value>>,
}

#[derive(Default)]
struct TopicRows {
    name: String,
    texts: [Vec<String>; 2],
    cells: Vec<Vec<Value>>,
}

#[derive(Default)]
struct Table {
    topics: Vec<TopicRows>,
    topic_places: FxHashMap<String, usize>,
    column_names: Vec<String>,
}

pub fn read(
    paths: &[PathBuf],
    columns: &SideColumns,
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Vec<DocumentText>> {
    let sides = columns.names()?;
    let topic = options.columns.topic.as_deref().map(column_name);
    let mut context: Vec<String> = columns
        .context
        .iter()
        .map(|name| column_name(name))
        .collect();
    let names: Vec<[&str; 1]> = sides
        .iter()
        .chain(&topic)
        .map(|name| [name.as_str()])
        .collect();
    let required: Vec<&[&str]> = names.iter().map(|name| &name[..]).collect();
    let shape = Shape {
        required: &required,
        optional: &["topic"],
        most_rows: Some(MAX_SEGMENTS / 2),
        advice: ADVICE,
    };
    let mut table = Table::default();
    for path in paths {
        let add = |row: Row| table.add(&row, &sides, topic.as_deref().unwrap_or("topic"));
        notices.extend(read_rows(path, options.encoding, &shape, add)?);
        if table.topics.is_empty() {
            return Err(Error::new("it holds no pair", ADVICE).in_file(path));
        }
    }
    if let Some(missing) = context
        .iter()
        .find(|name| !table.column_names.contains(name))
    {
        let problem = format!(
            "there is no `{missing}` column; found: {}",
            some_of(&table.column_names)
        );
        return Err(
            Error::new(problem, "Give one of these to --context-column.").in_file(&paths[0]),
        );
    }
    if context.is_empty() {
        context.extend(
            table
                .column_names
                .iter()
                .filter(|name| name.contains("context"))
                .cloned(),
        );
        if !context.is_empty() {
            notices.push(format!(
                "Annotators will see these columns as context: {}. --context-column chooses \
                 others.",
                some_of(&context)
            ));
        }
    }
    Ok(table.into_texts(&context))
}

impl Table {
    fn add(&mut self, row: &Row, sides: &[String; 2], topic_column: &str) -> Result<()> {
        let name = clean_name(row.text(topic_column)?.as_deref().unwrap_or(DEFAULT_TOPIC));
        let place = *self
            .topic_places
            .entry(name.clone())
            .or_insert(self.topics.len());
        if place == self.topics.len() {
            self.topics.push(TopicRows {
                name,
                ..TopicRows::default()
            });
        }
        let topic = &mut self.topics[place];
        for (texts, column) in topic.texts.iter_mut().zip(sides) {
            let text = row.required(column)?;
            if text.len() > MAX_SEGMENT_CHARS && text.chars().nth(MAX_SEGMENT_CHARS).is_some() {
                let problem = format!(
                    "`{column}` is over the limit of {} characters",
                    number(MAX_SEGMENT_CHARS)
                );
                return Err(row.error(problem, "Shorten it, or remove the row."));
            }
            texts.push(text);
        }
        let is_carried = |name: &str| {
            !name.is_empty() && name != topic_column && !sides.iter().any(|side| side == name)
        };
        let mut cells = Vec::new();
        for (name, value) in row.fields().filter(|(name, _)| is_carried(name)) {
            let column = self
                .column_names
                .iter()
                .position(|known| known == name)
                .unwrap_or_else(|| {
                    self.column_names.push(name.to_owned());
                    self.column_names.len() - 1
                });
            cells.resize(cells.len().max(column + 1), Value::Null);
            cells[column] = value.clone();
        }
        topic.cells.push(cells);
        Ok(())
    }

    fn into_texts(self, context: &[String]) -> Vec<DocumentText> {
        let mut documents = Vec::new();
        for TopicRows { name, texts, cells } in self.topics {
            let mut columns = (!self.column_names.is_empty()).then(|| RowColumns {
                names: self.column_names.clone(),
                context: context.to_vec(),
                rows: cells,
            });
            for (side, segments) in Side::BOTH.into_iter().zip(texts) {
                let id = if name == DEFAULT_TOPIC {
                    side.name().into()
                } else {
                    format!("{name}.{}", side.name())
                };
                documents.push(DocumentText {
                    topic: name.clone(),
                    id,
                    side: Some(side),
                    segments,
                    columns: columns.take(),
                    ..DocumentText::default()
                });
            }
        }
        documents
    }
}

impl Corpus {
    /// In corpus order. There are none unless the pairs were given.
    pub fn given_pairs(&self) -> impl Iterator<Item = Pair> {
        let segments = if self.has_given_pairs() {
            self.segments()
        } else {
            0..0
        };
        segments.flat_map(|left| {
            self.later_partners(left)
                .map(move |right| Pair::new(left, right))
        })
    }

    /// The names of the columns that travel with each given pair.
    pub fn carried_columns(&self) -> &[String] {
        let columns = self
            .documents
            .first()
            .and_then(|document| document.columns.as_ref());
        columns.map_or(&[], |columns| &columns.names)
    }

    /// One cell for each of `carried_columns`.
    pub fn carried_cells(&self, pair: Pair) -> impl Iterator<Item = &Value> {
        let document = self.document_of(pair.a());
        let place = (pair.a() - document.segments.start) as usize;
        let row = document
            .columns
            .as_ref()
            .and_then(|columns| columns.rows.get(place));
        (0..self.carried_columns().len())
            .map(move |column| row.and_then(|row| row.get(column)).unwrap_or(&Value::Null))
    }

    /// The context of a given pair: each column's name, and its text.
    pub fn given_context(&self, pair: Pair) -> Vec<(&str, String)> {
        let Some(columns) = &self.document_of(pair.a()).columns else {
            return Vec::new();
        };
        let cells = columns.names.iter().zip(self.carried_cells(pair));
        let shown = cells.filter(|(name, value)| {
            columns.context.contains(name) && !value.is_null() && **value != ""
        });
        shown
            .map(|(name, value)| {
                (
                    name.as_str(),
                    value
                        .as_str()
                        .map_or_else(|| value.to_string(), String::from),
                )
            })
            .collect()
    }

    /// Whether each topic has two sides, and given pairs as many left texts as right ones.
    pub fn sides_are_whole(&self) -> bool {
        let is_whole = |topic| {
            let [left, right] = Side::BOTH.map(|side| self.side_segments(topic, side).len());
            left > 0 && right > 0 && (left == right || !self.has_given_pairs())
        };
        !self.has_sides() || self.topic_ids(None).all(is_whole)
    }
}
