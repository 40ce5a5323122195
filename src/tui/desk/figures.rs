//! The screens that show what others have said, and so are kept from blind annotators.

use super::Desk;
use crate::agreement::Agreement;
use crate::error::Result;
use crate::export::{Format, Request, save};
use crate::judgment::Phase;
use crate::report::Report;
use crate::status::Status;
use crate::text::phrase::count;
use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use crate::tui::widget::{Ask, Page, StyledText, typed_path};
use crate::workflow::has_work;

const NOT_BLIND: &str = "**This shows how others have judged, and you have not judged every candidate.**

If you are one of this study's annotators, go back and finish first: verdicts given after seeing these figures are no longer blind.";

/// Asks first, if this person may still have blind verdicts to give.
pub fn unless_blind(
    desk: &mut Desk,
    show: fn(&mut Desk) -> Result<Flow<Desk>>,
) -> Result<Flow<Desk>> {
    desk.work.refresh();
    let others_have_judged = desk
        .work
        .ledger()
        .tally(None)
        .all_answer_counts()
        .any(|(name, phase, _)| phase == Phase::Alignment && name != desk.work.person());
    if others_have_judged && has_work(desk.project(), desk.work.person(), Phase::Alignment, None) {
        Ok(Flow::open(
            Page::markdown("Before you look", NOT_BLIND).leading(Command::Confirm, show),
        ))
    } else {
        show(desk)
    }
}

pub fn agreement_page(desk: &Desk) -> Page<Desk> {
    Page::plain(
        "Agreement",
        &Agreement::of(desk.work.ledger(), Phase::Alignment).to_text(),
    )
}

pub fn agreement(_: &mut Desk) -> Result<Flow<Desk>> {
    Ok(Flow::run("Counting", |desk| {
        Ok(Flow::open(agreement_page(desk)))
    }))
}

pub fn status(_: &mut Desk) -> Result<Flow<Desk>> {
    Ok(Flow::run("Counting", |desk: &mut Desk| {
        Ok(Flow::open(Page::plain(
            "Status",
            &Status::of(desk.project()).to_text(),
        )))
    }))
}

pub fn dashboard(_: &mut Desk) -> Result<Flow<Desk>> {
    Ok(Flow::run("Counting", |desk: &mut Desk| {
        Ok(Flow::open(Page::plain(
            "Dashboard",
            &Report::of(desk.project()).to_text(),
        )))
    }))
}

pub fn export(desk: &mut Desk) -> Result<Flow<Desk>> {
    let question = StyledText::plain(
        "Write the settled pairs to which file? End it in .jsonl, .csv, .tsv or .xlsx.",
    );
    let suggestion = format!("{}-gold.jsonl", desk.work.sitting.title);
    Ok(Flow::open(Ask::new(
        "Export the gold",
        question,
        &suggestion,
        |typed, desk| {
            let path = typed_path(typed);
            // Before the question of replacing it.
            Format::for_file(&path, None, &mut Vec::new())?;
            if !path.is_file() {
                return write_gold(desk, &path);
            }
            let page = Page::plain(
                "Replace the file?",
                &format!("{} exists already.", path.display()),
            );
            Ok(Flow::open(page.leading(Command::Confirm, move |desk| {
                write_gold(desk, &path)
            })))
        },
    )))
}

fn write_gold(desk: &Desk, path: &std::path::Path) -> Result<Flow<Desk>> {
    let ledger = desk.work.ledger();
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
