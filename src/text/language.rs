//! Which language a corpus is in, and which tools exist for it.

mod detect;

use std::fmt;
use std::str::{FromStr, SplitWhitespace};

use rust_stemmers::Algorithm;
use serde::{Deserialize, Serialize};

/// A lower-case ISO 639 code: two letters where the language has such a code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Language(String);

impl Language {
    pub fn code(&self) -> &str {
        &self.0
    }

    fn from_code(code: &str) -> Self {
        // Individual languages, and older codes, whose tools go by another code.
        let code = match code {
            "cmn" | "chi" => "zh",
            "pes" | "per" => "fa",
            "arb" => "ar",
            "nob" | "nb" | "nno" | "nn" => "no",
            "iw" => "he",
            "cze" => "cs",
            "gre" => "el",
            "ger" => "de",
            "fre" => "fr",
            "dut" => "nl",
            other => other,
        };
        Self(
            isolang::Language::from_639_3(code)
                .and_then(|known| known.to_639_1())
                .unwrap_or(code)
                .to_owned(),
        )
    }

    fn name(&self) -> Option<&'static str> {
        let known = isolang::Language::from_639_1(&self.0)
            .or_else(|| isolang::Language::from_639_3(&self.0))?;
        Some(if self.0 == "el" {
            "Greek"
        } else {
            known.to_name()
        })
    }

    pub(super) fn stemmer(&self) -> Option<Algorithm> {
        use Algorithm::*;
        Some(match self.code() {
            "ar" => Arabic,
            "da" => Danish,
            "de" => German,
            "el" => Greek,
            "en" => English,
            "es" => Spanish,
            "fi" => Finnish,
            "fr" => French,
            "hu" => Hungarian,
            "it" => Italian,
            "nl" => Dutch,
            "no" => Norwegian,
            "pt" => Portuguese,
            "ro" => Romanian,
            "ru" => Russian,
            "sv" => Swedish,
            "ta" => Tamil,
            "tr" => Turkish,
            _ => return None,
        })
    }

    pub(super) fn stop_words(&self) -> Option<&'static [&'static str]> {
        stop_words::lookup(self.code())
    }

    /// This language's words in an asset of `word_lists`.
    pub(super) fn words_in(&self, asset: &'static str) -> impl Iterator<Item = &'static str> {
        word_lists(asset)
            .filter(|(code, _)| *code == self.code())
            .flat_map(|(_, words)| words)
    }

    /// What the filters must do without in this language, if anything.
    pub fn shortfall(&self) -> Option<String> {
        let (lacks, effect) = match (self.stemmer(), self.stop_words()) {
            (Some(_), Some(_)) => return None,
            (None, Some(_)) => ("no stemmer", "words are compared whole"),
            (Some(_), None) => ("no stop list", "common words count too"),
            (None, None) => (
                "no stemmer and no stop list",
                "words are compared whole and common words count too",
            ),
        };
        Some(format!("There is {lacks} for {self}, so {effect}."))
    }
}

/// The lines of an asset that read `code: word word ...`.
pub(super) fn word_lists(
    asset: &'static str,
) -> impl Iterator<Item = (&'static str, SplitWhitespace<'static>)> {
    let lines = asset.lines().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| line.split_once(':'))
        .map(|(code, words)| (code, words.split_whitespace()))
}

impl FromStr for Language {
    type Err = String;

    /// Takes `en`, `EN`, `eng`, `en-GB`, `en_US.UTF-8` or `English`.
    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim().to_lowercase();
        let code = typed.split(['-', '_']).next().unwrap_or_default();
        if (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Ok(Self::from_code(code));
        }
        let named = if typed == "greek" {
            Some(isolang::Language::Ell)
        } else {
            isolang::Language::from_name_lowercase(&typed)
        };
        named
            .map(|known| Self::from_code(known.to_639_3()))
            .ok_or_else(|| "give an ISO 639 code, such as en, cs or zh".into())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({})",
            self.name().unwrap_or("an unknown language"),
            self.0
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_named_in_many_ways() {
        for (typed, code) in [
            ("EN", "en"),
            ("eng", "en"),
            ("en_US.UTF-8", "en"),
            ("Czech", "cs"),
            ("greek", "el"),
            ("zh-Hans", "zh"),
            ("nb", "no"),
            ("xx", "xx"),
        ] {
            assert_eq!(typed.parse::<Language>().unwrap().code(), code, "{typed}");
        }
        assert!("english!".parse::<Language>().is_err());
    }

    #[test]
    fn missing_tools_are_named() {
        let shortfall = |code: &str| code.parse::<Language>().unwrap().shortfall();
        assert_eq!(shortfall("en"), None);
        assert!(shortfall("he").unwrap().contains("no stemmer for Hebrew"));
        assert!(
            shortfall("cs")
                .unwrap()
                .contains("no stemmer and no stop list")
        );
    }
}
