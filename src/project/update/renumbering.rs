//! Records know documents and topics by name. When a name passes to other text, as when topics are
//! renumbered, the work under it would be set aside or land on that text.
//! Such an update is refused.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::{Corpus, Document, SegmentId, TopicId};
use crate::error::{Error, Notices, Result};
use crate::judgment::{Ledger, Name, Phase};
use crate::text::phrase::some_of;

/// A topic before and after, between which at least one document goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    from: TopicId,
    to: TopicId,
}

pub fn check(before: &Ledger, after: &Ledger, notices: &mut Notices) -> Result<()> {
    let successors = successors(before.corpus(), after.corpus());
    check_documents(before, after.corpus(), &successors, notices)?;
    check_topics(before, after, &successors, notices)
}

/// For each stored document, the updated one to which most of its text went, or else the one with
/// its name.
fn successors<'a>(old: &Corpus, new: &'a Corpus) -> Vec<Option<&'a Document>> {
    let counterpart = |segment| new.segment_with_key(&old.key(segment));
    // Text that was there already, such as a copy or a byline, is no sign of a move.
    let staying: FxHashSet<SegmentId> = old.segments().filter_map(counterpart).collect();
    let arrivals = new.segments().filter(|segment| !staying.contains(segment));
    let arrived_in: FxHashMap<&str, usize> = arrivals
        .map(|segment| (new.text(segment), new.document_index(segment)))
        .collect();
    let by_name = documents_by_name(new);
    let successor = |document: &Document| {
        let gone: Vec<SegmentId> = document
            .segments
            .clone()
            .filter(|&segment| counterpart(segment).is_none())
            .collect();
        let kept = document.segments.len() - gone.len();
        let mut shares: FxHashMap<usize, usize> = FxHashMap::default();
        for &index in gone
            .iter()
            .filter_map(|&segment| arrived_in.get(old.text(segment)))
        {
            *shares.entry(index).or_default() += 1;
        }
        match shares
            .into_iter()
            .max_by_key(|&(index, share)| (share, index))
        {
            Some((index, share)) if share > kept && 2 * share >= gone.len() => {
                Some(&new.documents()[index])
            }
            _ => by_name.get(&*document.name).copied(),
        }
    };
    old.documents().iter().map(successor).collect()
}

fn documents_by_name(corpus: &Corpus) -> FxHashMap<&str, &Document> {
    corpus
        .documents()
        .iter()
        .map(|document| (&*document.name, document))
        .collect()
}

fn check_documents(
    before: &Ledger,
    new: &Corpus,
    successors: &[Option<&Document>],
    notices: &mut Notices,
) -> Result<()> {
    let old = before.corpus();
    let new_names = documents_by_name(new);
    let has_other_text = |document: &&Document| {
        let kept = document
            .segments
            .clone()
            .filter_map(|segment| new.segment_with_key(&old.key(segment)))
            .count();
        new_names.contains_key(&*document.name) && 2 * kept < document.segments.len()
    };
    let reused: FxHashSet<&str> = old
        .documents()
        .iter()
        .filter(has_other_text)
        .map(|document| &*document.name)
        .collect();
    let mut displaced: Vec<(&str, &str)> = Vec::new();
    for (document, successor) in old.documents().iter().zip(successors) {
        let was = &*document.name;
        let is = &*successor.unwrap_or(document).name;
        if was != is && (reused.contains(was) || reused.contains(is)) {
            displaced.push((was, is));
        }
    }
    if displaced.is_empty() {
        return Ok(());
    }
    let states = before
        .rounds()
        .into_iter()
        .flat_map(|round| before.states_in(round));
    let segments = states
        .filter(|(_, state)| !state.standing.is_empty())
        .flat_map(|(pair, _)| pair.sides());
    let answered: FxHashSet<&str> = segments
        .map(|segment| &*old.document_of(segment).name)
        .collect();
    let changes = some_of(
        displaced
            .iter()
            .map(|(was, is)| format!("`{was}` is now `{is}`")),
    );
    if displaced.iter().any(|(was, _)| answered.contains(was)) {
        return Err(Error::new(
            format!(
                "documents or topics were renumbered, and their answers would be set aside: \
                 {changes}"
            ),
            "Give them their former names, and give anything new a name that the project has \
             not used. Nothing was changed.",
        ));
    }
    notices.push(format!(
        "Some ids now name other text, so earlier label files and packs no longer fit: {changes}."
    ));
    Ok(())
}

fn check_topics(
    before: &Ledger,
    after: &Ledger,
    successors: &[Option<&Document>],
    notices: &mut Notices,
) -> Result<()> {
    let old = before.corpus();
    let new = after.corpus();
    let documents = old.documents().iter().zip(successors);
    let moves: BTreeSet<Move> = documents
        .filter_map(|(was, is)| {
            Some(Move {
                from: was.topic,
                to: is.as_ref()?.topic,
            })
        })
        .collect();
    let old_name = |change: &Move| &*old.topics()[change.from].name;
    let new_name = |change: &Move| &*new.topics()[change.to].name;
    let describe = |change: &Move| format!("`{}` to `{}`", old_name(change), new_name(change));
    let (kept, renamed): (Vec<Move>, Vec<Move>) = moves
        .iter()
        .partition(|change| old_name(change) == new_name(change));

    // The names that are still in use, but for none of the documents that they had.
    let old_names: FxHashSet<&str> = old.topics().iter().map(|topic| &*topic.name).collect();
    let mut reused: FxHashSet<&str> = new.topics().iter().map(|topic| &*topic.name).collect();
    reused.retain(|name| old_names.contains(name));
    for change in &kept {
        reused.remove(old_name(change));
    }

    let changes_work = |change: &&Move| {
        let has_other_team =
            |phase| before.plan().team(change.from, phase) != after.plan().team(change.to, phase);
        [Phase::Candidate, Phase::Alignment]
            .into_iter()
            .any(has_other_team)
            || !finishers(before, change.from).eq(finishers(after, change.to))
    };
    // A topic that keeps its name can lose its work only to a newcomer with the name that it once
    // had.
    let is_due_to_reuse = |change: &&Move| {
        old_name(change) == new_name(change)
            || reused.contains(old_name(change))
            || reused.contains(new_name(change))
    };
    let (refused, warned): (Vec<&Move>, Vec<&Move>) =
        moves.iter().filter(changes_work).partition(is_due_to_reuse);
    if !refused.is_empty() {
        let names = some_of(refused.into_iter().map(old_name));
        return Err(Error::new(
            format!(
                "topics were renumbered, which would mix up the assignments or finished \
                 ideas of: {names}"
            ),
            "Keep the topics' names, and give a new topic a name that the project has not \
             used. Nothing was changed.",
        ));
    }
    if !renamed.is_empty() {
        notices.push(format!(
            "Documents move between topics: {}.",
            some_of(renamed.iter().map(describe))
        ));
    }
    if !warned.is_empty() {
        notices.push(format!(
            "Who reads them, or whether their ideas count as finished, changes with these \
             moves: {}. Check `goldpair status`, and assign or finish the topics again.",
            some_of(warned.into_iter().map(describe))
        ));
    }
    Ok(())
}

/// Who has said that all of the topic's ideas are listed.
fn finishers(ledger: &Ledger, topic: TopicId) -> impl Iterator<Item = &Name> {
    ledger
        .marks()
        .ideas
        .iter()
        .filter(move |(_, ideas)| ideas.finished.contains(&topic))
        .map(|(person, _)| person)
}
