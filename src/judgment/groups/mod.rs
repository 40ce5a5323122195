//! Groups of segments, where two documents are linked: each person's, and the gold that follows.

mod fold;
mod linking;
mod outcome;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

pub use linking::{GroupOrigin, Linking};
pub use outcome::{GoldGroup, Outcome, Ruling};
pub use stored::{
    GroupEdit, RegionRuling, RegionRulings, StoredGroup, TopicEdit, topic_fingerprint,
};

use super::store::RecordIndex;
use super::{Action, AuthoredRecord, Ledger, Name, RecordId, Tally};
use crate::corpus::{Group, TopicId};

#[derive(Default)]
pub(super) struct Groups {
    topics: BTreeMap<TopicId, TopicGroups>,
    /// How many groups are on documents that this copy lacks.
    without_topic: usize,
}

#[derive(Default)]
struct TopicGroups {
    /// Oldest first, also those that were undone.
    edits: BTreeMap<Name, Vec<linking::Edit>>,
    linkings: BTreeMap<Name, Linking>,
    rulings: Vec<(RecordIndex, Ruling)>,
    /// The records which say that its disputes were shown.
    openings: Vec<RecordIndex>,
    outcome: Outcome,
    tally: Tally,
    fingerprint: Option<String>,
}

impl Groups {
    pub fn tallies(&self) -> impl Iterator<Item = (TopicId, &Tally)> {
        self.topics
            .iter()
            .map(|(&topic, groups)| (topic, &groups.tally))
    }
}

impl Ledger {
    /// By name.
    pub fn linkings(&self, topic: TopicId) -> impl Iterator<Item = (&Name, &Linking)> {
        self.groups
            .topics
            .get(&topic)
            .into_iter()
            .flat_map(|groups| &groups.linkings)
    }

    pub fn finishers(&self, topic: TopicId) -> impl Iterator<Item = (&Name, &Linking)> {
        self.linkings(topic)
            .filter(|(_, linking)| linking.is_finished)
    }

    pub fn linking(&self, topic: TopicId, person: &Name) -> &Linking {
        static NONE: LazyLock<Linking> = LazyLock::new(Linking::default);
        self.groups
            .topics
            .get(&topic)
            .and_then(|groups| groups.linkings.get(person))
            .unwrap_or(&NONE)
    }

    pub fn outcome(&self, topic: TopicId) -> &Outcome {
        static NONE: LazyLock<Outcome> = LazyLock::new(Outcome::default);
        self.groups
            .topics
            .get(&topic)
            .map_or(&NONE, |groups| &groups.outcome)
    }

    /// By topic, in the order of reading.
    pub fn gold_groups(&self) -> impl Iterator<Item = (TopicId, &GoldGroup)> {
        self.groups
            .topics
            .iter()
            .flat_map(|(&topic, groups)| groups.outcome.gold.iter().map(move |gold| (topic, gold)))
    }

    /// Whether the topic's gold is whole: enough people have finished it or a ruling covers all
    /// of it, and no dispute is open.
    pub fn is_settled_whole(&self, topic: TopicId) -> bool {
        let outcome = self.outcome(topic);
        let segments = self.corpus().topics()[topic].segments.len();
        let is_ruled_whole = outcome
            .rulings
            .iter()
            .any(|ruling| ruling.covers.segments().count() == segments);
        outcome.disputes.is_empty()
            && (self.tally(Some(topic)).finished_topics > 0 || is_ruled_whole)
    }

    pub fn linkers_needed(&self, topic: TopicId) -> usize {
        self.plan()
            .linkers(self.corpus(), topic)
            .map_or(self.required, |linkers| linkers.needed())
    }

    /// Whether the topic is open to this person, or assigned to them, and they have not finished
    /// it.
    pub fn awaits_linking(&self, topic: TopicId, person: &Name) -> bool {
        let linkers = self.plan().linkers(self.corpus(), topic);
        !self.linking(topic, person).is_finished
            && linkers.is_none_or(|linkers| linkers.readers().any(|name| name == person))
    }

    pub(super) fn waiting_groups(&self) -> usize {
        let linkings = self
            .groups
            .topics
            .values()
            .flat_map(|groups| groups.linkings.values());
        self.groups.without_topic + linkings.map(|linking| linking.waiting).sum::<usize>()
    }

    /// The first time that this person's groups in the topic were on view in adjudication.
    fn first_opening(&self, topic: TopicId, person: &Name) -> Option<&AuthoredRecord> {
        let openings = self
            .groups
            .topics
            .get(&topic)?
            .openings
            .iter()
            .map(|&position| self.store.at(position));
        let shows_person = |authored: &&AuthoredRecord| match &authored.record.action {
            Action::RegionsOpened { people, .. } => people.contains(person),
            _ => false,
        };
        openings
            .filter(shows_person)
            .min_by_key(|authored| authored.moment())
    }

    /// What must be saved before a topic's disputes are shown, unless all its finishers' have been.
    pub fn regions_opening(&self, topic: TopicId) -> Option<Action> {
        let people: Vec<Name> = self
            .finishers(topic)
            .map(|(person, _)| person.clone())
            .collect();
        let is_new = people
            .iter()
            .any(|person| self.first_opening(topic, person).is_none());
        let anchor = self
            .corpus()
            .key(self.corpus().topics()[topic].segments.start);
        is_new.then_some(Action::RegionsOpened { anchor, people })
    }

    /// Each finisher's groups as they stood before any dispute of the topic was shown. By name.
    pub fn independent_linkings(&self, topic: TopicId) -> Vec<(&Name, Linking)> {
        let Some(groups) = self.groups.topics.get(&topic) else {
            return Vec::new();
        };
        let as_it_stood = |person: &Name, edits: &[linking::Edit]| {
            let opening = self.first_opening(topic, person);
            let is_before = |authored: &AuthoredRecord| {
                opening.is_none_or(|opening| authored.moment() < opening.moment())
            };
            let undos = self
                .records_of(person)
                .take_while(|authored| is_before(authored));
            let undone: FxHashSet<&RecordId> = undos
                .filter_map(|authored| match &authored.record.action {
                    Action::Undo { target } => Some(target),
                    _ => None,
                })
                .collect();
            Linking::fold(edits.iter().filter(|edit| {
                let authored = self.store.at(edit.position);
                is_before(authored) && !undone.contains(&authored.record.id)
            }))
        };
        let linkings = groups
            .edits
            .iter()
            .map(|(person, edits)| (person, as_it_stood(person, edits)));
        linkings
            .filter(|(_, linking)| linking.is_finished)
            .collect()
    }

    /// A ruling that gives these segments of the topic these groups.
    pub fn region_ruling(
        &self,
        topic: TopicId,
        covers: &Group,
        groups: &[Group],
        reason: Option<String>,
    ) -> RegionRuling {
        let stored = |group: &Group| StoredGroup::of(self.corpus(), group);
        let earlier = self
            .outcome(topic)
            .rulings
            .iter()
            .filter(|ruling| ruling.covers.overlaps(covers));
        RegionRuling {
            covers: stored(covers),
            groups: groups.iter().map(stored).collect(),
            reason: reason.filter(|reason| !reason.is_empty()),
            replaces: earlier.map(|ruling| ruling.id.clone()).collect(),
        }
    }
}
