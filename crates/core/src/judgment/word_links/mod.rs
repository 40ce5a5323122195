//! The kind of study in which the words and spans of each given pair are linked.

mod state;
mod stored;
mod tokens;

use rustc_hash::FxHashSet;

pub use state::{LinkAnswer, LinkOutcome, LinkState};
pub use stored::{LinkedPair, ProposalUse, WordLink, WordLinkBatch};
pub use tokens::{PairTokens, TokenPairs};

use super::kind::{Grain, Kind, Nouns};
use super::{
    Action, AnswerMode, LabelDefinition, Ledger, Name, Phase, Scale, Scheme, Tally, Unsure,
};
use crate::corpus::{Corpus, Pair, TopicId};

pub const SURE_LINK: &str = "sure";
pub const POSSIBLE_LINK: &str = "possible";

impl Scheme {
    /// The field's two labels for a link. Only a sure one counts as a match.
    pub fn of_word_links() -> Self {
        let label = |name: &str, aligned, key, meaning: &str| LabelDefinition {
            name: name.into(),
            words: None,
            aligned,
            key,
            meaning: meaning.into(),
            mirror: None,
        };
        let labels = vec![
            label(SURE_LINK, true, '1', "The words say the same"),
            label(
                POSSIBLE_LINK,
                false,
                '2',
                "They say the same only loosely, or only here",
            ),
        ];
        Self::new("Which words say the same?".into(), Scale::Nominal, labels)
    }
}

/// What the ledger knows of the links within pairs.
#[derive(Clone, Copy)]
pub struct WordLinks<'a> {
    ledger: &'a Ledger,
}

impl Ledger {
    pub fn word_links(&self) -> WordLinks<'_> {
        WordLinks { ledger: self }
    }
}

impl<'a> WordLinks<'a> {
    pub fn tokens(self, pair: Pair) -> PairTokens {
        PairTokens::of(self.ledger.corpus(), self.ledger.design().tokenizer, pair)
    }

    /// Of every pair, in corpus order.
    pub fn states_in(self, round: &'a str) -> impl Iterator<Item = (Pair, LinkState<'a>)> {
        let pairs = self.ledger.corpus().given_pairs();
        pairs.map(move |pair| (pair, self.state_in(round, pair)))
    }

    /// What this person saves to give the pair these links.
    pub fn linked_pair(
        self,
        round: &str,
        (person, phase): (&Name, Phase),
        pair: Pair,
        mut links: Vec<WordLink>,
    ) -> LinkedPair {
        let state = self.state_in(round, pair);
        let [a, b] = self.ledger.corpus().keys_of(pair);
        links.sort_unstable();
        links.dedup();
        LinkedPair {
            a,
            b,
            links,
            replaces: state.replaced_by(person, phase),
            saw: match phase {
                Phase::Adjudication => state.finished_ids(),
                _ => Vec::new(),
            },
            reason: None,
            proposals: None,
        }
    }

    /// What must be saved before people's links are shown side by side, unless that has been done
    /// or they are alike.
    pub fn opening(self, pair: Pair) -> Option<Action> {
        let state = self.state(pair);
        let tokens = self.tokens(pair);
        let versions = state.finished.iter();
        let versions = versions.map(|it| tokens.token_pairs(it.links(), self.ledger.scheme()));
        let is_dispute = state.was_shown() || super::settlement::disagree(versions);
        let [a, b] = self.ledger.corpus().keys_of(pair);
        let saw = state.finished_ids();
        (is_dispute && !state.has_shown_everybody()).then_some(Action::WordLinksOpened {
            a,
            b,
            saw,
        })
    }
}

pub(super) struct WordLinkKind;

impl Kind for WordLinkKind {
    type Item = Pair;

    const NOUNS: Nouns = Nouns {
        item: "pair",
        answered: "pair",
    };
    const GRAIN: Grain = Grain::Tokens;

    fn item_at(_: &Corpus, anchor: Pair) -> Pair {
        anchor
    }

    /// An answer is a finished pair, and a pair with a link counts as a match.
    fn tally_of(ledger: &Ledger, pairs: &mut dyn Iterator<Item = Pair>) -> Tally {
        let mut tally = Tally::default();
        for state in pairs.map(|pair| ledger.word_links().state(pair)) {
            tally.candidates += 1;
            tally.offered += 1;
            tally.read += i64::from(!state.finished.is_empty() || !state.rulings.is_empty());
            tally.conflicted += i64::from(!state.conflicts.is_empty());
            match state.outcome {
                LinkOutcome::Open => tally.awaiting += 1,
                LinkOutcome::Disputed => tally.disputes += 1,
                LinkOutcome::Settled(gold, basis) => {
                    tally.count_settled(!gold.links().is_empty(), basis);
                }
            }
            for answer in state.finished.iter().chain(&state.rulings) {
                let mut counts = tally.answer_counts(answer.author(), answer.batch.phase);
                let proposals = answer.saved.proposals;
                counts.answers += 1;
                counts.offered += 1;
                counts.accepted += i64::from(!answer.links().is_empty());
                counts.imported += i64::from(answer.batch.via == AnswerMode::Import);
                counts.as_proposed += i64::from(proposals.is_some_and(ProposalUse::is_unchanged));
                tally.set_answer_counts(answer.author(), answer.batch.phase, counts);
            }
            for person in state.due() {
                tally.count_due(person, Phase::Alignment);
            }
        }
        tally
    }

    fn spares(ledger: &Ledger, pair: Pair, person: &Name) -> bool {
        ledger.word_links().state(pair).spares(person)
    }

    fn answerers<'a>(ledger: &'a Ledger, round: &str, pair: Pair) -> Vec<(&'a Name, u64)> {
        let finished = ledger.word_links().state_in(round, pair).finished;
        let with_clock = |answer: LinkAnswer<'a>| (answer.author(), answer.authored.record.clock);
        finished.into_iter().map(with_clock).collect()
    }

    fn left_in(ledger: &Ledger, topic: TopicId, person: &Name, phase: Phase) -> i64 {
        super::pair_kind::PairKind::left_in(ledger, topic, person, phase)
    }

    fn is_put_aside(ledger: &Ledger, unsure: Unsure) -> bool {
        let state = ledger.word_links().state(unsure.pair);
        unsure.phase == Phase::Alignment && state.awaits(unsure.person)
    }

    fn awaits_lead(ledger: &Ledger, unsure: Unsure) -> bool {
        let state = ledger.word_links().state(unsure.pair);
        state.gold().is_none() && state.answer_of(unsure.person, unsure.phase).is_none()
    }

    fn waiting(ledger: &Ledger) -> usize {
        if ledger.unmatched_entries == 0 {
            return 0;
        }
        let mut waiting = FxHashSet::default();
        for authored in ledger.log().records() {
            if let Action::WordLinks(batch) = &authored.record.action
                && !ledger.log().is_undone(authored)
            {
                let keys = batch.pairs.iter().map(|saved| [&saved.a, &saved.b]);
                let absent = keys.filter(|&keys| ledger.corpus().pair_with_keys(keys).is_none());
                waiting
                    .extend(absent.map(|keys| (&authored.author, &batch.round, batch.phase, keys)));
            }
        }
        waiting.len()
    }
}
