//! A sentence-embedding model in memory.

mod config;
mod encoder;
mod files;
mod kernels;
mod token_vectors;
mod weights;

use std::path::PathBuf;

use rayon::prelude::*;
use tokenizers::{Encoding, PostProcessor, Tokenizer, TruncationDirection};

pub use files::ModelFiles;

use crate::matrix::normalize;
use config::Pooling;
use encoder::Encoder;
use files::damaged;
use goldpair_core::error::{Error, Result};
use weights::{Linear, Tensors};

/// A batch of about this many tokens keeps the products efficient, and its numbers in the
/// processor's cache.
const BATCH_TOKENS: usize = 768;

pub struct Model {
    tokenizer: Tokenizer,
    tokenizer_path: PathBuf,
    weights_path: PathBuf,
    /// How many of a text's tokens fit beside the special ones.
    room: usize,
    lowers_case: bool,
    prompt: String,
    encoder: Encoder,
    pooling: Pooling,
    dense: Vec<DenseLayer>,
}

struct DenseLayer {
    linear: Linear,
    has_tanh: bool,
}

impl Model {
    pub fn load(files: &ModelFiles) -> Result<Self> {
        let (tokenizer, encoder) = rayon::join(|| load_tokenizer(files), || Encoder::load(files));
        let tokenizer = tokenizer?;
        let special = tokenizer
            .get_post_processor()
            .map_or(0, |processor| processor.added_tokens(false));
        if files.max_tokens <= special {
            return Err(damaged(
                &files.tokenizer,
                "the model's length limit leaves no room for text",
            ));
        }
        let mut width = files.encoder.hidden_size;
        let mut dense = Vec::new();
        for layer in &files.dense {
            if layer.config.in_features != width || layer.config.out_features == 0 {
                return Err(damaged(
                    &layer.weights,
                    "it does not fit the layer before it",
                ));
            }
            let outputs = layer.config.out_features;
            dense.push(DenseLayer {
                linear: Tensors::open(&layer.weights)?.linear(
                    &["linear".into()],
                    width,
                    outputs,
                )?,
                has_tanh: layer.has_tanh,
            });
            width = outputs;
        }
        Ok(Self {
            tokenizer,
            tokenizer_path: files.tokenizer.clone(),
            weights_path: files.weights.clone(),
            room: files.max_tokens - special,
            lowers_case: files.lowers_case,
            prompt: files.prompt.clone(),
            encoder: encoder?,
            pooling: files.pooling,
            dense,
        })
    }

    /// A vector of length 1 for each text. As in sentence-transformers, a text is cut off at the
    /// model's limit.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let tokenize = |text: &&str| {
            let mut text = format!("{}{}", self.prompt, text.trim());
            if self.lowers_case {
                text = text.to_lowercase();
            }
            let encoded = self.tokenizer.encode_fast(text, false);
            let mut encoding = encoded.map_err(|cause| self.tokenizer_error(&cause))?;
            encoding.truncate(self.room, 0, TruncationDirection::Right);
            encoding.take_overflowing();
            self.with_special_tokens(encoding)
        };
        let encodings = texts.par_iter().map(tokenize).collect::<Result<Vec<_>>>()?;
        self.run(&encodings, self.encoder.depth(), |states| self.pool(states))
    }

    fn with_special_tokens(&self, encoding: Encoding) -> Result<Encoding> {
        self.tokenizer
            .post_process(encoding, None, true)
            .map_err(|cause| self.tokenizer_error(&cause))
    }

    fn tokenizer_error(&self, cause: &tokenizers::Error) -> Error {
        damaged(&self.tokenizer_path, &cause.to_string())
    }

    /// What `finish` makes of each text's rows after `depth` layers.
    fn run<T: Send>(
        &self,
        texts: &[Encoding],
        depth: usize,
        finish: impl Fn(&[f32]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut batches: Vec<Vec<&[u32]>> = Vec::new();
        let mut tokens = BATCH_TOKENS;
        for text in texts {
            match batches.last_mut() {
                Some(batch) if tokens < BATCH_TOKENS => batch.push(text.get_ids()),
                _ => {
                    batches.push(vec![text.get_ids()]);
                    tokens = 0;
                }
            }
            tokens += text.len();
        }
        let run_batch = |batch: &Vec<&[u32]>| {
            let states = self.encoder.run(batch, depth)?;
            if !states.iter().all(|value| value.is_finite()) {
                return Err(damaged(
                    &self.weights_path,
                    "its numbers lead to no finite result",
                ));
            }
            let mut rest = states.as_slice();
            let of_text = |text: &&[u32]| {
                let own;
                (own, rest) = rest.split_at(text.len() * self.encoder.width);
                finish(own)
            };
            Ok(batch.iter().map(of_text).collect())
        };
        let results: Vec<Vec<T>> = batches
            .par_iter()
            .with_max_len(1)
            .map(run_batch)
            .collect::<Result<_>>()?;
        Ok(results.into_iter().flatten().collect())
    }

    fn pool(&self, states: &[f32]) -> Vec<f32> {
        let width = self.encoder.width;
        let mut rows = states.chunks_exact(width);
        let mut vector = rows.next().map_or(vec![0.0; width], <[f32]>::to_vec);
        match self.pooling {
            Pooling::FirstToken => {}
            Pooling::Max => {
                for row in rows {
                    for (largest, &value) in vector.iter_mut().zip(row) {
                        *largest = largest.max(value);
                    }
                }
            }
            Pooling::Mean => {
                let count = (rows.len() + 1) as f32;
                rows.for_each(|row| kernels::add(&mut vector, row));
                vector.iter_mut().for_each(|sum| *sum /= count);
            }
        }
        for layer in &self.dense {
            let input = std::mem::take(&mut vector);
            layer.linear.apply(&input, &mut vector);
            if layer.has_tanh {
                vector.iter_mut().for_each(|value| *value = value.tanh());
            }
        }
        normalize(&mut vector);
        vector
    }
}

fn load_tokenizer(files: &ModelFiles) -> Result<Tokenizer> {
    let unusable = |cause: tokenizers::Error| damaged(&files.tokenizer, &cause.to_string());
    let mut tokenizer = Tokenizer::from_file(&files.tokenizer).map_err(unusable)?;
    tokenizer
        .with_padding(None)
        .with_truncation(None)
        .map_err(unusable)?;
    Ok(tokenizer)
}
