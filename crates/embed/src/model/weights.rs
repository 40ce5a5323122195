//! A safetensors file, read a tensor or a row at a time, so that a large vocabulary stays on disk.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use super::files::damaged;
use super::kernels::add;
use crate::matrix::Matrix;
use goldpair_core::error::{Cannot, Result};

const MAX_HEADER_BYTES: u64 = 100 << 20;
/// A model that was saved with a task's head has one of these before each name.
const PREFIXES: [&str; 5] = ["", "bert.", "roberta.", "mpnet.", "distilbert."];

pub struct Tensors {
    path: PathBuf,
    file: Mutex<File>,
    metadata: Metadata,
    data_start: u64,
}

/// A matrix in the file.
pub struct Tensor {
    pub rows: usize,
    columns: usize,
    info: TensorInfo,
}

impl Tensors {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path).cannot("read it", path)?;
        let size = file.metadata().cannot("read it", path)?.len();
        let not_whole = || damaged(path, "it is not a whole safetensors file");
        let mut length = [0; 8];
        file.read_exact(&mut length).map_err(|_| not_whole())?;
        let length = u64::from_le_bytes(length);
        if length > MAX_HEADER_BYTES {
            return Err(not_whole());
        }
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header).map_err(|_| not_whole())?;
        let metadata: Metadata = serde_json::from_slice(&header).map_err(|_| not_whole())?;
        let data_start = 8 + length;
        if size - data_start != metadata.data_len() as u64 {
            return Err(not_whole());
        }
        Ok(Self {
            path: path.to_owned(),
            file: Mutex::new(file),
            metadata,
            data_start,
        })
    }

    fn find(&self, name: &str) -> Option<&TensorInfo> {
        let old_name = name
            .replace("LayerNorm.weight", "LayerNorm.gamma")
            .replace("LayerNorm.bias", "LayerNorm.beta");
        PREFIXES
            .iter()
            .flat_map(|prefix| [format!("{prefix}{name}"), format!("{prefix}{old_name}")])
            .find_map(|name| self.metadata.info(&name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A vector counts as one row.
    pub fn tensor(&self, name: &str, columns: usize) -> Result<Tensor> {
        let info = self
            .find(name)
            .ok_or_else(|| damaged(&self.path, &format!("it has no tensor {name}")))?;
        match info.shape[..] {
            [width] | [_, width] if width == columns && !info.shape.contains(&0) => Ok(Tensor {
                rows: info.shape.iter().product::<usize>() / columns,
                columns,
                info: info.clone(),
            }),
            _ => Err(damaged(
                &self.path,
                &format!("the shape of {name} does not fit the model's configuration"),
            )),
        }
    }

    pub fn rows(&self, tensor: &Tensor, rows: Range<usize>) -> Result<Vec<f32>> {
        if rows.end > tensor.rows {
            let problem = "a tensor has fewer rows than the tokenizer or the configuration needs";
            return Err(damaged(&self.path, problem));
        }
        let row_bytes = tensor.columns * tensor.info.dtype.bitsize() / 8;
        let start = self.data_start + (tensor.info.data_offsets.0 + rows.start * row_bytes) as u64;
        let mut bytes = vec![0; rows.len() * row_bytes];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.read_exact(&mut bytes))
            .cannot("read it", &self.path)?;
        drop(file);
        let halves = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&half| u16::from_le_bytes(half));
        Ok(match tensor.info.dtype {
            Dtype::F32 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&word| f32::from_le_bytes(word))
                .collect(),
            Dtype::F16 => halves.map(from_half).collect(),
            Dtype::BF16 => halves
                .map(|half| f32::from_bits(u32::from(half) << 16))
                .collect(),
            other => {
                return Err(damaged(
                    &self.path,
                    &format!("its numbers are of the type {other}"),
                ));
            }
        })
    }

    pub fn whole(&self, name: &str, columns: usize) -> Result<Vec<f32>> {
        let tensor = self.tensor(name, columns)?;
        self.rows(&tensor, 0..tensor.rows)
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        self.rows(&self.tensor(name, length)?, 0..1)
    }

    /// The named layers as one, whose outputs stand side by side. Each has `outputs` of them.
    pub fn linear(&self, names: &[String], inputs: usize, outputs: usize) -> Result<Linear> {
        let mut by_output = Vec::new();
        let mut bias = Vec::new();
        for name in names {
            let tensor = self.tensor(&format!("{name}.weight"), inputs)?;
            by_output.extend(self.rows(&tensor, 0..outputs)?);
            let name = format!("{name}.bias");
            if self.has(&name) {
                bias.extend(self.vector(&name, outputs)?);
            } else {
                bias.resize(bias.len() + outputs, 0.0);
            }
        }
        // `gemm` is fastest with a row for each input.
        let mut weights = Vec::with_capacity(by_output.len());
        for input in 0..inputs {
            weights.extend(by_output.iter().skip(input).step_by(inputs));
        }
        Ok(Linear {
            weights,
            bias,
            inputs,
        })
    }
}

/// Infinities come out as large numbers. No working model has any.
fn from_half(half: u16) -> f32 {
    let size = f32::from_bits(u32::from(half & 0x7fff) << 13) * f32::from_bits((127 + 112) << 23);
    if half >> 15 == 0 { size } else { -size }
}

pub struct Linear {
    weights: Vec<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    /// Replaces what `out` holds.
    pub fn apply(&self, input: &[f32], out: &mut Vec<f32>) {
        out.clear();
        for _ in 0..input.len() / self.inputs {
            out.extend_from_slice(&self.bias);
        }
        self.multiply_onto(input, out);
    }

    pub fn add_to(&self, input: &[f32], out: &mut [f32]) {
        for row in out.chunks_exact_mut(self.bias.len()) {
            add(row, &self.bias);
        }
        self.multiply_onto(input, out);
    }

    fn multiply_onto(&self, input: &[f32], out: &mut [f32]) {
        Matrix::new(input, self.inputs)
            .multiply_onto(Matrix::new(&self.weights, self.bias.len()), out);
    }

    /// Multiplies the first `count` outputs.
    pub fn scale_outputs(&mut self, count: usize, factor: f32) {
        let rows = self.weights.chunks_exact_mut(self.bias.len());
        for row in rows.chain([self.bias.as_mut_slice()]) {
            row[..count].iter_mut().for_each(|value| *value *= factor);
        }
    }
}

#[test]
fn half_precision_is_read_exactly() {
    assert_eq!(
        [0x3c00, 0xc100, 0x7bff, 0x0001, 0].map(from_half),
        [1.0, -2.5, 65504.0, 1.0 / 16_777_216.0, 0.0]
    );
}
