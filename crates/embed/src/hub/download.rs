//! One file on its way into the cache. It takes its name only when it is whole.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::client::{Client, RemoteFile};
use crate::{ModelStep, Watcher};
use goldpair_core::error::{Cannot, Result};

const CHUNK_BYTES: usize = 1 << 18;
/// How often a broken connection is taken up again.
const RETRIES: usize = 4;

pub struct Download<'a> {
    pub client: &'a Client<'a>,
    pub name: &'a str,
    pub remote: &'a RemoteFile,
    pub watcher: &'a dyn Watcher,
}

impl Download<'_> {
    /// Goes on from what an earlier try left. The caller holds the blob's lock.
    pub fn to(&self, blob: &Path) -> Result<()> {
        let partial = blob.with_extension("incomplete");
        let opened = File::options().create(true).append(true).open(&partial);
        let mut file = opened.cannot("write to it", &partial)?;
        let mut breaks = 0;
        while let Some(cause) = self.append(&mut file, &partial)? {
            breaks += 1;
            if breaks > RETRIES {
                return Err(self.client.unreachable(cause));
            }
        }
        file.sync_all().cannot("write to it", &partial)?;
        drop(file);
        if !self.is_sound(&partial).cannot("read it", &partial)? {
            fs::remove_file(&partial).cannot("remove it", &partial)?;
            return Err(self
                .client
                .unreachable(format!("{} arrived damaged", self.name)));
        }
        fs::rename(&partial, blob).cannot("write it", blob)
    }

    /// Gives the cause if the connection broke before the end.
    fn append(&self, file: &mut File, path: &Path) -> Result<Option<String>> {
        let size = self.remote.size;
        let present = file.metadata().cannot("read it", path)?.len();
        if present >= size {
            return Ok(None);
        }
        let (mut body, mut done) = self.client.read(&self.remote.commit, self.name, present)?;
        if done < present {
            File::create(path).cannot("write to it", path)?;
        }
        let mut chunk = vec![0; CHUNK_BYTES];
        while done < size {
            let length = match body.read(&mut chunk) {
                Ok(0) => return Ok(Some("the connection was closed early".into())),
                Ok(length) => length,
                Err(cause) => return Ok(Some(cause.to_string())),
            };
            file.write_all(&chunk[..length])
                .cannot("write to it", path)?;
            done += length as u64;
            self.watcher.advance(ModelStep::Downloading, done, size)?;
        }
        Ok(None)
    }

    /// The tag of a large file is its SHA-256. Of a small one, only the size is checked.
    fn is_sound(&self, path: &Path) -> std::io::Result<bool> {
        let mut file = File::open(path)?;
        let has_size = file.metadata()?.len() == self.remote.size;
        if !has_size || self.remote.tag.len() != 64 {
            return Ok(has_size);
        }
        let mut hasher = Sha256::new();
        let mut chunk = vec![0; CHUNK_BYTES];
        while let length @ 1.. = file.read(&mut chunk)? {
            hasher.update(&chunk[..length]);
        }
        let digest: String = hasher
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Ok(digest == self.remote.tag)
    }
}
