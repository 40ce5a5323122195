//! What it takes to run the study again.

use std::collections::BTreeMap;

use crate::report::block::Block;
use goldpair_study::project::Project;
use goldpair_text::phrase::count;
use goldpair_text::row;

/// `own_rows` are the settings of this kind of study, and `guidelines` has
/// the number of answers under each version.
pub fn blocks(
    project: &Project,
    own_rows: Vec<Vec<String>>,
    guidelines: &BTreeMap<&str, u64>,
) -> Vec<Block> {
    let Project {
        settings, corpus, ..
    } = project;
    let mut rows = vec![
        row!["setting", "value"],
        row!["language", corpus.settings.languages_in_words()],
        row!["segments", format!("{}s", corpus.settings.unit.noun())],
    ];
    let mends = project.mends().count();
    rows.extend((mends > 0).then(|| {
        row![
            "text",
            format!("differs from its sources by {}", count(mends, "mend"))
        ]
    }));
    rows.extend(own_rows);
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
