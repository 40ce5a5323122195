//! Which labels were given before their pair was discussed. Agreement is measured on those.

use smallvec::SmallVec;

use super::answer::latest_of_each;
use super::{Answer, Label, Name, PairState, Phase};

/// A label as it stood before any discussion.
struct IndependentLabel<'a> {
    person: &'a Name,
    label: Label,
    is_copied: bool,
}

impl<'a> IndependentLabel<'a> {
    fn of(answer: &Answer<'a>) -> Self {
        Self {
            person: answer.author(),
            label: answer.label(),
            is_copied: answer.entry.copied,
        }
    }
}

impl<'a> PairState<'a> {
    /// The labels on which agreement is measured: those given before any discussion. By name.
    pub fn independent(&self, phase: Phase) -> Vec<(&'a Name, Label)> {
        let labels = self.independent_labels(phase).into_iter();
        labels.map(|it| (it.person, it.label)).collect()
    }

    /// The people whose label among those was copied from a pair with the same texts.
    pub fn copiers(&self, phase: Phase) -> Vec<&'a Name> {
        let labels = self.independent_labels(phase).into_iter();
        labels
            .filter(|it| it.is_copied)
            .map(|it| it.person)
            .collect()
    }

    fn independent_labels(&self, phase: Phase) -> SmallVec<[IndependentLabel<'a>; 4]> {
        if phase != Phase::Alignment || !self.was_shown() {
            return self.in_phase(phase).map(IndependentLabel::of).collect();
        }
        // Verdicts from another copy, or from someone who joined later.
        let is_blind =
            |answer: &Answer| answer.phase() == phase && !self.follows_discussion(answer);
        let blind: Vec<Answer> = self.answers.iter().copied().filter(is_blind).collect();
        let (elsewhere, _) = latest_of_each(&blind);
        let was_blind = |seen: &IndependentLabel| {
            self.shown_disputes[0].has_verdict_of(seen.person)
                || elsewhere.iter().any(|it| it.author() == seen.person)
        };
        let mut labels: SmallVec<[IndependentLabel; 4]> =
            self.labels_as_shown().filter(was_blind).collect();
        labels.extend(elsewhere.iter().map(IndependentLabel::of));
        labels.sort_by_key(|it| it.person);
        labels.dedup_by_key(|it| it.person);
        labels
    }

    /// The verdicts that were on view each time that the dispute was shown, oldest first.
    fn labels_as_shown(&self) -> impl Iterator<Item = IndependentLabel<'a>> {
        let scheme = &self.design.scheme;
        self.shown_disputes.iter().flat_map(move |dispute| {
            dispute.saw.iter().filter_map(move |seen| {
                let written = scheme.label(Phase::Alignment, &seen.label)?;
                Some(IndependentLabel {
                    person: &seen.annotator,
                    label: match dispute.is_swapped {
                        true => scheme.mirrored(written),
                        false => written,
                    },
                    is_copied: seen.copied,
                })
            })
        })
    }

    /// Older records have `after_dispute` also on the verdicts of people who had no part in the
    /// dispute.
    fn follows_discussion(&self, verdict: &Answer) -> bool {
        let mut earlier = self
            .shown_disputes
            .iter()
            .take_while(|dispute| dispute.authored.moment() < verdict.authored.moment());
        verdict.entry.after_dispute && earlier.any(|dispute| dispute.involves(verdict.author()))
    }
}
