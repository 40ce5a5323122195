//! Times commands on studies of 20 people and 200,000 judgments. Fails if one takes 2 s or 500 MB.

mod support;

use std::process::ExitCode;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use support::corpus::{Corpus, Prose, seeded_rng};
use support::project::{Pair, Project};
use support::workspace::Workspace;
use support::{Targets, scaled};

const JUDGMENTS: usize = 200_000;
const PEOPLE: usize = 20;
const MOST_SECONDS: f64 = 2.0;
const MOST_MEGABYTES: f64 = 500.0;
const COMMANDS: [&str; 5] = [
    "status p",
    "agreement p",
    "export p",
    "export p --what judgments",
    "report p --format html",
];

#[derive(Debug, Clone, Copy)]
enum Design {
    /// 120,000 pairs are screened, a third of them are judged twice, and most disputes are settled.
    TwoPhases,
    /// No pair is screened, and each is judged by so many people.
    JudgedBy(usize),
}

fn fill(mut project: Project, design: Design) {
    let rng = &mut seeded_rng();
    let people: Vec<String> = (0..PEOPLE).map(|nth| format!("made-{nth:02}")).collect();
    match design {
        Design::TwoPhases => {
            let pairs = project.random_pairs(scaled(JUDGMENTS * 3 / 5), rng);
            for (nth, pair) in pairs.into_iter().enumerate() {
                let is_candidate = nth % 3 == 0;
                project.answer(people.choose(rng).unwrap(), "candidate", pair, is_candidate);
                if is_candidate {
                    let verdicts = judge(&mut project, pair, &people, 2, rng);
                    if verdicts[0].1 != verdicts[1].1 && rng.random_bool(0.9) {
                        project.rule(&people[0], pair, rng.random(), &verdicts);
                    }
                }
            }
        }
        Design::JudgedBy(judges) => {
            for pair in project.random_pairs(scaled(JUDGMENTS / judges), rng) {
                judge(&mut project, pair, &people, judges, rng);
            }
        }
    }
    project.save();
}

/// A fifth of the pairs are aligned, and each judge errs on 3 in 100.
fn judge<'a>(
    project: &mut Project,
    pair: Pair,
    people: &'a [String],
    judges: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<(&'a str, bool)> {
    let is_aligned = rng.random_bool(0.2);
    let mut verdicts = Vec::new();
    for person in people.sample(rng, judges) {
        let is_yes = is_aligned != rng.random_bool(0.03);
        project.answer(person, "alignment", pair, is_yes);
        verdicts.push((person.as_str(), is_yes));
    }
    verdicts.sort_unstable();
    verdicts
}

fn main() -> ExitCode {
    let mut targets = Targets::default();
    for (design, corpus) in [
        (Design::TwoPhases, Corpus::new(100, 200)),
        (Design::JudgedBy(2), Corpus::new(1000, 100)),
        (Design::JudgedBy(PEOPLE), Corpus::new(1, 2000)),
    ] {
        println!("{design:?}, {corpus}");
        let workspace = Workspace::new();
        corpus.write(Prose::OneSentence, &workspace.path("corpus.jsonl"));
        workspace.run("init p corpus.jsonl --lang en");
        fill(Project::open(&workspace, "p"), design);
        for command in COMMANDS {
            let cost = workspace.median(command);
            println!("  {command:28}{cost}");
            let name = format!("{design:?}, {command}");
            targets.at_most(&format!("{name}, seconds"), cost.seconds, MOST_SECONDS);
            targets.at_most(&format!("{name}, MB"), cost.megabytes, MOST_MEGABYTES);
        }
    }
    targets.finish()
}
