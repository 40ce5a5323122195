//! A segment as the aligner reads it. The rules are the same in every language.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use goldpair_text::is_unspaced;

/// A word is known by this many letters, which does for a stem and lets cognates meet.
const WORD_LETTERS: usize = 4;
/// Longer segments are known by their start, which bounds the cost of comparing two.
const MOST_TOKENS: usize = 400;
pub const EDGE_KINDS: usize = 8;

pub type Token = u32;

/// Both sides share it, so a name or a number is one token on both.
#[derive(Default)]
pub struct TokenTable {
    tokens: FxHashMap<String, Token>,
    /// For each token, whether it is made of letters. Marks and numbers belong to no language.
    are_words: Vec<bool>,
}

#[derive(Clone, Default)]
pub struct Tokens {
    /// Each once, in ascending order.
    pub words: Vec<Token>,
    /// In characters, without spaces.
    pub length: f32,
    /// The kinds of its first and its last character, below `EDGE_KINDS`.
    pub opening: usize,
    pub ending: usize,
}

fn is_quote(c: char) -> bool {
    matches!(
        c,
        '"' | '\'' | '«' | '»' | '‹' | '›' | '\u{2018}'..='\u{201f}' | '「' | '」' | '『' | '』'
    )
}

/// Lower case, without accents, and with full-width signs as plain ones.
pub fn folded(text: &str) -> impl Iterator<Item = char> {
    text.nfkd()
        .filter(|c| !matches!(c, '\u{300}'..='\u{36f}'))
        .flat_map(char::to_lowercase)
}

impl TokenTable {
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn is_word(&self, token: Token) -> bool {
        self.are_words[token as usize]
    }

    fn token(&mut self, piece: &str) -> Token {
        self.tokens.get(piece).copied().unwrap_or_else(|| {
            let token = self.len() as Token;
            self.tokens.insert(piece.to_owned(), token);
            self.are_words.push(piece.chars().all(char::is_alphabetic));
            token
        })
    }

    pub fn read(&mut self, text: &str) -> Tokens {
        let characters: Vec<char> = folded(text).collect();
        let mut words = Vec::new();
        let is_letter = |c: char| c.is_alphabetic() && !is_unspaced(c);
        let joins = |one: &char, next: &char| {
            (is_letter(*one) && is_letter(*next)) || (one.is_numeric() && next.is_numeric())
        };
        let mut previous: Option<char> = None;
        for run in characters.chunk_by(joins) {
            let first = run[0];
            if is_unspaced(first) {
                // Without spaces, single characters and their pairs stand for words.
                words.push(self.token(&first.to_string()));
                words.extend(
                    previous.map(|previous| self.token(&String::from_iter([previous, first]))),
                );
            } else if first.is_alphanumeric() {
                let kept = if first.is_numeric() {
                    run.len()
                } else {
                    run.len().min(WORD_LETTERS)
                };
                words.push(self.token(&String::from_iter(&run[..kept])));
            } else if is_quote(first) && first != '\'' && first != '’' {
                words.push(self.token("\""));
            } else if matches!(first, '?' | '!' | ':' | '(' | '%') {
                words.push(self.token(&first.to_string()));
            }
            previous = is_unspaced(first).then_some(first);
        }
        words.truncate(MOST_TOKENS);
        words.sort_unstable();
        words.dedup();
        let length = text.chars().filter(|c| !c.is_whitespace()).count().max(1) as f32;
        Tokens {
            words,
            length,
            opening: opening_of(text),
            ending: ending_of(&characters),
        }
    }
}

fn opening_of(text: &str) -> usize {
    match text.trim_start().chars().next() {
        Some(c) if is_quote(c) => 1,
        Some(c) if c.is_lowercase() => 2,
        Some(c) if c.is_numeric() => 3,
        Some(c) if !c.is_alphabetic() => 4,
        _ => 0,
    }
}

fn ending_of(characters: &[char]) -> usize {
    match characters.iter().rfind(|c| !c.is_whitespace()) {
        Some('.' | '。' | '।') => 0,
        Some(&c) if is_quote(c) => 1,
        Some('?' | '؟') => 2,
        Some('!') => 3,
        Some(':') => 4,
        Some(';' | ',') => 5,
        Some(c) if c.is_alphanumeric() => 6,
        _ => 7,
    }
}
