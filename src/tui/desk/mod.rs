//! The screens of an open project.

mod audit;
mod board;
mod document;
mod entry;
mod figures;
mod history;
mod list;
mod menu;
mod pair;
mod progress;
#[cfg(test)]
mod reading;
mod search;
mod segment;
mod summaries;
mod summary_box;
#[cfg(test)]
mod tests;
mod topics;
mod trail;
mod words;

use rustc_hash::FxHashSet;

use super::events::Waker;
use super::screen::{Flow, Screen, State};
use super::widget::Page;
use crate::corpus::{SegmentId, TopicId};
use crate::error::Notices;
use crate::judgment::{MAIN_ROUND, Phase};
use crate::project::{Project, Sitting, Workflow};
use crate::text::phrase::{count, duration};
use crate::workflow::{Query, Searchable, Work, phase_with_work};
use summaries::Summaries;

/// How many screens are open at the menu.
const MENU_DEPTH: usize = 1;

/// Where a person first finds themselves.
pub enum Visit {
    Menu,
    /// Without a phase, the one that has work for them.
    Phase(Option<Phase>, Option<TopicId>),
    /// With the size of the sample to suggest.
    Audit(Option<u64>),
}

pub struct Desk {
    work: Work,
    summaries: Summaries,
    shows_summary: bool,
    /// Those whose summary was offered in this sitting.
    entered_topics: FxHashSet<TopicId>,
    searchable: Option<Searchable>,
}

impl Desk {
    pub fn new(sitting: Sitting, waker: Waker) -> Self {
        let summaries = Summaries::new(&sitting.project.corpus, waker);
        Self {
            work: Work::new(sitting),
            summaries,
            shows_summary: false,
            entered_topics: FxHashSet::default(),
            searchable: None,
        }
    }

    fn has_summaries(&self) -> bool {
        self.project().settings.study.summaries
    }

    fn is_direct(&self) -> bool {
        self.project().settings.study.workflow == Workflow::Direct
    }

    fn phase_title(&self) -> String {
        match self.work.round() {
            MAIN_ROUND if self.work.is_auditing() => "Audit".into(),
            MAIN_ROUND => entry::phase_title(self.work.phase()).into(),
            pilot => format!("Round {pilot}"),
        }
    }

    fn prepare_search(&mut self) {
        self.searchable
            .get_or_insert_with(|| Searchable::new(self.work.corpus()));
    }

    fn matches(&self, segment: SegmentId, query: &Query) -> bool {
        self.searchable
            .as_ref()
            .is_some_and(|texts| texts.matches(segment, query))
    }

    fn project(&self) -> &Project {
        &self.work.sitting.project
    }

    pub fn farewell(&self) -> Option<String> {
        let (answered, seconds) = (self.work.answered, self.work.spent.as_secs_f64());
        let pace = seconds / answered.max(1) as f64;
        let done = format!(
            "Saved {} in {} of active time, {pace:.1} s a pair.",
            count(answered, "answer"),
            duration(seconds)
        );
        let place = self
            .project()
            .settings
            .is_demo()
            .then(|| format!("\nThe demo's project is {}", self.project().argument()));
        (answered > 0).then(|| done + &place.unwrap_or_default())
    }
}

impl State for Desk {
    fn place(&self) -> String {
        format!("{} · {}", self.work.person(), self.work.sitting.title)
    }

    fn key_pressed(&mut self) {
        self.work.stopwatch.key_pressed(std::time::Instant::now());
    }

    fn take_notices(&mut self) -> Notices {
        std::mem::take(&mut self.work.notices)
    }
}

/// The first screen, and what opens over it.
pub fn arrive(visit: Visit, notices: Notices) -> (Box<dyn Screen<Desk>>, Flow<Desk>) {
    let flow = Flow::run("Preparing the pairs", move |desk: &mut Desk| {
        let flow = match visit {
            Visit::Menu => Flow::close_to(MENU_DEPTH),
            Visit::Audit(size) => audit::open_now(desk, size)?,
            Visit::Phase(phase, topic) => {
                let phase = phase
                    .unwrap_or_else(|| phase_with_work(desk.project(), desk.work.person(), topic));
                entry::enter_now(desk, phase, topic)?
            }
        };
        let warnings = (!notices.is_empty())
            .then(|| Flow::open(Page::plain("Warning", &notices.join("\n\n"))));
        Ok(flow.then(warnings.unwrap_or_else(Flow::stay)))
    });
    (Box::new(menu::Menu::default()), flow)
}
