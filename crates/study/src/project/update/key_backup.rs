//! `keys.json`: the keys and the mends that the sources alone would not give again, in case the
//! corpus is lost.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::FormerDocument;
use super::identity::irregular_keys;
use crate::project::disk;
use crate::project::format::{FORMAT, check_format};
use crate::project::mending::{Mend, MendList};
use goldpair_core::corpus::Corpus;
use goldpair_core::error::{Cannot, Error, Place, Result};

pub const FILE: &str = "keys.json";

#[derive(Default, Serialize, Deserialize)]
pub struct KeyBackup {
    format: u32,
    pub documents: Vec<FormerDocument>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mends: Vec<Mend>,
}

/// Most projects never need the file, and get none.
pub fn write(root: &Path, sources: &Corpus, mends: &MendList) -> Result<()> {
    let documents = irregular_keys(sources.settings.scope, sources.document_texts());
    let path = root.join(FILE);
    if documents.is_empty() && mends.is_empty() && !path.exists() {
        return Ok(());
    }
    let backup = KeyBackup {
        format: FORMAT,
        documents,
        mends: mends.made.clone(),
    };
    let written = serde_json::to_vec(&backup).map_err(io::Error::from);
    (written.and_then(|bytes| disk::write(&path, &bytes))).cannot("write it", &path)
}

pub fn read(root: &Path) -> Result<KeyBackup> {
    let path = root.join(FILE);
    let bytes = match disk::read(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(KeyBackup::default()),
        bytes => bytes.cannot("read it", &path)?,
    };
    check_format(&bytes, || Place::file(&path))?;
    serde_json::from_slice(&bytes).map_err(|cause| {
        let problem = format!("it is damaged, so labels could land on other lines: {cause}");
        let remedy = "Restore it, or the project's corpus, from a copy of the project.";
        Error::new(problem, remedy).in_file(&path)
    })
}
