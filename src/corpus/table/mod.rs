//! Documents from the rows of a table.

mod warnings;

use std::path::Path;

use serde_json::Value;

use super::assemble::Origin;
use super::limits::MAX_SEGMENTS;
use super::parts::Parts;
use super::split::{RawText, Source};
use super::{Heading, ReadOptions};
use crate::error::{Error, Notices, Result};
use crate::input::{self, Row, Shape, column_name, read_rows};
use crate::text::normalize;
use crate::text::phrase::{count, shell_word, shortened};
use warnings::CellWarnings;

/// The names of the columns that users may choose.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub text: Option<String>,
    pub id: Option<String>,
    pub topic: Option<String>,
}

const ADVICE: &str = "Each row needs `text` or `paragraphs`, and an `id` if any row has one. To use \
     other columns, name them with --id-column, --text-column and --topic-column.";
/// The last word of a column's name that suggests it names documents, the likeliest first.
const ID_WORDS: [&str; 14] = [
    "id",
    "docid",
    "uid",
    "uuid",
    "guid",
    "identifier",
    "key",
    "filename",
    "file",
    "document",
    "doc",
    "name",
    "url",
    "path",
];

pub fn read(
    path: &Path,
    options: &ReadOptions,
    parts: &mut Parts,
    notices: &mut Notices,
) -> Result<()> {
    let columns = &options.columns;
    let mut table = Table {
        path,
        options,
        id: columns.id.as_deref().map_or("id".into(), column_name),
        topic: columns.topic.as_deref().map_or("topic".into(), column_name),
        texts: columns
            .text
            .as_deref()
            .map_or(vec!["text".into(), "paragraphs".into()], |name| {
                vec![column_name(name)]
            }),
        rows: 0,
        empty_items: 0,
        likely_id: None,
        warnings: CellWarnings::default(),
    };
    let lacks_a_column = |error: &Error, table: &Table| error.remedy == ADVICE && table.rows == 0;
    // A header with an id is sought first, so that a title or a sheet of notes that says "text" is
    // not taken for one.
    let remarks = match table.read(Naming::ById, parts) {
        Err(first) if lacks_a_column(&first, &table) && columns.id.is_none() => {
            let second = table.read(Naming::ByPosition, parts);
            let mut remarks = second.map_err(|second| {
                if lacks_a_column(&second, &table) {
                    first
                } else {
                    second
                }
            })?;
            if table.rows > 0 {
                remarks.push(table.no_id_notice());
            }
            remarks
        }
        outcome => outcome?,
    };
    notices.extend(remarks);
    notices.extend(table.warnings.notices(path));
    if table.empty_items > 0 {
        let empty = count(table.empty_items, "empty paragraph");
        notices.push(format!(
            "{}: left out {empty}, which ids do not count.",
            path.display()
        ));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    ById,
    /// The table has no id column, and each row is a document.
    ByPosition,
}

/// A table while it is read, with the names of its columns.
struct Table<'a> {
    path: &'a Path,
    options: &'a ReadOptions,
    id: String,
    topic: String,
    texts: Vec<String>,
    rows: usize,
    empty_items: usize,
    likely_id: Option<String>,
    warnings: CellWarnings,
}

impl Table<'_> {
    fn read(&mut self, naming: Naming, parts: &mut Parts) -> Result<Notices> {
        let id = self.id.clone();
        let topic = self.topic.clone();
        let texts = self.texts.clone();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let id_names = [id.as_str()];
        let topic_names = [topic.as_str()];
        let mut required: Vec<&[&str]> = Vec::new();
        if naming == Naming::ById {
            required.push(&id_names);
        }
        required.push(&texts);
        if self.options.columns.topic.is_some() {
            required.push(&topic_names);
        }
        let optional = &[topic.as_str(), "title", "source", "date"];
        let shape = Shape {
            required: &required,
            optional,
            most_rows: Some(MAX_SEGMENTS),
            advice: ADVICE,
        };
        read_rows(self.path, self.options.encoding, &shape, |row| {
            self.rows += 1;
            let name = match naming {
                Naming::ById => self.id_of(&row)?,
                Naming::ByPosition => self.name_by_position(&row)?,
            };
            let topic = row.text(&topic)?;
            if let Some(topic) = &topic {
                self.warnings.check_value(&row, &self.topic, topic);
            }
            let raw_text = self.raw_text_of(&row, &texts)?;
            parts.add(Source {
                origin: Origin::Row,
                place: row.place(),
                topic,
                name,
                heading: heading_of(&row),
                raw_text,
                side: None,
            })
        })
    }

    fn id_of(&mut self, row: &Row) -> Result<String> {
        let id = row.required(&self.id)?;
        self.warnings.check_id(row, &self.id, &id)?;
        if self.rows == 1 {
            self.warnings
                .check_is_no_caption(row, &self.id, &self.texts);
        }
        Ok(id)
    }

    fn name_by_position(&mut self, row: &Row) -> Result<String> {
        if row.value(&self.id).is_some() {
            return Err(row.error(
                "this row has an `id`, and those before it have none",
                "Give every row an id, or none.",
            ));
        }
        if self.rows == 1 {
            self.likely_id = self.column_like_an_id(row);
        }
        Ok(self.position_name(self.rows))
    }

    fn position_name(&self, position: usize) -> String {
        format!(
            "{}-{position}",
            normalize(&input::stem(self.path).to_string_lossy())
        )
    }

    fn column_like_an_id(&self, row: &Row) -> Option<String> {
        let unused = row
            .fields()
            .map(|(name, _)| name)
            .filter(|&name| name != self.topic && !self.texts.iter().any(|text| text == name));
        let likelihood = |name: &str| {
            // R and pandas write row names with no header.
            // Mere numbers tell no more than the position does.
            if name.is_empty() {
                return row
                    .text(name)
                    .ok()?
                    .filter(|value| value.parse::<u64>().is_err())
                    .map(|_| ID_WORDS.len());
            }
            let last_word = name.rsplit(|c: char| !c.is_alphanumeric()).next()?;
            // Names are compared in lower case, so `articleId` is one word here.
            ID_WORDS
                .iter()
                .position(|&word| word == last_word)
                .or(name.ends_with("id").then_some(ID_WORDS.len()))
        };
        unused
            .filter_map(|name| Some((likelihood(name)?, name)))
            .min_by_key(|&(rank, _)| rank)
            .map(|(_, name)| name.into())
    }

    fn no_id_notice(&self) -> String {
        let advice = match self.likely_id.as_deref().map(shortened) {
            Some(name) if name.is_empty() => {
                "A column with no name may hold ids: to go by it, name it `id`.".into()
            }
            Some(name) => format!(
                "`{name}` looks like an id: to go by it, give --id-column {}.",
                shell_word(&name)
            ),
            None => "If a column names the documents, give it with --id-column.".into(),
        };
        format!(
            "{}: there is no `id` column, so each row is a document, named by its position \
             from {} on. Add new rows only at the end. {advice}",
            self.path.display(),
            self.position_name(1)
        )
    }

    /// From the last of the columns that holds any.
    fn raw_text_of(&mut self, row: &Row, columns: &[&str]) -> Result<RawText> {
        for &name in columns.iter().rev() {
            let list_in_cell = self.list_in_cell(row, name)?;
            if let Some(items) = list_in_cell
                .as_ref()
                .or(row.value(name).and_then(Value::as_array))
            {
                let texts = items
                    .iter()
                    .map(|item| row.text_of(name, item))
                    .collect::<Result<Vec<_>>>()?;
                self.empty_items += texts.iter().filter(|text| text.is_none()).count();
                if texts.iter().any(Option::is_some) {
                    return Ok(RawText::List(texts.into_iter().flatten().collect()));
                }
            } else if let Some(cell) = row.text(name)? {
                self.warnings.check_text(row, name, &cell);
                // The first line's indent counts for --paragraphs indents.
                let indented = row
                    .value(name)
                    .and_then(Value::as_str)
                    .filter(|text| text.starts_with(char::is_whitespace));
                return Ok(RawText::Text(indented.map_or(cell, normalize)));
            }
        }
        Ok(RawText::List(Vec::new()))
    }

    fn list_in_cell(&mut self, row: &Row, name: &str) -> Result<Option<Vec<Value>>> {
        let Some(cell) = row.value(name).and_then(Value::as_str).map(str::trim) else {
            return Ok(None);
        };
        let list = row.list_in_cell(name);
        if name != "paragraphs" {
            if list.is_some() {
                self.warnings.note_list(row, name, cell);
            }
            return Ok(list);
        }
        let list = list.or_else(|| serde_json::from_str(cell).ok());
        if list.is_none()
            && ["['", "[\"", "[[", "[{", "c(\""]
                .iter()
                .any(|opening| cell.starts_with(opening))
        {
            let remedy = "Give a whole list of strings, or save the table as JSON Lines. For plain \
                 text, name the column `text`.";
            return Err(row.error(
                "`paragraphs` begins as a list, but cannot be read as one",
                remedy,
            ));
        }
        Ok(list)
    }
}

pub(super) fn heading_of(row: &Row) -> Heading {
    // Some news feeds give the source as an object, which is no reason to refuse their text.
    let detail = |name: &str| {
        row.text(name)
            .unwrap_or_else(|_| row.value(name).map(Value::to_string))
    };
    Heading {
        title: detail("title"),
        source: detail("source"),
        date: detail("date"),
    }
}
