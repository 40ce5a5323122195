//! Groups from a table, as `export --what groups` writes it.

use std::path::Path;

use serde_json::Value;

use super::groups::TopicGroups;
use crate::corpus::{Corpus, Group, SegmentId, Side};
use crate::error::{Error, Notices, Result};
use crate::input::{Encoding, Row, Shape, read_rows};
use crate::judgment::Name;
use crate::text::one_line;

const SHAPE: Shape = Shape {
    required: &[&["left"], &["right"]],
    optional: &["annotator", "finished", "text_left", "text_right"],
    most_rows: None,
    advice: "Each row needs `left` and `right`, each with a list of segment ids. Or name a folder \
             of bead or InterText files.",
};

/// Of an export of judgments, only `person`'s finished topics are taken.
pub fn read(
    path: &Path,
    corpus: &Corpus,
    person: Option<&Name>,
    notices: &mut Notices,
) -> Result<TopicGroups> {
    let mut groups = TopicGroups::new();
    notices.extend(read_rows(path, Encoding::default(), &SHAPE, |row| {
        let is_anothers = row
            .text("annotator")?
            .is_some_and(|name| !person.is_some_and(|person| person.resembles(&name)));
        let is_unfinished = row
            .text("finished")?
            .is_some_and(|written| written.eq_ignore_ascii_case("false"));
        if is_anothers || is_unfinished {
            return Ok(());
        }
        let group = Group::new(
            segments_of(&row, corpus, Side::Left)?,
            segments_of(&row, corpus, Side::Right)?,
        );
        let mut topics = group.segments().map(|segment| corpus.topic_of(segment));
        let topic = topics
            .next()
            .filter(|&first| topics.all(|other| other == first));
        drop(topics);
        let topic = topic.ok_or_else(|| {
            row.error(
                "this group is empty, or lies in several topics",
                "Correct its ids, or remove the row.",
            )
        })?;
        groups.entry(topic).or_default().insert(group);
        Ok(())
    })?);
    if groups.is_empty() {
        return Err(Error::new(
            "it holds no group to take",
            "If it has an `annotator` column, import it under one of those names.",
        )
        .in_file(path));
    }
    Ok(groups)
}

fn segments_of(row: &Row, corpus: &Corpus, side: Side) -> Result<Vec<SegmentId>> {
    let column = side.name();
    let ids: Vec<Value> = match row
        .value(column)
        .and_then(Value::as_array)
        .cloned()
        .or_else(|| row.list_in_cell(column))
    {
        Some(ids) => ids,
        None => row.text(column)?.into_iter().map(Value::from).collect(),
    };
    let find = |id: &Value| {
        corpus
            .find_segment(id.as_str().unwrap_or_default())
            .map_err(|error| error.at(row.place()))
    };
    let segments: Vec<SegmentId> = ids.iter().map(find).collect::<Result<_>>()?;
    if let Some(&stray) = segments
        .iter()
        .find(|&&segment| corpus.side_of(segment) != side)
    {
        return Err(row.error(
            format!("{} is not on the {column} side", corpus.name(stray)),
            "Correct the id.",
        ));
    }
    let written = row.text(&format!("text_{column}"))?;
    if written
        .is_some_and(|text| !one_line(&text).ends_with(&one_line(&corpus.joined_text(&segments))))
    {
        let remedy = format!(
            "Use the corpus that the file was made from, or remove the `text_{column}` column."
        );
        return Err(row.error(
            format!("`text_{column}` is not the text of its ids"),
            remedy,
        ));
    }
    Ok(segments)
}
