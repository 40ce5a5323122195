//! What a person has done and has yet to do, for every kind of study.

use rustc_hash::FxHashSet;

use super::kind::{Grain, Kind, Nouns};
use super::{AuthoredRecord, Ledger, MAIN_ROUND, Name, Phase, Pilot, Tally, Unsure};
use crate::corpus::{Corpus, Pair, SegmentKey, TopicId};

#[derive(Clone, Copy)]
pub struct Progress<'a> {
    ledger: &'a Ledger,
    engine: &'static dyn AnyEngine,
}

impl Ledger {
    pub fn progress(&self) -> Progress<'_> {
        Progress {
            ledger: self,
            engine: self.design().kind.engine(),
        }
    }
}

impl<'a> Progress<'a> {
    pub(super) fn tally_of(self, mut pairs: impl Iterator<Item = Pair>) -> Tally {
        self.engine.tally_of(self.ledger, &mut pairs)
    }

    pub(super) fn spares(self, pair: Pair, person: &Name) -> bool {
        self.engine.spares(self.ledger, pair, person)
    }

    /// How many answers stand on text that this copy of the corpus lacks.
    pub fn waiting(self) -> usize {
        self.engine.waiting(self.ledger)
    }

    /// How many items wait for this person: candidates, pairs to screen again, or topics to link.
    pub fn left_for(self, person: &Name, phase: Phase, topic: Option<TopicId>) -> i64 {
        self.engine.left_for(self.ledger, person, phase, topic)
    }

    /// What someone was unsure of, and what still waits for the lead.
    pub fn open_unsure(self) -> impl Iterator<Item = Unsure<'a>> {
        let all = self.ledger.marks().unsure();
        all.filter(move |&unsure| self.engine.awaits_lead(self.ledger, unsure))
    }

    /// Who has answered any of a pilot's items.
    pub fn participants(self, pilot: &Pilot) -> FxHashSet<&'a Name> {
        let answers = self.pilot_answers(pilot).flatten();
        answers.map(|(name, _)| name).collect()
    }

    /// How many of a pilot's items this person has yet to answer.
    pub fn left_in_pilot(self, pilot: &Pilot, person: &Name) -> usize {
        self.pilot_answers(pilot)
            .filter(|answers| answers.iter().all(|&(name, _)| name != person))
            .count()
    }

    pub fn unfinished_pilot(self, person: &Name) -> Option<&'a Pilot> {
        let open = self.ledger.plan().open_pilot();
        open.filter(|pilot| pilot.invites(person) && self.left_in_pilot(pilot, person) > 0)
    }

    /// The items whose answers in the main round may rest on a pilot's discussion: someone answered
    /// them in the pilot, and an answer dates from after its start. Each is named as in its pilot.
    pub fn discussed_in_pilots(self) -> FxHashSet<Pair> {
        let mut discussed = FxHashSet::default();
        for pilot in &self.ledger.plan().pilots {
            for (&anchor, in_pilot) in pilot.pairs.iter().zip(self.pilot_answers(pilot)) {
                let in_main = self.engine.answerers(self.ledger, MAIN_ROUND, anchor);
                if !in_pilot.is_empty() && in_main.iter().any(|&(_, clock)| clock > pilot.clock) {
                    discussed.insert(anchor);
                }
            }
        }
        discussed
    }

    /// The action that this person's next undo in this phase takes back.
    pub fn last_action(self, person: &Name, phase: Phase) -> Option<&'a AuthoredRecord> {
        self.last_action_in(MAIN_ROUND, person, phase)
    }

    pub fn last_action_in(
        self,
        round: &str,
        person: &Name,
        phase: Phase,
    ) -> Option<&'a AuthoredRecord> {
        // A mark belongs to no round. A pilot's undo reaches those made since it began.
        let began = self
            .ledger
            .plan()
            .pilots
            .iter()
            .find(|pilot| pilot.round == round)
            .map_or(0, |pilot| pilot.clock);
        let is_of_round = |authored: &AuthoredRecord| {
            authored
                .record
                .action
                .round()
                .is_none_or(|own| own == round)
        };
        // An answer on text that is gone could not be shown again.
        let can_be_seen = |authored: &AuthoredRecord| {
            let mut keys = authored.record.action.keys().peekable();
            keys.peek().is_none()
                || keys.any(|keys| self.ledger.corpus().pair_with_keys(keys).is_some())
        };
        let mut newest_first = self
            .ledger
            .log()
            .records_of(person)
            .rev()
            .take_while(|authored| authored.record.clock >= began);
        newest_first.find(|authored| {
            authored.record.action.phase() == Some(phase)
                && is_of_round(authored)
                && !self.ledger.log().is_undone(authored)
                && can_be_seen(authored)
        })
    }

    fn pilot_answers(self, pilot: &Pilot) -> impl Iterator<Item = Vec<(&'a Name, u64)>> {
        let anchors = pilot.pairs.iter();
        anchors.map(move |&anchor| self.engine.answerers(self.ledger, &pilot.round, anchor))
    }
}

/// The engine for one kind.
pub(super) struct Engine<K>(pub K);

/// An engine whose kind is known only when the project is opened.
pub(super) trait AnyEngine: Sync {
    fn nouns(&self) -> Nouns;
    fn grain(&self) -> Grain;
    fn anchor_with_keys(&self, corpus: &Corpus, keys: [&SegmentKey; 2]) -> Option<Pair>;
    fn tally_of(&self, ledger: &Ledger, pairs: &mut dyn Iterator<Item = Pair>) -> Tally;
    fn spares(&self, ledger: &Ledger, pair: Pair, person: &Name) -> bool;
    fn waiting(&self, ledger: &Ledger) -> usize;
    fn left_for(&self, ledger: &Ledger, person: &Name, phase: Phase, topic: Option<TopicId>)
    -> i64;
    fn awaits_lead(&self, ledger: &Ledger, unsure: Unsure) -> bool;
    fn answerers<'a>(&self, ledger: &'a Ledger, round: &str, anchor: Pair) -> Vec<(&'a Name, u64)>;
}

impl<K: Kind + Sync> AnyEngine for Engine<K> {
    fn nouns(&self) -> Nouns {
        K::NOUNS
    }

    fn grain(&self) -> Grain {
        K::GRAIN
    }

    fn anchor_with_keys(&self, corpus: &Corpus, keys: [&SegmentKey; 2]) -> Option<Pair> {
        K::anchor_with_keys(corpus, keys)
    }

    fn tally_of(&self, ledger: &Ledger, pairs: &mut dyn Iterator<Item = Pair>) -> Tally {
        K::tally_of(ledger, pairs)
    }

    fn spares(&self, ledger: &Ledger, pair: Pair, person: &Name) -> bool {
        K::spares(ledger, pair, person)
    }

    fn waiting(&self, ledger: &Ledger) -> usize {
        K::waiting(ledger)
    }

    fn left_for(
        &self,
        ledger: &Ledger,
        person: &Name,
        phase: Phase,
        topic: Option<TopicId>,
    ) -> i64 {
        let corpus = ledger.corpus();
        let topics = corpus.topic_ids(topic);
        let is_put_aside = |&unsure: &Unsure| {
            unsure.person == person
                && unsure.phase == phase
                && topics.contains(&corpus.topic_of(unsure.pair.a()))
                && K::is_put_aside(ledger, unsure)
        };
        let put_aside = ledger.marks().unsure().filter(is_put_aside).count();
        let left = topics.map(|topic| K::left_in(ledger, topic, person, phase));
        left.sum::<i64>() - put_aside as i64
    }

    fn awaits_lead(&self, ledger: &Ledger, unsure: Unsure) -> bool {
        K::awaits_lead(ledger, unsure)
    }

    fn answerers<'a>(&self, ledger: &'a Ledger, round: &str, anchor: Pair) -> Vec<(&'a Name, u64)> {
        K::answerers(ledger, round, K::item_at(ledger.corpus(), anchor))
    }
}
