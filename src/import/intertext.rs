//! InterText's links as groups. Each annotator's files have other names, so a topic is found by its
//! text.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::groups::TopicGroups;
use crate::corpus::{Corpus, Group, SegmentId, Side, TopicId};
use crate::error::{Error, Result};
use crate::export::xml_text;
use crate::input::intertext::{self, Alignment, Text};
use crate::text::{fingerprint, one_line};

fn fingerprint_of<'a>(sentences: impl Iterator<Item = &'a str>) -> String {
    let filled = sentences.filter(|text| !text.trim().is_empty());
    fingerprint(
        &filled
            .map(|text| one_line(&xml_text(text)))
            .collect::<Vec<_>>()
            .join("\0"),
    )
}

pub fn read(path: &Path, corpus: &Corpus) -> Result<TopicGroups> {
    let mut by_text: FxHashMap<[String; 2], Vec<TopicId>> = FxHashMap::default();
    for topic in corpus.topic_ids(None) {
        let texts = Side::BOTH.map(|side| {
            fingerprint_of(
                corpus
                    .side_segments(topic, side)
                    .map(|segment| corpus.text(segment)),
            )
        });
        by_text.entry(texts).or_default().push(topic);
    }
    let mut groups = TopicGroups::new();
    for alignment in intertext::read_all(path)? {
        let refusal =
            |problem: &str, remedy: &str| Error::new(problem, remedy).in_file(&alignment.path);
        let [from, to] = alignment
            .texts
            .each_ref()
            .map(|text| fingerprint_of(text.sentences.iter().map(String::as_str)));
        let is_swapped = !by_text.contains_key(&[from.clone(), to.clone()]);
        let topics = by_text
            .get(&if is_swapped { [to, from] } else { [from, to] })
            .ok_or_else(|| {
                refusal(
                    "no topic of this project has its two texts",
                    "Use the texts that the project was made from. If sentences were changed, \
                     split or joined, run `goldpair update` first.",
                )
            })?;
        let topic = match topics[..] {
            [only] => only,
            _ => corpus
                .find_topic(&alignment.topic_name())
                .ok()
                .filter(|named| topics.contains(named))
                .ok_or_else(|| {
                    refusal(
                        "several topics have its two texts",
                        "Name its files for one of them.",
                    )
                })?,
        };
        if groups
            .insert(
                topic,
                groups_of(&alignment, corpus, topic, is_swapped).collect(),
            )
            .is_some()
        {
            return Err(refusal(
                "another file here links the same two texts",
                "Keep each person's files in a folder of their own.",
            ));
        }
    }
    Ok(groups)
}

fn groups_of(
    alignment: &Alignment,
    corpus: &Corpus,
    topic: TopicId,
    is_swapped: bool,
) -> impl Iterator<Item = Group> {
    // A blank sentence is no segment.
    let segments_of = |text: &Text, side| -> Vec<Option<SegmentId>> {
        let mut segments = corpus.side_segments(topic, side);
        text.sentences
            .iter()
            .map(|sentence| {
                if sentence.trim().is_empty() {
                    None
                } else {
                    segments.next()
                }
            })
            .collect()
    };
    let [left, right] = if is_swapped { [1, 0] } else { [0, 1] };
    let lefts = segments_of(&alignment.texts[left], Side::Left);
    let rights = segments_of(&alignment.texts[right], Side::Right);
    let groups = alignment.links.iter().map(move |link| {
        Group::new(
            link[left].iter().filter_map(|&place| lefts[place]),
            link[right].iter().filter_map(|&place| rights[place]),
        )
    });
    groups.filter(|group| !group.is_empty())
}
