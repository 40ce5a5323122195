//! The two segments side by side, each among its dimmed neighbours.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::corpus::{Pair, SegmentId};
use crate::text::one_line;
use crate::tui::components::segment::{self, SegmentText};
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Scroll, StyledText, behind};
use crate::tui::workspace::Workspace;

/// The border, and the bar that sets the segment off from its neighbours.
const MARGINS: u16 = 4;

pub fn draw(canvas: &mut Canvas, area: Rect, workspace: &Workspace, pair: Pair, scroll: &Scroll) {
    let (corpus, theme) = (workspace.work.corpus(), canvas.theme());
    let boxes: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let width = usize::from(boxes[0].width.min(boxes[1].width).saturating_sub(MARGINS));
    let texts = [(pair.a(), pair.b()), (pair.b(), pair.a())].map(|(own, other)| {
        let ideas = segment::ideas(workspace, own, Some(other))
            .into_iter()
            .flat_map(|idea| idea.lines(width, theme));
        [
            SegmentText::new(workspace, own, Some(other))
                .finished()
                .prose(width, theme),
            ideas.collect(),
        ]
        .concat()
    });
    let longest = texts[0].len().max(texts[1].len());

    for ((segment, text), area) in pair.sides().into_iter().zip(texts).zip(boxes) {
        let inside = segment::frame(canvas, area, workspace, segment);
        let height = usize::from(inside.height);
        let offset = scroll
            .fit(longest, height)
            .min(text.len().saturating_sub(height));
        canvas.more(inside, offset > 0, offset + height < text.len());
        let neighbour = |other: Option<SegmentId>| {
            let other = other.filter(|other| corpus.document_of(segment).segments.contains(other));
            other.map_or(Vec::new(), |other| {
                StyledText::of(&one_line(corpus.text(other)), Role::Dim).prose(width, theme)
            })
        };
        // Both segments begin on one row, and on the same row for most pairs, so the eye need not search.
        let above = (height / 4).min(height.saturating_sub(longest));
        let before = neighbour(segment.checked_sub(1));
        let blank = std::iter::repeat_n(Line::default(), above.saturating_sub(before.len()));
        let hidden = before.len().saturating_sub(above);
        let lines = blank
            .chain(behind(" ", before, theme).skip(hidden))
            .chain(behind("▌", text, theme).skip(offset))
            .chain(behind(" ", neighbour(Some(segment + 1)), theme));
        canvas.lines(inside, lines);
    }
}
