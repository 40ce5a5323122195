//! All that the aligner has learned, and how it learns: align, fit to the groups found, and again.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::band::Point;
use super::cue_times::TimeEvidence;
use super::letters::{self, LetterGrams, Runs};
use super::lexicon::{Lexicon, TranslationExample};
use super::machines::MachineEvidence;
use super::shapes::{Observation, ShapeStatistics};
use super::tokens::{Token, TokenTable, Tokens};
use super::{Alignment, Clues, Proposal, in_order, language, rewriting};
use goldpair_core::corpus::{Corpus, Group, Pair, SegmentId, Side};

const ROUNDS: usize = 6;
/// A large corpus has learned enough after fewer.
const ROUNDS_WHEN_LARGE: usize = 2;
const LARGE: usize = 8000;
/// Two languages without a common word are first aligned by length alone. A passage that one side
/// lacks skews the ratio of the lengths, and nothing is then learned. So a small corpus that fits
/// badly is tried again from other ratios.
const OTHER_STRETCHES: [f32; 4] = [0.86, 1.16, 0.74, 1.35];
const GOOD_LOG_LIKELIHOOD: f64 = 1.0;
/// Up to so many segments, little is known of the words, and a wider search is cheap.
const SMALL: usize = 1500;
/// People seldom pair two texts that have nothing to do with each other.
const RELATED_LOG_ODDS: f64 = 7.0;
/// Two such texts reach about this log likelihood a segment, as the model is fitted to them.
const FIT_BY_CHANCE: f64 = 0.15;
/// The model takes its clues as independent, so its likelihood counts only in part.
const FIT_WEIGHT: f64 = 0.33;
/// A less likely group teaches no words.
const LEAST_TO_TEACH: f32 = 0.8;
/// The lexicon is fitted on no more pairs of words than this, which bounds its time and memory.
const MOST_WORD_PAIRS: usize = 2_500_000;

/// Two texts that are to be aligned.
pub struct TopicTexts {
    pub sides: [Vec<SegmentId>; 2],
    /// It is no translation in order, and gets the other aligner.
    pub is_rewriting: bool,
    pub alignment: Alignment,
    path: Option<Vec<Point>>,
}

impl TopicTexts {
    /// With the probabilities that users see.
    pub fn as_shown(&self, proposals: Vec<Proposal>) -> Vec<Proposal> {
        if self.is_rewriting {
            return proposals;
        }
        let related = self.chance_of_being_related();
        let shown = |proposal: Proposal| {
            let mut proposal = proposal.tempered();
            if proposal.group.has_both_sides() {
                proposal.probability *= related;
            }
            proposal
        };
        proposals.into_iter().map(shown).collect()
    }

    /// The aligner of texts in order takes it as given that they are a translation, and finds a
    /// best path through any two.
    fn chance_of_being_related(&self) -> f32 {
        let segments = self.sides.iter().flatten().count() as f64;
        let evidence = self.alignment.log_likelihood - FIT_BY_CHANCE * segments;
        let log_odds = RELATED_LOG_ODDS + FIT_WEIGHT * evidence;
        (1.0 / (1.0 + (-log_odds).exp())) as f32
    }

    /// Whether most of both texts is linked, in one order.
    pub fn runs_in_parallel(&self) -> bool {
        let groups = self
            .alignment
            .proposals
            .iter()
            .map(|proposal| &proposal.group);
        let linked: usize = groups
            .filter(|group| group.has_both_sides())
            .map(|group| group.segments().count())
            .sum();
        !self.is_rewriting && 10 * linked >= 7 * (self.sides[0].len() + self.sides[1].len())
    }
}

pub struct LinkModel {
    tokens: FxHashMap<SegmentId, Tokens>,
    /// Of the segments of rewritings.
    grams: FxHashMap<SegmentId, LetterGrams>,
    /// The lexicons' example that each segment is in.
    examples: FxHashMap<SegmentId, usize>,
    /// As the words show.
    is_one_language: bool,
    /// The sides are also said to be in two languages.
    pub is_translation: bool,
    pub vocabulary_size: usize,
    /// From left to right, and back.
    pub lexicons: [Lexicon; 2],
    pub statistics: ShapeStatistics,
    pub machines: MachineEvidence,
    pub times: TimeEvidence,
}

impl LinkModel {
    pub fn tokens(&self, segment: SegmentId) -> &Tokens {
        &self.tokens[&segment]
    }

    pub fn tokens_of(&self, segments: &[SegmentId]) -> Vec<&Tokens> {
        segments
            .iter()
            .map(|&segment| self.tokens(segment))
            .collect()
    }

    pub fn grams(&self, segment: SegmentId) -> &LetterGrams {
        &self.grams[&segment]
    }

    pub fn example_with(&self, segment: SegmentId) -> Option<usize> {
        self.examples.get(&segment).copied()
    }

    fn is_small(&self) -> bool {
        self.tokens.len() <= SMALL
    }

    /// Gives each two texts with their alignment.
    pub fn train(
        sides: Vec<[Vec<SegmentId>; 2]>,
        corpus: &Corpus,
        clues: &Clues,
    ) -> (Self, Vec<TopicTexts>) {
        let mut best = Self::train_from(&sides, corpus, clues, 1.0);
        for stretch in OTHER_STRETCHES {
            let (model, bitexts) = &best;
            let is_good = mean_log_likelihood(bitexts) >= GOOD_LOG_LIKELIHOOD;
            if is_good || model.is_one_language || !model.is_small() {
                break;
            }
            let other = Self::train_from(&sides, corpus, clues, stretch);
            if mean_log_likelihood(&other.1) > mean_log_likelihood(bitexts) {
                best = other;
            }
        }
        best
    }

    fn train_from(
        sides: &[[Vec<SegmentId>; 2]],
        corpus: &Corpus,
        clues: &Clues,
        stretch: f32,
    ) -> (Self, Vec<TopicTexts>) {
        let mut bitexts: Vec<TopicTexts> = sides
            .iter()
            .cloned()
            .map(|sides| TopicTexts {
                sides,
                is_rewriting: false,
                alignment: Alignment::default(),
                path: None,
            })
            .collect();
        let mut model = Self::new(&bitexts, corpus, clues, stretch);
        model.times = TimeEvidence::new(corpus, sides);
        model.find_rewritings(&mut bitexts, corpus);
        let rounds = if model.tokens.len() > LARGE {
            ROUNDS_WHEN_LARGE
        } else {
            ROUNDS
        };
        for round in 0..=rounds {
            // A path found by length alone may lie too far from the right one to drift to it.
            if round % 2 == 0 && model.is_small() {
                bitexts.iter_mut().for_each(|bitext| bitext.path = None);
            }
            let changes = |bitext: &&mut TopicTexts| {
                !bitext.is_rewriting || round == 0 || (round == rounds && !clues.scores.is_empty())
            };
            bitexts
                .par_iter_mut()
                .filter(changes)
                .for_each(|bitext| model.realign(bitext));
            if round < rounds {
                model.fit(&bitexts, clues.groups);
            }
        }
        bitexts
            .iter_mut()
            .filter(|bitext| !bitext.is_rewriting)
            .for_each(|bitext| model.link_moved_passages(&mut bitext.alignment));
        (model, bitexts)
    }

    fn new(bitexts: &[TopicTexts], corpus: &Corpus, clues: &Clues, stretch: f32) -> Self {
        let mut vocabulary = TokenTable::default();
        let segments = bitexts
            .iter()
            .flat_map(|bitext| bitext.sides.iter().flatten());
        let tokens: FxHashMap<SegmentId, Tokens> = segments
            .map(|&segment| (segment, vocabulary.read(corpus.text(segment))))
            .collect();
        let mut dictionary: Vec<[Token; 2]> = Vec::new();
        for phrases in clues.dictionary {
            let [one, other] = phrases
                .each_ref()
                .map(|phrase| vocabulary.read(phrase).words);
            dictionary.extend(one.iter().flat_map(|&one| {
                other
                    .iter()
                    .flat_map(move |&other| [[one, other], [other, one]])
            }));
        }
        let sides = texts_by_side(&tokens, bitexts.iter());
        let frequencies = sides.each_ref().map(|texts| {
            let mut counts = vec![0.0_f32; vocabulary.len()];
            let words = texts.iter().flatten().flat_map(|tokens| &tokens.words);
            let total = words
                .map(|&word| counts[word as usize] += 1.0)
                .count()
                .max(1) as f32;
            counts
                .into_iter()
                .map(|count| count / total)
                .collect::<Vec<f32>>()
        });
        let words = sides.each_ref().map(|texts| {
            let all = texts.iter().flatten().flat_map(|tokens| &tokens.words);
            all.copied().filter(|&it| vocabulary.is_word(it)).collect()
        });
        let [left, right] = Side::BOTH.map(|side| corpus.settings.language_on(side));
        let is_one_language = language::is_one_language(words, left.code() == right.code());
        Self {
            is_one_language,
            lexicons: [0, 1].map(|side| {
                Lexicon::new(
                    [&frequencies[side], &frequencies[1 - side]],
                    dictionary.iter().copied(),
                )
            }),
            statistics: ShapeStatistics::new([&sides[0], &sides[1]], stretch),
            machines: MachineEvidence::new(clues.scores, is_one_language),
            times: TimeEvidence::default(),
            is_translation: left != right && !is_one_language,
            vocabulary_size: vocabulary.len(),
            grams: FxHashMap::default(),
            examples: FxHashMap::default(),
            tokens,
        }
    }

    fn find_rewritings(&mut self, bitexts: &mut [TopicTexts], corpus: &Corpus) {
        let grams_of = |bitext: &mut TopicTexts| {
            let segments = bitext.sides.concat();
            let vectors =
                |runs| letters::gram_vectors(segments.iter().map(|&it| corpus.text(it)), runs);
            let sides = bitext.sides.each_ref().map(Vec::as_slice);
            bitext.is_rewriting = rewriting::is_lopsided(sides)
                || (self.is_one_language && self.is_rewriting(sides, &vectors(Runs::Phrasal)));
            let grams = bitext.is_rewriting.then(|| vectors(Runs::WithinWords));
            Vec::from_iter(segments.into_iter().zip(grams.unwrap_or_default()))
        };
        let grams: Vec<_> = bitexts.par_iter_mut().map(grams_of).collect();
        self.grams.extend(grams.into_iter().flatten());
    }

    /// Of two texts in one language: whether few segments have a clear match, or those break the
    /// order, or one side is much the shorter, in segments or in letters.
    fn is_rewriting(&self, sides: [&[SegmentId]; 2], grams: &[LetterGrams]) -> bool {
        let all: Vec<&LetterGrams> = grams.iter().collect();
        let (left, right) = all.split_at(sides[0].len());
        let (clear, in_order) = letters::clear_matches(&letters::nearest(left, right));
        let has_few_matches = 5 * clear < 2 * left.len().min(right.len());
        let [left, right] =
            sides.map(|side| side.iter().map(|&it| self.tokens(it).length).sum::<f32>());
        let [lefts, rights] = sides.map(<[_]>::len);
        has_few_matches
            || lefts.max(rights) > 3 * lefts.min(rights)
            || (in_order as f32) < 0.95 * clear as f32
            || left.min(right) < 0.7 * left.max(right)
    }

    fn realign(&self, bitext: &mut TopicTexts) {
        let sides = bitext.sides.each_ref().map(Vec::as_slice);
        if bitext.is_rewriting {
            bitext.alignment = rewriting::align(self, sides);
        } else {
            let (alignment, path) = in_order::align(self, sides, bitext.path.as_deref());
            bitext.alignment = alignment;
            bitext.path = Some(path);
        }
    }

    /// A passage that was moved is without a counterpart in both places. So what is left over on
    /// the two sides is aligned once more.
    fn link_moved_passages(&self, alignment: &mut Alignment) {
        const LEAST_RUN: usize = 3;
        let alone = alignment
            .proposals
            .iter()
            .map(|proposal| &proposal.group)
            .filter(|group| !group.has_both_sides());
        let leftover = Group::union(alone);
        if leftover.left().len() < LEAST_RUN || leftover.right().len() < LEAST_RUN {
            return;
        }
        let (again, _) = in_order::align(self, [leftover.left(), leftover.right()], None);
        let is_linked = |proposal: &Proposal| proposal.group.has_both_sides();
        let runs = again
            .proposals
            .chunk_by(|one, next| is_linked(one) && is_linked(next));
        let sure_runs = runs.filter(|run| {
            run.iter()
                .filter(|proposal| proposal.probability >= super::SURE)
                .count()
                >= LEAST_RUN
        });
        let moved: Vec<Proposal> = sure_runs.flatten().cloned().collect();
        let taken: FxHashSet<SegmentId> = moved
            .iter()
            .flat_map(|proposal| proposal.group.segments())
            .collect();
        alignment.proposals.retain(|proposal| {
            proposal
                .group
                .segments()
                .all(|segment| !taken.contains(&segment))
        });
        alignment.proposals.extend(moved);
        alignment.links.extend(
            again
                .links
                .into_iter()
                .filter(|(pair, _)| taken.contains(&pair.a())),
        );
    }

    pub fn words_of(&self, group: &Group) -> [Vec<Token>; 2] {
        [group.left(), group.right()].map(|side| {
            let mut words: Vec<Token> = side
                .iter()
                .flat_map(|&segment| &self.tokens(segment).words)
                .copied()
                .collect();
            words.sort_unstable();
            words.dedup();
            words
        })
    }

    /// A person's own groups come before those that were found.
    fn fit(&mut self, bitexts: &[TopicTexts], own: &[&Group]) {
        let own = own.iter().filter(|group| {
            group
                .segments()
                .all(|segment| self.tokens.contains_key(&segment))
        });
        let decided: FxHashSet<SegmentId> =
            own.clone().flat_map(|group| group.segments()).collect();
        let found = |is_wanted: fn(&TopicTexts) -> bool| {
            let proposals = bitexts
                .iter()
                .filter(move |bitext| is_wanted(bitext))
                .flat_map(|bitext| &bitext.alignment.proposals);
            let undecided = proposals.filter(|proposal| {
                proposal
                    .group
                    .segments()
                    .all(|segment| !decided.contains(&segment))
            });
            own.clone()
                .map(|&group| (group, 1.0))
                .chain(undecided.map(|proposal| (&proposal.group, proposal.probability)))
        };
        let sure = found(|_| true).filter(|&(_, probability)| probability >= 0.7);
        let links: Vec<Pair> = sure
            .flat_map(|(group, _)| {
                group.left().iter().flat_map(|&left| {
                    group
                        .right()
                        .iter()
                        .map(move |&right| Pair::new(left, right))
                })
            })
            .collect();
        let groups: Vec<(&Group, f32)> = found(|bitext| !bitext.is_rewriting).collect();
        self.machines.calibrate(&links);
        self.times.calibrate(&groups);
        self.fit_shapes(bitexts, &groups);
        self.fit_lexicons(&groups);
    }

    fn fit_shapes(&mut self, bitexts: &[TopicTexts], groups: &[(&Group, f32)]) {
        let tokens = &self.tokens;
        let segments: Vec<[Vec<&Tokens>; 2]> = groups
            .iter()
            .map(|(group, _)| {
                [group.left(), group.right()]
                    .map(|side| side.iter().map(|segment| &tokens[segment]).collect())
            })
            .collect();
        let observations: Vec<Observation> = groups
            .iter()
            .zip(&segments)
            .map(|(&(group, probability), sides)| Observation {
                sides: [&sides[0], &sides[1]],
                next: [group.left(), group.right()].map(|side| tokens.get(&(side.last()? + 1))),
                // Doubtful groups count too, or the usual shapes would crowd out the rare ones.
                weight: 0.5 + 0.5 * probability,
            })
            .collect();
        let sides = texts_by_side(tokens, bitexts.iter().filter(|bitext| !bitext.is_rewriting));
        self.statistics.fit(&observations, [&sides[0], &sides[1]]);
    }

    fn fit_lexicons(&mut self, groups: &[(&Group, f32)]) {
        let teaching = groups.iter().filter(|(group, probability)| {
            group.has_both_sides() && *probability >= LEAST_TO_TEACH
        });
        let mut examples: Vec<(&Group, [Vec<Token>; 2], f32)> = teaching
            .map(|&(group, probability)| (group, self.words_of(group), probability))
            .collect();
        let size = |[left, right]: &[Vec<Token>; 2]| left.len() * right.len();
        let stride = examples
            .iter()
            .map(|(_, words, _)| size(words))
            .sum::<usize>()
            .div_ceil(MOST_WORD_PAIRS)
            .max(1);
        examples = examples
            .into_iter()
            .filter(|(_, words, _)| size(words) > 0)
            .step_by(stride)
            .collect();
        self.examples = examples
            .iter()
            .enumerate()
            .flat_map(|(place, (group, ..))| group.segments().map(move |segment| (segment, place)))
            .collect();
        self.lexicons
            .par_iter_mut()
            .enumerate()
            .for_each(|(side, lexicon)| {
                let directed = examples
                    .iter()
                    .map(|(_, words, weight)| TranslationExample {
                        from: &words[side],
                        to: &words[1 - side],
                        weight: *weight,
                    });
                lexicon.fit(&directed.collect::<Vec<_>>());
            });
    }
}

/// For each segment of the texts in order. Without any, nothing fits badly.
fn mean_log_likelihood(bitexts: &[TopicTexts]) -> f64 {
    let in_order = || bitexts.iter().filter(|bitext| !bitext.is_rewriting);
    let segments = in_order()
        .flat_map(|bitext| &bitext.sides)
        .flatten()
        .count();
    let total: f64 = in_order().map(|it| it.alignment.log_likelihood).sum();
    if segments == 0 {
        f64::INFINITY
    } else {
        total / segments as f64
    }
}

fn texts_by_side<'a, 'b>(
    tokens: &'a FxHashMap<SegmentId, Tokens>,
    bitexts: impl Iterator<Item = &'b TopicTexts> + Clone,
) -> [Vec<Vec<&'a Tokens>>; 2] {
    [0, 1].map(|side| {
        bitexts
            .clone()
            .map(|bitext| {
                bitext.sides[side]
                    .iter()
                    .map(|segment| &tokens[segment])
                    .collect()
            })
            .collect()
    })
}
