//! Times the summary of one large topic, and of one small topic in a large corpus.

mod support;

use support::corpus::{Corpus, Prose};
use support::workspace::Workspace;

fn main() {
    for (corpus, command) in [
        (Corpus::new(1, 20_000), "summarize corpus.jsonl"),
        (Corpus::new(1000, 100), "summarize corpus.jsonl --topic t1"),
    ] {
        let workspace = Workspace::new();
        corpus.write(Prose::TwoSentences, &workspace.path("corpus.jsonl"));
        println!("{corpus}\n  {command:35}{}", workspace.median(command));
    }
}
