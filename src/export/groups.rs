//! Groups as rows, and the folders in which the field's formats hold them.

use std::path::Path;

use serde_json::{Value, json};

use super::save::StagedFolder;
use super::sheet::Sheet;
use super::{Format, Request, beads, intertext, parallel};
use crate::corpus::{Corpus, Group, Side, TopicId};
use crate::error::Result;
use crate::judgment::{GroupOrigin, Ledger};

fn cells(corpus: &Corpus, topic: TopicId, group: &Group) -> Vec<Value> {
    let ids = Side::BOTH.map(|side| {
        group
            .side(side)
            .iter()
            .map(|&segment| corpus.name(segment))
            .collect()
    });
    let texts = Side::BOTH.map(|side| corpus.joined_text(group.side(side)).into());
    [json!(corpus.topics()[topic].name)]
        .into_iter()
        .chain(ids)
        .chain(texts)
        .collect()
}

pub fn gold(ledger: &Ledger) -> Sheet<'_> {
    let rows = ledger.gold_groups().map(|(topic, gold)| {
        let mut row = cells(ledger.corpus(), topic, &gold.group);
        row.extend([
            json!(gold.basis),
            json!(gold.reason.as_deref().unwrap_or_default()),
        ]);
        row
    });
    Sheet::new(
        &[
            "topic",
            "left",
            "right",
            "text_left",
            "text_right",
            "basis",
            "reason",
        ],
        rows,
    )
}

/// Each person's standing groups, also in topics that they have not finished.
pub fn judgments(ledger: &Ledger) -> Sheet<'_> {
    let linkings = ledger
        .corpus()
        .topic_ids(None)
        .flat_map(|topic| ledger.linkings(topic).map(move |linking| (topic, linking)));
    let rows = linkings.flat_map(move |(topic, (person, linking))| {
        linking.groups().map(move |group| {
            let via = match linking.origin(group) {
                Some(GroupOrigin::Imported) => "import",
                Some(GroupOrigin::Proposed) => "proposal",
                _ => "edit",
            };
            let mut row = cells(ledger.corpus(), topic, group);
            row.extend([json!(person), json!(via), json!(linking.is_finished)]);
            row
        })
    });
    Sheet::new(
        &[
            "topic",
            "left",
            "right",
            "text_left",
            "text_right",
            "annotator",
            "via",
            "finished",
        ],
        rows,
    )
}

/// What tells the two sides' files apart: their languages if those differ.
pub fn side_names(corpus: &Corpus) -> [String; 2] {
    let settings = &corpus.settings;
    Side::BOTH.map(|side| match settings.right_language {
        Some(_) => super::file_stem_for(settings.language_on(side).code()),
        None => side.name().into(),
    })
}

/// Gives the number of groups.
pub fn save_group_folder(ledger: &Ledger, request: &Request, path: &Path) -> Result<usize> {
    let corpus = ledger.corpus();
    let topics = request.groups(ledger);
    let mut folder = StagedFolder::open(path)?;
    match request.format {
        Format::Parallel => parallel::add(&mut folder, corpus, &topics)?,
        Format::Intertext => topics
            .iter()
            .try_for_each(|(topic, groups)| intertext::add(&mut folder, corpus, *topic, groups))?,
        _ => topics.iter().try_for_each(|(topic, groups)| {
            beads::add(
                &mut folder,
                corpus,
                *topic,
                groups.iter().map(|&group| (group, None)),
            )
        })?,
    }
    folder.commit()?;
    Ok(topics.iter().map(|(_, groups)| groups.len()).sum())
}
