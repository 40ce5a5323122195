//! A hidden Markov model in which each segment of one text draws on one segment of the other, or
//! on none. How often it stays, steps, jumps and draws on nothing is learned from the text itself.

/// How often the weights are fitted anew.
const REFITS: usize = 3;
/// How many steps' worth of trust the starting shares have.
const TRUST: f64 = 10.0;
/// The kinds of step: to stay, to go one, two or three ahead, up to six ahead, up to two back, and
/// anywhere. Each has its starting share.
const STEP_SHARES: [f64; 7] = [0.25, 0.4, 0.12, 0.06, 0.04, 0.03, 0.1];
/// The starting chance of drawing on nothing: after a link, and after nothing.
const UNLINKED: [f64; 2] = [0.25, 0.5];
/// A source gives rise to at most so many times its own length, plus so many characters.
const MOST_GROWTH: f64 = 1.5;
const SPARE_LENGTH: f64 = 60.0;
/// Even in a shorter text, a jump is spread over this many places.
const FEWEST_PLACES: usize = 8;
/// The place of a state that has lost track of the source.
const NOWHERE: usize = usize::MAX / 4;

/// A segment, and the sources on which it may draw.
pub struct Drawer {
    pub length: f32,
    /// Their places in ascending order, each with its log odds against drawing on none.
    pub sources: Vec<(usize, f32)>,
}

pub struct Posterior {
    /// For each drawer, the chance of each of its sources.
    pub chances: Vec<Vec<f32>>,
    /// The log-likelihood that each segment gains from the order, against a model without one.
    pub gain_from_order: f32,
}

/// At one place in the source: the weight of drawing on it, and of resting there with no link.
type StateWeights = [f64; 2];

struct Chain<'a> {
    drawers: &'a [Drawer],
    /// How many places a jump is spread over.
    places: f64,
    step_shares: [f64; 7],
    unlinked: [f64; 2],
    /// For each source, what is taken off its log odds so that too many do not draw on it.
    tolls: Vec<f64>,
}

/// What one pass expects of the steps.
#[derive(Default)]
struct Counts {
    steps: [f64; 7],
    /// After a link and after none: how often a link follows, and how often none.
    next: [[f64; 2]; 2],
}

pub fn posterior(drawers: &[Drawer], source_lengths: &[f32]) -> Posterior {
    let mut chain = Chain {
        drawers,
        places: source_lengths.len().max(FEWEST_PLACES) as f64,
        step_shares: STEP_SHARES,
        unlinked: UNLINKED,
        tolls: vec![0.0; source_lengths.len()],
    };
    for _ in 0..REFITS {
        let (posterior, counts) = chain.pass();
        chain.refit(&counts);
        chain.charge(&posterior, source_lengths);
    }
    chain.pass().0
}

fn kind_of_step(from: usize, to: usize) -> usize {
    match to as isize - from as isize {
        ahead @ 0..=3 => ahead as usize,
        4..=6 => 4,
        -2..=-1 => 5,
        _ => 6,
    }
}

/// Where a state rests when the next segment draws on nothing.
fn resting_place(states: &[(usize, f64)], place: usize) -> usize {
    let found = states.binary_search_by_key(&place, |&(place, _)| place);
    found.unwrap_or(states.len() - 1)
}

impl Chain<'_> {
    /// Each place with the odds of drawing on it, and last `NOWHERE`.
    fn states(&self, drawer: &Drawer) -> Vec<(usize, f64)> {
        let odds = |&(place, log_odds): &(usize, f32)| {
            (place, (f64::from(log_odds) - self.tolls[place]).exp())
        };
        let sources = drawer.sources.iter().map(odds);
        sources.chain([(NOWHERE, 0.0)]).collect()
    }

    /// The weight of a step of each kind to one place.
    fn step_weights(&self) -> [f64; 7] {
        let widths = [1.0, 1.0, 1.0, 1.0, 3.0, 2.0, self.places];
        std::array::from_fn(|kind| self.step_shares[kind] / widths[kind])
    }

    /// The weight with which a state goes on to a link, and to none.
    fn leaving(&self, [linked, resting]: StateWeights) -> StateWeights {
        let to_none = linked * self.unlinked[0] + resting * self.unlinked[1];
        [linked + resting - to_none, to_none]
    }

    /// Each segment's weights given those before it, and what they summed to before scaling.
    fn forward(&self, states: &[Vec<(usize, f64)>]) -> Vec<(Vec<StateWeights>, f64)> {
        let step_weights = self.step_weights();
        let mut rows: Vec<(Vec<StateWeights>, f64)> = Vec::with_capacity(states.len());
        for (row, own) in states.iter().enumerate() {
            let mut weights = vec![[0.0; 2]; own.len()];
            if row == 0 {
                for (weight, &(place, odds)) in weights.iter_mut().zip(own) {
                    // Two texts tend to begin together.
                    let opening = [0.35, 0.12].get(place).unwrap_or(&0.0) + 0.5 / self.places;
                    let [to_link, to_none] = self.leaving([opening, 0.0]);
                    *weight = [to_link * odds, to_none];
                }
            } else {
                for (&(from, _), &before) in states[row - 1].iter().zip(&rows[row - 1].0) {
                    let [to_link, to_none] = self.leaving(before);
                    weights[resting_place(own, from)][1] += to_none;
                    for (weight, &(to, odds)) in weights.iter_mut().zip(own) {
                        weight[0] += to_link * step_weights[kind_of_step(from, to)] * odds;
                    }
                }
            }
            let total: f64 = weights.as_flattened().iter().sum();
            for weight in weights.as_flattened_mut() {
                *weight /= total;
            }
            rows.push((weights, total));
        }
        rows
    }

    fn pass(&self) -> (Posterior, Counts) {
        let states: Vec<_> = self.drawers.iter().map(|it| self.states(it)).collect();
        let forward = self.forward(&states);
        let step_weights = self.step_weights();
        let mut counts = Counts::default();
        let mut chances = vec![Vec::new(); states.len()];
        let mut after: Vec<StateWeights> = Vec::new();
        for (row, own) in states.iter().enumerate().rev() {
            let mut backward = vec![[1.0; 2]; own.len()];
            if let Some((next, (_, total))) = states.get(row + 1).zip(forward.get(row + 1)) {
                for (state, &(from, _)) in own.iter().enumerate() {
                    let here = forward[row].0[state];
                    let [to_link, _] = self.leaving(here);
                    let mut linking = 0.0;
                    for (&(to, odds), [rest, _]) in next.iter().zip(&after) {
                        let kind = kind_of_step(from, to);
                        let weight = step_weights[kind] * odds * rest / total;
                        counts.steps[kind] += to_link * weight;
                        linking += weight;
                    }
                    let resting = after[resting_place(next, from)][1] / total;
                    for (was, unlinked) in self.unlinked.into_iter().enumerate() {
                        let onward = [(1.0 - unlinked) * linking, unlinked * resting];
                        backward[state][was] = onward[0] + onward[1];
                        counts.next[was][0] += here[was] * onward[0];
                        counts.next[was][1] += here[was] * onward[1];
                    }
                }
            }
            let both = forward[row].0.iter().zip(&backward).take(own.len() - 1);
            chances[row] = both.map(|(to, from)| (to[0] * from[0]) as f32).collect();
            after = backward;
        }
        let mut gained = 0.0;
        for (own, (_, total)) in states.iter().zip(&forward) {
            let mean_odds = own.iter().map(|(_, odds)| odds).sum::<f64>() / self.places;
            gained += (total / (0.3 + 0.7 * mean_odds)).ln();
        }
        let posterior = Posterior {
            chances,
            // A few segments show little order, however well they fit.
            gain_from_order: gained as f32 / (states.len() + 3) as f32,
        };
        (posterior, counts)
    }

    fn refit(&mut self, counts: &Counts) {
        let steps = counts.steps.iter().sum::<f64>() + TRUST;
        self.step_shares =
            std::array::from_fn(|kind| (counts.steps[kind] + TRUST * STEP_SHARES[kind]) / steps);
        self.unlinked = std::array::from_fn(|was| {
            let [linked, unlinked] = counts.next[was];
            (unlinked + TRUST * UNLINKED[was]) / (linked + unlinked + TRUST)
        });
    }

    /// Without this, one source that is a little like everything would take a whole text.
    fn charge(&mut self, posterior: &Posterior, source_lengths: &[f32]) {
        let mut drawn = vec![1.0; source_lengths.len()];
        for (drawer, chances) in self.drawers.iter().zip(&posterior.chances) {
            for (&(place, _), chance) in drawer.sources.iter().zip(chances) {
                drawn[place] += f64::from(chance * drawer.length);
            }
        }
        for ((toll, drawn), &length) in self.tolls.iter_mut().zip(drawn).zip(source_lengths) {
            let most = MOST_GROWTH * f64::from(length) + SPARE_LENGTH;
            *toll = (*toll + (drawn / most).ln()).max(0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_without_a_clue_is_placed_by_its_neighbours() {
        let drawer = |row: usize| Drawer {
            length: 50.0,
            sources: (0..12)
                .map(|place| match (row, place) {
                    (5, _) => (place, 0.0),
                    _ if place == row => (place, 5.0),
                    _ => (place, -1.0),
                })
                .collect(),
        };
        let found = posterior(&Vec::from_iter((0..12).map(drawer)), &[50.0; 12]);
        assert!(found.chances[5][5] > 0.7, "{:?}", found.chances[5]);
        assert!(found.gain_from_order > 0.6);
        for chances in found.chances {
            assert!(chances.iter().sum::<f32>() <= 1.001);
        }
    }
}
