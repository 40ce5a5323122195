//! The kind of study in which two documents are linked in groups: each person's groups, and the
//! gold that follows.

mod fold;
mod independence;
mod linking;
mod outcome;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use independence::{GroupOverlap, TopicComparison};
pub use linking::{GroupOrigin, Linking};
pub use outcome::{GoldGroup, GroupLabels, Outcome, Ruling};
pub use stored::{
    GroupEdit, RegionRuling, RegionRulings, StoredGroup, TopicEdit, topic_fingerprint,
};

use super::kind::{Grain, Kind, Nouns};
use super::log::RecordIndex;
use super::{Ledger, MAIN_ROUND, Name, Phase, Tally, Unsure};
use crate::corpus::{Corpus, Group, Pair, SegmentKey, Side, TopicId};

pub(super) struct GroupKind;

impl Kind for GroupKind {
    type Item = TopicId;

    const NOUNS: Nouns = Nouns {
        item: "topic",
        answered: "group",
    };
    const GRAIN: Grain = Grain::Topic;

    fn item_at(corpus: &Corpus, anchor: Pair) -> TopicId {
        corpus.topic_of(anchor.a())
    }

    /// A topic stays the same item even if the text of those two segments changes.
    fn anchor_with_keys(corpus: &Corpus, keys: [&SegmentKey; 2]) -> Option<Pair> {
        corpus.pair_with_keys(keys).or_else(|| {
            let topic = corpus.topic_of_key(keys[0])?;
            let [left, right] = Side::BOTH.map(|side| corpus.side_segments(topic, side).start);
            Some(Pair::new(left, right))
        })
    }

    fn answerers<'a>(ledger: &'a Ledger, round: &str, topic: TopicId) -> Vec<(&'a Name, u64)> {
        let finishers = ledger.groups_in(round).finishers(topic);
        finishers
            .map(|(person, linking)| (person, linking.clock))
            .collect()
    }

    fn left_in(ledger: &Ledger, topic: TopicId, person: &Name, phase: Phase) -> i64 {
        i64::from(phase == Phase::Alignment && ledger.groups().awaits_linking(topic, person))
    }

    /// The rest of the topic is still to be linked.
    fn is_put_aside(_: &Ledger, _: Unsure) -> bool {
        false
    }

    fn awaits_lead(ledger: &Ledger, unsure: Unsure) -> bool {
        let topic = ledger.corpus().topic_of(unsure.pair.a());
        let mut rulings = ledger.groups().outcome(topic).rulings.iter();
        !rulings.any(|ruling| ruling.covers.contains(unsure.pair.a()))
    }

    fn waiting(ledger: &Ledger) -> usize {
        let rounds = ledger.group_fold.rounds.values();
        let topics = rounds.flat_map(BTreeMap::values);
        let linkings = topics.flat_map(|topic| topic.linkings.values());
        ledger.group_fold.without_topic + linkings.map(|linking| linking.waiting).sum::<usize>()
    }
}

#[derive(Default)]
pub(super) struct GroupFold {
    rounds: BTreeMap<String, BTreeMap<TopicId, FoldedTopic>>,
    /// How many groups are on documents that this copy lacks.
    without_topic: usize,
}

/// One topic in one round. Only the main round has rulings, showings and an outcome.
#[derive(Default)]
struct FoldedTopic {
    /// Oldest first, also those that were undone.
    edits: BTreeMap<Name, Vec<linking::Edit>>,
    absent: linking::AbsentSegments,
    linkings: BTreeMap<Name, Linking>,
    rulings: Vec<(RecordIndex, Ruling)>,
    /// The records which say that its disputes were shown.
    showings: Vec<RecordIndex>,
    /// The segments on which people differed then.
    shown: Group,
    outcome: Outcome,
    tally: Tally,
    fingerprint: Option<String>,
}

impl GroupFold {
    pub fn tallies(&self) -> impl Iterator<Item = (TopicId, &Tally)> {
        let topics = self.rounds.get(MAIN_ROUND).into_iter().flatten();
        topics.map(|(&topic, folded)| (topic, &folded.tally))
    }
}

/// The groups of one round.
#[derive(Clone, Copy)]
pub struct Groups<'a> {
    ledger: &'a Ledger,
    topics: &'a BTreeMap<TopicId, FoldedTopic>,
}

impl Ledger {
    pub fn groups(&self) -> Groups<'_> {
        self.groups_in(MAIN_ROUND)
    }

    pub fn groups_in<'a>(&'a self, round: &str) -> Groups<'a> {
        static NONE: BTreeMap<TopicId, FoldedTopic> = BTreeMap::new();
        Groups {
            ledger: self,
            topics: self.group_fold.rounds.get(round).unwrap_or(&NONE),
        }
    }
}

impl<'a> Groups<'a> {
    /// By name.
    pub fn linkings(self, topic: TopicId) -> impl Iterator<Item = (&'a Name, &'a Linking)> {
        let folded = self.topics.get(&topic).into_iter();
        folded.flat_map(|folded| &folded.linkings)
    }

    pub fn finishers(self, topic: TopicId) -> impl Iterator<Item = (&'a Name, &'a Linking)> {
        self.linkings(topic)
            .filter(|(_, linking)| linking.is_finished)
    }

    pub fn linking(self, topic: TopicId, person: &Name) -> &'a Linking {
        static NONE: LazyLock<Linking> = LazyLock::new(Linking::default);
        self.topics
            .get(&topic)
            .and_then(|folded| folded.linkings.get(person))
            .unwrap_or(&NONE)
    }

    pub fn outcome(self, topic: TopicId) -> &'a Outcome {
        static NONE: LazyLock<Outcome> = LazyLock::new(Outcome::default);
        self.topics
            .get(&topic)
            .map_or(&NONE, |folded| &folded.outcome)
    }

    /// By topic, in the order of reading.
    pub fn gold_groups(self) -> impl Iterator<Item = (TopicId, &'a GoldGroup)> {
        self.topics
            .iter()
            .flat_map(|(&topic, folded)| folded.outcome.gold.iter().map(move |gold| (topic, gold)))
    }

    /// Whether the topic's gold is whole: enough people have finished it or a ruling covers all
    /// of it, and no dispute is open.
    pub fn is_settled_whole(self, topic: TopicId) -> bool {
        let outcome = self.outcome(topic);
        let segments = self.ledger.corpus().topics()[topic].segments.len();
        let is_ruled_whole = outcome
            .rulings
            .iter()
            .any(|ruling| ruling.covers.segments().count() == segments);
        outcome.disputes.is_empty()
            && (self.ledger.tally(Some(topic)).finished_topics > 0 || is_ruled_whole)
    }

    pub fn linkers_needed(self, topic: TopicId) -> usize {
        let linkers = self.ledger.plan().linkers(self.ledger.corpus(), topic);
        linkers.map_or(self.ledger.design().required, |linkers| linkers.needed())
    }

    /// Whether the topic is open to this person, or assigned to them, and they have not finished
    /// it.
    pub fn awaits_linking(self, topic: TopicId, person: &Name) -> bool {
        let linkers = self.ledger.plan().linkers(self.ledger.corpus(), topic);
        !self.linking(topic, person).is_finished
            && linkers.is_none_or(|linkers| linkers.readers().any(|name| name == person))
    }

    /// A ruling that gives these segments of the topic these groups.
    pub fn region_ruling(
        self,
        topic: TopicId,
        covers: &Group,
        groups: &[Group],
        labels: &GroupLabels,
        reason: Option<String>,
    ) -> RegionRuling {
        let stored = |group: &Group| StoredGroup::of(self.ledger.corpus(), group);
        let labelled =
            |group| stored(group).labelled(self.ledger.scheme(), labels.get(group).copied());
        let earlier = self
            .outcome(topic)
            .rulings
            .iter()
            .filter(|ruling| ruling.covers.overlaps(covers));
        RegionRuling {
            covers: stored(covers),
            groups: groups.iter().map(labelled).collect(),
            reason: reason.filter(|reason| !reason.is_empty()),
            replaces: earlier.map(|ruling| ruling.id.clone()).collect(),
        }
    }
}
