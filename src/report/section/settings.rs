//! What it takes to run the study again.

use std::collections::BTreeMap;

use crate::corpus::Scope;
use crate::project::{Project, Workflow};
use crate::report::block::Block;
use crate::text::phrase::count;
use crate::text::row;

/// `guidelines` has the number of answers under each version.
pub fn blocks(
    Project {
        settings, corpus, ..
    }: &Project,
    guidelines: &BTreeMap<&str, u64>,
) -> Vec<Block> {
    let study = &settings.study;
    let mut rows = vec![
        row!["setting", "value"],
        row!["language", corpus.settings.language],
        row!["segments", format!("{}s", corpus.settings.unit.noun())],
        row![
            "pairs",
            if corpus.settings.scope == Scope::All {
                "all within a topic"
            } else {
                "across documents"
            }
        ],
        row![
            "workflow",
            if study.workflow == Workflow::Direct {
                "direct"
            } else {
                "two phases"
            }
        ],
        row!["filter", study.cutoff],
        row!["annotators", study.annotators],
        row!["target recall", study.target],
        row![
            "topic summaries",
            if study.summaries {
                "allowed"
            } else {
                "not allowed"
            }
        ],
        row!["seed", study.seed],
    ];
    let version = |(version, &answers): (&&str, &u64)| {
        row![
            "guidelines",
            format!("version {version}, for {}", count(answers, "answer"))
        ]
    };
    rows.extend(guidelines.iter().map(version));
    rows.extend([
        row!["project id", settings.id],
        row!["goldpair", env!("CARGO_PKG_VERSION")],
    ]);
    vec![Block::Table {
        text_columns: 2,
        rows,
    }]
}
