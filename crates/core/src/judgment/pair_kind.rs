//! The kind of study in which each pair of segments gets a label.

use rustc_hash::FxHashSet;

use super::kind::{Grain, Kind, Nouns};
use super::{Ledger, Name, Phase, Unsure};
use crate::corpus::{Corpus, Pair, TopicId};

pub(super) struct PairKind;

impl Kind for PairKind {
    type Item = Pair;

    const NOUNS: Nouns = Nouns {
        item: "pair",
        answered: "pair",
    };
    const GRAIN: Grain = Grain::Pair;

    fn item_at(_: &Corpus, anchor: Pair) -> Pair {
        anchor
    }

    fn answerers<'a>(ledger: &'a Ledger, round: &str, pair: Pair) -> Vec<(&'a Name, u64)> {
        let state = ledger.pairs().state_in(round, pair);
        state
            .in_phase(Phase::Alignment)
            .map(|verdict| (verdict.author(), verdict.authored.record.clock))
            .collect()
    }

    fn left_in(ledger: &Ledger, topic: TopicId, person: &Name, phase: Phase) -> i64 {
        let tally = ledger.tally(Some(topic));
        match ledger.plan().team(topic, phase) {
            None if phase == Phase::Alignment => {
                tally.offered - tally.answer_counts(person, phase).offered
            }
            _ => tally.due(person, phase),
        }
    }

    fn is_put_aside(ledger: &Ledger, unsure: Unsure) -> bool {
        let Unsure { person, phase, .. } = unsure;
        let state = ledger.pairs().state(unsure.pair);
        let would_wait = if state.is_assigned(phase) {
            state.is_due(person, phase)
        } else {
            phase == Phase::Alignment && state.is_offered()
        };
        would_wait && state.answer_of(person, phase).is_none()
    }

    fn awaits_lead(ledger: &Ledger, unsure: Unsure) -> bool {
        let state = ledger.pairs().state(unsure.pair);
        match unsure.phase {
            Phase::Candidate => !state.is_read(),
            phase => {
                state.stage.verdict().is_none() && state.answer_of(unsure.person, phase).is_none()
            }
        }
    }

    fn waiting(ledger: &Ledger) -> usize {
        if ledger.unmatched_entries == 0 {
            return 0;
        }
        let mut waiting = FxHashSet::default();
        let records = ledger.log().records().iter();
        for authored in records.filter(|authored| !ledger.log().is_undone(authored)) {
            let Some(batch) = authored.record.action.batch() else {
                continue;
            };
            for [a, b] in batch.entries.iter().map(|entry| [&entry.a, &entry.b]) {
                if ledger.corpus().pair_with_keys([a, b]).is_none() {
                    let sides = (a.min(b), a.max(b));
                    waiting.insert((&authored.author, &batch.round, batch.phase, sides));
                }
            }
        }
        waiting.len()
    }
}
