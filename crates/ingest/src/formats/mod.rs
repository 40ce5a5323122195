//! The text of a document, however it was saved. Each format is a file and a row of `READERS`.

mod archive;
mod cues;
mod docx;
mod epub;
mod html;
mod odt;
mod paragraphs;
mod pdf;
mod srt;
mod unreadable;
mod vtt;
pub(crate) mod xml;

use std::path::Path;

pub(crate) use paragraphs::without_line_breaks;
pub use unreadable::refusal;

use crate::input::{self, Encoding};
use goldpair_core::corpus::CueTime;
use goldpair_core::error::{Error, Notices, Result};
use goldpair_text::unless_it_panics;

pub struct FormatReader {
    /// As the help names it.
    pub name: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    read: fn(&Path, Encoding) -> Result<RawText>,
}

pub const READERS: [FormatReader; 9] = [
    reader("plain text", &["txt", "text"], plain_text),
    reader("Markdown", &["md", "markdown"], markdown),
    reader("Word", &["docx", "docm"], docx::read),
    reader("OpenDocument", &["odt"], odt::read),
    reader("HTML", &["html", "htm", "xhtml"], html::read),
    reader("EPUB", &["epub"], epub::read),
    reader("PDF", &["pdf"], pdf::read),
    reader("SubRip", &["srt"], srt::read),
    reader("WebVTT", &["vtt"], vtt::read),
];

const fn reader(
    name: &'static str,
    extensions: &'static [&'static str],
    read: fn(&Path, Encoding) -> Result<RawText>,
) -> FormatReader {
    FormatReader {
        name,
        extensions,
        read,
    }
}

pub enum RawText {
    Text(String),
    Markdown(String),
    /// Paragraphs that are parted already.
    List(Vec<String>),
    Formatted(FormattedText),
}

/// What a file holds whose format says where each paragraph ends.
#[derive(Default)]
pub struct FormattedText {
    pub title: Option<String>,
    /// A line feed in one is a line break that the author made.
    pub paragraphs: Vec<String>,
    /// Of subtitles: one for each paragraph.
    pub times: Vec<CueTime>,
    /// What the file holds that could not be taken.
    pub remarks: Vec<String>,
}

impl From<Vec<String>> for RawText {
    fn from(paragraphs: Vec<String>) -> Self {
        Self::Formatted(FormattedText {
            paragraphs,
            ..FormattedText::default()
        })
    }
}

fn plain_text(path: &Path, encoding: Encoding) -> Result<RawText> {
    encoding.read_with_lone_returns(path).map(RawText::Text)
}

fn markdown(path: &Path, encoding: Encoding) -> Result<RawText> {
    encoding.read_with_lone_returns(path).map(RawText::Markdown)
}

fn reader_of(path: &Path) -> Option<&'static FormatReader> {
    let kind = input::kind(path);
    READERS
        .iter()
        .find(|reader| reader.extensions.contains(&kind.as_str()))
}

pub fn is_document(path: &Path) -> bool {
    reader_of(path).is_some()
}

/// `.txt, .md, … or .vtt`, for the help and for errors.
pub fn extensions_in_words() -> String {
    let [others @ .., last] = READERS.map(|reader| format!(".{}", reader.extensions[0]));
    format!("{} or {last}", others.join(", "))
}

/// A file whose extension is no reader's is read as plain text.
pub fn read(path: &Path, encoding: Encoding, notices: &mut Notices) -> Result<RawText> {
    if let Some(error) = refusal(path) {
        return Err(error);
    }
    let reader = reader_of(path).unwrap_or(&READERS[0]);
    let outcome = unless_it_panics(|| (reader.read)(path, encoding))
        .unwrap_or_else(|| Err(damaged(reader.name, "its parser gave up")));
    let text = outcome.map_err(|error| {
        let error = unreadable::told_by_content(path, reader).unwrap_or(error);
        match error.place {
            Some(_) => error,
            None => error.in_file(path),
        }
    })?;
    if let RawText::Formatted(formatted) = &text {
        if formatted.paragraphs.is_empty() {
            let remedy = "Leave it out. If its text is in pictures, run OCR on them first.";
            return Err(Error::new("there is no text in it", remedy).in_file(path));
        }
        let remarks = formatted.remarks.iter();
        notices.extend(remarks.map(|remark| format!("{}: {remark}", path.display())));
    }
    Ok(text)
}

fn damaged(format: &str, why: impl std::fmt::Display) -> Error {
    Error::new(
        format!("this {format} file is damaged or cut short: {why}"),
        "Fetch it again, or open it and save it anew.",
    )
}
