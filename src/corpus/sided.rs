//! Documents with sides: from two folders, from a wide table, or from InterText's files.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::assemble::{DEFAULT_TOPIC, Origin, Part};
use super::parts::Parts;
use super::split::{RawText, Source, blank_places};
use super::{DocumentText, Heading, ReadOptions, Side, files, limits, table};
use crate::error::{Cannot, Error, Notices, Place, Result};
use crate::input::{self, Row, Shape, column_name, intertext, read_rows};
use crate::text::phrase::{count, some_of};

/// The columns of a table that has both sides in one row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideColumns {
    pub left: String,
    pub right: String,
    /// What stands between segments that are split already.
    pub separator: Option<String>,
    /// Shown beside a given pair.
    pub context: Vec<String>,
}

impl SideColumns {
    pub(super) fn names(&self) -> Result<[String; 2]> {
        let names = [&self.left, &self.right].map(|name| column_name(name));
        if names[0] == names[1] {
            let problem = format!("both sides name the column `{}`", names[0]);
            return Err(Error::usage(problem, "Give each side a column of its own."));
        }
        Ok(names)
    }
}

/// A file's name up to the first dot.
pub fn topic_of_file(path: &Path) -> String {
    let name = files::name_of(path.file_name().unwrap_or_default());
    name.split('.').next().unwrap_or_default().to_owned()
}

/// A side's files are often named for their language, as `story.de` is, so any extension is taken
/// but those of formats that are not plain text.
fn may_be_text(path: &Path) -> bool {
    const OTHER: [&str; 16] = [
        "xml", "tmx", "html", "htm", "pdf", "doc", "docx", "odt", "rtf", "xls", "ods", "zip",
        "png", "jpg", "db", "ini",
    ];
    !input::is_table(path) && !OTHER.contains(&input::kind(path).as_str())
}

pub fn read_sides(
    paths: [&PathBuf; 2],
    options: &ReadOptions,
    parts: &mut Parts,
    notices: &mut Notices,
) -> Result<()> {
    // Two single files are one topic, whatever their names.
    let only_topic = paths
        .iter()
        .all(|path| path.is_file())
        .then(|| topic_of_file(paths[0]));
    for (side, path) in Side::BOTH.into_iter().zip(paths) {
        let first = parts.all.len();
        let mut add_file = |file: &Path, topic: String| {
            let mut source = files::read_file(file, Some(topic), options.encoding)?;
            if !files::is_text(file) {
                source.name = files::name_of(file.file_name().unwrap_or_default());
            }
            parts.add(Source {
                side: Some(side),
                ..source
            })
        };
        if path.metadata().cannot("read it", path)?.is_dir() {
            let contents = files::list_with(path, may_be_text)?;
            for inside in &contents.texts {
                let folders: Vec<String> = inside
                    .parent()
                    .into_iter()
                    .flatten()
                    .map(files::name_of)
                    .collect();
                let topic = if folders.is_empty() {
                    topic_of_file(inside)
                } else {
                    folders.join("/")
                };
                add_file(&path.join(inside), topic)?;
            }
            if !contents.passed_over.is_empty() {
                notices.push(format!(
                    "{}: passed over {}, hidden or not plain text: {}.",
                    path.display(),
                    count(contents.passed_over.len(), "file"),
                    some_of(&contents.passed_over)
                ));
            }
        } else if input::is_table(path) {
            table::read(path, options, parts, notices)?;
        } else if may_be_text(path) {
            add_file(
                path,
                only_topic.clone().unwrap_or_else(|| topic_of_file(path)),
            )?;
        }
        if parts.all.len() == first {
            let problem = format!("there is no plain text here for the {} side", side.name());
            return Err(
                Error::new(problem, "Name a text file, a folder of them, or a table.")
                    .in_file(path),
            );
        }
        for part in &mut parts.all[first..] {
            part.side = Some(side);
        }
    }
    tell_namesakes_apart(&mut parts.all);
    Ok(())
}

/// A name that is on both sides of a topic gets `.left` or `.right` after it.
fn tell_namesakes_apart(parts: &mut [Part]) {
    let key = |part: &Part| (part.topic.clone(), part.name.clone());
    let on = |side| -> FxHashSet<_> {
        parts
            .iter()
            .filter(|part| part.side == Some(side))
            .map(key)
            .collect()
    };
    let shared = &on(Side::Left) & &on(Side::Right);
    for part in parts.iter_mut().filter(|part| shared.contains(&key(part))) {
        part.name = format!("{}.{}", part.name, part.side.map_or("", Side::name));
    }
}

const WIDE_ADVICE: &str =
    "Each row is a topic. Name its columns with --id-column, --left-column and --right-column.";

pub fn read_wide_tables(
    paths: &[PathBuf],
    columns: &SideColumns,
    options: &ReadOptions,
    parts: &mut Parts,
    notices: &mut Notices,
) -> Result<()> {
    let [left, right] = columns.names()?;
    let named_id = options
        .columns
        .id
        .as_deref()
        .or(options.columns.topic.as_deref());
    let id = named_id.map_or("id".into(), column_name);
    let names = [[left.as_str()], [right.as_str()], [id.as_str()]];
    let required: Vec<&[&str]> = names
        .iter()
        .map(|name| &name[..])
        .take(if named_id.is_some() { 3 } else { 2 })
        .collect();
    let shape = Shape {
        required: &required,
        optional: &[&id, "title", "source", "date"],
        most_rows: Some(limits::MAX_SEGMENTS),
        advice: WIDE_ADVICE,
    };
    let mut first_places: FxHashMap<String, Place> = FxHashMap::default();
    let mut has_ids = true;
    for path in paths {
        let remarks = read_rows(path, options.encoding, &shape, |row| {
            has_ids &= row.value(&id).is_some();
            let topic = if has_ids {
                row.required(&id)?
            } else {
                (first_places.len() + 1).to_string()
            };
            if let Some(first) = first_places.insert(topic.clone(), row.place()) {
                return Err(row.error(
                    format!("the id `{topic}` is already taken by {first}"),
                    "Give each row an id of its own.",
                ));
            }
            add_cell(&row, &topic, Side::Left, &left, columns, parts)?;
            add_cell(&row, &topic, Side::Right, &right, columns, parts)
        })?;
        notices.extend(remarks);
    }
    if !has_ids {
        notices.push(
            "There is no `id` column, so each row is a topic named by its position, from 1 on. If \
             a column names the rows, give it with --id-column."
                .into(),
        );
    }
    Ok(())
}

fn add_cell(
    row: &Row,
    topic: &str,
    side: Side,
    column: &str,
    columns: &SideColumns,
    parts: &mut Parts,
) -> Result<()> {
    let name = format!("{topic}.{}", side.name());
    let list = row
        .value(column)
        .and_then(Value::as_array)
        .cloned()
        .or_else(|| row.list_in_cell(column));
    let pieces: Vec<String> = match (list, &columns.separator) {
        (Some(items), _) => items
            .iter()
            .map(|item| Ok(row.text_of(column, item)?.unwrap_or_default()))
            .collect::<Result<_>>()?,
        (None, Some(separator)) => row
            .text(column)?
            .unwrap_or_default()
            .split(separator.as_str())
            .map(String::from)
            .collect(),
        (None, None) => {
            return parts.add(Source {
                origin: Origin::File,
                place: row.place(),
                topic: Some(topic.into()),
                name,
                heading: table::heading_of(row),
                raw_text: RawText::Text(row.text(column)?.unwrap_or_default()),
                side: Some(side),
            });
        }
    };
    parts.push(Part {
        heading: table::heading_of(row),
        ..split_already(row.place(), topic, name, side, &pieces)
    })
}

fn split_already(place: Place, topic: &str, name: String, side: Side, pieces: &[String]) -> Part {
    let blank_lines = blank_places(pieces.iter().map(String::as_str));
    let filled = (0..)
        .zip(pieces)
        .filter(|(place, _)| blank_lines.binary_search(place).is_err());
    Part {
        origin: Origin::File,
        place,
        topic: Some(topic.into()),
        name,
        heading: Heading::default(),
        paragraphs: filled.map(|(_, piece)| piece.trim().to_owned()).collect(),
        side: Some(side),
        blank_lines,
    }
}

pub fn read_intertext(paths: &[PathBuf], parts: &mut Parts) -> Result<()> {
    let mut alignments = Vec::new();
    for path in paths {
        alignments.extend(intertext::read_all(path)?);
    }
    let names: Vec<String> = alignments
        .iter()
        .map(|alignment| alignment.topic_name())
        .collect();
    for (alignment, name) in alignments.iter().zip(&names) {
        // One text may be aligned with two others, and is then in two topics.
        let is_unique = names.iter().filter(|other| *other == name).count() == 1;
        let topic = if is_unique {
            name.clone()
        } else {
            files::name_of(input::stem(&alignment.path)).replace('.', "-")
        };
        let topic = if topic.is_empty() {
            DEFAULT_TOPIC
        } else {
            &topic
        };
        for (side, text) in Side::BOTH.into_iter().zip(&alignment.texts) {
            let name = format!("{topic}.{}", side.name());
            parts.push(split_already(
                Place::file(&text.path),
                topic,
                name,
                side,
                &text.sentences,
            ))?;
        }
    }
    Ok(())
}

/// A topic with one side has no pair, so it is left out, and named.
pub fn keep_topics_with_both_sides(
    texts: &mut Vec<DocumentText>,
    notices: &mut Notices,
) -> Result<()> {
    let on = |side| -> FxHashSet<String> {
        texts
            .iter()
            .filter(|text| text.side == Some(side))
            .map(|text| text.topic.clone())
            .collect()
    };
    let whole = &on(Side::Left) & &on(Side::Right);
    let alone: Vec<String> = texts
        .extract_if(.., |text| !whole.contains(&text.topic))
        .map(|text| format!("{} ({})", text.id, text.side.map_or("", Side::name)))
        .collect();
    if texts.is_empty() {
        let remedy = "Give a text and its counterpart the same name up to the first dot, or put \
                      them in subfolders of the same name.";
        return Err(Error::new(
            format!(
                "no document has a counterpart on the other side: {}",
                some_of(&alone)
            ),
            remedy,
        ));
    }
    if !alone.is_empty() {
        notices.push(format!(
            "Left out {} without a counterpart on the other side: {}.",
            count(alone.len(), "document"),
            some_of(&alone)
        ));
    }
    Ok(())
}
