//! How it looks, and what a key does.
//!
//! A key becomes a `Command`, the top `Screen` acts on it, and a draw that changes nothing follows.

mod config;
mod desk;
mod events;
mod frame;
mod guard;
mod key;
mod keyboard;
mod keys;
mod lobby;
mod paint;
mod screen;
mod shell;
mod stack;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widget;
mod width;

pub use desk::Visit;

use crate::error::{Notices, Result};
use crate::project::Sitting;
use desk::Desk;
use lobby::Lobby;
use shell::{Exit, Shell};

pub enum Start {
    Home,
    Demo { fresh: bool },
    Project(Box<Sitting>, Notices, Visit),
}

/// Runs the screens until the user quits. Gives a few words on the sitting, for the terminal as it was.
pub fn run(start: Start) -> Result<Option<String>> {
    terminal::check_is_there()?;
    let config = config::Config::read()?;
    let mut seat = match start {
        Start::Home => None,
        Start::Demo { fresh } => Some(lobby::demo_seat(fresh)?),
        Start::Project(sitting, notices, visit) => Some(lobby::Seat {
            sitting: *sitting,
            notices,
            visit,
        }),
    };
    let mut shell = Shell::open(config)?;
    loop {
        if let Some(lobby::Seat {
            sitting,
            notices,
            visit,
        }) = seat.take()
        {
            crate::project::remember(&sitting.project.root, Some(&sitting.person));
            let mut desk = Desk::new(sitting, shell.waker());
            let (first, flow) = desk::arrive(visit, notices);
            if shell.run(&mut desk, first, flow)? == Exit::Quit {
                return Ok(desk.farewell());
            }
        }
        let mut lobby = Lobby::default();
        shell.run(
            &mut lobby,
            Box::new(lobby::Home::new()),
            screen::Flow::stay(),
        )?;
        seat = lobby.seat;
        if seat.is_none() {
            return Ok(None);
        }
    }
}
