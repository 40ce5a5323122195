//! BERT's encoder and its close relatives. The texts of a batch stand end to end, so no work is
//! spent on padding.

use rayon::prelude::*;

use super::config::Family;
use super::files::ModelFiles;
use super::kernels::{LayerNorm, add, gelu, softmax_rows};
use super::weights::{Linear, Tensor, Tensors};
use crate::matrix::Matrix;
use goldpair_core::error::Result;

/// MPNet sorts the distances between tokens into so many buckets.
const DISTANCE_BUCKETS: usize = 32;

pub struct Encoder {
    pub width: usize,
    heads: usize,
    weights: Tensors,
    words: Tensor,
    /// A row for each place in a text.
    positions: Vec<f32>,
    input_norm: LayerNorm,
    /// For each head, what MPNet adds to the attention at each distance, from the furthest back to
    /// the furthest ahead.
    distance_bias: Option<Vec<Vec<f32>>>,
    layers: Vec<Layer>,
}

struct Layer {
    /// Gives queries, keys and values side by side.
    attention_input: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    widening: Linear,
    narrowing: Linear,
    output_norm: LayerNorm,
}

/// The names of a layer's parts in the file: the layers' own, the query, key and value, and then
/// the other fields of `Layer` in their order.
fn part_names(family: Family) -> (&'static str, [&'static str; 3], [&'static str; 5]) {
    match family {
        Family::Bert | Family::Roberta => (
            "encoder.layer",
            [
                "attention.self.query",
                "attention.self.key",
                "attention.self.value",
            ],
            [
                "attention.output.dense",
                "attention.output.LayerNorm",
                "intermediate.dense",
                "output.dense",
                "output.LayerNorm",
            ],
        ),
        Family::MpNet => (
            "encoder.layer",
            ["attention.attn.q", "attention.attn.k", "attention.attn.v"],
            [
                "attention.attn.o",
                "attention.LayerNorm",
                "intermediate.dense",
                "output.dense",
                "output.LayerNorm",
            ],
        ),
        Family::DistilBert => (
            "transformer.layer",
            ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
            [
                "attention.out_lin",
                "sa_layer_norm",
                "ffn.lin1",
                "ffn.lin2",
                "output_layer_norm",
            ],
        ),
    }
}

fn load_norm(files: &ModelFiles, weights: &Tensors, name: &str) -> Result<LayerNorm> {
    let config = &files.encoder;
    Ok(LayerNorm {
        scale: weights.vector(&format!("{name}.weight"), config.hidden_size)?,
        shift: weights.vector(&format!("{name}.bias"), config.hidden_size)?,
        epsilon: config.layer_norm_eps.unwrap_or(1e-12),
    })
}

impl Layer {
    fn load(files: &ModelFiles, weights: &Tensors, index: usize) -> Result<Self> {
        let width = files.encoder.hidden_size;
        let inner = files.encoder.intermediate_size;
        let (layers, inputs, others) = part_names(files.family);
        let full = |part: &str| format!("{layers}.{index}.{part}");
        let [
            attention_output,
            attention_norm,
            widening,
            narrowing,
            output_norm,
        ] = others.map(full);
        let mut attention_input = weights.linear(&inputs.map(full), width, width)?;
        let head_width = width / files.encoder.num_attention_heads;
        attention_input.scale_outputs(width, 1.0 / (head_width as f32).sqrt());
        Ok(Self {
            attention_input,
            attention_output: weights.linear(&[attention_output], width, width)?,
            attention_norm: load_norm(files, weights, &attention_norm)?,
            widening: weights.linear(&[widening], width, inner)?,
            narrowing: weights.linear(&[narrowing], inner, width)?,
            output_norm: load_norm(files, weights, &output_norm)?,
        })
    }
}

impl Encoder {
    pub fn load(files: &ModelFiles) -> Result<Self> {
        let weights = Tensors::open(&files.weights)?;
        let config = &files.encoder;
        let width = config.hidden_size;
        let first = config.first_position(files.family);
        let table = weights.tensor("embeddings.position_embeddings.weight", width)?;
        let mut positions = weights.rows(&table, first..first + files.max_tokens)?;
        let token_types = "embeddings.token_type_embeddings.weight";
        if weights.has(token_types) {
            let first_type = weights.whole(token_types, width)?;
            for row in positions.chunks_exact_mut(width) {
                add(row, &first_type);
            }
        }
        let has_bias = files.family == Family::MpNet;
        Ok(Self {
            width,
            heads: config.num_attention_heads,
            words: weights.tensor("embeddings.word_embeddings.weight", width)?,
            positions,
            input_norm: load_norm(files, &weights, "embeddings.LayerNorm")?,
            distance_bias: has_bias
                .then(|| load_distance_bias(files, &weights))
                .transpose()?,
            layers: (0..config.num_hidden_layers)
                .into_par_iter()
                .map(|index| Layer::load(files, &weights, index))
                .collect::<Result<_>>()?,
            weights,
        })
    }

    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// A row for each token of each text, after the first `depth` layers.
    pub fn run(&self, texts: &[&[u32]], depth: usize) -> Result<Vec<f32>> {
        let mut states = Vec::new();
        for text in texts {
            let start = states.len();
            for &token in *text {
                let row = token as usize;
                states.extend(self.weights.rows(&self.words, row..row + 1)?);
            }
            add(&mut states[start..], &self.positions);
        }
        self.input_norm.apply(&mut states);
        let mut wide = Vec::new();
        let mut attended = vec![0.0; states.len()];
        for layer in &self.layers[..depth] {
            layer.attention_input.apply(&states, &mut wide);
            let mut start = 0;
            for text in texts.iter().filter(|text| !text.is_empty()) {
                self.attend(text.len(), &wide[3 * start..], &mut attended[start..]);
                start += text.len() * self.width;
            }
            layer.attention_output.add_to(&attended, &mut states);
            layer.attention_norm.apply(&mut states);
            layer.widening.apply(&states, &mut wide);
            gelu(&mut wide);
            layer.narrowing.add_to(&wide, &mut states);
            layer.output_norm.apply(&mut states);
        }
        Ok(states)
    }

    /// Self-attention within the text whose rows begin both slices.
    fn attend(&self, tokens: usize, inputs: &[f32], out: &mut [f32]) {
        let head_width = self.width / self.heads;
        let mut attention = vec![0.0; tokens * tokens];
        for head in 0..self.heads {
            let [queries, keys, values] = [0, 1, 2].map(|part| {
                let start = part * self.width + head * head_width;
                Matrix::spaced(&inputs[start..], tokens, head_width, 3 * self.width)
            });
            queries.multiply_into(keys.transposed(), &mut attention, tokens);
            if let Some(bias) = &self.distance_bias {
                let same_place = bias[head].len() / 2;
                for (place, row) in attention.chunks_exact_mut(tokens).enumerate() {
                    add(row, &bias[head][same_place - place..]);
                }
            }
            softmax_rows(&mut attention, tokens);
            Matrix::new(&attention, tokens).multiply_into(
                values,
                &mut out[head * head_width..],
                self.width,
            );
        }
    }
}

fn load_distance_bias(files: &ModelFiles, weights: &Tensors) -> Result<Vec<Vec<f32>>> {
    let heads = files.encoder.num_attention_heads;
    let tensor = weights.tensor("encoder.relative_attention_bias.weight", heads)?;
    let table = weights.rows(&tensor, 0..DISTANCE_BUCKETS)?;
    let furthest = files.max_tokens as isize;
    let of_head = |head| {
        (-furthest..=furthest)
            .map(|distance| table[distance_bucket(distance) * heads + head])
            .collect()
    };
    Ok((0..heads).map(of_head).collect())
}

/// Each direction has a bucket for each distance below 8, and then two for each doubling.
fn distance_bucket(distance: isize) -> usize {
    const HALF: usize = DISTANCE_BUCKETS / 2;
    let size = distance.unsigned_abs();
    let bucket = match size {
        0..8 => size,
        _ => (2 + (size * size).ilog2() as usize).min(HALF - 1),
    };
    bucket + if distance > 0 { HALF } else { 0 }
}
