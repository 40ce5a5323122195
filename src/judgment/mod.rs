//! What a person can say, what stands after undo and merge, and which pairs are settled.

mod active_time;
mod blind;
mod compose;
mod fast;
mod handout;
mod label;
mod ledger;
mod marks;
mod name;
mod phase;
mod plan;
mod progress;
mod quick;
mod record;
mod scheme;
mod state;
mod store;
mod tally;
#[cfg(test)]
mod tests;
mod training;

pub use active_time::IDLE_AFTER;
pub use blind::BlindLedger;
pub use compose::Choice;
pub use fast::{FAST_MS, FastAnswer};
pub use handout::{Handout, Listed};
pub use label::{Label, Screening, Verdict};
pub use ledger::Ledger;
pub use marks::{Audit, Draw, Idea, Ideas, Implied, Mark, Marks, phrase};
pub use name::Name;
pub use phase::Phase;
pub use plan::{Assignment, PairAssignment, Pilot, Plan, Round, Team, TopicAssignment, mix};
pub use record::{Action, AnswerMode, AuthoredRecord, MAIN_ROUND, Record, RecordId};
pub use scheme::Scheme;
pub use state::{Answer, Basis, PairState, Stage};
pub use store::Clash;
pub use tally::{AnswerCounts, Tally};
