//! How far annotators agree.

mod bootstrap;
mod cells;
mod describe;
mod graded;
mod json;
mod many;
mod two;

use std::collections::{BTreeMap, BTreeSet};

pub use bootstrap::{Interval, RESAMPLES};
pub use describe::{figure, slice_rows, span};
pub use many::Votes;
pub use two::Table;

use self::bootstrap::Resamples;
use self::cells::{Cells, Group};
use self::graded::Grades;
use crate::corpus::{Pair, TopicId};
use crate::judgment::{Label, Ledger, MAIN_ROUND, Name, Phase};

pub const BOOTSTRAP_SEED: u64 = 1;

/// Which labels are compared.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub phase: Phase,
    pub round: &'a str,
    pub topic: Option<TopicId>,
    /// Of the bootstrap.
    pub seed: u64,
}

impl Selection<'_> {
    /// Every topic of the main round.
    pub fn of(phase: Phase) -> Self {
        Self {
            phase,
            round: MAIN_ROUND,
            topic: None,
            seed: BOOTSTRAP_SEED,
        }
    }
}

pub struct Agreement {
    pub phase: Phase,
    pub round: String,
    pub topic: Option<String>,
    pub seed: u64,
    /// Each two people who answered, by name.
    pub pairwise: Vec<PairwiseAgreement>,
    pub votes: Votes,
    pub fleiss_interval: Option<Interval>,
    pub alpha_interval: Option<Interval>,
    /// How many of the pairs were shown as disputes, and so count as they stood then.
    pub frozen: u64,
    /// How many pairs with two labels or more are left out, since they were discussed in a pilot.
    pub piloted: u64,
    /// The topics in which two people judged a pair, in corpus order.
    pub by_topic: Vec<Slice>,
    /// Every round with labels in this phase and topic, each on its own.
    pub by_round: Vec<Slice>,
}

/// Two people's figures. The intervals are those of the bootstrap by segment.
pub struct PairwiseAgreement {
    pub a: Name,
    pub b: Name,
    pub table: Table,
    pub kappa_interval: Option<Interval>,
    pub positive_interval: Option<Interval>,
    pub ac1_interval: Option<Interval>,
    pub graded: Option<Graded>,
}

/// Agreement on the number of shared ideas, in the topics where both people listed ideas.
pub struct Graded {
    pub grades: Grades,
    /// Pairs left out, since a yes came with no ideas.
    pub ungraded: u64,
    pub linear_interval: Option<Interval>,
    pub quadratic_interval: Option<Interval>,
}

/// The figures of one topic or one round.
pub struct Slice {
    pub name: String,
    pub votes: Votes,
    /// Only if the same two people gave all of its labels.
    pub table: Option<Table>,
}

/// One pair's labels from before any discussion, by name.
struct Rated<'a> {
    pair: Pair,
    labels: Vec<(&'a Name, Label)>,
    was_shown: bool,
}

impl Agreement {
    pub fn of(ledger: &Ledger, phase: Phase) -> Self {
        Self::measure(ledger, Selection::of(phase))
    }

    pub fn measure(ledger: &Ledger, selection: Selection) -> Self {
        let Selection {
            phase,
            round,
            topic,
            seed,
        } = selection;
        let corpus = ledger.corpus();
        let (mut rated, piloted) = rated_pairs(ledger, selection);
        let people: BTreeSet<&Name> = rated
            .iter()
            .flat_map(|rated| &rated.labels)
            .map(|&(name, _)| name)
            .collect();
        let people: Vec<&Name> = people.into_iter().collect();
        let of_round = |other: &str| {
            let elsewhere = (other != round).then(|| {
                rated_pairs(
                    ledger,
                    Selection {
                        round: other,
                        ..selection
                    },
                )
                .0
            });
            let rated = elsewhere.as_ref().unwrap_or(&rated);
            (!rated.is_empty()).then(|| Slice::of(other, rated))
        };
        let by_round = ledger.rounds().into_iter().filter_map(of_round).collect();

        rated.retain(|rated| rated.labels.len() >= 2);
        let topic_of = |rated: &Rated| corpus.topic_of(rated.pair.a());
        let by_topic = rated.chunk_by(|one, other| topic_of(one) == topic_of(other));
        // Ideas belong to the main round's verdicts.
        let cells = Cells::count(
            ledger,
            &people,
            &rated,
            phase == Phase::Alignment && round == MAIN_ROUND,
        );
        let resamples = Resamples::draw(&cells, seed);
        let each_two = (0..people.len()).flat_map(|a| (a + 1..people.len()).map(move |b| [a, b]));
        let everyone = resamples.of::<Votes>(Group::Everyone);
        Self {
            phase,
            round: round.into(),
            topic: topic.map(|topic| corpus.topics()[topic].name.clone()),
            seed,
            pairwise: each_two
                .map(|two| PairwiseAgreement::of(two, &people, &cells, &resamples))
                .collect(),
            votes: cells.of(Group::Everyone),
            fleiss_interval: everyone.interval(Votes::fleiss),
            alpha_interval: everyone.interval(Votes::alpha),
            frozen: rated.iter().filter(|rated| rated.was_shown).count() as u64,
            piloted: piloted
                .iter()
                .filter(|rated| rated.labels.len() >= 2)
                .count() as u64,
            by_topic: by_topic
                .map(|rated| Slice::of(corpus.topic_name(rated[0].pair.a()), rated))
                .collect(),
            by_round,
        }
    }

    /// The twosomes who judged a pair in common.
    pub fn overlapping(&self) -> impl Iterator<Item = &PairwiseAgreement> {
        self.pairwise.iter().filter(|two| two.table.n() > 0)
    }
}

/// The pairs that count, and those that a pilot rules out. In corpus order, so that the order of people and records
/// changes nothing.
fn rated_pairs<'a>(
    ledger: &'a Ledger,
    Selection {
        phase,
        round,
        topic,
        ..
    }: Selection<'a>,
) -> (Vec<Rated<'a>>, Vec<Rated<'a>>) {
    let is_wanted =
        |pair: Pair| topic.is_none_or(|topic| topic == ledger.corpus().topic_of(pair.a()));
    let rated = ledger
        .states_in(round)
        .filter(|&(pair, _)| is_wanted(pair))
        .map(|(pair, state)| Rated {
            pair,
            labels: state.independent(phase),
            was_shown: phase == Phase::Alignment && state.was_shown(),
        });
    let is_main_alignment = phase == Phase::Alignment && round == MAIN_ROUND;
    let discussed = if is_main_alignment {
        ledger.discussed_in_pilots()
    } else {
        Default::default()
    };
    rated
        .filter(|rated| !rated.labels.is_empty())
        .partition(|rated| !discussed.contains(&rated.pair))
}

impl Rated<'_> {
    fn yeses(&self) -> usize {
        self.labels
            .iter()
            .filter(|(_, label)| label.is_positive())
            .count()
    }
}

impl PairwiseAgreement {
    fn of(two: [usize; 2], people: &[&Name], cells: &Cells, resamples: &Resamples) -> Self {
        let (tables, grades) = (
            resamples.of::<Table>(Group::Labels(two)),
            cells.of::<Grades>(Group::Grades(two)),
        );
        let ungraded = cells.ungraded(two);
        let graded = (grades.n() + ungraded > 0).then(|| {
            let resampled = resamples.of::<Grades>(Group::Grades(two));
            Graded {
                grades,
                ungraded,
                linear_interval: resampled.interval(Grades::linear_kappa),
                quadratic_interval: resampled.interval(Grades::quadratic_kappa),
            }
        });
        Self {
            a: people[two[0]].clone(),
            b: people[two[1]].clone(),
            table: cells.of(Group::Labels(two)),
            kappa_interval: tables.interval(|table| table.kappa()),
            positive_interval: tables.interval(|table| table.positive_agreement()),
            ac1_interval: tables.interval(|table| table.ac1()),
            graded,
        }
    }
}

impl Slice {
    fn of(name: &str, rated: &[Rated]) -> Self {
        let (mut votes, mut tables, mut has_crowd) =
            (Votes::default(), BTreeMap::<_, Table>::new(), false);
        for rated in rated {
            votes.add(rated.yeses(), rated.labels.len(), 1);
            match rated.labels[..] {
                [_] => {}
                [(a, first), (b, second)] => tables.entry((a, b)).or_default().add(
                    first.is_positive(),
                    second.is_positive(),
                    1,
                ),
                _ => has_crowd = true,
            }
        }
        let is_twosome = tables.len() == 1 && !has_crowd;
        Self {
            name: name.into(),
            votes,
            table: tables.into_values().next().filter(|_| is_twosome),
        }
    }
}

/// A quotient, unless it is undefined.
pub fn ratio(above: f64, below: f64) -> Option<f64> {
    (below != 0.0).then(|| above / below)
}

/// Agreement beyond chance, as a share of what chance leaves.
fn beyond_chance(observed: f64, expected: f64) -> Option<f64> {
    ratio(observed - expected, 1.0 - expected)
}
