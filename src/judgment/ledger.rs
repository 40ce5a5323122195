//! The one fold over the records. Their order, and how often each is given, change nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::state::{Requirements, ShownDispute};
use super::store::{Position, Store};
use super::{
    Action, Answer, AuthoredRecord, Clash, Handout, Listed, MAIN_ROUND, Marks, Name, PairState,
    Phase, Plan, RecordId, Scheme, Tally,
};
use crate::corpus::{Corpus, Pair, TopicId};

/// A record, and which of its pairs is meant.
type Mention = (Position, u32);

pub struct Ledger {
    corpus: Arc<Corpus>,
    scheme: Scheme,
    required: usize,
    store: Store,
    /// Every pair that a record or the handout speaks of.
    mentions: FxHashMap<Pair, SmallVec<[Mention; 2]>>,
    listed: FxHashMap<Pair, Listed>,
    /// How many entries name text that the corpus lacks, whether or not they stand.
    pub(super) strays: usize,
    /// The records that `marks` and `plan` are folded from.
    marking: Vec<Position>,
    planning: Vec<Position>,
    shortlists: FxHashSet<RecordId>,
    marks: Marks,
    plan: Plan,
    total: Tally,
    by_topic: Vec<Tally>,
}

impl Ledger {
    /// `required` is how many verdicts settle a pair of a topic that is not assigned.
    pub fn new(corpus: Arc<Corpus>, scheme: Scheme, required: usize) -> Self {
        Self {
            by_topic: vec![Tally::default(); corpus.topics().len()],
            corpus,
            scheme,
            required,
            store: Store::default(),
            mentions: FxHashMap::default(),
            listed: FxHashMap::default(),
            strays: 0,
            marking: Vec::new(),
            planning: Vec::new(),
            shortlists: FxHashSet::default(),
            marks: Marks::default(),
            plan: Plan::default(),
            total: Tally::default(),
        }
    }

    /// For an annotator's copy, which has lists in place of the others' records.
    pub fn from_handout(
        corpus: Arc<Corpus>,
        scheme: Scheme,
        required: usize,
        handout: &Handout,
    ) -> Self {
        let mut ledger = Self::new(corpus, scheme, required);
        ledger.listed = handout.by_pair(&ledger.corpus);
        ledger.mentions = ledger
            .listed
            .keys()
            .map(|&pair| (pair, SmallVec::new()))
            .collect();
        ledger.store.clock = handout.clock;
        ledger.count(&ledger.known_pairs(), 1);
        ledger
    }

    /// The same records over another corpus.
    pub fn over(&self, corpus: Arc<Corpus>) -> Self {
        let mut ledger = Self::new(corpus, self.scheme.clone(), self.required);
        ledger.take_in(self.store.records.clone());
        ledger
    }

    /// What would stand with one more record.
    pub fn with(&self, authored: AuthoredRecord) -> Self {
        let mut ledger = Self::new(Arc::clone(&self.corpus), self.scheme.clone(), self.required);
        ledger.take_in(
            self.store
                .records
                .iter()
                .cloned()
                .chain([authored])
                .collect(),
        );
        ledger
    }

    /// Takes in the records that are new, and gives the pairs that they touch. A clash changes nothing.
    pub fn absorb(&mut self, mut records: Vec<AuthoredRecord>) -> Result<Vec<Pair>, Clash> {
        let mut is_new = self.which_are_new(records.iter())?.into_iter();
        records.retain(|_| is_new.next() == Some(true));
        Ok(if records.is_empty() {
            Vec::new()
        } else {
            self.take_in(records)
        })
    }

    /// For each of `records`, whether it is neither in the ledger nor earlier among them.
    pub fn which_are_new<'a>(
        &'a self,
        records: impl ExactSizeIterator<Item = &'a AuthoredRecord>,
    ) -> Result<Vec<bool>, Clash> {
        self.store.which_are_new(records)
    }

    fn take_in(&mut self, records: Vec<AuthoredRecord>) -> Vec<Pair> {
        let (mut mentions, mut touched) = (Vec::with_capacity(records.len()), Vec::new());
        let (mut marks_change, mut plan_changes) = (false, false);
        for (authored, position) in records.iter().zip(self.store.records.len() as Position..) {
            let action = &authored.record.action;
            for (keys, nth) in action.keys().zip(0..) {
                match self.corpus.pair_with_keys(keys) {
                    Some(pair) => mentions.push((pair, (position, nth))),
                    None => self.strays += 1,
                }
            }
            if action.batch().is_some_and(|batch| batch.is_shortlist()) {
                self.shortlists.insert(authored.record.id.clone());
            }
            if action.is_marking() {
                self.marking.push(position);
                marks_change = true;
            } else if action.is_planning() {
                self.planning.push(position);
                plan_changes = true;
            } else if let Action::Undo { target } = action
                && let Some(target) = self.record(target)
            {
                touched.extend(self.pairs_of(target));
                marks_change |= target.record.action.is_marking();
            }
        }
        touched.extend(mentions.iter().map(|&(pair, _)| pair));
        touched.extend(
            plan_changes
                .then(|| self.mentions.keys())
                .into_iter()
                .flatten(),
        );
        touched.sort_unstable();
        touched.dedup();

        self.count(&touched, -1);
        self.mentions.reserve(touched.len());
        mentions
            .into_iter()
            .for_each(|(pair, mention)| self.mentions.entry(pair).or_default().push(mention));
        self.store.keep(records);
        if plan_changes {
            self.plan = Plan::fold(&self.corpus, standing(&self.store, &mut self.planning));
        }
        self.count(&touched, 1);
        // Marks are few beside answers, so they are folded anew at each change.
        if marks_change {
            let marks = Marks::fold(&self.corpus, standing(&self.store, &mut self.marking));
            touched.extend(std::mem::replace(&mut self.marks, marks).changed_pairs(&self.marks));
        }
        touched
    }

    /// `pairs` are in corpus order.
    fn count(&mut self, pairs: &[Pair], step: i64) {
        let topic_of = |pair: &Pair| self.corpus.topic_of(pair.a());
        for run in pairs.chunk_by(|one, other| topic_of(one) == topic_of(other)) {
            let known = run.iter().filter(|pair| self.mentions.contains_key(pair));
            let tally = Tally::of(known.map(|&pair| self.state(pair)));
            self.total.add(&tally, step);
            self.by_topic[topic_of(&run[0])].add(&tally, step);
        }
    }

    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn pairs_of(&self, authored: &AuthoredRecord) -> Vec<Pair> {
        authored
            .record
            .action
            .keys()
            .filter_map(|keys| self.corpus.pair_with_keys(keys))
            .collect()
    }

    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    pub fn record(&self, id: &RecordId) -> Option<&AuthoredRecord> {
        self.store.get(id)
    }

    /// Every record, in no order that means anything.
    pub fn records(&self) -> &[AuthoredRecord] {
        &self.store.records
    }

    /// One person's records, oldest first.
    pub fn records_of(&self, person: &Name) -> impl DoubleEndedIterator<Item = &AuthoredRecord> {
        self.store.of(person)
    }

    pub fn people(&self) -> impl Iterator<Item = &Name> {
        self.store.people()
    }

    /// Each spelling that differs from a person's first in case or spacing, and that person.
    pub fn slips(&self) -> &BTreeMap<String, Name> {
        &self.store.slips
    }

    pub fn next_clock(&self) -> u64 {
        self.store.clock.saturating_add(1)
    }

    /// Only a record's own author can undo it.
    pub fn is_undone(&self, authored: &AuthoredRecord) -> bool {
        self.store.is_undone(authored)
    }

    pub(super) fn is_shortlist(&self, authored: &AuthoredRecord) -> bool {
        self.shortlists.contains(&authored.record.id)
    }

    /// The pairs that got an answer in the main round before this clock, whether or not it still stands.
    pub fn answered_before(&self, clock: u64) -> FxHashSet<Pair> {
        let is_earlier_answer = |&(position, _): &Mention| {
            let record = &self.store.at(position).record;
            record.clock < clock
                && record
                    .action
                    .batch()
                    .is_some_and(|batch| batch.round == MAIN_ROUND)
        };
        let answered = self
            .mentions
            .iter()
            .filter(|(_, mentions)| mentions.iter().any(is_earlier_answer));
        answered.map(|(&pair, _)| pair).collect()
    }

    /// The counts for one topic, or for all.
    pub fn tally(&self, topic: Option<TopicId>) -> &Tally {
        topic.map_or(&self.total, |topic| &self.by_topic[topic])
    }

    pub fn state(&self, pair: Pair) -> PairState<'_> {
        self.state_in(MAIN_ROUND, pair)
    }

    pub fn state_in(&self, round: &str, pair: Pair) -> PairState<'_> {
        let (mut answers, mut showings, mut withdrawn) =
            (SmallVec::<[Answer; 4]>::new(), Vec::new(), Vec::new());
        for &(position, nth) in self.mentions.get(&pair).into_iter().flatten() {
            let authored = self.store.at(position);
            if let Action::Opened { saw, .. } = &authored.record.action {
                showings.extend((round == MAIN_ROUND).then_some(ShownDispute { authored, saw }));
            } else if let Some(batch) = authored
                .record
                .action
                .batch()
                .filter(|batch| batch.round == round && !self.is_undone(authored))
            {
                match batch.entries.get(nth as usize) {
                    Some(entry) => {
                        // Records with an unknown label are refused when they are read.
                        let label = self.scheme.label(batch.phase, &entry.label);
                        answers.extend(label.map(|label| Answer {
                            authored,
                            batch,
                            entry,
                            label,
                        }));
                    }
                    None => withdrawn
                        .extend(&batch.withdraws[nth as usize - batch.entries.len()].replaces),
                }
            }
        }
        answers.retain(|answer| !withdrawn.contains(&&answer.authored.record.id));
        let mut requirements = Requirements {
            required: self.required,
            ..Requirements::default()
        };
        if round == MAIN_ROUND {
            let assignment = |phase| self.plan.assignment(&self.corpus, pair, phase);
            (requirements.screening, requirements.judging) =
                (assignment(Phase::Candidate), assignment(Phase::Alignment));
            requirements.listed = self.listed.get(&pair).copied().unwrap_or_default();
        }
        PairState::new(answers, showings, requirements, &self.scheme)
    }

    /// Every pair that a record speaks of, in corpus order.
    pub fn states(&self) -> impl Iterator<Item = (Pair, PairState<'_>)> {
        self.states_in(MAIN_ROUND)
    }

    pub fn states_in<'a>(&'a self, round: &'a str) -> impl Iterator<Item = (Pair, PairState<'a>)> {
        self.known_pairs()
            .into_iter()
            .map(|pair| (pair, self.state_in(round, pair)))
    }

    pub(super) fn known_pairs(&self) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = self.mentions.keys().copied().collect();
        pairs.sort_unstable();
        pairs
    }

    /// The rounds that have answers, by name.
    pub fn rounds(&self) -> BTreeSet<&str> {
        let mut rounds = BTreeSet::new();
        for authored in self.records() {
            let round = authored
                .record
                .action
                .batch()
                .map(|batch| batch.round.as_str());
            rounds
                .extend(round.filter(|round| !rounds.contains(round) && !self.is_undone(authored)));
        }
        rounds
    }
}

/// Those of these records that are not undone, oldest first.
fn standing<'a>(
    store: &'a Store,
    positions: &'a mut [Position],
) -> impl Iterator<Item = &'a AuthoredRecord> {
    positions.sort_by_key(|&position| store.at(position).moment());
    positions
        .iter()
        .map(|&position| store.at(position))
        .filter(|authored| !store.is_undone(authored))
}
