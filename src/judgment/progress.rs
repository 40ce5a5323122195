//! What a person has done and has yet to do, read off the ledger.

use rustc_hash::FxHashSet;

use super::{Ledger, Name, Phase, Pilot};
use super::{Stage, Unsure};
use crate::corpus::{Pair, TopicId};

impl Ledger {
    /// How many answers stand on text that this copy of the corpus lacks.
    pub fn waiting(&self) -> usize {
        if self.unmatched_entries == 0 {
            return self.waiting_groups();
        }
        let mut waiting = FxHashSet::default();
        for authored in self
            .records()
            .iter()
            .filter(|authored| !self.is_undone(authored))
        {
            let Some(batch) = authored.record.action.batch() else {
                continue;
            };
            for [a, b] in batch.entries.iter().map(|entry| [&entry.a, &entry.b]) {
                if self.corpus().pair_with_keys([a, b]).is_none() {
                    waiting.insert((
                        &authored.author,
                        &batch.round,
                        batch.phase,
                        a.min(b),
                        a.max(b),
                    ));
                }
            }
        }
        waiting.len()
    }

    /// The pairs that others have read and that now wait for this person: candidates, or pairs to
    /// screen again.
    pub fn left_for(&self, person: &Name, phase: Phase, topic: Option<TopicId>) -> i64 {
        let left_in = |topic: TopicId| {
            let tally = self.tally(Some(topic));
            match self.plan().team(topic, phase) {
                None if phase == Phase::Alignment => {
                    let own = tally.answer_counts(person, phase);
                    tally.candidates - (own.answers - own.unlisted)
                }
                _ => tally.due(person, phase),
            }
        };
        let is_put_aside = |unsure: &Unsure| {
            let state = self.state(unsure.pair);
            let would_wait = if state.is_assigned(phase) {
                state.is_due(person, phase)
            } else {
                phase == Phase::Alignment && state.is_candidate()
            };
            unsure.person == person
                && unsure.phase == phase
                && would_wait
                && state.answer_of(person, phase).is_none()
                && topic.is_none_or(|topic| topic == self.corpus().topic_of(unsure.pair.a()))
        };
        self.corpus().topic_ids(topic).map(left_in).sum::<i64>()
            - self.marks().unsure().filter(is_put_aside).count() as i64
    }

    /// The pairs that someone was unsure of, and that still wait for the lead.
    pub fn open_unsure(&self) -> impl Iterator<Item = Unsure<'_>> {
        self.marks().unsure().filter(|unsure| {
            let state = self.state(unsure.pair);
            match unsure.phase {
                Phase::Candidate => !state.is_read(),
                phase => {
                    state.stage.verdict().is_none()
                        && state.answer_of(unsure.person, phase).is_none()
                }
            }
        })
    }

    /// Whether adjudication is to show the pair.
    pub fn awaits_ruling(&self, pair: Pair) -> bool {
        self.state(pair).stage == Stage::Disputed
            || self.open_unsure().any(|unsure| unsure.pair == pair)
    }

    /// The pairs of a pilot that this person has yet to judge.
    pub fn left_in_pilot(&self, pilot: &Pilot, person: &Name) -> usize {
        let is_left = |&&pair: &&Pair| {
            self.state_in(&pilot.round, pair)
                .answer_of(person, Phase::Alignment)
                .is_none()
        };
        pilot.pairs.iter().filter(is_left).count()
    }

    /// The pairs whose verdicts in the main round may rest on a pilot's discussion: someone judged
    /// them in the pilot, and a verdict dates from after its start.
    pub fn discussed_in_pilots(&self) -> FxHashSet<Pair> {
        let was_discussed = |pilot: &Pilot, pair: Pair| {
            !self.state_in(&pilot.round, pair).standing.is_empty()
                && self
                    .state(pair)
                    .in_phase(Phase::Alignment)
                    .any(|verdict| verdict.authored.record.clock > pilot.clock)
        };
        let piloted = self
            .plan()
            .pilots
            .iter()
            .flat_map(|pilot| pilot.pairs.iter().map(move |&pair| (pilot, pair)));
        piloted
            .filter(|&(pilot, pair)| was_discussed(pilot, pair))
            .map(|(_, pair)| pair)
            .collect()
    }

    pub fn unfinished_pilot(&self, person: &Name) -> Option<&Pilot> {
        self.plan()
            .open_pilot()
            .filter(|pilot| pilot.invites(person) && self.left_in_pilot(pilot, person) > 0)
    }
}
