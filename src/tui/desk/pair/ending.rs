//! A finished or empty queue: why, and what comes next.

use ratatui::layout::Rect;

use crate::judgment::Phase;
use crate::tui::desk::entry::{enter, phase_title};
use crate::tui::desk::{Desk, figures};
use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, StyledText};
use crate::workflow::audit_results;

/// The demo leads through every step. In a real study, nothing leads an annotator to others' verdicts.
pub fn goes_on(desk: &Desk) -> bool {
    desk.project().settings.is_demo() || desk.work.ending().next.is_some()
}

pub fn go_on(desk: &mut Desk) -> Flow<Desk> {
    match (desk.work.ending().next, desk.work.phase()) {
        (Some(phase), _) => enter(phase, desk.work.queue.topic),
        (None, Phase::Alignment) => Flow::open(
            figures::agreement_page(desk)
                .leading(Command::Continue, |_| Ok(enter(Phase::Adjudication, None))),
        ),
        (None, _) => Flow::close().then(figures::status(desk).unwrap_or_else(Flow::fail)),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, desk: &Desk) {
    let (mut ending, is_demo) = (desk.work.ending(), desk.project().settings.is_demo());
    if let Some(audit) = desk
        .work
        .is_auditing()
        .then(|| audit_results(desk.work.ledger()).pop())
        .flatten()
    {
        ending.why = format!("The audit is finished. {}", audit.to_text());
    }
    let mut text = StyledText::of(&format!("\n{}\n\n", ending.why), Role::Heading);
    let next = match (ending.next, desk.work.phase()) {
        (Some(phase), _) => format!(" goes on to the {}.", phase_title(phase).to_lowercase()),
        (None, Phase::Alignment) => " compares your verdicts with the model-labelled ones.".into(),
        (None, _) => " shows the way from all pairs to gold. The candidates that you added still lack a second verdict.\n\nFor a study of your own: goldpair init PROJECT CORPUS".into(),
    };
    if !is_demo {
        text.push(&format!("{}\n\n", ending.advice), Role::Plain);
    }
    if goes_on(desk) {
        text = text
            .join(&canvas.key(Command::GoOn))
            .add(&next, Role::Plain);
    }
    canvas.text(area, &text);
}
