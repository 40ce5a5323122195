//! Aligns a rewriting, which may leave out, add, split, join and reorder at will.
//!
//! Each side in turn is taken to draw on the other. A logistic regression turns the two results,
//! with the shared letters, into the chance of each link. Its weights were fitted on the sets that
//! docs/measurements.md names.

mod groups;
mod hmm;

use std::collections::BTreeMap;

use super::Alignment;
use super::letters::{LetterGrams, nearest};
use super::model::LinkModel;
use goldpair_core::corpus::SegmentId;
use groups::{WeighedLink, groups_of};
use hmm::Drawer;

/// Up to this many sources, all are considered for each segment.
const FEW_SOURCES: usize = 50;
/// Otherwise its own nearest are, and those within `BESIDE` of the nearest of the segments within
/// `BESIDE` of it.
const BESIDE: usize = 3;
/// A segment's usual similarity is measured on about so many sources.
const SAMPLED: usize = 16;
/// The root of the cosine of two unrelated sentences.
const USUAL_SIMILARITY: f32 = 0.23;
/// The log odds of a link for each unit of similarity above the usual.
const SIMILARITY_WEIGHT: f32 = 11.0;
/// A machine sees much the same as the letters do, so its log odds count for less.
const MACHINE_WEIGHT: f32 = 0.6;
/// With this gain from the order, a text counts as wholly following its source.
const FULL_GAIN: f32 = 0.6;
/// The weights of a constant, the models' log odds, the similarity, and its share of the best
/// rival's. Between these two kinds of text, the weights are blended.
const WITHOUT_ORDER: [f32; 4] = [-4.22, 0.61, 10.41, -1.31];
const IN_ORDER: [f32; 4] = [-1.94, 1.1, 1.22, 2.66];
/// The weights of a constant and the similarity, for a sentence against a long text.
const LONE: [f32; 2] = [-10.25, 23.5];
/// How many partners a lone sentence is expected to have that its letters do not show: in one
/// language, and in two.
const HIDDEN_PARTNERS: [f32; 2] = [0.1, 0.7];
/// A link is proposed from this chance. F1 is best at about half of what it then reaches.
const LEAST_CHANCE: f32 = 0.3;
const LEAST_LONE_CHANCE: f32 = 0.2;
/// A lone sentence's best link is proposed even from this chance. To reject it takes one key, and
/// to find it in a long text takes much reading.
const LEAST_BEST_CHANCE: f32 = 0.03;

/// Whether one side is a sentence or two, and the other a long text. Order then says nothing.
pub fn is_lopsided(sides: [&[SegmentId]; 2]) -> bool {
    let [left, right] = sides.map(<[_]>::len);
    (1..=3).contains(&left.min(right)) && left.max(right) > 6 * left.min(right)
}

pub fn align(model: &LinkModel, sides: [&[SegmentId]; 2]) -> Alignment {
    let texts = Texts {
        model,
        sides,
        grams: sides.map(|side| side.iter().map(|&it| model.grams(it)).collect()),
        lengths: sides.map(|side| side.iter().map(|&it| model.tokens(it).length).collect()),
    };
    if sides.iter().any(|side| side.is_empty()) {
        Alignment::default()
    } else if is_lopsided(sides) {
        let links = texts.lone_links();
        let best = links.iter().map(|link| link.chance).fold(0.0, f32::max);
        groups_of(
            links,
            sides,
            best.clamp(LEAST_BEST_CHANCE, LEAST_LONE_CHANCE),
        )
    } else {
        groups_of(texts.links(), sides, LEAST_CHANCE)
    }
}

struct Texts<'a> {
    model: &'a LinkModel,
    sides: [&'a [SegmentId]; 2],
    grams: [Vec<&'a LetterGrams>; 2],
    lengths: [Vec<f32>; 2],
}

/// A left segment's place, and a right one's.
type Places = [usize; 2];

fn places_of(side: usize, own: usize, other: usize) -> Places {
    if side == 0 {
        [own, other]
    } else {
        [other, own]
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Texts<'_> {
    fn segments(&self, [left, right]: Places) -> [SegmentId; 2] {
        [self.sides[0][left], self.sides[1][right]]
    }

    fn cosine(&self, [left, right]: Places) -> f32 {
        self.grams[0][left].cosine(self.grams[1][right])
    }

    fn machines(&self, places: Places) -> f32 {
        let [left, right] = self.segments(places);
        MACHINE_WEIGHT * self.model.machines.fit(&[left], &[right])
    }

    fn lone_links(&self) -> Vec<WeighedLink> {
        let [lefts, rights] = self.sides.map(<[_]>::len);
        let is_translation = self.model.is_translation;
        let hidden = HIDDEN_PARTNERS[usize::from(is_translation)] / lefts.max(rights) as f32;
        let all = (0..lefts).flat_map(|left| (0..rights).map(move |right| [left, right]));
        let similarity = |places: Places| self.cosine(places).sqrt();
        // In some scripts, and in formulaic texts, any two sentences share many letters.
        let mean = all.clone().map(similarity).sum::<f32>() / (lefts * rights) as f32;
        let excess = (mean - USUAL_SIMILARITY).max(0.0);
        let link = |places: Places| {
            let machines = self.machines(places);
            let shown = logistic(LONE[0] + LONE[1] * (similarity(places) - excess) + machines);
            let hidden = logistic(hidden.ln() + machines / MACHINE_WEIGHT);
            WeighedLink {
                sides: self.segments(places),
                chance: 1.0 - (1.0 - shown) * (1.0 - hidden),
            }
        };
        all.map(link).collect()
    }

    fn links(&self) -> Vec<WeighedLink> {
        // The side with the shorter sentences is the likelier to have split the other's.
        let [left, right] = self
            .lengths
            .each_ref()
            .map(|lengths| (lengths.iter().sum::<f32>() / lengths.len() as f32).powi(3));
        let trust = [right / (left + right), left / (left + right)];
        let mut chances: BTreeMap<Places, f32> = BTreeMap::new();
        let mut gain = 0.0;
        for side in [0, 1] {
            let drawers = self.drawers(side);
            let posterior = hmm::posterior(&drawers, &self.lengths[1 - side]);
            gain += trust[side] * posterior.gain_from_order;
            for (own, (drawer, found)) in drawers.iter().zip(posterior.chances).enumerate() {
                for (&(source, _), chance) in drawer.sources.iter().zip(found) {
                    if chance > 0.001 {
                        let places = places_of(side, own, source);
                        *chances.entry(places).or_default() += trust[side] * chance;
                    }
                }
            }
        }
        self.calibrated(chances, (gain / FULL_GAIN).clamp(0.0, 1.0))
    }

    /// `order` runs from 0, for a text that does not follow its source, to 1.
    fn calibrated(&self, chances: BTreeMap<Places, f32>, order: f32) -> Vec<WeighedLink> {
        let cosines: Vec<f32> = chances.keys().map(|&it| self.cosine(it)).collect();
        let mut best = self.sides.map(|side| vec![0.0_f32; side.len()]);
        for (places, &cosine) in chances.keys().zip(&cosines) {
            for (best, &place) in best.iter_mut().zip(places) {
                best[place] = best[place].max(cosine);
            }
        }
        let link = |((places, chance), cosine): ((Places, f32), f32)| {
            let rival = best[0][places[0]].max(best[1][places[1]]);
            let features = [
                1.0,
                ((chance + 0.01) / (1.01 - chance)).ln(),
                cosine.sqrt(),
                (cosine + 0.01) / (rival + 0.01),
            ];
            let term = |nth: usize| {
                features[nth] * (order * IN_ORDER[nth] + (1.0 - order) * WITHOUT_ORDER[nth])
            };
            // Without order, the letters decide more than the models, and so do the machines.
            let machines = (1.0 - order) * 0.5 * self.machines(places);
            WeighedLink {
                sides: self.segments(places),
                chance: logistic((0..features.len()).map(term).sum::<f32>() + machines),
            }
        };
        chances.into_iter().zip(cosines).map(link).collect()
    }

    /// This side's segments, as drawing on the other's.
    fn drawers(&self, side: usize) -> Vec<Drawer> {
        let sources = &self.grams[1 - side];
        let drawer = |(own, candidates): (usize, Vec<usize>)| {
            // A short segment may be all within a long source, and still have a small cosine.
            let similarity = |source: usize| {
                let sizes = sources[source].size / self.grams[side][own].size;
                (self.cosine(places_of(side, own, source)) * sizes.powf(0.3)).sqrt()
            };
            let sample = (0..sources.len()).step_by(sources.len().div_ceil(SAMPLED));
            let mean = (sample.clone().map(similarity).sum::<f32>() + 4.0 * USUAL_SIMILARITY)
                / (sample.len() + 4) as f32;
            let usual = (mean + USUAL_SIMILARITY) / 2.0;
            // Machines are weighed on the sure links, which are easier than the rest. So their log
            // odds run low, and count only against those of the segment's other sources.
            let machines = |source: usize| self.machines(places_of(side, own, source));
            let usual_machines =
                sample.clone().map(machines).sum::<f32>() / (sample.len() + 1) as f32;
            let with_odds = |source: usize| {
                let letters = SIMILARITY_WEIGHT * (similarity(source) - usual) + 0.15;
                (source, letters + machines(source) - usual_machines)
            };
            Drawer {
                length: self.lengths[side][own],
                sources: candidates.into_iter().map(with_odds).collect(),
            }
        };
        let candidates = self.candidates(side).into_iter();
        candidates.enumerate().map(drawer).collect()
    }

    /// For each of this side's segments, the places of the sources to consider, in ascending order.
    fn candidates(&self, side: usize) -> Vec<Vec<usize>> {
        let (own, sources) = (&self.grams[side], &self.grams[1 - side]);
        if sources.len() <= FEW_SOURCES {
            return vec![(0..sources.len()).collect(); own.len()];
        }
        let shortlists = nearest(sources, own);
        let around =
            |place: usize, end: usize| place.saturating_sub(BESIDE)..end.min(place + BESIDE + 1);
        let of_segment = |place: usize| {
            let neighbours = shortlists[around(place, own.len())].iter();
            let beside = neighbours
                .filter_map(|best| best.first())
                .flat_map(|&(source, _)| around(source, sources.len()));
            let nearest = shortlists[place].iter().map(|&(source, _)| source);
            let mut places: Vec<usize> = nearest.chain(beside).collect();
            places.sort_unstable();
            places.dedup();
            places
        };
        (0..own.len()).map(of_segment).collect()
    }
}
