//! Works out a pair's state from the records that mention it.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::complete::CompleteList;
use super::{Mention, Pairs, SHARE_OF_A_THREAD};
use crate::corpus::Pair;
use crate::corpus::SegmentKey;
use crate::judgment::AuthoredRecord;
use crate::judgment::answer::ShownDispute;
use crate::judgment::record::Entry;
use crate::judgment::state::PairContext;
use crate::judgment::{Action, Answer, MAIN_ROUND, PairState, Phase, Scheme};

impl<'a> Pairs<'a> {
    pub fn pairs_of(self, authored: &AuthoredRecord) -> Vec<Pair> {
        authored
            .record
            .action
            .keys()
            .filter_map(|keys| self.ledger.corpus.pair_with_keys(keys))
            .collect()
    }

    pub fn state(self, pair: Pair) -> PairState<'a> {
        self.state_in(MAIN_ROUND, pair)
    }

    pub fn state_in(self, round: &str, pair: Pair) -> PairState<'a> {
        let mut answers = SmallVec::<[Answer; 4]>::new();
        let mut shown_disputes = Vec::new();
        let mut withdrawn = Vec::new();
        let mentions = self.ledger.mentions.get(&pair);
        let is_directed = self.ledger.scheme().is_directed();
        let is_swapped = |a: &SegmentKey| {
            is_directed && self.ledger.corpus.segment_with_key(a) != Some(pair.a())
        };
        for &(position, nth) in mentions.into_iter().flatten() {
            let authored = self.ledger.log.at(position);
            if let Action::Opened { a, saw, .. } = &authored.record.action {
                if round == MAIN_ROUND {
                    shown_disputes.push(ShownDispute {
                        authored,
                        saw,
                        is_swapped: is_swapped(a),
                    });
                }
            } else if let Some(batch) = authored
                .record
                .action
                .batch()
                .filter(|batch| batch.round == round && !self.ledger.log().is_undone(authored))
            {
                match batch.entries.get(nth as usize) {
                    Some(entry) => {
                        answers.extend(self.answer_in(authored, entry, is_swapped(&entry.a)))
                    }
                    None => withdrawn
                        .extend(&batch.withdraws[nth as usize - batch.entries.len()].replaces),
                }
            }
        }
        let mut context = PairContext {
            required: self.ledger.design.required,
            ..PairContext::default()
        };
        if round == MAIN_ROUND {
            let is_listed_by = |list: &CompleteList| {
                mentions
                    .into_iter()
                    .flatten()
                    .any(|&(position, _)| position == list.position)
            };
            let leaving_out = self.complete_lists().filter(|list| {
                list.covers(pair) && self.ledger.corpus.has_pair(pair) && !is_listed_by(list)
            });
            answers.extend(leaving_out.filter_map(|list| self.unlisted_answer(list)));
            context.is_given = !self.ledger.design.has_documents && mentions.is_some();
            context.handout_flags = self
                .ledger
                .handout_flags
                .get(&pair)
                .copied()
                .unwrap_or_default();
            let assignment = |phase| {
                self.ledger
                    .plan
                    .assignment(&self.ledger.corpus, pair, phase)
            };
            // Pairs that only complete lists speak of are counted in bulk, and wait for nobody.
            if mentions.is_some() || answers.is_empty() {
                context.screening = assignment(Phase::Candidate);
                context.alignment = assignment(Phase::Alignment);
            } else {
                context.required = self.verdicts_needed(pair);
            }
        }
        answers.retain(|answer| !withdrawn.contains(&&answer.authored.record.id));
        PairState::new(answers, shown_disputes, context, &self.ledger.design)
    }

    pub(super) fn verdicts_needed(self, pair: Pair) -> usize {
        let assignment = self
            .ledger
            .plan
            .assignment(&self.ledger.corpus, pair, Phase::Alignment);
        assignment.map_or(self.ledger.design.required, |assignment| {
            assignment.needed()
        })
    }

    /// Records with an unknown label are refused when they are read, so each entry has an answer.
    pub(super) fn answer_in(
        self,
        authored: &'a AuthoredRecord,
        entry: &'a Entry,
        is_swapped: bool,
    ) -> Option<Answer<'a>> {
        let batch = authored.record.action.batch()?;
        let written = self.ledger.scheme().label(batch.phase, &entry.label)?;
        let label = if is_swapped {
            self.ledger.scheme().mirrored(written)
        } else {
            written
        };
        Some(Answer {
            authored,
            batch,
            entry,
            label,
            is_unlisted: false,
            is_swapped,
        })
    }

    /// The scheme with every label that the gold has, also a retired one.
    pub fn scheme_of_gold(self) -> Scheme {
        let states = std::iter::once_with(|| self.states()).flatten();
        let verdicts = states.filter_map(|(_, state)| state.stage.verdict());
        self.ledger.scheme().with_labels_of(verdicts)
    }

    /// Every pair that a record speaks of, in corpus order.
    pub fn states(self) -> impl Iterator<Item = (Pair, PairState<'a>)> {
        self.states_in(MAIN_ROUND)
    }

    pub fn states_in(self, round: &'a str) -> impl Iterator<Item = (Pair, PairState<'a>)> {
        self.known_pairs()
            .into_iter()
            .map(move |pair| (pair, self.state_in(round, pair)))
    }

    /// The same, on all cores.
    pub fn par_states_in(
        self,
        round: &'a str,
    ) -> impl ParallelIterator<Item = (Pair, PairState<'a>)> {
        let pairs = self
            .known_pairs()
            .into_par_iter()
            .with_min_len(SHARE_OF_A_THREAD);
        pairs.map(move |pair| (pair, self.state_in(round, pair)))
    }

    pub(in crate::judgment) fn known_pairs(self) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = self.ledger.mentions.keys().copied().collect();
        pairs.sort_unstable();
        pairs
    }

    /// The pairs that got an answer in the main round before this clock, whether or not it still
    /// stands.
    pub fn answered_before(self, clock: u64) -> FxHashSet<Pair> {
        let is_earlier_answer = |&(position, _): &Mention| {
            let record = &self.ledger.log.at(position).record;
            record.clock < clock
                && record
                    .action
                    .batch()
                    .is_some_and(|batch| batch.round == MAIN_ROUND)
        };
        let answered = self
            .ledger
            .mentions
            .iter()
            .filter(|(_, mentions)| mentions.iter().any(is_earlier_answer));
        answered.map(|(&pair, _)| pair).collect()
    }
}
