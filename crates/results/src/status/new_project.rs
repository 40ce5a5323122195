//! What a new project holds, and what it will cost.

use crate::kind::kind_of;
use goldpair_core::corpus::{Corpus, Side};
use goldpair_core::judgment::Design;
use goldpair_core::setting::WORKFLOW;
use goldpair_study::project::StudySettings;
use goldpair_study::workflow::{Pool, runs_in_parallel};
use goldpair_text::phrase::{count, number, some_of};
use goldpair_text::{row, table};

/// A project that is about to be made.
#[derive(Clone, Copy)]
pub struct NewProject<'a> {
    pub corpus: &'a Corpus,
    pub study: &'a StudySettings,
    pub design: &'a Design,
    pub pool: &'a Pool,
}

pub fn describe_new_project(corpus: &Corpus, study: &StudySettings, pool: &Pool) -> String {
    let topics = some_of(corpus.topics().iter().map(|topic| &topic.name));
    let mut rows = vec![
        row!["language", corpus.settings.languages_in_words()],
        row![
            "topics",
            format!("{} ({topics})", number(corpus.topics().len()))
        ],
        row!["documents", number(corpus.documents().len())],
        row![
            "segments",
            count(corpus.segments().len(), corpus.settings.unit.noun())
        ],
    ];
    if corpus.has_sides() {
        let [left, right] = Side::BOTH.map(|side| {
            number(
                corpus
                    .topic_ids(None)
                    .map(|topic| corpus.side_segments(topic, side).len())
                    .sum::<usize>(),
            )
        });
        rows.push(row![
            "sides",
            format!("{left} on the left, {right} on the right")
        ]);
    }
    let design = &Design::new(
        corpus.settings.scope,
        study.workflow,
        study.scheme.clone(),
        study.annotators.get(),
    )
    .settled_by(study.settle);
    let (own_rows, remark) = kind_of(design).describe_new(&NewProject {
        corpus,
        study,
        design,
        pool,
    });
    rows.extend(own_rows);
    let could_be_linked = design.has_order && runs_in_parallel(corpus);
    let offer = could_be_linked.then(|| {
        format!(
            "The two sides run in parallel, so linking them is far quicker: each segment is read \
             once. For that, make the project with {WORKFLOW} link."
        )
    });
    table(2, &rows)
        + &offer
            .or(remark)
            .map_or(String::new(), |remark| format!("\n{remark}\n"))
}
