//! Which groups join two documents, and how sure each is. It learns from the corpus alone.

mod band;
mod cosines;
mod cue_times;
mod in_order;
mod language;
mod letters;
mod lexicon;
mod machines;
mod model;
mod rewriting;
mod scores;
mod shapes;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use goldpair_core::corpus::{Corpus, Group, Pair, SegmentId, Side, TopicId, sort_for_reading};
use goldpair_core::judgment::MachineScores;
use model::{LinkModel, TopicTexts};

/// From this probability a proposal counts as sure.
pub const SURE: f32 = 0.9;
/// Topics are learned from in batches of about this many segments, so that opening one does not
/// wait for a whole large corpus.
const BATCH_SEGMENTS: usize = 6000;

#[derive(Clone, Debug)]
pub struct Proposal {
    pub group: Group,
    pub probability: f32,
}

impl Proposal {
    /// The model of texts in order takes its clues as independent, and so is too sure. With the log
    /// odds halved, the probabilities that users see match how often such groups are right.
    fn tempered(mut self) -> Self {
        let right = self.probability.clamp(0.0, 1.0);
        self.probability = right.sqrt() / (right.sqrt() + (1.0 - right).sqrt());
        self
    }
}

#[derive(Default)]
pub struct Alignment {
    pub proposals: Vec<Proposal>,
    /// For each two segments that may be in one group, the probability that they are.
    pub links: FxHashMap<Pair, f32>,
    /// Of two texts in order: how much likelier they are as a translation than apart.
    log_likelihood: f64,
}

/// What the aligner knows beside the text.
pub struct Clues<'a> {
    pub dictionary: &'a [[String; 2]],
    pub scores: &'a MachineScores,
    /// Those that the person at the screen has accepted.
    pub groups: &'a [&'a Group],
}

pub struct Aligner {
    topics: Range<TopicId>,
    model: LinkModel,
    bitexts: Vec<TopicTexts>,
}

impl Aligner {
    /// Learns from the batch of topics that holds this one.
    pub fn new(corpus: &Corpus, clues: &Clues, topic: TopicId) -> Self {
        let topics = corpus.batch_with(topic, BATCH_SEGMENTS);
        let sides = topics
            .clone()
            .map(|topic| Side::BOTH.map(|side| corpus.side_segments(topic, side).collect()))
            .collect();
        let (model, bitexts) = LinkModel::train(sides, corpus, clues);
        Self {
            topics,
            model,
            bitexts,
        }
    }

    pub fn knows(&self, topic: TopicId) -> bool {
        self.topics.contains(&topic)
    }

    /// Groups for exactly these segments of one topic, each segment in one.
    pub fn align_within(&self, segments: &Group) -> Vec<Proposal> {
        let sides = [segments.left(), segments.right()];
        let holds = |bitext: &&TopicTexts| {
            sides[0]
                .first()
                .is_some_and(|first| bitext.sides[0].binary_search(first).is_ok())
        };
        let bitext = self.bitexts.iter().find(holds);
        let mut proposals = match bitext.filter(|_| segments.has_both_sides()) {
            Some(bitext) if bitext.sides == sides => {
                bitext.as_shown(bitext.alignment.proposals.clone())
            }
            Some(bitext) if bitext.is_rewriting => rewriting::align(&self.model, sides).proposals,
            Some(bitext) => bitext.as_shown(in_order::align(&self.model, sides, None).0.proposals),
            None => Vec::new(),
        };
        // A segment that is merely left over has had no partner to choose from.
        let placed: FxHashSet<SegmentId> = proposals
            .iter()
            .flat_map(|proposal| proposal.group.segments())
            .collect();
        for side in Side::BOTH {
            let leftover = segments
                .side(side)
                .iter()
                .filter(|segment| !placed.contains(segment));
            proposals.extend(leftover.map(|&segment| Proposal {
                group: Group::alone(side, segment),
                probability: 0.5,
            }));
        }
        proposals
    }

    /// Takes in a group that a person has corrected.
    pub fn learn(&mut self, group: &Group) {
        let words = self.model.words_of(group);
        for (side, lexicon) in self.model.lexicons.iter_mut().enumerate() {
            lexicon.learn(&words[side], &words[1 - side]);
        }
    }
}

/// Each topic's groups, in the order of reading. Of a rewritten text, much usually has
/// no counterpart, and the field's files list only the groups with two sides.
pub fn align_all(corpus: &Corpus, clues: &Clues) -> Vec<(TopicId, Vec<Proposal>)> {
    let mut topics = Vec::new();
    for batch in corpus.batches(BATCH_SEGMENTS) {
        for (topic, bitext) in batch
            .clone()
            .zip(Aligner::new(corpus, clues, batch.start).bitexts)
        {
            let mut proposals = bitext.as_shown(bitext.alignment.proposals.clone());
            let is_linked = |proposal: &Proposal| proposal.group.has_both_sides();
            if bitext.is_rewriting && proposals.iter().any(is_linked) {
                proposals.retain(is_linked);
            }
            sort_for_reading(&mut proposals, |proposal| &proposal.group);
            topics.push((topic, proposals));
        }
    }
    topics
}

/// Aligns each two runs of segments, which need be no sides of a topic. Two that do not run in
/// parallel get nothing.
pub fn align_documents(
    corpus: &Corpus,
    documents: &[[Range<SegmentId>; 2]],
) -> Vec<Option<Alignment>> {
    let sides = documents
        .iter()
        .map(|sides| sides.clone().map(Vec::from_iter))
        .collect();
    let clues = Clues {
        dictionary: &[],
        scores: &MachineScores::default(),
        groups: &[],
    };
    let (_, bitexts) = LinkModel::train(sides, corpus, &clues);
    bitexts
        .into_iter()
        .map(|bitext| bitext.runs_in_parallel().then_some(bitext.alignment))
        .collect()
}
