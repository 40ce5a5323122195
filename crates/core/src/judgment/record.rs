//! One action, as it is saved. These types are the stored format: see docs/formats.md.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::groups::{GroupEdit, RegionRulings, StoredGroup};
use super::machine::{Embedding, MachineEntry};
use super::word_links::{LinkedPair, WordLinkBatch};
use super::{Assignment, Draw, Mark, Name, Phase, Round};
use crate::corpus::{Corpus, SegmentKey, TopicId};

/// The round that settles pairs.
pub const MAIN_ROUND: &str = "main";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RecordId(Arc<str>);

impl RecordId {
    pub fn new(session: &str, number: u64) -> Self {
        Self(format!("{session}-{number}").into())
    }

    /// The sitting in which the record was made.
    pub fn session(&self) -> &str {
        self.0
            .rsplit_once('-')
            .map_or(&self.0, |(session, _)| session)
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: RecordId,
    /// One more than the highest that its writer had loaded.
    pub clock: u64,
    /// Machines disagree on it, so it never orders records.
    /// It serves for display and to measure time.
    pub time: String,
    pub active_ms: u64,
    #[serde(flatten)]
    pub action: Action,
}

impl Record {
    /// When it was saved, in milliseconds since 1970. `time` has whole seconds.
    pub(super) fn wall_ms(&self) -> Option<i64> {
        let time = humantime::parse_rfc3339(&self.time).ok()?;
        time.duration_since(std::time::UNIX_EPOCH)
            .ok()?
            .as_millis()
            .try_into()
            .ok()
    }
}

/// A record with the annotator from its session's header.
#[derive(Clone, Debug, PartialEq)]
pub struct AuthoredRecord {
    pub author: Name,
    pub record: Record,
}

impl AuthoredRecord {
    /// Orders records alike on every copy.
    pub fn moment(&self) -> (u64, &RecordId) {
        (self.record.clock, &self.record.id)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action {
    /// Labels in any phase. A ruling is an answer in adjudication.
    Answer(Batch),
    Undo {
        target: RecordId,
    },
    /// A dispute is about to be shown, which ends its independence.
    Opened {
        a: SegmentKey,
        b: SegmentKey,
        saw: Vec<QuotedVerdict>,
    },
    Mark {
        phase: Phase,
        mark: Mark,
        /// The verdicts that followed from it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        implies: Option<Batch>,
    },
    /// An audit's sample. It cannot be undone, or one could draw until the result pleased.
    Draw(Draw),
    Assign(Assignment),
    Round(Round),
    /// Ends a pilot.
    Close {
        round: String,
    },
    /// Its author leads the study from now on, and so may mend the text.
    Lead,
    /// The lead turns down a suggested mend.
    Decline {
        suggestion: RecordId,
    },
    /// A program's or a model's view. Its author is never a person.
    Machine {
        views: Vec<MachineEntry>,
        /// These are all of its views, and replace those of its earlier records.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        whole: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        embedding: Option<Box<Embedding>>,
    },
    /// Replaces some of a person's groups by others.
    Groups(GroupEdit),
    /// A topic's disputed regions are about to be shown, which ends these people's independence
    /// there.
    RegionsOpened {
        anchor: SegmentKey,
        people: Vec<Name>,
        /// For each of their sittings, the clock of its last record that had been loaded. Without
        /// it, all records with a lower clock count as loaded.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        saw: Option<BTreeMap<String, u64>>,
        /// The segments of those regions.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        segments: Vec<SegmentKey>,
    },
    RegionRulings(RegionRulings),
    /// All the links within some pairs. In adjudication they are rulings.
    WordLinks(WordLinkBatch),
    /// The links that these records gave a pair are about to be shown side by side, which ends
    /// their independence.
    WordLinksOpened {
        a: SegmentKey,
        b: SegmentKey,
        saw: Vec<RecordId>,
    },
    /// From a later release.
    #[serde(other)]
    Unknown,
}

impl Action {
    pub fn batch(&self) -> Option<&Batch> {
        match self {
            Self::Answer(batch) => Some(batch),
            Self::Mark { implies, .. } => implies.as_ref(),
            _ => None,
        }
    }

    /// The phase from which undo reaches it, if it can be undone.
    pub fn phase(&self) -> Option<Phase> {
        match self {
            Self::Mark { phase, .. } => Some(*phase),
            Self::Groups(_) => Some(Phase::Alignment),
            Self::RegionRulings(_) => Some(Phase::Adjudication),
            Self::WordLinks(batch) => Some(batch.phase),
            _ => self.batch().map(|batch| batch.phase),
        }
    }

    /// The round in which its answers or groups were given, if it has any.
    pub fn round(&self) -> Option<&str> {
        match self {
            Self::Groups(edit) => Some(&edit.round),
            Self::RegionRulings(_) => Some(MAIN_ROUND),
            Self::WordLinks(batch) => Some(&batch.round),
            _ => self.batch().map(|batch| batch.round.as_str()),
        }
    }

    /// How its answers or groups were given, if it has any.
    pub fn via(&self) -> Option<AnswerMode> {
        match self {
            Self::Groups(edit) => Some(edit.via),
            Self::RegionRulings(rulings) => Some(rulings.via),
            Self::WordLinks(batch) => Some(batch.via),
            _ => self.batch().map(|batch| batch.via),
        }
    }

    /// The version of the guidelines under which its answers were given, if it has any.
    pub fn guidelines(&self) -> Option<&str> {
        match self {
            Self::Groups(edit) => Some(&edit.guidelines),
            Self::RegionRulings(rulings) => Some(&rulings.guidelines),
            Self::WordLinks(batch) => Some(&batch.guidelines),
            _ => self.batch().map(|batch| batch.guidelines.as_str()),
        }
    }

    /// How many labels, groups or rulings it gives.
    pub fn answer_count(&self) -> usize {
        match self {
            Self::Groups(edit) => edit.topics.iter().map(|topic| topic.adds.len()).sum(),
            Self::RegionRulings(rulings) => rulings.regions.len(),
            Self::WordLinks(batch) => batch.pairs.len(),
            _ => self.batch().map_or(0, |batch| batch.entries.len()),
        }
    }

    /// The reasons that its rulings give.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let regions = if let Self::RegionRulings(rulings) = self {
            rulings.regions.as_slice()
        } else {
            &[]
        };
        let of_pairs = self
            .batch()
            .into_iter()
            .flat_map(|batch| &batch.entries)
            .filter_map(|entry| entry.reason.as_deref());
        let of_links = self
            .linked_pairs()
            .iter()
            .filter_map(|it| it.reason.as_deref());
        of_pairs
            .chain(of_links)
            .chain(regions.iter().filter_map(|region| region.reason.as_deref()))
    }

    pub(super) fn is_machines(&self) -> bool {
        matches!(self, Self::Machine { .. })
    }

    pub fn is_unknown(&self) -> bool {
        matches!(
            self,
            Self::Unknown
                | Self::Mark {
                    mark: Mark::Unknown,
                    ..
                }
        )
    }

    pub(super) fn is_marking(&self) -> bool {
        matches!(self, Self::Mark { .. } | Self::Draw(_))
    }

    /// Whether it arranges the study, and so holds nobody's opinion.
    pub fn is_planning(&self) -> bool {
        matches!(
            self,
            Self::Assign(_)
                | Self::Round(_)
                | Self::Close { .. }
                | Self::Lead
                | Self::Decline { .. }
        )
    }

    /// Whether it tells the verdict of anybody but `person`.
    pub fn quotes_others_than(&self, person: &Name) -> bool {
        let is_anothers = |seen: &QuotedVerdict| seen.annotator != *person;
        let mut entries = self.batch().into_iter().flat_map(|batch| &batch.entries);
        matches!(self, Self::Opened { saw, .. } if saw.iter().any(is_anothers))
            || entries.any(|entry| entry.saw.iter().any(is_anothers))
    }

    /// Each label that it names, with the phase in which that was given.
    pub(super) fn label_names(&self) -> impl Iterator<Item = (Phase, &str)> {
        let batches = self.batch().into_iter();
        let entries =
            batches.flat_map(|batch| batch.entries.iter().map(|entry| (batch.phase, entry)));
        let opened = if let Self::Opened { saw, .. } = self {
            saw.as_slice()
        } else {
            &[]
        };
        let seen = entries
            .clone()
            .flat_map(|(_, entry)| &entry.saw)
            .chain(opened);
        let given = entries.map(|(phase, entry)| (phase, entry.label.as_str()));
        let rest = self
            .batch()
            .and_then(|batch| Some((batch.phase, batch.rest.as_ref()?.label.as_str())));
        let views = if let Self::Machine { views, .. } = self {
            views.as_slice()
        } else {
            &[]
        };
        let quoted = seen
            .map(|seen| seen.label.as_str())
            .chain(views.iter().filter_map(|view| view.label.as_deref()))
            .chain(self.stored_groups().filter_map(|it| it.label.as_deref()))
            .chain(
                self.linked_pairs()
                    .iter()
                    .flat_map(|it| &it.links)
                    .map(|it| it.label()),
            );
        given
            .chain(rest)
            .chain(quoted.map(|label| (Phase::Alignment, label)))
    }

    fn linked_pairs(&self) -> &[LinkedPair] {
        match self {
            Self::WordLinks(batch) => &batch.pairs,
            _ => &[],
        }
    }

    /// The groups that it adds, or rules for.
    fn stored_groups(&self) -> impl Iterator<Item = &StoredGroup> {
        let (edits, rulings) = match self {
            Self::Groups(edit) => (&edit.topics[..], &[][..]),
            Self::RegionRulings(rulings) => (&[][..], &rulings.regions[..]),
            _ => Default::default(),
        };
        let added = edits.iter().flat_map(|edit| &edit.adds);
        added.chain(rulings.iter().flat_map(|ruling| &ruling.groups))
    }

    /// The pairs that it speaks of: a batch's entries, then its withdrawals.
    pub(super) fn keys(&self) -> impl Iterator<Item = [&SegmentKey; 2]> {
        let opened = if let Self::Opened { a, b, .. } | Self::WordLinksOpened { a, b, .. } = self {
            Some([a, b])
        } else {
            None
        };
        let (entries, withdraws) = self
            .batch()
            .map(|batch| (&*batch.entries, &*batch.withdraws))
            .unwrap_or_default();
        let withdrawn = withdraws
            .iter()
            .map(|withdrawal| [&withdrawal.a, &withdrawal.b]);
        entries
            .iter()
            .map(|entry| [&entry.a, &entry.b])
            .chain(withdrawn)
            .chain(self.linked_pairs().iter().map(|it| [&it.a, &it.b]))
            .chain(opened)
    }
}

/// The answers of one action, which stand or are undone together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub phase: Phase,
    pub via: AnswerMode,
    pub round: String,
    /// The version of the guidelines.
    pub guidelines: String,
    pub entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdraws: Vec<Withdrawal>,
    /// Makes the entries a complete list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<Box<Rest>>,
}

/// Every pair within one topic of these segments that the batch does not list has this label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rest {
    pub label: CompactString,
    pub segments: Vec<SegmentKey>,
    /// The writer's earlier complete lists that gave such pairs another label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<RecordId>,
    /// The places in `segments` at which another topic began, when the list was made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<usize>,
}

impl Rest {
    pub fn new(corpus: &Corpus, label: &str, topics: impl IntoIterator<Item = TopicId>) -> Self {
        let mut segments = Vec::new();
        let mut breaks = Vec::new();
        for topic in topics {
            breaks.extend((!segments.is_empty()).then_some(segments.len()));
            let members = corpus.topics()[topic].segments.clone();
            segments.extend(members.map(|segment| corpus.key(segment)));
        }
        Self {
            label: label.into(),
            segments,
            breaks,
            replaces: Vec::new(),
        }
    }
}

/// Implied verdicts that no longer follow, and have nothing in their place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Withdrawal {
    pub a: SegmentKey,
    pub b: SegmentKey,
    pub replaces: Vec<RecordId>,
}

/// How an answer was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AnswerMode {
    Pair,
    List,
    Idea,
    Import,
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub a: SegmentKey,
    pub b: SegmentKey,
    /// A name, which the scheme explains.
    pub label: CompactString,
    /// The records whose answers for this pair the writer had loaded, and meant to replace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<RecordId>,
    /// A verdict given after its author took part in the adjudication of its pair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_dispute: bool,
    /// Nobody read this pair: it has the texts of another in the batch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub copied: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// A ruling's own number, where that lies between two labels. `label` then stands for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// The verdicts behind a ruling.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub saw: Vec<QuotedVerdict>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuotedVerdict {
    pub annotator: Name,
    /// A name, which the scheme explains.
    pub label: CompactString,
    /// It was copied from a pair with the same texts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub copied: bool,
}
