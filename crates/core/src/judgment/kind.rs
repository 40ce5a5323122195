//! What a kind of study must tell the engine, which does the rest alike for all kinds.
//!
//! A kind's own fold turns its records into `Evidence`, which `SettlementRule` settles, and counts
//! the result into the ledger's `Tally`. Undo, assignments, pilots, notes and work left follow.

use super::groups::GroupKind;
use super::pair_kind::PairKind;
use super::progress::{AnyEngine, Engine};
use super::word_links::WordLinkKind;
use super::{Ledger, Name, Phase, Tally, Unsure, Workflow};
use crate::corpus::{Corpus, Pair, SegmentKey, TopicId};

/// The kinds that there are. Each layer turns this into its own type for the kind, in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyKind {
    /// Each pair of segments gets a label.
    Pairs,
    /// The two sides of each topic are linked in groups.
    Groups,
    /// The words and spans of each given pair are linked.
    WordLinks,
}

impl Workflow {
    pub fn kind(self) -> StudyKind {
        match self {
            Self::TwoPhase | Self::Direct => StudyKind::Pairs,
            Self::Link => StudyKind::Groups,
            Self::Words => StudyKind::WordLinks,
        }
    }
}

impl StudyKind {
    pub(super) fn engine(self) -> &'static dyn AnyEngine {
        match self {
            Self::Pairs => &Engine(PairKind),
            Self::Groups => &Engine(GroupKind),
            Self::WordLinks => &Engine(WordLinkKind),
        }
    }

    pub fn nouns(self) -> Nouns {
        self.engine().nouns()
    }

    /// Whether it looks for the few matches among all the pairs of some documents.
    pub fn searches(self) -> bool {
        self.engine().grain() == Grain::Pair
    }
}

/// What one answer of a kind is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grain {
    Topic,
    Pair,
    /// The tokens within a pair.
    Tokens,
}

/// The words for a kind's things, each in the singular.
#[derive(Clone, Copy, Debug)]
pub struct Nouns {
    /// What is assigned, and what is left to do.
    pub item: &'static str,
    /// What one key answers, and what a row of the gold is about.
    pub answered: &'static str,
}

pub(super) trait Kind {
    /// What is assigned, piloted and answered as a whole.
    type Item;

    const NOUNS: Nouns;
    const GRAIN: Grain;

    /// Pilots and notes name an item of any kind by two of its segments.
    fn item_at(corpus: &Corpus, anchor: Pair) -> Self::Item;

    /// The two segments that name an item now, given the keys that named it once.
    fn anchor_with_keys(corpus: &Corpus, keys: [&SegmentKey; 2]) -> Option<Pair> {
        corpus.pair_with_keys(keys)
    }

    /// The counts of these pairs. The ledger takes them out before a record that names the pairs is
    /// added, and puts them in again after it.
    fn tally_of(ledger: &Ledger, pairs: &mut dyn Iterator<Item = Pair>) -> Tally {
        Tally::of(pairs.map(|pair| ledger.pairs().state(pair)))
    }

    /// Whether an assigned pair falls to this person, but others have answered it often enough.
    fn spares(ledger: &Ledger, pair: Pair, person: &Name) -> bool {
        let state = ledger.pairs().state(pair);
        state.is_offered() && state.spares(person, Phase::Alignment)
    }

    /// Who has answered the whole item in the alignment phase of this round, each with the clock of
    /// that answer.
    fn answerers<'a>(ledger: &'a Ledger, round: &str, item: Self::Item) -> Vec<(&'a Name, u64)>;

    /// How many of the topic's items wait for this person. Others' answers play no part.
    fn left_in(ledger: &Ledger, topic: TopicId, person: &Name, phase: Phase) -> i64;

    /// Whether `left_in` counts something that the person has sent to the lead instead.
    fn is_put_aside(ledger: &Ledger, unsure: Unsure) -> bool;

    /// Whether the lead has yet to decide what someone was unsure of.
    fn awaits_lead(ledger: &Ledger, unsure: Unsure) -> bool;

    /// How many answers stand on text that this copy of the corpus lacks.
    fn waiting(ledger: &Ledger) -> usize;
}
