//! Runs the real binary, as a script and in a terminal emulator.

pub mod saved;
pub mod terminal;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_goldpair");

/// An empty working folder, which is also the user's home.
pub struct Place(TempDir);

impl Place {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the project `p`: three documents of two paragraphs, and so 15 pairs.
    pub fn with_project(options: &str) -> Self {
        let place = Self::new();
        place.write(
            "news/x.txt",
            "The dam burst at dawn.\n\nRoads stayed shut all day.\n",
        );
        place.write(
            "news/y.txt",
            "At dawn the dam gave way.\n\nNo road was open.\n",
        );
        place.write(
            "news/z.txt",
            "The mayor blamed the dam's owner.\n\nSchools reopen on Monday.\n",
        );
        place.run(&format!("init p news --lang en {options}"));
        place
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a folder's files over those of another, as a person merging by hand would.
    pub fn copy(&self, from: impl AsRef<Path>, to: &str) {
        let from = self.0.path().join(from);
        for entry in walkdir::WalkDir::new(&from)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_file())
        {
            let inside = Path::new(to).join(entry.path().strip_prefix(&from).unwrap());
            self.write(
                inside.to_str().unwrap(),
                std::fs::read(entry.path()).unwrap(),
            );
        }
    }

    pub fn sessions(&self, project: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(project).join("sessions")).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
            .iter()
            .map(|name| format!("{project}/sessions/{name}"))
            .collect()
    }

    pub fn environment(&self) -> [(&'static str, PathBuf); 3] {
        [
            ("HOME", self.path(".home")),
            ("XDG_DATA_HOME", self.path(".data")),
            ("XDG_CONFIG_HOME", self.path(".config")),
        ]
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .envs(self.environment());
        command
    }

    pub fn attempt(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        let output = self.attempt(arguments);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks the exit status, and that standard error holds each of `words`.
    #[track_caller]
    pub fn tells(&self, status: i32, arguments: &str, words: &[&str]) {
        let output = self.attempt(arguments);
        let told = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {told}");
        assert!(
            words.iter().all(|word| told.contains(word)),
            "{arguments}: expected {words:?} in: {told}"
        );
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// These fields of each exported row, with spaces between.
    pub fn rows(&self, arguments: &str, fields: &str) -> Vec<String> {
        let row = |line: &str| {
            let row: Value = serde_json::from_str(line).unwrap();
            let cell = |field| {
                row[field]
                    .as_str()
                    .map_or(row[field].to_string(), str::to_owned)
            };
            fields.split(' ').map(cell).collect::<Vec<_>>().join(" ")
        };
        self.run(&format!("export {arguments}"))
            .lines()
            .map(row)
            .collect()
    }

    /// `labels` reads like "x:1 y:1 yes, x:2 y:2 no".
    pub fn import(&self, project: &str, person: &str, phase: &str, labels: &str) -> String {
        self.write(
            "labels.tsv",
            format!(
                "a\tb\tlabel\n{}\n",
                labels.replace(", ", "\n").replace(' ', "\t")
            ),
        );
        self.run(&format!(
            "import {project} labels.tsv --as {person} --phase {phase}"
        ))
    }
}
