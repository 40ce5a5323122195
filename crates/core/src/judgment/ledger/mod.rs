//! The one fold over the records. Their order, and how often each is given, change nothing.

mod complete;
mod fold;
mod pairs;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::groups::GroupFold;
use super::log::{Log, RecordIndex};
use super::machine::Machines;
use super::{AuthoredRecord, Design, Handout, HandoutFlags, Marks, Plan, RecordId, Scheme, Tally};
use crate::corpus::{Corpus, Pair, TopicId};

pub use complete::{PairBlock, UnlistedPairs};

/// The fewest records or pairs that are worth a thread. So one answer never waits for the threads
/// that other work keeps busy.
const SHARE_OF_A_THREAD: usize = 4096;

/// A record, and which of its pairs is meant.
type Mention = (RecordIndex, u32);

pub struct Ledger {
    corpus: Arc<Corpus>,
    pub(in crate::judgment) design: Design,
    pub(in crate::judgment) log: Log,
    /// Every pair that a record or the handout speaks of.
    mentions: FxHashMap<Pair, SmallVec<[Mention; 2]>>,
    handout_flags: FxHashMap<Pair, HandoutFlags>,
    /// How many entries name text that the corpus lacks, whether or not they stand.
    pub(in crate::judgment) unmatched_entries: usize,
    /// The records that `marks` and `plan` are folded from.
    mark_records: Vec<RecordIndex>,
    plan_records: Vec<RecordIndex>,
    shortlists: FxHashSet<RecordId>,
    complete: Vec<complete::CompleteList>,
    pub(in crate::judgment) machines: Machines,
    pub(in crate::judgment) group_fold: GroupFold,
    marks: Marks,
    plan: Plan,
    total: Tally,
    by_topic: Vec<Tally>,
}

/// What the ledger knows of pairs and their labels.
#[derive(Clone, Copy)]
pub struct Pairs<'a> {
    pub(in crate::judgment) ledger: &'a Ledger,
}

impl Ledger {
    pub fn new(corpus: Arc<Corpus>, design: Design) -> Self {
        let mut ledger = Self {
            complete: Vec::new(),
            machines: Machines::default(),
            group_fold: GroupFold::default(),
            by_topic: vec![Tally::default(); corpus.topics().len()],
            corpus,
            design,
            log: Log::default(),
            mentions: FxHashMap::default(),
            handout_flags: FxHashMap::default(),
            unmatched_entries: 0,
            mark_records: Vec::new(),
            plan_records: Vec::new(),
            shortlists: FxHashSet::default(),
            marks: Marks::default(),
            plan: Plan::default(),
            total: Tally::default(),
        };
        ledger.mentions.extend(
            ledger
                .corpus
                .given_pairs()
                .map(|pair| (pair, SmallVec::new())),
        );
        ledger.recount();
        ledger
    }

    /// For an annotator's copy, which has lists in place of the others' records.
    pub fn from_handout(corpus: Arc<Corpus>, design: Design, handout: &Handout) -> Self {
        let mut ledger = Self::new(corpus, design);
        ledger.handout_flags = handout.by_pair(&ledger.corpus);
        ledger.mentions.extend(
            ledger
                .handout_flags
                .keys()
                .map(|&pair| (pair, SmallVec::new())),
        );
        ledger.machines = Machines::from_handout(&ledger.corpus, handout);
        ledger.log.clock = handout.clock;
        ledger.recount();
        ledger
    }

    /// The same records over another corpus.
    pub fn over(&self, corpus: Arc<Corpus>) -> Self {
        let mut ledger = Self::new(corpus, self.design.clone());
        ledger.add_new(self.log.records.clone());
        ledger
    }

    /// What would stand with one more record.
    pub fn with(&self, authored: AuthoredRecord) -> Self {
        let mut ledger = Self::new(Arc::clone(&self.corpus), self.design.clone());
        ledger.add_new(self.log.records.iter().cloned().chain([authored]).collect());
        ledger
    }

    pub fn scheme(&self) -> &Scheme {
        &self.design.scheme
    }

    /// As `Scheme::learn_labels_of`. The records that are loaded have none of the new labels.
    pub fn learn_labels_of(&mut self, other: &Scheme) -> bool {
        self.design.scheme.learn_labels_of(other)
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn pairs(&self) -> Pairs<'_> {
        Pairs { ledger: self }
    }

    /// Each record that names the pair, with the pair's place among those that it names.
    pub(in crate::judgment) fn mentions_of(
        &self,
        pair: Pair,
    ) -> impl Iterator<Item = (&AuthoredRecord, usize)> {
        let mentions = self.mentions.get(&pair).into_iter().flatten();
        mentions.map(|&(position, nth)| (self.log.at(position), nth as usize))
    }

    pub(in crate::judgment) fn handout_flags_of(&self, pair: Pair) -> HandoutFlags {
        self.handout_flags.get(&pair).copied().unwrap_or_default()
    }

    pub(in crate::judgment) fn is_shortlist(&self, authored: &AuthoredRecord) -> bool {
        self.shortlists.contains(&authored.record.id)
    }

    /// The counts for one topic, or for all.
    pub fn tally(&self, topic: Option<TopicId>) -> &Tally {
        topic.map_or(&self.total, |topic| &self.by_topic[topic])
    }
}
