//! One picture of the whole screen, as a grid of cells.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_segmentation::UnicodeSegmentation;

use super::width::cluster_width;

/// A cluster that is wider than one cell stands in the first of its cells, and the others hold an
/// empty string.
pub struct Frame {
    cells: Buffer,
    cursor: Option<Position>,
}

impl Frame {
    pub fn blank(area: Rect) -> Self {
        Self {
            cells: Buffer::empty(area),
            cursor: None,
        }
    }

    pub fn area(&self) -> Rect {
        self.cells.area
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells
            .content()
            .chunks(usize::from(self.area().width).max(1))
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    pub fn set_cursor_position(&mut self, position: impl Into<Position>) {
        self.cursor = Some(position.into());
    }

    /// For borders and charts. Users' text goes through `write_line`.
    pub fn render_widget(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, &mut self.cells);
    }

    /// Writes as much of the line as fits in the first row of the area.
    pub fn write_line(&mut self, line: &Line, area: Rect) {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        let mut next_column = area.x;
        let mut last_column = None;
        for span in &line.spans {
            for cluster in span.content.graphemes(true) {
                let width = cluster_width(cluster);
                if width > usize::from(area.right() - next_column) {
                    return;
                }
                if width == 0 {
                    // A combining mark at the start of a span belongs to the letter before it.
                    if let Some(column) = last_column {
                        let cell = &mut self.cells[(column, area.y)];
                        cell.set_symbol(&[cell.symbol(), cluster].concat());
                    }
                    continue;
                }
                last_column = Some(next_column);
                for symbol in std::iter::once(cluster).chain(std::iter::repeat_n("", width - 1)) {
                    let cell = &mut self.cells[(next_column, area.y)];
                    cell.reset();
                    cell.set_symbol(symbol).set_style(span.style);
                    next_column += 1;
                }
            }
        }
    }
}
