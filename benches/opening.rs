//! Times the wait for the first pair of a large corpus: at first, again, and for one topic.

mod support;

use std::fs;
use std::process::ExitCode;

use support::corpus::{Corpus, Prose};
use support::terminal::Terminal;
use support::workspace::Workspace;
use support::{Targets, scaled};

fn project_of(corpus: Corpus, prose: Prose) -> Workspace {
    println!("{corpus}");
    let workspace = Workspace::new();
    corpus.write(prose, &workspace.path("corpus.jsonl"));
    println!(
        "  {:28}{}",
        "init",
        workspace.run("init p corpus.jsonl --lang en")
    );
    workspace
}

fn screen(workspace: &Workspace, label: &str, options: &str) -> (f64, f64) {
    let arguments = format!("annotate p --as reader --phase candidate{options}");
    let (mut terminal, seconds) = Terminal::at_first_pair(workspace, &arguments, label);
    let megabytes = terminal.megabytes().unwrap_or_default();
    terminal.time_key("n");
    terminal.quit();
    (seconds, megabytes)
}

fn main() -> ExitCode {
    let mut targets = Targets::default();

    let workspace = project_of(Corpus::new(1, 60_000), Prose::OneSentence);
    let (first, _) = screen(&workspace, "the first pair", "");
    let (again, _) = screen(&workspace, "reopening", "");
    targets.at_most("reopening, in seconds", again, first / 4.0);

    // With longer paragraphs, the file would be over the limit for one table.
    let workspace = project_of(Corpus::new(10_000, 100), Prose::TwoSentences);
    let status = workspace.run("status p");
    println!("  {:28}{status}", "status");
    let (seconds, megabytes) = screen(&workspace, "the first pair", "");
    targets.at_most("a million segments, in seconds", seconds, 10.0);
    targets.at_most("a million segments, in MB", megabytes, 2048.0);
    let last_topic = format!(
        " --topic t{}",
        if support::is_full_size() { 9999 } else { 1 }
    );
    let (seconds, _) = screen(&workspace, "one topic", &last_topic);
    targets.at_most("one topic, in seconds", seconds, 2.0 * status.seconds + 0.5);

    let rows = scaled(100_000);
    println!("{rows} given pairs");
    let workspace = Workspace::new();
    let table: String = support::corpus::sentences(2 * rows)
        .chunks(2)
        .map(|pair| format!("{}\t{}\n", pair[0], pair[1]))
        .collect();
    fs::write(workspace.path("pairs.tsv"), format!("s1\ts2\n{table}")).unwrap();
    let init =
        workspace.run("init p --pairs pairs.tsv --left-column s1 --right-column s2 --lang en");
    println!("  {:28}{init}", "init");
    Terminal::at_first_pair(&workspace, "annotate p --as reader", "the first pair")
        .0
        .quit();

    targets.finish()
}
