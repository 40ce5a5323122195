//! What the benchmarks share. Each one drives the built program, and fails on a wrong exit status.
//!
//! `cargo bench` runs them at full size. `cargo test --benches` tries them at a small size, with no
//! targets for time or memory. To time another build, set `GOLDPAIR` to its path.

// Each benchmark is a crate of its own, and uses only a part of this module.
#![allow(dead_code)]

pub mod corpus;
pub mod project;
pub mod terminal;
pub mod workspace;

use std::process::ExitCode;

/// Cargo passes `--bench` under `cargo bench`, but not under `cargo test`.
pub fn is_full_size() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// The full size, or a hundredth of it in a trial.
pub fn scaled(full_size: usize) -> usize {
    if is_full_size() {
        full_size
    } else {
        full_size.div_ceil(100)
    }
}

/// Collects missed targets, so that a benchmark prints all its figures before it fails.
#[derive(Default)]
pub struct Targets {
    missed: Vec<String>,
}

impl Targets {
    pub fn at_most(&mut self, what: &str, measured: f64, limit: f64) {
        if is_full_size() && measured > limit {
            self.missed
                .push(format!("{what}: {measured:.2} is over {limit}"));
        }
    }

    /// Prints a view's times in milliseconds, and holds its 99th percentile to one frame at 60 Hz.
    pub fn keys(&mut self, name: &str, mut times: Vec<f64>, opening: f64) {
        times.sort_by(f64::total_cmp);
        let median = times[times.len() / 2];
        let p99 = times[times.len() * 99 / 100];
        let slowest = opening.max(times[times.len() - 1]);
        println!("    {name:20} median {median:5.1}  p99 {p99:5.1}  slowest {slowest:6.1} ms");
        self.at_most(&format!("{name}, p99 in ms"), p99, 16.0);
    }

    pub fn finish(self) -> ExitCode {
        for miss in &self.missed {
            eprintln!("missed target: {miss}");
        }
        ExitCode::from(u8::from(!self.missed.is_empty()))
    }
}
