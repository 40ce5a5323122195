//! Aligns two texts that run in the same order, by a forward-backward pass over their groups.

use super::band::{Band, Point, first_path};
use super::model::LinkModel;
use super::scores::GroupScores;
use super::shapes::SHAPES;
use super::{Alignment, Proposal};
use goldpair_core::corpus::{Group, Pair, SegmentId};

/// The width of the band around a first guess, and around an earlier alignment.
const FIRST_MARGIN: usize = 60;
const LATER_MARGIN: usize = 12;
/// The band is not widened past this many points, or this many for each segment.
const MOST_POINTS: usize = 500_000;
const MOST_POINTS_A_SEGMENT: usize = 120;
/// The log weight of a further segment without a counterpart, right after one. Such runs are
/// common: a caption, a passage that was left out.
const LONGER_GAP: f64 = -1.8;
/// What it costs to begin a gap, beyond its share among the groups. A segment in a gap need fit
/// nothing, so gaps would otherwise take over wherever the lengths fit badly and few words are
/// known. They would then teach no words, and their share would grow with each round.
const GAP_COST: f64 = 2.0;
/// What each group costs when the path is chosen. It keeps many doubtful groups from outweighing
/// one sure one.
const GROUP_COST: f32 = 0.3;
const LEAST_PROBABILITY: f32 = 0.002;

/// What the last group was: linked, a left segment alone, or a right one alone. These are also the
/// places of the shapes `(1, 1)`, `(1, 0)` and `(0, 1)`.
const STATES: usize = 3;

/// Also gives the path, as a guide for the next time.
pub fn align(
    model: &LinkModel,
    segments: [&[SegmentId]; 2],
    earlier: Option<&[Point]>,
) -> (Alignment, Vec<Point>) {
    let mut margin = if earlier.is_some() {
        LATER_MARGIN
    } else {
        FIRST_MARGIN
    };
    let mut path = earlier.map_or_else(
        || first_path(&model.tokens_of(segments[0]), &model.tokens_of(segments[1])),
        <[_]>::to_vec,
    );
    let most_points =
        MOST_POINTS.max(MOST_POINTS_A_SEGMENT * (segments[0].len() + segments[1].len()));
    loop {
        let band = Band::around(&path, margin);
        let lattice = Lattice::new(
            &band,
            &GroupScores::new(model, segments, &band),
            segments.map(<[_]>::len),
        );
        let (alignment, found) = lattice.decode(segments);
        if !band.is_tight_for(&found) || 2 * band.size() > most_points {
            return (alignment, found);
        }
        path = found;
        margin *= 2;
    }
}

/// A group that is likely enough to consider.
struct LikelyGroup {
    end: Point,
    shape: usize,
    probability: f32,
}

struct Lattice<'a> {
    band: &'a Band,
    end: Point,
    log_likelihood: f64,
    /// In the order of their ends.
    candidates: Vec<LikelyGroup>,
}

fn start_of((left, right): Point, shape: usize) -> Option<Point> {
    let (lefts, rights) = SHAPES[shape].0;
    Some((left.checked_sub(lefts)?, right.checked_sub(rights)?))
}

fn state_after(shape: usize) -> usize {
    if shape < STATES { shape } else { 0 }
}

/// The logarithm of the sum of two exponentials.
fn log_add(one: f64, other: f64) -> f64 {
    let (low, high) = if one < other {
        (one, other)
    } else {
        (other, one)
    };
    if high - low < 12.0 {
        high + f64::from(((low - high) as f32).exp().ln_1p())
    } else {
        high
    }
}

impl<'a> Lattice<'a> {
    fn new(band: &'a Band, scores: &GroupScores, [lefts, rights]: [usize; 2]) -> Self {
        let points = || (0..=lefts).flat_map(|left| band.row(left).map(move |right| (left, right)));
        let groups_ending_at = |end: Point| {
            (0..SHAPES.len())
                .filter_map(move |shape| Some((shape, band.index(start_of(end, shape)?)?)))
        };
        let weight_after = |state: usize, shape: usize, score: f64| {
            if state > 0 && state == shape {
                (score - GAP_COST).max(LONGER_GAP)
            } else if state_after(shape) > 0 {
                score - GAP_COST
            } else {
                score
            }
        };
        let through =
            |before: &([f64; STATES], f64), shape: usize, score: f64| match state_after(shape) {
                0 => before.1 + score,
                _ => (0..STATES)
                    .map(|state| before.0[state] + weight_after(state, shape, score))
                    .fold(f64::NEG_INFINITY, log_add),
            };

        // For each point, the weight of all ways to it: by their last state, and together.
        let mut forward = vec![([f64::NEG_INFINITY; STATES], f64::NEG_INFINITY); band.size()];
        forward[0] = ([0.0, f64::NEG_INFINITY, f64::NEG_INFINITY], 0.0);
        for (index, end) in points().enumerate().skip(1) {
            let mut sums = [f64::NEG_INFINITY; STATES];
            for (shape, start) in groups_ending_at(end) {
                let sum = &mut sums[state_after(shape)];
                *sum = log_add(
                    *sum,
                    through(&forward[start], shape, scores.of(end, shape).into()),
                );
            }
            forward[index] = (sums, sums.into_iter().fold(f64::NEG_INFINITY, log_add));
        }

        let total = forward[band.size() - 1].1;
        let mut backward = vec![[f64::NEG_INFINITY; STATES]; band.size()];
        backward[band.size() - 1] = [0.0; STATES];
        let mut candidates = Vec::new();
        for (index, end) in (1..band.size()).rev().zip(points().rev()) {
            let after = backward[index];
            // Nearly all points lie on no likely path, and need not be gone through again.
            if forward[index].1 + after.into_iter().fold(f64::NEG_INFINITY, f64::max) < total - 14.0
            {
                continue;
            }
            for (shape, start) in groups_ending_at(end) {
                let score = f64::from(scores.of(end, shape));
                let rest = after[state_after(shape)];
                for (state, sum) in backward[start].iter_mut().enumerate() {
                    *sum = log_add(*sum, weight_after(state, shape, score) + rest);
                }
                let probability = (through(&forward[start], shape, score) + rest - total)
                    .exp()
                    .min(1.0) as f32;
                if probability > 1e-7 {
                    candidates.push(LikelyGroup {
                        end,
                        shape,
                        probability,
                    });
                }
            }
        }
        candidates.reverse();
        Self {
            band,
            end: (lefts, rights),
            log_likelihood: total,
            candidates,
        }
    }

    /// Chooses the path with the most groups that are expected to be right.
    fn decode(&self, segments: [&[SegmentId]; 2]) -> (Alignment, Vec<Point>) {
        let group_of = |candidate: &LikelyGroup| {
            let (lefts, rights) = SHAPES[candidate.shape].0;
            let (left, right) = candidate.end;
            Group::new(
                segments[0][left - lefts..left].iter().copied(),
                segments[1][right - rights..right].iter().copied(),
            )
        };
        let mut alignment = Alignment {
            log_likelihood: self.log_likelihood,
            ..Alignment::default()
        };
        // A segment is alone wherever the other side stands at that moment.
        let mut alone = segments.map(|side| vec![0.0_f32; side.len() + 1]);
        for candidate in &self.candidates {
            match SHAPES[candidate.shape].0 {
                (_, 0) => alone[0][candidate.end.0] += candidate.probability,
                (0, _) => alone[1][candidate.end.1] += candidate.probability,
                _ if candidate.probability < LEAST_PROBABILITY => {}
                _ => {
                    let group = group_of(candidate);
                    for (&left, &right) in group
                        .left()
                        .iter()
                        .flat_map(|left| group.right().iter().map(move |right| (left, right)))
                    {
                        *alignment.links.entry(Pair::new(left, right)).or_default() +=
                            candidate.probability;
                    }
                }
            }
        }
        let probability_of = |candidate: &LikelyGroup| match SHAPES[candidate.shape].0 {
            (_, 0) => alone[0][candidate.end.0].min(1.0),
            (0, _) => alone[1][candidate.end.1].min(1.0),
            _ => candidate.probability,
        };
        let mut best: Vec<Option<(f32, &LikelyGroup)>> = vec![None; self.band.size()];
        for candidate in &self.candidates {
            let places = start_of(candidate.end, candidate.shape)
                .and_then(|start| self.band.index(start))
                .zip(self.band.index(candidate.end));
            let Some((start, end)) = places else {
                continue;
            };
            let Some(before) = best[start]
                .map(|(value, _)| value)
                .or((start == 0).then_some(0.0))
            else {
                continue;
            };
            let value = before + probability_of(candidate) - GROUP_COST;
            if best[end].is_none_or(|(known, _)| value > known) {
                best[end] = Some((value, candidate));
            }
        }
        let mut path = vec![self.end];
        while let Some((_, candidate)) = self
            .band
            .index(path[path.len() - 1])
            .and_then(|end| best[end])
        {
            alignment.proposals.push(Proposal {
                group: group_of(candidate),
                probability: probability_of(candidate),
            });
            path.extend(start_of(candidate.end, candidate.shape));
        }
        if path[path.len() - 1] != (0, 0) {
            path.push((0, 0));
        }
        path.reverse();
        alignment.proposals.reverse();
        (alignment, path)
    }
}
