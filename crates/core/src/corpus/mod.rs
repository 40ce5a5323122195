//! Which topics, documents and segments there are.

mod batches;
mod carried;
mod cue_time;
mod group;
mod keys;
pub mod limits;
mod lineage;
mod lookup;
pub mod outline;
mod pair;
mod preview;
mod settings;
mod side;

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use carried::{RowColumns, names_only_context};
pub use cue_time::CueTime;
pub use group::{Group, sort_for_reading};
pub use keys::SegmentKey;
pub use lineage::{KnownSegment, Lineage};
pub use outline::Outline;
pub use pair::{Pair, SegmentId};
pub use settings::{CorpusSettings, Scope, Unit};
pub use side::Side;

/// What a document says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
}

/// A document with its text, as a project stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DocumentText {
    pub topic: String,
    pub id: String,
    #[serde(flatten)]
    pub heading: Heading,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    pub segments: Vec<String>,
    /// The numbers, from 0, of the lines that held no text. Bead files count them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blank_lines: Vec<u32>,
    /// Of subtitles: one for each segment. A corpus drops a list of any other length.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<CueTime>,
    /// On the left side of given pairs: what else their table says of each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns: Option<RowColumns>,
    /// Of an XML text: its elements and their ids.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    #[serde(default, skip_serializing_if = "Lineage::is_empty")]
    pub lineage: Lineage,
}

impl DocumentText {
    /// The name by which records know it.
    pub fn origin(&self) -> &str {
        self.lineage.origin.as_ref().unwrap_or(&self.id)
    }
}

/// An index into `Corpus::topics`.
pub type TopicId = usize;

#[derive(Debug)]
pub struct Topic {
    pub name: String,
    pub documents: Range<usize>,
    pub segments: Range<SegmentId>,
    /// The first segment of the right side, or the end if there is none.
    right_start: SegmentId,
}

#[derive(Debug)]
pub struct Document {
    pub name: String,
    pub topic: TopicId,
    pub heading: Heading,
    pub segments: Range<SegmentId>,
    pub side: Option<Side>,
    pub outline: Option<Outline>,
    blank_lines: Vec<u32>,
    times: Vec<CueTime>,
    columns: Option<RowColumns>,
    lineage: Lineage,
    keys: OnceLock<keys::Keys>,
}

impl Document {
    fn origin(&self) -> &str {
        self.lineage.origin.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Debug)]
struct Segment {
    text: String,
    document: usize,
}

/// Segments are numbered through the corpus, so those of a document or a topic form a range.
#[derive(Debug)]
pub struct Corpus {
    pub settings: CorpusSettings,
    topics: Vec<Topic>,
    documents: Vec<Document>,
    segments: Vec<Segment>,
    documents_by_name: FxHashMap<String, usize>,
    documents_by_origin: FxHashMap<String, usize>,
}

impl Corpus {
    /// Topics come in the order of their first documents, and a left side before the right.
    /// Document names must differ.
    pub fn new(settings: CorpusSettings, mut texts: Vec<DocumentText>) -> Self {
        let mut topic_order: FxHashMap<String, TopicId> = FxHashMap::default();
        for text in &texts {
            let next = topic_order.len();
            topic_order.entry(text.topic.clone()).or_insert(next);
        }
        texts.sort_by_cached_key(|text| (topic_order[&text.topic], text.side));

        let mut topics = Vec::<Topic>::new();
        let mut documents = Vec::new();
        let mut segments = Vec::new();
        for mut text in texts {
            if text.times.len() != text.segments.len() {
                text.times.clear();
            }
            let topic = topic_order[&text.topic];
            let document = documents.len();
            let start = segments.len() as SegmentId;
            segments.extend(
                text.segments
                    .into_iter()
                    .map(|text| Segment { text, document }),
            );
            let end = segments.len() as SegmentId;
            if topic == topics.len() {
                topics.push(Topic {
                    name: text.topic,
                    documents: document..document,
                    segments: start..start,
                    right_start: start,
                });
            }
            topics[topic].documents.end = document + 1;
            topics[topic].segments.end = end;
            if text.side != Some(Side::Right) {
                topics[topic].right_start = end;
            }
            documents.push(Document {
                keys: OnceLock::new(),
                lineage: text.lineage,
                name: text.id,
                topic,
                heading: text.heading,
                segments: start..end,
                side: text.side,
                blank_lines: text.blank_lines,
                times: text.times,
                columns: text.columns,
                outline: text.outline,
            });
        }
        let documents_by_name = documents
            .iter()
            .enumerate()
            .map(|(index, document)| (document.name.clone(), index))
            .collect();
        let origins = documents.iter().map(|document| document.origin().into());
        Self {
            documents_by_origin: origins.zip(0..).collect(),
            settings,
            topics,
            documents,
            segments,
            documents_by_name,
        }
    }

    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    /// That one topic, or else all.
    pub fn topic_ids(&self, only: Option<TopicId>) -> Range<TopicId> {
        only.map_or(0..self.topics.len(), |topic| topic..topic + 1)
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn document_named(&self, name: &str) -> Option<&Document> {
        Some(&self.documents[*self.documents_by_name.get(name)?])
    }

    pub fn segments(&self) -> Range<SegmentId> {
        0..self.segments.len() as SegmentId
    }

    pub fn text(&self, segment: SegmentId) -> &str {
        &self.segments[segment as usize].text
    }

    /// The place of the segment's document in `documents`.
    pub fn document_index(&self, segment: SegmentId) -> usize {
        self.segments[segment as usize].document
    }

    pub fn document_of(&self, segment: SegmentId) -> &Document {
        &self.documents[self.document_index(segment)]
    }

    pub fn topic_of(&self, segment: SegmentId) -> TopicId {
        self.document_of(segment).topic
    }

    /// All the segments of this one's topic.
    pub fn topic_segments(&self, segment: SegmentId) -> &Range<SegmentId> {
        &self.topics[self.topic_of(segment)].segments
    }

    pub fn topic_name(&self, segment: SegmentId) -> &str {
        &self.topics[self.topic_of(segment)].name
    }

    /// `DOCUMENT:N`, as people and label files name a segment.
    pub fn name(&self, segment: SegmentId) -> String {
        let document = self.document_of(segment);
        format!(
            "{}:{}",
            document.name,
            segment - document.segments.start + 1
        )
    }

    pub fn document_texts(&self) -> impl Iterator<Item = DocumentText> {
        self.documents.iter().map(|it| self.document_text(it))
    }

    pub fn document_text(&self, document: &Document) -> DocumentText {
        DocumentText {
            topic: self.topics[document.topic].name.clone(),
            id: document.name.clone(),
            heading: document.heading.clone(),
            side: document.side,
            lineage: document.lineage.clone(),
            blank_lines: document.blank_lines.clone(),
            times: document.times.clone(),
            columns: document.columns.clone(),
            outline: document.outline.clone(),
            segments: document
                .segments
                .clone()
                .map(|segment| self.text(segment).to_owned())
                .collect(),
        }
    }
}

#[cfg(any(test, feature = "testing"))]
impl Corpus {
    /// An English corpus from `(topic, document, paragraphs)`.
    pub fn of(scope: Scope, documents: &[(&str, &str, &[&str])]) -> Self {
        let text = |&(topic, id, segments): &(&str, &str, &[&str])| DocumentText {
            topic: topic.into(),
            id: id.into(),
            segments: segments.iter().map(|&text| text.into()).collect(),
            ..DocumentText::default()
        };
        let settings = CorpusSettings {
            language: "en".parse().unwrap(),
            right_language: None,
            unit: Unit::Paragraph,
            paragraphs: None,
            scope,
        };
        Self::new(settings, documents.iter().map(text).collect())
    }
}
