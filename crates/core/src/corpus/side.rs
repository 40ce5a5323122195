//! The two sides of a topic: sources and summaries, an original and its translation.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Corpus, Document, Pair, Scope, SegmentId, TopicId};
use goldpair_text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Corpus {
    pub fn has_sides(&self) -> bool {
        self.settings.scope.has_sides()
    }

    pub fn has_given_pairs(&self) -> bool {
        self.settings.scope == Scope::Given
    }

    /// In a corpus without sides, every segment is on the left.
    pub fn side_segments(&self, topic: TopicId, side: Side) -> Range<SegmentId> {
        let topic = &self.topics[topic];
        match side {
            Side::Left => topic.segments.start..topic.right_start,
            Side::Right => topic.right_start..topic.segments.end,
        }
    }

    pub fn side_documents(&self, topic: TopicId, side: Side) -> impl Iterator<Item = &Document> {
        self.documents[self.topics[topic].documents.clone()]
            .iter()
            .filter(move |document| document.side == Some(side))
    }

    pub fn side_of(&self, segment: SegmentId) -> Side {
        self.document_of(segment).side.unwrap_or(Side::Left)
    }

    pub fn language_of(&self, segment: SegmentId) -> &Language {
        self.settings.language_on(self.side_of(segment))
    }

    /// The number by which a bead file names each segment of a side. Numbers start at 0, run on
    /// through the side's documents, and leave out those of blank lines.
    pub fn line_numbers(&self, topic: TopicId, side: Side) -> LineNumbers {
        let mut numbers = LineNumbers::default();
        for document in self.side_documents(topic, side) {
            let lines = (document.segments.len() + document.blank_lines.len()) as u32;
            let filled =
                (0..lines).filter(|line| document.blank_lines.binary_search(line).is_err());
            let filled = filled.take(document.segments.len());
            numbers
                .of_segments
                .extend(filled.map(|line| numbers.lines + line));
            numbers.lines += lines;
        }
        numbers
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

    /// Whether each document has a side, each topic two, and given pairs as many left texts as
    /// right ones.
    pub fn sides_are_whole(&self) -> bool {
        let is_whole = |topic| {
            let [left, right] = Side::BOTH.map(|side| self.side_segments(topic, side).len());
            left > 0 && right > 0 && (left == right || !self.has_given_pairs())
        };
        let are_named = self.documents.iter().all(|it| it.side.is_some());
        !self.has_sides() || (are_named && self.topic_ids(None).all(is_whole))
    }
}

#[derive(Default)]
pub struct LineNumbers {
    /// In the order of the side's segments, and so ascending.
    pub of_segments: Vec<u32>,
    /// How many lines there are, blank ones included.
    pub lines: u32,
}

#[cfg(any(test, feature = "testing"))]
impl Corpus {
    /// An English corpus from `(topic, left segments, right segments)`.
    pub fn of_sides(topics: &[(&str, &[&str], &[&str])]) -> Self {
        let mut texts = Vec::new();
        for &(topic, left, right) in topics {
            for (side, segments) in Side::BOTH.into_iter().zip([left, right]) {
                texts.push(super::DocumentText {
                    topic: topic.into(),
                    id: format!("{topic}.{}", side.name()),
                    side: Some(side),
                    segments: segments.iter().map(|&text| text.into()).collect(),
                    ..Default::default()
                });
            }
        }
        Self::new(Self::of(Scope::Sides, &[]).settings, texts)
    }
}
