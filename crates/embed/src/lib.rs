//! What does a sentence-embedding model make of this corpus? This is the only crate that uses the
//! network.

mod choice;
mod hub;
mod matrix;
mod model;
mod progress;
mod scores;
mod source;
mod vector_cache;

pub use choice::{MODEL_FOR_WORDS, default_model};
pub use hub::HubSettings;
pub use model::{Model, ModelFiles};
pub use progress::{ModelStep, Unwatched, Watcher};
pub use scores::{CorpusScores, score_corpus};
pub use source::ModelSource;
