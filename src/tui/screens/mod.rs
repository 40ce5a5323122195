//! The screens, a folder each. A screen opens those below it directly, and those above it by a
//! `Route`.

mod annotate;
mod audit;
mod board;
mod dashboard;
mod document;
mod ending;
mod entry;
mod figures;
mod findings;
mod flags;
mod history;
pub mod home;
pub mod kinds;
mod link;
#[cfg(test)]
mod linking_tests;
mod list;
mod mend;
mod menu;
mod new_project;
mod progress;
mod region;
mod search;
mod send;
#[cfg(test)]
mod study_tests;
mod summary;
#[cfg(test)]
mod tests;
mod topics;
mod word_links;
mod words;

use super::events::Waker;
use super::keys::Command;
use super::screen::{Flow, Screen};
use super::widget::Page;
use super::workspace::{FirstScreen, MENU_DEPTH, Workspace};
use goldpair_core::error::Notices;
use goldpair_study::project::Sitting;

pub fn workspace_for(sitting: Sitting, waker: Waker) -> Workspace {
    let kind = kinds::screens_of(sitting.project.ledger.design().kind);
    Workspace::new(sitting, kind, waker, entry::follow_route)
}

/// The first screen, and what opens over it.
pub fn arrive(
    workspace: &Workspace,
    first_screen: FirstScreen,
    notices: Notices,
) -> (Box<dyn Screen<Workspace>>, Flow<Workspace>) {
    let go_on = move || {
        Flow::run(
            "Preparing the work",
            move |workspace: &mut Workspace| match first_screen {
                FirstScreen::Menu => Ok(Flow::close_to(MENU_DEPTH)),
                FirstScreen::Audit(size) => audit::open_now(workspace, size),
                FirstScreen::Dashboard => dashboard::open(workspace),
                FirstScreen::Phase(phase, topic) => {
                    let phase = phase.unwrap_or_else(|| workspace.work.phase_with_work(topic));
                    entry::enter_now(workspace, phase, topic)
                }
            },
        )
    };
    let name_page = workspace.work.namesake().cloned().map(|known| {
        let given = workspace.work.person();
        let text = format!(
            "This project does not know {given}, but it knows {known}.\n\n\
             If you are {known}, use the known name, or your answers will count as another \
             person's.\n\n\
             If you are someone else, continue as {given}."
        );
        let as_known = move |workspace: &mut Workspace| {
            workspace.work.change_person(known);
            Ok(go_on())
        };
        Page::plain("Is this your name?", &text)
            .leading(Command::UseKnownName, as_known)
            .otherwise(move |_| Ok(go_on()))
    });
    let after_warnings = move || name_page.map_or_else(go_on, Flow::open);
    let flow = match notices.is_empty() {
        true => after_warnings(),
        false => Flow::open(
            Page::plain("Before you begin", &notices.join("\n\n"))
                .leading(Command::Continue, move |_| Ok(after_warnings())),
        ),
    };
    (Box::new(menu::Menu::default()), flow)
}
