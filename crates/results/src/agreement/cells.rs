//! Every figure is a function of a few counts of pairs. Here each pair is sorted into the cells
//! that it counts in.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::coincidences::keys_of;
use super::rated::{LabelledPairs, PairsAlike, place_of};
use goldpair_core::corpus::{Pair, TopicId};
use goldpair_core::judgment::{Label, Ledger, Name, PairBlock};

/// The cells behind one set of figures. People go by their places in the order of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CellSet {
    /// Its keys are the number of yeses and the number of labels.
    Everyone,
    /// Its keys are the two labels, with 1 for a match.
    Matches([usize; 2]),
    /// Its keys are the places of the two labels in the scheme.
    Labels([usize; 2]),
    /// Everyone's labels in a scheme of the study's own.
    Coincidences,
    /// Its keys are the two grades.
    Grades([usize; 2]),
}

/// Names a cell within its set.
pub type CellKey = [usize; 2];
pub type CellId = u32;
/// A cell, and how often one pair counts in it.
pub type CellShare = (CellId, u32);

/// With more people, each two of them are not resampled, which would take minutes and gigabytes.
pub const MOST_RESAMPLED: usize = 12;

/// What each two people gave, where they are too many to be resampled.
#[derive(Default)]
struct CrowdCounts {
    /// A hundred people make 4,950 entries for every pair, so these keys are kept small enough to
    /// stay in the processor's cache.
    labels: FxHashMap<(u32, u32, u16, u16), u64>,
    grades: FxHashMap<([usize; 2], CellKey), u64>,
}

impl CrowdCounts {
    fn add(&mut self, [a, b]: [usize; 2], labels: [Label; 2], grades: Option<CellKey>, times: u64) {
        let code = |label: Label| 2 * place_of(label) as u16 + u16::from(label.is_positive());
        let key = (a as u32, b as u32, code(labels[0]), code(labels[1]));
        *self.labels.entry(key).or_default() += times;
        if let Some(grades) = grades {
            *self.grades.entry(([a, b], grades)).or_default() += times;
        }
    }

    fn into_sets(self, has_own_labels: bool) -> FxHashMap<CellSet, BTreeMap<CellKey, u64>> {
        let mut sets: FxHashMap<CellSet, BTreeMap<CellKey, u64>> = FxHashMap::default();
        let mut add =
            |set, key, pairs| *sets.entry(set).or_default().entry(key).or_default() += pairs;
        for ((a, b, of_a, of_b), pairs) in self.labels {
            let two = [a as usize, b as usize];
            let codes = [of_a, of_b].map(usize::from);
            add(CellSet::Matches(two), codes.map(|code| code % 2), pairs);
            if has_own_labels {
                add(CellSet::Labels(two), codes.map(|code| code / 2), pairs);
            }
        }
        for ((two, grades), pairs) in self.grades {
            add(CellSet::Grades(two), grades, pairs);
        }
        sets
    }
}

#[derive(Default)]
pub struct Cells<'a> {
    /// The pairs that complete lists leave out, and the cells of each.
    pub blocks: Vec<(&'a PairBlock, Vec<CellShare>)>,
    /// Each pair, and its cells.
    pub pairs: Vec<(Pair, Vec<CellShare>)>,
    counts: Vec<u64>,
    ids: FxHashMap<(CellSet, CellKey), CellId>,
    sets: FxHashMap<CellSet, BTreeMap<CellKey, CellId>>,
    /// Counts that no pair is tied to, and that so give no interval.
    unresampled: FxHashMap<CellSet, BTreeMap<CellKey, u64>>,
    ungraded: FxHashMap<[usize; 2], u64>,
}

impl<'a> Cells<'a> {
    /// `people` are in order, and include everyone in `rated`.
    pub fn count(
        ledger: &Ledger,
        people: &[&Name],
        rated: &[LabelledPairs<'a>],
        has_own_labels: bool,
        with_grades: bool,
    ) -> Self {
        let topics_with_ideas = |name: &&Name| {
            ledger
                .marks()
                .ideas_of(name)
                .all()
                .map(|idea| idea.topic)
                .collect()
        };
        let graded_topics: Vec<FxHashSet<TopicId>> = people.iter().map(topics_with_ideas).collect();
        let mut cells = Self::default();
        let is_crowd = people.len() > MOST_RESAMPLED;
        let mut crowd = CrowdCounts::default();
        for rated in rated {
            let times = rated.count();
            let votes = [rated.yeses(), rated.labels.len()];
            let mut ids = vec![(cells.add(CellSet::Everyone, votes, times), 1)];
            if has_own_labels {
                for (key, twos) in keys_of(&rated.places()) {
                    ids.push((
                        cells.add(CellSet::Coincidences, key, times * u64::from(twos)),
                        twos,
                    ));
                }
            }
            let answer = |&(name, label): &(&Name, Label)| {
                let person = people.partition_point(|&other| other < name);
                let grade = match rated.pairs {
                    PairsAlike::One(pair) => ledger.pairs().grade(name, pair, label),
                    PairsAlike::Unlisted(_) => Some(0),
                };
                (
                    person,
                    label,
                    (with_grades && graded_topics[person].contains(&rated.topic)).then_some(grade),
                )
            };
            let answers: Vec<_> = rated.labels.iter().map(answer).collect();
            for (index, &(a, label_a, grade_a)) in answers.iter().enumerate() {
                for &(b, label_b, grade_b) in &answers[index + 1..] {
                    let (two, labels) = ([a, b], [label_a, label_b]);
                    let both_grade = grade_a.zip(grade_b);
                    let grades = both_grade.and_then(|(first, second)| Some([first?, second?]));
                    if both_grade.is_some() && grades.is_none() {
                        *cells.ungraded.entry(two).or_default() += times;
                    }
                    if is_crowd {
                        crowd.add(two, labels, grades, times);
                        continue;
                    }
                    let mut count = |set, key| ids.push((cells.add(set, key, times), 1));
                    count(
                        CellSet::Matches(two),
                        labels.map(|label| label.is_positive().into()),
                    );
                    if has_own_labels {
                        count(CellSet::Labels(two), labels.map(place_of));
                    }
                    if let Some(grades) = grades {
                        count(CellSet::Grades(two), grades);
                    }
                }
            }
            match rated.pairs {
                PairsAlike::One(pair) => cells.pairs.push((pair, ids)),
                PairsAlike::Unlisted(block) => cells.blocks.push((block, ids)),
            }
        }
        Self {
            unresampled: crowd.into_sets(has_own_labels),
            ..cells
        }
    }

    pub fn add(&mut self, set: CellSet, key: CellKey, times: u64) -> CellId {
        let id = *self.ids.entry((set, key)).or_insert_with(|| {
            let id = self.counts.len() as CellId;
            self.counts.push(0);
            self.sets.entry(set).or_default().insert(key, id);
            id
        });
        self.counts[id as usize] += times;
        id
    }

    pub fn number(&self) -> usize {
        self.counts.len()
    }

    pub fn in_set(&self, set: CellSet) -> impl Iterator<Item = (CellKey, usize)> {
        self.sets
            .get(&set)
            .into_iter()
            .flatten()
            .map(|(&key, &id)| (key, id as usize))
    }

    /// The set's counts, as the table from which its figures follow.
    pub fn of<T: FromIterator<(CellKey, u64)>>(&self, set: CellSet) -> T {
        let unresampled = self.unresampled.get(&set).into_iter().flatten();
        self.in_set(set)
            .map(|(key, id)| (key, self.counts[id]))
            .chain(unresampled.map(|(&key, &pairs)| (key, pairs)))
            .collect()
    }

    /// Whether two people get a row. In a crowd, most have no pair in common and get none.
    pub fn compares(&self, two: [usize; 2]) -> bool {
        self.unresampled.is_empty() || self.unresampled.contains_key(&CellSet::Matches(two))
    }

    pub fn ungraded(&self, two: [usize; 2]) -> u64 {
        self.ungraded.get(&two).copied().unwrap_or_default()
    }
}
