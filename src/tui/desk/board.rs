//! The idea board: a topic's segments one by one, each attached to the main ideas that it has.

use ratatui::layout::{Constraint, Layout, Rect};

use super::segment::{self, Marked};
use super::{Desk, document, trail, words};
use crate::corpus::SegmentId;
use crate::error::Result;
use crate::judgment::{Idea, RecordId};
use crate::text::phrase::{count, number};
use crate::tui::guard::Subject;
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Field, List, Page, Scroll, StyledText, WIDEST};
use crate::workflow::Board;

pub struct BoardScreen {
    board: Board,
    segment: SegmentId,
    /// Ranked on arriving at a segment, and not at each tick, so that rows stay where they are.
    ideas: Vec<RecordId>,
    rows: List,
    scroll: Scroll,
    /// One field both finds an idea and words a new one, so that a near duplicate shows before it is added.
    typed: Option<Field>,
}

pub fn open() -> Flow<Desk> {
    Flow::run("Preparing the board", |desk: &mut Desk| {
        let board = Board::new(&desk.work, desk.work.topic());
        let (segment, (ideas, rows, scroll, typed)) = (board.start(&desk.work), Default::default());
        Ok(Flow::open(BoardScreen {
            board,
            segment,
            ideas,
            rows,
            scroll,
            typed,
        }))
    })
}

impl BoardScreen {
    fn words(&self) -> String {
        self.typed.as_ref().map_or(String::new(), Field::text)
    }

    fn rank(&mut self, desk: &Desk) {
        self.ideas = self
            .board
            .ideas_for(&desk.work, self.segment, &self.words());
        self.rows = List::default();
    }

    /// While words are typed, the first row adds them as a new idea.
    fn new_idea_rows(&self) -> usize {
        usize::from(!self.words().is_empty())
    }

    fn idea_at<'a>(&self, desk: &'a Desk, row: usize) -> Option<&'a Idea> {
        desk.work
            .ideas()
            .get(self.ideas.get(row.checked_sub(self.new_idea_rows())?)?)
    }

    fn go_to(&mut self, desk: &Desk, segment: SegmentId) {
        self.segment = segment.clamp(self.board.segments.start, self.board.segments.end - 1);
        self.scroll = Scroll::default();
        self.rank(desk);
    }

    fn take_row(&mut self, desk: &mut Desk) -> Result<()> {
        let words = self.words();
        match self.idea_at(desk, self.rows.chosen) {
            Some(idea) => {
                let (id, is_attached) =
                    (idea.id.clone(), idea.segments.contains_key(&self.segment));
                desk.work.attach(self.segment, id, !is_attached)?;
            }
            None if !words.is_empty() => desk.work.add_idea(self.segment, &words, None)?,
            None => {}
        }
        if self.typed.take().is_some() {
            self.rank(desk);
        }
        Ok(())
    }

    fn finish(&self, desk: &Desk) -> Flow<Desk> {
        let (topic, choices) = (
            self.board.topic,
            desk.work.finishing(self.board.topic).choices,
        );
        let rejected = choices
            .iter()
            .filter(|choice| !choice.label.is_positive())
            .count();
        let bare = self
            .board
            .segments
            .clone()
            .filter(|&segment| desk.work.ideas().of(segment).next().is_none())
            .count();
        let text = format!(
            "Candidates that share none of your ideas will become your \"not aligned\": {}. Answers that you gave directly stay as they are.\n\nSegments with no idea yet: {} of {}.\n\nOne undo takes it all back.",
            count(rejected, "pair"),
            number(bare),
            number(self.board.segments.len())
        );
        Flow::open(Page::plain("Is this topic finished?", &text).leading(
            Command::Confirm,
            move |desk: &mut Desk| {
                desk.work.finish_topic(topic)?;
                desk.work.advance().map(|()| Flow::close())
            },
        ))
    }
}

impl Screen<Desk> for BoardScreen {
    fn title(&self, desk: &Desk) -> String {
        format!(
            "Idea board · {}",
            desk.work.corpus().topic_name(self.segment)
        )
    }

    fn commands(&self, desk: &Desk) -> Vec<Command> {
        use Command::*;
        if self.typed.is_some() {
            return vec![TakeRow, Back, Up, Down, PageUp, PageDown];
        }
        let (attach, undo) = (
            (!self.ideas.is_empty()).then_some(Attach),
            desk.work.can_undo().then_some(Undo),
        );
        let first = attach
            .into_iter()
            .chain([FindOrAdd, SelectIdea, NextSegment, PreviousSegment])
            .chain(undo);
        first
            .chain([Finish, Back, Document, Up, Down, PageUp, PageDown])
            .collect()
    }

    fn act(&mut self, command: Command, desk: &mut Desk) -> Result<Flow<Desk>> {
        use Command::*;
        match command {
            Attach | TakeRow => self.take_row(desk)?,
            FindOrAdd => self.typed = Some(Field::default()),
            SelectIdea => return Ok(words::open(desk, &[self.segment])),
            NextSegment if self.segment + 1 == self.board.segments.end => {
                return Ok(self.finish(desk));
            }
            NextSegment => self.go_to(desk, self.segment + 1),
            PreviousSegment => self.go_to(desk, self.segment.saturating_sub(1)),
            Undo => {
                let marked = desk
                    .work
                    .last_marked_segment()
                    .filter(|segment| self.board.segments.contains(segment));
                let flow = trail::undo(desk)?;
                self.go_to(desk, marked.unwrap_or(self.segment));
                return Ok(flow);
            }
            Finish => return Ok(self.finish(desk)),
            Document => return Ok(document::open(&[self.segment])),
            Back if self.typed.take().is_some() => self.rank(desk),
            Back => return desk.work.advance().map(|()| Flow::close()),
            PageUp | PageDown => self.scroll.act(command),
            _ => self
                .rows
                .act(command, self.new_idea_rows() + self.ideas.len()),
        }
        Ok(Flow::stay())
    }

    fn resume(&mut self, desk: &mut Desk) {
        self.rank(desk);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, desk: &Desk) {
        let (area, theme, segments) = (
            Rect {
                width: area.width.min(WIDEST),
                ..area
            },
            canvas.theme(),
            &self.board.segments,
        );
        let place = format!(
            "{} of {}",
            number(self.segment - segments.start + 1),
            number(segments.len())
        );
        let question = format!(
            "Which main ideas does {} have?",
            desk.work.corpus().name(self.segment)
        );
        canvas.ends(
            Rect { height: 1, ..area },
            &StyledText::of(&question, Role::Key),
            &StyledText::plain(&place),
        );
        let lines = Marked::new(desk, self.segment, None)
            .text
            .prose(area.width.saturating_sub(4).into(), theme);
        let height = (lines.len() + 3).min(usize::from(area.height / 2).max(4)) as u16;
        let heights = [
            Constraint::Length(1),
            Constraint::Length(height),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [_, own, list, last] = Layout::vertical(heights).areas(area);
        let inside = segment::frame(canvas, own, desk, self.segment);
        self.scroll.draw(canvas, inside, lines);

        let rows = self.new_idea_rows() + self.ideas.len();
        self.rows.draw(canvas, list, rows, |row, width| {
            let text = match self.idea_at(desk, row) {
                Some(idea) => {
                    let tick = if idea.segments.contains_key(&self.segment) {
                        StyledText::of("[x] ", Role::Yes)
                    } else {
                        StyledText::of("[ ] ", Role::Dim)
                    };
                    tick.add(&idea.text, Role::Plain)
                        .add(&format!(" ({})", idea.segments.len()), Role::Dim)
                }
                None => StyledText::of("New: ", Role::Accent).add(&self.words(), Role::Plain),
            };
            text.hanging(4).lines(width, theme)
        });
        if rows == 0 && self.typed.is_none() {
            let text = StyledText::plain("No ideas yet. ")
                .join(&canvas.key(Command::FindOrAdd))
                .add(" types one, and ", Role::Plain)
                .join(&canvas.key(Command::SelectIdea));
            canvas.text(
                list,
                &text.add(
                    " selects one from the text. Candidates that share an idea become your \"aligned\".",
                    Role::Plain,
                ),
            );
        }
        match &self.typed {
            Some(field) => field.draw(canvas, last, "Find or add: "),
            None => trail::draw(canvas, last, desk),
        }
    }

    fn subject(&self, _: &Desk) -> Subject {
        Subject::Segment(self.segment)
    }

    fn field(&self) -> Option<&Field> {
        self.typed.as_ref()
    }

    fn edit(&mut self, field: Field, desk: &Desk) {
        self.typed = Some(field);
        self.rank(desk);
    }
}
