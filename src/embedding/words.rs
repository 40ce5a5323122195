//! For linking words: the cosine of each left token with each right one.

use std::ops::Range;
use std::time::{Duration, Instant};

use goldpair_core::corpus::{Pair, Side};
use goldpair_core::error::Result;
use goldpair_embed::{Model, ModelFiles, ModelStep, Watcher};
use goldpair_study::project::{Project, TokenSimilarities};

/// So many pairs for each thread are embedded between two looks at the clock.
const STEP_PAIRS: usize = 48;
/// Saving rewrites the whole file.
const SAVE_EVERY: Duration = Duration::from_secs(10);

/// Does the pairs that this model has not done yet, and gives their number.
pub fn embed_words(
    project: &Project,
    model_name: &str,
    files: &ModelFiles,
    watcher: &dyn Watcher,
) -> Result<usize> {
    let tokens_of = |&pair: &Pair| project.ledger.word_links().tokens(pair);
    let mut similarities = TokenSimilarities::to_continue(&project.root, model_name);
    let pairs = project.corpus.given_pairs();
    let missing: Vec<Pair> = pairs
        .filter(|pair| !similarities.has(&tokens_of(pair)))
        .collect();
    if missing.is_empty() {
        return Ok(0);
    }
    let total = 2 * missing.len() as u64;
    watcher.advance(ModelStep::Embedding, 0, total)?;
    let model = Model::load(files)?;
    let mut done = 0;
    let mut saved = Instant::now();
    for step in missing.chunks(STEP_PAIRS * rayon::current_num_threads()) {
        let pairs: Vec<_> = step.iter().map(tokens_of).collect();
        let mut sides: Vec<(&str, Vec<Range<usize>>)> = Vec::new();
        for tokens in &pairs {
            sides.extend(Side::BOTH.map(|side| {
                let spans = tokens.spans(side).iter().map(|&[start, end]| start..end);
                (tokens.text(side), spans.collect())
            }));
        }
        let texts: Vec<_> = sides
            .iter()
            .map(|(text, spans)| (*text, spans.as_slice()))
            .collect();
        let vectors = model.token_vectors(&texts)?;
        for (tokens, [left, right]) in pairs.iter().zip(vectors.as_chunks().0) {
            let cosines = left
                .iter()
                .flat_map(|one| right.iter().map(move |other| dot(one, other)));
            similarities.insert(tokens, cosines);
        }
        done += texts.len() as u64;
        if done == total || saved.elapsed() >= SAVE_EVERY || watcher.wants_to_stop() {
            similarities.save(&project.root)?;
            saved = Instant::now();
        }
        watcher.advance(ModelStep::Embedding, done, total)?;
    }
    Ok(missing.len())
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(x, y)| x * y).sum()
}
