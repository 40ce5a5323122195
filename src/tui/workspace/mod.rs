//! What the screens of an open project share.

mod summaries;

use rustc_hash::FxHashSet;

use super::events::Waker;
use super::screen::State;
use crate::corpus::{SegmentId, TopicId};
use crate::error::Notices;
use crate::judgment::{MAIN_ROUND, Phase};
use crate::project::{Project, Sitting, Workflow};
use crate::text::phrase::{count, duration};
use crate::workflow::{Query, Searchable, Work};
use summaries::Summaries;

/// How many screens are open at the menu.
pub const MENU_DEPTH: usize = 1;

/// Where a person first finds themselves.
pub enum FirstScreen {
    Menu,
    /// Without a phase, the one that has work for them.
    Phase(Option<Phase>, Option<TopicId>),
    /// With the size of the sample to suggest.
    Audit(Option<u64>),
}

pub struct Workspace {
    pub work: Work,
    pub summaries: Summaries,
    pub shows_summary: bool,
    /// Those whose summary was offered in this sitting.
    pub entered_topics: FxHashSet<TopicId>,
    searchable: Option<Searchable>,
}

impl Workspace {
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

    pub fn has_summaries(&self) -> bool {
        self.project().settings.study.summaries
    }

    pub fn is_direct(&self) -> bool {
        self.project().settings.study.workflow == Workflow::Direct
    }

    pub fn phase_title(&self) -> String {
        match self.work.round() {
            MAIN_ROUND if self.work.is_auditing() => "Audit".into(),
            MAIN_ROUND => phase_title(self.work.phase()).into(),
            pilot => format!("Round {pilot}"),
        }
    }

    pub fn prepare_search(&mut self) {
        self.searchable
            .get_or_insert_with(|| Searchable::new(self.work.corpus()));
    }

    pub fn matches(&self, segment: SegmentId, query: &Query) -> bool {
        self.searchable
            .as_ref()
            .is_some_and(|texts| texts.matches(segment, query))
    }

    pub fn project(&self) -> &Project {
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

impl State for Workspace {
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

pub fn phase_title(phase: Phase) -> &'static str {
    match phase {
        Phase::Candidate => "Candidate phase",
        Phase::Alignment => "Alignment phase",
        Phase::Adjudication => "Adjudication",
    }
}
