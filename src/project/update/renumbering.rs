//! Records know documents and topics by name. When a name passes to other text, as when topics are
//! renumbered, the work under it would be set aside or land on that text. Such an update is refused.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::{Corpus, Document, TopicId};
use crate::error::{Error, Notices, Result};
use crate::judgment::{Ledger, Name, Phase};
use crate::text::phrase::some_of;

pub fn check(before: &Ledger, after: &Ledger, notices: &mut Notices) -> Result<()> {
    let successors = successors(before.corpus(), after.corpus());
    check_documents(before, after.corpus(), &successors, notices)?;
    check_topics(before, after, &successors, notices)
}

/// For each stored document, the updated one that has most of its text, or else the one with its name.
fn successors(old: &Corpus, new: &Corpus) -> Vec<Option<usize>> {
    let by_name: FxHashMap<&str, usize> = new.documents().iter().map(|document| &*document.name).zip(0..).collect();
    let stays = |segment| new.segment_with_key(&old.key(segment)).is_some();
    // Text that also stays where it was, such as a copy or a byline, is no sign of a move.
    let staying =
        old.segments().filter_map(|segment| new.segment_with_key(&old.key(segment))).collect::<FxHashSet<_>>();
    let arrived = new.segments().filter(|segment| !staying.contains(segment));
    let arrived: FxHashMap<&str, usize> =
        arrived.map(|segment| (new.text(segment), new.document_index(segment))).collect();
    let successor = |document: &Document| {
        let gone: Vec<_> = document.segments.clone().filter(|&segment| !stays(segment)).collect();
        let kept = document.segments.len() - gone.len();
        let mut shares: FxHashMap<usize, usize> = FxHashMap::default();
        for &holder in gone.iter().filter_map(|&segment| arrived.get(old.text(segment))) {
            *shares.entry(holder).or_default() += 1;
        }
        let most = shares.into_iter().max_by_key(|&(holder, share)| (share, holder));
        let moved = most.filter(|&(_, share)| share >= kept && 2 * share >= gone.len());
        moved.map(|(holder, _)| holder).or_else(|| by_name.get(&*document.name).copied())
    };
    old.documents().iter().map(successor).collect()
}

fn check_documents(before: &Ledger, new: &Corpus, successors: &[Option<usize>], notices: &mut Notices) -> Result<()> {
    let old = before.corpus();
    let old_places: FxHashMap<&str, usize> = old.documents().iter().map(|document| &*document.name).zip(0..).collect();
    let new_names: FxHashSet<&str> = new.documents().iter().map(|document| &*document.name).collect();
    let mut displaced = Vec::new();
    for (index, (document, successor)) in old.documents().iter().zip(successors).enumerate() {
        let Some(new_name) = successor.map(|successor| &*new.documents()[successor].name) else { continue };
        // A document that was only joined to another takes no name from it.
        let takes_a_name = old_places.get(new_name).is_some_and(|&other| successors[other] != *successor)
            || (old_places.contains_key(new_name) && has_lost_its_text(old, old_places[new_name], new));
        let leaves_its_name = new_names.contains(&*document.name) && has_lost_its_text(old, index, new);
        if new_name != document.name && (takes_a_name || leaves_its_name) {
            displaced.push((index, format!("`{}` is now `{new_name}`", document.name)));
        }
    }
    if displaced.is_empty() {
        return Ok(());
    }
    let answered = before.rounds().into_iter().flat_map(|round| before.states_in(round));
    let answered = answered.filter(|(_, state)| !state.standing.is_empty()).flat_map(|(pair, _)| pair.sides());
    let answered: FxHashSet<usize> = answered.map(|segment| old.document_index(segment)).collect();
    let moves = some_of(displaced.iter().map(|(_, change)| change));
    if displaced.iter().any(|(index, _)| answered.contains(index)) {
        return Err(Error::new(
            format!("documents or topics were renumbered, and their answers would be set aside: {moves}"),
            "Give them their former names, and give anything new a name that the project has not used. \
             Nothing was changed.",
        ));
    }
    notices.push(format!("Some ids now name other text, so label files and packs made before no longer fit: {moves}."));
    Ok(())
}

fn has_lost_its_text(old: &Corpus, document: usize, new: &Corpus) -> bool {
    let segments = old.documents()[document].segments.clone();
    2 * segments.clone().filter(|&segment| new.segment_with_key(&old.key(segment)).is_some()).count() <= segments.len()
}

fn check_topics(before: &Ledger, after: &Ledger, successors: &[Option<usize>], notices: &mut Notices) -> Result<()> {
    let (old, new) = (before.corpus(), after.corpus());
    let moves = old.documents().iter().zip(successors);
    let moves = moves.filter_map(|(document, successor)| Some((document.topic, new.documents()[(*successor)?].topic)));
    let mut moves: Vec<(TopicId, TopicId)> = moves.collect();
    moves.sort_unstable();
    moves.dedup();
    let is_renamed = |&(from, to): &(TopicId, TopicId)| old.topics()[from].name != new.topics()[to].name;
    let describe =
        |&(from, to): &(TopicId, TopicId)| format!("`{}` to `{}`", old.topics()[from].name, new.topics()[to].name);
    let changes_hands = |&(from, to): &(TopicId, TopicId)| {
        let has_other_team = |phase| before.plan().team(from, phase) != after.plan().team(to, phase);
        [Phase::Candidate, Phase::Alignment].into_iter().any(has_other_team)
    };
    let changes_finish = |&(from, to): &(TopicId, TopicId)| !finishers(before, from).eq(finishers(after, to));

    let old_topics: FxHashMap<&str, TopicId> = old.topics().iter().map(|topic| &*topic.name).zip(0..).collect();
    let keeps_name: FxHashSet<TopicId> = moves.iter().filter(|change| !is_renamed(change)).map(|&(_, to)| to).collect();
    // The name of an old topic that has none of that topic's documents any more.
    let reused: FxHashSet<&str> = (0..)
        .zip(new.topics())
        .filter(|(to, topic)| !keeps_name.contains(to) && old_topics.contains_key(&*topic.name))
        .map(|(_, topic)| &*topic.name)
        .collect();
    let is_renumbered = |change: &(TopicId, TopicId)| {
        !is_renamed(change)
            || reused.contains(&*old.topics()[change.0].name)
            || reused.contains(&*new.topics()[change.1].name)
    };
    let affected = moves.iter().filter(|change| changes_hands(change) || changes_finish(change));
    let (refused, warned): (Vec<_>, Vec<_>) = affected.partition(|change| is_renumbered(change));
    if !refused.is_empty() {
        let names = some_of(refused.iter().map(|&&(from, _)| &old.topics()[from].name));
        return Err(Error::new(
            format!(
                "a topic's name would pass to other documents, and with it the assignments or finished ideas of: {names}"
            ),
            "Keep the topics' names, and give a new topic a name that the project has not used. Nothing was changed.",
        ));
    }
    if moves.iter().any(is_renamed) {
        notices.push(format!(
            "Documents move between topics: {}.",
            some_of(moves.iter().filter(|change| is_renamed(change)).map(describe))
        ));
    }
    if !warned.is_empty() {
        notices.push(format!(
            "Who reads them, or whether their ideas count as finished, changes with these moves: {}. \
             Check `goldpair status`, and assign or finish the topics again.",
            some_of(warned.into_iter().map(describe))
        ));
    }
    Ok(())
}

/// Who has said that all of the topic's ideas are listed.
fn finishers(ledger: &Ledger, topic: TopicId) -> impl Iterator<Item = &Name> {
    ledger.marks().ideas.iter().filter(move |(_, ideas)| ideas.finished.contains(&topic)).map(|(person, _)| person)
}
