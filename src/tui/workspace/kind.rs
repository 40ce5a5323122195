//! What the shared screens ask of a kind of study. Each kind answers in `screens/kinds`.

use super::Workspace;
use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use goldpair_core::corpus::{Pair, TopicId};
use goldpair_core::error::Result;
use goldpair_core::judgment::{Action, Phase};
use goldpair_study::workflow::Work;

/// An `anchor` names an item by two of its segments, as notes do.
pub trait KindScreens: Sync {
    /// Opens the screen on which the task at hand is done.
    fn open(&self, workspace: &mut Workspace) -> Result<Flow<Workspace>>;

    /// Closes the list on top, and shows this item on the screen below it.
    fn revisit(&self, workspace: &mut Workspace, anchor: Pair) -> Result<Flow<Workspace>>;

    /// Opens one item for the lead, over the list that names it.
    fn open_for_ruling(&self, workspace: &mut Workspace, anchor: Pair) -> Result<Flow<Workspace>>;

    /// Those that only this kind has, and whose keys a label could otherwise take.
    fn commands_beside_labels(&self) -> &'static [Command] {
        &[]
    }

    fn phase_title(&self, phase: Phase) -> &'static str;

    /// In Markdown, for the phase at hand.
    fn introduction(&self, work: &Work) -> String;

    fn demo_introduction(&self) -> &'static str;

    /// The menu's name for the alignment phase, and how far the person has come in it.
    fn menu_entry(&self, work: &Work) -> (&'static str, String);

    /// How far the person has come in the alignment phase of one topic, or of all.
    fn topic_progress(&self, work: &Work, topic: Option<TopicId>) -> String;

    /// Words for an action that only this kind has, or for its imports.
    fn describe(&self, action: &Action) -> Option<String>;
}
