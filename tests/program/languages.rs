//! Words, sentences and languages.

use serde_json::json;

use crate::support::Place;

const TYPESET: &str = "The govern\u{ad}ment left the \u{fb02}ooded o\u{fb03}ce in Bris\u{200b}tol.";
const PLAIN: &str = "The government left the flooded office in Bristol.";

/// A place with `in.jsonl`, whose documents `x` and `y` have these paragraphs.
fn with_corpus(x: &[&str], y: &[&str]) -> Place {
    let place = Place::new();
    let rows = [
        json!({"id": "x", "paragraphs": x}),
        json!({"id": "y", "paragraphs": y}),
    ];
    place.write("in.jsonl", format!("{}\n{}\n", rows[0], rows[1]));
    place
}

fn shared_stems(language: &str, x: &str, y: &str) -> f64 {
    let table = with_corpus(&[x], &[y]).run(&format!(
        "pairs in.jsonl --lang {language} --filter stem-overlap"
    ));
    table
        .lines()
        .nth(1)
        .map_or(0.0, |row| row.split('\t').nth(2).unwrap().parse().unwrap())
}

#[test]
fn typesetting_hides_no_word_and_is_stored_as_it_is() {
    assert_eq!(shared_stems("en", TYPESET, PLAIN), 5.0);
    assert_eq!(shared_stems("ar", "ﺣﺮﻳﻖ الميـــناء", "حريق الميناء"), 2.0);
    assert_eq!(shared_stems("fa", "کتاب\u{200c}ها", "كتابها"), 1.0);

    let place = with_corpus(&[TYPESET], &[PLAIN]);
    place.run("init p in.jsonl --lang en");
    assert_eq!(place.rows("p --what segments", "text"), [TYPESET, PLAIN]);
}

#[test]
fn search_finds_a_typeset_word() {
    let place = with_corpus(&[TYPESET], &["Schools stayed shut."]);
    place.run("init p in.jsonl --lang en");
    let mut terminal = place.terminal("annotate p --as sam --phase candidate");
    terminal
        .begin()
        .press("/")
        .sees("2 paragraphs")
        .press("government office")
        .sees("1 paragraph");
}

#[test]
fn a_summary_takes_a_typeset_sentence_and_its_plain_copy_for_one() {
    let summaries =
        with_corpus(&[TYPESET], &[PLAIN]).json("summarize in.jsonl --lang en --method lead");
    assert_eq!(summaries[0]["text"], TYPESET);
}

#[test]
fn stop_words_join_no_pair_and_content_words_do() {
    assert_eq!(shared_stems("ro", "Apă și foc.", "Pâine și sare."), 0.0);
    assert_eq!(shared_stems("en", "Leeds won.", "York won."), 1.0);
    assert_eq!(shared_stems("en", "Leeds won.", "York won’t."), 0.0);
}

#[test]
fn sentences_become_segments() {
    for (language, expected) in [
        (
            "en",
            [
                "1. Close the gate.",
                "\"It opened in May.",
                "Crowds came.\"",
            ],
        ),
        (
            "de",
            [
                "Im 19. Jahrhundert war das anders.",
                "„Wir gehen.",
                "Es ist spät.“",
            ],
        ),
        ("es", ["Dijo que no.", "El puerto cerró.", "¿Por qué?"]),
    ] {
        let place = with_corpus(&[&expected.join(" ")], &["Fin."]);
        place.run(&format!(
            "init p in.jsonl --lang {language} --unit sentence"
        ));
        assert_eq!(
            place.rows("p --what segments", "text"),
            [&expected[..], &["Fin."]].concat()
        );
    }
}

#[test]
fn a_doubtful_language_is_pointed_out() {
    let place = with_corpus(&["O porto pechou."], &["Non hai barcos."]);
    place.tells(
        0,
        "init p in.jsonl",
        &["uncertain", "too little text", "--lang"],
    );
}

#[test]
fn a_blank_dictionary_holds_no_phrases() {
    let place = Place::with_project("");
    place.write("p/dictionary.tsv", "\n \n");
    place.run("doctor p");
}
