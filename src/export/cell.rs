//! Keeps a spreadsheet from taking a user's text for a formula.

use std::borrow::Cow;

fn starts_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'])
}

/// The text, behind an apostrophe if a spreadsheet would evaluate it.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if starts_formula(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// The text that `guarded` was given.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| starts_formula(text))
        .unwrap_or(cell)
}

/// One guarded cell, for TSV that is written a line at a time.
pub fn tsv_cell(text: &str) -> String {
    let text = guarded(text);
    if text.contains(['"', '\t', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}

/// One guarded cell on one line, for a table without quoting. A spreadsheet still takes off its
/// quotation marks.
pub fn unquoted_cell(text: &str) -> String {
    let text = crate::text::one_line(text);
    if starts_formula(text.trim_start_matches('"')) {
        format!("'{text}")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_are_guarded_and_every_text_comes_back() {
        assert_eq!(
            ["=A1", "-2 dead", "'Tis", "a=b"].map(guarded),
            ["'=A1", "'-2 dead", "'Tis", "a=b"]
        );
        assert_eq!(
            ["\"=A1\"", "\"Go\"\t\nnow"].map(unquoted_cell),
            ["'\"=A1\"", "\"Go\" now"]
        );
        for text in ["=A1", "'=A1", " @x", "'Tis", ""] {
            assert_eq!(unguarded(&guarded(text)), text);
        }
    }
}
