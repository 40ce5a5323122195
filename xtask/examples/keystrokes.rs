//! `cargo xtask keystrokes FOLDER` answers from a gold file on the real screens, and counts the
//! keys and the words that a reader needs. The folder holds `corpus.jsonl` and `gold.tsv`.

use std::collections::BTreeSet;

use tempfile::TempDir;

use goldpair::testing::{Driver, FirstScreen, Workspace};
use goldpair_core::corpus::{Corpus, Pair, Scope, SegmentId};
use goldpair_core::judgment::{Phase, Screening};
use goldpair_study::project::{Settings, StudySettings, Workflow, create};
use goldpair_study::workflow::{Board, PartnerList};
use goldpair_text::{row, table};
use xtask::{TaskResult, folder_argument, read_labelled};

/// An idea is selected as this many words.
const IDEA_WORDS: usize = 8;
/// To be sure that an idea is new, it reads this many of the likeliest.
const IDEAS_SCANNED: usize = 5;

struct ScriptedReader<'a> {
    driver: Driver<Workspace>,
    gold: &'a BTreeSet<Pair>,
    keys: usize,
    words: usize,
}

impl<'a> ScriptedReader<'a> {
    fn new(project: &TempDir, phase: Phase, topic: usize, gold: &'a BTreeSet<Pair>) -> Self {
        let mut driver = Driver::at(
            project.path(),
            "reader",
            FirstScreen::Phase(Some(phase), Some(topic)),
        );
        driver.resize(140, 50).press("enter");
        Self {
            driver,
            gold,
            keys: 0,
            words: 0,
        }
    }

    fn press(&mut self, keys: &str) {
        self.keys += keys.split(' ').count();
        self.driver.press(keys);
    }

    fn read(&mut self, segment: SegmentId) {
        self.words += self
            .driver
            .state
            .work
            .corpus()
            .text(segment)
            .split_whitespace()
            .count();
    }

    fn found(&self) -> usize {
        let answers = self.driver.state.work.own().answers();
        answers
            .iter()
            .filter(|answer| {
                answer
                    .label
                    .is_some_and(|label| label.as_screening() == Screening::Yes)
                    && self.gold.contains(&answer.anchor)
            })
            .count()
    }

    fn next_pair(&self) -> Option<Pair> {
        let work = &self.driver.state.work;
        work.pairs.current().filter(|_| {
            !work
                .finds()
                .recall_estimate()
                .is_some_and(|recall_estimate| recall_estimate.advises_stop)
        })
    }

    fn by_pairs(&mut self) {
        while let Some(pair) = self.next_pair() {
            pair.sides().into_iter().for_each(|side| self.read(side));
            self.press(if self.gold.contains(&pair) { "y" } else { "n" });
        }
    }

    fn by_lists(&mut self) {
        let mut held = None;
        self.press("v");
        while let Some(page) = self
            .next_pair()
            .and_then(|_| PartnerList::current(&self.driver.state.work))
        {
            if held.replace(page.anchor) != Some(page.anchor) {
                self.read(page.anchor);
            }
            let screen = self.driver.screen();
            let on_view: usize = screen
                .split(" saves ")
                .nth(1)
                .unwrap()
                .split(' ')
                .next()
                .unwrap()
                .parse()
                .unwrap();
            let last_tick = (0..on_view).rfind(|&row| self.gold.contains(&page.pair(row)));
            for row in 0..on_view {
                self.read(page.partners[row]);
                if last_tick.is_some_and(|last| row <= last) {
                    self.press(if self.gold.contains(&page.pair(row)) {
                        "y"
                    } else {
                        "n"
                    });
                }
            }
            self.press("x");
        }
    }

    fn by_board(&mut self, topic: usize) {
        let (board, cliques) = (
            Board::new(&self.driver.state.work, topic),
            cliques(self.gold),
        );
        let mut ids = vec![None; cliques.len()];
        self.press("b");
        // Like that of the phase, the board's introduction is not counted.
        self.driver.press("enter");
        for segment in board.stops.clone() {
            self.read(segment);
            let own: Vec<usize> = (0..cliques.len())
                .filter(|&clique| cliques[clique].contains(&segment))
                .collect();
            let listed = board.ideas_for(&self.driver.state.work, segment, "");
            let mut rows: Vec<usize> = own
                .iter()
                .filter_map(|&clique| {
                    listed
                        .iter()
                        .position(|id| Some(id) == ids[clique].as_ref())
                })
                .collect();
            rows.sort_unstable();
            self.words += IDEA_WORDS
                * rows
                    .last()
                    .map_or(0, |last| last + 1)
                    .max(IDEAS_SCANNED)
                    .min(listed.len());
            let mut at = 0;
            for row in rows {
                self.press(&format!(
                    "{}space",
                    "down ".repeat(row - std::mem::replace(&mut at, row))
                ));
            }
            // It cannot know that an idea will have no partner, so it lists one for every segment.
            let new: Vec<Option<usize>> = own
                .iter()
                .filter(|&&clique| ids[clique].is_none())
                .map(|&clique| Some(clique))
                .chain(own.is_empty().then_some(None))
                .collect();
            for clique in new {
                self.press(&format!(
                    "e space {}enter esc",
                    "right ".repeat(IDEA_WORDS - 1)
                ));
                let id = self
                    .driver
                    .state
                    .work
                    .blind()
                    .own_ideas()
                    .of(segment)
                    .last()
                    .map(|idea| idea.id.clone());
                clique
                    .into_iter()
                    .for_each(|clique| ids[clique] = id.clone());
            }
            self.press("right");
        }
        self.press("y");
    }
}

/// The gold's ideas: groups of segments that all align, which together cover every gold pair.
fn cliques(gold: &BTreeSet<Pair>) -> Vec<BTreeSet<SegmentId>> {
    let segments: BTreeSet<SegmentId> = gold.iter().flat_map(|pair| pair.sides()).collect();
    let mut cliques: Vec<BTreeSet<SegmentId>> = Vec::new();
    for pair in gold {
        if !cliques
            .iter()
            .any(|clique| pair.sides().iter().all(|side| clique.contains(side)))
        {
            let mut clique = BTreeSet::from(pair.sides());
            for &segment in &segments {
                clique.extend(
                    clique
                        .iter()
                        .all(|&member| gold.contains(&Pair::new(member, segment)))
                        .then_some(segment),
                );
            }
            cliques.push(clique);
        }
    }
    cliques
}

fn project(corpus: &Corpus, workflow: Workflow) -> TempDir {
    let (folder, study) = (
        TempDir::new().unwrap(),
        StudySettings {
            workflow,
            ..StudySettings::default()
        },
    );
    create(
        folder.path(),
        &Settings::new(corpus.settings.clone(), study),
        corpus,
        &[],
    )
    .unwrap();
    folder
}

fn main() -> TaskResult {
    let (corpus, all_gold) = read_labelled(&folder_argument()?, Scope::All)?;
    println!("{}", table(2, &measured(&corpus, &all_gold)));
    Ok(())
}

fn measured(corpus: &Corpus, all_gold: &[Pair]) -> Vec<Vec<String>> {
    let mut lines = vec![row!["topic", "way", "keys", "words", "gold found"]];
    for (topic, about) in corpus.topics().iter().enumerate() {
        let gold: BTreeSet<Pair> = all_gold
            .iter()
            .copied()
            .filter(|pair| corpus.topic_of(pair.a()) == topic)
            .collect();
        let mut measure =
            |way: &str, project: &TempDir, phase, run: &dyn Fn(&mut ScriptedReader)| {
                let mut reader = ScriptedReader::new(project, phase, topic, &gold);
                run(&mut reader);
                assert!(
                    reader.found() * 10 >= gold.len() * 8,
                    "{way} found {} of {}",
                    reader.found(),
                    gold.len()
                );
                lines.push(row![
                    about.name,
                    way,
                    reader.keys,
                    reader.words,
                    format!("{} of {}", reader.found(), gold.len())
                ]);
            };
        let [paired, listed] = [(); 2].map(|()| project(corpus, Workflow::TwoPhase));
        measure("screening by pairs", &paired, Phase::Candidate, &|reader| {
            reader.by_pairs()
        });
        measure("screening by lists", &listed, Phase::Candidate, &|reader| {
            reader.by_lists()
        });
        measure("alignment by pairs", &paired, Phase::Alignment, &|reader| {
            reader.by_pairs()
        });
        measure(
            "alignment by the board",
            &listed,
            Phase::Alignment,
            &|reader| reader.by_board(topic),
        );
        measure(
            "the board, direct",
            &project(corpus, Workflow::Direct),
            Phase::Alignment,
            &|reader| reader.by_board(topic),
        );
    }
    lines
}

#[test]
fn each_way_of_working_finds_the_gold_with_the_keys_of_today() {
    let flood = "The river rose over its banks and flooded the old town on Monday.";
    let again = "On Monday the old town was flooded when the river burst its banks.";
    let school = "Three schools will stay closed until the end of the week.";
    let corpus = Corpus::of(
        Scope::All,
        &[("flood", "a", &[flood, school]), ("flood", "b", &[again])],
    );
    let lines = measured(&corpus, &[Pair::new(0, 2)]);
    let found = Vec::from_iter(lines[1..].iter().map(|line| line[4].as_str()));
    assert_eq!(found, ["1 of 1"; 5]);
}
