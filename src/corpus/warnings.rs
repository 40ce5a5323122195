//! Warnings of text that may not be split as its maker meant: one for each kind, however many
//! documents show it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::DocumentText;
use super::assemble::{DEFAULT_TOPIC, Part, clean_name};
use crate::error::Notices;
use crate::text::ParagraphRule;
use crate::text::phrase::{count, number, shortened};

const MAX_NAMED: usize = 5;
const QUOTED_WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SplitProblem {
    /// This rule seems to fit better than the default.
    Rule(ParagraphRule),
    UnmarkedParagraphs,
    LongSegment,
    BrokenSentence,
    Html,
}

impl SplitProblem {
    fn problem(self) -> &'static str {
        match self {
            Self::Rule(ParagraphRule::Lines) => "Lines that look like whole paragraphs were joined",
            Self::Rule(ParagraphRule::Indents) => {
                "Paragraphs that seem to begin at indents were not split there"
            }
            Self::Rule(ParagraphRule::BlankLines) => {
                "Text that looks wrapped was cut at every line"
            }
            Self::UnmarkedParagraphs => "What look like several wrapped paragraphs were joined",
            Self::LongSegment => "A segment is very long",
            Self::BrokenSentence => "A page break or a blank line falls inside a sentence",
            Self::Html => "HTML was kept as text",
        }
    }

    fn remedy(self) -> &'static str {
        match self {
            Self::Rule(ParagraphRule::Lines) => {
                "If each line is a paragraph, give --paragraphs lines; if not, --paragraphs \
                 blank-lines."
            }
            Self::Rule(ParagraphRule::Indents) => {
                "If an indent opens a paragraph, give --paragraphs indents."
            }
            Self::Rule(ParagraphRule::BlankLines) => {
                "Put blank lines between the paragraphs, or give --paragraphs blank-lines to \
                 join the lines. If each line is a paragraph, give --paragraphs lines."
            }
            Self::UnmarkedParagraphs => {
                "Put blank lines between them. If they are one paragraph, give --paragraphs \
                 blank-lines."
            }
            Self::LongSegment => {
                "Put blank lines between its paragraphs, or try another --paragraphs or --unit."
            }
            Self::BrokenSentence => {
                "Join the halves in the file, without any page number or header: no \
                 --paragraphs rule does that."
            }
            Self::Html => {
                "Save the text without it, with blank lines between paragraphs: no \
                 --paragraphs rule reads HTML."
            }
        }
    }
}

pub struct Finding {
    pub problem: SplitProblem,
    /// What to look for in the document.
    detail: Option<String>,
}

impl Finding {
    pub fn of_layout(problem: SplitProblem) -> Self {
        Self {
            problem,
            detail: None,
        }
    }

    pub fn html(tag: &str) -> Self {
        Self {
            problem: SplitProblem::Html,
            detail: Some(shortened(tag)),
        }
    }

    pub fn broken_sentence(before: &str) -> Self {
        let words: Vec<&str> = before.split_whitespace().collect();
        let ending = words[words.len().saturating_sub(QUOTED_WORDS)..].join(" ");
        Self {
            problem: SplitProblem::BrokenSentence,
            detail: Some(format!("after \"{}\"", shortened(&ending))),
        }
    }

    pub fn long_segment(segments: &[String], limit: usize) -> Option<Self> {
        let longest = segments
            .iter()
            .filter(|text| text.len() > limit)
            .map(|text| text.chars().count())
            .max()?;
        (longest > limit).then(|| Self {
            problem: SplitProblem::LongSegment,
            detail: Some(count(longest, "character")),
        })
    }
}

struct Case {
    topic: String,
    name: String,
    detail: Option<String>,
}

#[derive(Default)]
pub struct SplitWarnings(BTreeMap<SplitProblem, Vec<Case>>);

impl SplitWarnings {
    pub fn note(&mut self, part: &Part, findings: impl IntoIterator<Item = Finding>) {
        for Finding { problem, detail } in findings {
            let topic = clean_name(part.topic.as_deref().unwrap_or(DEFAULT_TOPIC));
            self.0.entry(problem).or_default().push(Case {
                topic,
                name: clean_name(&part.name),
                detail,
            });
        }
    }

    /// `texts` tell which documents came to be named `TOPIC/NAME`.
    pub fn report(self, texts: &[DocumentText], notices: &mut Notices) {
        if self.0.is_empty() {
            return;
        }
        let ids: FxHashSet<&str> = texts.iter().map(|text| text.id.as_str()).collect();
        for (problem, cases) in self.0 {
            let mut documents = FxHashSet::default();
            let mut named = Vec::new();
            for Case {
                topic,
                name,
                detail,
            } in cases
            {
                let id = Some(format!("{topic}/{name}"))
                    .filter(|id| ids.contains(id.as_str()))
                    .unwrap_or(name);
                if documents.insert(id.clone()) && named.len() < MAX_NAMED {
                    let detail = detail
                        .map(|detail| format!(" ({detail})"))
                        .unwrap_or_default();
                    named.push(format!("{}{detail}", shortened(&id)));
                }
            }
            let more = match documents.len() - named.len() {
                0 => String::new(),
                more => format!(" and {} more", number(more)),
            };
            notices.push(format!(
                "{} in {}{more}. {}",
                problem.problem(),
                named.join(", "),
                problem.remedy()
            ));
        }
    }
}
