//! The open screens, and the frame around the top one. It knows no real terminal, so tests drive it too.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;
use ratatui::layout::{Constraint, Layout, Margin};

use super::config::Config;
use super::events::Event;
use super::frame::Frame;
use super::guard::{Guard, Guarded};
use super::key::Key;
use super::keyboard::KeyboardLayout;
use super::keys::Command;
use super::screen::{Flow, Job, Screen, State, Step};
use super::theme::Role;
use super::widget::{Canvas, Page, StyledText, hint_lines};
use crate::error::Result;

/// Below this no pair can be read, so none can be answered.
const SMALLEST: (u16, u16) = (40, 12);
const MOST_MESSAGE_LINES: usize = 4;

/// What only the real terminal's loop can do.
pub enum Request<S> {
    Run(&'static str, Job<S>),
    Suspend,
    Repaint,
    Leave,
    Quit,
}

pub struct Stack<S> {
    screens: Vec<Box<dyn Screen<S>>>,
    message: Option<StyledText>,
    was_drawn: Cell<bool>,
    guard: Guard,
}

impl<S: State> Stack<S> {
    pub fn new(first: Box<dyn Screen<S>>, config: &Config) -> Self {
        Self {
            screens: vec![first],
            message: None,
            was_drawn: Cell::new(false),
            guard: Guard::new(config.min_view),
        }
    }

    #[cfg(test)]
    pub fn guard_for(&mut self, min_view: Duration) {
        self.guard = Guard::new(min_view);
    }

    fn top(&self) -> &dyn Screen<S> {
        self.screens[self.screens.len() - 1].as_ref()
    }

    fn top_mut(&mut self) -> &mut dyn Screen<S> {
        let last = self.screens.len() - 1;
        self.screens[last].as_mut()
    }

    fn commands(&self, state: &S) -> Vec<Command> {
        let own = if self.was_drawn.get() {
            self.top().commands(state)
        } else {
            Vec::new()
        };
        [own, Command::EVERYWHERE.into()].concat()
    }

    pub fn take(&mut self, event: Event, state: &mut S, config: &Config) -> Option<Request<S>> {
        let arrived = if let Event::Key(_, at) = event {
            at
        } else {
            Instant::now()
        };
        if self.guard.has_been_seen(arrived) {
            self.top_mut().note_seen();
        }
        let offered = |command| self.commands(state).contains(&command).then_some(command);
        let command = match event {
            Event::Key(key, at) => {
                state.key_pressed();
                self.guarded_command_for(key, at, state, config)
            }
            Event::Paste(text) => {
                let field = self.top().field()?.with_pasted(&text);
                self.top_mut().edit(field, state);
                None
            }
            Event::WheelUp => offered(Command::Up),
            Event::WheelDown => offered(Command::Down),
            Event::Redraw => None,
            #[cfg(unix)]
            Event::Resumed => {
                self.guard.hidden();
                Some(Command::Repaint)
            }
            Event::End => Some(Command::Quit),
        }?;
        self.message = None;
        let outcome = match command {
            Command::Quit => return Some(Request::Quit),
            Command::Suspend => {
                self.guard.hidden();
                return Some(Request::Suspend);
            }
            Command::Repaint => return Some(Request::Repaint),
            Command::Help if self.top().commands(state).contains(&Command::CloseHelp) => {
                Ok(Flow::close())
            }
            Command::Help => Ok(Flow::open(Page::help(
                &self.top().title(state),
                &self.commands(state),
                &config.keymap,
            ))),
            command => self.top_mut().act(command, state),
        };
        self.follow(outcome, state)
    }

    /// Notes that the last draw has reached the terminal.
    pub fn shown(&mut self, state: &S, at: Instant) {
        if self.was_drawn.get() {
            self.guard.shown(self.top().subject(state), at);
        } else {
            self.guard.hidden();
        }
    }

    /// Shows a warning until the next command, unless there is a message already.
    pub fn warn(&mut self, warning: &str) {
        self.message
            .get_or_insert_with(|| StyledText::of(warning, Role::Warning));
    }

    /// The key's command, if it has one and the guard lets it through. Otherwise the screen says why not.
    fn guarded_command_for(
        &mut self,
        event: KeyEvent,
        at: Instant,
        state: &S,
        config: &Config,
    ) -> Option<Command> {
        let key = Key::from(event);
        let command = self.command_for(event, state, config);
        let guarded = command.map_or(Guarded::Free, |command| command.binding().guarded);
        let warning = match self.guard.check(key, at, guarded) {
            Err(refusal) => refusal.message(key),
            Ok(()) if command.is_some() || self.top().field().is_some() => return command,
            Ok(()) => KeyboardLayout::advice(config.keymap.unknown_letter(key)?),
        };
        self.message = Some(StyledText::of(&warning, Role::Warning));
        None
    }

    /// A field takes every key that is text, and those that no command claims.
    fn command_for(&mut self, key: KeyEvent, state: &S, config: &Config) -> Option<Command> {
        let command = config.keymap.command(key, &self.commands(state));
        let Some(field) = self.top().field().filter(|_| self.was_drawn.get()) else {
            return command;
        };
        if command.is_some() && !Key::from(key).is_text() {
            return command;
        }
        let field = field.with_key(key);
        self.top_mut().edit(field, state);
        None
    }

    pub fn awaits_others(&self, state: &S) -> bool {
        self.top().awaits_others(state)
    }

    pub fn look(&mut self, state: &mut S) -> Option<Request<S>> {
        let outcome = self.top_mut().look(state);
        self.follow(outcome.map(|()| Flow::stay()), state)
    }

    /// A failure is a message, and never an exit.
    pub fn follow(&mut self, outcome: Result<Flow<S>>, state: &mut S) -> Option<Request<S>> {
        let notices = state.take_notices();
        if !notices.is_empty() {
            self.message = Some(StyledText::of(
                &format!("Warning: {}", notices.join(" ")),
                Role::Warning,
            ));
        }
        for step in outcome.unwrap_or_else(Flow::fail).0 {
            match step {
                Step::Open(screen) => self.screens.push(screen),
                Step::Close if self.screens.len() > 1 => drop(self.screens.pop()),
                Step::Close | Step::Leave => return Some(Request::Leave),
                Step::CloseTo(depth) => self.screens.truncate(depth.max(1)),
                Step::Run(doing, job) => {
                    self.guard.hidden();
                    return Some(Request::Run(doing, job));
                }
                Step::Fail(error) => {
                    self.message =
                        Some(StyledText::of(&format!("Not done: {error}"), Role::Warning));
                    continue;
                }
                Step::Say(message) => {
                    self.message
                        .get_or_insert_with(|| StyledText::of(&message, Role::Accent));
                    continue;
                }
            }
            self.guard.hidden();
            self.top_mut().resume(state);
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, state: &S, config: &Config) {
        let (whole, screen) = (frame.area(), self.top());
        let mut canvas = Canvas { frame, config };
        self.was_drawn
            .set(whole.width >= SMALLEST.0 && whole.height >= SMALLEST.1);
        if !self.was_drawn.get() {
            canvas.text(
                whole,
                &StyledText::plain(&format!(
                    "Enlarge the terminal to {}×{}.",
                    SMALLEST.0, SMALLEST.1
                )),
            );
            return;
        }
        let inner = whole.inner(Margin::new(1, 0));
        let hints = hint_lines(
            &self.commands(state),
            &config.keymap,
            screen.field().is_some(),
            inner.width,
        );
        let mut message = self
            .message
            .as_ref()
            .map_or(Vec::new(), |message| canvas.wrapped(message, inner.width));
        message.truncate(MOST_MESSAGE_LINES);
        let heights =
            [1, message.len().max(1), hints.len()].map(|lines| Constraint::Length(lines as u16));
        let [top, body, said, bottom] =
            Layout::vertical([heights[0], Constraint::Fill(1), heights[1], heights[2]])
                .areas(inner);
        canvas.ends(
            top,
            &StyledText::of(&screen.title(state), Role::Heading),
            &StyledText::of(&state.place(), Role::Dim),
        );
        screen.draw(&mut canvas, body, state);
        canvas.lines(said, message);
        canvas.rows(bottom, &hints);
    }
}

pub fn draw_busy(frame: &mut Frame, doing: &str, elapsed: Duration, config: &Config) {
    let area = frame.area().inner(Margin::new(1, 1));
    let text = StyledText::of(
        &format!("{doing}… {} s\n\n", elapsed.as_secs()),
        Role::Heading,
    );
    Canvas { frame, config }.text(
        area,
        &text
            .add(&config.keymap.label(Command::Quit), Role::Key)
            .add(" quits, and nothing is lost", Role::Plain),
    );
}
