//! The screens that show what others have said, and so are kept from blind annotators.

use crate::agreement::Agreement;
use crate::error::Result;
use crate::export::{Format, Request, save};
use crate::judgment::Phase;
use crate::report::Report;
use crate::status::Status;
use crate::text::phrase::count;
use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use crate::tui::widget::{Page, StyledText, TextPrompt, typed_path};
use crate::tui::workspace::Workspace;
use crate::workflow::has_work;

const NOT_BLIND: &str = "**This shows how others have judged, and you have not judged every candidate.**

If you are one of this study's annotators, go back and finish first: verdicts given after seeing these figures are no longer blind.";

/// Asks first, if this person may still have blind verdicts to give.
pub fn unless_blind(
    workspace: &mut Workspace,
    show: fn(&mut Workspace) -> Result<Flow<Workspace>>,
) -> Result<Flow<Workspace>> {
    workspace.work.refresh();
    let others_have_judged = workspace
        .work
        .ledger()
        .tally(None)
        .all_answer_counts()
        .any(|(name, phase, _)| phase == Phase::Alignment && name != workspace.work.person());
    if others_have_judged
        && has_work(
            workspace.project(),
            workspace.work.person(),
            Phase::Alignment,
            None,
        )
    {
        Ok(Flow::open(
            Page::markdown("Before you look", NOT_BLIND).leading(Command::Confirm, show),
        ))
    } else {
        show(workspace)
    }
}

pub fn agreement_page(workspace: &Workspace) -> Page<Workspace> {
    Page::plain(
        "Agreement",
        &Agreement::of(workspace.work.ledger(), Phase::Alignment).to_text(),
    )
}

pub fn agreement(_: &mut Workspace) -> Result<Flow<Workspace>> {
    Ok(Flow::run("Counting", |workspace| {
        Ok(Flow::open(agreement_page(workspace)))
    }))
}

pub fn status(_: &mut Workspace) -> Result<Flow<Workspace>> {
    Ok(Flow::run("Counting", |workspace: &mut Workspace| {
        Ok(Flow::open(Page::plain(
            "Status",
            &Status::of(workspace.project()).to_text(),
        )))
    }))
}

pub fn dashboard(_: &mut Workspace) -> Result<Flow<Workspace>> {
    Ok(Flow::run("Counting", |workspace: &mut Workspace| {
        Ok(Flow::open(Page::plain(
            "Dashboard",
            &Report::of(workspace.project()).to_text(),
        )))
    }))
}

pub fn export(workspace: &mut Workspace) -> Result<Flow<Workspace>> {
    let question = StyledText::plain(
        "Write the settled pairs to which file? End it in .jsonl, .csv, .tsv or .xlsx.",
    );
    let suggestion = format!("{}-gold.jsonl", workspace.work.sitting.title);
    Ok(Flow::open(TextPrompt::new(
        "Export the gold",
        question,
        &suggestion,
        |typed, workspace| {
            let path = typed_path(typed);
            // Before the question of replacing it.
            Format::for_file(&path, None, &mut Vec::new())?;
            if !path.is_file() {
                return write_gold(workspace, &path);
            }
            let page = Page::plain(
                "Replace the file?",
                &format!("{} exists already.", path.display()),
            );
            Ok(Flow::open(
                page.leading(Command::Confirm, move |workspace| {
                    write_gold(workspace, &path)
                }),
            ))
        },
    )))
}

fn write_gold(workspace: &Workspace, path: &std::path::Path) -> Result<Flow<Workspace>> {
    let ledger = workspace.work.ledger();
    let mut remarks = Vec::new();
    let request = Request::gold(Format::for_file(path, None, &mut remarks)?);
    request.check(ledger)?;
    let mut rows = 0;
    save(path, |out| {
        request
            .sheet(ledger)
            .write(request.format, out)
            .map(|written| rows = written)
    })?;
    remarks.extend(request.remarks(ledger, rows));
    let told = format!(
        "Wrote {} to {}. {}",
        count(rows, "pair"),
        path.display(),
        remarks.join(" ")
    );
    Ok(Flow::close().then(Flow::say(told)))
}
