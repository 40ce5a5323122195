//! Train, dev and test parts that keep each topic whole, so that no text is in two of them.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;
use rustc_hash::FxHashMap;

use super::sheet::Sheet;
use crate::corpus::{Corpus, TopicId};
use crate::error::{Error, Result};
use crate::text::fingerprint;
use crate::text::phrase::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Part {
    Train,
    #[value(alias = "validation")]
    Dev,
    Test,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Train, Self::Dev, Self::Test];

    pub fn name(self) -> &'static str {
        ["train", "dev", "test"][self as usize]
    }
}

/// Each part's share of the topics, on any scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shares([f64; 3]);

impl Default for Shares {
    fn default() -> Self {
        Self([80.0, 10.0, 10.0])
    }
}

impl FromStr for Shares {
    type Err = &'static str;

    fn from_str(typed: &str) -> std::result::Result<Self, Self::Err> {
        let share = |piece: &str| {
            piece
                .trim()
                .parse()
                .ok()
                .filter(|share| (0.0..1e9).contains(share))
        };
        let shares: Option<Vec<f64>> = typed.split(['/', ',', ':']).map(share).collect();
        match shares.and_then(|shares| <[f64; 3]>::try_from(shares).ok()) {
            Some(shares) if shares.iter().any(|&share| share > 0.0) => Ok(Self(shares)),
            _ => Err("give the shares of train, dev and test, such as 80/10/10 or 70/0/30"),
        }
    }
}

impl fmt::Display for Shares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.map(|share| share.to_string()).join("/"))
    }
}

impl Shares {
    /// How many topics each part gets: one first if it has a share, then each to the part that is
    /// furthest short.
    fn sizes(self, topics: usize) -> Option<[usize; 3]> {
        let mut sizes = self.0.map(|share| usize::from(share > 0.0));
        let total: f64 = self.0.iter().sum();
        for _ in 0..topics.checked_sub(sizes.iter().sum())? {
            let short = |part: usize| self.0[part] / total * topics as f64 - sizes[part] as f64;
            let neediest = (0..3)
                .rev()
                .max_by(|&one, &other| short(one).total_cmp(&short(other)))?;
            sizes[neediest] += 1;
        }
        Some(sizes)
    }
}

/// It follows from the seed and the topics' names alone, so it stays the same while the labels
/// grow.
pub struct Split {
    pub shares: Shares,
    pub seed: u64,
    parts: Vec<Part>,
}

impl Split {
    pub fn new(corpus: &Corpus, shares: Shares, seed: u64) -> Result<Self> {
        let topics = corpus.topics();
        let sizes = shares.sizes(topics.len()).ok_or_else(|| {
            let has = count(topics.len(), "topic");
            let problem = format!(
                "a split of {shares} needs a whole topic for each part, and the corpus has {has}"
            );
            Error::new(
                problem,
                "Give a part no share, as in --split 50/0/50, or do without the split.",
            )
        })?;
        let mut order: Vec<TopicId> = (0..topics.len()).collect();
        order.sort_by_cached_key(|&topic| {
            (
                fingerprint(&format!("{seed} {}", topics[topic].name)),
                &topics[topic].name,
            )
        });
        let dealt = Part::ALL
            .into_iter()
            .zip(sizes)
            .flat_map(|(part, size)| std::iter::repeat_n(part, size));
        let mut parts = vec![Part::Train; topics.len()];
        order
            .into_iter()
            .zip(dealt)
            .for_each(|(topic, part)| parts[topic] = part);
        Ok(Self {
            shares,
            seed,
            parts,
        })
    }

    pub fn part_of(&self, topic: TopicId) -> Part {
        self.parts[topic]
    }

    pub fn topics_in(&self, part: Part) -> impl Iterator<Item = TopicId> {
        (0..self.parts.len()).filter(move |&topic| self.parts[topic] == part)
    }

    /// Adds the column `split`.
    pub fn mark<'a>(&self, corpus: &'a Corpus, sheet: Sheet<'a>) -> Sheet<'a> {
        let parts: FxHashMap<&str, Part> = corpus
            .topics()
            .iter()
            .map(|topic| topic.name.as_str())
            .zip(self.parts.iter().copied())
            .collect();
        sheet.deriving("split", "topic", move |topic| {
            topic
                .as_str()
                .and_then(|topic| parts.get(topic))
                .map(|part| part.name())
                .into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Scope;

    #[test]
    fn every_part_with_a_share_gets_a_topic_and_the_rest_go_by_share() {
        let sizes = |typed: &str, topics| typed.parse::<Shares>().unwrap().sizes(topics);
        assert_eq!(
            [2, 3, 26, 100].map(|n| sizes("80/10/10", n)),
            [None, Some([1; 3]), Some([21, 3, 2]), Some([80, 10, 10])]
        );
        assert_eq!(sizes("0.7,0,0.3", 10), Some([7, 0, 3]));
        assert!(
            ["80/20", "0/0/0", "1/-1/1", "nan/1/1", ""]
                .iter()
                .all(|typed| typed.parse::<Shares>().is_err())
        );
    }

    #[test]
    fn the_parts_follow_the_seed_and_not_the_order_of_topics() {
        let test_topics = |names: &str, seed| {
            let documents: Vec<(&str, &str, &[&str])> = names
                .split(' ')
                .map(|name| (name, name, &["x"][..]))
                .collect();
            let corpus = Corpus::of(Scope::All, &documents);
            let split = Split::new(&corpus, "1/0/1".parse().unwrap(), seed).unwrap();
            let mut names: Vec<_> = split
                .topics_in(Part::Test)
                .map(|topic| corpus.topics()[topic].name.clone())
                .collect();
            names.sort();
            names.join(" ")
        };
        // By `sha256sum` of "SEED NAME". A published split must stay as it is.
        assert_eq!(
            [test_topics("a b c d e f", 1), test_topics("f e d c b a", 1)],
            ["d e f"; 2]
        );
        assert_eq!(test_topics("a b c d e f", 2), "b c e");
    }
}
