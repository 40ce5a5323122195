//! `summarize` and `compare`, run as a script would run them.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const FLOOD: &str = "The river flooded the harbour town on Monday.";
const ELECTION: &str = "Voters chose a new mayor on Sunday.";

struct Folder(TempDir);

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    /// With `news.jsonl`, of two topics, and `refs.jsonl`.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("news.jsonl", &[
            json!({"topic": "flood", "id": "a", "paragraphs": [FLOOD, "Ferry crews rescued nine sailors."]}),
            json!({"topic": "flood", "id": "b", "paragraphs": ["Rain fell all night. Ferry crews worked until dawn."]}),
            json!({"topic": "vote", "id": "c", "paragraphs": ["Polls opened early.", ELECTION]}),
        ]);
        folder.write(
            "refs.jsonl",
            &[
                json!({"topic": "flood", "summaries": [FLOOD]}),
                json!({"topic": "vote", "summaries": [ELECTION]}),
            ],
        );
        folder
    }

    fn write(&self, name: &str, rows: &[Value]) {
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        std::fs::write(self.0.path().join(name), lines).unwrap();
    }

    fn run(&self, line: &str) -> Run {
        let done = Command::new(env!("CARGO_BIN_EXE_goldpair"))
            .args(line.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: done.status.code(),
            out: text(done.stdout),
            err: text(done.stderr),
        }
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!(run.code, Some(0), "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, code: i32, told: &[&str]) {
        let run = self.run(line);
        assert_eq!(run.code, Some(code), "{}", run.err);
        assert!(
            told.iter().all(|part| run.err.contains(part)),
            "{}",
            run.err
        );
    }
}

#[test]
fn sentences_name_their_segments() {
    let folder = Folder::new();
    let line = "summarize news.jsonl --topic flood --method lead --words 12";
    let printed = format!(
        "# flood\n\n{FLOOD} [a:1]\nRain fell all night. [b:1]\n\nAssociations: ferry + crews\n"
    );
    assert_eq!(folder.run(line).out, printed);
    let report = folder.json(line);
    assert_eq!(
        report[0]["sentences"][1],
        json!({"text": "Rain fell all night.", "segment": "b:1"})
    );
    assert_eq!(report[0]["text"], format!("{FLOOD}\nRain fell all night."));
    assert_eq!(report[0].get("rouge"), None);
}

#[test]
fn one_topic_is_summarized_as_it_is_among_all() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("summarize news.jsonl --topic flood")[0],
        folder.json("summarize news.jsonl")[0]
    );
}

#[test]
fn a_background_weakens_the_associations_that_it_shares() {
    let folder = Folder::new();
    folder.write(
        "usual.jsonl",
        &[json!({"id": "x", "paragraphs": vec!["Ferry crews met."; 9]})],
    );
    let associations = |flags: &str| {
        folder.json(&format!("summarize news.jsonl --topic flood{flags}"))[0]["associations"].take()
    };
    assert_eq!(associations("")[0]["words"], json!(["ferry", "crews"]));
    assert_eq!(associations(" --background usual.jsonl"), json!([]));
}

#[test]
fn the_genetic_search_repeats_itself_and_keeps_to_the_budget() {
    let folder = Folder::new();
    let line = "summarize news.jsonl --topic flood --search genetic --seed 7 --words 13";
    let report = folder.json(line);
    assert_eq!(report, folder.json(line));
    assert!(
        (1..=13).contains(
            &report[0]["text"]
                .as_str()
                .unwrap()
                .split_whitespace()
                .count()
        )
    );
}

#[test]
fn a_budget_counts_words_in_scripts_without_spaces() {
    let folder = Folder::new();
    for (code, first, second) in [
        ("zh", "港口昨天发生火灾。", "消防员连夜扑救港口的火灾。"),
        (
            "ja",
            "港で火事があった。",
            "消防士が夜通し港の火事を消した。",
        ),
        ("th", "ไฟไหม้ท่าเรือเมื่อวาน", "นักดับเพลิงดับไฟที่ท่าเรือตลอดทั้งคืน"),
    ] {
        folder.write(
            "port.jsonl",
            &[json!({"id": "x", "paragraphs": [first, second]})],
        );
        let summary = |words: u8| {
            folder.json(&format!(
                "summarize port.jsonl --lang {code} --words {words}"
            ))[0]
                .take()
        };
        assert_eq!(summary(7)["text"], first);
        assert!(
            summary(2)["message"]
                .as_str()
                .unwrap()
                .starts_with("No sentence fits in 2 words")
        );
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "odd.jsonl",
        &[json!({"id": "x", "paragraphs": ["The dam \u{1b}[2J burst."]})],
    );
    let out = folder.run("summarize odd.jsonl --lang en").out;
    assert!(out.contains("burst") && !out.contains('\u{1b}'), "{out:?}");
}

#[test]
fn the_oracle_matches_a_reference_that_is_in_the_text() {
    let folder = Folder::new();
    let line = "summarize news.jsonl --method oracle --references refs.jsonl";
    assert_eq!(
        folder.json(line)[1]["rouge"]["rouge_2"],
        json!({"precision": 1.0, "recall": 1.0, "f": 1.0})
    );
    let out = folder.run(line).out;
    assert!(
        out.contains("# Mean of 2 topics") && out.ends_with("ROUGE-L      100.0   100.0  100.0\n"),
        "{out}"
    );
}

#[test]
fn unknown_topics_and_topics_without_references_are_named() {
    let folder = Folder::new();
    let (known, unknown) = (
        json!({"topic": "vote", "summaries": [ELECTION]}),
        json!({"topic": "flod", "summaries": [FLOOD]}),
    );
    folder.write("some.jsonl", &[known, unknown.clone()]);
    let run = folder.run("summarize news.jsonl --references some.jsonl");
    assert_eq!(run.code, Some(0));
    assert!(
        run.err.contains("no topic `flod` (line 2)") && run.err.contains("no score: flood."),
        "{}",
        run.err
    );
    folder.write("none.jsonl", &[unknown]);
    folder.refuses(
        "summarize news.jsonl --references none.jsonl",
        1,
        &["none.jsonl", "`flod`", "flood, vote"],
    );
}

#[test]
fn bad_references_and_flags_are_refused_with_a_remedy() {
    let folder = Folder::new();
    folder.write(
        "empty.jsonl",
        &[json!({"topic": "vote", "summaries": [" "]})],
    );
    folder.refuses(
        "summarize news.jsonl --references empty.jsonl",
        1,
        &["empty.jsonl, line 1", "at least one"],
    );
    folder.refuses(
        "summarize news.jsonl --references news.jsonl",
        1,
        &["news.jsonl, line 1", "no `summaries`"],
    );
    folder.refuses(
        "summarize news.jsonl --topic fire",
        1,
        &["`fire`", "flood, vote"],
    );
    folder.refuses("summarize news.jsonl --method oracle", 2, &["--references"]);
    folder.refuses("summarize news.jsonl --words 0", 2, &["--words"]);
    folder.refuses(
        "summarize news.jsonl --method lead --search genetic",
        2,
        &["Leave out --search"],
    );
    folder.refuses(
        "compare news.jsonl news.jsonl --references refs.jsonl",
        2,
        &["for each corpus"],
    );
}

#[test]
fn compare_ranks_the_methods_and_tests_all_but_the_oracle() {
    let folder = Folder::new();
    let line = "compare news.jsonl news.jsonl --references refs.jsonl refs.jsonl --words 8 --measure rouge-2";
    let report = folder.json(line);
    let (oracle, real) = report["methods"].as_array().unwrap().split_last().unwrap();
    let f = |standing: &Value| standing["rouge"]["rouge_2"]["f"].as_f64().unwrap();
    assert_eq!((&report["topics"], real.len()), (&json!(4), 6));
    assert_eq!(
        (&oracle["method"], f(oracle), &oracle["permutation_p"]),
        (&json!("oracle"), 1.0, &Value::Null)
    );
    assert!(real.is_sorted_by(|a, b| f(a) >= f(b)) && f(&real[0]) > f(&real[5]));
    assert!(
        real[0]["wilcoxon_p"].is_null()
            && real[1..]
                .iter()
                .all(|standing| standing["wilcoxon_p"].is_f64())
    );
    assert!(real[0]["permutation_p"].as_f64() < real[5]["permutation_p"].as_f64());

    let lead = real
        .iter()
        .find(|standing| standing["method"] == "lead")
        .unwrap();
    let alone = folder.json("summarize news.jsonl --references refs.jsonl --words 8 --method lead");
    assert_eq!(f(lead), (f(&alone[0]) + f(&alone[1])) / 2.0);
    assert!(folder.run(line).out.contains("Both tests use ROUGE-2."));
}
