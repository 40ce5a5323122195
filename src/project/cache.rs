//! The folder that can be deleted at any time, and that git ignores.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::disk;

pub const FOLDER: &str = "cache";

/// Makes the folder anew if it is missing, or if something else stands in its place.
pub fn ensure(root: &Path) -> io::Result<PathBuf> {
    let folder = root.join(FOLDER);
    if !folder.is_dir() {
        let _ = fs::remove_file(&folder);
        disk::ensure_folder(&folder)?;
    }
    Ok(folder)
}

/// Waits until no other command is replacing the project's files, and keeps them out while the
/// result lives.
/// Answers never wait for it. Where locks cannot be had, each file is still replaced whole.
pub fn lock_project(root: &Path) -> Option<File> {
    let file = File::create(ensure(root).ok()?.join("turn")).ok()?;
    if !disk::try_lock(&file).ok()? {
        file.lock().ok()?;
    }
    Some(file)
}

/// Whether the disk refuses locks, as some network shares do.
pub fn lacks_locks(root: &Path) -> bool {
    ensure(root)
        .and_then(|folder| File::create(folder.join("probe")))
        .is_ok_and(|file| disk::try_lock(&file).is_err())
}
