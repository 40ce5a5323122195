//! The list view: one segment held still above its likeliest partners, answered a page at a time.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect};

use crate::error::Result;
use crate::judgment::{AnswerMode, Choice, Screening};
use crate::text::phrase::count;
use crate::tui::components::last_action;
use crate::tui::components::segment::{self, SegmentText};
use crate::tui::guard::Subject;
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::progress;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, List, Scroll, StyledText};
use crate::tui::workspace::Workspace;
use crate::workflow::PartnerList;

/// From this width the segment stands beside its partners.
const WIDE: u16 = 120;

pub struct ListScreen {
    page: PartnerList,
    ticks: Vec<Screening>,
    /// The rows that have been on view in full, for long enough to be seen. No other is ever labelled.
    seen: BTreeSet<usize>,
    /// The rows that the last draw showed in full.
    on_view: RefCell<Range<usize>>,
    rows: List,
    anchor: Scroll,
}

pub fn open(workspace: &Workspace) -> Flow<Workspace> {
    workspace
        .work
        .list()
        .map_or_else(Flow::stay, |page| Flow::open(ListScreen::new(page)))
}

impl ListScreen {
    fn new(page: PartnerList) -> Self {
        let ticks = vec![Screening::No; page.partners.len()];
        Self {
            page,
            ticks,
            seen: BTreeSet::new(),
            on_view: RefCell::default(),
            rows: List::default(),
            anchor: Scroll::default(),
        }
    }

    /// What a commit saves. The guard holds a commit back until the rows on view have been seen too.
    fn choices(&self) -> Vec<Choice> {
        let rows: BTreeSet<usize> = self
            .seen
            .iter()
            .copied()
            .chain(self.on_view.borrow().clone())
            .collect();
        rows.into_iter()
            .map(|row| Choice::new(self.page.pair(row), self.ticks[row]))
            .collect()
    }

    /// Turns to the page of the pair that is next.
    fn turn(&mut self, workspace: &Workspace) -> Flow<Workspace> {
        workspace
            .work
            .list()
            .map(|page| *self = Self::new(page))
            .map_or_else(Flow::close, |()| Flow::stay())
    }

    /// Takes back a page and shows it again with its ticks, or else whatever was last.
    fn undo(&mut self, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        let undone = workspace.work.last_list();
        let flow = last_action::undo(workspace)?;
        let Some((page, ticks)) = undone else {
            return Ok(self.turn(workspace).then(flow));
        };
        *self = Self {
            ticks,
            ..Self::new(page)
        };
        Ok(flow)
    }

    fn draw_anchor(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace) -> Rect {
        let (anchor, is_wide) = (self.page.anchor, area.width >= WIDE);
        let width = if is_wide {
            area.width * 2 / 5
        } else {
            area.width
        };
        let text = SegmentText::new(
            workspace,
            anchor,
            Some(self.page.partners[self.rows.chosen]),
        )
        .finished();
        let lines = text.prose(width.saturating_sub(4).into(), canvas.theme());
        let height = (lines.len() + 3).min(usize::from(area.height / 2).max(4)) as u16;
        let layout = match is_wide {
            true => Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).spacing(1),
            false => Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]),
        };
        let [own, rest] = layout.areas(area);
        let inside = segment::frame(canvas, own, workspace, anchor);
        self.anchor.draw(canvas, inside, lines);
        rest
    }
}

impl Screen<Workspace> for ListScreen {
    fn title(&self, workspace: &Workspace) -> String {
        format!(
            "Which might share a main idea with {}?",
            workspace.work.corpus().name(self.page.anchor)
        )
    }

    fn commands(&self, workspace: &Workspace) -> Vec<Command> {
        use Command::*;
        let undo = workspace.work.can_undo().then_some(Undo);
        let answers = [Likely, Maybe, NoCandidate, Commit, Skip]
            .into_iter()
            .chain(undo);
        answers
            .chain([OtherSide, Back, Up, Down, PageUp, PageDown])
            .collect()
    }

    fn act(&mut self, command: Command, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        use Command::*;
        match command {
            Likely | Maybe | NoCandidate if !self.seen.contains(&self.rows.chosen) => {}
            Commit if self.seen.is_empty() => {}
            Likely | Maybe | NoCandidate => {
                self.ticks[self.rows.chosen] = match command {
                    Likely => Screening::Yes,
                    Maybe => Screening::Maybe,
                    _ => Screening::No,
                };
                self.rows.act(Down, self.ticks.len());
            }
            Commit => {
                workspace.work.answer(AnswerMode::List, &self.choices())?;
                workspace.work.advance()?;
                return Ok(self.turn(workspace));
            }
            Skip => {
                let said = last_action::skip(workspace)?;
                return Ok(self.turn(workspace).then(said));
            }
            Undo => return self.undo(workspace),
            OtherSide if self.ticks.iter().any(|tick| tick.makes_candidate()) => {
                return Ok(Flow::say("Commit or clear your ticks first."));
            }
            OtherSide => {
                let row = self.rows.chosen;
                *self = Self::new(
                    workspace
                        .work
                        .list_around(self.page.pair(row), self.page.partners[row]),
                );
            }
            Back => return Ok(Flow::close()),
            PageUp | PageDown => self.anchor.act(command),
            _ => self.rows.act(command, self.ticks.len()),
        }
        Ok(Flow::stay())
    }

    fn subject(&self, _: &Workspace) -> Subject {
        Subject::Rows(self.page.pair(0), self.on_view.borrow().clone())
    }

    fn note_seen(&mut self) {
        self.seen.extend(self.on_view.borrow().clone());
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace) {
        let area = progress::line(canvas, workspace).map_or(area, |line| canvas.row(area, &line));
        let [main, status, last] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ])
        .areas(area);
        let (rest, theme) = (self.draw_anchor(canvas, main, workspace), canvas.theme());
        let whole = self
            .rows
            .draw(canvas, rest, self.ticks.len(), |row, width| {
                let (tick, role) = match self.ticks[row] {
                    Screening::Yes => ("[y] ", Role::Yes),
                    Screening::Maybe => ("[m] ", Role::Yes),
                    Screening::No => ("[ ] ", Role::Dim),
                };
                let partner = self.page.partners[row];
                let text = SegmentText::new(workspace, partner, Some(self.page.anchor)).finished();
                let text = text.add(
                    &format!(" [{}]", workspace.work.corpus().name(partner)),
                    Role::Accent,
                );
                StyledText::of(tick, role)
                    .beside(text.prose(width.saturating_sub(tick.len()), theme), theme)
            });
        let is_chosen_seen =
            whole.contains(&self.rows.chosen) || self.seen.contains(&self.rows.chosen);
        self.on_view.replace(whole);

        let choices = self.choices();
        let ticked = choices
            .iter()
            .filter(|choice| choice.label.is_positive())
            .count();
        let text = match is_chosen_seen {
            false => StyledText::of(
                "This row does not fit. Answer it as a pair, or enlarge the terminal.",
                Role::Warning,
            ),
            true => canvas.key(Command::Commit).add(
                &format!(
                    " saves {} of {} seen in full: {ticked} ticked, {} no.",
                    choices.len(),
                    count(self.ticks.len(), "row"),
                    choices.len() - ticked
                ),
                Role::Plain,
            ),
        };
        canvas.rows(status, &[text]);
        last_action::draw(canvas, last, workspace);
    }
}
