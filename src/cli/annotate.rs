//! The commands that open a screen.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::tell;
use super::progress::with_progress;
use super::source::annotation_phase;
use crate::error::{Notices, Result};
use crate::judgment::{Name, Phase};
use crate::project::{Project, Sitting};
use crate::tui::{self, Start, Visit};
use crate::workflow::LARGEST_AUDIT;

/// Try a whole study in five minutes, on a built-in corpus
#[derive(Args)]
#[command(after_help = "Example:\n  goldpair demo")]
pub struct Demo {
    /// Start over, where you would otherwise go on from your last visit
    #[arg(long)]
    fresh: bool,
}

/// Screen pairs for candidates, or judge the candidates
#[derive(Args)]
#[command(after_help = "Example:\n  goldpair annotate study --as ana")]
pub struct Annotate {
    #[command(flatten)]
    seat: Seat,
    /// [default: the phase that has work for you]
    #[arg(long, value_parser = annotation_phase())]
    phase: Option<Phase>,
}

/// Settle the pairs on which annotators differ
#[derive(Args)]
#[command(after_help = "Example:\n  goldpair adjudicate study --as lead")]
pub struct Adjudicate {
    #[command(flatten)]
    seat: Seat,
}

/// Bound the recall of screening, by reading a random sample of the unread pairs
#[derive(Args)]
#[command(after_help = "Example:\n  goldpair audit study --as sam --size 300")]
pub struct Audit {
    /// The project's folder
    project: PathBuf,
    /// Your name, the same each time
    #[arg(long = "as", value_name = "NAME")]
    person: Name,
    /// How many pairs to draw [default: enough to show the project's target]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=LARGEST_AUDIT))]
    size: Option<u64>,
}

#[derive(Args)]
struct Seat {
    /// The project's folder
    project: PathBuf,
    /// Your name, the same each time
    #[arg(long = "as", value_name = "NAME")]
    person: Name,
    /// Keep to one topic
    #[arg(long, value_name = "T")]
    topic: Option<String>,
}

pub fn home() -> Result<()> {
    show(Start::Home)
}

impl Demo {
    pub fn run(self) -> Result<()> {
        show(Start::Demo { fresh: self.fresh })
    }
}

impl Annotate {
    pub fn run(self) -> Result<()> {
        self.seat.take(self.phase)
    }
}

impl Adjudicate {
    pub fn run(self) -> Result<()> {
        self.seat.take(Some(Phase::Adjudication))
    }
}

impl Audit {
    pub fn run(self) -> Result<()> {
        let (sitting, notices) = sit_down(&self.project, self.person)?;
        sitting.project.check_has_screening()?;
        sitting.project.check_is_leads()?;
        show(Start::Project(
            Box::new(sitting),
            notices,
            Visit::Audit(self.size),
        ))
    }
}

impl Seat {
    fn take(self, phase: Option<Phase>) -> Result<()> {
        let (sitting, notices) = sit_down(&self.project, self.person)?;
        let topic = self
            .topic
            .map(|name| sitting.project.corpus.find_topic(&name))
            .transpose()?;
        if phase == Some(Phase::Candidate) {
            sitting.project.check_has_screening()?;
        }
        show(Start::Project(
            Box::new(sitting),
            notices,
            Visit::Phase(phase, topic),
        ))
    }
}

/// The notices are kept for the screen, which would hide them if they were printed now.
fn sit_down(root: &Path, person: Name) -> Result<(Sitting, Notices)> {
    let mut notices = Notices::new();
    let project = with_progress("Opening the project", || Project::open(root, &mut notices))?;
    Ok((Sitting::new(project, person)?, notices))
}

fn show(start: Start) -> Result<()> {
    tui::run(start)?.inspect(|farewell| tell(farewell));
    Ok(())
}
