//! Fills a project with made-up answers, one record each, as the screens would save them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::workspace::Workspace;

const RECORDS_PER_SESSION: usize = 500;

/// Two segments, by their places in the corpus.
pub type Pair = [usize; 2];

#[derive(Deserialize)]
struct Segment {
    topic: String,
    document: String,
    text: String,
}

pub struct Project {
    root: PathBuf,
    id: Value,
    /// How the records name each segment.
    keys: Vec<String>,
    /// The segments of each topic that has a pair.
    topics: Vec<Vec<usize>>,
    clock: usize,
    sessions: usize,
    unsaved: BTreeMap<String, Vec<String>>,
}

impl Project {
    /// Opens the project `name`, which `init` has made.
    pub fn open(workspace: &Workspace, name: &str) -> Self {
        workspace.run(&format!("export {name} --what segments -o segments.jsonl"));
        let listing = workspace.path("segments.jsonl");
        let mut keys = Vec::new();
        let mut topics: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        let mut copies: HashMap<String, usize> = HashMap::new();
        for line in BufReader::new(File::open(&listing).unwrap()).lines() {
            let segment: Segment = serde_json::from_str(&line.unwrap()).unwrap();
            let stem = format!("{}#{}", segment.document, short_hash(&segment.text));
            let copy = copies.entry(stem.clone()).or_default();
            *copy += 1;
            topics.entry(segment.topic).or_default().push(keys.len());
            keys.push(format!("{stem}#{copy}"));
        }
        fs::remove_file(listing).unwrap();

        let root = workspace.path(name);
        let settings = fs::read(root.join("project.json")).unwrap();
        let settings: Value = serde_json::from_slice(&settings).unwrap();
        Self {
            root,
            id: settings["id"].clone(),
            keys,
            topics: topics.into_values().filter(|all| all.len() > 1).collect(),
            clock: 0,
            sessions: 0,
            unsaved: BTreeMap::new(),
        }
    }

    /// Distinct pairs, each within a topic.
    pub fn random_pairs(&self, count: usize, rng: &mut ChaCha8Rng) -> Vec<Pair> {
        let sizes = self.topics.iter().map(Vec::len);
        let available: usize = sizes.map(|size| size * (size - 1) / 2).sum();
        assert!(count <= available, "the corpus has only {available} pairs");
        let mut seen = HashSet::new();
        let mut pairs = Vec::new();
        while pairs.len() < count {
            let mut pair: Pair = self.topics.choose(rng).unwrap().sample_array(rng).unwrap();
            pair.sort_unstable();
            if seen.insert(pair) {
                pairs.push(pair);
            }
        }
        pairs
    }

    pub fn answer(&mut self, person: &str, phase: &str, pair: Pair, is_yes: bool) {
        let entry = self.entry(pair, is_yes);
        self.record(person, phase, entry);
    }

    /// Settles a dispute between the `verdicts`, which are in the order of their names.
    pub fn rule(&mut self, person: &str, pair: Pair, is_yes: bool, verdicts: &[(&str, bool)]) {
        let mut entry = self.entry(pair, is_yes);
        entry["reason"] = json!("Decided by lot.");
        entry["saw"] = verdicts
            .iter()
            .map(|&(name, is_yes)| json!({"annotator": name, "label": label(is_yes)}))
            .collect();
        self.record(person, "adjudication", entry);
    }

    /// Writes the answers that are not yet on disk.
    pub fn save(mut self) {
        for (person, records) in std::mem::take(&mut self.unsaved) {
            self.write_session(&person, &records);
        }
    }

    fn entry(&self, [a, b]: Pair, is_yes: bool) -> Value {
        json!({"a": self.keys[a], "b": self.keys[b], "label": label(is_yes)})
    }

    fn record(&mut self, person: &str, phase: &str, entry: Value) {
        self.clock += 1;
        let clock = self.clock;
        // `json!` would sort the fields, and the time to read a record can depend on their order.
        let record = format!(
            concat!(
                r#"{{"id":"made-{0}","clock":{0},"time":"2031-01-01T00:00:00Z","active_ms":10000,"#,
                r#""kind":"answer","phase":"{1}","via":"pair","round":"main","#,
                r#""guidelines":"00000000","entries":[{2}]}}"#,
            ),
            clock, phase, entry
        );
        let records = self.unsaved.entry(person.to_owned()).or_default();
        records.push(record);
        if records.len() == RECORDS_PER_SESSION {
            let records = self.unsaved.remove(person).unwrap();
            self.write_session(person, &records);
        }
    }

    fn write_session(&mut self, person: &str, records: &[String]) {
        self.sessions += 1;
        let name = format!(
            "sessions/made-20310101-000000-{:012x}.n{}.jsonl",
            self.sessions,
            records.len()
        );
        let header = json!({"format": 1, "project": self.id, "annotator": person});
        let content = format!("{header}\n{}\n", records.join("\n"));
        fs::write(self.root.join(name), content).unwrap();
    }
}

fn label(is_yes: bool) -> &'static str {
    if is_yes { "yes" } else { "no" }
}

fn short_hash(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let digest = Sha256::digest(words.join(" "));
    digest[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
