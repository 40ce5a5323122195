//! When stopping is advised. `training` chooses the rule's figures on many studies.

/// A chance of this size counts for about half.
const DOUBTED_CHANCE: f32 = 0.004;
/// Even the smallest chance counts for this share of itself, since a large topic has very many.
const LEAST_BELIEF: f32 = 0.1;
/// The starting weights are worth about so many finds.
const STARTING_FINDS: f64 = 100.0;
/// The latest stretch of reading holds this share of all noes.
const WINDOW_SHARE: f64 = 0.33;
/// Where the model is sure of an alignment, only reading past it shows how much lies off that
/// alignment. So the stretch holds at least so many noes, however small the study, and this many
/// for each find that the target lets go missing.
const LEAST_WINDOW: f64 = 130.0;
const WINDOW_PER_ALLOWED: f64 = 2.5;
/// The more pairs there are, the more room matches have to lie off it. So the stretch also holds
/// this share of all pairs, up to one no for each find.
const WINDOW_PER_PAIR: f64 = 0.004;
/// The most finds in that stretch: so many for each that the model still expects, and a few strays.
const RECENT_PER_EXPECTED: f64 = 0.75;
const STRAY_FINDS: f64 = 2.0;

/// The finds expected among some unread pairs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    /// The sum of the model's chances.
    pub modelled: f64,
    /// The same with the small ones discounted. The model learns from promising pairs alone, and so
    /// overrates the many hopeless ones.
    pub discounted: f64,
}

impl Expected {
    pub fn of(chances: impl IntoIterator<Item = f32>) -> Self {
        chances.into_iter().fold(Self::default(), |sum, chance| {
            let belief = (chance / (chance + DOUBTED_CHANCE)).max(LEAST_BELIEF);
            Self {
                modelled: sum.modelled + f64::from(chance),
                discounted: sum.discounted + f64::from(chance * belief),
            }
        })
    }

    /// With `other` added so many times.
    pub fn plus(self, times: f64, other: Self) -> Self {
        Self {
            modelled: (self.modelled + times * other.modelled).max(0.0),
            discounted: (self.discounted + times * other.discounted).max(0.0),
        }
    }

    /// The best guess. A model that has seen few finds has not earned the discount.
    pub fn likeliest(self, finds: f64) -> f64 {
        let doubt = STARTING_FINDS / (finds + STARTING_FINDS);
        self.discounted + doubt * (self.modelled - self.discounted)
    }
}

/// Where a study stands.
#[derive(Clone, Copy)]
pub struct Standing {
    pub finds: f64,
    pub rejected: u64,
    /// Read or not.
    pub pairs: u64,
    pub expected: Expected,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    ReadOn,
    /// Few seem to be left, but finds still come too fast to believe it. About so many more noes
    /// must first pass quietly.
    Unsettled(u64),
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoppingRule {
    /// So many times the discounted finds are feared to be missing.
    pub caution: f64,
    /// A study that has about this many finds fears as many again. A smaller one has seen fewer of
    /// the ways in which a match can look, and fears far more.
    pub finds_for_trust: f64,
}

impl StoppingRule {
    /// Its caution is a step above what `training` chooses, for text unlike the labelled sets.
    pub const STANDARD: Self = Self {
        caution: 1.25,
        finds_for_trust: 400.0,
    };

    /// Whether the target would be met even if the feared finds were missing, and one standard
    /// deviation more.
    pub fn is_met(&self, finds: f64, expected: Expected, target: f64) -> bool {
        let doubt = self.finds_for_trust / (finds + STARTING_FINDS);
        let feared = (self.caution + doubt * doubt) * expected.discounted;
        feared + feared.sqrt() <= allowed_missing(finds, target)
    }

    /// `finds_within` counts the finds in the latest stretch that holds so many noes.
    pub fn advice(
        &self,
        standing: Standing,
        target: f64,
        finds_within: impl Fn(usize) -> f64,
    ) -> Advice {
        if !self.is_met(standing.finds, standing.expected, target) {
            return Advice::ReadOn;
        }
        // A low target allows many to be missing, and calls for no longer proof than the usual one.
        let allowed = allowed_missing(standing.finds, target);
        let usual = allowed_missing(standing.finds, 0.95);
        let for_allowed = (WINDOW_PER_ALLOWED * allowed.min(usual)).max(allowed);
        let for_pairs = (WINDOW_PER_PAIR * standing.pairs as f64).min(standing.finds);
        let least = for_allowed.max(for_pairs).max(LEAST_WINDOW);
        let window = (standing.rejected as f64 * WINDOW_SHARE).max(least) as usize;
        let most = RECENT_PER_EXPECTED * standing.expected.modelled + STRAY_FINDS;
        if finds_within(window) <= most {
            return Advice::Stop;
        }
        let quiet = Vec::from_iter(1..window).partition_point(|&noes| finds_within(noes) <= most);
        Advice::Unsettled((window - quiet) as u64)
    }
}

/// How many finds may stay unread at a recall of `target`.
fn allowed_missing(finds: f64, target: f64) -> f64 {
    finds * (1.0 - target) / target
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_chances_are_discounted_but_never_to_nothing() {
        let believed = |chance: f32| Expected::of([chance]).discounted as f32 / chance;
        assert!(believed(0.5) > 0.98);
        assert!((believed(DOUBTED_CHANCE) - 0.5).abs() < 1e-6);
        assert!((believed(1e-7) - LEAST_BELIEF).abs() < 1e-6);
    }

    #[test]
    fn a_small_study_needs_a_wider_margin_for_the_same_estimate() {
        let is_met = |finds: f64| {
            let expected = Expected {
                modelled: finds / 50.0,
                discounted: finds / 100.0,
            };
            StoppingRule::STANDARD.is_met(finds, expected, 0.95)
        };
        assert!(is_met(1000.0) && !is_met(100.0));
    }

    #[test]
    fn recent_finds_speak_against_a_model_that_expects_few() {
        let advice = |finds: f64, modelled: f64, recent: f64| {
            let standing = Standing {
                finds,
                rejected: 300,
                pairs: 10_000,
                expected: Expected {
                    modelled,
                    discounted: 0.0,
                },
            };
            StoppingRule::STANDARD.advice(standing, 0.95, |_| recent)
        };
        assert_eq!(advice(400.0, 5.0, 20.0), Advice::Unsettled(130));
        assert_eq!(advice(2000.0, 5.0, 20.0), Advice::Unsettled(263));
        assert_eq!(advice(2000.0, 40.0, 20.0), Advice::Stop);
        assert_eq!(advice(400.0, 5.0, 2.0), Advice::Stop);
    }

    #[test]
    fn a_short_text_is_read_well_past_its_alignment_and_the_wait_counts_down() {
        let advice = |rejected: u64| {
            let standing = Standing {
                finds: 19.0,
                rejected,
                pairs: 500,
                expected: Expected::default(),
            };
            let finds_within = |noes| if noes as u64 > rejected { 19.0 } else { 0.0 };
            StoppingRule::STANDARD.advice(standing, 0.95, finds_within)
        };
        let expected = [Advice::Unsettled(100), Advice::Unsettled(10), Advice::Stop];
        assert_eq!([30, 120, 130].map(advice), expected);
    }

    #[test]
    fn more_pairs_need_a_longer_stretch_but_never_more_noes_than_finds() {
        let advice = |pairs| {
            let standing = Standing {
                finds: 400.0,
                rejected: 50,
                pairs,
                expected: Expected::default(),
            };
            StoppingRule::STANDARD.advice(standing, 0.95, |_| 20.0)
        };
        let expected = [130, 200, 400].map(Advice::Unsettled);
        assert_eq!([10_000, 50_000, 9_000_000].map(advice), expected);
    }
}
