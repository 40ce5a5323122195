//! A finished or empty queue: why, and what comes next.

use ratatui::layout::Rect;

use crate::judgment::Phase;
use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use crate::tui::screens::entry::enter;
use crate::tui::screens::figures;
use crate::tui::theme::Role;
use crate::tui::widget::{Canvas, StyledText};
use crate::tui::workspace::Workspace;
use crate::tui::workspace::phase_title;
use crate::workflow::audit_results;

/// The demo leads through every step. In a real study, nothing leads an annotator to others' verdicts.
pub fn goes_on(workspace: &Workspace) -> bool {
    workspace.project().settings.is_demo() || workspace.work.ending().next.is_some()
}

pub fn go_on(workspace: &mut Workspace) -> Flow<Workspace> {
    match (workspace.work.ending().next, workspace.work.phase()) {
        (Some(phase), _) => enter(phase, workspace.work.queue.topic),
        (None, Phase::Alignment) => Flow::open(
            figures::agreement_page(workspace)
                .leading(Command::Continue, |_| Ok(enter(Phase::Adjudication, None))),
        ),
        (None, _) => Flow::close().then(figures::status(workspace).unwrap_or_else(Flow::fail)),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, workspace: &Workspace) {
    let (mut ending, is_demo) = (
        workspace.work.ending(),
        workspace.project().settings.is_demo(),
    );
    if let Some(audit) = workspace
        .work
        .is_auditing()
        .then(|| audit_results(workspace.work.ledger()).pop())
        .flatten()
    {
        ending.why = format!("The audit is finished. {}", audit.to_text());
    }
    let mut text = StyledText::of(&format!("\n{}\n\n", ending.why), Role::Heading);
    let next = match (ending.next, workspace.work.phase()) {
        (Some(phase), _) => format!(" goes on to the {}.", phase_title(phase).to_lowercase()),
        (None, Phase::Alignment) => " compares your verdicts with the model-labelled ones.".into(),
        (None, _) => " shows the way from all pairs to gold. The candidates that you added still lack a second verdict.\n\nFor a study of your own: goldpair init PROJECT CORPUS".into(),
    };
    if !is_demo {
        text.push(&format!("{}\n\n", ending.advice), Role::Plain);
    }
    if goes_on(workspace) {
        text = text
            .join(&canvas.key(Command::GoOn))
            .add(&next, Role::Plain);
    }
    canvas.text(area, &text);
}
