//! What can be exported. Rows come in corpus order.

use std::fmt;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::marks;
use super::sheet::Sheet;
use crate::corpus::{Corpus, Pair};
use crate::judgment::{Answer, Ledger, MAIN_ROUND, PairState, Phase, Stage};
use crate::text::phrase::count;

/// The `basis` of a pair that a screener rejected, and that so got no verdict.
pub const SCREENED_OUT: &str = "screened-out";

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum ExportKind {
    /// Each settled pair
    #[default]
    Gold,
    /// Each person's standing answers
    Judgments,
    /// The pairs that passed screening
    Candidates,
    /// The corpus, with its ids
    Segments,
    /// Notes on pairs
    Notes,
    /// Segments flagged as broken
    Flags,
    /// The entities of segments that a screener has edited
    Entities,
    /// Phrases linked as one concept, in the dictionary's form
    Concepts,
    /// Each person's main ideas, a row for each segment that has one
    Ideas,
    /// The ideas that pairs share
    Links,
}

impl ExportKind {
    pub fn sheet(self, ledger: &Ledger) -> Sheet<'_> {
        let corpus: &Corpus = ledger.corpus();
        match self {
            Self::Notes => marks::notes(ledger),
            Self::Flags => marks::flags(ledger),
            Self::Entities => marks::entities(ledger),
            Self::Concepts => marks::concepts(ledger),
            Self::Ideas => marks::ideas(ledger),
            Self::Links => marks::links(ledger),
            Self::Gold => gold(ledger, false),
            Self::Judgments => judgments(ledger, MAIN_ROUND),
            Self::Candidates => Sheet::new(
                &["a", "b", "topic", "text_a", "text_b"],
                ledger
                    .states()
                    .filter(|(_, state)| state.is_candidate())
                    .map(|(pair, _)| pair_cells(corpus, pair)),
            ),
            Self::Segments => Sheet::new(
                &["id", "topic", "document", "text"],
                corpus.segments().map(|segment| {
                    let (id, document) = (corpus.name(segment), &corpus.document_of(segment).name);
                    vec![
                        json!(id),
                        json!(corpus.topic_name(segment)),
                        json!(document),
                        json!(corpus.text(segment)),
                    ]
                }),
            ),
        }
    }

    /// What a reader should know of an export with this many rows.
    pub fn remark(self, ledger: &Ledger, rows: usize) -> Option<String> {
        let tally = ledger.tally(None);
        let unsettled = format!(
            "{} and {} short of verdicts",
            count(tally.disputes, "open dispute"),
            count(tally.awaiting, "candidate")
        );
        match (self, rows) {
            (Self::Gold, 0) => Some(format!(
                "The export is empty, since no pair is settled yet: the project has {unsettled}."
            )),
            (Self::Gold, _) => (tally.disputes + tally.awaiting > 0)
                .then(|| format!("Left out, as not settled: {unsettled}.")),
            (Self::Judgments, 0) => Some("The export is empty, since no answer stands yet.".into()),
            (Self::Candidates, 0) => {
                Some("The export is empty, since no pair is a candidate yet.".into())
            }
            (_, 0) => Some("The export is empty, since nobody has made any.".into()),
            _ => None,
        }
    }
}

impl fmt::Display for ExportKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value()
            .map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}

/// An unread pair, an open dispute or a candidate short of verdicts is never in it.
pub fn gold(ledger: &Ledger, with_screened_out: bool) -> Sheet<'_> {
    let states = ledger
        .states()
        .filter(move |(_, state)| with_screened_out || state.stage != Stage::ScreenedOut);
    Sheet::new(
        &[
            "a", "b", "topic", "text_a", "text_b", "aligned", "basis", "score", "reason",
        ],
        states.filter_map(|(pair, state)| gold_row(ledger, pair, &state)),
    )
}

pub fn judgments<'a>(ledger: &'a Ledger, round: &'a str) -> Sheet<'a> {
    Sheet::new(
        &[
            "a",
            "b",
            "annotator",
            "phase",
            "label",
            "score",
            "via",
            "round",
            "guidelines",
            "time",
            "reason",
            "topic",
        ],
        ledger.states_in(round).flat_map(move |(pair, state)| {
            state
                .standing
                .into_iter()
                .map(move |answer| judgment_row(ledger, pair, answer))
        }),
    )
}

fn pair_cells(corpus: &Corpus, pair: Pair) -> Vec<Value> {
    let ([a, b], [text_a, text_b]) = (
        pair.sides().map(|side| corpus.name(side)),
        pair.sides().map(|side| corpus.text(side)),
    );
    vec![
        json!(a),
        json!(b),
        json!(corpus.topic_name(pair.a())),
        json!(text_a),
        json!(text_b),
    ]
}

fn gold_row(ledger: &Ledger, pair: Pair, state: &PairState) -> Option<Vec<Value>> {
    let (aligned, basis) = match state.stage {
        Stage::Settled { verdict, basis } => (verdict.is_match(), json!(basis)),
        Stage::ScreenedOut => (false, json!(SCREENED_OUT)),
        Stage::Unread | Stage::Awaiting | Stage::Disputed => return None,
    };
    let reason = state
        .in_phase(Phase::Adjudication)
        .find_map(|ruling| ruling.entry.reason.as_deref());
    let mut row = pair_cells(ledger.corpus(), pair);
    row.extend([
        json!(aligned),
        basis,
        json!(marks::score(ledger, pair, state, aligned)),
        json!(reason.unwrap_or_default()),
    ]);
    Some(row)
}

fn judgment_row(ledger: &Ledger, pair: Pair, answer: Answer) -> Vec<Value> {
    let (
        corpus,
        Answer {
            authored,
            batch,
            entry,
            ..
        },
    ) = (ledger.corpus(), answer);
    let score = ledger
        .grade(&authored.author, pair, answer.label())
        .filter(|_| batch.phase == Phase::Alignment);
    vec![
        json!(corpus.name(pair.a())),
        json!(corpus.name(pair.b())),
        json!(authored.author),
        json!(batch.phase),
        json!(entry.label),
        json!(score),
        json!(batch.via),
        json!(batch.round),
        json!(batch.guidelines),
        json!(authored.record.time),
        json!(entry.reason.as_deref().unwrap_or_default()),
        json!(corpus.topic_name(pair.a())),
    ]
}
