//! The screens on which words are linked, and their disputes settled.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::tui::driver::Driver;
use crate::tui::screens::study_tests::{at_work, demo};
use crate::tui::workspace::{FirstScreen, Workspace};
use goldpair_core::corpus::{Corpus, CorpusSettings, Pair, Scope};
use goldpair_core::judgment::Phase::*;
use goldpair_core::judgment::{Scheme, Verdict};
use goldpair_study::project::{
    DemoKind, Guidelines, Project, Settings, StudySettings, Workflow, create,
};

/// Its name is on the screen, so that must be the same on every run.
struct WordProject {
    root: PathBuf,
    _folder: TempDir,
}

fn project(left: &[&str], right: &[&str], study: StudySettings) -> WordProject {
    let sides = Corpus::of_sides(&[("t", left, right)]);
    let settings = CorpusSettings {
        scope: Scope::Given,
        ..sides.settings.clone()
    };
    let corpus = Corpus::new(settings.clone(), sides.document_texts().collect());
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("study");
    create(&root, &Settings::new(settings, study), &corpus, &[]).unwrap();
    WordProject {
        root,
        _folder: folder,
    }
}

fn without_proposals() -> StudySettings {
    StudySettings {
        workflow: Workflow::Words,
        scheme: Scheme::of_word_links(),
        no_proposals: true,
        ..StudySettings::default()
    }
}

fn idiom(study: StudySettings) -> WordProject {
    project(
        &["he kicked the bucket", "it rains"],
        &["er ist gestorben", "es regnet"],
        study,
    )
}

/// The first pair's latest links, in Pharaoh's form but with each label's first letter.
fn saved(root: &Path) -> String {
    let ledger = Project::open(root, &mut Vec::new()).unwrap().ledger;
    let pair: Pair = ledger.corpus().given_pairs().next().unwrap();
    let state = ledger.word_links().state(pair);
    let answer = state.rulings.first().or(state.finished.last()).unwrap();
    let token_pairs = ledger
        .word_links()
        .tokens(pair)
        .token_pairs(answer.links(), ledger.scheme());
    let written = |([left, right], label): ([usize; 2], Verdict)| {
        format!("{left}{}{right}", &ledger.scheme().name(label)[..1])
    };
    Vec::from_iter(token_pairs.into_iter().map(written)).join(" ")
}

#[test]
fn the_demo_starts_from_proposals_and_an_undo_keeps_the_corrections() {
    let folder = demo(DemoKind::Words);
    let mut driver = at_work(&folder.path().join("demo"), "you", Alignment);
    driver
        .snapshot("word_links")
        .press("right right")
        .lacks("legt…ab");
    driver
        .press("delete 3 8")
        .shows("legt…ab")
        .press("y")
        .shows("1 finished");
    driver.press("u").shows("0 finished").shows("legt…ab");
}

#[test]
fn words_and_phrases_are_linked_labelled_and_parted() {
    for (keys, links) in [
        ("1", "0s0"),
        ("1 2 1", "0s1"),
        ("1 m", "0p0"),
        ("1 2 u", "0s0"),
        ("1 2 delete", ""),
        ("right space end + 3", "1s2 2s2 3s2"),
        ("right space end + 3 left 3", "1s2 3s2"),
        ("space down home space right space l", "0s0 0s1"),
        (": g e enter space : k enter m", "1p2"),
        ("1 tab 2", "0s0 1s1"),
    ] {
        let folder = idiom(without_proposals());
        at_work(&folder.root, "ana", Alignment)
            .press(keys)
            .press("y");
        assert_eq!(saved(&folder.root), links, "{keys}");
    }
}

#[test]
fn a_scheme_with_more_labels_asks_which() {
    let scheme = goldpair_ingest::scheme_file::read(Path::new("entailment"), &[]).unwrap();
    let last = scheme.definitions().last().unwrap().clone();
    let folder = idiom(StudySettings {
        scheme,
        ..without_proposals()
    });
    let mut driver = at_work(&folder.root, "ana", Alignment);
    driver
        .press("1 m")
        .shows(&last.name)
        .press(&last.key.to_string())
        .press("y");
    assert_eq!(saved(&folder.root), format!("0{}0", &last.name[..1]));
}

#[test]
fn leaving_a_corrected_pair_takes_a_second_press() {
    for way_out in ["q", "esc", "s", "h", "!"] {
        let folder = idiom(without_proposals());
        let mut driver = at_work(&folder.root, "ana", Alignment);
        driver
            .press("1")
            .press(way_out)
            .shows("Your correction is not saved");
    }
}

fn shows_all(driver: &mut Driver<Workspace>, words: &[String]) {
    words.iter().for_each(|word| _ = driver.shows(word));
}

#[test]
fn sixty_tokens_a_side_fit_the_smallest_usual_terminal() {
    let words = |start: char| {
        Vec::from_iter((0..60).map(|nth| format!("{start}{nth:02}{}", &"word"[..nth % 5])))
    };
    let [left, right] = [words('a'), words('b')];
    let study = StudySettings {
        no_proposals: false,
        ..without_proposals()
    };
    let folder = project(&[&left.join(" ")], &[&right.join(" ")], study);
    let mut driver = at_work(&folder.root, "ana", Alignment);
    shows_all(&mut driver, &[left, right].concat());
    driver.press("delete 6 0").shows("•b59");
}

#[test]
fn chinese_is_linked_word_by_word() {
    let folder = project(
        &["We like music."],
        &["我们喜欢音乐。"],
        without_proposals(),
    );
    let mut driver = at_work(&folder.root, "ana", Alignment);
    driver
        .press("1 right 2 right 3")
        .shows("•音乐")
        .snapshot("word_links_chinese");
}

fn disputed() -> WordProject {
    let folder = idiom(without_proposals());
    at_work(&folder.root, "ana", Alignment).press("1 right space end + 3 y");
    at_work(&folder.root, "ben", Alignment).press("1 2 right 3 y");
    folder
}

#[test]
fn a_dispute_is_settled_by_version_by_difference_or_by_editing() {
    let folder = disputed();
    at_work(&folder.root, "lead", Adjudication)
        .snapshot("word_dispute")
        .shows("Difference 1 of 2");
    for (keys, links) in [
        ("2", "0s0 0s1 1s2"),
        ("delete delete y", "0s0 1s2"),
        ("l y m y", "0s0 0s1 1s2 2p2 3p2"),
        ("e delete y", "1s2 2s2 3s2"),
    ] {
        let folder = disputed();
        let mut lead = at_work(&folder.root, "lead", Adjudication);
        lead.press(keys)
            .paste("why")
            .press("enter")
            .shows("no open dispute");
        assert_eq!(saved(&folder.root), links, "{keys}");
        lead.press("u").shows("Difference 1 of 2");
    }
}

#[test]
fn a_pair_that_nobody_could_link_reaches_the_lead() {
    let folder = idiom(without_proposals());
    let mut driver = at_work(&folder.root, "ana", Alignment);
    driver
        .press("!")
        .paste("an idiom?")
        .press("enter")
        .shows("rains");
    let mut lead = at_work(&folder.root, "lead", Adjudication);
    lead.shows("ana's note: an idiom?").press("e 1 y enter");
    assert_eq!(saved(&folder.root), "0s0");
}

#[test]
fn changed_guidelines_are_shown_even_without_the_earlier_text() {
    let project = idiom(without_proposals());
    let root = &project.root;
    at_work(root, "ana", Alignment)
        .press("1 y")
        .shows("1 finished");
    Guidelines::add_rule(root, "An idiom is one link.").unwrap();
    std::fs::remove_dir_all(root.join("cache")).unwrap();
    Driver::at(root, "ana", FirstScreen::Phase(Some(Alignment), None))
        .press("end")
        .shows("An idiom is one link.");
}
