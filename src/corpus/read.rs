//! From the paths that a user names to a corpus.

use std::path::PathBuf;

use super::assemble::{Part, assemble};
use super::order::in_natural_order;
use super::parts::Parts;
use super::split::LONG_SEGMENT_CHARS;
use super::warnings::Finding;
use super::{Columns, Corpus, CorpusSettings, DocumentText, Scope, Unit, encodings, files, table};
use crate::error::{Cannot, Error, Notices, Result};
use crate::input::{self, Encoding};
use crate::text::{Language, ParagraphRule, sentences};

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Detected when not given.
    pub language: Option<Language>,
    pub unit: Unit,
    /// Nothing for the default rule.
    pub paragraphs: Option<ParagraphRule>,
    pub scope: Scope,
    pub encoding: Encoding,
    pub columns: Columns,
}

pub fn read(paths: &[PathBuf], options: &ReadOptions, notices: &mut Notices) -> Result<Corpus> {
    let mut parts = read_parts(paths, options, notices)?;
    let settings = settings_of(&parts, options, notices);
    if options.unit == Unit::Sentence {
        let Parts {
            all, mut warnings, ..
        } = std::mem::replace(&mut parts, Parts::of_segments());
        for mut part in all {
            part.paragraphs = split_into_sentences(&part.paragraphs, &settings.language);
            warnings.note(
                &part,
                Finding::long_segment(&part.paragraphs, LONG_SEGMENT_CHARS),
            );
            parts.push(part)?;
        }
        parts.warnings = warnings;
    }
    corpus_of(parts, settings, notices)?.within_limits()
}

/// As `read`, but paragraphs that are to be split into sentences are left whole, for `update` to
/// split.
pub fn read_paragraphs(
    paths: &[PathBuf],
    options: &ReadOptions,
    notices: &mut Notices,
) -> Result<Corpus> {
    if options.unit != Unit::Sentence {
        return read(paths, options, notices);
    }
    let parts = read_parts(paths, options, notices)?;
    let settings = CorpusSettings {
        unit: Unit::Paragraph,
        ..settings_of(&parts, options, notices)
    };
    corpus_of(parts, settings, notices)
}

fn settings_of(parts: &Parts, options: &ReadOptions, notices: &mut Notices) -> CorpusSettings {
    let language = options
        .language
        .clone()
        .unwrap_or_else(|| detect_language(&parts.all, notices));
    let paragraphs = options.paragraphs.filter(|_| options.unit != Unit::Line);
    CorpusSettings {
        language,
        unit: options.unit,
        paragraphs,
        scope: options.scope,
    }
}

fn corpus_of(parts: Parts, settings: CorpusSettings, notices: &mut Notices) -> Result<Corpus> {
    let texts = assemble(parts.all, notices)?;
    parts.warnings.report(&texts, notices);
    Ok(Corpus::new(settings, texts))
}

fn read_parts(paths: &[PathBuf], options: &ReadOptions, notices: &mut Notices) -> Result<Parts> {
    if options.unit == Unit::Line
        && options
            .paragraphs
            .is_some_and(|rule| rule != ParagraphRule::Lines)
    {
        return Err(Error::usage(
            "--unit line takes each line as it stands, and joins none",
            "Leave out --paragraphs.",
        ));
    }
    let paths = in_natural_order(paths);
    read_each(&paths, options, notices)
        .map_err(|error| encodings::list_all_mismatches(error, &paths, options.encoding))
}

fn read_each(paths: &[PathBuf], options: &ReadOptions, notices: &mut Notices) -> Result<Parts> {
    let mut parts = Parts::before_splitting_into(options.unit, options.paragraphs);
    let mut seen = std::collections::HashSet::new();
    for path in paths {
        let count = parts.all.len();
        let is_folder = path.metadata().cannot("read it", path)?.is_dir();
        if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            notices.push(format!(
                "{} is named twice, and was read once.",
                path.display()
            ));
            continue;
        }
        if is_folder {
            files::read_folder(path, options.encoding, &mut parts, notices)?;
        } else if input::is_table(path)
            || matches!(input::kind(path).as_str(), "xls" | "ods" | "numbers")
        {
            table::read(path, options, &mut parts, notices)?;
        } else if files::is_text(path) {
            parts.add(files::read_file(path, None, options.encoding)?)?;
        } else {
            let remedy = "Give .txt or .md files, a folder of them, or a .jsonl, .json, .csv, .tsv or \
                 .xlsx file.";
            return Err(Error::new("its extension is not that of a corpus", remedy).in_file(path));
        }
        if parts.all[count..]
            .iter()
            .all(|part| part.paragraphs.is_empty())
        {
            return Err(Error::new(
                "there is no text in it",
                "Add the documents, or leave it out.",
            )
            .in_file(path));
        }
    }
    Ok(parts)
}

impl Corpus {
    /// The same text under other settings, for a project that stands in for a corpus.
    pub fn with_settings(&self, settings: CorpusSettings) -> Result<Self> {
        let held = self.settings.unit;
        let asked = settings.unit;
        let remedy = "Give the original corpus files.";
        if held != asked && asked != Unit::Sentence {
            let problem = format!(
                "the project holds {}s, and its {}s are not kept",
                held.noun(),
                asked.noun()
            );
            return Err(Error::new(problem, remedy));
        }
        if settings.paragraphs != self.settings.paragraphs {
            return Err(Error::new(
                "the project's text is split already, so --paragraphs cannot apply",
                remedy,
            ));
        }
        let mut texts: Vec<DocumentText> = self.document_texts().collect();
        if held != asked {
            for text in &mut texts {
                text.segments = split_into_sentences(&text.segments, &settings.language);
            }
        }
        Self::new(settings, texts).within_limits()
    }
}

fn split_into_sentences(paragraphs: &[String], language: &Language) -> Vec<String> {
    paragraphs
        .iter()
        .flat_map(|paragraph| sentences(paragraph, language))
        .map(str::to_owned)
        .collect()
}

fn detect_language(parts: &[Part], notices: &mut Notices) -> Language {
    let documents: Vec<(&str, &[String])> = parts
        .iter()
        .map(|part| (&*part.name, &*part.paragraphs))
        .collect();
    let detection = Language::of_documents(&documents);
    notices.extend(detection.warning());
    detection.language
}
