//! The idea board: a topic's segments one by one, each attached to the main ideas that it has.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::corpus::SegmentId;
use crate::error::Result;
use crate::judgment::{Idea, RecordId};
use crate::text::phrase::{count, number};
use crate::tui::components::last_action;
use crate::tui::components::segment::{self, SegmentText};
use crate::tui::guard::Subject;
use crate::tui::keys::Command;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::document;
use crate::tui::screens::words;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, Field, List, Page, Scroll, StyledText, WIDEST};
use crate::tui::workspace::Workspace;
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

pub fn open() -> Flow<Workspace> {
    Flow::run("Preparing the board", |workspace: &mut Workspace| {
        let board = Board::new(&workspace.work, workspace.work.topic());
        let (segment, (ideas, rows, scroll, typed)) =
            (board.start(&workspace.work), Default::default());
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

    fn rank(&mut self, workspace: &Workspace) {
        self.ideas = self
            .board
            .ideas_for(&workspace.work, self.segment, &self.words());
        self.rows = List::default();
    }

    /// While words are typed, the first row adds them as a new idea.
    fn new_idea_rows(&self) -> usize {
        usize::from(!self.words().is_empty())
    }

    fn idea_at<'a>(&self, workspace: &'a Workspace, row: usize) -> Option<&'a Idea> {
        workspace
            .work
            .ideas()
            .get(self.ideas.get(row.checked_sub(self.new_idea_rows())?)?)
    }

    fn go_to(&mut self, workspace: &Workspace, segment: SegmentId) {
        self.segment = segment.clamp(self.board.segments.start, self.board.segments.end - 1);
        self.scroll = Scroll::default();
        self.rank(workspace);
    }

    fn take_row(&mut self, workspace: &mut Workspace) -> Result<()> {
        let words = self.words();
        match self.idea_at(workspace, self.rows.chosen) {
            Some(idea) => {
                let (id, is_attached) =
                    (idea.id.clone(), idea.segments.contains_key(&self.segment));
                workspace.work.attach(self.segment, id, !is_attached)?;
            }
            None if !words.is_empty() => workspace.work.add_idea(self.segment, &words, None)?,
            None => {}
        }
        if self.typed.take().is_some() {
            self.rank(workspace);
        }
        Ok(())
    }

    fn finish(&self, workspace: &Workspace) -> Flow<Workspace> {
        let (topic, choices) = (
            self.board.topic,
            workspace.work.finishing(self.board.topic).choices,
        );
        let rejected = choices
            .iter()
            .filter(|choice| !choice.label.is_positive())
            .count();
        let bare = self
            .board
            .segments
            .clone()
            .filter(|&segment| workspace.work.ideas().of(segment).next().is_none())
            .count();
        let text = format!(
            "Candidates that share none of your ideas will become your \"not aligned\": {}. Answers that you gave directly stay as they are.\n\nSegments with no idea yet: {} of {}.\n\nOne undo takes it all back.",
            count(rejected, "pair"),
            number(bare),
            number(self.board.segments.len())
        );
        Flow::open(Page::plain("Is this topic finished?", &text).leading(
            Command::Confirm,
            move |workspace: &mut Workspace| {
                workspace.work.finish_topic(topic)?;
                workspace.work.advance().map(|()| Flow::close())
            },
        ))
    }
}

impl Screen<Workspace> for BoardScreen {
    fn title(&self, workspace: &Workspace) -> String {
        format!(
            "Idea board · {}",
            workspace.work.corpus().topic_name(self.segment)
        )
    }

    fn commands(&self, workspace: &Workspace) -> Vec<Command> {
        use Command::*;
        if self.typed.is_some() {
            return vec![TakeRow, Back, Up, Down, PageUp, PageDown];
        }
        let (attach, undo) = (
            (!self.ideas.is_empty()).then_some(Attach),
            workspace.work.can_undo().then_some(Undo),
        );
        let first = attach
            .into_iter()
            .chain([FindOrAdd, SelectIdea, NextSegment, PreviousSegment])
            .chain(undo);
        first
            .chain([Finish, Back, Document, Up, Down, PageUp, PageDown])
            .collect()
    }

    fn act(&mut self, command: Command, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        use Command::*;
        match command {
            Attach | TakeRow => self.take_row(workspace)?,
            FindOrAdd => self.typed = Some(Field::default()),
            SelectIdea => return Ok(words::open(workspace, &[self.segment])),
            NextSegment if self.segment + 1 == self.board.segments.end => {
                return Ok(self.finish(workspace));
            }
            NextSegment => self.go_to(workspace, self.segment + 1),
            PreviousSegment => self.go_to(workspace, self.segment.saturating_sub(1)),
            Undo => {
                let marked = workspace
                    .work
                    .last_marked_segment()
                    .filter(|segment| self.board.segments.contains(segment));
                let flow = last_action::undo(workspace)?;
                self.go_to(workspace, marked.unwrap_or(self.segment));
                return Ok(flow);
            }
            Finish => return Ok(self.finish(workspace)),
            Document => return Ok(document::open(&[self.segment])),
            Back if self.typed.take().is_some() => self.rank(workspace),
            Back => return workspace.work.advance().map(|()| Flow::close()),
            PageUp | PageDown => self.scroll.act(command),
            _ => self
                .rows
                .act(command, self.new_idea_rows() + self.ideas.len()),
        }
        Ok(Flow::stay())
    }

    fn resume(&mut self, workspace: &mut Workspace) {
        self.rank(workspace);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace) {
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
            workspace.work.corpus().name(self.segment)
        );
        canvas.ends(
            Rect { height: 1, ..area },
            &StyledText::of(&question, Role::Key),
            &StyledText::plain(&place),
        );
        let lines = SegmentText::new(workspace, self.segment, None)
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
        let inside = segment::frame(canvas, own, workspace, self.segment);
        self.scroll.draw(canvas, inside, lines);

        let rows = self.new_idea_rows() + self.ideas.len();
        self.rows.draw(canvas, list, rows, |row, width| {
            let text = match self.idea_at(workspace, row) {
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
            None => last_action::draw(canvas, last, workspace),
        }
    }

    fn subject(&self, _: &Workspace) -> Subject {
        Subject::Segment(self.segment)
    }

    fn field(&self) -> Option<&Field> {
        self.typed.as_ref()
    }

    fn edit(&mut self, field: Field, workspace: &Workspace) {
        self.typed = Some(field);
        self.rank(workspace);
    }
}
