//! The label scheme: which verdicts a study has, which count as a match, and their keys and words.

use super::{Action, Label, Phase, Screening, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub struct LabelDefinition {
    /// As records and exports spell it.
    pub name: String,
    /// As screens say it.
    pub words: String,
    /// Whether it counts as a match.
    pub aligned: bool,
    pub key: char,
    /// For the help screen.
    pub meaning: String,
}

/// It has at least one label that is a match, and one that is not.
#[derive(Clone, Debug, PartialEq)]
pub struct Scheme {
    labels: Vec<LabelDefinition>,
}

/// The published study's scheme: do the two share a main idea?
impl Default for Scheme {
    fn default() -> Self {
        let labels = vec![
            LabelDefinition {
                name: "yes".into(),
                words: "aligned".into(),
                aligned: true,
                key: 'y',
                meaning: "Aligned: the two share a main idea".into(),
            },
            LabelDefinition {
                name: "no".into(),
                words: "not aligned".into(),
                aligned: false,
                key: 'n',
                meaning: "Not aligned".into(),
            },
        ];
        Self { labels }
    }
}

impl Scheme {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.labels.iter().zip(0..).map(|(label, place)| Verdict {
            place,
            is_match: label.aligned,
        })
    }

    pub fn definition(&self, verdict: Verdict) -> &LabelDefinition {
        &self.labels[verdict.place()]
    }

    /// The verdict for a bare "match" or "no match", as an idea implies or a file of pairs gives.
    pub fn plain_verdict(&self, is_match: bool) -> Verdict {
        let place = self
            .labels
            .iter()
            .position(|label| label.aligned == is_match)
            .unwrap_or_default();
        Verdict {
            place: place as u8,
            is_match,
        }
    }

    /// What a person can answer in this phase.
    pub fn labels_in(&self, phase: Phase) -> Vec<Label> {
        match phase {
            Phase::Candidate => Screening::ALL.map(Label::from).into(),
            Phase::Alignment | Phase::Adjudication => self.verdicts().map(Label::from).collect(),
        }
    }

    pub fn verdict(&self, name: &str) -> Option<Verdict> {
        self.verdicts()
            .find(|&verdict| self.definition(verdict).name == name)
    }

    /// The label that a record of this phase names.
    pub fn label(&self, phase: Phase, name: &str) -> Option<Label> {
        match phase {
            Phase::Candidate => Screening::ALL
                .into_iter()
                .find(|answer| answer.name() == name)
                .map(Label::from),
            Phase::Alignment | Phase::Adjudication => self.verdict(name).map(Label::from),
        }
    }

    /// As records and exports spell it.
    pub fn name(&self, label: impl Into<Label>) -> &str {
        match label.into() {
            Label::Screening(answer) => answer.name(),
            Label::Verdict(verdict) => &self.definition(verdict).name,
        }
    }

    /// As screens say it.
    pub fn words(&self, label: impl Into<Label>) -> &str {
        match label.into() {
            Label::Screening(answer) => answer.words(),
            Label::Verdict(verdict) => &self.definition(verdict).words,
        }
    }

    /// The first label that the action names and this scheme lacks.
    pub fn unknown_label<'a>(&self, action: &'a Action) -> Option<&'a str> {
        let mut labels = action.label_names();
        labels
            .find(|&(phase, name)| self.label(phase, name).is_none())
            .map(|(_, name)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_back_to_its_label_in_its_own_phase_only() {
        let scheme = Scheme::default();
        for phase in Phase::ALL {
            for label in scheme.labels_in(phase) {
                assert_eq!(scheme.label(phase, scheme.name(label)), Some(label));
            }
        }
        assert_eq!(scheme.label(Phase::Alignment, "maybe"), None);
        assert_ne!(
            scheme.label(Phase::Alignment, "yes"),
            scheme.label(Phase::Candidate, "yes")
        );
    }
}
