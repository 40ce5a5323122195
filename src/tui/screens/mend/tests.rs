use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::tui::driver::Driver;
use crate::tui::screens::study_tests::{at_work, demo};
use crate::tui::workspace::{FirstScreen, Workspace};
use goldpair_core::judgment::Phase::Alignment;
use goldpair_results::report::Report;
use goldpair_study::project::samples::project;
use goldpair_study::project::{DemoKind, Project, Workflow, read_corpus};

/// The screens show the folder's name, so it must not be a random one.
fn study() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("study");
    std::fs::rename(project(Workflow::Direct).path(), &root).unwrap();
    (folder, root)
}

fn segment_count(root: &Path) -> usize {
    read_corpus(root).unwrap().segments().len()
}

fn left_text(driver: &Driver<Workspace>) -> String {
    let work = &driver.state.work;
    work.corpus().text(work.pairs.current().unwrap().a()).into()
}

#[test]
fn the_lead_corrects_the_pair_on_view_and_undoes_that_in_its_turn() {
    let (_folder, root) = study();
    let mut lead = at_work(&root, "sam", Alignment);
    lead.press("y u");
    let before = left_text(&lead);
    lead.press("ctrl-e enter enter")
        .shows("the text is as it was");
    lead.paste("So: ").snapshot("mend_editor");
    lead.press("enter").shows("Do you lead this study?");
    lead.press("x").shows("sets aside no answer").press("x");
    assert_eq!(left_text(&lead), format!("So: {before}"));
    lead.shows("Mended").shows("↔").press("y u");
    assert_eq!(left_text(&lead), format!("So: {before}"));
    lead.press("u").shows("Undo the mend").press("x");
    assert_eq!(left_text(&lead), before);
}

#[test]
fn an_annotator_suggests_and_the_lead_decides_on_the_dashboard() {
    let (_folder, root) = study();
    let mut ana = at_work(&root, "ana", Alignment);
    ana.press("y u ctrl-e enter tab")
        .shows("at an end of the text");
    ana.press("ctrl-right tab enter")
        .shows("Suggest this mend?");
    ana.press("x").shows("↔").shows("Suggested.");
    ana.press("ctrl-e down enter ! enter x y");
    assert_eq!(segment_count(&root), 7);

    let mut lead = Driver::at(&root, "lead", FirstScreen::Dashboard);
    lead.press("enter").snapshot("suggested_mends");
    lead.press("enter")
        .snapshot("mend_review")
        .shows("sets aside 1 answer.");
    lead.press("x")
        .shows("Mended")
        .lacks("¶")
        .press("n")
        .shows("declined")
        .press("esc right enter");
    assert_eq!(segment_count(&root), 8);
    let report = Report::of(&Project::open(&root, &mut Vec::new()).unwrap()).to_text();
    assert!(
        report.contains("differs from its sources by 1 mend"),
        "{report}"
    );
    lead.shows("by lead")
        .press("enter")
        .shows("restores 1 answer")
        .press("x");
    assert_eq!(segment_count(&root), 7);
}

#[test]
fn a_join_on_the_link_screen_goes_on_at_the_same_group() {
    let folder = demo(DemoKind::Linking);
    let root = folder.path().join("demo");
    let segments = segment_count(&root);
    let mut lead = at_work(&root, "lead", Alignment);
    let place = |driver: &Driver<Workspace>| {
        let screen = driver.screen();
        let line = screen.lines().find(|line| line.contains('↔')).unwrap();
        line.split('↔').next().unwrap().to_owned()
    };
    let before = place(lead.press("y y"));
    lead.press("ctrl-e enter ctrl-n enter x")
        .shows("2 accepted");
    assert_eq!((place(&lead), segment_count(&root)), (before, segments - 1));
    lead.press("u x")
        .shows("Undone: the mend")
        .shows("2 accepted");
    assert_eq!(segment_count(&root), segments);
}
