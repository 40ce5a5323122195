//! The answers in their order, arranged so that any earlier moment can be looked at.

use rustc_hash::FxHashMap;

use goldpair_core::corpus::{Pair, SegmentId};
use goldpair_core::judgment::Screening;

/// A number of answers given, and so the position of the next.
pub type AnswerCount = usize;

/// How much of a find an answer is. Most maybes turn out to share only a detail.
pub fn worth(label: Screening) -> f32 {
    match label {
        Screening::Yes => 1.0,
        Screening::Maybe => 0.25,
        Screening::No => 0.0,
    }
}

#[derive(Clone, Copy)]
pub struct Partner {
    pub segment: SegmentId,
    pub worth: f32,
    time: AnswerCount,
}

pub struct AnswerHistory {
    history: Vec<(Pair, Screening)>,
    times: FxHashMap<Pair, AnswerCount>,
    accepted: Vec<Vec<Partner>>,
    rejected: Vec<Vec<AnswerCount>>,
}

impl AnswerHistory {
    /// Of several answers for one pair, the last stands.
    pub fn new(segment_count: usize, history: &[(Pair, Screening)]) -> Self {
        let last: FxHashMap<Pair, AnswerCount> = history
            .iter()
            .enumerate()
            .map(|(time, &(pair, _))| (pair, time))
            .collect();
        let mut answers = Self {
            history: Vec::with_capacity(history.len()),
            times: FxHashMap::with_capacity_and_hasher(history.len(), Default::default()),
            accepted: vec![Vec::new(); segment_count],
            rejected: vec![Vec::new(); segment_count],
        };
        let standing = history
            .iter()
            .enumerate()
            .filter(|(time, (pair, _))| last[pair] == *time);
        standing.for_each(|(_, &(pair, label))| answers.push(pair, label));
        answers
    }

    pub fn history(&self) -> &[(Pair, Screening)] {
        &self.history
    }

    pub fn now(&self) -> AnswerCount {
        self.history.len()
    }

    pub fn time_of(&self, pair: Pair) -> Option<AnswerCount> {
        self.times.get(&pair).copied()
    }

    pub fn has(&self, pair: Pair) -> bool {
        self.times.contains_key(&pair)
    }

    /// The pair must have no answer yet.
    pub fn push(&mut self, pair: Pair, label: Screening) {
        let time = self.now();
        self.history.push((pair, label));
        self.times.insert(pair, time);
        for (side, segment) in [(pair.a(), pair.b()), (pair.b(), pair.a())] {
            if label.makes_candidate() {
                self.accepted[side as usize].push(Partner {
                    segment,
                    worth: worth(label),
                    time,
                });
            } else {
                self.rejected[side as usize].push(time);
            }
        }
    }

    /// Later answers move up by one.
    pub fn remove(&mut self, time: AnswerCount) {
        let mut undone = self.history.split_off(time);
        for &(pair, label) in &undone {
            self.times.remove(&pair);
            for side in pair.sides() {
                if label.makes_candidate() {
                    self.accepted[side as usize].pop();
                } else {
                    self.rejected[side as usize].pop();
                }
            }
        }
        undone
            .drain(1..)
            .for_each(|(pair, label)| self.push(pair, label));
    }

    /// The partners accepted before `time`, oldest first.
    pub fn partners(&self, segment: SegmentId, time: AnswerCount) -> &[Partner] {
        let all = &self.accepted[segment as usize];
        &all[..all.partition_point(|partner| partner.time < time)]
    }

    pub fn rejections(&self, segment: SegmentId, time: AnswerCount) -> usize {
        self.rejected[segment as usize].partition_point(|&given| given < time)
    }

    pub fn is_accepted(&self, pair: Pair) -> bool {
        self.label(pair, self.now())
            .is_some_and(Screening::makes_candidate)
    }

    pub fn label(&self, pair: Pair, time: AnswerCount) -> Option<Screening> {
        self.time_of(pair)
            .filter(|&given| given < time)
            .map(|given| self.history[given].1)
    }
}
