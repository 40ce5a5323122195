//! A key answers only what could be seen, and the screen says why a key did nothing.

use crate::support::Place;

const SCREENING: &str = "annotate p --as sam --phase candidate";
/// Where the config is on Linux.
const CONFIG: &str = ".config/goldpair/config.toml";

#[test]
fn a_pair_takes_no_answer_before_its_time_on_view() {
    let place = Place::with_project("");
    let mut terminal = place.terminal_with_min_view(SCREENING, "65000");
    terminal.begin().press("ynyn").sees("Ignored").quit();
    assert_eq!(place.json("status p")["screened"], 0);
    assert_eq!(
        place
            .terminal_with_min_view(SCREENING, "soon")
            .sees("not a number of milliseconds")
            .ended(),
        1
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the config is elsewhere")]
fn the_config_sets_the_time_on_view_and_the_variable_overrides_it() {
    let place = Place::with_project("");
    place.write(CONFIG, "min_view_ms = 65000\n");
    place
        .terminal_with_min_view(SCREENING, "")
        .begin()
        .press("y")
        .sees("Ignored y")
        .quit();
    place
        .terminal(SCREENING)
        .begin()
        .press("ynyn")
        .sees("4 read")
        .quit();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the config is elsewhere")]
fn another_keyboard_layout_is_explained_and_can_be_set() {
    let place = Place::with_project("");
    place.write(CONFIG, "\n \n\n");
    place
        .terminal(SCREENING)
        .begin()
        .press("т")
        .sees("layout = \"russian\"")
        .press("ν")
        .sees("\"greek\"")
        .quit();
    assert_eq!(place.json("status p")["screened"], 0);

    place.write(CONFIG, "layout = 'russian'");
    let mut terminal = place.terminal(SCREENING);
    terminal.begin().answer("Н");
    terminal.press("снет").sees("Note: нет").quit();
    assert_eq!(place.rows("p --what judgments", "label"), ["yes"]);
}

#[test]
fn every_script_is_shown_as_it_is_stored() {
    for text in [
        "طالب مجلس الأمن بتسليم السلاح",
        "ｶﾞｽ ﾊﾟｲﾌﾟ ﾃﾞｰﾀ",
        "क्षेत्र में बिजली नहीं",
        "காலை மழை",
    ] {
        let place = Place::new();
        place.write("texts/x.txt", text);
        place.write("texts/y.txt", text);
        place.run("init p texts --lang en");
        let mut terminal = place.terminal(SCREENING);
        terminal
            .begin()
            .until(|screen| screen.matches(text).count() == 2)
            .press("n")
            .sees("finished");
        assert!(
            !terminal
                .screen()
                .contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii())
        );
    }
}
