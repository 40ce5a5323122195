//! What is typed or chosen on the last line, with the pair still on view.

use ratatui::layout::Rect;

use crate::judgment::Label;
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Field, StyledText};

pub enum InlinePrompt {
    Reason(Label, Field),
    Note(Field),
    Flag,
}

impl InlinePrompt {
    pub fn commands(&self) -> &'static [Command] {
        match self {
            Self::Reason(..) => &[Command::Record, Command::Back],
            Self::Note(_) => &[Command::SaveNote, Command::Back],
            Self::Flag => &[Command::FlagLeft, Command::FlagRight, Command::Back],
        }
    }

    pub fn field(&self) -> Option<&Field> {
        match self {
            Self::Reason(_, field) | Self::Note(field) => Some(field),
            Self::Flag => None,
        }
    }

    pub fn edit(&mut self, edited: Field) {
        if let Self::Reason(_, field) | Self::Note(field) = self {
            *field = edited;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::Reason(label, field) if !label.is_positive() => {
                field.draw(canvas, area, "Not aligned, because: ")
            }
            Self::Reason(_, field) => field.draw(canvas, area, "Aligned, because: "),
            Self::Note(field) => field.draw(canvas, area, "Note: "),
            Self::Flag => canvas.rows(
                area,
                &[StyledText::of(
                    "Which segment is broken, or is no longer?",
                    Role::Key,
                )],
            ),
        }
    }
}
