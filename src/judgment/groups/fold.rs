//! Adds records of groups to the ledger, and works out anew only the topics that they touch.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::linking::Edit;
use super::stored::{RegionRuling, TopicEdit, topic_fingerprint};
use super::{GroupOrigin, Linking, Outcome, Ruling, StoredGroup, TopicGroups};
use crate::corpus::{Corpus, TopicId};
use crate::judgment::store::RecordIndex;
use crate::judgment::{
    Action, AnswerCounts, AnswerMode, AuthoredRecord, Ledger, Name, Phase, Tally,
};

#[derive(Default)]
struct Changes {
    /// The linkings that must be folded from the start.
    linkings: BTreeSet<(TopicId, Name)>,
    /// The topics whose gold and disputes may differ.
    outcomes: BTreeSet<TopicId>,
    counts: BTreeSet<TopicId>,
}

impl Ledger {
    pub(in crate::judgment) fn add_group_records(
        &mut self,
        new: Range<RecordIndex>,
        plan_changes: bool,
    ) {
        let mut changes = Changes::default();
        for position in new {
            self.add_group_record(position, &mut changes);
        }
        for (topic, person) in changes.linkings {
            let groups = self.groups.topics.entry(topic).or_default();
            let edits = groups.edits.entry(person.clone()).or_default();
            edits.sort_by_key(|edit| self.store.at(edit.position).moment());
            let linking = Linking::fold(
                edits
                    .iter()
                    .filter(|edit| !self.store.is_undone(self.store.at(edit.position))),
            );
            let is_finished = linking.is_finished;
            let was_finished = groups
                .linkings
                .insert(person, linking)
                .is_some_and(|old| old.is_finished);
            changes
                .outcomes
                .extend((is_finished || was_finished).then_some(topic));
            changes.counts.insert(topic);
        }
        if plan_changes {
            changes.outcomes.extend(self.groups.topics.keys());
        }
        for &topic in changes.outcomes.union(&changes.counts) {
            let outcome = changes
                .outcomes
                .contains(&topic)
                .then(|| Outcome::of(&self.finished_linkings(topic), self.standing_rulings(topic)));
            let is_finished = !self.finished_linkings(topic).is_empty();
            let groups = self.groups.topics.entry(topic).or_default();
            if let Some(outcome) = outcome {
                groups.outcome = outcome;
            }
            let tally = groups.counted(is_finished);
            let old = std::mem::replace(&mut groups.tally, tally.clone());
            self.add_to_tally(topic, &old, -1);
            self.add_to_tally(topic, &tally, 1);
        }
    }

    fn add_group_record(&mut self, position: RecordIndex, changes: &mut Changes) {
        let corpus = Arc::clone(self.corpus());
        let authored = self.store.at(position);
        let person = &authored.author;
        match &authored.record.action {
            Action::Groups(saved) => {
                for topic_edit in &saved.topics {
                    let Some(topic) = corpus.topic_of_key(&topic_edit.anchor) else {
                        self.groups.without_topic += topic_edit.adds.len();
                        continue;
                    };
                    let groups = self.groups.topics.entry(topic).or_default();
                    let mut edit = found_edit(&corpus, topic, position, topic_edit, saved.via);
                    edit.finishes = topic_edit.finishes.as_ref().is_some_and(|print| {
                        print
                            == groups
                                .fingerprint
                                .get_or_insert_with(|| topic_fingerprint(&corpus, topic))
                    });
                    let edits = groups.edits.entry(person.clone()).or_default();
                    let is_newest = edits.last().is_none_or(|last| {
                        self.store.at(last.position).moment() < authored.moment()
                    });
                    if is_newest && !self.store.is_undone(authored) {
                        let linking = groups.linkings.entry(person.clone()).or_default();
                        changes
                            .outcomes
                            .extend((linking.is_finished || edit.finishes).then_some(topic));
                        changes.counts.insert(topic);
                        linking.apply(&edit);
                    } else {
                        changes.linkings.insert((topic, person.clone()));
                    }
                    edits.push(edit);
                }
            }
            Action::RegionRulings(rulings) => {
                for saved in &rulings.regions {
                    if let Some((topic, ruling)) = found_ruling(&corpus, authored, saved) {
                        self.groups
                            .topics
                            .entry(topic)
                            .or_default()
                            .rulings
                            .push((position, ruling));
                        changes.outcomes.insert(topic);
                    }
                }
            }
            Action::RegionsOpened { anchor, .. } => {
                if let Some(topic) = corpus.topic_of_key(anchor) {
                    self.groups
                        .topics
                        .entry(topic)
                        .or_default()
                        .openings
                        .push(position);
                }
            }
            Action::Undo { target } => {
                match self.store.get(target).map(|target| &target.record.action) {
                    Some(Action::Groups(saved)) => {
                        let topics = saved
                            .topics
                            .iter()
                            .filter_map(|edit| corpus.topic_of_key(&edit.anchor));
                        changes
                            .linkings
                            .extend(topics.map(|topic| (topic, person.clone())));
                    }
                    Some(Action::RegionRulings(rulings)) => {
                        changes.outcomes.extend(
                            rulings
                                .regions
                                .iter()
                                .filter_map(|ruling| ruling.covers.topic(&corpus)),
                        );
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// None while fewer people have finished the topic than it requires.
    fn finished_linkings(&self, topic: TopicId) -> Vec<&Linking> {
        let finished: Vec<&Linking> = self.finishers(topic).map(|(_, linking)| linking).collect();
        if finished.len() >= self.linkers_needed(topic) {
            finished
        } else {
            Vec::new()
        }
    }

    /// Oldest first.
    fn standing_rulings(&self, topic: TopicId) -> Vec<Ruling> {
        let saved = self
            .groups
            .topics
            .get(&topic)
            .map_or(&[][..], |groups| &groups.rulings);
        let mut live: Vec<_> = saved
            .iter()
            .filter(|(position, _)| !self.is_undone(self.store.at(*position)))
            .collect();
        live.sort_by_key(|(position, _)| self.store.at(*position).moment());
        let replacing: Vec<&Ruling> = live
            .iter()
            .map(|(_, ruling)| ruling)
            .filter(|ruling| !ruling.replaces.is_empty())
            .collect();
        let is_replaced = |old: &Ruling| {
            replacing
                .iter()
                .any(|new| new.replaces.contains(&old.id) && new.covers.overlaps(&old.covers))
        };
        live.iter()
            .map(|(_, ruling)| ruling)
            .filter(|ruling| !is_replaced(ruling))
            .cloned()
            .collect()
    }
}

impl TopicGroups {
    fn counted(&self, is_finished: bool) -> Tally {
        let mut tally = Tally::default();
        tally.disputes = self.outcome.disputes.len() as i64;
        tally.finished_topics = is_finished.into();
        for gold in &self.outcome.gold {
            tally.count_settled(gold.group.has_both_sides(), gold.basis);
        }
        for (person, linking) in &self.linkings {
            tally.set_answer_counts(person, Phase::Alignment, linking.counts());
        }
        for ruling in &self.outcome.rulings {
            let earlier = tally.answer_counts(&ruling.author, Phase::Adjudication);
            let counts = AnswerCounts {
                answers: earlier.answers + 1,
                imported: earlier.imported + i64::from(ruling.is_imported),
                ..earlier
            };
            tally.set_answer_counts(&ruling.author, Phase::Adjudication, counts);
        }
        tally
    }
}

fn found_edit(
    corpus: &Corpus,
    topic: TopicId,
    position: RecordIndex,
    saved: &TopicEdit,
    via: AnswerMode,
) -> Edit {
    let with_origin = |stored: &StoredGroup| {
        let origin = match via {
            AnswerMode::Import => GroupOrigin::Imported,
            _ if stored.proposed => GroupOrigin::Proposed,
            _ => GroupOrigin::Made,
        };
        Some((Arc::new(stored.in_topic(corpus, topic)?), origin))
    };
    let adds: Vec<_> = saved.adds.iter().filter_map(with_origin).collect();
    Edit {
        position,
        clears: saved.clears,
        removes: saved
            .removes
            .iter()
            .filter_map(|stored| stored.in_topic(corpus, topic))
            .collect(),
        waiting: saved.adds.len() - adds.len(),
        adds,
        finishes: false,
    }
}

/// A ruling waits while any of its text is missing.
fn found_ruling(
    corpus: &Corpus,
    authored: &AuthoredRecord,
    saved: &RegionRuling,
) -> Option<(TopicId, Ruling)> {
    let topic = saved.covers.topic(corpus)?;
    let ruling = Ruling {
        id: authored.record.id.clone(),
        author: authored.author.clone(),
        covers: saved.covers.in_topic(corpus, topic)?,
        groups: saved
            .groups
            .iter()
            .map(|stored| stored.in_topic(corpus, topic))
            .collect::<Option<_>>()?,
        reason: saved.reason.clone(),
        is_imported: authored.record.action.via() == Some(AnswerMode::Import),
        replaces: saved.replaces.clone(),
    };
    Some((topic, ruling))
}
