//! The most that a corpus may hold, checked as it is read so that a refusal comes early. docs/input.md states these.

use rustc_hash::FxHashMap;

use super::assemble::{DEFAULT_TOPIC, Part};
use super::doubts::Doubts;
use super::split::Source;
use super::{Corpus, Unit};
use crate::error::{Error, Place, Result};
use crate::text::ParagraphRule;
use crate::text::phrase::{number, shortened};

const MAX_SEGMENT_CHARS: usize = 50_000;
/// Of a paragraph that is to be split into sentences.
const MAX_PARAGRAPH_CHARS: usize = 1_000_000;
const MAX_TOPIC_SEGMENTS: usize = 100_000;
pub const MAX_SEGMENTS: usize = 1_000_000;
const MAX_DOCUMENT_LINES: usize = 1_000_000;

/// Before a text is split, which takes memory for each line.
pub fn check_lines(text: &str, place: impl FnOnce() -> Place) -> Result<()> {
    if text.len() <= MAX_DOCUMENT_LINES || text.matches('\n').nth(MAX_DOCUMENT_LINES).is_none() {
        return Ok(());
    }
    let problem = format!(
        "the text is over the limit of {} lines",
        number(MAX_DOCUMENT_LINES)
    );
    Err(Error::new(problem, "Split it into several documents.").at(place()))
}

/// The parts read so far.
pub struct Parts {
    pub all: Vec<Part>,
    pub doubts: Doubts,
    unit: Unit,
    rule: Option<ParagraphRule>,
    longest: usize,
    total: usize,
    by_topic: FxHashMap<String, usize>,
    before_any_topic: usize,
}

impl Parts {
    /// `unit` is what their texts will end as: paragraphs that are yet to be split may be longer.
    pub fn before_splitting_into(unit: Unit, rule: Option<ParagraphRule>) -> Self {
        let longest = if unit == Unit::Sentence {
            MAX_PARAGRAPH_CHARS
        } else {
            MAX_SEGMENT_CHARS
        };
        Self {
            all: Vec::new(),
            doubts: Doubts::default(),
            unit,
            rule,
            longest,
            total: 0,
            by_topic: FxHashMap::default(),
            before_any_topic: 0,
        }
    }

    pub fn of_segments() -> Self {
        Self::before_splitting_into(Unit::Paragraph, None)
    }

    pub fn add(&mut self, source: Source) -> Result<()> {
        let (part, findings) = source.split(self.unit, self.rule)?;
        self.doubts.note(&part, findings);
        self.push(part)
    }

    pub fn push(&mut self, part: Part) -> Result<()> {
        let is_long =
            |text: &String| text.len() > self.longest && text.chars().nth(self.longest).is_some();
        if let Some(index) = part.paragraphs.iter().position(is_long) {
            return Err(too_long(&part.name, index, self.longest).at(part.place));
        }
        self.total += part.paragraphs.len().max(1);
        if self.total > MAX_SEGMENTS {
            return Err(too_many_segments().at(part.place));
        }
        // Once topics are named, a row with none may take one from its document's first row, and is counted later.
        let counted = match &part.topic {
            Some(topic) => Some((
                topic.as_str(),
                self.by_topic.entry(topic.clone()).or_default(),
            )),
            None => self
                .by_topic
                .is_empty()
                .then_some((DEFAULT_TOPIC, &mut self.before_any_topic)),
        };
        if let Some((topic, size)) = counted {
            *size += part.paragraphs.len();
            check_topic(topic, *size).map_err(|error| error.at(part.place.clone()))?;
        }
        self.all.push(part);
        Ok(())
    }
}

fn too_long(document: &str, index: usize, limit: usize) -> Error {
    let (document, limit) = (shortened(document), number(limit));
    Error::new(
        format!(
            "segment {} of `{document}` is over the limit of {limit} characters",
            index + 1
        ),
        "Put blank lines between its paragraphs, or give --paragraphs or --unit sentence.",
    )
}

impl Corpus {
    /// For a corpus whose segments were made after it was read.
    pub fn within_limits(self) -> Result<Self> {
        self.topics
            .iter()
            .try_for_each(|topic| check_topic(&topic.name, topic.segments.len()))?;
        if self.segments.len() > MAX_SEGMENTS {
            return Err(too_many_segments());
        }
        let is_long = |text: &str| {
            text.len() > MAX_SEGMENT_CHARS && text.chars().nth(MAX_SEGMENT_CHARS).is_some()
        };
        for document in &self.documents {
            if let Some(index) = document
                .segments
                .clone()
                .position(|segment| is_long(self.text(segment)))
            {
                return Err(too_long(&document.name, index, MAX_SEGMENT_CHARS));
            }
        }
        Ok(self)
    }
}

fn too_many_segments() -> Error {
    let problem = format!(
        "the corpus passes the limit of {} segments",
        number(MAX_SEGMENTS)
    );
    Error::new(problem, "Make several projects of it.")
}

fn check_topic(name: &str, segments: usize) -> Result<()> {
    if segments <= MAX_TOPIC_SEGMENTS {
        return Ok(());
    }
    let problem = format!(
        "topic `{}` is over the limit of {} segments",
        shortened(name),
        number(MAX_TOPIC_SEGMENTS)
    );
    Err(Error::new(
        problem,
        "Part it into topics, with subfolders or a `topic` column.",
    ))
}
