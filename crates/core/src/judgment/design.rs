//! A project's settings, resolved once into what the rest of the program reads.

use serde::{Deserialize, Serialize};

use super::kind::{Grain, StudyKind};
use super::{Phase, Scheme, SettlementRule};
use crate::corpus::Scope;
use goldpair_text::Tokenizer;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Workflow {
    /// One person screens for candidates, and others judge those
    #[default]
    TwoPhase,
    /// No screening: each annotator judges the ranked pairs
    Direct,
    /// Two sides are read side by side, and linked in groups
    Link,
    /// The words and spans of each given pair are linked
    Words,
}

impl Workflow {
    /// The phase in which unread pairs are read.
    pub fn first_phase(self) -> Phase {
        match self {
            Self::TwoPhase => Phase::Candidate,
            _ => Phase::Alignment,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::TwoPhase => "two phases",
            Self::Direct => "direct",
            Self::Link => "linking in groups",
            Self::Words => "linking words",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Design {
    pub kind: StudyKind,
    pub scheme: Scheme,
    pub rule: SettlementRule,
    /// How many answers settle an item of a topic that is not assigned.
    pub required: usize,
    /// Someone picks the candidates before others judge them.
    pub has_screening: bool,
    /// Only some pairs are read, in an order, so there is a recall to estimate.
    pub has_order: bool,
    /// A segment stands among its neighbours, which are context for it.
    pub has_documents: bool,
    /// A topic is answered as a whole, so assignments and pilots take topics and not pairs.
    pub answers_whole_topics: bool,
    /// An answer is about the tokens within a pair, so a model compares those and not segments.
    pub links_tokens: bool,
    /// The study has its own question and labels, which its results name beside match or no match.
    pub has_own_labels: bool,
    /// What a token is, where tokens are linked.
    pub tokenizer: Tokenizer,
}

impl Design {
    pub fn new(scope: Scope, workflow: Workflow, scheme: Scheme, required: usize) -> Self {
        let has_documents = scope != Scope::Given;
        let kind = workflow.kind();
        let grain = kind.engine().grain();
        Self {
            kind,
            answers_whole_topics: grain == Grain::Topic,
            links_tokens: grain == Grain::Tokens,
            has_own_labels: !scheme.is_published(),
            scheme,
            rule: SettlementRule::default(),
            required,
            has_screening: workflow == Workflow::TwoPhase,
            has_order: has_documents && kind.searches(),
            has_documents,
            tokenizer: Tokenizer::default(),
        }
    }

    pub fn cut_by(self, tokenizer: Tokenizer) -> Self {
        Self { tokenizer, ..self }
    }

    pub fn settled_by(self, rule: SettlementRule) -> Self {
        Self { rule, ..self }
    }

    /// Whether verdicts are taken as numbers, with means and correlations.
    pub fn has_numbers(&self) -> bool {
        self.rule == SettlementRule::Mean || self.scheme.range().is_some()
    }

    /// Whether results must name each label. `in_use` is the scheme with the retired labels that
    /// those results hold.
    pub fn names_labels(&self, in_use: &Scheme) -> bool {
        self.has_own_labels || in_use.definitions() != self.scheme.definitions()
    }
}
