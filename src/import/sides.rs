//! The two segments that a row names, checked against what else it says of them.

use rustc_hash::FxHashSet;

use crate::corpus::{Corpus, SegmentId};
use crate::error::Result;
use crate::export::text_hash;
use crate::export::{unguarded, unquoted_cell};
use crate::input::Row;
use crate::text::matching::folded;
use crate::text::words;

/// The columns of each side: its id, its text and its hash.
const COLUMNS: [[&str; 3]; 2] = [["a", "text_a", "hash_a"], ["b", "text_b", "hash_b"]];
const MRPC_COLUMNS: [[&str; 3]; 2] = [
    ["#1 id", "#1 string", "hash_a"],
    ["#2 id", "#2 string", "hash_b"],
];

pub fn is_side_column(name: &str) -> bool {
    COLUMNS
        .iter()
        .chain(&MRPC_COLUMNS)
        .any(|columns| columns.contains(&name))
}

pub fn is_mrpc(row: &Row) -> bool {
    row.value("a").is_none() && row.value("#1 id").is_some()
}

/// The two segments, and whether the row gives slightly other text for either.
pub fn sides_of(row: &Row, corpus: &Corpus) -> Result<([SegmentId; 2], bool)> {
    let columns = if is_mrpc(row) { MRPC_COLUMNS } else { COLUMNS };
    let (a, is_a_retyped) = side_of(row, corpus, columns[0])?;
    let (b, is_b_retyped) = side_of(row, corpus, columns[1])?;
    Ok(([a, b], is_a_retyped || is_b_retyped))
}

/// Ids are the same in many corpora, so what else the row says of the segment must fit it.
fn side_of(
    row: &Row,
    corpus: &Corpus,
    [id_column, text_column, hash_column]: [&str; 3],
) -> Result<(SegmentId, bool)> {
    let id = row.required(id_column)?;
    // Only CSV, TSV and MRPC guard their cells. Elsewhere an apostrophe is part of the id.
    let found = corpus
        .find_segment(unguarded(&id))
        .or_else(|error| corpus.find_segment(&id).map_err(|_| error));
    let segment = found.map_err(|error| error.at(row.place()))?;
    let ours = corpus.text(segment);
    let refuse = |column: &str, why: &str| {
        let remedy = format!(
            "Use the corpus that the file was made from, correct the ids, or remove the `{column}` column."
        );
        Err(row.error(
            format!("`{column}` does not fit the text of {id}: {why}"),
            remedy,
        ))
    };
    let foreign = "the file is of another project, or the text has changed";
    if row
        .text(hash_column)?
        .is_some_and(|hash| !hash.eq_ignore_ascii_case(&text_hash(ours)))
    {
        return refuse(hash_column, foreign);
    }
    let written = row.text(text_column)?;
    let Some(text) = written.as_deref().filter(|text| {
        ![text, unguarded(text)]
            .into_iter()
            .any(|text| is_same(text, ours) || unquoted_cell(ours) == text)
    }) else {
        return Ok((segment, false));
    };
    if corpus
        .document_of(segment)
        .segments
        .clone()
        .any(|other| is_same(corpus.text(other), unguarded(text)))
    {
        return refuse(
            text_column,
            "it is that of another segment, so the ids have shifted",
        );
    }
    if is_mostly_within(text, ours) {
        Ok((segment, true))
    } else {
        refuse(text_column, foreign)
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one == other || one.split_whitespace().eq(other.split_whitespace())
}

/// Whether the text could be the segment's, cut short or retyped.
fn is_mostly_within(text: &str, segment: &str) -> bool {
    let [theirs, ours] = [text, segment].map(|text| {
        words(text)
            .into_iter()
            .map(|word| folded(&text[word]))
            .collect::<FxHashSet<_>>()
    });
    2 * theirs.intersection(&ours).count() > theirs.len()
}
