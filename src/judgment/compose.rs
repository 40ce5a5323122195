//! Turns what a person means into an action, against the records that are loaded.

use super::record::{Batch, Entry, MAIN_ROUND, Seen, Withdrawal};
use super::{Action, Implied, Label, Ledger, Name, PairState, Phase, Signed, Via};
use crate::corpus::Pair;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub pair: Pair,
    pub label: Label,
    /// For a ruling.
    pub reason: Option<String>,
}

impl Choice {
    pub fn new(pair: Pair, label: Label) -> Self {
        Self { pair, label, reason: None }
    }
}

impl Ledger {
    #[cfg(test)]
    pub fn answer(&self, person: &Name, phase: Phase, via: Via, guidelines: &str, choices: &[Choice]) -> Action {
        Action::Answer(self.batch(MAIN_ROUND, person, phase, via, guidelines, choices))
    }

    pub fn batch(
        &self,
        round: &str,
        person: &Name,
        phase: Phase,
        via: Via,
        guidelines: &str,
        choices: &[Choice],
    ) -> Batch {
        let entries = choices.iter().map(|choice| self.entry(round, person, phase, choice)).collect();
        Batch { phase, via, round: round.into(), guidelines: guidelines.into(), entries, withdraws: Vec::new() }
    }

    pub fn implied_batch(&self, person: &Name, guidelines: &str, implied: &Implied) -> Option<Batch> {
        let withdrawal = |&pair: &Pair| {
            let Entry { a, b, replaces, .. } =
                self.entry(MAIN_ROUND, person, Phase::Alignment, &Choice::new(pair, Label::No));
            Withdrawal { a, b, replaces }
        };
        let batch = self.batch(MAIN_ROUND, person, Phase::Alignment, Via::Idea, guidelines, &implied.choices);
        (*implied != Implied::default())
            .then(|| Batch { withdraws: implied.withdrawn.iter().map(withdrawal).collect(), ..batch })
    }

    fn entry(&self, round: &str, person: &Name, phase: Phase, choice: &Choice) -> Entry {
        let state = self.state_in(round, choice.pair);
        let is_ruling = phase == Phase::Adjudication;
        // A ruling replaces anyone's, since a pair has one.
        let replaced = state.answers.iter().filter(|old| old.phase() == phase && (is_ruling || old.author() == person));
        let [a, b] = self.corpus().keys_of(choice.pair);
        Entry {
            a,
            b,
            label: choice.label,
            replaces: replaced.map(|old| old.signed.record.id.clone()).collect(),
            after_dispute: phase == Phase::Alignment && state.showings.iter().any(|showing| showing.involves(person)),
            reason: choice.reason.clone().filter(|reason| is_ruling && !reason.is_empty()),
            saw: if is_ruling { verdicts(&state) } else { Vec::new() },
        }
    }

    /// What must be saved before a dispute is shown, unless its verdicts have all been shown before.
    pub fn opening(&self, pair: Pair) -> Option<Action> {
        let state = self.state(pair);
        let saw = verdicts(&state);
        let was_seen = |now: &Seen| state.showings.iter().any(|then| then.has_verdict_of(&now.annotator));
        let [a, b] = self.corpus().keys_of(pair);
        (!saw.iter().all(was_seen)).then_some(Action::Opened { a, b, saw })
    }

    /// The action that this person's next undo in this phase takes back.
    pub fn last_action(&self, person: &Name, phase: Phase) -> Option<&Signed> {
        self.last_action_in(MAIN_ROUND, person, phase)
    }

    pub fn last_action_in(&self, round: &str, person: &Name, phase: Phase) -> Option<&Signed> {
        // A mark belongs to no round. A pilot's undo reaches those made since it began.
        let began = self.plan().pilots.iter().find(|pilot| pilot.round == round).map_or(0, |pilot| pilot.clock);
        let is_of_round = |signed: &Signed| signed.record.action.batch().is_none_or(|batch| batch.round == round);
        // An answer on text that is gone could not be shown again.
        let can_be_seen = |signed: &Signed| {
            let mut keys = signed.record.action.keys().peekable();
            keys.peek().is_none() || keys.any(|keys| self.corpus().pair_with_keys(keys).is_some())
        };
        let mut newest_first = self.records_of(person).rev().take_while(|signed| signed.record.clock >= began);
        newest_first.find(|signed| {
            signed.record.action.phase() == Some(phase)
                && is_of_round(signed)
                && !self.is_undone(signed)
                && can_be_seen(signed)
        })
    }
}

fn verdicts(state: &PairState) -> Vec<Seen> {
    let verdicts = state.in_phase(Phase::Alignment);
    verdicts.map(|verdict| Seen { annotator: verdict.author().clone(), label: verdict.label() }).collect()
}
