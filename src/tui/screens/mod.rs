//! The screens, a folder each.

mod annotate;
mod audit;
mod board;
mod document;
mod entry;
mod figures;
mod history;
pub mod home;
mod list;
mod menu;
mod new_project;
mod progress;
#[cfg(test)]
mod scripted_reader;
mod search;
#[cfg(test)]
mod tests;
mod topics;
mod words;

use super::screen::{Flow, Screen};
use super::widget::Page;
use super::workspace::{FirstScreen, MENU_DEPTH, Workspace};
use crate::error::Notices;
use crate::workflow::phase_with_work;

/// The first screen, and what opens over it.
pub fn arrive(
    first_screen: FirstScreen,
    notices: Notices,
) -> (Box<dyn Screen<Workspace>>, Flow<Workspace>) {
    let flow = Flow::run("Preparing the pairs", move |workspace: &mut Workspace| {
        let flow = match first_screen {
            FirstScreen::Menu => Flow::close_to(MENU_DEPTH),
            FirstScreen::Audit(size) => audit::open_now(workspace, size)?,
            FirstScreen::Phase(phase, topic) => {
                let phase = phase.unwrap_or_else(|| {
                    phase_with_work(workspace.project(), workspace.work.person(), topic)
                });
                entry::enter_now(workspace, phase, topic)?
            }
        };
        let warnings = (!notices.is_empty())
            .then(|| Flow::open(Page::plain("Warning", &notices.join("\n\n"))));
        Ok(flow.then(warnings.unwrap_or_else(Flow::stay)))
    });
    (Box::new(menu::Menu::default()), flow)
}
