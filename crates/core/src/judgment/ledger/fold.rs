//! Adds records to the ledger, and recounts only the pairs that they touch.

use std::sync::Arc;

use rayon::prelude::*;

use super::complete::CompleteList;
use super::{Ledger, Mention, SHARE_OF_A_THREAD};
use crate::corpus::Pair;
use crate::corpus::TopicId;
use crate::judgment::log::{Log, RecordIndex};
use crate::judgment::{Action, AuthoredRecord, IdClash, Marks, Plan, Tally};

impl Ledger {
    /// Takes in the records that are new, and gives the pairs that they touch.
    /// A clash changes nothing.
    pub fn absorb(&mut self, mut records: Vec<AuthoredRecord>) -> Result<Vec<Pair>, IdClash> {
        let mut is_new = self.log.which_are_new(records.iter())?.into_iter();
        records.retain(|_| is_new.next() == Some(true));
        if records.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.add_new(records))
    }

    pub(super) fn add_new(&mut self, records: Vec<AuthoredRecord>) -> Vec<Pair> {
        let mut touched = Vec::new();
        let mut marks_change = false;
        let mut plan_changes = false;
        let mut lists_change = false;
        let mut new_lists = Vec::new();
        let new_positions = self.log.records.len() as RecordIndex
            ..(self.log.records.len() + records.len()) as RecordIndex;
        let mentions = self.mentions_in(&records, new_positions.start);
        let entries = records.iter().map(|it| it.record.action.keys().count());
        self.unmatched_entries += entries.sum::<usize>() - mentions.len();
        for (authored, position) in records.iter().zip(new_positions.clone()) {
            let action = &authored.record.action;
            if action.batch().is_some_and(|batch| batch.is_shortlist()) {
                self.shortlists.insert(authored.record.id.clone());
            }
            if let Some(rest) = action.batch().and_then(|batch| batch.rest.as_ref()) {
                new_lists.push(CompleteList::new(&self.corpus, position, rest));
                lists_change = true;
            }
            if action.is_marking() {
                self.mark_records.push(position);
                marks_change = true;
            } else if action.is_planning() {
                self.plan_records.push(position);
                plan_changes = true;
            } else if let Action::Undo { target } = action
                && let Some(target) = self.log().record(target)
            {
                touched.extend(self.pairs().pairs_of(target));
                marks_change |= target.record.action.is_marking();
                lists_change |= target
                    .record
                    .action
                    .batch()
                    .is_some_and(|batch| batch.rest.is_some());
            }
        }
        touched.extend(mentions.iter().map(|&(pair, _)| pair));
        if plan_changes || lists_change {
            // An assignment can change how many verdicts any pair needs, and a complete list can
            // answer any.
            touched.extend(self.mentions.keys());
        }
        touched.sort_unstable();
        touched.dedup();

        self.count(&touched, -1);
        self.mentions.reserve(touched.len());
        for (pair, mention) in mentions {
            self.mentions.entry(pair).or_default().push(mention);
        }
        self.log.keep(records);
        self.complete.extend(new_lists);
        self.machines.add(
            &self.corpus,
            &self.design.scheme,
            &self.log,
            new_positions.clone(),
        );
        if plan_changes {
            self.plan = Plan::fold(
                &self.corpus,
                self.design.kind,
                standing(&self.log, &mut self.plan_records),
            );
        }
        if lists_change || (plan_changes && !self.complete.is_empty()) {
            self.recount();
        } else {
            self.count(&touched, 1);
        }
        // Marks are few beside answers, so they are folded anew at each change.
        let mut marked = Vec::new();
        if marks_change {
            let marks = Marks::fold(&self.corpus, standing(&self.log, &mut self.mark_records));
            marked = self.marks.changed_pairs(&marks);
            self.marks = marks;
        }
        let corpus = Arc::clone(&self.corpus);
        self.add_group_records(new_positions, |topic| {
            plan_changes || marked.iter().any(|pair| corpus.topic_of(pair.a()) == topic)
        });
        touched.extend(marked);
        touched
    }

    /// The entries whose text the corpus has, of records that are to be kept from `start` on.
    fn mentions_in(&self, records: &[AuthoredRecord], start: RecordIndex) -> Vec<(Pair, Mention)> {
        let records = records.par_iter().enumerate();
        let mentions =
            records
                .with_min_len(SHARE_OF_A_THREAD)
                .flat_map_iter(|(place, authored)| {
                    let entries = authored.record.action.keys().zip(0..);
                    entries.filter_map(move |(keys, nth)| {
                        let position = start + place as RecordIndex;
                        Some((self.corpus.pair_with_keys(keys)?, (position, nth)))
                    })
                });
        mentions.collect()
    }

    /// `pairs` are in corpus order.
    pub(super) fn count(&mut self, pairs: &[Pair], step: i64) {
        let topic_of = |pair: &Pair| self.corpus.topic_of(pair.a());
        let is_known = |pair: &Pair| !self.complete.is_empty() || self.mentions.contains_key(pair);
        let tally_of = |run: &[Pair]| {
            let known = run.iter().copied().filter(is_known);
            (topic_of(&run[0]), self.progress().tally_of(known))
        };
        let tallies: Vec<(TopicId, Tally)> = pairs
            .par_chunks(SHARE_OF_A_THREAD)
            .flat_map_iter(|share| share.chunk_by(|one, other| topic_of(one) == topic_of(other)))
            .map(tally_of)
            .collect();
        for (topic, tally) in tallies {
            self.add_to_tally(topic, &tally, step);
        }
    }

    pub(super) fn recount(&mut self) {
        self.total = Tally::default();
        self.by_topic.fill(Tally::default());
        self.count(&self.pairs().known_pairs(), 1);
        let unlisted = self.pairs().unlisted();
        let blocks = unlisted.iter().flat_map(|block| {
            let states = block.states();
            states.map(|(state, pairs)| (block.topic, Tally::of([state].into_iter()), pairs as i64))
        });
        let of_groups = self
            .group_fold
            .tallies()
            .map(|(topic, tally)| (topic, tally.clone(), 1));
        let tallies: Vec<_> = blocks.chain(of_groups).collect();
        drop(unlisted);
        for (topic, tally, times) in tallies {
            self.add_to_tally(topic, &tally, times);
        }
    }

    pub(in crate::judgment) fn add_to_tally(&mut self, topic: TopicId, tally: &Tally, times: i64) {
        self.total.add(tally, times);
        self.by_topic[topic].add(tally, times);
    }
}

/// Those of these records that are not undone, oldest first.
fn standing<'a>(
    log: &'a Log,
    positions: &'a mut [RecordIndex],
) -> impl Iterator<Item = &'a AuthoredRecord> {
    positions.sort_by_key(|&position| log.at(position).moment());
    positions
        .iter()
        .map(|&position| log.at(position))
        .filter(|authored| !log.is_undone(authored))
}
