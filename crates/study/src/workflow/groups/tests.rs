use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;
use tempfile::TempDir;

use super::GroupChange::*;
use super::linker::own_linking;
use super::*;
use crate::project::{Settings, StudySettings, Workflow, create};
use crate::workflow::tests::sitting;
use goldpair_core::corpus::{Corpus, Group, Pair, Side};
use goldpair_core::judgment::{Action, AnswerMode, GroupLabels, RegionRulings, Round};

/// Two topics of four lines a side, which one person settles.
fn project() -> TempDir {
    let lines = ["One.", "Two.", "Three.", "Four."];
    let corpus = Corpus::of_sides(&[("s", &lines, &lines), ("t", &lines, &lines)]);
    let study = StudySettings {
        workflow: Workflow::Link,
        annotators: std::num::NonZero::<usize>::MIN,
        no_proposals: true,
        ..StudySettings::default()
    };
    let folder = TempDir::new().unwrap();
    let settings = Settings::new(corpus.settings.clone(), study);
    create(folder.path(), &settings, &corpus, &[]).unwrap();
    folder
}

struct Annotator {
    work: Work,
    linker: Linker,
}

impl Annotator {
    fn ana(root: &Path) -> Self {
        let mut work = Work::new(sitting(root, "ana"));
        work.enter(Phase::Alignment, None);
        let topic = Linker::next_topic(&work).unwrap();
        let linker = Linker::open(&mut work, topic, None);
        Self { work, linker }
    }

    fn accept(&mut self, row: usize) -> Acceptance {
        self.linker.sheet.go_to(row);
        let row = self.linker.sheet.cursor;
        self.linker.accept(&mut self.work, &[row]).unwrap()
    }

    fn merge(&mut self, row: usize) {
        self.linker.sheet.go_to(row);
        self.linker.change(Merge).unwrap();
    }

    fn saved(&self) -> Vec<Group> {
        let linking = own_linking(&self.work, self.linker.topic);
        linking.groups().cloned().collect()
    }
}

fn line(number: u32) -> Group {
    Group::new([number], [number + 4])
}

#[test]
fn saved_groups_stand_until_the_correction_that_replaces_them_is_accepted() {
    let folder = project();
    let mut ana = Annotator::ana(folder.path());
    ana.accept(0);
    ana.accept(1);
    ana.merge(0);
    ana.accept(1);
    assert_eq!(ana.saved(), [line(0), line(1), line(2)]);
    ana.accept(0);
    assert_eq!(ana.saved(), [Group::new([0, 1], [4, 5]), line(2)]);
}

#[test]
fn a_second_terminal_accepts_nothing_over_groups_that_it_has_not_shown() {
    let folder = project();
    let [mut first, mut second] = [(); 2].map(|()| Annotator::ana(folder.path()));
    second.merge(2);
    first.merge(0);
    first.accept(0);
    assert_eq!(second.accept(0), Acceptance::Outdated);
    assert_eq!(second.saved(), [Group::new([0, 1], [4, 5])]);
    // Its own correction further down has stayed.
    assert_eq!(second.accept(1), Acceptance::FinishedTopic);
    assert_eq!(second.saved()[1], Group::new([2, 3], [6, 7]));
}

#[test]
fn a_pilot_comes_first_and_its_groups_are_no_gold() {
    let folder = project();
    let mut lead = sitting(folder.path(), "lead");
    let round = Round {
        round: "pilot-1".into(),
        seed: 0,
        people: Vec::new(),
        pairs: vec![lead.project.corpus.keys_of(Pair::new(8, 12))],
    };
    lead.record(Action::Round(round), Duration::ZERO).unwrap();
    let mut ana = Annotator::ana(folder.path());
    assert_eq!(ana.linker.topic, 1);
    (0..4).for_each(|row| _ = ana.accept(row));
    assert_eq!(Linker::next_topic(&ana.work), None);
    assert_eq!(
        Ending::of(&ana.work).why,
        "You have finished pilot-1: 1 topic."
    );
    assert_eq!(ana.work.own().answers().len(), 4);
    assert_eq!(ana.work.ledger().groups().gold_groups().count(), 0);

    let ana = Annotator::ana(folder.path());
    assert_eq!((ana.linker.topic, ana.work.own().answers().len()), (0, 0));
}

#[test]
fn an_unsure_group_is_a_dispute_until_the_doubt_is_taken_back() {
    let folder = project();
    let mut ana = Annotator::ana(folder.path());
    ana.linker.send_to_lead(&mut ana.work, "").unwrap();
    (1..4).for_each(|row| _ = ana.accept(row));
    let outcome = ana.work.ledger().groups().outcome(0);
    assert_eq!(
        (&outcome.disputes[..], outcome.gold.len()),
        (&[line(0)][..], 3)
    );

    let anchor = ana.work.notes().anchor_in(&line(0)).unwrap();
    ana.work.note_taker().take_back_from_lead(anchor).unwrap();
    assert_eq!(ana.work.ledger().groups().outcome(0).gold.len(), 4);
}

#[test]
fn an_earlier_ruling_is_offered_for_the_whole_of_a_region_that_has_grown() {
    let folder = project();
    let mut ana = Annotator::ana(folder.path());
    for row in 0..4 {
        ana.accept(row);
    }
    let mut lead = Work::new(sitting(folder.path(), "lead"));
    lead.enter(Phase::Adjudication, None);
    // As on two copies, neither ruling knows of the other.
    let on_first = Group::new([0], [4, 5]);
    let on_rest = [Group::new([1], [5]), Group::new([2], [6, 7])];
    let groups = lead.ledger().groups();
    let regions = [std::slice::from_ref(&on_first), &on_rest].map(|ruled| {
        let covers = Group::union(ruled.iter());
        groups.region_ruling(0, &covers, ruled, &GroupLabels::new(), None)
    });
    lead.record(Action::RegionRulings(RegionRulings {
        via: AnswerMode::Pair,
        guidelines: String::new(),
        regions: regions.into(),
    }))
    .unwrap();

    let dispute = Dispute::open(&mut lead, 0).unwrap().unwrap();
    let mut offered = dispute.versions[1].groups.clone();
    offered.sort();
    let mut whole = [on_first, Group::new([1], []), line(2), Group::new([], [7])];
    whole.sort();
    assert_eq!(offered, whole);
}

proptest! {
    #![proptest_config(goldpair_testing::seeded(40))]

    /// Each step is a terminal, a row, and a change or else an acceptance.
    #[test]
    fn what_is_shown_as_accepted_stands_and_only_what_it_replaces_goes(
        steps in prop::collection::vec((0..2usize, 0..5usize, 0..12usize), 1..16)
    ) {
        let changes = [Grow(Side::Left), Shrink(Side::Right), Split, Merge, Empty, Link(Side::Right, 7)];
        let folder = project();
        let mut terminals = [(); 2].map(|()| Annotator::ana(folder.path()));
        let mut before: Vec<Group> = Vec::new();
        for (terminal, row, change) in steps {
            let ana = &mut terminals[terminal];
            ana.linker.sheet.go_to(row);
            if let Some(&change) = changes.get(change) {
                let _ = ana.linker.change(change);
                continue;
            }
            let accepted = ana.linker.sheet.current().group.clone();
            let acceptance = ana.accept(row);
            let saved = ana.saved();
            prop_assert!(acceptance == Acceptance::Outdated || saved.contains(&accepted));
            for row in &ana.linker.sheet.rows {
                prop_assert!(row.state != RowState::Saved || saved.contains(&row.group));
            }
            for gone in before.iter().filter(|group| !saved.contains(group)) {
                prop_assert!(gone.overlaps(&accepted) || ana.linker.is_finished(&ana.work));
            }
            before = saved;
        }
    }
}
