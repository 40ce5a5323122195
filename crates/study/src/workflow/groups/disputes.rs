//! The disputed regions, one at a time, with each person's version.

use std::time::Duration;

use super::labels::{check_labels, labels_in};
use super::sheet::{GroupRow, GroupSheet, RowState};
use crate::workflow::Work;
use goldpair_core::corpus::{Group, SegmentId, Side, TopicId, sort_for_reading};
use goldpair_core::error::Result;
use goldpair_core::judgment::{
    Action, AnswerMode, Basis, GroupLabels, Groups, Ledger, RegionRulings, Ruling,
};

pub struct Dispute {
    pub topic: TopicId,
    pub segments: Group,
    pub versions: Vec<RegionVersion>,
    neighbours_labels: GroupLabels,
    /// Agreed groups next to the region, into which an edit may reach.
    pub neighbours: Vec<Group>,
}

pub struct RegionVersion {
    /// Such as a person's name.
    pub source: String,
    /// In the order of reading.
    pub groups: Vec<Group>,
    pub labels: GroupLabels,
}

/// A region may have grown since a ruling, which says nothing of the rest. There the groups that
/// everybody has are kept, and the other segments stand alone, so that the lead sees what goes.
fn ruling_on_whole(
    ruling: &Ruling,
    region: &Group,
    all: Groups,
    topic: TopicId,
) -> (Vec<Group>, GroupLabels) {
    let rest = region.keeping(|segment| !ruling.covers.contains(segment));
    let linkings = || all.finishers(topic).map(|(_, linking)| linking);
    let mut groups: Vec<Group> = ruling.groups.iter().cloned().collect();
    let mut labels = ruling.labels.clone();
    if let Some(first) = linkings().next() {
        let mut agreed = first.within(&rest);
        agreed.retain(|group| {
            linkings().all(|other| other.has(group) && other.label(group) == first.label(group))
        });
        labels.extend(labels_in(first, &agreed));
        groups.extend(agreed);
    }
    groups.extend(left_over(&rest, &groups));
    (groups, labels)
}

/// Each of these segments that is in none of the groups, alone.
fn left_over(segments: &Group, groups: &[Group]) -> Vec<Group> {
    let free = segments.keeping(|segment| groups.iter().all(|group| !group.contains(segment)));
    let alone = |side| {
        free.side(side)
            .iter()
            .map(move |&it| Group::alone(side, it))
    };
    Side::BOTH.into_iter().flat_map(alone).collect()
}

impl Dispute {
    fn new(ledger: &Ledger, topic: TopicId, segments: &Group) -> Self {
        let outcome = ledger.groups().outcome(topic);
        let version = |source: String, mut groups: Vec<Group>, labels| {
            sort_for_reading(&mut groups, |group| group);
            RegionVersion {
                source,
                groups,
                labels,
            }
        };
        let of_people = ledger.groups().finishers(topic).map(|(person, linking)| {
            let groups = linking.within(segments);
            let labels = labels_in(linking, &groups);
            version(person.to_string(), groups, labels)
        });
        let rulings = outcome
            .rulings
            .iter()
            .filter(|ruling| ruling.covers.overlaps(segments));
        let of_rulings = rulings.map(|ruling| {
            let (groups, labels) = ruling_on_whole(ruling, segments, ledger.groups(), topic);
            version(format!("{}'s ruling", ruling.author), groups, labels)
        });
        let is_beside = |segment: SegmentId| {
            segments.contains(segment + 1) || (segment > 0 && segments.contains(segment - 1))
        };
        let is_free = |group: &Group| {
            let spoken_for = outcome
                .disputes
                .iter()
                .chain(outcome.rulings.iter().map(|ruling| &ruling.covers));
            spoken_for.into_iter().all(|other| !group.overlaps(other))
        };
        let beside = outcome.gold.iter().filter(|gold| {
            gold.basis != Basis::Adjudicated && gold.group.segments().any(is_beside)
        });
        Self {
            topic,
            segments: segments.clone(),
            versions: of_people.chain(of_rulings).collect(),
            neighbours_labels: (beside.clone())
                .filter_map(|gold| Some((gold.group.clone(), gold.label?)))
                .collect(),
            neighbours: beside
                .map(|gold| gold.group.clone())
                .filter(is_free)
                .collect(),
        }
    }

    /// The first version among its neighbours, to be edited.
    pub fn sheet(&self) -> GroupSheet {
        let start = self
            .versions
            .first()
            .map_or(&[][..], |version| &version.groups);
        let row = |group: &Group, state| GroupRow {
            group: group.clone(),
            state,
        };
        let free = left_over(&self.segments, start);
        let edited = start.iter().chain(&free);
        let mut rows: Vec<GroupRow> = edited.map(|group| row(group, RowState::Edited)).collect();
        rows.extend(
            self.neighbours
                .iter()
                .map(|group| row(group, RowState::Saved)),
        );
        let mut sheet = GroupSheet::new(rows);
        sheet.labels = self.neighbours_labels.clone();
        // Any version's label serves for a group that an edit arrives at. The first version's wins.
        for version in self.versions.iter().rev() {
            sheet.labels.extend(version.labels.clone());
        }
        sheet
    }

    /// The groups of an edited sheet, without the neighbours that stayed as they were.
    pub fn edited_groups(&self, sheet: &GroupSheet) -> Vec<Group> {
        sheet
            .rows
            .iter()
            .map(|row| row.group.clone())
            .filter(|group| {
                !self.neighbours.contains(group)
                    || sheet.labels.get(group) != self.neighbours_labels.get(group)
            })
            .collect()
    }

    /// The open regions, in the order of reading. A blind phase has none.
    pub fn regions(work: &Work) -> Vec<(TopicId, &Group)> {
        let Some(ledger) = work.unblinded() else {
            return Vec::new();
        };
        let in_topic = |topic| {
            let regions = ledger.groups().outcome(topic).disputes.iter();
            regions.map(move |region| (topic, region))
        };
        let topics = work.corpus().topic_ids(work.task.topic);
        topics.flat_map(in_topic).collect()
    }

    /// The open region at this place, going round at the end.
    pub fn open(work: &mut Work, place: usize) -> Result<Option<Self>> {
        let regions = Self::regions(work);
        let Some(&(topic, segments)) = regions.get(place % regions.len().max(1)) else {
            return Ok(None);
        };
        Self::new(work.ledger(), topic, segments)
            .show(work)
            .map(Some)
    }

    /// The region that has this segment, whether it is open or has a ruling.
    pub fn open_around(work: &mut Work, segment: SegmentId) -> Result<Option<Self>> {
        let Some(ledger) = work.unblinded() else {
            return Ok(None);
        };
        let topic = work.corpus().topic_of(segment);
        let outcome = ledger.groups().outcome(topic);
        let ruled = outcome.rulings.iter().map(|ruling| &ruling.covers);
        let mut regions = outcome.disputes.iter().chain(ruled);
        let region = regions.find(|region| region.contains(segment));
        let dispute = region.map(|segments| Self::new(ledger, topic, segments));
        dispute.map(|dispute| dispute.show(work)).transpose()
    }

    /// Showing a region ends the independence of its topic, which is saved first.
    fn show(self, work: &mut Work) -> Result<Self> {
        if let Some(opening) = work.ledger().groups().regions_opening(self.topic) {
            work.sitting.record(opening, Duration::ZERO)?;
        }
        work.topic = self.topic;
        Ok(self)
    }

    pub fn rule(
        &self,
        work: &mut Work,
        groups: &[Group],
        labels: &GroupLabels,
        reason: String,
    ) -> Result<()> {
        check_labels(work.design(), groups, labels)?;
        let covers = Group::union(groups.iter().chain([&self.segments]));
        let all = work.ledger().groups();
        let regions = vec![all.region_ruling(self.topic, &covers, groups, labels, Some(reason))];
        work.record(Action::RegionRulings(RegionRulings {
            via: AnswerMode::Pair,
            guidelines: work.sitting.guidelines.version.clone(),
            regions,
        }))?;
        work.refresh();
        Ok(())
    }

    /// The place among the open regions of the one that this action had ruled on.
    pub fn place_of_ruled(work: &Work, action: &Action) -> Option<usize> {
        let Action::RegionRulings(rulings) = action else {
            return None;
        };
        let stored = &rulings.regions.first()?.covers;
        let covers = stored.in_topic(work.corpus(), stored.topic(work.corpus())?)?;
        let regions = Self::regions(work);
        regions
            .iter()
            .position(|(_, region)| region.overlaps(&covers))
    }
}
