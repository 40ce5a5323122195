//! How each role of text looks. Colour only ever repeats what a word, a mark or an attribute says.

use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    Heading,
    Dim,
    Key,
    Accent,
    /// A stem that is on both sides.
    Shared,
    /// Words of a near-duplicate that the other side lacks.
    Differing,
    /// The nth concept or link that a pair shares.
    Concept(usize),
    /// Words that are an entity, or the source of an idea.
    Picked,
    Cursor,
    Yes,
    No,
    Warning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Palette {
    /// Middle tones, legible on a light or a dark background.
    #[default]
    Any,
    Dark,
    Light,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub accent: Color,
    pub shared: Color,
    pub yes: Color,
    pub no: Color,
    pub concepts: [Color; 4],
}

impl Theme {
    pub fn of(palette: Palette) -> Self {
        let [accent, shared, yes, no] = match palette {
            Palette::Any => [32, 166, 29, 161].map(Color::Indexed),
            Palette::Dark => [75, 221, 114, 210].map(Color::Indexed),
            Palette::Light => [25, 94, 22, 124].map(Color::Indexed),
            Palette::Mono => [Color::Reset; 4],
        };
        let concepts = match palette {
            Palette::Any => [133, 30, 64, 62].map(Color::Indexed),
            Palette::Dark => [213, 80, 149, 147].map(Color::Indexed),
            Palette::Light => [90, 23, 58, 55].map(Color::Indexed),
            Palette::Mono => [Color::Reset; 4],
        };
        Self {
            accent,
            shared,
            yes,
            no,
            concepts,
        }
    }

    pub fn style(&self, role: Role) -> Style {
        let (style, bold) = (Style::new(), Style::new().add_modifier(Modifier::BOLD));
        match role {
            Role::Plain => style,
            Role::Heading => bold,
            Role::Dim => style.add_modifier(Modifier::DIM),
            Role::Key => bold.fg(self.accent),
            Role::Accent => style.fg(self.accent),
            Role::Shared => bold.fg(self.shared),
            Role::Differing => bold.fg(self.no).add_modifier(Modifier::UNDERLINED),
            Role::Concept(nth) => bold.fg(self.concepts[nth % self.concepts.len()]),
            Role::Picked => style.add_modifier(Modifier::UNDERLINED),
            Role::Cursor => style.add_modifier(Modifier::REVERSED),
            Role::Yes => bold.fg(self.yes),
            Role::No | Role::Warning => bold.fg(self.no),
        }
    }
}
