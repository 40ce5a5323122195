//! How a corpus is split and paired, and how that is stored.

use serde::{Deserialize, Serialize};

use super::Side;
use goldpair_text::{Language, ParagraphRule};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// As the rule for paragraphs parts them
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
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// Also the pairs within one document
    #[default]
    All,
    /// Only pairs from two documents
    CrossDocument,
    /// Each left segment with each right one
    Sides,
    /// Each left segment with the right one of its row
    Given,
}

impl Scope {
    /// The others follow from how the corpus is given.
    pub const CHOSEN: [Self; 2] = [Self::All, Self::CrossDocument];

    pub fn has_sides(self) -> bool {
        matches!(self, Self::Sides | Self::Given)
    }

    /// How many documents are followed together through an update or a mend. A given pair is one
    /// line, of which each side's document has a half.
    pub fn documents_in_step(self) -> usize {
        if self == Self::Given { 2 } else { 1 }
    }

    /// Which pairs it takes in, as the end of a sentence about them.
    pub fn words(self) -> &'static str {
        match self {
            Self::All => "within a topic",
            Self::CrossDocument => "across the documents of a topic",
            Self::Sides => "between the left and the right side of a topic",
            Self::Given => "as given in a table",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CorpusSettings {
    pub language: Language,
    /// That of the right side, if it has another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub right_language: Option<Language>,
    pub unit: Unit,
    /// Nothing if each document's layout decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paragraphs: Option<ParagraphRule>,
    pub scope: Scope,
}

impl CorpusSettings {
    pub fn language_on(&self, side: Side) -> &Language {
        let right = self.right_language.as_ref().filter(|_| side == Side::Right);
        right.unwrap_or(&self.language)
    }

    pub fn languages(&self) -> impl Iterator<Item = &Language> {
        std::iter::once(&self.language).chain(&self.right_language)
    }

    pub fn languages_in_words(&self) -> String {
        self.languages()
            .map(Language::to_string)
            .collect::<Vec<_>>()
            .join(" and ")
    }
}
