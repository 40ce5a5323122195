//! What a person can say, what stands after undo and merge, and which pairs are settled.

mod active_time;
mod compose;
mod fast;
mod handout;
mod label;
mod ledger;
mod lesson;
mod marks;
mod name;
mod plan;
mod progress;
mod quick;
mod record;
mod state;
mod store;
mod tally;
#[cfg(test)]
mod tests;

pub use active_time::IDLE_AFTER;
pub use compose::Choice;
pub use fast::{FAST_MS, FastAnswer};
pub use handout::{Handout, Listed};
pub use label::{Label, Phase};
pub use ledger::Ledger;
pub use marks::{Audit, Draw, Idea, Ideas, Implied, Mark, Marks, phrase};
pub use name::Name;
pub use plan::{Allotment, Assignment, Duty, Pilot, Plan, Round, Team, mix};
pub use record::{Action, MAIN_ROUND, Record, RecordId, Signed, Via};
pub use state::{Answer, Basis, PairState, Stage};
pub use store::Clash;
pub use tally::{Effort, Tally};
