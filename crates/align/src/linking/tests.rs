use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use goldpair_core::corpus::Scope;

/// Sentences of made-up words, as numbers.
fn sentences(count: usize, seed: u64) -> Vec<Vec<u32>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    (0..count)
        .map(|_| {
            (0..random.random_range(4..25))
                .map(|_| random.random_range(0..400))
                .collect()
        })
        .collect()
}

/// No word of one language looks like a word of another.
fn spelled(words: &[u32], first_letter: char) -> String {
    let letter = |digit: u32| char::from_u32(first_letter as u32 + digit % 10).unwrap();
    let word = |&word: &u32| {
        [word, word / 10, word / 100, word / 7]
            .map(letter)
            .iter()
            .collect::<String>()
    };
    words.iter().map(word).collect::<Vec<_>>().join(" ") + "."
}

fn aligned(left: &[String], right: &[String]) -> Option<Alignment> {
    let [left, right] =
        [left, right].map(|side| side.iter().map(String::as_str).collect::<Vec<_>>());
    let corpus = Corpus::of(
        Scope::CrossDocument,
        &[("t", "l", &left), ("t", "r", &right)],
    );
    let sides = [0, 1].map(|side| corpus.documents()[side].segments.clone());
    align_documents(&corpus, &[sides]).remove(0)
}

#[test]
fn a_translation_is_aligned_with_its_joined_sentences_and_each_segment_is_in_one_group() {
    let text = sentences(120, 1);
    let left: Vec<String> = text.iter().map(|words| spelled(words, 'a')).collect();
    let mut right = Vec::new();
    let mut expected = Vec::new();
    for start in (0..120).step_by(6) {
        for run in [0..1, 1..2, 2..4, 4..5, 5..6].map(|run| start + run.start..start + run.end) {
            expected.push((
                run.clone().map(|at| at as SegmentId).collect::<Vec<_>>(),
                vec![120 + right.len() as SegmentId],
            ));
            right.push(spelled(&text[run].concat(), 'n'));
        }
    }
    let proposals = aligned(&left, &right).unwrap().proposals;
    let is_expected = |proposal: &&Proposal| {
        expected.contains(&(
            proposal.group.left().to_vec(),
            proposal.group.right().to_vec(),
        ))
    };
    assert!(proposals.iter().filter(is_expected).count() >= 95);
    assert!(
        proposals
            .iter()
            .all(|proposal| (0.0..=1.0).contains(&proposal.probability))
    );
    let mut segments: Vec<SegmentId> = proposals
        .iter()
        .flat_map(|proposal| proposal.group.segments())
        .collect();
    segments.sort_unstable();
    assert_eq!(segments, Vec::from_iter(0..220));
}

#[test]
fn reordered_or_unrelated_texts_do_not_run_in_parallel() {
    let written = |seed| {
        sentences(40, seed)
            .iter()
            .map(|words| spelled(words, 'a'))
            .collect::<Vec<_>>()
    };
    let text = written(1);
    let reversed: Vec<String> = text.iter().rev().cloned().collect();
    assert!(aligned(&text, &text).is_some());
    assert!(aligned(&text, &reversed).is_none());
    assert!(aligned(&text, &written(2)).is_none());
}

/// The groups with two sides, by the places of their segments in each, with their probabilities.
fn proposed(left: &[String], right: &[String]) -> Vec<([Vec<SegmentId>; 2], f32)> {
    let [lefts, rights] = [left, right].map(|side| Vec::from_iter(side.iter().map(String::as_str)));
    let corpus = Corpus::of_sides(&[("t", &lefts, &rights)]);
    let clues = Clues {
        dictionary: &[],
        scores: &MachineScores::default(),
        groups: &[],
    };
    let places = |proposal: Proposal| {
        let rights = proposal.group.right().iter();
        let rights = rights.map(|segment| segment - left.len() as SegmentId);
        let sides = [proposal.group.left().to_vec(), rights.collect()];
        (sides, proposal.probability)
    };
    let proposals = align_all(&corpus, &clues).remove(0).1.into_iter();
    let linked = proposals.filter(|proposal| proposal.group.has_both_sides());
    linked.map(places).collect()
}

#[test]
fn a_translation_with_loose_lengths_and_no_common_word_does_not_fall_into_gaps() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let text = sentences(100, 3);
    let left: Vec<String> = text.iter().map(|words| spelled(words, 'a')).collect();
    let embroidered = |words: &Vec<u32>| {
        let added = (0..random.random_range(0..words.len())).map(|nth| 400 + nth as u32);
        spelled(&Vec::from_iter(words.iter().copied().chain(added)), 'n')
    };
    let right: Vec<String> = text.iter().map(embroidered).collect();
    let groups = proposed(&left, &right);
    let right_ones = groups.iter().filter(|([left, right], _)| left == right);
    assert!(right_ones.count() >= 85, "{groups:?}");
}

#[test]
fn a_rewriting_that_splits_one_passage_stays_in_it_whichever_side_it_is_on() {
    let text = sentences(70, 1);
    let source: Vec<String> = text.iter().map(|words| spelled(words, 'a')).collect();
    let halves = text[30..42].iter().flat_map(|words| {
        let (first, second) = words.split_at(words.len() / 2);
        [first, second].map(|half| spelled(half, 'a'))
    });
    let plain: Vec<String> = halves.collect();
    let expected = (0..12).map(|nth| [vec![30 + nth], vec![2 * nth, 2 * nth + 1]]);
    let expected: Vec<_> = expected.collect();
    let forth = proposed(&source, &plain).into_iter().map(|it| it.0);
    assert_eq!(Vec::from_iter(forth), expected);
    let back = proposed(&plain, &source).into_iter();
    let back = back.map(|([plain, source], _)| [source, plain]);
    assert_eq!(Vec::from_iter(back), expected);
}

#[test]
fn one_sentence_against_a_long_text_gets_its_match_and_is_never_sure_of_a_guess() {
    let text = sentences(90, 1);
    let page: Vec<String> = text.iter().map(|words| spelled(words, 'a')).collect();
    let found = proposed(&[page[40].clone()], &page);
    assert!(found.len() == 1 && found[0].0[1].contains(&40), "{found:?}");
    assert!(found[0].0[1].len() <= 5, "{found:?}");
    let foreign = proposed(&[spelled(&text[40], 'n')], &page);
    assert!(foreign.iter().all(|&(_, probability)| probability < 0.1));
}

#[test]
fn a_translation_of_three_lines_is_linked_although_its_sides_share_marks_and_a_number() {
    let german = [
        "Der Damm brach 1959.",
        "Niemand wurde gewarnt.",
        "Das Tal stand unter Wasser.",
    ];
    let french = [
        "Le barrage céda en 1959.",
        "Personne ne fut averti.",
        "La vallée était sous les eaux.",
    ];
    let groups = proposed(&german.map(String::from), &french.map(String::from));
    let sides = Vec::from_iter(groups.into_iter().map(|it| it.0));
    assert_eq!(sides, [0, 1, 2].map(|line| [vec![line], vec![line]]));
}

#[test]
fn no_group_is_likely_between_two_texts_that_are_no_translation() {
    let written = |seed, letter| {
        let text = sentences(100, seed).into_iter();
        Vec::from_iter(text.map(|words| spelled(&words, letter)))
    };
    let likely = |seed| {
        let groups = proposed(&written(1, 'a'), &written(seed, 'n')).into_iter();
        groups.filter(|&(_, probability)| probability > 0.5).count()
    };
    assert_eq!([likely(1), likely(2)], [100, 0]);
}
