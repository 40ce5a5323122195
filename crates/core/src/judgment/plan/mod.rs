//! The fold over what the lead has arranged: who has which topic, and which pilots there are.

mod stored;
mod team;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub use stored::{Assignment, Round, TopicAssignment};
pub use team::{PairAssignment, Team, mix};

use super::{Action, AuthoredRecord, Name, Phase, RecordId, StudyKind};
use crate::corpus::{Corpus, Pair, TopicId};

#[derive(Debug, Default)]
pub struct Plan {
    /// Each with its seed.
    teams: FxHashMap<(TopicId, Phase), (Team, u64)>,
    /// Oldest first.
    pub pilots: Vec<Pilot>,
    /// Who last said that they lead the study.
    pub lead: Option<Name>,
    /// The suggested mends that a lead has turned down.
    pub declined: BTreeSet<RecordId>,
    /// How many records it was folded from, by which a change is noticed.
    pub version: usize,
}

#[derive(Debug)]
pub struct Pilot {
    pub round: String,
    /// Everybody, if it is empty.
    pub people: Vec<Name>,
    /// Two segments that name each of its items, as far as those are still there.
    pub pairs: Vec<Pair>,
    pub clock: u64,
    pub is_closed: bool,
}

impl Plan {
    /// `records` come oldest first, and for each topic the last stands.
    pub(super) fn fold<'a>(
        corpus: &Corpus,
        kind: StudyKind,
        records: impl Iterator<Item = &'a AuthoredRecord>,
    ) -> Self {
        let topics: FxHashMap<&str, TopicId> = corpus
            .topics()
            .iter()
            .map(|topic| &*topic.name)
            .zip(0..)
            .collect();
        let mut plan = Self::default();
        let mut by_name = Vec::new();
        let mut by_anchor = Vec::new();
        for AuthoredRecord { record, author } in records {
            plan.version += 1;
            match &record.action {
                Action::Assign(Assignment {
                    phase,
                    seed,
                    topics: topic_assignments,
                }) => {
                    for TopicAssignment {
                        topic,
                        anchor,
                        team,
                    } in topic_assignments
                    {
                        let entry = |topic: TopicId| {
                            ((topic, *phase), team.clone().map(|team| (team, *seed)))
                        };
                        match topics.get(topic.as_str()) {
                            Some(&topic) => by_name.push(entry(topic)),
                            None => by_anchor.extend(corpus.topic_of_key(anchor).map(entry)),
                        }
                    }
                }
                Action::Round(Round {
                    round,
                    people,
                    pairs,
                    ..
                }) => {
                    plan.pilots.retain(|pilot| pilot.round != *round);
                    for pilot in &mut plan.pilots {
                        pilot.is_closed = true;
                    }
                    let pairs = pairs
                        .iter()
                        .filter_map(|[a, b]| kind.engine().anchor_with_keys(corpus, [a, b]))
                        .collect();
                    plan.pilots.push(Pilot {
                        round: round.clone(),
                        people: people.clone(),
                        pairs,
                        clock: record.clock,
                        is_closed: false,
                    });
                }
                Action::Close { round } => {
                    for pilot in &mut plan.pilots {
                        if pilot.round == *round {
                            pilot.is_closed = true;
                        }
                    }
                }
                Action::Lead => plan.lead = Some(author.clone()),
                Action::Decline { suggestion } => _ = plan.declined.insert(suggestion.clone()),
                _ => {}
            }
        }
        let latest: FxHashMap<_, _> = by_anchor.into_iter().chain(by_name).collect();
        plan.teams = latest
            .into_iter()
            .filter_map(|(place, team)| Some((place, team?)))
            .collect();
        plan
    }

    /// Nothing for a topic that is open to all.
    pub fn team(&self, topic: TopicId, phase: Phase) -> Option<&Team> {
        self.teams.get(&(topic, phase)).map(|(team, _)| team)
    }

    pub fn assigns(&self, phase: Phase) -> bool {
        self.teams.keys().any(|&(_, assigned)| assigned == phase)
    }

    pub(super) fn assignment(
        &self,
        corpus: &Corpus,
        pair: Pair,
        phase: Phase,
    ) -> Option<PairAssignment<'_>> {
        if self.teams.is_empty() {
            return None;
        }
        let (team, seed) = self.teams.get(&(corpus.topic_of(pair.a()), phase))?;
        Some(PairAssignment::new(
            team,
            *seed,
            phase,
            pair.sides().map(|side| corpus.key_text(side)),
        ))
    }

    /// Who links a topic. It is linked whole, so the share that is read twice is a share of the
    /// topics.
    pub(super) fn linkers(&self, corpus: &Corpus, topic: TopicId) -> Option<PairAssignment<'_>> {
        let (team, seed) = self.teams.get(&(topic, Phase::Alignment))?;
        Some(PairAssignment::new(
            team,
            *seed,
            Phase::Alignment,
            [&corpus.topics()[topic].name, ""],
        ))
    }

    /// Everybody who has a topic in this phase, or a share of one.
    pub fn assignees(&self, phase: Phase) -> BTreeSet<&Name> {
        let teams = self
            .teams
            .iter()
            .filter(|((_, assigned), _)| *assigned == phase);
        teams.flat_map(|(_, (team, _))| team.members()).collect()
    }

    /// Everybody whom it names, whether or not they have begun.
    pub fn people(&self) -> BTreeSet<&Name> {
        let assigned = self.teams.values().flat_map(|(team, _)| team.members());
        assigned
            .chain(self.pilots.iter().flat_map(|pilot| &pilot.people))
            .collect()
    }

    pub fn open_pilot(&self) -> Option<&Pilot> {
        self.pilots.last().filter(|pilot| !pilot.is_closed)
    }
}

impl Pilot {
    pub(crate) fn invites(&self, person: &Name) -> bool {
        self.people.is_empty() || self.people.contains(person)
    }
}
