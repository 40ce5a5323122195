use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;

use super::Phase::*;
use super::Screening::*;
use super::*;
use crate::corpus::{Corpus, Pair, Scope};

/// One copy of a project, on which people work.
struct TestCopy {
    name: &'static str,
    ledger: Ledger,
}

fn corpus() -> Arc<Corpus> {
    Arc::new(Corpus::of(
        Scope::All,
        &[("t", "x", &["one", "two"]), ("t", "y", &["three"])],
    ))
}

fn pairs() -> [Pair; 3] {
    [Pair::new(0, 1), Pair::new(0, 2), Pair::new(1, 2)]
}

fn name(person: &str) -> Name {
    person.parse().unwrap()
}

impl TestCopy {
    fn new(name: &'static str) -> Self {
        Self {
            name,
            ledger: Ledger::new(
                corpus(),
                Design::new(Scope::All, Workflow::TwoPhase, Scheme::default(), 2),
            ),
        }
    }

    fn save(&mut self, person: &str, action: Action) {
        let id = RecordId::new(self.name, self.ledger.log().records().len() as u64);
        let record = Record {
            id,
            clock: self.ledger.log().next_clock(),
            time: String::new(),
            active_ms: 1000,
            action,
        };
        self.ledger
            .absorb(vec![AuthoredRecord {
                author: name(person),
                record,
            }])
            .unwrap();
    }

    fn say(&mut self, person: &str, phase: Phase, pair: usize, label: Screening) {
        let action = self.ledger.pairs().answer(
            &name(person),
            phase,
            AnswerMode::Pair,
            "g",
            &[Choice::new(pairs()[pair], label.in_phase(phase))],
        );
        self.save(person, action);
    }

    fn undo(&mut self, person: &str, phase: Phase) {
        if let Some(last) = self.ledger.progress().last_action(&name(person), phase) {
            self.save(
                person,
                Action::Undo {
                    target: last.record.id.clone(),
                },
            );
        }
    }

    fn open(&mut self, pair: usize) {
        if let Some(action) = self.ledger.pairs().opening(pairs()[pair]) {
            self.save("lead", action);
        }
    }

    fn merge(&mut self, other: &TestCopy) {
        self.ledger
            .absorb(other.ledger.log().records().to_vec())
            .unwrap();
    }

    fn stage(&self) -> Stage {
        self.ledger.pairs().state(pairs()[0]).stage
    }

    fn independent(&self) -> Vec<(String, Screening)> {
        let labels = self.ledger.pairs().state(pairs()[0]).independent(Alignment);
        labels
            .into_iter()
            .map(|(name, label)| (name.to_string(), label.as_screening()))
            .collect()
    }

    fn disputed(name: &'static str) -> Self {
        let mut copy = Self::new(name);
        copy.say("ana", Alignment, 0, Yes);
        copy.say("ben", Alignment, 0, No);
        copy
    }
}

fn settled(aligned: bool, basis: Basis) -> Stage {
    Stage::Settled {
        verdict: Scheme::default().first_verdict(aligned).unwrap(),
        basis,
    }
}

#[test]
fn a_copied_label_that_is_then_read_counts_as_read() {
    let mut copy = TestCopy::new("a");
    let copied = Choice {
        is_copied: true,
        ..Choice::new(pairs()[0], Yes.in_phase(Alignment))
    };
    let action =
        (copy.ledger.pairs()).answer(&name("ana"), Alignment, AnswerMode::Pair, "g", &[copied]);
    copy.save("ana", action);
    let is_copied = |copy: &TestCopy| {
        copy.ledger.pairs().state(pairs()[0]).copiers(Alignment) == [&name("ana")]
    };
    assert!(is_copied(&copy));
    copy.say("ana", Alignment, 0, No);
    assert!(!is_copied(&copy));
}

#[test]
fn a_pair_goes_from_unread_to_settled() {
    let mut copy = TestCopy::new("a");
    let mut stages = vec![copy.stage()];
    for (person, phase, label) in [
        ("sam", Candidate, No),
        ("kim", Candidate, Maybe),
        ("ana", Alignment, Yes),
        ("ben", Alignment, Yes),
        ("cai", Alignment, No),
        ("lead", Adjudication, No),
    ] {
        copy.say(person, phase, 0, label);
        stages.push(copy.stage());
    }
    use Stage::*;
    let unanimous = settled(true, Basis::Unanimous);
    let ruled = settled(false, Basis::Adjudicated);
    assert_eq!(
        stages,
        [
            Unread,
            ScreenedOut,
            Awaiting,
            Awaiting,
            unanimous,
            Disputed,
            ruled
        ]
    );
}

#[test]
fn one_verdict_settles_a_pair_that_requires_one() {
    let mut copy = TestCopy {
        name: "a",
        ledger: Ledger::new(
            corpus(),
            Design::new(Scope::All, Workflow::TwoPhase, Scheme::default(), 1),
        ),
    };
    copy.say("ana", Alignment, 0, Yes);
    assert_eq!(copy.stage(), settled(true, Basis::Single));
}

#[test]
fn a_change_of_mind_after_a_dispute_was_shown_settles_it_but_leaves_agreement() {
    let mut copy = TestCopy::disputed("a");
    copy.open(0);
    copy.undo("ben", Alignment);
    copy.say("ben", Alignment, 0, Yes);
    assert_eq!(copy.stage(), settled(true, Basis::Adjudicated));
    assert_eq!(
        copy.independent(),
        [("ana".into(), Yes), ("ben".into(), No)]
    );
}

#[test]
fn a_newcomer_is_blind_until_their_own_verdict_is_shown_and_the_adjudicator_never_is() {
    let mut copy = TestCopy::disputed("a");
    copy.open(0);
    copy.say("cai", Alignment, 0, No);
    copy.say("lead", Alignment, 0, Yes);
    let blind = [("ana".into(), Yes), ("ben".into(), No), ("cai".into(), No)];
    assert_eq!(copy.independent(), blind);
    copy.open(0);
    copy.say("cai", Alignment, 0, Yes);
    assert_eq!(copy.independent(), blind);
}

#[test]
fn a_newcomers_verdict_that_was_saved_as_after_the_dispute_is_blind_too() {
    let mut copy = TestCopy::disputed("a");
    copy.open(0);
    let choices = [Choice::new(pairs()[0], No.in_phase(Adjudication))];
    let mut batch = copy.ledger.pairs().batch(
        MAIN_ROUND,
        &name("cai"),
        Alignment,
        AnswerMode::Pair,
        "g",
        &choices,
    );
    batch.entries[0].after_dispute = true;
    copy.save("cai", Action::Answer(batch));
    assert_eq!(copy.independent().len(), 3);
}

#[test]
fn a_verdict_from_a_copy_that_never_saw_the_dispute_is_independent() {
    let mut here = TestCopy::disputed("a");
    let mut there = TestCopy::new("b");
    here.open(0);
    there.say("cai", Alignment, 0, No);
    here.merge(&there);
    assert_eq!(
        here.independent(),
        [("ana".into(), Yes), ("ben".into(), No), ("cai".into(), No)]
    );
}

#[test]
fn conflicting_rulings_reopen_a_dispute_until_one_sees_both() {
    for other in ["lead", "deputy"] {
        let mut here = TestCopy::disputed("a");
        let mut there = TestCopy::new("b");
        there.merge(&here);
        here.say("lead", Adjudication, 0, Yes);
        there.say(other, Adjudication, 0, No);
        here.merge(&there);
        assert_eq!(here.stage(), Stage::Disputed);
        here.say("lead", Adjudication, 0, No);
        assert_eq!(here.stage(), settled(false, Basis::Adjudicated));
    }
}

#[test]
fn an_answer_replaces_what_its_writer_had_loaded_whatever_the_clocks_say() {
    let mut copy = TestCopy::new("a");
    copy.say("ana", Alignment, 0, Yes);
    copy.say("ana", Alignment, 0, No);
    let mut records = copy.ledger.log().records().to_vec();
    records[0].record.clock = 99;
    let mut ledger = Ledger::new(
        corpus(),
        Design::new(Scope::All, Workflow::TwoPhase, Scheme::default(), 2),
    );
    ledger.absorb(records).unwrap();
    let state = ledger.pairs().state(pairs()[0]);
    assert_eq!(
        (
            state.standing[0].label().as_screening(),
            state.conflicts.len()
        ),
        (No, 0)
    );
}

#[test]
fn nobody_undoes_anothers_answer() {
    let mut copy = TestCopy::disputed("a");
    copy.save(
        "ben",
        Action::Undo {
            target: RecordId::new("a", 0),
        },
    );
    assert_eq!(copy.stage(), Stage::Disputed);
}

#[test]
fn one_id_with_two_contents_is_refused_and_changes_nothing() {
    let mut here = TestCopy::new("a");
    let mut there = TestCopy::new("a");
    here.say("ana", Alignment, 0, Yes);
    there.say("ana", Alignment, 0, No);
    there.say("ana", Alignment, 1, No);
    assert!(
        here.ledger
            .absorb(there.ledger.log().records().to_vec())
            .is_err()
    );
    assert_eq!(here.ledger.log().records().len(), 1);
}

#[test]
fn answers_on_missing_text_wait() {
    let changed = Corpus::of(
        Scope::All,
        &[("t", "x", &["one", "TWO"]), ("t", "y", &["three"])],
    );
    let mut ledger = Ledger::new(
        Arc::new(changed),
        Design::new(Scope::All, Workflow::TwoPhase, Scheme::default(), 2),
    );
    ledger
        .absorb(TestCopy::disputed("a").ledger.log().records().to_vec())
        .unwrap();
    assert_eq!(
        (ledger.progress().waiting(), ledger.tally(None).candidates),
        (2, 0)
    );
    assert!(
        ledger
            .progress()
            .last_action(&name("ana"), Alignment)
            .is_none()
    );
}

#[derive(Clone, Debug)]
enum CopyStep {
    Say(&'static str, Phase, usize, Screening),
    Undo(&'static str, Phase),
    Open(usize),
    Merge,
}

fn step(phases: &[Phase]) -> impl Strategy<Value = CopyStep> + use<> {
    let person = || prop::sample::select(vec!["ana", "ben"]);
    let phase = || prop::sample::select(phases.to_vec());
    prop_oneof![
        5 => (person(), phase(), 0..3usize, any::<bool>())
            .prop_map(|(person, phase, pair, yes)| CopyStep::Say(person, phase, pair, if yes { Yes } else { No })),
        3 => (person(), phase()).prop_map(|(person, phase)| CopyStep::Undo(person, phase)),
        1 => (0..3usize).prop_map(CopyStep::Open),
        1 => Just(CopyStep::Merge),
    ]
}

fn take(step: &CopyStep, copy: &mut TestCopy, other: &TestCopy) {
    match *step {
        CopyStep::Say(person, phase, pair, label) => copy.say(person, phase, pair, label),
        CopyStep::Undo(person, phase) => copy.undo(person, phase),
        CopyStep::Open(pair) => copy.open(pair),
        CopyStep::Merge => copy.merge(other),
    }
}

fn everything(ledger: &Ledger) -> String {
    let describe = |(pair, state): (Pair, PairState)| {
        format!(
            "{pair:?} {:?} {:?} {:?} {:?}",
            state.stage,
            state.standing,
            state.conflicts,
            state.independent(Alignment)
        )
    };
    format!(
        "{:?} {:?}",
        ledger.pairs().states().map(describe).collect::<Vec<_>>(),
        ledger.tally(None)
    )
}

proptest! {
    #![proptest_config(goldpair_testing::seeded(200))]

    #[test]
    fn undo_behaves_as_a_stack_for_each_person_and_phase(steps in prop::collection::vec(step(&[Candidate, Alignment]), 0..40)) {
        let mut copy = TestCopy::new("a");
        let mut stacks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for step in &steps {
            take(step, &mut copy, &TestCopy::new("b"));
            match *step {
                CopyStep::Say(person, phase, pair, label) => stacks.entry((person, phase)).or_default().push((pair, label)),
                CopyStep::Undo(person, phase) => drop(stacks.entry((person, phase)).or_default().pop()),
                _ => {}
            }
        }
        for ((person, phase), stack) in stacks {
            let expected: BTreeMap<usize, Screening> = stack.into_iter().collect();
            let label = |pair: usize| Some((pair, copy.ledger.pairs().state(pairs()[pair]).answer_of(&name(person), phase)?.label().as_screening()));
            prop_assert_eq!(copy.ledger.tally(None).answer_counts(&name(person), phase).answers, expected.len() as i64);
            prop_assert_eq!((0..3).filter_map(label).collect::<BTreeMap<_, _>>(), expected);
        }
    }

    #[test]
    fn order_and_duplicates_change_nothing(
        steps in prop::collection::vec((any::<bool>(), step(&Phase::ALL)), 1..40),
        places in prop::collection::vec(any::<u16>(), 80),
        batch in 1..9usize,
    ) {
let mut here = TestCopy::new("a");
let mut there = TestCopy::new("b");
        for (is_here, step) in &steps {
            if *is_here { take(step, &mut here, &there) } else { take(step, &mut there, &here) }
        }
        here.merge(&there);
        there.merge(&here);
        prop_assert_eq!(everything(&here.ledger), everything(&there.ledger));

        let twice = here.ledger.log().records().iter().chain(here.ledger.log().records());
        let mut shuffled: Vec<_> = places.iter().zip(twice).collect();
        shuffled.sort_by_key(|&(place, _)| place);
        let mut ledger = Ledger::new(corpus(), Design::new(Scope::All, Workflow::TwoPhase, Scheme::default(), 2));
        for records in shuffled.chunks(batch) {
            ledger.absorb(records.iter().map(|&(_, authored)| authored.clone()).collect()).unwrap();
        }
        prop_assert_eq!(everything(&ledger), everything(&here.ledger));
    }
}
