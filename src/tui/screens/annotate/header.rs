//! Above the texts: the question, the pair's name and the progress.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::corpus::Pair;
use crate::judgment::Phase;
use crate::text::phrase::{count, number};
use crate::tui::screens::progress;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, StyledText};
use crate::tui::workspace::Workspace;

fn question(phase: Phase) -> &'static str {
    match phase {
        Phase::Candidate => "Might these two share a main idea?",
        Phase::Alignment | Phase::Adjudication => "Do these two share a main idea?",
    }
}

fn counts(workspace: &Workspace) -> String {
    let work = &workspace.work;
    let (tally, left) = (
        work.ledger().tally(work.queue.topic),
        number(work.queue.left()),
    );
    let own = number(work.answer_count());
    match work.phase() {
        Phase::Candidate if work.is_auditing() => format!("{left} of the sample to go"),
        Phase::Candidate => {
            format!(
                "{} read · {} · {left} unread",
                number(tally.screened),
                count(tally.candidates, "candidate")
            )
        }
        Phase::Alignment if work.queue.ranked.is_some() => format!("{own} judged · {left} unread"),
        Phase::Alignment => format!("{own} judged · {left} to go"),
        Phase::Adjudication => format!("{own} ruled · {left} to go"),
    }
}

/// Gives what is left of the area.
pub fn draw(canvas: &mut Canvas, area: Rect, workspace: &Workspace, pair: Pair) -> Rect {
    let row = |area: Rect| Rect {
        height: area.height.min(1),
        ..area
    };
    canvas.ends(
        row(area),
        &StyledText::of(question(workspace.work.phase()), Role::Key),
        &StyledText::plain(&counts(workspace)),
    );
    let mut area = canvas.text(area, &StyledText::default());
    if let Some(line) = progress::line(canvas, workspace).filter(|_| area.height > 9) {
        area = canvas.row(area, &line);
    }

    let names = pair
        .sides()
        .map(|side| StyledText::of(&workspace.work.corpus().name(side), Role::Heading));
    let room = usize::from(area.width.saturating_sub(3));
    let [a, b] = [0, 1].map(|side| {
        names[side]
            .line(
                (room / 2).max(room.saturating_sub(names[1 - side].width())),
                canvas.theme(),
            )
            .spans
    });
    canvas.lines(
        row(area),
        [Line::from([a, vec![Span::raw(" ↔ ")], b].concat())],
    );
    canvas.text(area, &StyledText::default())
}
