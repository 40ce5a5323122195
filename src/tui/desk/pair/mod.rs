//! The screen on which pairs are answered, in all three phases.

mod aside;
mod ending;
mod header;
mod panes;
mod remarks;

use ratatui::layout::{Constraint, Layout, Rect};

use super::summary_box::SummaryBox;
use super::{Desk, board, document, entry, history, list, progress, search, topics, trail, words};
use crate::corpus::Pair;
use crate::error::Result;
use crate::judgment::{AnswerMode, Choice, Label, Phase, Screening};
use crate::tui::guard::Subject;
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Field, Page, Scroll, StyledText};
use aside::Aside;

/// From this width the summary stands beside the pair.
const WIDE: u16 = 130;

#[derive(Default)]
pub struct PairScreen {
    /// The pair to which the fields below belong.
    shown: Option<Pair>,
    scroll: Scroll,
    aside: Option<Aside>,
    summary: SummaryBox,
    is_topic_new: bool,
    explains: bool,
}

impl PairScreen {
    fn answer(
        &mut self,
        desk: &mut Desk,
        pair: Pair,
        label: Label,
        reason: Option<String>,
    ) -> Result<Flow<Desk>> {
        if desk.work.phase() == Phase::Adjudication && reason.is_none() {
            self.aside = Some(Aside::Reason(label, Field::default()));
            return Ok(Flow::stay());
        }
        desk.work.answer(
            AnswerMode::Pair,
            &[Choice {
                pair,
                label,
                reason,
            }],
        )?;
        self.aside = None;
        desk.work.advance().map(|()| Flow::stay())
    }

    fn act_on_pair(&mut self, command: Command, desk: &mut Desk, pair: Pair) -> Result<Flow<Desk>> {
        use Command::*;
        match (command, &self.aside) {
            (Likely, _) => return self.answer(desk, pair, Screening::Yes.into(), None),
            (Maybe, _) => return self.answer(desk, pair, Screening::Maybe.into(), None),
            (NoCandidate, _) => return self.answer(desk, pair, Screening::No.into(), None),
            (Aligned | NotAligned, _) => {
                let verdict = desk.work.scheme().plain_verdict(command == Aligned);
                return self.answer(desk, pair, verdict.into(), None);
            }
            (Record, Some(Aside::Reason(label, reason))) => {
                return self.answer(desk, pair, *label, Some(reason.text()));
            }
            (Skip, _) => return trail::skip(desk),
            (Entities | Ideas, _) => return Ok(words::open(desk, &pair.sides())),
            (List, _) => return Ok(list::open(desk)),
            (Document, _) => return Ok(document::open(&pair.sides())),
            (Remarks, _) => {
                return Ok(Flow::open(Page::new(
                    "Verdicts, notes and ideas",
                    remarks::rows(desk, pair),
                )));
            }
            (Note, _) => {
                self.aside = Some(Aside::Note(Field::holding(
                    desk.work.note_on(pair).unwrap_or_default(),
                )))
            }
            (SaveNote, Some(Aside::Note(note))) => desk.work.set_note(pair, &note.text())?,
            (Flag, _) => self.aside = Some(Aside::Flag),
            (FlagLeft, _) => desk.work.toggle_flag(pair.a())?,
            (FlagRight, _) => desk.work.toggle_flag(pair.b())?,
            (Why, _) => self.explains ^= true,
            (Summary, _) if !desk.has_summaries() => {
                return Ok(Flow::say("This study has turned summaries off."));
            }
            (Summary, _) => (desk.shows_summary, self.is_topic_new) = (!desk.shows_summary, false),
            _ if SummaryBox::COMMANDS.contains(&command) => {
                let source = self.summary.act(command, desk, desk.work.topic());
                return Ok(source.map_or_else(Flow::stay, |source| document::open(&[source])));
            }
            _ => self.scroll.act(command),
        }
        if matches!(command, SaveNote | FlagLeft | FlagRight | Back) {
            self.aside = None;
        }
        Ok(Flow::stay())
    }

    fn draw_pair(&self, canvas: &mut Canvas, area: Rect, desk: &Desk, pair: Pair) {
        let area = header::draw(canvas, area, desk, pair);
        let mut rows = remarks::rows(desk, pair);
        if self.explains {
            rows.extend(remarks::why(desk, pair));
        }
        if self.is_topic_new && desk.has_summaries() && !desk.shows_summary {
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
        if lines.len() > most && desk.work.phase() == Phase::Adjudication {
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
        if desk.shows_summary && (area.width >= WIDE || texts.height >= 9) {
            let layout = match area.width >= WIDE {
                true => Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]),
                false => Layout::vertical([Constraint::Fill(6), Constraint::Fill(5)]),
            };
            let [rest, summary] = layout.areas(texts);
            self.summary
                .draw(canvas, summary, desk, desk.work.topic(), Some(pair));
            texts = rest;
        }
        panes::draw(canvas, texts, desk, pair, &self.scroll);
        canvas.lines(below, lines);
    }
}

impl Screen<Desk> for PairScreen {
    fn title(&self, desk: &Desk) -> String {
        let title = desk.phase_title();
        desk.work.current().map_or(title.clone(), |pair| {
            format!("{title} · {}", desk.work.corpus().topic_name(pair.a()))
        })
    }

    fn commands(&self, desk: &Desk) -> Vec<Command> {
        use Command::*;
        let (work, scrolling) = (&desk.work, [Up, Down, PageUp, PageDown]);
        if let Some(aside) = &self.aside {
            return [aside.commands(), &scrolling].concat();
        }
        let (phase, has_pair, is_free) = (
            work.phase(),
            work.current().is_some(),
            work.may_leave_the_order(),
        );
        let is_in = |wanted| has_pair && phase == wanted;
        let groups: [(bool, &[Command]); 16] = [
            (!has_pair && ending::goes_on(desk), &[GoOn]),
            (is_in(Phase::Candidate), &[Likely, Maybe, NoCandidate, Skip]),
            (
                has_pair && phase != Phase::Candidate,
                &[Aligned, NotAligned, Skip],
            ),
            (work.can_undo(), &[Undo]),
            (has_pair, &[Summary]),
            (has_pair && desk.shows_summary, &SummaryBox::COMMANDS),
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

    fn act(&mut self, command: Command, desk: &mut Desk) -> Result<Flow<Desk>> {
        use Command::*;
        let flow = match (command, desk.work.current()) {
            (Undo, _) => trail::undo(desk),
            (GoOn, _) => Ok(ending::go_on(desk)),
            (Guidelines, _) => entry::guidelines(desk),
            (Rule, _) => Ok(Flow::open(entry::introduction(desk.work.phase()))),
            (Menu, _) => Ok(Flow::close()),
            (Board, _) => Ok(board::open()),
            (History, _) => Ok(history::open()),
            (Search, _) => Ok(search::open()),
            (Progress, _) => Ok(Flow::open(progress::Progress::new(desk))),
            (Topics, _) => Ok(Flow::open(topics::Topics::new(desk, desk.work.phase()))),
            (_, Some(pair)) => self.act_on_pair(command, desk, pair),
            (_, None) => Ok(Flow::stay()),
        };
        self.resume(desk);
        flow
    }

    fn resume(&mut self, desk: &mut Desk) {
        let pair = desk.work.current();
        if self.shown != pair {
            let topic_of = |pair: Pair| desk.work.corpus().topic_of(pair.a());
            if self.shown.map(topic_of) != pair.map(topic_of) {
                self.summary = SummaryBox::default();
            }
            self.is_topic_new = pair
                .map(topic_of)
                .is_some_and(|topic| desk.entered_topics.insert(topic));
            (self.shown, self.scroll, self.aside) = (pair, Scroll::default(), None);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, desk: &Desk) {
        let [main, last] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        match desk.work.current() {
            Some(pair) => self.draw_pair(canvas, main, desk, pair),
            None => ending::draw(canvas, main, desk),
        }
        match &self.aside {
            Some(aside) => aside.draw(canvas, last),
            None => trail::draw(canvas, last, desk),
        }
    }

    fn subject(&self, desk: &Desk) -> Subject {
        desk.work.current().map_or(Subject::Screen, Subject::Pair)
    }

    fn field(&self) -> Option<&Field> {
        self.aside.as_ref()?.field()
    }

    fn edit(&mut self, field: Field, _: &Desk) {
        self.aside
            .iter_mut()
            .for_each(|aside| aside.edit(field.clone()));
    }

    fn awaits_others(&self, desk: &Desk) -> bool {
        desk.work.current().is_none() && desk.work.phase() == Phase::Alignment
    }

    fn look(&mut self, desk: &mut Desk) -> Result<()> {
        if desk.work.refresh() {
            desk.work.advance()?;
            self.resume(desk);
        }
        Ok(())
    }
}
