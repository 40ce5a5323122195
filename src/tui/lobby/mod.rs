//! The screens before a project is open.

mod home;
mod new_project;

use std::path::{Path, PathBuf};

pub use home::Home;

use super::desk::Visit;
use super::screen::{Flow, State};
use super::widget::{Ask, StyledText};
use crate::error::{Error, Notices, Result};
use crate::judgment::{Name, Phase};
use crate::project::{self, DEMO_PERSON, Project, Sitting};
use crate::workflow::has_work;

/// A project, opened for a person.
pub struct Seat {
    pub sitting: Sitting,
    pub notices: Notices,
    pub visit: Visit,
}

#[derive(Default)]
pub struct Lobby {
    pub seat: Option<Seat>,
}

impl State for Lobby {
    fn place(&self) -> String {
        concat!("goldpair ", env!("CARGO_PKG_VERSION")).into()
    }
}

fn name_from(typed: &str) -> Result<Name> {
    typed
        .parse()
        .map_err(|problem: String| Error::new(problem, "Type your name."))
}

fn seat(root: &Path, person: Name, visit: Visit) -> Result<Seat> {
    let mut notices = Notices::new();
    let sitting = Sitting::new(Project::open(root, &mut notices)?, person)?;
    Ok(Seat {
        sitting,
        notices,
        visit,
    })
}

/// The demo goes on where it was left, and starts over once it has no pair to answer.
pub fn demo_seat(fresh: bool) -> Result<Seat> {
    let mut seat = seat(&project::demo(fresh)?, name_from(DEMO_PERSON)?, Visit::Menu)?;
    let Sitting {
        project, person, ..
    } = &seat.sitting;
    match [Phase::Candidate, Phase::Alignment]
        .into_iter()
        .find(|&phase| has_work(project, person, phase, None))
    {
        Some(phase) => seat.visit = Visit::Phase(Some(phase), None),
        None if !fresh => return demo_seat(true),
        None => {}
    }
    Ok(seat)
}

fn take_seat(open: impl FnOnce() -> Result<Seat> + Send + 'static) -> Flow<Lobby> {
    Flow::run("Opening the project", |lobby: &mut Lobby| {
        lobby.seat = Some(open()?);
        Ok(Flow::leave())
    })
}

fn ask_name(root: PathBuf, last: Option<&Name>) -> Flow<Lobby> {
    let question =
        StyledText::plain("Your answers are saved under your name. Give the same one each time.");
    Flow::open(Ask::new(
        "Who is working?",
        question,
        last.map_or("", Name::as_str),
        move |typed, _| {
            let (root, person) = (root.clone(), name_from(typed)?);
            Ok(take_seat(move || seat(&root, person, Visit::Menu)))
        },
    ))
}
