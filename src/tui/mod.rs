//! How it looks, and what a key does.
//!
//! A key or a click becomes an `Action`, the top `Screen` updates on it, and a draw follows. A draw
//! takes `&self`, and gives the `Geometry` that the next key needs.

mod alt_codes;
mod components;
mod config;
#[cfg(any(test, feature = "testing"))]
mod driver;
mod events;
mod frame;
mod geometry;
mod guard;
mod key;
mod keyboard;
mod keymap;
mod keys;
mod launcher;
mod paint;
mod screen;
mod screens;
mod shell;
mod stack;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widget;
mod width;
mod workspace;

#[cfg(feature = "testing")]
pub use driver::Driver;
pub use screens::kinds::reserved_keys;
pub use workspace::FirstScreen;
#[cfg(feature = "testing")]
pub use workspace::Workspace;

use goldpair_core::error::{Notices, Result};
use goldpair_study::project::{DemoKind, Sitting};
use launcher::Launcher;
use shell::{Exit, Shell};
use workspace::Preferences;

pub enum Start {
    Home,
    Pack(std::path::PathBuf),
    Demo { kind: DemoKind, fresh: bool },
    Project(Box<Sitting>, Notices, FirstScreen),
}

/// Runs the screens until the user quits. Gives a few words on the sitting, for the terminal as it
/// was.
pub fn run(start: Start) -> Result<Option<String>> {
    terminal::check_is_there()?;
    let config = config::Config::read()?;
    let mut opened = match start {
        Start::Home => None,
        Start::Pack(file) => Some(launcher::open_pack(&file)?),
        Start::Demo { kind, fresh } => Some(launcher::open_demo(kind, fresh)?),
        Start::Project(sitting, notices, first_screen) => Some(launcher::OpenedProject {
            sitting: *sitting,
            notices,
            first_screen,
        }),
    };
    let mut shell = Shell::open(config)?;
    loop {
        if let Some(launcher::OpenedProject {
            sitting,
            notices,
            first_screen,
        }) = opened.take()
        {
            goldpair_study::project::remember(&sitting.project.root, Some(&sitting.person));
            let mut workspace = screens::workspace_for(sitting, shell.waker());
            workspace.preferences = Preferences::read();
            let (first, flow) = screens::arrive(&workspace, first_screen, notices);
            if shell.run(&mut workspace, first, flow)? == Exit::Quit {
                return Ok(workspace.farewell());
            }
        }
        let mut launcher = Launcher::default();
        shell.run(
            &mut launcher,
            Box::new(screens::home::Home::new()),
            screen::Flow::stay(),
        )?;
        opened = launcher.opened;
        if opened.is_none() {
            return Ok(None);
        }
    }
}
