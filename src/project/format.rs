//! The version that every stored file carries.

use serde::Deserialize;

use crate::error::{Error, Place, Result};
use crate::judgment::Action;

/// Files stay in format 1 unless its readers would misread them, so that a team need not upgrade on
/// one day.
pub const FORMAT_1: u32 = 1;
/// Adds own labels, sides, given pairs, groups, machines and complete lists.
pub const FORMAT_2: u32 = 2;
pub const NEWEST_FORMAT: u32 = FORMAT_2;

const INSTALL_NEWER: &str = "Install a newer goldpair.";

/// The oldest format that can hold these actions.
pub fn format_for<'a>(mut actions: impl Iterator<Item = &'a Action>) -> u32 {
    if actions.any(Action::needs_format_2) {
        FORMAT_2
    } else {
        FORMAT_1
    }
}

/// Refuses a newer format before its other fields are read, since they may have changed.
pub fn check_format(json: &[u8], place: impl Fn() -> Place) -> Result<()> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    match serde_json::from_slice(json) {
        Ok(Versioned { format }) if format > u64::from(NEWEST_FORMAT) => Err(Error::new(
            format!(
                "it is in format {format}, and this goldpair reads up to format {NEWEST_FORMAT}"
            ),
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
