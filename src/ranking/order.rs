//! The order in which a screener meets the pairs.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::filtered::Filtered;
use super::learned::{Learned, Prior};
use super::links::{Link, Links};
use super::{Cutoff, Explanation, RecallEstimate};
use crate::corpus::{Corpus, Pair, SegmentId, TopicId};
use crate::judgment::Screening;

#[derive(Clone, Copy, Debug)]
pub struct OrderSettings {
    pub cutoff: Cutoff,
    pub seed: u64,
    /// Only this topic's pairs are offered.
    pub topic: Option<TopicId>,
}

pub struct Order(Kind);

enum Kind {
    Filtered(Box<Filtered>),
    Learned(Box<Learned>),
}

impl Order {
    /// `history` is the standing answers, oldest first.
    pub fn new(
        corpus: &Arc<Corpus>,
        settings: OrderSettings,
        history: &[(Pair, Screening)],
    ) -> Self {
        Self::without(corpus, settings, history, &FxHashSet::default())
    }

    /// An order that never offers the `excluded` pairs, and leaves them out of its estimate of recall.
    pub fn without(
        corpus: &Arc<Corpus>,
        settings: OrderSettings,
        history: &[(Pair, Screening)],
        excluded: &FxHashSet<Pair>,
    ) -> Self {
        Self::with_prior(corpus, settings, history, excluded, Prior::STARTING)
    }

    pub(super) fn with_prior(
        corpus: &Arc<Corpus>,
        settings: OrderSettings,
        history: &[(Pair, Screening)],
        excluded: &FxHashSet<Pair>,
        prior: Prior,
    ) -> Self {
        let segments = settings.topic.map_or(corpus.segments(), |topic| {
            corpus.topics()[topic].segments.clone()
        });
        Self(match settings.cutoff.threshold {
            Some(_) => Kind::Filtered(Box::new(Filtered::new(
                corpus,
                settings.cutoff,
                segments,
                history,
                excluded,
            ))),
            None => Kind::Learned(Box::new(Learned::new(
                corpus,
                segments,
                excluded,
                settings.seed,
                prior,
                history,
            ))),
        })
    }

    /// The best unread pair that is not held back. Asking changes nothing.
    pub fn next(&mut self, is_held: &dyn Fn(Pair) -> bool) -> Option<Pair> {
        match &mut self.0 {
            Kind::Filtered(order) => order.next(is_held),
            Kind::Learned(order) => order.next(is_held),
        }
    }

    /// Takes in an answer, also for a pair that it did not offer or that had another answer.
    pub fn learn(&mut self, pair: Pair, label: Screening) {
        match &mut self.0 {
            Kind::Filtered(order) => order.learn(pair),
            Kind::Learned(order) => order.learn(pair, label),
        }
    }

    /// Takes an answer back, so that the pair is unread again and comes next.
    pub fn forget(&mut self, pair: Pair) {
        match &mut self.0 {
            Kind::Filtered(order) => order.forget(pair),
            Kind::Learned(order) => order.forget(pair),
        }
    }

    /// Favours the pairs across each link's two lists, in place of all earlier links.
    pub fn lift(&mut self, links: Vec<Link>) {
        match &mut self.0 {
            Kind::Filtered(order) => order.links = Links::new(links),
            Kind::Learned(order) => order.lift(Links::new(links)),
        }
    }

    /// The segment's likeliest unread pairs, best first.
    pub fn partners(&self, segment: SegmentId, count: usize) -> Vec<Pair> {
        match &self.0 {
            Kind::Filtered(order) => order.partners(segment, count),
            Kind::Learned(order) => order.partners(segment, count),
        }
    }

    /// Why the pair stands where it does. A hard filter has nothing to explain.
    pub fn explain(&self, pair: Pair) -> Option<Explanation> {
        self.learned()?.explain(pair)
    }

    /// How far the work is from a recall of `target`. Nothing under a hard filter, or before there is evidence.
    pub fn recall_estimate(&self, target: f64) -> Option<RecallEstimate> {
        self.learned()?.recall_estimate(target)
    }

    fn learned(&self) -> Option<&Learned> {
        match &self.0 {
            Kind::Filtered(_) => None,
            Kind::Learned(order) => Some(order),
        }
    }
}
