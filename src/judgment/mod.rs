//! What a person can say, what stands after undo and merge, and which pairs are settled.

mod actions;
mod active_time;
mod answer;
mod blind;
mod fast_answers;
mod groups;
mod handout;
mod independence;
mod label;
mod ledger;
mod machine;
mod marks;
mod name;
mod phase;
mod plan;
mod progress;
mod record;
mod record_json;
mod scheme;
mod scheme_file;
mod stage;
mod state;
mod store;
mod tally;
#[cfg(test)]
mod tests;
mod training;

pub use actions::Choice;
pub use active_time::IDLE_AFTER;
pub use answer::Answer;
pub use blind::BlindLedger;
pub use fast_answers::{FAST_MS, FastAnswer};
pub use groups::{
    GroupEdit, GroupOrigin, Linking, RegionRulings, Ruling, StoredGroup, TopicEdit,
    topic_fingerprint,
};
pub use handout::{Handout, HandoutFlags};
pub use label::{Label, Screening, Verdict};
pub use ledger::{Ledger, PairBlock, UnlistedPairs};
pub use machine::{Machine, MachineEntry, MachineScores, MachineView};
pub use marks::{Audit, Draw, Idea, Ideas, Implied, Mark, Marks, Unsure, phrase};
pub use name::Name;
pub use phase::Phase;
pub use plan::{Assignment, PairAssignment, Pilot, Plan, Round, Team, TopicAssignment, mix};
pub use record::{Action, AnswerMode, AuthoredRecord, MAIN_ROUND, Record, RecordId, Rest};
pub use scheme::{LabelDefinition, Scale, Scheme};
pub use scheme_file::ReservedKey;
pub use stage::{Basis, Stage};
pub use state::PairState;
pub use store::IdClash;
pub use tally::{AnswerCounts, Tally};
