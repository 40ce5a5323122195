//! What the keys do to groups.

use crate::checks::always_opens;
use crate::fault::{Checked, Law::NothingIsLost};
use crate::history::{Keystroke, LEAD};
use crate::model::{AnswerSlot, Deed, SeenDispute};
use crate::product::SavedGroups;
use crate::terminals::OpenTerminal;
use crate::text::{ItemLines, has_both_sides};
use crate::world::World;

impl World<'_> {
    pub fn link(&mut self, terminal: &mut OpenTerminal, key: Keystroke) -> Checked {
        let screen = &mut terminal.screen;
        let rows = screen.group_rows();
        let wanted: Vec<usize> = match key {
            Keystroke::Regroup { row, change } => {
                let row = row % rows.len();
                if screen.regroup(row, change).is_ok() {
                    let group = terminal.segments.item(&rows[row].ids);
                    self.story.push(format!("  {change:?} {group:?}"));
                }
                return Ok(());
            }
            Keystroke::Answer {
                item: Some(row), ..
            } => vec![row % rows.len()],
            Keystroke::AcceptAll => (0..rows.len()).collect(),
            _ => vec![screen.cursor()],
        };
        for &row in wanted.iter().filter(|_| self.labels_groups()) {
            let group = terminal.segments.item(&rows[row].ids);
            screen.label_row(row, super::labels::label_of(terminal.person, &group));
        }
        let is_unsure = matches!(key, Keystroke::Unsure);
        let Some(saved) = always_opens::done(screen.accept(&wanted, is_unsure))? else {
            self.story.push("  the screen is outdated".into());
            return Ok(());
        };
        let wanted: Vec<ItemLines> = (wanted.iter())
            .map(|&row| terminal.segments.item(&rows[row].ids))
            .collect();
        let round = screen.round();
        for SavedGroups { receipt, groups } in saved {
            let deed = match groups {
                Some(groups) => {
                    let groups = groups
                        .iter()
                        .map(|ids| terminal.segments.item(ids))
                        .collect();
                    self.story.push(format!("  accept {groups:?} in {round}"));
                    Deed::Groups {
                        groups,
                        whole_topic: None,
                    }
                }
                None => {
                    self.story.push(format!("  unsure of {:?}", wanted[0]));
                    Deed::Unsure(wanted[0].clone())
                }
            };
            let author = (terminal.person, terminal.phase, &*round);
            self.note(terminal.owner, author, Some(receipt), deed);
        }
        self.check_accepted(terminal, &wanted)
    }

    /// What the screen says was accepted has been saved, here or in another terminal.
    fn check_accepted(&self, terminal: &OpenTerminal, groups: &[ItemLines]) -> Checked {
        let expected = self
            .model
            .expected(&self.copies[terminal.owner].known, &terminal.text);
        for group in groups.iter().filter(|group| has_both_sides(group)) {
            let slot = AnswerSlot {
                item: group.clone(),
                person: terminal.person,
                phase: terminal.phase,
                round: terminal.screen.round(),
            };
            let what = "a group that is shown as accepted does not stand";
            NothingIsLost.demands(expected.contains_key(&slot), what, group)?;
        }
        Ok(())
    }

    /// Shows a region, and gives the groups of the version that is taken, if one is.
    pub fn rule_on_region(
        &mut self,
        terminal: &mut OpenTerminal,
        place: usize,
        version: Option<usize>,
    ) -> Checked<Vec<ItemLines>> {
        let Some(ids) = always_opens::done(terminal.screen.show_region(place))? else {
            return Ok(Vec::new());
        };
        let lines = terminal.segments.item(ids);
        self.story.push(format!("  sees the dispute on {lines:?}"));
        let versions = self.view(LEAD).finished_versions(lines[0]);
        self.model.shown.push(SeenDispute::Region {
            lines: lines.clone(),
            versions,
        });
        let Some(version) = version else {
            return Ok(Vec::new());
        };
        let taken = always_opens::done(terminal.screen.take_version(version))?;
        let groups: Vec<ItemLines> = taken
            .iter()
            .map(|ids| terminal.segments.item(ids))
            .collect();
        self.story.push(format!("  rules for {groups:?}"));
        // A ruling also says that the region's other lines have no counterpart.
        let is_left_out = |line: &_| groups.iter().all(|group| !group.contains(line));
        let alone = lines.into_iter().filter(is_left_out).map(|line| vec![line]);
        self.note_saved(
            terminal,
            Deed::Groups {
                groups: groups.iter().cloned().chain(alone).collect(),
                whole_topic: None,
            },
        );
        Ok(groups)
    }
}
