//! Adds records to the ledger, and recounts only the pairs that they touch.

use super::Ledger;
use crate::corpus::Pair;
use crate::judgment::store::{RecordIndex, Store};
use crate::judgment::{Action, AuthoredRecord, IdClash, Marks, Plan, Tally};

impl Ledger {
    /// Takes in the records that are new, and gives the pairs that they touch.
    /// A clash changes nothing.
    pub fn absorb(&mut self, mut records: Vec<AuthoredRecord>) -> Result<Vec<Pair>, IdClash> {
        let mut is_new = self.which_are_new(records.iter())?.into_iter();
        records.retain(|_| is_new.next() == Some(true));
        if records.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.add_new(records))
    }

    /// For each of `records`, whether it is neither in the ledger nor earlier among them.
    pub fn which_are_new<'a>(
        &'a self,
        records: impl ExactSizeIterator<Item = &'a AuthoredRecord>,
    ) -> Result<Vec<bool>, IdClash> {
        self.store.which_are_new(records)
    }

    pub(super) fn add_new(&mut self, records: Vec<AuthoredRecord>) -> Vec<Pair> {
        let mut mentions = Vec::with_capacity(records.len());
        let mut touched = Vec::new();
        let mut marks_change = false;
        let mut plan_changes = false;
        for (authored, position) in records
            .iter()
            .zip(self.store.records.len() as RecordIndex..)
        {
            let action = &authored.record.action;
            for (keys, nth) in action.keys().zip(0..) {
                match self.corpus.pair_with_keys(keys) {
                    Some(pair) => mentions.push((pair, (position, nth))),
                    None => self.unmatched_entries += 1,
                }
            }
            if action.batch().is_some_and(|batch| batch.is_shortlist()) {
                self.shortlists.insert(authored.record.id.clone());
            }
            if action.is_marking() {
                self.mark_records.push(position);
                marks_change = true;
            } else if action.is_planning() {
                self.plan_records.push(position);
                plan_changes = true;
            } else if let Action::Undo { target } = action
                && let Some(target) = self.record(target)
            {
                touched.extend(self.pairs_of(target));
                marks_change |= target.record.action.is_marking();
            }
        }
        touched.extend(mentions.iter().map(|&(pair, _)| pair));
        if plan_changes {
            // An assignment can change how many verdicts any pair needs.
            touched.extend(self.mentions.keys());
        }
        touched.sort_unstable();
        touched.dedup();

        self.count(&touched, -1);
        self.mentions.reserve(touched.len());
        for (pair, mention) in mentions {
            self.mentions.entry(pair).or_default().push(mention);
        }
        self.store.keep(records);
        if plan_changes {
            self.plan = Plan::fold(&self.corpus, standing(&self.store, &mut self.plan_records));
        }
        self.count(&touched, 1);
        // Marks are few beside answers, so they are folded anew at each change.
        if marks_change {
            let marks = Marks::fold(&self.corpus, standing(&self.store, &mut self.mark_records));
            touched.extend(self.marks.changed_pairs(&marks));
            self.marks = marks;
        }
        touched
    }

    /// `pairs` are in corpus order.
    pub(super) fn count(&mut self, pairs: &[Pair], step: i64) {
        let topic_of = |pair: &Pair| self.corpus.topic_of(pair.a());
        for run in pairs.chunk_by(|one, other| topic_of(one) == topic_of(other)) {
            let known = run.iter().filter(|pair| self.mentions.contains_key(pair));
            let tally = Tally::of(known.map(|&pair| self.state(pair)));
            self.total.add(&tally, step);
            self.by_topic[topic_of(&run[0])].add(&tally, step);
        }
    }
}

/// Those of these records that are not undone, oldest first.
fn standing<'a>(
    store: &'a Store,
    positions: &'a mut [RecordIndex],
) -> impl Iterator<Item = &'a AuthoredRecord> {
    positions.sort_by_key(|&position| store.at(position).moment());
    positions
        .iter()
        .map(|&position| store.at(position))
        .filter(|authored| !store.is_undone(authored))
}
