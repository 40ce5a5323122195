//! The model's estimate of recall, and the advice to stop.

use super::answers::worth;
use super::stopping::{Advice, Expected, Standing, StoppingRule};
use goldpair_core::judgment::Screening;
use goldpair_text::phrase::count;

/// Before this many answers, and without both a find and some rejections, there is no estimate.
const LEAST_READ: u64 = 30;
const LEAST_REJECTED: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecallEstimate {
    pub read: u64,
    /// Pairs answered yes or maybe.
    pub found: u64,
    pub has_maybes: bool,
    /// Candidates of which nobody has said whether they are finds. They count neither as found nor
    /// as missing.
    pub excluded: u64,
    /// How many finds the model expects among the unread pairs.
    pub estimated_missing: f64,
    pub estimated_recall: f64,
    /// About how many more pairs until it advises stopping.
    pub pairs_left: u64,
    pub advises_stop: bool,
    /// The estimate passes the target, but finds still come too fast to believe it.
    pub is_unsettled: bool,
    /// The advice waits only for a second look at so many rejected pairs.
    pub second_looks: u64,
}

impl RecallEstimate {
    /// Holds the advice back until so many pairs have been read again.
    pub(super) fn after_second_looks(self, second_looks: u64) -> Self {
        Self {
            second_looks,
            pairs_left: second_looks,
            advises_stop: second_looks == 0,
            ..self
        }
    }

    /// What a reader needs, beside the count of finds, to arrive at the estimate.
    pub fn weighting(&self) -> String {
        let maybes = self
            .has_maybes
            .then(|| "a maybe counts as a quarter".to_owned());
        let excluded = (self.excluded > 0)
            .then(|| format!("not counting {}", count(self.excluded, "shortlisted pair")));
        let remarks: Vec<String> = maybes.into_iter().chain(excluded).collect();
        if remarks.is_empty() {
            String::new()
        } else {
            format!(" ({})", remarks.join("; "))
        }
    }
}

/// How often each label was given.
#[derive(Clone, Copy, Default)]
pub struct LabelCounts([u64; 3]);

impl LabelCounts {
    pub fn add(&mut self, label: Screening) {
        self.0[label as usize] += 1;
    }

    pub fn remove(&mut self, label: Screening) {
        self.0[label as usize] -= 1;
    }

    pub fn of(self, label: Screening) -> u64 {
        self.0[label as usize]
    }

    fn finds(self) -> f64 {
        self.of(Screening::Yes) as f64
            + self.of(Screening::Maybe) as f64 * f64::from(worth(Screening::Maybe))
    }

    pub fn read(self) -> u64 {
        self.0.iter().sum()
    }

    /// Nothing until there is enough to go by.
    pub fn standing(self, unread: u64, expected: Expected) -> Option<Standing> {
        let rejected = self.of(Screening::No);
        let is_early = unread > 0 && (self.read() < LEAST_READ || rejected < LEAST_REJECTED);
        (self.read() > rejected && !is_early).then(|| Standing {
            finds: self.finds(),
            rejected,
            pairs: self.read() + unread,
            expected,
        })
    }

    /// `expected_after` is how the expected finds fall with reading.
    pub fn recall_estimate(
        self,
        standing: Standing,
        advice: Advice,
        target: f64,
        unread: u64,
        expected_after: &[Expected],
    ) -> RecallEstimate {
        let missing = standing.expected.likeliest(standing.finds);
        let missing = missing.min(unread as f64);
        let pairs_left = match advice {
            Advice::ReadOn => pairs_until_met(standing, target, expected_after, unread),
            Advice::Unsettled(stretch) => stretch.min(unread),
            Advice::Stop => 0,
        };
        RecallEstimate {
            read: self.read(),
            found: self.read() - standing.rejected,
            has_maybes: self.of(Screening::Maybe) > 0,
            excluded: 0,
            estimated_missing: missing,
            estimated_recall: standing.finds / (standing.finds + missing),
            pairs_left,
            advises_stop: advice == Advice::Stop,
            is_unsettled: matches!(advice, Advice::Unsettled(_)),
            second_looks: 0,
        }
    }
}

/// The reading that brings the expected finds down to what the rule tolerates.
fn pairs_until_met(now: Standing, target: f64, expected_after: &[Expected], unread: u64) -> u64 {
    let is_met = |left: Expected| {
        let found = (now.expected.discounted - left.discounted).max(0.0);
        StoppingRule::STANDARD.is_met(now.finds + found, left, target)
    };
    let done = expected_after.partition_point(|left| left.modelled > now.expected.modelled);
    let in_pool = expected_after[done..].partition_point(|&left| !is_met(left)) as u64;
    // Outside the pool there is no order yet, so its finds are taken to be evenly spread.
    let outside = expected_after.last().copied().unwrap_or_default();
    let left_after = |percent: u64| outside.plus(percent as f64 / -100.0, outside);
    let percent = (0..100).find(|&percent| is_met(left_after(percent)));
    let beyond = percent.unwrap_or(100) * unread.saturating_sub(in_pool) / 100;
    (in_pool + beyond).clamp(1, unread.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advice_waits_for_evidence_and_for_a_margin() {
        let expected = |finds| Expected {
            modelled: finds,
            discounted: finds,
        };
        let recall_estimate = |tally, missing| {
            let counts = LabelCounts(tally);
            let standing = counts.standing(9000, expected(missing))?;
            let advice = StoppingRule::STANDARD.advice(standing, 0.95, |_| 0.0);
            let after = [20.0, 15.0, 10.0, 1.0, 0.0].map(expected);
            Some(counts.recall_estimate(standing, advice, 0.95, 9000, &after))
        };
        for too_early in [[5, 0, 5], [90, 0, 0], [0, 0, 90]] {
            assert_eq!(recall_estimate(too_early, 0.0), None);
        }
        let barely = recall_estimate([200, 0, 300], 10.0).unwrap();
        assert!(barely.estimated_recall > 0.95 && !barely.advises_stop && barely.pairs_left == 1);
        let safely = recall_estimate([200, 0, 300], 2.0).unwrap();
        assert!(safely.advises_stop && safely.pairs_left == 0 && safely.weighting().is_empty());
        let doubting = recall_estimate([80, 40, 300], 10.0).unwrap();
        assert!(doubting.estimated_recall == 0.9 && doubting.weighting().contains("a quarter"));
    }
}
