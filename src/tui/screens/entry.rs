//! The way into a phase, through its introduction.

use crate::corpus::TopicId;
use crate::error::Result;
use crate::judgment::{AnswerMode, Phase};
use crate::project::Guidelines;
use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use crate::tui::screens::annotate::AnnotateScreen;
use crate::tui::widget::Page;
use crate::tui::workspace::MENU_DEPTH;
use crate::tui::workspace::Workspace;
use crate::tui::workspace::phase_title;

pub fn introduction(phase: Phase) -> Page<Workspace> {
    let text = match phase {
        Phase::Candidate => include_str!("../../../assets/introductions/candidate.md"),
        Phase::Alignment => include_str!("../../../assets/introductions/alignment.md"),
        Phase::Adjudication => include_str!("../../../assets/introductions/adjudication.md"),
    };
    Page::markdown(phase_title(phase), text)
}

/// Read anew each time, so that an edit shows at once, and later answers note its version.
pub fn guidelines(workspace: &mut Workspace) -> Result<Flow<Workspace>> {
    let sitting = &mut workspace.work.sitting;
    sitting.guidelines = Guidelines::read(&sitting.project.root)?;
    let page = Page::markdown(
        "Guidelines (guidelines.md in the project)",
        &sitting.guidelines.text,
    );
    Ok(Flow::open(page.toggled_by(Command::Guidelines)))
}

pub fn enter(phase: Phase, topic: Option<TopicId>) -> Flow<Workspace> {
    Flow::run("Preparing the pairs", move |workspace| {
        enter_now(workspace, phase, topic)
    })
}

pub fn enter_now(
    workspace: &mut Workspace,
    phase: Phase,
    topic: Option<TopicId>,
) -> Result<Flow<Workspace>> {
    let is_same_phase = workspace.work.phase() == phase && workspace.work.current().is_some();
    workspace.work.enter(phase, topic);
    let work = &workspace.work;
    let batches = || {
        work.ledger()
            .records_of(work.person())
            .filter_map(|authored| authored.record.action.batch())
    };
    let is_new_to_it =
        !batches().any(|batch| batch.phase == phase && batch.via != AnswerMode::Import);
    let is_new_to_demo = workspace.project().settings.is_demo()
        && work.ledger().records_of(work.person()).next().is_none();

    // The warning before adjudication comes each time, since each new dispute costs independence.
    let needs_introduction =
        work.queue.left() > 0 && (phase == Phase::Adjudication || (is_new_to_it && !is_same_phase));
    let mut flow = if needs_introduction {
        let way_in = if phase == Phase::Adjudication {
            Command::OpenDisputes
        } else {
            Command::Continue
        };
        Flow::open(introduction(phase).leading(way_in, begin))
    } else {
        begin(workspace)?
    };
    if is_new_to_demo && !is_same_phase {
        flow = flow.then(Flow::open(Page::markdown(
            "The demo",
            include_str!("../../../assets/introductions/demo.md"),
        )));
    }
    Ok(Flow::close_to(MENU_DEPTH).then(flow))
}

/// Shows the queue's first pair, in place of whatever was open.
pub fn begin_afresh(workspace: &mut Workspace) -> Result<Flow<Workspace>> {
    Ok(Flow::close_to(MENU_DEPTH).then(begin(workspace)?))
}

fn begin(workspace: &mut Workspace) -> Result<Flow<Workspace>> {
    // Reading the introduction is not time spent on the first pair.
    workspace.work.stopwatch.unsaved = Default::default();
    workspace.work.advance()?;
    Ok(Flow::open(AnnotateScreen::default()))
}
