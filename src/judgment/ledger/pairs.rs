//! Works out a pair's state from the records that mention it.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Ledger, Mention};
use crate::corpus::Pair;
use crate::judgment::answer::ShownDispute;
use crate::judgment::state::PairContext;
use crate::judgment::{Action, Answer, MAIN_ROUND, PairState, Phase};

impl Ledger {
    pub fn state(&self, pair: Pair) -> PairState<'_> {
        self.state_in(MAIN_ROUND, pair)
    }

    pub fn state_in(&self, round: &str, pair: Pair) -> PairState<'_> {
        let mut answers = SmallVec::<[Answer; 4]>::new();
        let mut shown_disputes = Vec::new();
        let mut withdrawn = Vec::new();
        for &(position, nth) in self.mentions.get(&pair).into_iter().flatten() {
            let authored = self.store.at(position);
            if let Action::Opened { saw, .. } = &authored.record.action {
                if round == MAIN_ROUND {
                    shown_disputes.push(ShownDispute { authored, saw });
                }
            } else if let Some(batch) = authored
                .record
                .action
                .batch()
                .filter(|batch| batch.round == round && !self.is_undone(authored))
            {
                match batch.entries.get(nth as usize) {
                    Some(entry) => {
                        // Records with an unknown label are refused when they are read.
                        let label = self.scheme.label(batch.phase, &entry.label);
                        if let Some(label) = label {
                            answers.push(Answer {
                                authored,
                                batch,
                                entry,
                                label,
                            });
                        }
                    }
                    None => withdrawn
                        .extend(&batch.withdraws[nth as usize - batch.entries.len()].replaces),
                }
            }
        }
        answers.retain(|answer| !withdrawn.contains(&&answer.authored.record.id));
        let mut context = PairContext {
            required: self.required,
            ..PairContext::default()
        };
        if round == MAIN_ROUND {
            let assignment = |phase| self.plan.assignment(&self.corpus, pair, phase);
            context.screening = assignment(Phase::Candidate);
            context.alignment = assignment(Phase::Alignment);
            context.handout_flags = self.handout_flags.get(&pair).copied().unwrap_or_default();
        }
        PairState::new(answers, shown_disputes, context, &self.scheme)
    }

    /// Every pair that a record speaks of, in corpus order.
    pub fn states(&self) -> impl Iterator<Item = (Pair, PairState<'_>)> {
        self.states_in(MAIN_ROUND)
    }

    pub fn states_in<'a>(&'a self, round: &'a str) -> impl Iterator<Item = (Pair, PairState<'a>)> {
        self.known_pairs()
            .into_iter()
            .map(|pair| (pair, self.state_in(round, pair)))
    }

    pub(in crate::judgment) fn known_pairs(&self) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = self.mentions.keys().copied().collect();
        pairs.sort_unstable();
        pairs
    }

    /// The pairs that got an answer in the main round before this clock, whether or not it still
    /// stands.
    pub fn answered_before(&self, clock: u64) -> FxHashSet<Pair> {
        let is_earlier_answer = |&(position, _): &Mention| {
            let record = &self.store.at(position).record;
            record.clock < clock
                && record
                    .action
                    .batch()
                    .is_some_and(|batch| batch.round == MAIN_ROUND)
        };
        let answered = self
            .mentions
            .iter()
            .filter(|(_, mentions)| mentions.iter().any(is_earlier_answer));
        answered.map(|(&pair, _)| pair).collect()
    }
}
