//! Every figure is a function of a few counts of pairs. Here each pair is sorted into the cells that it counts in.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rated;
use crate::corpus::{Pair, TopicId};
use crate::judgment::{Ledger, Name};

/// The cells behind one set of figures. People go by their places in the order of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    /// Its keys are the number of yeses and the number of labels.
    Everyone,
    /// Its keys are the two labels, with 1 for a yes.
    Labels([usize; 2]),
    /// Its keys are the two grades.
    Grades([usize; 2]),
}

/// Names a cell within its group.
pub type Key = [usize; 2];
pub type CellId = u32;

#[derive(Default)]
pub struct Cells {
    /// Each pair, and its cells.
    pub pairs: Vec<(Pair, Vec<CellId>)>,
    counts: Vec<u64>,
    ids: FxHashMap<(Group, Key), CellId>,
    groups: FxHashMap<Group, BTreeMap<Key, CellId>>,
    ungraded: FxHashMap<[usize; 2], u64>,
}

impl Cells {
    /// `people` are in order, and include everyone in `rated`.
    pub fn count(ledger: &Ledger, people: &[&Name], rated: &[Rated], with_grades: bool) -> Self {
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
        for rated @ Rated { pair, labels, .. } in rated {
            let topic = ledger.corpus().topic_of(pair.a());
            let answers = labels.iter().map(|&(name, label)| {
                let person = people.partition_point(|&other| other < name);
                let is_grading = with_grades && graded_topics[person].contains(&topic);
                (
                    person,
                    usize::from(label.is_positive()),
                    is_grading.then(|| ledger.grade(name, *pair, label)),
                )
            });
            let answers: Vec<_> = answers.collect();
            let mut ids = vec![cells.add(Group::Everyone, [rated.yeses(), labels.len()])];
            for (index, &(a, label_a, grade_a)) in answers.iter().enumerate() {
                for &(b, label_b, grade_b) in &answers[index + 1..] {
                    ids.push(cells.add(Group::Labels([a, b]), [label_a, label_b]));
                    match grade_a.zip(grade_b) {
                        Some((Some(first), Some(second))) => {
                            ids.push(cells.add(Group::Grades([a, b]), [first, second]))
                        }
                        Some(_) => *cells.ungraded.entry([a, b]).or_default() += 1,
                        None => {}
                    }
                }
            }
            cells.pairs.push((*pair, ids));
        }
        cells
    }

    fn add(&mut self, group: Group, key: Key) -> CellId {
        let id = *self.ids.entry((group, key)).or_insert_with(|| {
            let id = self.counts.len() as CellId;
            self.counts.push(0);
            self.groups.entry(group).or_default().insert(key, id);
            id
        });
        self.counts[id as usize] += 1;
        id
    }

    pub fn number(&self) -> usize {
        self.counts.len()
    }

    pub fn in_group(&self, group: Group) -> impl Iterator<Item = (Key, usize)> {
        self.groups
            .get(&group)
            .into_iter()
            .flatten()
            .map(|(&key, &id)| (key, id as usize))
    }

    /// The group's counts, as the table from which its figures follow.
    pub fn of<T: FromIterator<(Key, u64)>>(&self, group: Group) -> T {
        self.in_group(group)
            .map(|(key, id)| (key, self.counts[id]))
            .collect()
    }

    pub fn ungraded(&self, two: [usize; 2]) -> u64 {
        self.ungraded.get(&two).copied().unwrap_or_default()
    }
}
