//! Times commands on a corpus and on one ten times as large: with more topics, or a larger topic.

mod support;

use support::corpus::{Corpus, Prose};
use support::workspace::Workspace;

const COMMANDS: [&str; 4] = [
    "status p",
    "pairs p --top 20",
    "summarize p",
    "update p corpus.jsonl",
];

fn main() {
    for corpus in [
        Corpus::new(100, 100),
        Corpus::new(1000, 100),
        Corpus::new(1, 2000),
        Corpus::new(1, 20_000),
    ] {
        println!("{corpus}");
        let workspace = Workspace::new();
        corpus.write(Prose::OneSentence, &workspace.path("corpus.jsonl"));
        let init = "init p corpus.jsonl --lang en";
        println!("  {init:30}{}", workspace.run(init));
        for command in COMMANDS {
            println!("  {command:30}{}", workspace.median(command));
        }
    }
}
