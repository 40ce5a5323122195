//! How well each possible group within a band fits: by its words, its lengths, its edges,
//! machines and the times of subtitles.

use std::ops::Range;

use super::band::{Band, Point};
use super::lexicon::PREDICTED_SHARE;
use super::model::LinkModel;
use super::shapes::{SHAPES, WIDEST};
use super::tokens::Tokens;
use goldpair_core::corpus::SegmentId;

/// Words are not independent, and both directions count them, so their evidence is scaled down.
const WORD_WEIGHT: f32 = 0.3;
const EDGE_WEIGHT: f32 = 0.9;

/// For each predicting segment: the predicted segments near it, and for each of those the evidence
/// of its words, given the run of each size that ends in the predicting one.
struct WordEvidence(Vec<(Range<usize>, Vec<[f32; WIDEST]>)>);

/// A run of segments, by its last segment and its size.
#[derive(Clone, Copy, Default)]
struct Run {
    log_length: f32,
    /// What speaks for it whatever the other side is.
    fit: f32,
}

pub struct GroupScores<'a> {
    model: &'a LinkModel,
    segments: [&'a [SegmentId]; 2],
    tokens: [Vec<&'a Tokens>; 2],
    words: [WordEvidence; 2],
    runs: [Vec<[Run; WIDEST]>; 2],
}

impl<'a> GroupScores<'a> {
    pub fn new(model: &'a LinkModel, segments: [&'a [SegmentId]; 2], band: &Band) -> Self {
        let tokens = segments.map(|side| model.tokens_of(side));
        let near = [
            (0..=segments[0].len()).map(|left| band.row(left)).collect(),
            band.columns(segments[1].len()),
        ];
        let evidence = |side: usize| {
            WordEvidence::new(model, side, segments[side], &tokens[1 - side], &near[side])
        };
        let words = if band.size() > 20_000 {
            rayon::join(|| evidence(0), || evidence(1)).into()
        } else {
            [0, 1].map(evidence)
        };
        let runs = [0, 1].map(|side| runs_of(model, side, &tokens[side]));
        Self {
            model,
            segments,
            tokens,
            words,
            runs,
        }
    }

    /// The logarithm of the weight of a group of this shape that ends at this point of the band.
    pub fn of(&self, (left_end, right_end): Point, shape: usize) -> f32 {
        let statistics = &self.model.statistics;
        let (lefts, rights) = SHAPES[shape].0;
        if lefts == 0 || rights == 0 {
            return statistics.shapes[shape];
        }
        let left = left_end - lefts..left_end;
        let right = right_end - rights..right_end;
        let [left_run, right_run] = [
            self.runs[0][left_end - 1][lefts - 1],
            self.runs[1][right_end - 1][rights - 1],
        ];
        let words = self.words[0].of(&left, &right) + self.words[1].of(&right, &left);
        let first = [self.tokens[0][left.start], self.tokens[1][right.start]];
        let last = [self.tokens[0][left_end - 1], self.tokens[1][right_end - 1]];
        let sides = [&self.segments[0][left], &self.segments[1][right]];
        statistics.shapes[shape]
            + left_run.fit
            + right_run.fit
            + statistics.length_fit(left_run.log_length, right_run.log_length)
            + EDGE_WEIGHT * statistics.edge_fit(first, last)
            + WORD_WEIGHT * words
            + self.model.machines.fit(sides[0], sides[1])
            + self.model.times.fit(sides[0], sides[1])
    }
}

fn runs_of(model: &LinkModel, side: usize, tokens: &[&Tokens]) -> Vec<[Run; WIDEST]> {
    let statistics = &model.statistics;
    let ending_in = |last: usize| {
        let mut runs = [Run::default(); WIDEST];
        let mut length = 0.0;
        let mut continuing = 0.0;
        for (size, first) in (1..=WIDEST).zip((0..=last).rev()) {
            length += tokens[first].length;
            if size > 1 {
                continuing +=
                    statistics.continuing[side][tokens[first].ending][tokens[first + 1].opening];
            }
            let log_length = statistics.log_length(side, length);
            runs[size - 1] = Run {
                log_length,
                fit: statistics.surprise(side, size, log_length) + continuing,
            };
        }
        runs
    };
    (0..tokens.len()).map(ending_in).collect()
}

impl WordEvidence {
    fn new(
        model: &LinkModel,
        side: usize,
        from: &[SegmentId],
        to: &[&Tokens],
        near: &[Range<usize>],
    ) -> Self {
        let lexicon = &model.lexicons[side];
        // What the last few predicting segments predict, each in the slot of its place.
        let mut predicted = vec![vec![0.0; model.vocabulary_size]; WIDEST];
        let mut touched = vec![Vec::new(); WIDEST];
        let mut unknown = [0.0; WIDEST];
        let mut sizes = [0.0; WIDEST];
        let mut rows = Vec::with_capacity(from.len());
        for (place, &segment) in from.iter().enumerate() {
            let slot = place % WIDEST;
            touched[slot]
                .drain(..)
                .for_each(|token: u32| predicted[slot][token as usize] = 0.0);
            let words = &model.tokens(segment).words;
            unknown[slot] = lexicon.predict(
                words,
                model.example_with(segment),
                &mut predicted[slot],
                &mut touched[slot],
            );
            sizes[slot] = words.len() as f32;

            let slots: [usize; WIDEST] =
                std::array::from_fn(|back| (slot + WIDEST - back) % WIDEST);
            let mut bases = [0.0; WIDEST];
            let mut scales = [0.0; WIDEST];
            for size in 1..=WIDEST {
                let words = slots[..size]
                    .iter()
                    .map(|&slot| sizes[slot])
                    .sum::<f32>()
                    .max(1.0);
                scales[size - 1] = PREDICTED_SHARE / words;
                bases[size - 1] = 1.0 - PREDICTED_SHARE
                    + scales[size - 1]
                        * slots[..size].iter().map(|&slot| unknown[slot]).sum::<f32>();
            }
            let evidence = |tokens: &&Tokens| {
                let mut logs = [0.0; WIDEST];
                // A few factors are multiplied before each logarithm, which costs the most.
                for words in tokens.words.chunks(8) {
                    let mut products = [1.0_f64; WIDEST];
                    for &word in words {
                        let rarity = 1.0 / lexicon.frequency(word);
                        let mut sum = 0.0;
                        for back in 0..WIDEST {
                            sum += predicted[slots[back]][word as usize];
                            products[back] *= f64::from(bases[back] + scales[back] * sum * rarity);
                        }
                    }
                    logs.iter_mut()
                        .zip(products)
                        .for_each(|(log, product)| *log += product.ln() as f32);
                }
                logs
            };
            let range =
                near[place + 1].start.saturating_sub(WIDEST)..near[place + 1].end.saturating_sub(1);
            let range = range.start.min(range.end)..range.end;
            rows.push((range.clone(), to[range].iter().map(evidence).collect()));
        }
        Self(rows)
    }

    fn of(&self, from: &Range<usize>, to: &Range<usize>) -> f32 {
        let (near, evidence) = &self.0[from.end - 1];
        evidence[to.start - near.start..to.end - near.start]
            .iter()
            .map(|sizes| sizes[from.len() - 1])
            .sum()
    }
}
