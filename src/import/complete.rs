//! Saves a complete list: its pairs, and the segments over which all other pairs are noes.

use std::collections::BTreeSet;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::corpus::{Pair, TopicId};
use crate::error::{Error, Notices, Result};
use crate::judgment::{
    Action, AnswerMode, Choice, Label, MAIN_ROUND, Phase, Rest, Scheme, Screening,
};
use crate::project::Sitting;

/// Gives how many pairs the list leaves out. `is_news` tells whether any listed label is new.
pub fn save(
    sitting: &mut Sitting,
    phase: Phase,
    mut choices: Vec<Choice>,
    is_news: bool,
    notices: &mut Notices,
) -> Result<u64> {
    let ledger = &sitting.project.ledger;
    let corpus = ledger.corpus();
    let person = &sitting.person;
    let no = label_of_the_rest(ledger.scheme(), phase, notices)?;
    let listed: FxHashSet<Pair> = choices.iter().map(|choice| choice.pair).collect();
    let topics: BTreeSet<TopicId> = listed
        .iter()
        .map(|pair| corpus.topic_of(pair.a()))
        .collect();
    let unlisted = topics
        .iter()
        .map(|&topic| corpus.pairs_in(topic))
        .sum::<u64>()
        - listed.len() as u64;

    // An earlier answer is replaced, and a dispute is ruled on, only by an entry of its own.
    let mut overruled = 0;
    for (pair, state) in ledger
        .states()
        .filter(|(pair, _)| topics.contains(&corpus.topic_of(pair.a())) && !listed.contains(pair))
    {
        let differs = state
            .answer_of(person, phase)
            .is_some_and(|old| old.label() != no);
        overruled += usize::from(differs);
        if differs || (phase == Phase::Adjudication && state.is_candidate()) {
            choices.push(Choice::new(pair, no));
        }
    }
    if overruled > 0 {
        let answers = crate::text::phrase::count(overruled, "earlier answer");
        notices.push(format!(
            "The list is complete, so it replaces {answers} of {person} on pairs that it leaves \
             out."
        ));
    }
    if !is_news
        && overruled == 0
        && topics
            .iter()
            .all(|&topic| ledger.is_listed_completely(topic, Some((person, phase))))
    {
        return Ok(unlisted);
    }
    let segments = topics
        .iter()
        .flat_map(|&topic| corpus.topics()[topic].segments.clone());
    let rest = Rest {
        label: ledger.scheme().name(no).into(),
        segments: segments.map(|segment| corpus.key(segment)).collect(),
    };
    let mut batch = ledger.batch(
        MAIN_ROUND,
        person,
        phase,
        AnswerMode::Import,
        &sitting.guidelines.version,
        &choices,
    );
    batch.rest = Some(Box::new(rest));
    sitting.raise_format(notices)?;
    sitting.record(Action::Answer(batch), Duration::ZERO)?;
    Ok(unlisted)
}

fn label_of_the_rest(scheme: &Scheme, phase: Phase, notices: &mut Notices) -> Result<Label> {
    if phase == Phase::Candidate {
        return Ok(Screening::No.into());
    }
    let no = scheme.first_verdict(false).ok_or_else(|| {
        Error::new(
            "the scheme has no label for the pairs that a complete list leaves out",
            "Add one with `aligned = false`, or leave out --complete.",
        )
    })?;
    if scheme.only_verdict(false).is_none() {
        notices.push(format!(
            "The pairs that the list leaves out get `{}`, the scheme's first label that is no \
             match.",
            scheme.name(no)
        ));
    }
    Ok(no.into())
}
