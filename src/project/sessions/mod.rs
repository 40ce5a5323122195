//! The saved sittings: append-only files with one writer each.

mod listing;
pub mod name;
mod parse;
mod reader;
pub mod recovery;
mod verbatim;
mod writer;

use serde::{Deserialize, Serialize};

pub use listing::Listing;
pub use parse::{check_label, foreign, is_torn, tidy};
pub use reader::Reader;
pub use verbatim::{Verbatim, by_author, read_verbatim, store};
pub use writer::Writer;

use crate::judgment::Name;

pub const FOLDER: &str = "sessions";

/// A session's first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    format: u32,
    pub project: String,
    pub annotator: Name,
}
