//! Documents that cannot be read, and the way out for each.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::FormatReader;
use crate::input;
use goldpair_core::error::Error;

const SAVE_AS_DOCX: &str = "Open it in Word or LibreOffice, and save it as .docx.";

/// Their extensions, what they are, and the remedy.
const UNREADABLE: [(&[&str], &str, &str); 6] = [
    (&["doc"], "Word's old format", SAVE_AS_DOCX),
    (&["rtf"], "RTF", SAVE_AS_DOCX),
    (
        &["wpd", "wps", "sxw", "fodt"],
        "this word processor's format",
        SAVE_AS_DOCX,
    ),
    (&["pages"], "a Pages file", "Export it from Pages as .docx."),
    (
        &["mobi", "azw", "azw3", "fb2"],
        "this kind of e-book",
        "Convert it to .epub, with Calibre for example.",
    ),
    (
        &["ass", "ssa", "sbv", "ttml"],
        "this kind of subtitles",
        "Convert them to .srt, with Subtitle Edit for example.",
    ),
];

/// The error for a file whose extension is that of a document that no reader takes.
pub fn refusal(path: &Path) -> Option<Error> {
    let kind = input::kind(path);
    let (_, what, remedy) = UNREADABLE
        .iter()
        .find(|(extensions, ..)| extensions.contains(&kind.as_str()))?;
    Some(Error::new(format!("{what} cannot be read"), *remedy).in_file(path))
}

/// A better error for a file that failed, if its first bytes show that its name misleads.
pub fn told_by_content(path: &Path, reader: &FormatReader) -> Option<Error> {
    let mut start = Vec::new();
    // A pipe cannot be read twice.
    let file = path.is_file().then(|| File::open(path).ok())??;
    file.take(8).read_to_end(&mut start).ok()?;
    let named = reader.extensions[0];
    let (problem, remedy) = match start.as_slice() {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => (
            "it is in Word's old format, or locked with a password",
            "Open it in Word or LibreOffice, and save it as .docx with no password.",
        ),
        [b'{', b'\\', b'r', b't', b'f', ..] => ("it is RTF, whatever its name says", SAVE_AS_DOCX),
        [b'%', b'P', b'D', b'F', ..] if named != "pdf" => (
            "it is a PDF, whatever its name says",
            "End its name in .pdf.",
        ),
        [b'P', b'K', 3, 4, ..] if !["docx", "odt", "epub"].contains(&named) => (
            "it is a zip archive, whatever its name says",
            "If it is a document, end its name in .docx, .odt or .epub. Otherwise unpack it.",
        ),
        _ => return None,
    };
    Some(Error::new(problem, remedy))
}
