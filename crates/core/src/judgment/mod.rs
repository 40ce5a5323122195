//! What a person can say, what stands after undo and merge, and which pairs are settled.

mod actions;
mod active_time;
mod answer;
mod blind;
mod design;
mod fast_answers;
mod groups;
mod handout;
mod independence;
mod kind;
mod label;
mod ledger;
mod log;
mod machine;
mod marks;
mod name;
mod numbers;
mod pair_kind;
mod phase;
mod plan;
mod progress;
mod ratings;
mod record;
mod record_json;
mod scheme;
mod scheme_numbers;
mod score_table;
mod settlement;
mod stage;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod training;
mod word_links;

pub use actions::Choice;
pub use active_time::IDLE_AFTER;
pub use answer::Answer;
pub use blind::BlindLedger;
pub use design::{Design, Workflow};
pub use fast_answers::{FAST_MS, FastAnswer};
pub use groups::{
    GroupEdit, GroupLabels, GroupOrigin, GroupOverlap, Groups, Linking, RegionRulings, Ruling,
    StoredGroup, TopicComparison, TopicEdit, topic_fingerprint,
};
pub use handout::{Handout, HandoutFlags};
pub use kind::{Nouns, StudyKind};
pub use label::{Label, Screening, Verdict};
pub use ledger::{Ledger, PairBlock, Pairs, UnlistedPairs};
pub use log::{IdClash, Log};
pub use machine::{Embedding, Machine, MachineEntry, MachineScores, MachineView, PairScores};
pub use marks::{
    Audit, Draw, Idea, Ideas, Implied, Mark, Marks, SuggestedMend, Unsure, noted_pair, phrase,
};
pub use name::Name;
pub use numbers::{NumberRange, Rating};
pub use phase::Phase;
pub use plan::{Assignment, PairAssignment, Pilot, Plan, Round, Team, TopicAssignment, mix};
pub use ratings::RatingSummary;
pub use record::{Action, AnswerMode, AuthoredRecord, MAIN_ROUND, Record, RecordId, Rest};
pub use scheme::{LabelDefinition, MOST_LABELS, Scale, Scheme, folded_name};
pub use score_table::ScoreTable;
pub use settlement::{Basis, SettlementRule};
pub use stage::Stage;
pub use state::PairState;
pub use tally::{AnswerCounts, Tally};
pub use word_links::{
    LinkAnswer, LinkOutcome, LinkState, LinkedPair, POSSIBLE_LINK, PairTokens, ProposalUse,
    SURE_LINK, TokenPairs, WordLink, WordLinkBatch,
};
