//! `corpus.jsonl`: the documents as segments, so that no later release splits them otherwise.

use std::io;
use std::path::Path;
use std::time::SystemTime;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::disk;
use super::format::{FORMAT, check_format, why_unreadable};
use super::mending::MendList;
use super::update::{FormerDocument, FormerSentences};
use goldpair_core::corpus::{Corpus, CorpusSettings, DocumentText};
use goldpair_core::error::{Cause, Error, Place, Result};

pub const FILE: &str = "corpus.jsonl";
const RESTORE: &str = "Restore the file from a copy of the project, or from its sources with `goldpair \
     update PROJECT CORPUS...`.";

#[derive(Serialize, Deserialize)]
struct CorpusHeader {
    format: u32,
    /// Shows a file that was cut short.
    documents: usize,
    #[serde(flatten)]
    history: UpdateHistory,
}

/// What updates have left behind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UpdateHistory {
    /// How many there were.
    pub revision: u64,
    /// The documents that they took out, which get their names back if they return.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<RemovedDocument>,
    /// The keys of the documents that they took out, which get their labels back if they return.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former_documents: Vec<FormerDocument>,
    /// The sentences that they took out, which are cut as before if their text returns.
    #[serde(skip_serializing_if = "FormerSentences::is_empty")]
    pub former_sentences: FormerSentences,
    /// What the lead has mended on the screen, which each update makes again.
    #[serde(skip_serializing_if = "MendList::is_empty")]
    pub mends: MendList,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemovedDocument {
    pub topic: String,
    pub id: String,
}

/// A file's length and time, by which a change is noticed.
pub type SizeAndTime = (u64, SystemTime);

pub fn size_and_time(root: &Path) -> Option<SizeAndTime> {
    let file = root.join(FILE).metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Whether the file is gone or damaged, and not merely newer or out of reach.
pub fn is_lost(root: &Path, settings: &CorpusSettings) -> bool {
    read(root, settings.clone()).is_err_and(|error| error.cause == Cause::LostCorpus)
}

pub fn write(root: &Path, corpus: &Corpus, history: &UpdateHistory) -> io::Result<()> {
    let header = CorpusHeader {
        format: FORMAT,
        documents: corpus.documents().len(),
        history: history.clone(),
    };
    let mut bytes = serde_json::to_vec(&header)?;
    for text in corpus.document_texts() {
        bytes.push(b'\n');
        serde_json::to_writer(&mut bytes, &text)?;
    }
    bytes.push(b'\n');
    disk::write(&root.join(FILE), &bytes)
}

pub fn read(root: &Path, settings: CorpusSettings) -> Result<(Corpus, UpdateHistory)> {
    let path = root.join(FILE);
    let bytes = disk::read(&path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::new("the project's corpus is missing", RESTORE)
            .because(Cause::LostCorpus)
            .in_file(&path),
        _ => Error::io("read it", &path, &cause),
    })?;
    let damaged = |line: usize, why: String| {
        Error::new(format!("the project's corpus is damaged: {why}"), RESTORE)
            .because(Cause::LostCorpus)
            .at(Place::line(&path, line))
    };
    let mut lines = (1..)
        .zip(bytes.split(|&byte| byte == b'\n'))
        .filter(|(_, line)| !line.trim_ascii().is_empty());
    let (_, first) = lines.next().unwrap_or_default();
    check_format(first, || Place::file(&path))?;
    let header: CorpusHeader =
        serde_json::from_slice(first).map_err(|cause| damaged(1, why_unreadable(first, &cause)))?;
    let text_of = |(number, line)| {
        serde_json::from_slice(line).map_err(|cause| damaged(number, why_unreadable(line, &cause)))
    };
    let texts = lines.map(text_of).collect::<Result<Vec<DocumentText>>>()?;
    if texts.len() != header.documents {
        return Err(damaged(
            1,
            format!(
                "it should hold {} documents, and holds {}",
                header.documents,
                texts.len()
            ),
        ));
    }
    Ok((
        checked(settings, texts).map_err(|why| damaged(1, why))?,
        header.history,
    ))
}

/// A corpus of stored documents, unless it breaks what the rest of the program relies on.
pub fn checked(
    settings: CorpusSettings,
    texts: Vec<DocumentText>,
) -> std::result::Result<Corpus, String> {
    let mut names = FxHashSet::default();
    let mut origins = FxHashSet::default();
    match texts.iter().find(|text| {
        !names.insert(&text.id) || !origins.insert(text.origin()) || text.segments.is_empty()
    }) {
        Some(text) if text.segments.is_empty() => {
            Err(format!("document `{}` has no text", text.id))
        }
        Some(text) => Err(format!("two documents are named `{}`", text.id)),
        None if texts.is_empty() => Err("it holds no document".into()),
        None => Some(Corpus::new(settings, texts))
            .filter(Corpus::sides_are_whole)
            .ok_or_else(|| "a topic lacks part of a side".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_that_has_lost_its_side_is_damage() {
        let corpus = Corpus::of_sides(&[("t", &["Ja."], &["Yes."])]);
        let mut texts = Vec::from_iter(corpus.document_texts());
        assert!(checked(corpus.settings.clone(), texts.clone()).is_ok());
        texts[0].side = None;
        let why = checked(corpus.settings.clone(), texts).err();
        assert_eq!(why.as_deref(), Some("a topic lacks part of a side"));
    }
}
