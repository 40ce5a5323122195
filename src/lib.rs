//! goldpair makes gold alignment corpora in the terminal.
//!
//! The supported interface is the command line, its JSON and the project files.
//! The library offers only the program's entry point.

mod agreement;
mod cli;
mod corpus;
mod error;
mod evaluation;
mod export;
#[cfg(test)]
mod fuzz;
mod import;
mod input;
mod judgment;
mod linking;
mod project;
mod ranking;
mod report;
mod status;
mod summary;
mod text;
mod tui;
mod workflow;

/// Runs the program with this process's arguments, and gives its exit status.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
