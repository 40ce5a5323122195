use std::process::Stdio;

use serde_json::json;

use crate::support::Place;

#[test]
fn init_says_what_it_understood_and_never_overwrites() {
    let place = Place::with_project("");
    let told = place.run("init q p --scope cross-document --filter stem-overlap");
    for fact in [
        "English (en)",
        "6 paragraphs",
        "12, across documents",
        "4 (33.3%)",
        "36 s",
        "annotate q --as NAME",
    ] {
        assert!(told.contains(fact), "no {fact} in {told}");
    }
    place.tells(1, "init p news", &["p: there is a project here already"]);
    place.tells(1, "init news news", &["not an empty folder"]);
    place.tells(
        0,
        "init cs news --lang cs",
        &["no stemmer and no stop list"],
    );
}

#[test]
fn a_bad_corpus_is_named_and_leaves_no_project() {
    let place = Place::new();
    place.write("empty.txt", "");
    place.write("latin.txt", b"One.\n\nCaf\xe9.");
    place.write("columns.csv", "name,body\nx,Hello\n");
    place.write("broken.jsonl", "{\"id\":1,\"text\":\"a\"}\n{\"id\":2,\n");
    for (file, words) in [
        ("missing.txt", &["missing.txt", "Check the spelling"]),
        ("empty.txt", &["empty.txt", "is empty"]),
        ("latin.txt", &["latin.txt, line 3", "--encoding"]),
        ("columns.csv", &["no `id` and no `text`", "name, body"]),
        ("broken.jsonl", &["broken.jsonl, line 2", "Mend it"]),
    ] {
        place.tells(1, &format!("init p {file}"), words);
        assert!(!place.path("p").exists());
    }
}

#[test]
fn wrong_usage_exits_with_2_and_a_missing_terminal_with_1() {
    let place = Place::with_project("");
    for usage in [
        "annotate p",
        "pairs p --threshold 0.1",
        "init q news --annotators 0",
        "agreement p --phase adjudication",
    ] {
        place.tells(2, usage, &["error"]);
    }
    for screen in ["", "demo", "annotate p --as sam", "adjudicate p --as sam"] {
        place.tells(1, screen, &["needs a terminal"]);
    }
    place.tells(
        1,
        "annotate p --as sam --topic nope",
        &["no topic `nope`", "news"],
    );
    place.tells(1, "status news", &["not a project", "goldpair init"]);
}

#[test]
fn pairs_and_evaluate_follow_the_filters() {
    let place = Place::with_project("");
    assert!(
        place
            .run("pairs p --filter stem-overlap")
            .starts_with("a\tb\tscore\nx:1\ty:1\t2\n")
    );
    assert_eq!(place.run("pairs p").lines().count(), 16);
    place.write("gold.csv", "A;B\ny:1;x:1\nx:2;y:2\n");
    let word_overlap =
        json!({"filter": "word-overlap", "threshold": 0.0, "kept": 3, "gold_kept": 1});
    assert_eq!(
        place.json("evaluate p --gold gold.csv")["filters"][1],
        word_overlap
    );
    assert!(
        place
            .run("evaluate p --gold gold.csv --missed word-overlap")
            .contains("y:2  No road was open.")
    );
}

#[test]
fn an_import_is_all_or_nothing_and_names_the_bad_row() {
    let place = Place::with_project("--scope cross-document");
    for (row, cause) in [
        ("x:1,y:9,yes", "y:9"),
        ("x:2,y:2,perhaps", "`perhaps` is not a label"),
        ("x:2,y:2,maybe", "candidate phase alone"),
        ("x:2,y:2,", "`label` is empty"),
        ("y:1,x:1,no", "yes at line 2"),
        ("x:1,x:1,no", "with itself"),
        ("x:1,x:2,no", "cross-document"),
    ] {
        place.write("bad.csv", format!("a,b,label\nx:1,y:1,yes\n{row}\n"));
        place.tells(
            1,
            "import p bad.csv --as ana --phase alignment",
            &["bad.csv, line 3", cause],
        );
    }
    assert!(place.sessions("p").is_empty());
}

#[test]
fn exports_read_back_and_a_second_import_changes_nothing() {
    let place = Place::with_project("");
    place.import(
        "p",
        "ana",
        "alignment",
        "x:1 y:1 TRUE, x:2 y:2 0, x:1 z:1 y",
    );
    place.import("p", "ben", "alignment", "y:1 x:1 1, x:2 y:2 N, x:1 z:1 no");
    assert!(
        place
            .import("p", "ben", "alignment", "x:1 y:1 yes")
            .contains("0 new, 0 changed, 1 as before")
    );
    assert_eq!(place.sessions("p").len(), 2);
    place.tells(
        1,
        "import p labels.tsv --as Ben --phase alignment",
        &["case or spacing", "`ben`"],
    );
    place.tells(0, "export p", &["1 open dispute"]);
    for format in ["jsonl", "csv", "tsv"] {
        place.run(&format!("init {format} p --annotators 1"));
        place.run(&format!("export p -o gold.{format}"));
        place.run(&format!(
            "import {format} gold.{format} --as kim --phase alignment"
        ));
        assert_eq!(
            place.rows(format, "a b aligned basis"),
            ["x:1 y:1 true single", "x:2 y:2 false single"]
        );
        place.run(&format!("export p --what judgments -o all.{format}"));
        assert!(
            place
                .run(&format!(
                    "import {format} all.{format} --as ben --phase alignment"
                ))
                .contains("3 new")
        );
    }
}

#[test]
fn an_export_never_replaces_the_projects_own_files() {
    let place = Place::with_project("");
    for file in ["p/corpus.jsonl", "p/sessions/gold.jsonl"] {
        place.tells(1, &format!("export p -o {file}"), &["its own records"]);
    }
    place.tells(0, "export p -o p/gold.jsonl", &["empty"]);
}

#[test]
fn an_undefined_kappa_is_null_with_its_reason() {
    let place = Place::with_project("");
    for person in ["ana", "ben"] {
        place.import("p", person, "alignment", "x:1 y:1 no");
    }
    let row = &place.json("agreement p")["pairwise"][0];
    assert_eq!(
        (&row["kappa"], &row["observed"]),
        (&json!(null), &json!(1.0))
    );
    assert!(row["reason"].as_str().unwrap().contains("both said no"));
    assert!(
        place
            .run("agreement p")
            .contains("Kappa is undefined: both said no")
    );
}

#[test]
fn a_torn_last_record_is_skipped_with_a_warning() {
    let place = Place::with_project("");
    place.import("p", "ana", "alignment", "x:1 y:1 yes");
    let session = &place.sessions("p")[0];
    place.write(session, place.read(session) + "{\"id\":\"half");
    place.tells(0, "status p", &["line 3", "incomplete"]);
    assert_eq!(place.json("status p")["candidates"], 1);
}

#[test]
fn copies_merge_and_a_foreign_session_is_refused() {
    let place = Place::with_project("");
    place.copy("p", "there");
    place.import("p", "ana", "alignment", "x:1 y:1 yes");
    place.import("there", "ana", "alignment", "x:1 y:1 no");
    place.copy("there/sessions", "p/sessions/sessions");
    place.copy("p/sessions", "there/sessions");
    assert_eq!(
        place.rows("p --what judgments", "label"),
        place.rows("there --what judgments", "label")
    );
    assert_eq!(place.json("status p")["conflicts"][0]["annotator"], "ana");

    place.run("init other news --lang en");
    place.copy("p/sessions", "other/sessions");
    place.tells(1, "status other", &["ana-", "another project"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let place = Place::new();
    place.write(
        "long.txt",
        (0..400)
            .map(|number| format!("Paragraph {number}.\n"))
            .collect::<String>(),
    );
    let mut child = place
        .command("pairs long.txt --lang en")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_simulation_traces_the_order_until_all_gold_is_found() {
    let place = Place::with_project("");
    place.write("gold.tsv", "a\tb\ny:1\tx:1\nx:2\ty:2\n");
    let result = place.json("simulate p --gold gold.tsv --trace trace.tsv");
    assert_eq!(
        ["pairs", "gold", "found"].map(|count| result[count].as_u64().unwrap()),
        [15, 2, 2]
    );
    let trace = place.read("trace.tsv");
    assert!(
        trace.starts_with("a\tb\tlabel\nx:1\ty:1\tyes\n") && trace.ends_with("x:2\ty:2\tyes\n"),
        "{trace}"
    );
    place.write("gold.tsv", "a\tb\nx:1\ty:1\nx:9\ty:2\n");
    place.tells(
        1,
        "simulate p --gold gold.tsv",
        &["gold.tsv, line 3", "x:9"],
    );
}
