//! The screen on which pairs are answered, in all three phases.

mod ending;
mod header;
mod panes;
mod prompt;
mod remarks;

use ratatui::layout::{Constraint, Layout, Rect};

use crate::corpus::Pair;
use crate::error::Result;
use crate::judgment::{AnswerMode, Choice, Label, Phase, Screening};
use crate::tui::components::last_action;
use crate::tui::components::summary_box::SummaryBox;
use crate::tui::guard::Subject;
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::board;
use crate::tui::screens::document;
use crate::tui::screens::entry;
use crate::tui::screens::history;
use crate::tui::screens::list;
use crate::tui::screens::progress;
use crate::tui::screens::search;
use crate::tui::screens::topics;
use crate::tui::screens::words;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Field, Page, Scroll, StyledText};
use crate::tui::workspace::Workspace;
use prompt::InlinePrompt;

/// From this width the summary stands beside the pair.
const WIDE: u16 = 130;

#[derive(Default)]
pub struct AnnotateScreen {
    /// The pair to which the fields below belong.
    shown: Option<Pair>,
    scroll: Scroll,
    prompt: Option<InlinePrompt>,
    summary: SummaryBox,
    is_topic_new: bool,
    explains: bool,
}

impl AnnotateScreen {
    fn answer(
        &mut self,
        workspace: &mut Workspace,
        pair: Pair,
        label: Label,
        reason: Option<String>,
    ) -> Result<Flow<Workspace>> {
        if workspace.work.phase() == Phase::Adjudication && reason.is_none() {
            self.prompt = Some(InlinePrompt::Reason(label, Field::default()));
            return Ok(Flow::stay());
        }
        workspace.work.answer(
            AnswerMode::Pair,
            &[Choice {
                pair,
                label,
                reason,
            }],
        )?;
        self.prompt = None;
        workspace.work.advance().map(|()| Flow::stay())
    }

    fn act_on_pair(
        &mut self,
        command: Command,
        workspace: &mut Workspace,
        pair: Pair,
    ) -> Result<Flow<Workspace>> {
        use Command::*;
        match (command, &self.prompt) {
            (Likely, _) => return self.answer(workspace, pair, Screening::Yes.into(), None),
            (Maybe, _) => return self.answer(workspace, pair, Screening::Maybe.into(), None),
            (NoCandidate, _) => return self.answer(workspace, pair, Screening::No.into(), None),
            (Aligned | NotAligned, _) => {
                let verdict = workspace.work.scheme().plain_verdict(command == Aligned);
                return self.answer(workspace, pair, verdict.into(), None);
            }
            (Record, Some(InlinePrompt::Reason(label, reason))) => {
                return self.answer(workspace, pair, *label, Some(reason.text()));
            }
            (Skip, _) => return last_action::skip(workspace),
            (Entities | Ideas, _) => return Ok(words::open(workspace, &pair.sides())),
            (List, _) => return Ok(list::open(workspace)),
            (Document, _) => return Ok(document::open(&pair.sides())),
            (Remarks, _) => {
                return Ok(Flow::open(Page::new(
                    "Verdicts, notes and ideas",
                    remarks::rows(workspace, pair),
                )));
            }
            (Note, _) => {
                self.prompt = Some(InlinePrompt::Note(Field::holding(
                    workspace.work.note_on(pair).unwrap_or_default(),
                )))
            }
            (SaveNote, Some(InlinePrompt::Note(note))) => {
                workspace.work.set_note(pair, &note.text())?
            }
            (Flag, _) => self.prompt = Some(InlinePrompt::Flag),
            (FlagLeft, _) => workspace.work.toggle_flag(pair.a())?,
            (FlagRight, _) => workspace.work.toggle_flag(pair.b())?,
            (Why, _) => self.explains ^= true,
            (Summary, _) if !workspace.has_summaries() => {
                return Ok(Flow::say("This study has turned summaries off."));
            }
            (Summary, _) => {
                (workspace.shows_summary, self.is_topic_new) = (!workspace.shows_summary, false)
            }
            _ if SummaryBox::COMMANDS.contains(&command) => {
                let source = self.summary.act(command, workspace, workspace.work.topic());
                return Ok(source.map_or_else(Flow::stay, |source| document::open(&[source])));
            }
            _ => self.scroll.act(command),
        }
        if matches!(command, SaveNote | FlagLeft | FlagRight | Back) {
            self.prompt = None;
        }
        Ok(Flow::stay())
    }

    fn draw_pair(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, pair: Pair) {
        let area = header::draw(canvas, area, workspace, pair);
        let mut rows = remarks::rows(workspace, pair);
        if self.explains {
            rows.extend(remarks::why(workspace, pair));
        }
        if self.is_topic_new && workspace.has_summaries() && !workspace.shows_summary {
            rows.push(
                StyledText::of("A new topic. ", Role::Accent)
                    .join(&canvas.key(Command::Summary))
                    .add(" shows its summary.", Role::Accent),
            );
        }
        let mut lines: Vec<_> = rows
            .iter()
            .flat_map(|row| canvas.wrapped(row, area.width))
            .collect();
        let most = usize::from(area.height * 2 / 5);
        if lines.len() > most && workspace.work.phase() == Phase::Adjudication {
            lines.truncate(most.saturating_sub(1).max(1));
            lines.extend(
                canvas.wrapped(
                    &canvas
                        .key(Command::Remarks)
                        .add(" shows the rest.", Role::Accent),
                    area.width,
                ),
            );
        }
        let [mut texts, below] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(lines.len().min(most) as u16),
        ])
        .areas(area);
        // The pair must stay legible, since it is what a key answers.
        if workspace.shows_summary && (area.width >= WIDE || texts.height >= 9) {
            let layout = match area.width >= WIDE {
                true => Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]),
                false => Layout::vertical([Constraint::Fill(6), Constraint::Fill(5)]),
            };
            let [rest, summary] = layout.areas(texts);
            self.summary.draw(
                canvas,
                summary,
                workspace,
                workspace.work.topic(),
                Some(pair),
            );
            texts = rest;
        }
        panes::draw(canvas, texts, workspace, pair, &self.scroll);
        canvas.lines(below, lines);
    }
}

impl Screen<Workspace> for AnnotateScreen {
    fn title(&self, workspace: &Workspace) -> String {
        let title = workspace.phase_title();
        workspace.work.current().map_or(title.clone(), |pair| {
            format!("{title} · {}", workspace.work.corpus().topic_name(pair.a()))
        })
    }

    fn commands(&self, workspace: &Workspace) -> Vec<Command> {
        use Command::*;
        let (work, scrolling) = (&workspace.work, [Up, Down, PageUp, PageDown]);
        if let Some(prompt) = &self.prompt {
            return [prompt.commands(), &scrolling].concat();
        }
        let (phase, has_pair, is_free) = (
            work.phase(),
            work.current().is_some(),
            work.may_leave_the_order(),
        );
        let is_in = |wanted| has_pair && phase == wanted;
        let groups: [(bool, &[Command]); 16] = [
            (!has_pair && ending::goes_on(workspace), &[GoOn]),
            (is_in(Phase::Candidate), &[Likely, Maybe, NoCandidate, Skip]),
            (
                has_pair && phase != Phase::Candidate,
                &[Aligned, NotAligned, Skip],
            ),
            (work.can_undo(), &[Undo]),
            (has_pair, &[Summary]),
            (has_pair && workspace.shows_summary, &SummaryBox::COMMANDS),
            (true, &[Menu]),
            (is_in(Phase::Candidate) && is_free, &[List]),
            (phase == Phase::Alignment && is_free, &[Board]),
            (is_in(Phase::Candidate), &[Entities, Why]),
            (is_in(Phase::Alignment) && is_free, &[Ideas]),
            (is_in(Phase::Adjudication), &[Remarks]),
            (true, &[Guidelines, History]),
            (has_pair, &[Document, Note, Flag]),
            (work.queue.ranked.is_some(), &[Progress]),
            (is_free && phase != Phase::Adjudication, &[Search]),
        ];
        Command::offered(groups)
            .chain([Topics, Rule])
            .chain(scrolling.into_iter().filter(|_| has_pair))
            .collect()
    }

    fn act(&mut self, command: Command, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        use Command::*;
        let flow = match (command, workspace.work.current()) {
            (Undo, _) => last_action::undo(workspace),
            (GoOn, _) => Ok(ending::go_on(workspace)),
            (Guidelines, _) => entry::guidelines(workspace),
            (Rule, _) => Ok(Flow::open(entry::introduction(workspace.work.phase()))),
            (Menu, _) => Ok(Flow::close()),
            (Board, _) => Ok(board::open()),
            (History, _) => Ok(history::open()),
            (Search, _) => Ok(search::open()),
            (Progress, _) => Ok(Flow::open(progress::Progress::new(workspace))),
            (Topics, _) => Ok(Flow::open(topics::Topics::new(
                workspace,
                workspace.work.phase(),
            ))),
            (_, Some(pair)) => self.act_on_pair(command, workspace, pair),
            (_, None) => Ok(Flow::stay()),
        };
        self.resume(workspace);
        flow
    }

    fn resume(&mut self, workspace: &mut Workspace) {
        let pair = workspace.work.current();
        if self.shown != pair {
            let topic_of = |pair: Pair| workspace.work.corpus().topic_of(pair.a());
            if self.shown.map(topic_of) != pair.map(topic_of) {
                self.summary = SummaryBox::default();
            }
            self.is_topic_new = pair
                .map(topic_of)
                .is_some_and(|topic| workspace.entered_topics.insert(topic));
            (self.shown, self.scroll, self.prompt) = (pair, Scroll::default(), None);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace) {
        let [main, last] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        match workspace.work.current() {
            Some(pair) => self.draw_pair(canvas, main, workspace, pair),
            None => ending::draw(canvas, main, workspace),
        }
        match &self.prompt {
            Some(prompt) => prompt.draw(canvas, last),
            None => last_action::draw(canvas, last, workspace),
        }
    }

    fn subject(&self, workspace: &Workspace) -> Subject {
        workspace
            .work
            .current()
            .map_or(Subject::Screen, Subject::Pair)
    }

    fn field(&self) -> Option<&Field> {
        self.prompt.as_ref()?.field()
    }

    fn edit(&mut self, field: Field, _: &Workspace) {
        self.prompt
            .iter_mut()
            .for_each(|prompt| prompt.edit(field.clone()));
    }

    fn awaits_others(&self, workspace: &Workspace) -> bool {
        workspace.work.current().is_none() && workspace.work.phase() == Phase::Alignment
    }

    fn look(&mut self, workspace: &mut Workspace) -> Result<()> {
        if workspace.work.refresh() {
            workspace.work.advance()?;
            self.resume(workspace);
        }
        Ok(())
    }
}
