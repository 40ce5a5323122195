//! Each segment's nearest partners, measured once.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::path::shares_of_chains;
use super::vectors::{Similarity, Vectors};
use crate::corpus::{Pair, SegmentId};
use crate::ranking::Index;
use crate::ranking::aids::Memory;
use crate::ranking::partners::near_pairs;

/// So many partners are kept in all, or the least number for each segment.
const IN_ALL: usize = 60_000;
const LEAST_EACH: usize = 16;

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub segment: SegmentId,
    pub overall: f32,
}

pub struct Nearest {
    /// How many partners were sought for each segment, by TF-IDF.
    pub width: usize,
    /// In ascending order.
    pub pairs: Vec<Pair>,
    similarity: Vec<Similarity>,
    on_path: Vec<f32>,
    /// Each pair's place in those three, and its overall likeness.
    places: FxHashMap<Pair, (u32, f32)>,
    neighbours: Vec<Vec<Neighbour>>,
}

impl Nearest {
    pub fn new(index: &Index, vectors: &Vectors, memory: &Memory) -> Self {
        let segment_count = index.corpus.segments().len();
        let width = (IN_ALL / segment_count.max(1)).max(LEAST_EACH);
        let rows = memory.rows("nearest", || measure(index, vectors, width));
        let pairs: Vec<Pair> = rows.iter().map(|row| Pair::new(row[0], row[1])).collect();
        let on_path = rows.iter().map(|row| f32::from_bits(row[2])).collect();
        let similarity: Vec<Similarity> = rows
            .into_iter()
            .map(|[_, _, _, bits @ ..]| Similarity::from_bits(bits))
            .collect();
        let overall = overall_of(&pairs, &similarity);
        let places = || {
            overall
                .iter()
                .zip(0..)
                .map(|(&(pair, overall), place)| (pair, (place, overall)))
                .collect()
        };
        let (places, neighbours) = rayon::join(places, || neighbours(&overall, segment_count));
        Self {
            width,
            pairs,
            similarity,
            on_path,
            places,
            neighbours,
        }
    }

    /// In descending order of overall likeness.
    pub fn of(&self, segment: SegmentId) -> &[Neighbour] {
        &self.neighbours[segment as usize]
    }

    /// The overall likeness of two segments, or 0 if neither is among the other's nearest.
    pub fn closeness(&self, one: SegmentId, other: SegmentId) -> f32 {
        self.places
            .get(&Pair::new(one, other))
            .map_or(0.0, |&(_, overall)| overall)
    }

    /// The pair's likeness, and its chance of lying on an alignment that keeps both documents' order.
    pub fn measured(&self, pair: Pair) -> Option<(Similarity, f32)> {
        self.places.get(&pair).map(|&(place, _)| {
            (
                self.similarity[place as usize],
                self.on_path[place as usize],
            )
        })
    }
}

/// The costly part, as rows that can be cached: the two segments, `on_path`, then the likeness.
fn measure(index: &Index, vectors: &Vectors, width: usize) -> Vec<[u32; 11]> {
    let pairs = near_pairs(index, index.corpus.segments(), width);
    let similarity: Vec<Similarity> = pairs
        .par_iter()
        .map_init(
            || vectors.gauge(&index.corpus),
            |gauge, &pair| gauge.similarity(pair),
        )
        .collect();
    let on_path = on_path(&overall_of(&pairs, &similarity), index);
    let row = |place: usize| {
        let mut row = [0; 11];
        row[..3].copy_from_slice(&[pairs[place].a(), pairs[place].b(), on_path[place].to_bits()]);
        row[3..].copy_from_slice(&similarity[place].to_bits());
        row
    };
    (0..pairs.len()).map(row).collect()
}

fn overall_of(pairs: &[Pair], similarity: &[Similarity]) -> Vec<(Pair, f32)> {
    pairs
        .iter()
        .copied()
        .zip(similarity.iter().map(Similarity::overall))
        .collect()
}

fn neighbours(pairs: &[(Pair, f32)], segment_count: usize) -> Vec<Vec<Neighbour>> {
    let mut lists = vec![Vec::new(); segment_count];
    for &(pair, overall) in pairs {
        lists[pair.a() as usize].push(Neighbour {
            segment: pair.b(),
            overall,
        });
        lists[pair.b() as usize].push(Neighbour {
            segment: pair.a(),
            overall,
        });
    }
    lists
        .par_iter_mut()
        .for_each(|list| list.sort_by(|one, other| other.overall.total_cmp(&one.overall)));
    lists
}

fn on_path(pairs: &[(Pair, f32)], index: &Index) -> Vec<f32> {
    let documents_of = |pair: Pair| {
        pair.sides()
            .map(|side| index.corpus.document_of(side).segments.start)
    };
    let mut across: Vec<_> = pairs
        .iter()
        .enumerate()
        .map(|(place, &(pair, _))| (documents_of(pair), place))
        .collect();
    across.retain(|([first, second], _)| first != second);
    across.par_sort_unstable();
    let mut shares = vec![0.0; pairs.len()];
    for group in across.chunk_by(|one, other| one.0 == other.0) {
        let between: Vec<_> = group.iter().map(|&(_, place)| pairs[place]).collect();
        group
            .iter()
            .zip(shares_of_chains(&between))
            .for_each(|(&(_, place), share)| shares[place] = share);
    }
    shares
}
