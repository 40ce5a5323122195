//! The labels that agreement is measured on: those from before any discussion.

use rayon::prelude::*;

use super::Selection;
use goldpair_core::corpus::{Pair, TopicId};
use goldpair_core::judgment::{
    Label, Ledger, MAIN_ROUND, Name, PairBlock, Phase, UnlistedPairs, Verdict,
};

#[derive(Clone, Copy)]
pub enum PairsAlike<'a> {
    One(Pair),
    Unlisted(&'a PairBlock),
}

/// A pair, or many that are alike, with their labels by name.
pub struct LabelledPairs<'a> {
    pub pairs: PairsAlike<'a>,
    pub topic: TopicId,
    pub labels: Vec<(&'a Name, Label)>,
    pub was_shown: bool,
    /// The people whose label was copied from a pair with the same texts.
    pub copiers: Vec<&'a Name>,
}

pub fn place_of(label: Label) -> usize {
    label.verdict().map_or(0, Verdict::place)
}

impl LabelledPairs<'_> {
    pub fn count(&self) -> u64 {
        match self.pairs {
            PairsAlike::One(_) => 1,
            PairsAlike::Unlisted(block) => block.count,
        }
    }

    pub fn has_copied_label(&self) -> bool {
        !self.copiers.is_empty()
    }

    pub fn has_label_of(&self, person: &Name) -> bool {
        self.labels.iter().any(|&(name, _)| name == person)
    }

    pub fn yeses(&self) -> usize {
        self.labels
            .iter()
            .filter(|(_, label)| label.is_positive())
            .count()
    }

    pub fn places(&self) -> Vec<usize> {
        self.labels
            .iter()
            .map(|&(_, label)| place_of(label))
            .collect()
    }
}

/// The pairs that count, and those that a pilot rules out. They come by topic and in corpus order,
/// so that the order of people and records changes nothing.
pub fn rated_pairs<'a>(
    ledger: &'a Ledger,
    unlisted: &'a [UnlistedPairs<'_>],
    selection: Selection<'a>,
) -> (Vec<LabelledPairs<'a>>, Vec<LabelledPairs<'a>>) {
    let Selection {
        phase,
        round,
        topic,
        ..
    } = selection;
    let named = ledger
        .pairs()
        .par_states_in(round)
        .map(|(pair, state)| LabelledPairs {
            pairs: PairsAlike::One(pair),
            topic: ledger.corpus().topic_of(pair.a()),
            labels: state.independent(phase),
            was_shown: phase == Phase::Alignment && state.was_shown(),
            copiers: state.copiers(phase),
        });
    let blocks = unlisted
        .iter()
        .filter(|_| round == MAIN_ROUND)
        .map(|block| LabelledPairs {
            pairs: PairsAlike::Unlisted(&block.pairs),
            topic: block.topic,
            labels: block.labels(phase),
            was_shown: false,
            copiers: Vec::new(),
        });
    let is_wanted = |rated: &LabelledPairs| {
        !rated.labels.is_empty() && topic.is_none_or(|topic| topic == rated.topic)
    };
    let mut rated: Vec<LabelledPairs> = named.filter(is_wanted).collect();
    rated.extend(blocks.filter(is_wanted));
    super::twins::drop_copies(ledger.corpus(), &mut rated);
    rated.sort_by_key(|rated| rated.topic);
    let is_main_alignment = phase == Phase::Alignment && round == MAIN_ROUND;
    let discussed = if is_main_alignment {
        ledger.progress().discussed_in_pilots()
    } else {
        Default::default()
    };
    rated.into_iter().partition(
        |rated| !matches!(rated.pairs, PairsAlike::One(pair) if discussed.contains(&pair)),
    )
}
