//! How far a text is scrolled.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Canvas, StyledText, behind};
use crate::tui::keys::Command;
use crate::tui::theme::Role;

/// Only a draw knows how long the wrapped text is, so it notes that for the next key.
#[derive(Default)]
pub struct Scroll {
    offset: usize,
    limit: Cell<usize>,
    page: Cell<usize>,
}

impl Scroll {
    pub fn act(&mut self, command: Command) {
        let (offset, limit, page) = (
            self.offset.min(self.limit.get()),
            self.limit.get(),
            self.page.get().max(2) - 1,
        );
        let wanted = match command {
            Command::Up => offset.saturating_sub(1),
            Command::Down => offset + 1,
            Command::PageUp => offset.saturating_sub(page),
            Command::PageDown => offset + page,
            Command::Top => 0,
            Command::Bottom => limit,
            _ => offset,
        };
        self.offset = wanted.min(limit);
    }

    /// Draws as many of the lines as fit inside a box, and says if there are more.
    pub fn draw(&self, canvas: &mut Canvas, inside: Rect, lines: Vec<Line<'static>>) {
        let offset = self.fit(lines.len(), inside.height.into());
        canvas.more(inside, offset > 0, offset < self.limit.get());
        canvas.lines(inside, behind(" ", lines, canvas.theme()).skip(offset));
    }

    /// The first line on view, of `lines` in `height` rows.
    pub fn fit(&self, lines: usize, height: usize) -> usize {
        self.limit.set(lines.saturating_sub(height));
        self.page.set(height);
        self.offset.min(self.limit.get())
    }
}

/// Says that lines are out of view, if any are.
pub fn more(above: bool, below: bool) -> Option<StyledText> {
    let arrows = [(above, "↑"), (below, "↓")];
    let arrows: String = arrows
        .iter()
        .filter(|(is_hidden, _)| *is_hidden)
        .map(|(_, arrow)| *arrow)
        .collect();
    (!arrows.is_empty()).then(|| StyledText::of(&format!(" {arrows} more "), Role::Key))
}
