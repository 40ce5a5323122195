//! Asks for the sitting's goal.

use crate::tui::screen::Flow;
use crate::tui::widget::{StyledText, TextPrompt};
use crate::tui::workspace::{Goal, Workspace};

pub fn ask() -> Flow<Workspace> {
    let question = "How much do you mean to do from now on? Type a number of answers, such as 50, \
                    or a time, such as 30 min. Leave it empty for no goal.";
    Flow::open(TextPrompt::new(
        "A goal for this sitting",
        StyledText::plain(question),
        "",
        |typed, workspace: &mut Workspace| {
            workspace.goal = (!typed.is_empty())
                .then(|| Goal::parse(typed, &workspace.work))
                .transpose()?;
            Ok(Flow::close())
        },
    ))
}
