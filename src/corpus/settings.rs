//! How a corpus is split and paired, and how that is stored.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::text::{Language, ParagraphRule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// As --paragraphs parts them
    #[default]
    Paragraph,
    /// The sentences of each paragraph
    Sentence,
    /// Each line that is not blank, as it stands
    Line,
}

impl Unit {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Paragraph => "paragraph",
            Self::Sentence => "sentence",
            Self::Line => "line",
        }
    }
}

/// Which of a topic's pairs count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// Also the pairs within one document
    #[default]
    All,
    /// Only pairs from two documents
    CrossDocument,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredSettings", into = "StoredSettings")]
pub struct CorpusSettings {
    pub language: Language,
    pub unit: Unit,
    /// Nothing for the default rule.
    pub paragraphs: Option<ParagraphRule>,
    pub scope: Scope,
}

/// In format 1, `unit` is `paragraph` or `sentence`, and its first readers refuse any other.
/// So lines are stored as paragraphs, with a field that those readers ignore.
#[derive(Serialize, Deserialize)]
struct StoredSettings {
    language: Language,
    unit: Unit,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unit_is_line: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    paragraphs: Option<ParagraphRule>,
    scope: Scope,
}

impl From<StoredSettings> for CorpusSettings {
    fn from(
        StoredSettings {
            language,
            unit,
            unit_is_line,
            paragraphs,
            scope,
        }: StoredSettings,
    ) -> Self {
        Self {
            language,
            unit: if unit_is_line { Unit::Line } else { unit },
            paragraphs,
            scope,
        }
    }
}

impl From<CorpusSettings> for StoredSettings {
    fn from(
        CorpusSettings {
            language,
            unit,
            paragraphs,
            scope,
        }: CorpusSettings,
    ) -> Self {
        let unit_is_line = unit == Unit::Line;
        Self {
            language,
            unit: if unit_is_line { Unit::Paragraph } else { unit },
            unit_is_line,
            paragraphs,
            scope,
        }
    }
}
