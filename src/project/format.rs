//! The version that every stored file carries.

use serde::Deserialize;

use crate::error::{Error, Place, Result};

pub const FORMAT: u32 = 1;
const INSTALL_NEWER: &str = "Install a newer goldpair.";

/// Refuses a newer format before its other fields are read, since they may have changed.
pub fn check_format(json: &[u8], place: impl Fn() -> Place) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    match serde_json::from_slice(json) {
        Ok(Versioned { format }) if format > u64::from(FORMAT) => Err(Error::new(
            format!("it is in format {format}, and this goldpair reads up to format {FORMAT}"),
            INSTALL_NEWER,
        )
        .at(place())),
        _ => Ok(()),
    }
}

pub fn is_newer_format(error: &Error) -> bool {
    error.remedy == INSTALL_NEWER
}

pub const CONFLICT_MARKER: &str = "this is a conflict marker from git";

pub fn is_conflict_marker(line: &[u8]) -> bool {
    [b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||"]
        .iter()
        .any(|marker| line.starts_with(*marker))
}

/// What is wrong with one line of JSON, without the parser's position within it.
pub fn why_unreadable(line: &[u8], cause: &serde_json::Error) -> String {
    if is_conflict_marker(line) {
        return CONFLICT_MARKER.into();
    }
    let cause = cause.to_string();
    crate::text::phrase::shortened(
        cause
            .rsplit_once(" at line ")
            .map_or(&cause, |(what, _)| what),
    )
}
