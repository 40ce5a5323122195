//! An automatic aligner's pairs: a table with `a`, `b`, and perhaps `score` and `label`.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::corpus::{Corpus, Pair};
use crate::error::{Error, Notices, Place, Result};
use crate::import::LabelFile;
use crate::import::Purpose;
use crate::import::contradiction;
use crate::judgment::Label;
use crate::text::phrase::count;

pub struct Prediction {
    /// Whether the aligner calls the pair aligned.
    pub is_yes: bool,
    pub score: Option<f64>,
    label: Label,
    place: Place,
}

pub struct Predictions {
    pub pairs: BTreeMap<Pair, Prediction>,
    pub threshold: Option<f64>,
    /// Rows that name no pair of the project: across topics, outside its scope, or a segment with itself.
    pub outside: usize,
}

/// A row is a yes unless its label is no, or its score is not above the threshold.
pub fn read_predictions(
    file: &LabelFile,
    corpus: &Corpus,
    notices: &mut Notices,
) -> Result<Predictions> {
    let path = file.path;
    let mut pairs = BTreeMap::<Pair, Prediction>::new();
    let mut outside = 0;
    let mut repeats = 0;
    for row in file.rows(corpus, Purpose::Predictions, notices)? {
        let pair = Pair::new(row.sides[0], row.sides[1]);
        let prediction = Prediction {
            is_yes: file.label_of(&row, Purpose::Predictions).is_positive(),
            score: row.score,
            label: row.label,
            place: row.place,
        };
        match pairs.entry(pair) {
            _ if !corpus.has_pair(pair) => outside += 1,
            Entry::Vacant(entry) => _ = entry.insert(prediction),
            Entry::Occupied(mut entry) => {
                let first = entry.get();
                if first.label != prediction.label {
                    return Err(contradiction(
                        corpus,
                        pair,
                        (file.scheme.name(first.label), &first.place),
                        (file.scheme.name(prediction.label), &prediction.place),
                    ));
                }
                repeats += usize::from(prediction.score != first.score);
                if prediction.score > first.score {
                    entry.insert(prediction);
                }
            }
        }
    }
    if pairs.is_empty() && outside > 0 {
        let remedy = "A pair lies within one topic, and within the project's scope. Check the ids.";
        return Err(Error::new("none of its rows is a pair of this project", remedy).in_file(path));
    }
    if repeats > 0 {
        let repeats = count(repeats, "row");
        notices.push(format!(
            "{}: a pair's highest score counts, and {repeats} gave another.",
            path.display()
        ));
    }
    Ok(Predictions {
        pairs,
        threshold: file.options.threshold,
        outside,
    })
}
