//! One person's groups in one topic.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::corpus::{Group, SegmentId};
use crate::judgment::AnswerCounts;
use crate::judgment::store::RecordIndex;

/// How a person came to have a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroupOrigin {
    Imported,
    /// Accepted as the program proposed it.
    Proposed,
    Made,
}

/// A saved edit, with its segments found in the corpus.
pub(super) struct Edit {
    pub position: RecordIndex,
    pub clears: bool,
    pub removes: Vec<Group>,
    pub adds: Vec<(Arc<Group>, GroupOrigin)>,
    /// How many more it adds on text that this copy lacks.
    pub waiting: usize,
    pub finishes: bool,
}

#[derive(Default)]
pub struct Linking {
    groups: BTreeMap<Arc<Group>, GroupOrigin>,
    by_segment: FxHashMap<SegmentId, SmallVec<[Arc<Group>; 1]>>,
    counts: AnswerCounts,
    pub(super) waiting: usize,
    pub is_finished: bool,
}

impl Linking {
    /// `edits` come oldest first.
    pub(super) fn fold<'a>(edits: impl Iterator<Item = &'a Edit>) -> Self {
        let mut linking = Self::default();
        edits.for_each(|edit| linking.apply(edit));
        linking
    }

    pub(super) fn apply(&mut self, edit: &Edit) {
        if edit.clears {
            *self = Self::default();
        }
        edit.removes.iter().for_each(|group| self.remove(group));
        for segment in edit.adds.iter().flat_map(|(group, _)| group.segments()) {
            for group in self.by_segment.remove(&segment).into_iter().flatten() {
                self.remove(&group);
            }
        }
        for (group, origin) in &edit.adds {
            if !self.has(group) {
                self.groups.insert(Arc::clone(group), *origin);
                self.count(group, *origin, 1);
                for segment in group.segments() {
                    self.by_segment
                        .entry(segment)
                        .or_default()
                        .push(Arc::clone(group));
                }
            }
        }
        self.waiting += edit.waiting;
        self.is_finished = edit.finishes;
    }

    fn remove(&mut self, group: &Group) {
        let Some(origin) = self.groups.remove(group) else {
            return;
        };
        self.count(group, origin, -1);
        for segment in group.segments() {
            if let Some(groups) = self.by_segment.get_mut(&segment) {
                groups.retain(|other| **other != *group);
            }
        }
    }

    fn count(&mut self, group: &Group, origin: GroupOrigin, step: i64) {
        self.counts.answers += step;
        self.counts.accepted += step * i64::from(group.has_both_sides());
        self.counts.imported += step * i64::from(origin == GroupOrigin::Imported);
        self.counts.as_proposed += step * i64::from(origin == GroupOrigin::Proposed);
    }

    pub fn counts(&self) -> AnswerCounts {
        self.counts
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> + Clone {
        self.groups.keys().map(|group| &**group)
    }

    pub fn has(&self, group: &Group) -> bool {
        self.groups.contains_key(group)
    }

    pub fn origin(&self, group: &Group) -> Option<GroupOrigin> {
        self.groups.get(group).copied()
    }

    pub fn with_segment(&self, segment: SegmentId) -> impl Iterator<Item = &Group> {
        self.by_segment
            .get(&segment)
            .into_iter()
            .flatten()
            .map(|group| &**group)
    }

    /// The groups that lie wholly within these segments.
    pub fn within(&self, segments: &Group) -> Vec<Group> {
        let mut groups: Vec<&Group> = segments
            .segments()
            .flat_map(|segment| self.with_segment(segment))
            .collect();
        groups.sort_unstable();
        groups.dedup();
        groups
            .into_iter()
            .filter(|group| group.is_within(segments))
            .cloned()
            .collect()
    }
}
