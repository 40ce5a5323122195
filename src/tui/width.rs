//! How many cells a piece of text is given on the screen.
//!
//! Terminals disagree: some measure each character, and others each cluster of characters. Every
//! cluster gets the larger of the two widths, so that no terminal writes one letter over another.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Summed by cluster. Measuring a whole string would count the Arabic lam and alef as one cell,
/// where most terminals use two.
pub fn text_width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.graphemes(true).map(cluster_width).sum()
    }
}

pub fn cluster_width(cluster: &str) -> usize {
    if cluster.is_ascii() {
        return cluster.len();
    }
    cluster
        .chars()
        .map(character_width)
        .sum::<usize>()
        .max(cluster.width())
}

/// Unicode's tables give no width to some marks that terminals print in a cell of their own,
/// such as the Tamil vowel sign aa and the voicing marks of half-width katakana.
fn character_width(character: char) -> usize {
    use GeneralCategory::{ModifierLetter, OtherLetter, SpacingMark};
    match character.width().unwrap_or(0) {
        0 if matches!(
            character.general_category(),
            SpacingMark | ModifierLetter | OtherLetter
        ) =>
        {
            1
        }
        width => width,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_that_a_terminal_may_print_has_a_cell() {
        for (text, cells) in [
            ("لا", 2),
            ("الأمن", 5),
            ("ｶﾞｽ", 3),
            ("कि", 2),
            ("क्षि", 3),
            ("கா", 2),
            ("港", 2),
            ("e\u{301}", 1),
            ("❤️", 2),
        ] {
            assert_eq!(text_width(text), cells, "{text}");
        }
    }
}
