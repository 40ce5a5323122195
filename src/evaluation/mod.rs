//! How good an automatic aligner is against the gold.

mod predictions;
mod score;

pub use predictions::read_predictions;
pub use score::Score;
