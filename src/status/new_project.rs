//! What a new project holds, and what it will cost.

use crate::corpus::{Corpus, Scope};
use crate::project::{StudySettings, Workflow};
use crate::ranking::{ALIGNMENT_SECONDS, SCREENING_SECONDS};
use crate::text::phrase::{count, duration, number, percent, some_of};
use crate::text::{row, table};
use crate::workflow::Pool;

/// The share of all pairs that were candidates in the published study: 3,416 of 28,441.
const CANDIDATE_SHARE: f64 = 0.12;

pub fn describe_new_project(corpus: &Corpus, study: &StudySettings, pool: &Pool) -> String {
    let (pairs, kept, people) = (corpus.pair_count(), pool.size(None), study.annotators.get());
    let scope = if corpus.settings.scope == Scope::All {
        "also within a document"
    } else {
        "across documents only"
    };
    let topics = some_of(corpus.topics().iter().map(|topic| &topic.name));
    let mut rows = vec![
        row!["language", corpus.settings.language],
        row![
            "topics",
            format!("{} ({topics})", number(corpus.topics().len()))
        ],
        row!["documents", number(corpus.documents().len())],
        row![
            "segments",
            count(corpus.segments().len(), corpus.settings.unit.noun())
        ],
        row!["pairs", format!("{}, {scope}", number(pairs))],
        row![
            "pairs kept",
            format!(
                "{} ({}) by {}",
                number(kept),
                percent(kept, pairs),
                study.cutoff
            )
        ],
    ];
    let at_most = if study.cutoff.threshold.is_none() {
        "at most "
    } else {
        ""
    };
    let each = format!(
        "for each of {} at {ALIGNMENT_SECONDS} s a pair",
        count(people, "annotator")
    );
    if study.workflow == Workflow::TwoPhase {
        let candidates = (pairs as f64 * CANDIDATE_SHARE).min(kept as f64);
        rows.push(row![
            "screening",
            format!(
                "{at_most}{} at {SCREENING_SECONDS} s a pair",
                duration(kept as f64 * SCREENING_SECONDS)
            )
        ]);
        rows.push(row![
            "alignment",
            format!("about {} {each},", duration(candidates * ALIGNMENT_SECONDS))
        ]);
        rows.push(row![
            "",
            format!(
                "if {:.0}% of all pairs become candidates",
                100.0 * CANDIDATE_SHARE
            )
        ]);
    } else {
        rows.push(row![
            "alignment",
            format!(
                "{at_most}{} {each}",
                duration(kept as f64 * ALIGNMENT_SECONDS)
            )
        ]);
    }
    let mut text = table(2, &rows);
    if kept == 0 {
        text += "\nThere is no pair to read. Check the topics, --scope, --unit and --threshold.\n";
    } else if study.cutoff.threshold.is_none() {
        text += "\nThe likeliest pairs come first, so most need never be read.\n";
    }
    text
}
