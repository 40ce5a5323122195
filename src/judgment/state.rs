//! What stands for one pair, given every record that speaks of it and was not undone.

use serde::Serialize;
use smallvec::SmallVec;

use super::record::{Batch, Entry, Seen};
use super::{
    AnswerMode, AuthoredRecord, Label, Listed, Name, PairAssignment, Phase, Scheme, Verdict,
};

/// Few pairs have more answers than fit here without an allocation.
type Answers<'a> = SmallVec<[Answer<'a>; 4]>;

/// One person's label on one pair, with the record that it came in.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    pub authored: &'a AuthoredRecord,
    pub batch: &'a Batch,
    pub entry: &'a Entry,
    pub(super) label: Label,
}

impl<'a> Answer<'a> {
    pub fn author(&self) -> &'a Name {
        &self.authored.author
    }

    pub fn label(&self) -> Label {
        self.label
    }

    pub fn phase(&self) -> Phase {
        self.batch.phase
    }
}

/// A dispute on view in adjudication: the record that tells of it, and the verdicts as they stood.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShownDispute<'a> {
    pub authored: &'a AuthoredRecord,
    pub saw: &'a [Seen],
}

impl ShownDispute<'_> {
    pub fn has_verdict_of(&self, person: &Name) -> bool {
        self.saw.iter().any(|seen| seen.annotator == *person)
    }

    /// The adjudicator and those whose verdicts were on view discuss a dispute. Anyone else is still blind to it.
    pub fn involves(&self, person: &Name) -> bool {
        self.authored.author == *person || self.has_verdict_of(person)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Unanimous,
    Adjudicated,
    Single,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Unread,
    ScreenedOut,
    /// A candidate that lacks verdicts.
    Awaiting,
    Disputed,
    Settled {
        verdict: Verdict,
        basis: Basis,
    },
}

impl Stage {
    /// The verdict that settles the pair.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Settled { verdict, .. } => Some(verdict),
            _ => None,
        }
    }

    pub fn is_aligned(self) -> bool {
        self.verdict().is_some_and(Verdict::is_match)
    }
}

/// What holds for a pair, whatever is said of it.
#[derive(Debug, Default)]
pub(super) struct Requirements<'a> {
    /// How many verdicts settle it, unless it is assigned.
    pub required: usize,
    pub screening: Option<PairAssignment<'a>>,
    pub judging: Option<PairAssignment<'a>>,
    pub listed: Listed,
}

#[derive(Debug)]
pub struct PairState<'a> {
    /// Oldest first, also those that were replaced.
    pub(super) answers: Answers<'a>,
    /// Oldest first.
    pub(super) showings: Vec<ShownDispute<'a>>,
    /// One for each person and phase, by phase and name.
    pub standing: Vec<Answer<'a>>,
    /// Those of `standing` that won against another label from an unmerged copy.
    pub conflicts: Vec<Answer<'a>>,
    pub stage: Stage,
    requirements: Requirements<'a>,
    scheme: &'a Scheme,
}

impl<'a> PairState<'a> {
    pub(super) fn new(
        mut answers: Answers<'a>,
        mut showings: Vec<ShownDispute<'a>>,
        requirements: Requirements<'a>,
        scheme: &'a Scheme,
    ) -> Self {
        answers.sort_by_key(|answer| answer.authored.moment());
        // An imported ruling was made elsewhere, with the dispute in view.
        let ruled = answers
            .iter()
            .filter(|answer| disagree(answer.entry.saw.iter().map(|seen| &seen.label)));
        showings.extend(ruled.map(|answer| ShownDispute {
            authored: answer.authored,
            saw: &answer.entry.saw,
        }));
        showings.sort_by_key(|showing| showing.authored.moment());

        let (standing, conflicts) = latest_of_each(&answers);
        let required = requirements
            .judging
            .map_or(requirements.required, PairAssignment::needed);
        let mut state = Self {
            answers,
            showings,
            standing,
            conflicts,
            stage: Stage::Unread,
            requirements,
            scheme,
        };
        state.stage = state.stage_when(required);
        state
    }

    fn stage_when(&self, required: usize) -> Stage {
        let labels = |phase| {
            self.in_phase(phase)
                .filter_map(|answer| answer.label.verdict())
        };
        let settled = |verdict, basis| Stage::Settled { verdict, basis };
        if let Some(ruling) = labels(Phase::Adjudication).next() {
            let is_contested = disagree(labels(Phase::Adjudication))
                || self
                    .conflicts
                    .iter()
                    .any(|answer| answer.phase() == Phase::Adjudication);
            return if is_contested {
                Stage::Disputed
            } else {
                settled(ruling, Basis::Adjudicated)
            };
        }
        let verdicts = labels(Phase::Alignment).count();
        match labels(Phase::Alignment).next() {
            None if self.is_candidate() => Stage::Awaiting,
            None if self.is_screened() => Stage::ScreenedOut,
            None => Stage::Unread,
            Some(_) if verdicts < required => Stage::Awaiting,
            Some(_) if disagree(labels(Phase::Alignment)) => Stage::Disputed,
            Some(verdict) if self.was_shown() => settled(verdict, Basis::Adjudicated),
            Some(verdict) => settled(
                verdict,
                if verdicts == 1 {
                    Basis::Single
                } else {
                    Basis::Unanimous
                },
            ),
        }
    }

    pub fn in_phase(&self, phase: Phase) -> impl Iterator<Item = &Answer<'a>> + Clone {
        self.standing
            .iter()
            .filter(move |answer| answer.phase() == phase)
    }

    pub fn answer_of(&self, person: &Name, phase: Phase) -> Option<Answer<'a>> {
        self.in_phase(phase)
            .find(|answer| answer.author() == person)
            .copied()
    }

    pub fn is_read(&self) -> bool {
        !self.standing.is_empty()
            || self.requirements.listed.screened
            || self.requirements.listed.candidate
    }

    pub fn is_screened(&self) -> bool {
        self.in_phase(Phase::Candidate).next().is_some() || self.requirements.listed.screened
    }

    pub fn is_candidate(&self) -> bool {
        self.in_phase(Phase::Candidate)
            .any(|answer| answer.label().is_positive())
            || self.in_phase(Phase::Alignment).next().is_some()
            || self.requirements.listed.candidate
    }

    fn assignment(&self, phase: Phase) -> Option<PairAssignment<'a>> {
        match phase {
            Phase::Candidate => self.requirements.screening,
            Phase::Alignment => self.requirements.judging,
            Phase::Adjudication => None,
        }
    }

    pub fn is_assigned(&self, phase: Phase) -> bool {
        self.assignment(phase).is_some()
    }

    /// For whom an assigned pair waits, once someone has brought it up. Anybody's answer counts toward those that
    /// it needs, so that work is not done again when it changes hands. Labels play no part.
    pub fn due(&self, phase: Phase) -> impl Iterator<Item = &'a Name> {
        let is_up = || {
            if phase == Phase::Candidate {
                self.is_screened()
            } else {
                self.is_candidate()
            }
        };
        let assignment = self
            .assignment(phase)
            .filter(|_| is_up() && !self.requirements.listed.has_enough(phase));
        assignment.into_iter().flat_map(move |assignment| {
            let open = assignment
                .readers()
                .filter(move |person| self.answer_of(person, phase).is_none());
            open.take(
                assignment
                    .needed()
                    .saturating_sub(self.in_phase(phase).count()),
            )
        })
    }

    pub fn is_due(&self, person: &Name, phase: Phase) -> bool {
        self.due(phase).any(|name| name == person)
    }

    /// Whether the pair falls to this person, who has not answered it and need not.
    pub fn spares(&self, person: &Name, phase: Phase) -> bool {
        self.assignment(phase)
            .is_some_and(|assignment| assignment.readers().any(|name| name == person))
            && self.answer_of(person, phase).is_none()
            && !self.is_due(person, phase)
    }

    /// Whether it was ever shown as a dispute.
    pub fn was_shown(&self) -> bool {
        !self.showings.is_empty()
    }

    /// The verdicts that differ from the ruling that settles the pair, by people whose verdicts it did not see.
    pub fn late_dissent(&self) -> impl Iterator<Item = &Answer<'a>> {
        let ruling = self
            .in_phase(Phase::Adjudication)
            .next()
            .filter(|_| self.stage != Stage::Disputed);
        ruling.into_iter().flat_map(move |ruling| {
            self.in_phase(Phase::Alignment).filter(move |verdict| {
                verdict.label() != ruling.label()
                    && ruling
                        .entry
                        .saw
                        .iter()
                        .all(|seen| seen.annotator != *verdict.author())
            })
        })
    }

    /// Older records have `after_dispute` also on the verdicts of people who had no part in the dispute.
    fn follows_discussion(&self, verdict: &Answer) -> bool {
        let mut earlier = self
            .showings
            .iter()
            .take_while(|showing| showing.authored.moment() < verdict.authored.moment());
        verdict.entry.after_dispute && earlier.any(|showing| showing.involves(verdict.author()))
    }

    /// The labels on which agreement is measured: those given before any discussion. By name.
    pub fn independent(&self, phase: Phase) -> Vec<(&'a Name, Label)> {
        if phase != Phase::Alignment || !self.was_shown() {
            return self
                .in_phase(phase)
                .map(|answer| (answer.author(), answer.label()))
                .collect();
        }
        let seen = self
            .showings
            .iter()
            .flat_map(|showing| showing.saw)
            .filter_map(|seen| Some((&seen.annotator, self.scheme.label(phase, &seen.label)?)));
        // Verdicts from another copy, or from someone who joined later.
        let is_blind =
            |answer: &Answer| answer.phase() == phase && !self.follows_discussion(answer);
        let blind: Vec<Answer> = self.answers.iter().copied().filter(is_blind).collect();
        let (elsewhere, _) = latest_of_each(&blind);
        let first_showing = self.showings[0];
        let was_blind = |name: &Name| {
            first_showing.has_verdict_of(name)
                || elsewhere.iter().any(|answer| answer.author() == name)
        };
        let mut labels: Vec<(&Name, Label)> = seen.filter(|(name, _)| was_blind(name)).collect();
        labels.extend(
            elsewhere
                .iter()
                .map(|answer| (answer.author(), answer.label())),
        );
        labels.sort_by_key(|&(name, _)| name);
        labels.dedup_by_key(|&mut (name, _)| name);
        labels
    }
}

fn disagree<T: PartialEq>(mut labels: impl Iterator<Item = T>) -> bool {
    labels
        .next()
        .is_some_and(|first| labels.any(|label| label != first))
}

/// From answers, oldest first: each person's newest that nothing replaces, and those of them that had a rival.
fn latest_of_each<'a>(answers: &[Answer<'a>]) -> (Vec<Answer<'a>>, Vec<Answer<'a>>) {
    let mut replaced: Vec<_> = answers
        .iter()
        .flat_map(|answer| &answer.entry.replaces)
        .collect();
    replaced.sort_unstable();
    let is_replaced = |answer: &Answer| replaced.binary_search(&&answer.authored.record.id).is_ok();
    let mut heads: Answers = answers
        .iter()
        .copied()
        .filter(|answer| !is_replaced(answer))
        .collect();
    // A direct answer outranks an implied one.
    heads.sort_by_key(|answer| {
        (
            answer.phase(),
            answer.author(),
            answer.batch.via != AnswerMode::Idea,
        )
    });
    let (mut latest, mut conflicts) = (Vec::with_capacity(heads.len()), Vec::new());
    for rivals in
        heads.chunk_by(|one, other| (one.phase(), one.author()) == (other.phase(), other.author()))
    {
        let winner = rivals[rivals.len() - 1];
        latest.push(winner);
        if disagree(rivals.iter().map(Answer::label)) {
            conflicts.push(winner);
        }
    }
    (latest, conflicts)
}
