//! Signs that a text is laid out otherwise than the rule that split it assumes. They only ever lead
//! to a warning.

use unicode_width::UnicodeWidthStr;

use super::ParagraphRule;
use super::paragraphs::{Line, indented_blocks, lines, margin};

/// Editors and typesetters wrap text at a width in this range.
const WRAP_WIDTHS: std::ops::RangeInclusive<usize> = 30..=160;
/// A shorter line with no full stop may be a heading.
const LONGEST_HEADING: usize = 40;
const PAGE_BREAK: char = '\u{c}';
const HTML_TAGS: &str = "a article b blockquote body br code div em figure font h1 h2 h3 h4 h5 h6 head hr html i img \
    li ol p pre script section span strong style sub sup table td th title tr u ul";
const HTML_ENTITIES: &str = "amp apos gt hellip ldquo lsquo lt mdash nbsp ndash quot rdquo rsquo";

/// Whether it ends as a sentence does, leaving aside closing quotation marks and brackets.
pub fn ends_sentence(text: &str) -> bool {
    let is_closing = |c: char| c.is_whitespace() || "\"'”“’‘»«›‹)]}）」』》*_".contains(c);
    text.trim_end_matches(is_closing)
        .ends_with(|c| ".!?…。！？．।॥|؟۔։።".contains(c))
}

/// The rule that seems to fit the text, if it is not the one that was used.
pub fn likelier_rule(text: &str, used: ParagraphRule) -> Option<ParagraphRule> {
    let blocks = indented_blocks(text);
    let is_by_lines = used == ParagraphRule::Lines;
    if has_indented_paragraphs(&blocks, is_by_lines) {
        Some(ParagraphRule::Indents)
    } else if is_by_lines {
        is_wrapped(&blocks).then_some(ParagraphRule::BlankLines)
    } else {
        has_a_paragraph_a_line(&blocks).then_some(ParagraphRule::Lines)
    }
}

/// Whether most of the text is one block of wrapped lines, in which several lines end early as a
/// paragraph's last does.
pub fn has_unmarked_paragraphs(text: &str) -> bool {
    let blocks = indented_blocks(text);
    let Some(block) = main_block(&blocks) else {
        return false;
    };
    let width = block
        .iter()
        .map(|line| line.text.width())
        .max()
        .unwrap_or_default();
    let ends_early = |line: &&Line| ends_sentence(line.text) && 3 * line.text.width() < 2 * width;
    WRAP_WIDTHS.contains(&width) && block[..block.len() - 1].iter().filter(ends_early).count() > 1
}

/// The block that holds three quarters of the text, if one does.
fn main_block<'a>(blocks: &'a [Vec<Line<'a>>]) -> Option<&'a [Line<'a>]> {
    let size = |block: &[Line]| block.iter().map(length).sum::<usize>();
    let total: usize = blocks.iter().map(|block| size(block)).sum();
    blocks
        .iter()
        .map(Vec::as_slice)
        .find(|block| 4 * size(block) >= 3 * total)
}

fn length(line: &Line) -> usize {
    line.text.chars().count()
}

/// Each line that another follows at once, with that one.
fn line_breaks<'a>(
    blocks: &'a [Vec<Line<'a>>],
) -> impl Iterator<Item = (&'a Line<'a>, &'a Line<'a>)> {
    blocks
        .iter()
        .flat_map(|block| block.iter().zip(&block[1..]))
}

fn has_indented_paragraphs(blocks: &[Vec<Line>], is_by_lines: bool) -> bool {
    let (mut openings, mut other_indents, mut run_ons) = (0, 0, 0);
    for block in blocks {
        let margin = margin(block);
        for (line, next) in block.iter().zip(&block[1..]) {
            match (next.indent > margin, ends_sentence(line.text)) {
                (true, true) => openings += 1,
                (true, false) => other_indents += 1,
                (false, false) => run_ons += 1,
                (false, true) => {}
            }
        }
    }
    // Where no paragraph runs over a line's end, splitting at lines is right already.
    openings > 0 && openings >= other_indents && (run_ons > 0 || !is_by_lines)
}

fn is_wrapped(blocks: &[Vec<Line>]) -> bool {
    let lines = || blocks.iter().flatten();
    let width = lines()
        .map(|line| line.text.width())
        .max()
        .unwrap_or_default();
    let is_full = |line: &Line| 3 * line.text.width() >= 2 * width;
    let runs_on = |(line, next): &(&Line, &Line)| {
        is_full(line)
            && !ends_sentence(line.text)
            && next
                .text
                .starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
    };
    let run_ons = line_breaks(blocks).filter(runs_on).count();
    // A list of headlines has no full stop at all.
    let is_prose = lines().any(|line| ends_sentence(line.text));
    WRAP_WIDTHS.contains(&width)
        && is_prose
        && run_ons > 0
        && 3 * run_ons >= line_breaks(blocks).count()
}

fn has_a_paragraph_a_line(blocks: &[Vec<Line>]) -> bool {
    let is_list_item = |line: &Line| {
        ["- ", "* ", "• "]
            .iter()
            .any(|bullet| line.text.starts_with(bullet))
    };
    let breaks: Vec<&Line> = line_breaks(blocks)
        .filter(|(_, next)| !is_list_item(next))
        .map(|(line, _)| line)
        .collect();
    let is_too_long_to_be_wrapped = |line: &Line| length(line) > *WRAP_WIDTHS.end();
    let finished = breaks
        .iter()
        .filter(|line| ends_sentence(line.text) || is_too_long_to_be_wrapped(line))
        .count();
    let headings = breaks
        .iter()
        .filter(|line| !ends_sentence(line.text) && length(line) <= LONGEST_HEADING)
        .count();
    let long_lines = breaks
        .iter()
        .filter(|line| is_too_long_to_be_wrapped(line))
        .count();
    let is_mostly_one_block = main_block(blocks).is_some();
    if is_mostly_one_block && long_lines > 0 {
        return true;
    }
    if finished == 0 || 4 * finished < 3 * (breaks.len() - headings.min(finished / 2)) {
        return false;
    }
    // Some people start each sentence on a new line. Their paragraphs are then many, and their
    // lines short.
    let is_under_headings = blocks
        .iter()
        .all(|block| block.len() > 1 || !ends_sentence(block[0].text))
        && blocks.iter().any(|block| block.len() == 1);
    is_mostly_one_block || is_under_headings || 3 * long_lines >= breaks.len()
}

/// The text before the first page break or blank line that falls inside a sentence.
pub fn broken_sentence(text: &str) -> Option<&str> {
    let mut unfinished: Option<&str> = None;
    let (mut has_gap, mut has_page_break) = (false, false);
    let uses_capitals = lines(text).any(|line| line.starts_with(char::is_uppercase));
    for (written, line) in text.split('\n').zip(lines(text)) {
        has_page_break |= written
            .trim_start_matches([' ', '\t'])
            .starts_with(PAGE_BREAK);
        if line.is_empty() || is_page_number(line) {
            has_gap = true;
            has_page_break |= !line.is_empty();
            continue;
        }
        if let Some(before) = unfinished {
            let is_long = before.chars().count() > LONGEST_HEADING;
            let first_word = line.split_whitespace().next().unwrap_or_default();
            let goes_on = uses_capitals
                && line.starts_with(char::is_lowercase)
                && !first_word.contains(char::is_uppercase);
            let is_address = first_word.contains(['/', '@']) || first_word.starts_with("www.");
            // A comma may lead into a quotation that is set off.
            let is_parted =
                has_gap && goes_on && !is_address && before.contains(' ') && !before.ends_with(',');
            if is_parted || (has_page_break && (is_long || goes_on)) {
                return Some(before);
            }
        }
        if let Some((before, _)) = line
            .split_once(PAGE_BREAK)
            .filter(|(before, _)| !ends_sentence(before))
        {
            return Some(before);
        }
        unfinished = line
            .ends_with(|c: char| c.is_alphanumeric() || ",-\u{ad}".contains(c))
            .then_some(line);
        has_gap = false;
        has_page_break = written.trim_end_matches([' ', '\t']).ends_with(PAGE_BREAK);
    }
    None
}

/// Such as `12`, `- 12 -` or `Page 12`.
fn is_page_number(line: &str) -> bool {
    let number = line.trim_matches(|c| " -–—[]".contains(c));
    let number = number.strip_prefix("Page ").unwrap_or(number);
    (1..=3).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// The first HTML tag or character reference. Other text in angle brackets is not one.
pub fn html_in(text: &str) -> Option<&str> {
    const LONGEST: usize = 500;
    let is_listed = |list: &str, name: &str| {
        list.split(' ')
            .any(|listed| listed.eq_ignore_ascii_case(name))
    };
    text.match_indices(['<', '&']).find_map(|(start, opening)| {
        let closing = if opening == "<" { b'>' } else { b';' };
        let end = start
            + text.as_bytes()[start..]
                .iter()
                .take(LONGEST)
                .position(|&byte| byte == closing)?;
        let inside = &text[start + 1..end];
        let is_html = if opening == "<" {
            let tag = inside.trim_matches('/').trim_end();
            let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
            is_listed(HTML_TAGS, name) && (attributes.is_empty() || attributes.contains('='))
        } else {
            let code = inside
                .strip_prefix('#')
                .map(|code| code.trim_start_matches('x'));
            is_listed(HTML_ENTITIES, inside)
                || code.is_some_and(|code| u32::from_str_radix(code, 16).is_ok())
        };
        is_html.then(|| &text[start..=end])
    })
}

#[cfg(test)]
mod tests {
    use super::ParagraphRule::{BlankLines, Indents, Lines};
    use super::*;

    const WRAPPED: &str =
        "The harbour closed on Monday after a\nstorm tore the roof from the ferry\nterminal.";

    #[test]
    fn the_layout_points_to_its_rule() {
        for (text, rule) in [
            (
                "Storm\n\nThe harbour closed.\n“Boats sank.”\nSchools shut.".to_owned(),
                Some(Lines),
            ),
            (
                "Port\n\nIt closed.\nBoats sank.\n\nTown\n\nIt flooded.\nSchools shut.".into(),
                Some(Lines),
            ),
            (
                "风暴\n\n港口关闭了。\n学校停课了。\n无人受伤。".into(),
                Some(Lines),
            ),
            (format!("  {WRAPPED}\n  {WRAPPED}"), Some(Indents)),
            (format!("Storm\n\n\t{WRAPPED}\n\t{WRAPPED}"), Some(Indents)),
            (WRAPPED.into(), Some(BlankLines)),
            (format!("Storm\n\n{WRAPPED}\n\n{WRAPPED}"), None),
            (format!("  {WRAPPED}\n\n  {WRAPPED}"), None),
            (
                "Storm\n  The harbour closed.\n  Boats sank.\n  Schools shut.".into(),
                None,
            ),
            (
                "It closed.\nBoats sank.\n\nIt flooded.\nSchools shut.\n\nAid came.\nAll is well."
                    .into(),
                None,
            ),
            (
                "Do this.\n\n- Close the gate and\n  lock it.\n- Go home.\n- Sleep.".into(),
                None,
            ),
            (
                "storm closes the harbour for a week\ncouncil promises to build a sea wall".into(),
                None,
            ),
        ] {
            assert_eq!(
                likelier_rule(&text, ParagraphRule::default_for(&text)),
                rule,
                "{text:?}"
            );
        }
    }

    #[test]
    fn short_last_lines_show_paragraphs_that_nothing_parts() {
        assert!(has_unmarked_paragraphs(&format!(
            "Storm\n\n{WRAPPED}\n{WRAPPED}\n{WRAPPED}"
        )));
        assert!(!has_unmarked_paragraphs(&format!("Storm\n\n{WRAPPED}")));
        assert!(!has_unmarked_paragraphs(&[WRAPPED; 3].join("\n\n")));
    }

    #[test]
    fn a_page_break_is_found_only_inside_a_sentence() {
        for gap in [
            "\n\n",
            "\n\u{c}\n",
            "\n\u{c}",
            "\u{c}",
            "\n\n- 12 -\n\n",
            "\n12\n",
            "\n\n\u{c}Page 2\n\n",
        ] {
            assert_eq!(
                broken_sentence(&format!("A storm tore the{gap}roof off.")),
                Some("A storm tore the"),
                "{gap:?}"
            );
            assert_eq!(
                broken_sentence(&format!("A storm came.{gap}Roofs fell.")),
                None,
                "{gap:?}"
            );
        }
        for text in [
            "New phones\n\niPhones sold out.",
            "storm report\n\nthe council met .",
            "See the site\n\nwww.example.org",
        ] {
            assert_eq!(broken_sentence(text), None, "{text:?}");
        }
    }

    #[test]
    fn html_is_told_from_other_brackets() {
        for html in [
            "<p>",
            "</P>",
            "<br />",
            "<a href=\"x\">",
            "&nbsp;",
            "&#8217;",
        ] {
            assert_eq!(html_in(&format!("If 1 < 2, é{html} then")), Some(html));
        }
        for text in [
            "if a <b and c> d",
            "<laughs>",
            "AT&T; R&D;",
            "<ana@example.org>",
            "x <> y &;",
        ] {
            assert_eq!(html_in(text), None, "{text}");
        }
    }
}
