//! The built-in project, about an invented event.

use std::path::{Path, PathBuf};

use super::places::data_folder;
use super::{Settings, StudySettings, create, is_project};
use crate::corpus::{Corpus, CorpusSettings, DocumentText, Scope, Unit};
use crate::error::{Error, Result};
use crate::ranking::{Cutoff, Filter};

pub const DEMO_PERSON: &str = "you";
/// Fixed, so that the embedded sessions belong to every copy.
const ID: &str = "goldpair-demo-1";
const CORPUS: &str = include_str!("../../assets/demo/corpus.jsonl");
const SESSIONS: [(&str, &str); 2] = [
    (
        "demo-screening.jsonl",
        include_str!("../../sessions/demo-screening.jsonl"),
    ),
    (
        "demo-verdicts.jsonl",
        include_str!("../../sessions/demo-verdicts.jsonl"),
    ),
];

impl Settings {
    pub fn is_demo(&self) -> bool {
        self.id == ID
    }
}

/// The newest copy of the demo, or a new one if there is none or a `fresh` one is asked for.
/// Older copies stay, since they hold somebody's answers.
pub fn demo(fresh: bool) -> Result<PathBuf> {
    let folder = data_folder().unwrap_or_else(std::env::temp_dir);
    let copy = |number: u32| {
        folder.join(if number == 1 {
            "demo".into()
        } else {
            format!("demo-{number}")
        })
    };
    let free = (1..).find(|&number| !copy(number).exists()).unwrap_or(1);
    if !fresh && free > 1 && is_project(&copy(free - 1)) {
        return Ok(copy(free - 1));
    }
    create_demo(&copy(free)).map(|()| copy(free))
}

pub fn create_demo(root: &Path) -> Result<()> {
    let broken = |cause: String| {
        Error::new(
            format!("the built-in demo is damaged: {cause}"),
            "Install goldpair again.",
        )
    };
    let texts = CORPUS
        .lines()
        .map(serde_json::from_str)
        .collect::<serde_json::Result<Vec<DocumentText>>>();
    let corpus = CorpusSettings {
        language: "en".parse().map_err(broken)?,
        unit: Unit::Paragraph,
        paragraphs: None,
        scope: Scope::CrossDocument,
    };
    // A hard filter gives the screening an end that is a few pairs away.
    let study = StudySettings {
        cutoff: Cutoff::new(Filter::TfidfCosine, Some(0.03))?,
        ..StudySettings::default()
    };
    let mut settings = Settings::new(corpus.clone(), study);
    settings.id = ID.into();
    create(
        root,
        &settings,
        &Corpus::new(corpus, texts.map_err(|cause| broken(cause.to_string()))?),
        &SESSIONS,
    )
}
