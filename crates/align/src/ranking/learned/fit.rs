//! One refit: from the answers up to some time to new weights, a shortlist, and the finds expected
//! beyond it.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::answers::{AnswerCount, AnswerHistory};
use super::evidence::{DescribedPair, Similarities};
use super::features::Features;
use super::graph::Graph;
use super::model::Prior;
use super::pool::{PairPool, described};
use super::second_look::LEAST_DOUBTED;
use super::stopping::Expected;
use super::weights::Weights;
use goldpair_core::corpus::{Corpus, Pair, SegmentId, TopicId};
use goldpair_core::judgment::Screening;

/// Longer than the most answers that one fit can serve.
const SHORTLIST: usize = 1500;
/// So many more of each topic are held in reserve, for when the reader gets there.
const RESERVES: usize = 12;
/// The pairs that this many of the latest accepted ones suggest are looked at too.
const SUGGESTING: usize = 2000;
/// The pool widens until it holds this many pairs for each one read.
const POOL_PER_ANSWER: usize = 2;

/// What every refit of one order has in common.
pub struct Fitter {
    pub evidence: Similarities,
    /// Whose pairs are offered.
    pub segments: Range<SegmentId>,
    /// Those of their pairs that are never offered.
    pub excluded: FxHashSet<Pair>,
    /// How many are offered.
    pub pair_count: u64,
    seed: u64,
    prior: Prior,
    /// Each twice as wide as the one before.
    pools: [OnceLock<PairPool>; SegmentId::BITS as usize],
}

pub struct Fit {
    /// It knows the answers before this time.
    pub time: AnswerCount,
    pub weights: Weights,
    pub shortlist: Vec<DescribedPair>,
    /// For each topic, its best pairs after those on the shortlist, with their chances.
    reserves: Vec<Vec<(Pair, f32)>>,
    /// The finds still expected after reading 0, 1, 2… of the best pairs. The last is those outside
    /// the pool.
    pub expected_after: Vec<Expected>,
    /// The rejected pairs that would now seem likely, with their chances, likeliest first.
    pub doubted: Vec<(Pair, f32)>,
    /// The mean of pairs drawn at random, against which a pair is explained.
    pub typical: Features,
}

struct PairWithChance<'a> {
    candidate: &'a DescribedPair,
    score: f32,
    chance: f32,
}

impl Fitter {
    pub fn new(
        evidence: Similarities,
        segments: Range<SegmentId>,
        excluded: &FxHashSet<Pair>,
        seed: u64,
        prior: Prior,
    ) -> Self {
        let excluded: FxHashSet<Pair> = excluded
            .iter()
            .copied()
            .filter(|pair| segments.contains(&pair.a()))
            .collect();
        let all: u64 = segments
            .clone()
            .map(|segment| evidence.corpus.later_partners(segment).len() as u64)
            .sum();
        let pair_count = all - excluded.len() as u64;
        Self {
            evidence,
            segments,
            excluded,
            pair_count,
            seed,
            prior,
            pools: Default::default(),
        }
    }

    pub fn offers(&self, pair: Pair) -> bool {
        self.segments.contains(&pair.a()) && !self.excluded.contains(&pair)
    }

    /// The narrowest pool that has `size` pairs, or every pair.
    pub fn pool(&self, size: usize) -> &PairPool {
        let mut doublings = 0;
        loop {
            let make = || {
                PairPool::new(
                    &self.evidence,
                    self.segments.clone(),
                    &self.excluded,
                    self.evidence.nearest.width << doublings,
                    self.seed,
                )
            };
            let pool = self.pools[doublings].get_or_init(make);
            if pool.near.len() as u64 >= self.pair_count.min(size as u64) {
                return pool;
            }
            doublings += 1;
        }
    }

    pub fn fit(&self, history: &[(Pair, Screening)]) -> Fit {
        let answers = AnswerHistory::new(self.evidence.corpus.segments().len(), history);
        let graph = Graph::present(&self.evidence, &answers);
        let read = history
            .iter()
            .filter(|(pair, _)| self.offers(*pair))
            .count();
        let pool = self.pool(POOL_PER_ANSWER * read + SHORTLIST);
        let fit_weights = || {
            Weights::fit(
                &self.prior,
                graph,
                &pool.sample,
                self.pair_count - read as u64,
            )
        };
        let (weights, pointed_to) = rayon::join(fit_weights, || self.suggested(graph, pool));
        let (rejected, suggested): (Vec<_>, Vec<_>) =
            (pointed_to.into_iter()).partition(|candidate| answers.has(candidate.pair));

        let rate = |candidate| {
            let features = graph.features(candidate);
            PairWithChance {
                candidate,
                score: weights.ranking.dot(&features),
                chance: weights.chance(&features),
            }
        };
        let unread = pool
            .near
            .par_iter()
            .filter(|candidate| !answers.has(candidate.pair))
            .chain(&suggested);
        let mut ranked: Vec<PairWithChance> = unread.map(rate).collect();
        ranked.par_sort_by(|one, other| other.score.total_cmp(&one.score));

        let is_outside = |pair: Pair| {
            !answers.has(pair)
                && !pool.has(pair)
                && suggested
                    .binary_search_by_key(&pair, |candidate| candidate.pair)
                    .is_err()
        };
        let outside: Vec<f32> = pool
            .sample
            .iter()
            .filter(|drawn| is_outside(drawn.pair))
            .map(|drawn| rate(drawn).chance)
            .collect();
        let outside_count = self.pair_count - (read + ranked.len()) as u64;
        let stands_for = outside_count as f64 / outside.len().max(1) as f64;
        let beyond = Expected::default().plus(stands_for, Expected::of(outside));
        let unlisted = ranked.get(SHORTLIST..).unwrap_or_default();
        Fit {
            time: answers.now(),
            shortlist: ranked
                .iter()
                .take(SHORTLIST)
                .map(|rated| *rated.candidate)
                .collect(),
            reserves: reserves(unlisted, &self.evidence.corpus),
            expected_after: expected_after(&ranked, beyond),
            doubted: self.doubted(graph, pool, &rejected, &weights),
            typical: mean_features(graph, &pool.sample),
            weights,
        }
    }

    /// Each no is judged in hindsight, by all the other answers. Like an unread pair, it must be
    /// in the pool or among the `suggested` to have a chance.
    fn doubted(
        &self,
        graph: Graph,
        pool: &PairPool,
        suggested: &[DescribedPair],
        weights: &Weights,
    ) -> Vec<(Pair, f32)> {
        let history = graph.answers.history().iter();
        let noes = history.filter(|&&(pair, label)| label == Screening::No && self.offers(pair));
        let mut doubted: Vec<(Pair, f32)> = noes
            .filter_map(|&(pair, _)| pool.get(pair))
            .chain(suggested)
            .map(|no| (no.pair, weights.chance(&graph.features(no))))
            .filter(|&(_, chance)| chance >= LEAST_DOUBTED)
            .collect();
        doubted.sort_by(|one, other| other.1.total_cmp(&one.1));
        doubted
    }

    /// The unread and the rejected pairs outside the pool that the latest accepted pairs point to,
    /// in ascending order.
    fn suggested(&self, graph: Graph, pool: &PairPool) -> Vec<DescribedPair> {
        let accepted = graph
            .answers
            .history()
            .iter()
            .rev()
            .filter(|(pair, label)| label.makes_candidate() && self.offers(*pair));
        let mut pairs: Vec<Pair> = accepted
            .take(SUGGESTING)
            .flat_map(|&(pair, _)| graph.suggested_by(pair))
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.retain(|&pair| {
            self.offers(pair) && !graph.answers.is_accepted(pair) && !pool.has(pair)
        });
        described(&self.evidence, &pairs)
    }
}

impl Fit {
    pub fn reserves(&self, topic: TopicId) -> impl Iterator<Item = Pair> {
        self.reserves[topic].iter().map(|&(pair, _)| pair)
    }

    pub fn chance_in_reserve(&self, pair: Pair, corpus: &Corpus) -> f32 {
        let found = self.reserves[corpus.topic_of(pair.a())]
            .iter()
            .find(|(reserved, _)| *reserved == pair);
        found.map_or(0.0, |&(_, chance)| chance)
    }
}

fn reserves(ranked: &[PairWithChance], corpus: &Corpus) -> Vec<Vec<(Pair, f32)>> {
    let mut reserves = vec![Vec::new(); corpus.topics().len()];
    for &PairWithChance {
        candidate: &DescribedPair { pair, .. },
        chance,
        ..
    } in ranked
    {
        let of_topic = &mut reserves[corpus.topic_of(pair.a())];
        if of_topic.len() < RESERVES {
            of_topic.push((pair, chance));
        }
    }
    reserves
}

fn expected_after(ranked: &[PairWithChance], beyond: Expected) -> Vec<Expected> {
    let running = ranked.iter().rev().scan(beyond, |sum, rated| {
        *sum = sum.plus(1.0, Expected::of([rated.chance]));
        Some(*sum)
    });
    let mut expected: Vec<Expected> = [beyond].into_iter().chain(running).collect();
    expected.reverse();
    expected
}

fn mean_features(graph: Graph, sample: &[DescribedPair]) -> Features {
    let (sample, mut mean) = (&sample[..sample.len().min(200)], Features::ZERO);
    for candidate in sample {
        let features = graph.features(candidate);
        mean.0
            .iter_mut()
            .zip(features.0)
            .for_each(|(mean, value)| *mean += value / sample.len() as f32);
    }
    mean
}
