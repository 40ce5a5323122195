//! From a corpus to a score for each segment and its nearest partners.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::matrix::Matrix;
use crate::vector_cache::VectorCache;
use crate::{Model, ModelFiles, ModelStep, Watcher};
use goldpair_core::corpus::{Corpus, Pair, SegmentId, TopicId};
use goldpair_core::error::Result;
use goldpair_text::sentences;

/// Each segment keeps its best partners: as many as give about this many scores in all, within
/// these bounds. So a large project still opens quickly, and its packs stay small.
const SCORE_BUDGET: usize = 500_000;
const FEWEST_PARTNERS: usize = 4;
const MOST_PARTNERS: usize = 64;
/// A corpus with no more pairs than this keeps them all.
const FEW_PAIRS: u64 = 200_000;
/// So much text for each thread is embedded between two saves, which is about a second's work.
const STEP_BYTES: usize = 16_000;
/// So many segments are compared with so many others in one product.
const BLOCK_ROWS: usize = 48;
const BLOCK_COLUMNS: usize = 512;

pub struct CorpusScores {
    /// In corpus order, each pair once.
    pub scores: Vec<(Pair, f32)>,
    /// How many different texts there are, and how many of them had no vector yet.
    pub texts: usize,
    pub new_texts: usize,
}

/// A pair's score is the mean of two cosines: that of the whole segments, and that of their two
/// closest sentences. The second finds paragraphs that share one point among several.
///
/// Vectors are kept in `cache_folder`.
pub fn score_corpus(
    corpus: &Corpus,
    files: &ModelFiles,
    cache_folder: &Path,
    watcher: &dyn Watcher,
) -> Result<CorpusScores> {
    let path = cache_folder.join(format!("vectors-{}", files.fingerprint));
    let mut cache = VectorCache::open(&path, files.dimensions())?;
    let parts: Vec<Vec<&str>> = corpus
        .segments()
        .into_par_iter()
        .map(|segment| parts_of(corpus, segment))
        .collect();
    let mut seen = FxHashSet::default();
    let all = parts.iter().flatten().copied();
    let missing: Vec<&str> = all
        .filter(|text| seen.insert(*text) && !cache.has(text))
        .collect();
    if !missing.is_empty() {
        embed_into(&mut cache, &missing, files, watcher)?;
    }
    let total = corpus.segments().len();
    let kept = if corpus.pair_count() <= FEW_PAIRS {
        total
    } else {
        (SCORE_BUDGET / total).clamp(FEWEST_PARTNERS, MOST_PARTNERS)
    };
    let done = AtomicU64::new(0);
    let mut scores = Vec::new();
    for topic in corpus.topic_ids(None) {
        let vectors = TopicVectors::read(corpus, topic, &parts, files.dimensions(), &mut cache)?;
        let compare = |block: Range<SegmentId>| {
            let count = block.len() as u64;
            let nearest = vectors.nearest(corpus, block, kept);
            watcher.advance(
                ModelStep::Comparing,
                done.fetch_add(count, Relaxed) + count,
                total as u64,
            )?;
            Ok(nearest)
        };
        let row_blocks: Vec<_> =
            blocks(corpus.topics()[topic].segments.clone(), BLOCK_ROWS).collect();
        let found: Vec<_> = row_blocks
            .into_par_iter()
            .map(compare)
            .collect::<Result<_>>()?;
        scores.extend(found.into_iter().flatten());
    }
    scores.sort_by_key(|&(pair, _)| pair);
    scores.dedup_by_key(|&mut (pair, _)| pair);
    Ok(CorpusScores {
        scores,
        texts: seen.len(),
        new_texts: missing.len(),
    })
}

/// The segment, and then its sentences if it has several. A given pair is judged as a whole, and
/// so gets the plain cosine.
fn parts_of(corpus: &Corpus, segment: SegmentId) -> Vec<&str> {
    let text = corpus.text(segment);
    let mut parts = vec![text];
    if !corpus.has_given_pairs() {
        let found = sentences(text, corpus.language_of(segment));
        if found.len() > 1 {
            parts.extend(found);
        }
    }
    parts
}

fn embed_into(
    cache: &mut VectorCache,
    texts: &[&str],
    files: &ModelFiles,
    watcher: &dyn Watcher,
) -> Result<()> {
    let total = texts.len() as u64;
    watcher.advance(ModelStep::Embedding, 0, total)?;
    let model = Model::load(files)?;
    let step_bytes = STEP_BYTES * rayon::current_num_threads();
    let mut rest = texts;
    while !rest.is_empty() {
        let mut bytes = 0;
        let is_last = |text: &&str| {
            bytes += text.len();
            bytes >= step_bytes
        };
        let count = rest
            .iter()
            .position(is_last)
            .map_or(rest.len(), |last| last + 1);
        let step;
        (step, rest) = rest.split_at(count);
        cache.add(step, &model.embed(step)?)?;
        watcher.advance(ModelStep::Embedding, total - rest.len() as u64, total)?;
    }
    Ok(())
}

fn blocks(range: Range<SegmentId>, size: usize) -> impl Iterator<Item = Range<SegmentId>> {
    let end = range.end;
    range
        .step_by(size)
        .map(move |start| start..end.min(start + size as SegmentId))
}

/// The vectors of all parts of a topic's segments, a row each.
struct TopicVectors {
    values: Vec<f32>,
    dimensions: usize,
    first_segment: SegmentId,
    /// Each segment's first row, and then the number of rows.
    starts: Vec<usize>,
}

impl TopicVectors {
    fn read(
        corpus: &Corpus,
        topic: TopicId,
        parts: &[Vec<&str>],
        dimensions: usize,
        cache: &mut VectorCache,
    ) -> Result<Self> {
        let segments = corpus.topics()[topic].segments.clone();
        let first_segment = segments.start;
        let mut values = Vec::new();
        let mut starts = vec![0];
        for segment in segments {
            for text in &parts[segment as usize] {
                cache.read(text, &mut values)?;
            }
            starts.push(values.len() / dimensions);
        }
        Ok(Self {
            values,
            dimensions,
            first_segment,
            starts,
        })
    }

    fn rows_of(&self, segments: Range<SegmentId>) -> Range<usize> {
        let start_of = |segment| self.starts[(segment - self.first_segment) as usize];
        start_of(segments.start)..start_of(segments.end)
    }

    fn matrix(&self, rows: &Range<usize>) -> Matrix<'_> {
        let values = &self.values[rows.start * self.dimensions..rows.end * self.dimensions];
        Matrix::new(values, self.dimensions)
    }

    /// The `kept` best pairs of each of these segments.
    fn nearest(&self, corpus: &Corpus, block: Range<SegmentId>, kept: usize) -> Vec<(Pair, f32)> {
        let partners: Vec<[Range<SegmentId>; 2]> = block
            .clone()
            .map(|segment| {
                [
                    corpus.earlier_partners(segment),
                    corpus.later_partners(segment),
                ]
            })
            .collect();
        let ranges = || partners.iter().flatten().filter(|range| !range.is_empty());
        let start = ranges().map(|range| range.start).min().unwrap_or_default();
        let end = ranges().map(|range| range.end).max().unwrap_or_default();
        let rows = self.rows_of(block.clone());
        let mut best = vec![Vec::new(); block.len()];
        let mut cosines = Vec::new();
        for others in blocks(start..end, BLOCK_COLUMNS) {
            let columns = self.rows_of(others.clone());
            cosines.resize(rows.len() * columns.len(), 0.0);
            self.matrix(&rows).multiply_into(
                self.matrix(&columns).transposed(),
                &mut cosines,
                columns.len(),
            );
            let cosine =
                |row, column| cosines[(row - rows.start) * columns.len() + column - columns.start];
            for ((segment, ranges), best) in block.clone().zip(&partners).zip(&mut best) {
                let own = self.rows_of(segment..segment + 1);
                let within = |range: &Range<SegmentId>| {
                    range.start.max(others.start)..range.end.min(others.end)
                };
                best.extend(ranges.iter().flat_map(within).map(|other| {
                    let score = score(&own, &self.rows_of(other..other + 1), cosine);
                    (Pair::new(segment, other), score)
                }));
                if best.len() > kept {
                    best.select_nth_unstable_by(kept, |one: &(Pair, f32), other| {
                        other.1.total_cmp(&one.1).then(one.0.cmp(&other.0))
                    });
                    best.truncate(kept);
                }
            }
        }
        best.concat()
    }
}

/// The score of the two segments that have these rows.
fn score(one: &Range<usize>, other: &Range<usize>, cosine: impl Fn(usize, usize) -> f32) -> f32 {
    let sentence_rows = |rows: &Range<usize>| rows.start + usize::from(rows.len() > 1)..rows.end;
    let mut closest = f32::MIN;
    for row in sentence_rows(one) {
        for column in sentence_rows(other) {
            closest = closest.max(cosine(row, column));
        }
    }
    (cosine(one.start, other.start) + closest) / 2.0
}
