//! The bottom bar: the keys that work now.

use super::StyledText;
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::Role;

const MOST_LINES: usize = 2;

/// As many as fit, in the order given. Help and quit always show, and help lists the rest.
pub fn hint_lines(
    commands: &[Command],
    keymap: &Keymap,
    is_typing: bool,
    width: u16,
) -> Vec<StyledText> {
    let hint = |&command: &Command| {
        let key = keymap
            .keys(command)
            .iter()
            .find(|key| !(is_typing && key.is_text()))?;
        let hint = command.binding().hint;
        (!hint.is_empty()).then(|| {
            StyledText::of(&key.to_string(), Role::Key).add(&format!(" {hint}"), Role::Plain)
        })
    };
    let (always, own): (Vec<Command>, Vec<Command>) = commands
        .iter()
        .partition(|command| Command::EVERYWHERE.contains(command));
    let (always, mut own): (Vec<StyledText>, Vec<StyledText>) = (
        always.iter().filter_map(hint).collect(),
        own.iter().filter_map(hint).collect(),
    );
    loop {
        let lines = StyledText::fill(own.iter().chain(&always).cloned(), width.into());
        if lines.len() <= MOST_LINES || own.pop().is_none() {
            return lines;
        }
    }
}
