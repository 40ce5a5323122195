//! Made-up corpora: documents of ten paragraphs, whose words are drawn by Zipf's law.

use std::fmt;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use rand::distr::weighted::WeightedIndex;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

const PARAGRAPHS_PER_DOCUMENT: usize = 10;

pub fn seeded_rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

#[derive(Clone, Copy)]
pub enum Prose {
    /// A paragraph is one sentence of 40 words, from a vocabulary of 30,000.
    OneSentence,
    /// A paragraph is two sentences of 8 to 26 words, from a vocabulary of 50,000.
    TwoSentences,
}

#[derive(Clone, Copy)]
pub struct Corpus {
    topics: usize,
    paragraphs_per_topic: usize,
}

impl Corpus {
    /// A trial gets at most two topics of 100 paragraphs.
    pub fn new(topics: usize, paragraphs_per_topic: usize) -> Self {
        if super::is_full_size() {
            Self {
                topics,
                paragraphs_per_topic,
            }
        } else {
            Self {
                topics: topics.min(2),
                paragraphs_per_topic: paragraphs_per_topic.min(100),
            }
        }
    }

    /// Writes JSON Lines. The topics are named `t0`, `t1` and so on.
    pub fn write(self, prose: Prose, path: &Path) {
        let mut author = Author::new(prose);
        let mut file = BufWriter::new(File::create(path).unwrap());
        for document in 0..self.topics * self.paragraphs_per_topic / PARAGRAPHS_PER_DOCUMENT {
            let paragraphs: Vec<String> = (0..PARAGRAPHS_PER_DOCUMENT)
                .map(|_| author.paragraph())
                .collect();
            let row = json!({
                "topic": format!("t{}", document % self.topics),
                "id": format!("d{document}"),
                "paragraphs": paragraphs,
            });
            writeln!(file, "{row}").unwrap();
        }
        file.flush().unwrap();
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "topics × paragraphs: {} × {}",
            self.topics, self.paragraphs_per_topic
        )
    }
}

struct Author {
    prose: Prose,
    vocabulary: Vec<String>,
    frequencies: WeightedIndex<f64>,
    rng: ChaCha8Rng,
}

impl Author {
    fn new(prose: Prose) -> Self {
        let size = match prose {
            Prose::OneSentence => 30_000,
            Prose::TwoSentences => 50_000,
        };
        let mut rng = seeded_rng();
        // The ten highest ranks are left out, as a language's stop words would be.
        let weights = (10..size + 10).map(|rank| 1.0 / f64::from(rank));
        Self {
            prose,
            vocabulary: (0..size).map(|_| made_up_word(&mut rng)).collect(),
            frequencies: WeightedIndex::new(weights).unwrap(),
            rng,
        }
    }

    fn paragraph(&mut self) -> String {
        match self.prose {
            Prose::OneSentence => self.sentence(40),
            Prose::TwoSentences => {
                let lengths = [(); 2].map(|()| self.rng.random_range(8..=26));
                lengths.map(|length| self.sentence(length)).join(" ")
            }
        }
    }

    fn sentence(&mut self, length: usize) -> String {
        let words: Vec<&str> = (0..length)
            .map(|_| self.vocabulary[self.rng.sample(&self.frequencies)].as_str())
            .collect();
        let mut sentence = words.join(" ") + ".";
        sentence[..1].make_ascii_uppercase();
        sentence
    }
}

fn made_up_word(rng: &mut ChaCha8Rng) -> String {
    (0..rng.random_range(4..=8))
        .map(|_| char::from(*b"abdegiklmnoprstu".choose(rng).unwrap()))
        .collect()
}

/// Sentences of 8 to 26 words.
pub fn sentences(count: usize) -> Vec<String> {
    let mut author = Author::new(Prose::TwoSentences);
    let sentence = |_| {
        let length = author.rng.random_range(8..=26);
        author.sentence(length)
    };
    (0..count).map(sentence).collect()
}
