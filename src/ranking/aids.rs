//! What an order may use beside the corpus and the answers.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::corpus::Corpus;
use crate::judgment::MachineScores;

/// Raise it when a cached computation changes within one version of the program.
const CACHE_LAYOUT: u8 = 1;

#[derive(Clone, Default)]
pub struct Aids {
    pub scores: MachineScores,
    pub cache: Option<Arc<dyn Cache>>,
}

/// Keeps bytes between runs. It gives back exactly what was stored under the key, or nothing.
pub trait Cache: Send + Sync {
    fn load(&self, name: &str, key: &[u8]) -> Option<Vec<u8>>;
    fn store(&self, name: &str, key: &[u8], bytes: &[u8]);
}

/// The cache, as it serves one corpus.
pub(super) struct Memory {
    cache: Option<Arc<dyn Cache>>,
    first_topic: String,
    key: Vec<u8>,
}

impl Memory {
    pub fn new(cache: Option<Arc<dyn Cache>>, corpus: &Corpus) -> Self {
        let mut digest = Sha256::new();
        if cache.is_some() {
            digest.update(format!(
                "{} {CACHE_LAYOUT} {:?}",
                env!("CARGO_PKG_VERSION"),
                corpus.settings
            ));
            for document in corpus.documents() {
                digest.update(format!(
                    "\0{} {:?} {:?}",
                    document.topic, document.side, document.segments
                ));
                for segment in document.segments.clone() {
                    digest.update(corpus.text(segment));
                    digest.update([0]);
                }
            }
        }
        let first_name = corpus.topics().first().map_or("", |topic| &topic.name);
        let first_topic = Sha256::digest(first_name)[..6]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Self {
            cache,
            first_topic,
            key: digest.finalize().to_vec(),
        }
    }

    /// The rows that `compute` gave for this very corpus before, or else gives now.
    pub fn rows<const N: usize>(
        &self,
        name: &str,
        compute: impl FnOnce() -> Vec<[u32; N]>,
    ) -> Vec<[u32; N]> {
        let Some(cache) = &self.cache else {
            return compute();
        };
        let name = format!("{name}-{}", self.first_topic);
        if let Some(bytes) = cache.load(&name, &self.key) {
            return bytemuck::pod_collect_to_vec(&bytes);
        }
        let rows = compute();
        cache.store(&name, &self.key, bytemuck::cast_slice(&rows));
        rows
    }
}
