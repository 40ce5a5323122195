//! How the front end follows long work, and ends it early.

use goldpair_core::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelStep {
    /// Counted in bytes.
    Downloading,
    /// Counted in texts.
    Embedding,
    /// Counted in segments.
    Comparing,
}

pub trait Watcher: Sync {
    /// Something that the user should know before it happens.
    fn announce(&self, _message: &str) {}

    fn show(&self, _stage: ModelStep, _done: u64, _total: u64) {}

    fn wants_to_stop(&self) -> bool {
        false
    }

    /// Shows the progress, and fails if the work is to end here.
    fn advance(&self, stage: ModelStep, done: u64, total: u64) -> Result<()> {
        self.show(stage, done, total);
        if self.wants_to_stop() {
            return Err(Error::new(
                "the model was stopped",
                "`goldpair embed` goes on from here.",
            ));
        }
        Ok(())
    }
}

pub struct Unwatched;

impl Watcher for Unwatched {}
