//! Runs goldpair as a whole process in a temporary folder, and measures its time and memory.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fmt, fs};

use tempfile::TempDir;
use wait4::Wait4;

pub const MEGABYTE: usize = 1 << 20;

pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// A child's peak memory starts from its parent's, so a benchmark must itself stay small.
    pub megabytes: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{:6.2} s {:6.2} CPU s {:5.0} MB",
            self.seconds, self.cpu_seconds, self.megabytes
        )
    }
}

pub fn binary() -> PathBuf {
    let path = env::var_os("GOLDPAIR").unwrap_or(env!("CARGO_BIN_EXE_goldpair").into());
    fs::canonicalize(path).expect("the goldpair binary should exist")
}

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Keeps the user's recent projects and keys out of reach, and lets answers come at any speed.
    pub fn environment(&self) -> [(&'static str, OsString); 4] {
        [
            ("HOME", self.path("").into()),
            ("XDG_DATA_HOME", self.path(".data").into()),
            ("XDG_CONFIG_HOME", self.path(".config").into()),
            ("GOLDPAIR_MIN_VIEW_MS", "0".into()),
        ]
    }

    /// Runs a command that must succeed. Spaces separate the `arguments`.
    pub fn run(&self, arguments: &str) -> Cost {
        self.run_expecting(0, arguments).0
    }

    /// Runs a command that must refuse its input, and gives the error message too.
    pub fn refuse(&self, arguments: &str) -> (Cost, String) {
        self.run_expecting(1, arguments)
    }

    /// Each figure is the median of five runs.
    pub fn median(&self, arguments: &str) -> Cost {
        let runs = super::scaled(5);
        let costs: Vec<Cost> = (0..runs).map(|_| self.run(arguments)).collect();
        let median_of = |figure: fn(&Cost) -> f64| {
            let mut figures: Vec<f64> = costs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[runs / 2]
        };
        Cost {
            seconds: median_of(|cost| cost.seconds),
            cpu_seconds: median_of(|cost| cost.cpu_seconds),
            megabytes: median_of(|cost| cost.megabytes),
        }
    }

    fn run_expecting(&self, status: i32, arguments: &str) -> (Cost, String) {
        let messages_path = self.path(".stderr");
        let mut command = Command::new(binary());
        command
            .args(arguments.split(' '))
            .current_dir(self.path(""))
            .envs(self.environment())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&messages_path).unwrap());

        let start = Instant::now();
        let ended = command.spawn().unwrap().wait4().unwrap();
        let cost = Cost {
            seconds: start.elapsed().as_secs_f64(),
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            megabytes: ended.rusage.maxrss as f64 / MEGABYTE as f64,
        };
        let messages = fs::read_to_string(messages_path).unwrap();
        assert!(
            ended.status.code() == Some(status),
            "goldpair {arguments}: expected status {status}, got {}\n{messages}",
            ended.status
        );
        (cost, messages)
    }
}
