//! `guidelines.md`, which the lead may edit at any time.

use std::path::Path;

use crate::error::Result;
use crate::input::read_optional_text;
use crate::text::fingerprint;

pub(super) const FILE: &str = "guidelines.md";
pub(super) const DEFAULT: &str = include_str!("../../assets/guidelines.md");

#[derive(Clone, Debug)]
pub struct Guidelines {
    pub text: String,
    /// Saved with each answer.
    pub version: String,
}

impl Guidelines {
    /// The default stands in for a file that was deleted or emptied.
    pub fn read(root: &Path) -> Result<Self> {
        let written = read_optional_text(&root.join(FILE)).map_err(|mut error| {
            error.remedy =
                "Save the guidelines as UTF-8 text, or delete the file to get the default.".into();
            error
        })?;
        let text = written.unwrap_or_else(|| DEFAULT.to_owned());
        Ok(Self {
            version: fingerprint(&text)[..8].to_owned(),
            text,
        })
    }
}
