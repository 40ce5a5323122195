//! How often each study and each step is drawn.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::history::*;
use goldpair_core::judgment::mix;

const MOST_STEPS: usize = 30;

pub fn histories() -> impl Strategy<Value = StudyHistory> {
    let of_pairs = study(
        vec![
            StudyShape::Direct,
            StudyShape::TwoPhase,
            StudyShape::Given,
            StudyShape::Sides,
        ],
        vec![
            LabelSet::YesOrNo,
            LabelSet::Own,
            LabelSet::Mirrored,
            LabelSet::Numbers,
        ],
    );
    let of_groups = study(
        vec![StudyShape::Linked],
        vec![LabelSet::YesOrNo, LabelSet::Own],
    );
    let of_words = study(vec![StudyShape::Words], vec![LabelSet::YesOrNo]);
    // The steps come first, so that they are shrunk first.
    prop_oneof![
        2 => (steps(step_with_pairs(), import_of_labels), of_pairs),
        1 => (steps(step_with_groups(), import_of_groups), of_groups),
        1 => (steps(step_with_words(), import_of_links), of_words),
    ]
    .prop_map(|(steps, study)| StudyHistory { study, steps })
}

/// Makes the step in which somebody imports answers of one kind.
type ImportBy = fn(BoxedStrategy<Seat>) -> BoxedStrategy<HistoryStep>;

fn steps(
    step: impl Strategy<Value = HistoryStep>,
    import: ImportBy,
) -> impl Strategy<Value = Vec<HistoryStep>> {
    let opening = option::weighted(0.3, way_to_a_dispute(import));
    (opening, vec(step, 1..MOST_STEPS), any::<u64>().no_shrink()).prop_map(
        |(opening, rest, lot)| {
            let rest = rest.into_iter().filter(|step| takes_part(step, lot));
            opening.into_iter().flatten().chain(rest).collect()
        },
    )
}

/// Both annotators answer and send their work, and the lead looks at it. Then one answers again.
/// Chance alone seldom gets so far, and much can go wrong only from there on.
fn way_to_a_dispute(import: ImportBy) -> impl Strategy<Value = Vec<HistoryStep>> {
    any::<[bool; 2]>().prop_flat_map(move |are_remote| {
        let turn = |nth: usize| {
            let (person, is_remote) = (ANNOTATORS[nth], are_remote[nth]);
            let send = HistoryStep::Pack {
                person,
                is_handout: false,
                is_merged: true,
            };
            vec(import(Just(Seat { person, is_remote }).boxed()), 1..3)
                .prop_map(move |imports| [imports, vec![send.clone()]].concat())
        };
        let look = HistoryStep::Adjudicate {
            keys: vec![Keystroke::Look],
        };
        (turn(0), turn(1), turn(1))
            .prop_map(move |(one, other, again)| [one, other, vec![look.clone()], again].concat())
    })
}

/// Each history leaves out two in five of the kinds of step, so that the others meet more often.
fn takes_part(step: &HistoryStep, lot: u64) -> bool {
    let name = step.name();
    let hash = name
        .bytes()
        .fold(lot, |hash, byte| mix(hash ^ u64::from(byte)));
    name == "annotate" || hash % 5 < 3
}

fn study(kinds: Vec<StudyShape>, labels: Vec<LabelSet>) -> impl Strategy<Value = TinyStudy> {
    let documents = vec(vec(wording(), 1..5), 2..5);
    (
        select(kinds),
        select(labels),
        0..4usize,
        1..3usize,
        documents,
    )
        .prop_map(|(kind, labels, rule, annotators, documents)| TinyStudy {
            kind,
            labels,
            rule: match (rule, labels) {
                (2.., LabelSet::Numbers) => SettlementRule::Mean,
                (1, _) if kind != StudyShape::Words => SettlementRule::Majority,
                _ => SettlementRule::Unanimous,
            },
            annotators,
            documents,
        })
}

fn wording() -> impl Strategy<Value = usize> {
    0..9usize
}

/// Small, so that people often meet on one item.
fn pick() -> impl Strategy<Value = usize> {
    prop_oneof![3 => 0..3usize, 1 => 0..24usize]
}

fn seldom() -> impl Strategy<Value = bool> {
    proptest::bool::weighted(0.25)
}

fn person() -> impl Strategy<Value = PersonName> {
    select(&ANNOTATORS[..])
}

fn seat() -> impl Strategy<Value = Seat> {
    (person(), seldom()).prop_map(|(person, is_remote)| Seat { person, is_remote })
}

fn answer() -> impl Strategy<Value = Keystroke> {
    (option::of(pick()), 0..4usize).prop_map(|(item, label)| Keystroke::Answer { item, label })
}

fn rows() -> impl Strategy<Value = Vec<(usize, usize)>> {
    vec((pick(), 0..4usize), 1..5)
}

fn import_of_labels(seat: BoxedStrategy<Seat>) -> BoxedStrategy<HistoryStep> {
    let step = |(seat, screens, rows, is_complete)| HistoryStep::ImportLabels {
        seat,
        screens,
        rows,
        is_complete,
    };
    (seat, seldom(), rows(), seldom()).prop_map(step).boxed()
}

fn import_of_groups(seat: BoxedStrategy<Seat>) -> BoxedStrategy<HistoryStep> {
    let shapes = [(1, 1), (2, 2), (2, 1), (1, 0), (0, 1), (0, 2)];
    let mut beads = shapes
        .map(|(left, right)| BeadShape::Lines(left, right))
        .to_vec();
    beads.push(BeadShape::LeftOut);
    let step = |(seat, topic, beads)| HistoryStep::ImportGroups { seat, topic, beads };
    (seat, pick(), vec(select(beads), 0..3))
        .prop_map(step)
        .boxed()
}

fn import_of_links(seat: BoxedStrategy<Seat>) -> BoxedStrategy<HistoryStep> {
    let step = |(seat, rows)| HistoryStep::ImportLinks { seat, rows };
    (seat, rows()).prop_map(step).boxed()
}

fn step_with_pairs() -> impl Strategy<Value = HistoryStep> {
    let key = prop_oneof![6 => answer(), 2 => Just(Keystroke::Undo), 1 => Just(Keystroke::Unsure)];
    let change = select(vec![
        SchemeChange::Add,
        SchemeChange::Rename,
        SchemeChange::Drop,
    ]);
    prop_oneof![
        26 => step_of_any_study(key.boxed()),
        7 => import_of_labels(seat().boxed()),
        5 => (vec((pick(), 0..4usize, 0..4usize), 1..12), any::<bool>(), seldom())
            .prop_map(|(cells, is_wide, has_bad_cell)| HistoryStep::ImportMany { cells, is_wide, has_bad_cell }),
        1 => rows().prop_map(|rows| HistoryStep::ImportMachine { rows }),
        2 => change.prop_map(HistoryStep::Scheme),
    ]
}

fn step_with_groups() -> impl Strategy<Value = HistoryStep> {
    use Regrouping::*;
    let change = select(vec![Merge, Split, Empty, GrowLeft, ShrinkRight]);
    let key = prop_oneof![
        4 => answer(),
        2 => Just(Keystroke::AcceptAll),
        2 => (pick(), change).prop_map(|(row, change)| Keystroke::Regroup { row, change }),
        1 => Just(Keystroke::Undo),
        1 => Just(Keystroke::Unsure),
    ];
    prop_oneof![
        26 => step_of_any_study(key.boxed()),
        10 => import_of_groups(seat().boxed()),
    ]
}

fn step_with_words() -> impl Strategy<Value = HistoryStep> {
    let key = prop_oneof![6 => answer(), 2 => Just(Keystroke::Undo), 1 => Just(Keystroke::Unsure)];
    prop_oneof![
        26 => step_of_any_study(key.boxed()),
        8 => import_of_links(seat().boxed()),
    ]
}

fn step_of_any_study(key: BoxedStrategy<Keystroke>) -> impl Strategy<Value = HistoryStep> {
    let keys = || vec(key.clone(), 1..6);
    let end = || {
        prop_oneof![
            4 => Just(SittingEnd::Quit),
            3 => Just(SittingEnd::StayOpen),
            1 => select(vec![SittingEnd::Crash, SittingEnd::CrashWhileWriting]),
        ]
    };
    let ruling = prop_oneof![2 => Just(Keystroke::Look), 3 => answer(), 1 => Just(Keystroke::Undo)];
    let team = select(vec![vec!["ana"], vec!["ana", "ben"], vec![]]);
    let trial = select(vec![
        Trial::Blindness,
        Trial::MergeOrder,
        Trial::RoundTrip,
        Trial::Report,
    ]);
    prop_oneof![
        7 => (seat(), seldom(), pick(), keys(), end()).prop_map(|(seat, screens, topic, keys, end)| {
            HistoryStep::Annotate { seat, screens, topic, keys, end }
        }),
        3 => (pick(), keys(), end())
            .prop_map(|(terminal, keys, end)| HistoryStep::Resume { terminal, keys, end }),
        3 => vec(ruling, 1..3).prop_map(|keys| HistoryStep::Adjudicate { keys }),
        6 => (mend(), end()).prop_map(|(step, end)| HistoryStep::Mend(step, end)),
        5 => edit().prop_map(HistoryStep::Update),
        1 => (team, any::<bool>()).prop_map(|(to, is_twice)| HistoryStep::Assign { to, is_twice }),
        4 => (person(), any::<bool>(), seldom()).prop_map(|(person, is_handout, waits)| {
            HistoryStep::Pack { person, is_handout, is_merged: !waits }
        }),
        1 => pick().prop_map(|pack| HistoryStep::Merge { pack }),
        1 => (1..3usize).prop_map(|size| HistoryStep::Pilot { size }),
        1 => pick().prop_map(|copy| HistoryStep::Doctor { copy }),
        2 => (trial, pick()).prop_map(|(trial, pick)| HistoryStep::Trial(trial, pick)),
    ]
}

fn mend() -> impl Strategy<Value = MendStep> {
    let shape = || {
        let sizes = select(vec![(1, 1), (1, 1), (1, 2), (2, 1), (2, 2)]);
        (pick(), pick(), sizes, wording()).prop_map(|(document, line, (takes, gives), wording)| {
            MendShape {
                document,
                line,
                takes,
                gives,
                wording,
            }
        })
    };
    prop_oneof![
        3 => shape().prop_map(MendStep::Make),
        2 => (seat(), shape()).prop_map(|(seat, shape)| MendStep::Suggest(seat, shape)),
        2 => pick().prop_map(MendStep::Accept),
        2 => Just(MendStep::Undo),
    ]
}

fn edit() -> impl Strategy<Value = Correction> {
    prop_oneof![
        3 => (pick(), pick(), wording())
            .prop_map(|(document, line, wording)| Correction::Reword { document, line, wording }),
        2 => (pick(), pick(), wording())
            .prop_map(|(document, line, wording)| Correction::Insert { document, line, wording }),
        2 => (pick(), pick()).prop_map(|(document, line)| Correction::Remove { document, line }),
        3 => Just(Correction::Restore),
        1 => Just(Correction::TakeMends),
        1 => pick().prop_map(|document| Correction::Rename { document }),
        1 => Just(Correction::Renumber),
        2 => pick().prop_map(|document| Correction::Move { document }),
    ]
}
