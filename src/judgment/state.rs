//! What stands for one pair, given every record that speaks of it and was not undone.

use super::answer::{Answers, ShownDispute, disagree, latest_of_each};
use super::{Answer, Basis, HandoutFlags, Name, PairAssignment, Phase, Scheme, Stage};

/// What holds for a pair, whatever is said of it.
#[derive(Debug, Default)]
pub(super) struct PairContext<'a> {
    /// How many verdicts settle it, unless it is assigned.
    pub required: usize,
    pub screening: Option<PairAssignment<'a>>,
    pub alignment: Option<PairAssignment<'a>>,
    pub handout_flags: HandoutFlags,
    /// Given pairs are candidates from the start.
    pub is_given: bool,
}

#[derive(Debug)]
pub struct PairState<'a> {
    /// Oldest first, also those that were replaced.
    pub(super) answers: Answers<'a>,
    /// Oldest first.
    pub(super) shown_disputes: Vec<ShownDispute<'a>>,
    /// One for each person and phase, by phase and name.
    pub standing: Vec<Answer<'a>>,
    /// Those of `standing` that won against another label from an unmerged copy.
    pub conflicts: Vec<Answer<'a>>,
    pub stage: Stage,
    context: PairContext<'a>,
    pub(super) scheme: &'a Scheme,
}

impl<'a> PairState<'a> {
    pub(super) fn new(
        mut answers: Answers<'a>,
        mut shown_disputes: Vec<ShownDispute<'a>>,
        context: PairContext<'a>,
        scheme: &'a Scheme,
    ) -> Self {
        answers.sort_by_key(|answer| answer.authored.moment());
        // An imported ruling was made elsewhere, with the dispute in view.
        let ruled = answers
            .iter()
            .filter(|answer| disagree(answer.entry.saw.iter().map(|seen| &seen.label)));
        shown_disputes.extend(ruled.map(|answer| ShownDispute {
            authored: answer.authored,
            saw: &answer.entry.saw,
            is_swapped: answer.is_swapped,
        }));
        shown_disputes.sort_by_key(|dispute| dispute.authored.moment());

        let (standing, conflicts) = latest_of_each(&answers);
        let required = context
            .alignment
            .map_or(context.required, PairAssignment::needed);
        let mut state = Self {
            answers,
            shown_disputes,
            standing,
            conflicts,
            stage: Stage::Unread,
            context,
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
            // A pair that only complete lists leave out is not sent to anybody else.
            Some(_) if verdicts < required && !self.is_candidate() => Stage::ScreenedOut,
            Some(_) if verdicts < required => Stage::Awaiting,
            Some(_) if disagree(labels(Phase::Alignment)) => Stage::Disputed,
            Some(verdict) if self.was_shown() => settled(verdict, Basis::Adjudicated),
            Some(verdict) if verdicts == 1 => settled(verdict, Basis::Single),
            Some(verdict) => settled(verdict, Basis::Unanimous),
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
            || self.context.handout_flags.screened
            || self.context.handout_flags.candidate
    }

    pub fn is_screened(&self) -> bool {
        self.in_phase(Phase::Candidate).next().is_some() || self.context.handout_flags.screened
    }

    pub fn is_candidate(&self) -> bool {
        self.in_phase(Phase::Candidate)
            .any(|answer| answer.label().is_positive())
            || self
                .in_phase(Phase::Alignment)
                .any(|verdict| !verdict.is_unlisted)
            || self.context.handout_flags.candidate
            || self.context.is_given
    }

    fn assignment(&self, phase: Phase) -> Option<PairAssignment<'a>> {
        match phase {
            Phase::Candidate => self.context.screening,
            Phase::Alignment => self.context.alignment,
            Phase::Adjudication => None,
        }
    }

    pub fn is_assigned(&self, phase: Phase) -> bool {
        self.assignment(phase).is_some()
    }

    /// For whom an assigned pair waits, once someone has brought it up. Anybody's answer counts
    /// toward those that it needs, so that work is not done again when it changes hands. Labels
    /// play no part.
    pub fn due(&self, phase: Phase) -> impl Iterator<Item = &'a Name> {
        let is_started = || {
            if phase == Phase::Candidate {
                self.is_screened()
            } else {
                self.is_candidate()
            }
        };
        let assignment = self
            .assignment(phase)
            .filter(|_| is_started() && !self.context.handout_flags.has_enough(phase));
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
        !self.shown_disputes.is_empty()
    }

    /// The verdicts that differ from the ruling that settles the pair, by people whose verdicts it
    /// did not see.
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
}
