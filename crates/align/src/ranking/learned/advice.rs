//! What the order advises: to read on, to look again at some noes, or to stop.

use super::answers::worth;
use super::stopping::{Advice, Standing, StoppingRule};
use super::{Learned, RecallEstimate};
use goldpair_core::corpus::Pair;
use goldpair_core::judgment::Screening;

impl Learned {
    pub fn recall_estimate(&self, target: f64) -> Option<RecallEstimate> {
        let standing = self.standing()?;
        let advice = self.advice(standing, target);
        let expected_after = &self.shortlist().fit.expected_after;
        let estimate = RecallEstimate {
            excluded: self.fitter.excluded.len() as u64,
            ..self
                .tally
                .recall_estimate(standing, advice, target, self.unread(), expected_after)
        };
        Some(match advice {
            Advice::Stop => estimate.after_second_looks(self.doubted(standing).count() as u64),
            _ => estimate,
        })
    }

    /// The next no to read again, once only such noes stand in the way of the advice to stop.
    pub fn second_look(&self, target: f64, is_held: &dyn Fn(Pair) -> bool) -> Option<Pair> {
        let standing = self.standing()?;
        if self.advice(standing, target) != Advice::Stop {
            return None;
        }
        self.doubted(standing).find(|&pair| !is_held(pair))
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        let expected = self.shortlist().expected_finds();
        self.tally.standing(self.unread(), expected)
    }

    fn unread(&self) -> u64 {
        self.fitter.pair_count - self.tally.read()
    }

    fn advice(&self, standing: Standing, target: f64) -> Advice {
        if self.unread() == 0 {
            return Advice::Stop;
        }
        StoppingRule::STANDARD.advice(standing, target, |window| {
            // A slip that was mended says nothing of the unread pairs.
            let latest_first = self
                .answers
                .history()
                .iter()
                .rev()
                .filter(|&&(pair, label)| {
                    let is_mended = label.makes_candidate() && self.looks.was_read_again(pair);
                    self.fitter.offers(pair) && !is_mended
                });
            let mut noes = 0;
            let stretch = latest_first.take_while(|&&(_, label)| {
                noes += usize::from(label == Screening::No);
                noes <= window
            });
            stretch.map(|&(_, label)| f64::from(worth(label))).sum()
        })
    }

    /// With every pair read, the work is finished, and there is no advice to wait for.
    fn doubted(&self, standing: Standing) -> impl Iterator<Item = Pair> {
        let label = move |pair| self.answers.label(pair, self.answers.now());
        let is_find = move |pair| self.answers.is_accepted(pair);
        let doubted = &self.shortlist().fit.doubted;
        self.looks
            .due(doubted, standing.finds, is_find)
            .filter(move |&pair| self.unread() > 0 && label(pair) == Some(Screening::No))
    }
}
