//! What follows from the finished linkings of a topic and from its rulings: gold, and disputes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Linking;
use crate::corpus::{Group, SegmentId, sort_for_reading};
use crate::judgment::{Basis, Name, RecordId};

/// A saved ruling on a region, with its segments found in the corpus.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub id: RecordId,
    pub author: Name,
    pub covers: Group,
    pub groups: BTreeSet<Group>,
    pub reason: Option<String>,
    pub is_imported: bool,
    pub(super) replaces: Vec<RecordId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GoldGroup {
    pub group: Group,
    pub basis: Basis,
    pub reason: Option<String>,
}

#[derive(Default)]
pub struct Outcome {
    /// In the order of reading.
    pub gold: Vec<GoldGroup>,
    /// The segments of each open region, in the order of reading.
    pub disputes: Vec<Group>,
    /// Those that no later one replaces, also those that settle nothing since they conflict.
    pub rulings: Vec<Ruling>,
}

impl Outcome {
    /// `linkings` are the finished ones, or none while too few people have finished.
    pub(super) fn of(linkings: &[&Linking], rulings: Vec<Ruling>) -> Self {
        let all: BTreeSet<&Group> = linkings
            .iter()
            .flat_map(|linking| linking.groups())
            .collect();
        let is_common = |group: &Group| {
            !linkings.is_empty() && linkings.iter().all(|linking| linking.has(group))
        };
        let (common, differing): (Vec<&Group>, Vec<&Group>) =
            all.into_iter().partition(|group| is_common(group));
        let agreed = if linkings.len() == 1 {
            Basis::Single
        } else {
            Basis::Unanimous
        };

        let mut outcome = Self::default();
        let mut settling: FxHashMap<SegmentId, &Ruling> = FxHashMap::default();
        let pieces: Vec<&Group> = differing
            .iter()
            .copied()
            .chain(rulings.iter().map(|ruling| &ruling.covers))
            .collect();
        for region in joined_by_segments(&pieces) {
            let covers = Group::union(region.iter().map(|&piece| pieces[piece]));
            let mut rulings_here = region
                .iter()
                .filter_map(|piece| rulings.get(piece.checked_sub(differing.len())?));
            match rulings_here.next() {
                Some(ruling)
                    if ruling.covers == covers
                        && rulings_here.all(|other| other.groups == ruling.groups) =>
                {
                    settling.extend(covers.segments().map(|segment| (segment, ruling)));
                    outcome
                        .gold
                        .extend(ruling.groups.iter().map(|group| match is_common(group) {
                            true => GoldGroup {
                                group: group.clone(),
                                basis: agreed,
                                reason: None,
                            },
                            false => GoldGroup {
                                group: group.clone(),
                                basis: Basis::Adjudicated,
                                reason: ruling.reason.clone(),
                            },
                        }));
                }
                _ => outcome.disputes.push(covers),
            }
        }
        let is_ruled = |group: &Group| {
            let ruling = group
                .segments()
                .next()
                .and_then(|first| settling.get(&first));
            ruling.is_some_and(|ruling| group.is_within(&ruling.covers))
        };
        let unruled = common.into_iter().filter(|group| !is_ruled(group));
        outcome.gold.extend(unruled.map(|group| GoldGroup {
            group: group.clone(),
            basis: agreed,
            reason: None,
        }));
        outcome
            .gold
            .sort_by(|one, other| one.group.cmp(&other.group));
        sort_for_reading(&mut outcome.gold, |gold| &gold.group);
        outcome
            .disputes
            .sort_by_key(|region| region.segments().next());
        Self { rulings, ..outcome }
    }
}

/// The places of the pieces, in sets that shared segments join.
fn joined_by_segments(pieces: &[&Group]) -> impl Iterator<Item = Vec<usize>> {
    fn root(parents: &mut [usize], mut piece: usize) -> usize {
        while parents[piece] != piece {
            parents[piece] = parents[parents[piece]];
            piece = parents[piece];
        }
        piece
    }
    let mut parents: Vec<usize> = (0..pieces.len()).collect();
    let mut first_with: FxHashMap<SegmentId, usize> = FxHashMap::default();
    for (piece, group) in pieces.iter().enumerate() {
        for segment in group.segments() {
            let earlier = root(&mut parents, *first_with.entry(segment).or_insert(piece));
            let own = root(&mut parents, piece);
            parents[own] = earlier;
        }
    }
    let mut sets: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for piece in 0..pieces.len() {
        sets.entry(root(&mut parents, piece))
            .or_default()
            .push(piece);
    }
    sets.into_values()
}
