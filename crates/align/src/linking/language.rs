//! Whether two sides are in one language. What a project says of that may be a guess or a default,
//! so their words have a say too.

use rustc_hash::FxHashMap;

use super::tokens::Token;

/// Two sides are in one language if this share of their words is the same.
const SAME_WORDS: f32 = 0.45;
/// Those that are said to be also are if one knows the other's words nearly as well as its own.
const KNOWN_WORDS: f32 = 0.8;
/// Even in a text where few words recur, this share is taken to.
const LEAST_RECURRING: f32 = 0.3;
/// With fewer words than this, those that both sides have may be mostly names. They then never
/// overrule a project that names two languages, and one that names one needs only this share.
const FEW_WORDS: usize = 100;
const KNOWN_AMONG_FEW: f32 = 0.33;

/// `words` has each side's words, once for each segment that they are in.
pub fn is_one_language(mut words: [Vec<Token>; 2], is_said_to_be: bool) -> bool {
    words.sort_by_key(Vec::len);
    let [shorter, longer] = words.each_ref().map(|words| WordCounts::of(words));
    let known = shorter.share_in(&longer, 1);
    if words[0].len() < FEW_WORDS {
        return is_said_to_be && known >= KNOWN_AMONG_FEW;
    }
    let same: f32 = (shorter.counts.keys())
        .map(|&word| shorter.share_of(word).min(longer.share_of(word)))
        .sum();
    // A short text shares few words with anything, even in its own language. So this asks how many
    // of its words the longer has, beside how many of the longer's own words recur.
    let recurring = longer.share_in(&longer, 2).max(LEAST_RECURRING);
    same >= SAME_WORDS || (is_said_to_be && known >= KNOWN_WORDS * recurring)
}

struct WordCounts {
    counts: FxHashMap<Token, usize>,
    total: f32,
}

impl WordCounts {
    fn of(words: &[Token]) -> Self {
        let mut counts = FxHashMap::default();
        for &word in words {
            *counts.entry(word).or_default() += 1;
        }
        Self {
            counts,
            total: words.len().max(1) as f32,
        }
    }

    fn count(&self, word: Token) -> usize {
        self.counts.get(&word).copied().unwrap_or(0)
    }

    fn share_of(&self, word: Token) -> f32 {
        self.count(word) as f32 / self.total
    }

    /// The share of these words that the other has at least so often.
    fn share_in(&self, other: &Self, least: usize) -> f32 {
        let known = self
            .counts
            .iter()
            .filter(|&(&word, _)| other.count(word) >= least);
        known.map(|(_, &count)| count).sum::<usize>() as f32 / self.total
    }
}
