//! Which topics, documents and segments there are, and how they are read from files.

mod assemble;
mod doubts;
mod encodings;
mod files;
mod keys;
mod limits;
mod order;
mod pair;
mod preview;
mod read;
mod repeats;
mod settings;
mod split;
mod table;

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use keys::SegmentKey;
pub use pair::{Pair, SegmentId};
pub use read::{ReadOptions, read, read_paragraphs};
pub use settings::{CorpusSettings, Scope, Unit};
pub use table::Columns;

use crate::error::{Error, Result};
use crate::text::phrase::some_of;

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentText {
    pub topic: String,
    pub id: String,
    #[serde(flatten)]
    pub heading: Heading,
    pub segments: Vec<String>,
}

/// An index into `Corpus::topics`.
pub type TopicId = usize;

#[derive(Debug)]
pub struct Topic {
    pub name: String,
    pub documents: Range<usize>,
    pub segments: Range<SegmentId>,
}

#[derive(Debug)]
pub struct Document {
    pub name: String,
    pub topic: TopicId,
    pub heading: Heading,
    pub segments: Range<SegmentId>,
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
    keys: OnceLock<keys::Keys>,
}

impl Corpus {
    /// Topics come in the order of their first documents. Document names must differ.
    pub fn new(settings: CorpusSettings, mut texts: Vec<DocumentText>) -> Self {
        let mut topic_order: FxHashMap<String, TopicId> = FxHashMap::default();
        for text in &texts {
            let next = topic_order.len();
            topic_order.entry(text.topic.clone()).or_insert(next);
        }
        texts.sort_by_cached_key(|text| topic_order[&text.topic]);

        let (mut topics, mut documents, mut segments) =
            (Vec::<Topic>::new(), Vec::new(), Vec::new());
        for text in texts {
            let (topic, document, start) = (
                topic_order[&text.topic],
                documents.len(),
                segments.len() as SegmentId,
            );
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
                });
            }
            topics[topic].documents.end = document + 1;
            topics[topic].segments.end = end;
            documents.push(Document {
                name: text.id,
                topic,
                heading: text.heading,
                segments: start..end,
            });
        }
        let documents_by_name = documents
            .iter()
            .enumerate()
            .map(|(index, document)| (document.name.clone(), index))
            .collect();
        Self {
            settings,
            topics,
            documents,
            segments,
            documents_by_name,
            keys: OnceLock::new(),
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
        self.documents.iter().map(|document| DocumentText {
            topic: self.topics[document.topic].name.clone(),
            id: document.name.clone(),
            heading: document.heading.clone(),
            segments: document
                .segments
                .clone()
                .map(|segment| self.text(segment).to_owned())
                .collect(),
        })
    }

    /// The topic of this name; failing that, the only one that differs in case alone.
    pub fn find_topic(&self, name: &str) -> Result<TopicId> {
        let names = || self.topics.iter().map(|topic| topic.name.as_str());
        let name = crate::text::normalize(name.trim());
        names()
            .position(|known| known == name)
            .or_else(|| only_match_in_any_case(names(), &name))
            .ok_or_else(|| {
                Error::new(
                    format!("there is no topic `{name}`"),
                    format!("The topics are: {}.", some_of(names())),
                )
            })
    }

    /// The segment that `DOCUMENT:N` names.
    pub fn find_segment(&self, id: &str) -> Result<SegmentId> {
        let unknown = |why: String| {
            let problem = format!(
                "there is no segment `{}`: {why}",
                crate::text::phrase::shortened(id)
            );
            Error::new(
                problem,
                "Correct the id. `goldpair export PROJECT --what segments` lists them all.",
            )
        };
        let parts = id.rsplit_once(':').and_then(|(name, number)| {
            Some((name.trim(), number.trim().parse::<SegmentId>().ok()?))
        });
        let (name, number) = parts.ok_or_else(|| unknown("an id reads DOCUMENT:N".into()))?;
        let names = self.documents.iter().map(|document| document.name.as_str());
        let found = self
            .documents_by_name
            .get(name)
            .copied()
            .or_else(|| only_match_in_any_case(names, name));
        let is_clock_time = id.matches(':').count() == 2
            && id.starts_with(|c: char| c.is_ascii_digit())
            && number == 0;
        let why = if is_clock_time {
            "a spreadsheet seems to have made it a time; format the column as text"
        } else {
            "no document has that name"
        };
        let segments = &self.documents[found.ok_or_else(|| unknown(why.into()))?].segments;
        if (1..=segments.len()).contains(&(number as usize)) {
            Ok(segments.start + number - 1)
        } else {
            Err(unknown(format!(
                "that document's {}s run from 1 to {}",
                self.settings.unit.noun(),
                segments.len()
            )))
        }
    }
}

fn only_match_in_any_case<'a>(names: impl Iterator<Item = &'a str>, wanted: &str) -> Option<usize> {
    let folded = |name: &'_ str| name.to_lowercase();
    let wanted = folded(wanted);
    let mut matches = names
        .enumerate()
        .filter(|(_, name)| name.len().abs_diff(wanted.len()) < 4 && folded(name) == wanted);
    matches
        .next()
        .filter(|_| matches.next().is_none())
        .map(|(index, _)| index)
}

#[cfg(test)]
impl Corpus {
    /// An English corpus from `(topic, document, paragraphs)`.
    pub fn of(scope: Scope, documents: &[(&str, &str, &[&str])]) -> Self {
        let text = |&(topic, id, segments): &(&str, &str, &[&str])| DocumentText {
            topic: topic.into(),
            id: id.into(),
            heading: Heading::default(),
            segments: segments.iter().map(|&text| text.into()).collect(),
        };
        let settings = CorpusSettings {
            language: "en".parse().unwrap(),
            unit: Unit::Paragraph,
            paragraphs: None,
            scope,
        };
        Self::new(settings, documents.iter().map(text).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_lead_back_to_their_segments() {
        let corpus = Corpus::of(
            Scope::All,
            &[
                ("t", "a:b", &["1", "2"]),
                ("u", "c", &["3"]),
                ("t", "D", &["4"]),
            ],
        );
        let names: Vec<_> = corpus
            .segments()
            .map(|segment| corpus.name(segment))
            .collect();
        assert_eq!(names, ["a:b:1", "a:b:2", "D:1", "c:1"]);
        assert_eq!(
            ["a:b:2", "d:1", "c : 1"].map(|id| corpus.find_segment(id).unwrap()),
            [1, 2, 3]
        );
        for (id, why) in [
            ("c:2", "run from 1 to 1"),
            ("c:0", "run from 1"),
            ("e:1", "no document"),
            ("c", "DOCUMENT:N"),
        ] {
            assert!(
                corpus.find_segment(id).unwrap_err().problem.contains(why),
                "{id}"
            );
        }
    }
}
