//! Rows of any height, one of them chosen. Only those on view are ever made.

use std::cell::Cell;
use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Canvas;
use crate::tui::keys::Command;
use crate::tui::theme::Role;

const MARKER: &str = "▶ ";
const MARKER_WIDTH: u16 = 2;

/// A draw notes which rows it showed, for the next key and the next draw.
#[derive(Default)]
pub struct List {
    pub chosen: usize,
    first: Cell<usize>,
    page: Cell<usize>,
}

impl List {
    pub fn holding(chosen: usize) -> Self {
        Self {
            chosen,
            ..Self::default()
        }
    }

    pub fn act(&mut self, command: Command, rows: usize) {
        let wanted = match command {
            Command::Up => self.chosen.saturating_sub(1),
            Command::Down => self.chosen + 1,
            Command::PageUp => self.chosen.saturating_sub(self.page.get().max(1)),
            Command::PageDown => self.chosen + self.page.get().max(1),
            Command::Top => 0,
            Command::Bottom => rows,
            _ => self.chosen,
        };
        self.chosen = wanted.min(rows.saturating_sub(1));
    }

    /// `row` gives a row's lines at a width. Gives the rows that were drawn in full.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        rows: usize,
        row: impl Fn(usize, usize) -> Vec<Line<'static>>,
    ) -> Range<usize> {
        let (height, width) = (
            usize::from(area.height),
            usize::from(area.width.saturating_sub(MARKER_WIDTH)),
        );
        let chosen = self.chosen.min(rows.saturating_sub(1));
        let mut used = 0;
        let fits_above = |&index: &usize| {
            used += row(index, width).len();
            used <= height
        };
        let first = (self.first.get().min(chosen)..rows.min(chosen + 1))
            .rev()
            .take_while(fits_above)
            .last()
            .unwrap_or(chosen);

        let (mut lines, mut whole) = (Vec::new(), first..first);
        for index in first..rows {
            if lines.len() >= height {
                break;
            }
            for (nth, mut line) in row(index, width).into_iter().enumerate() {
                let marker = if index == chosen && nth == 0 {
                    MARKER
                } else {
                    "  "
                };
                line.spans
                    .insert(0, Span::styled(marker, canvas.theme().style(Role::Key)));
                lines.push(line);
            }
            whole.end += usize::from(lines.len() <= height);
        }
        canvas.lines(area, lines);
        self.first.set(first);
        self.page.set(whole.len());
        whole
    }
}
