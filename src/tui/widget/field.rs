//! One line of typed text.

use crossterm::event::{Event, KeyEvent};
use ratatui::layout::Rect;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::{Canvas, StyledText};
use crate::text::{normalize, one_line, printable};
use crate::tui::theme::Role;

const MAX_CHARS: usize = 2000;

#[derive(Clone, Default)]
pub struct Field(Input);

impl Field {
    pub fn holding(text: &str) -> Self {
        Self(Input::new(text.to_owned()))
    }

    pub fn text(&self) -> String {
        normalize(self.0.value().trim())
    }

    pub fn with_key(&self, key: KeyEvent) -> Self {
        let mut field = self.clone();
        field.0.handle_event(&Event::Key(key));
        if field.0.value().chars().count() > MAX_CHARS {
            self.clone()
        } else {
            field
        }
    }

    /// Line breaks become spaces, so that a paste never acts as Enter.
    pub fn with_pasted(&self, text: &str) -> Self {
        let (mut field, room) = (
            self.clone(),
            MAX_CHARS.saturating_sub(self.0.value().chars().count()),
        );
        let padding = |is_padded: bool| if is_padded { " " } else { "" };
        let text = [
            padding(text.starts_with(' ')),
            &printable(&one_line(text)),
            padding(text.ends_with(' ')),
        ]
        .concat();
        for c in text.chars().take(room) {
            field.0.handle(InputRequest::InsertChar(c));
        }
        field
    }

    /// Draws the label and the text, and puts the cursor there.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str) {
        let label = StyledText::of(label, Role::Key);
        let room = usize::from(area.width).saturating_sub(label.width() + 2);
        let value = self.0.value();
        let cursor = value
            .char_indices()
            .nth(self.0.cursor())
            .map_or(value.len(), |(index, _)| index);
        let (mut start, mut used) = (cursor, 0);
        for (index, c) in value[..cursor].char_indices().rev() {
            used += StyledText::plain(c.encode_utf8(&mut [0; 4])).width();
            if used > room {
                break;
            }
            start = index;
        }
        let column = label.width() + StyledText::plain(&value[start..cursor]).width();
        canvas.rows(area, &[label.add(&value[start..], Role::Plain)]);
        if !area.is_empty() {
            canvas
                .frame
                .set_cursor_position((area.x + (column as u16).min(area.width - 1), area.y));
        }
    }
}
