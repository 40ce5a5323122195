//! Studies in which two documents are linked in groups.

use crate::tui::keys::Command;
use crate::tui::screen::Flow;
use crate::tui::screens::{link, region};
use crate::tui::workspace::{KindScreens, Workspace};
use goldpair_core::corpus::{Pair, TopicId};
use goldpair_core::error::Result;
use goldpair_core::judgment::{Action, AnswerMode, Phase};
use goldpair_study::workflow::Work;
use goldpair_text::phrase::count;

pub struct GroupScreens;

impl KindScreens for GroupScreens {
    fn open(&self, workspace: &mut Workspace) -> Result<Flow<Workspace>> {
        match workspace.work.phase() {
            Phase::Adjudication => region::open(workspace),
            _ => Ok(link::open(workspace)),
        }
    }

    fn revisit(&self, workspace: &mut Workspace, anchor: Pair) -> Result<Flow<Workspace>> {
        match workspace.work.phase() {
            Phase::Adjudication => Ok(Flow::close().then(region::open_one(workspace, anchor)?)),
            _ => Ok(link::go_to(workspace, anchor.a())),
        }
    }

    fn open_for_ruling(&self, workspace: &mut Workspace, anchor: Pair) -> Result<Flow<Workspace>> {
        region::open_one(workspace, anchor)
    }

    fn commands_beside_labels(&self) -> &'static [Command] {
        &[
            Command::ShrinkLeft,
            Command::ShrinkRight,
            Command::LinkDistant,
            Command::GoToSegment,
        ]
    }

    fn phase_title(&self, phase: Phase) -> &'static str {
        match phase {
            Phase::Adjudication => "Adjudication",
            _ => "Linking",
        }
    }

    fn introduction(&self, work: &Work) -> String {
        let text = match work.phase() {
            Phase::Adjudication => include_str!("../../../../assets/introductions/regions.md"),
            _ => include_str!("../../../../assets/introductions/linking.md"),
        };
        if !work.design().has_own_labels {
            return text.into();
        }
        let how = match work.phase() {
            Phase::Adjudication => {
                "While you edit, a label's key gives it to the group at the cursor."
            }
            _ => "Accept a group with two sides by the key of its label.",
        };
        let question = goldpair_text::escaped_markdown(&work.scheme().question);
        format!(
            "**{question}** {how}\n\n{}\n{text}",
            work.scheme().labels_in_markdown()
        )
    }

    fn demo_introduction(&self) -> &'static str {
        include_str!("../../../../assets/introductions/demo-link.md")
    }

    fn menu_entry(&self, work: &Work) -> (&'static str, String) {
        let own = work.blind().own_counts(None, Phase::Alignment).answers;
        ("Link", format!("you have {}", count(own, "group")))
    }

    fn topic_progress(&self, work: &Work, topic: Option<TopicId>) -> String {
        let blind = work.blind();
        let groups = count(blind.own_counts(topic, Phase::Alignment).answers, "group");
        if topic.is_some_and(|topic| blind.own_linking(topic).is_finished) {
            format!("{groups}, finished")
        } else {
            groups
        }
    }

    fn describe(&self, action: &Action) -> Option<String> {
        let groups = count(action.answer_count(), "group");
        match action {
            _ if action.via() == Some(AnswerMode::Import) => Some(format!("an import of {groups}")),
            Action::Groups(_) => Some(format!("{groups} accepted")),
            Action::RegionRulings(_) => Some("a ruling on a region".into()),
            _ => None,
        }
    }
}
