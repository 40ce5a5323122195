//! Rows of a table that add nothing to their document, or add the same text again.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assemble::{Origin, Part};
use crate::error::Notices;
use crate::text::phrase::{count, some_of};

/// A shorter row, such as "Yes.", may well stand twice in one document.
const MIN_REPEAT_BYTES: usize = 40;

pub fn note_blank_and_repeated_rows(parts: &[Part], notices: &mut Notices) {
    let mut documents: FxHashMap<(&Path, &str), Vec<usize>> = FxHashMap::default();
    for (index, part) in parts
        .iter()
        .enumerate()
        .filter(|(_, part)| part.origin == Origin::Row)
    {
        documents
            .entry((&part.place.file, &part.name))
            .or_default()
            .push(index);
    }
    let mut blank = Vec::new();
    let mut repeated = Vec::new();
    for rows in documents.into_values().filter(|rows| rows.len() > 1) {
        for rows in by_topic(parts, rows) {
            let (empty, filled): (Vec<usize>, Vec<usize>) = rows
                .into_iter()
                .partition(|&row| parts[row].paragraphs.is_empty());
            // A document with no text at all has a warning of its own.
            if !filled.is_empty() {
                blank.extend(empty);
                repeated.extend(repeats_among(parts, &filled));
            }
        }
    }
    for (file, rows) in by_file(parts, blank) {
        let rows = format!(
            "{} with no text, which ids do not count: {}",
            count(rows.len(), "row"),
            some_of(&rows)
        );
        notices.push(format!("{}: left out {rows}.", file.display()));
    }
    for (file, rows) in by_file(parts, repeated) {
        notices.push(format!(
            "{}: kept {} whose text stands twice in one document: {}. If they are copies, \
             remove them.",
            file.display(),
            count(rows.len(), "row"),
            some_of(&rows)
        ));
    }
}

/// Parts the rows of one name into documents. A row with no topic has that of the row before.
fn by_topic(parts: &[Part], rows: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let mut documents: FxHashMap<Option<&str>, Vec<usize>> = FxHashMap::default();
    let mut topic = None;
    for row in rows {
        topic = parts[row].topic.as_deref().or(topic);
        documents.entry(topic).or_default().push(row);
    }
    documents.into_values()
}

fn repeats_among(parts: &[Part], rows: &[usize]) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    let mut repeats: Vec<usize> = rows
        .iter()
        .copied()
        .filter(|&row| !seen.insert(&parts[row].paragraphs))
        .collect();
    let is_doubled = 2 * repeats.len() >= rows.len();
    if !is_doubled {
        let follows_itself = |row: usize| parts[row - 1].paragraphs == parts[row].paragraphs;
        let size = |row: usize| parts[row].paragraphs.iter().map(String::len).sum::<usize>();
        repeats.retain(|&row| size(row) >= MIN_REPEAT_BYTES || follows_itself(row));
    }
    repeats
}

/// Each row as `DOCUMENT (line N)`.
fn by_file(parts: &[Part], mut rows: Vec<usize>) -> BTreeMap<&Path, Vec<String>> {
    rows.sort_unstable();
    let mut files: BTreeMap<&Path, Vec<String>> = BTreeMap::new();
    for Part { name, place, .. } in rows.into_iter().map(|row| &parts[row]) {
        let spot = place
            .spot
            .map(|spot| format!(" ({spot})"))
            .unwrap_or_default();
        files
            .entry(&place.file)
            .or_default()
            .push(format!("{name}{spot}"));
    }
    files
}
