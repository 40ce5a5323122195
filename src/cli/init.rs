use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::output::print;
use super::progress::with_progress;
use super::source::{CorpusOptions, CutoffOptions, recall};
use crate::error::Result;
use crate::project::{self, DEFAULT_SEED, DEFAULT_TARGET, StudySettings, Workflow};
use crate::status::describe_new_project;
use crate::text::phrase::shell_word;
use crate::workflow::{Pool, create_project};

/// How much of each segment the preview shows.
const PREVIEW_CHARS: usize = 600;

/// Make a project from a corpus
#[derive(Args)]
#[command(after_help = "Example:\n  goldpair init study articles/ --scope cross-document")]
pub struct Init {
    /// The folder to make
    project: PathBuf,
    /// Text files, folders of them, tables, or a project
    #[arg(required = true)]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    cutoff: CutoffOptions,
    /// Whether pairs are screened before they are judged
    #[arg(long, value_enum, default_value_t)]
    workflow: Workflow,
    /// How many verdicts settle a pair
    #[arg(long, value_name = "N", default_value_t = StudySettings::default().annotators)]
    annotators: NonZeroUsize,
    /// Decides every order and sample
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// The estimated recall at which stopping is advised
    #[arg(long, value_name = "R", default_value_t = DEFAULT_TARGET, value_parser = recall)]
    target: f64,
    /// Show annotators no topic summaries
    #[arg(long)]
    no_summaries: bool,
    /// Show how each document is split, and make nothing
    #[arg(long, visible_alias = "dry-run")]
    preview: bool,
    #[command(flatten)]
    options: CorpusOptions,
}

impl Init {
    pub fn run(self) -> Result<()> {
        let study = StudySettings {
            cutoff: self.cutoff.cutoff()?,
            workflow: self.workflow,
            annotators: self.annotators,
            seed: self.seed,
            target: self.target,
            summaries: !self.no_summaries,
            scheme: Default::default(),
        };
        if !self.preview {
            project::check_is_free(&self.project)?;
        }
        let corpus = self.options.read_for_ranking(&self.corpus)?;
        let pool = with_progress("Scoring the pairs", || Pool::new(&corpus, study.cutoff));
        if self.preview {
            let segments = corpus.preview(usize::MAX, PREVIEW_CHARS);
            return print(&format!(
                "{segments}{}\nThis is a preview. Nothing was made.",
                describe_new_project(&corpus, &study, &pool)
            ));
        }
        let facts = describe_new_project(&corpus, &study, &pool);
        create_project(&self.project, &corpus, study)?;
        let path = shell_word(&self.project.to_string_lossy());
        print(&format!(
            "Made the project {path}.\n\n{facts}\nNext: goldpair annotate {path} --as NAME"
        ))
    }
}
