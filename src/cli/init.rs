use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::output::print;
use super::progress::with_progress;
use super::source::{CorpusOptions, CutoffOptions, corpus_help, recall};
use crate::choice;
use crate::tui::reserved_keys;
use goldpair_core::error::Result;
use goldpair_core::judgment::{Scheme, SettlementRule};
use goldpair_ingest::scheme_file;
use goldpair_results::status::describe_new_project;
use goldpair_study::project::{self, DEFAULT_SEED, DEFAULT_TARGET, StudySettings, Workflow};
use goldpair_study::workflow::{Pool, create_project, study_for};
use goldpair_text::Tokenizer;
use goldpair_text::phrase::shell_word;

/// How much of each segment the preview shows.
const PREVIEW_CHARS: usize = 600;

const EXAMPLES: &str = "Examples:
  goldpair init study articles/ --scope cross-document
  goldpair init study --pairs pairs.csv --left-column s1 --right-column s2 --scheme similarity
  goldpair init study --pairs pairs.csv --left-column s1 --right-column s2 --scheme similarity --settle mean --annotators 5
  goldpair init study --left de/ --right fr/ --lang de,fr --unit sentence --workflow link
  goldpair init study --pairs text.src-tgt --lang en,it --workflow words";

/// Make a project from a corpus
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct InitArgs {
    /// The folder to make
    project: PathBuf,
    #[arg(required_unless_present_any = ["left", "pairs"], help = corpus_help())]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    cutoff: CutoffOptions,
    /// How the work is done [default: two-phase, or direct for given pairs]
    #[arg(long, value_parser = choice::any::<Workflow>())]
    workflow: Option<Workflow>,
    /// The question and its labels: a TOML file, or main-idea, partial, similarity, entailment or
    /// translation [default: main-idea]
    #[arg(long, value_name = "FILE|NAME")]
    scheme: Option<PathBuf>,
    /// In linking, show annotators none of the aligner's groups or links
    #[arg(long)]
    no_proposals: bool,
    /// Where words are linked, what a token is [default: words, or spaces for lines with |||]
    #[arg(long, value_parser = choice::any::<Tokenizer>())]
    tokens: Option<Tokenizer>,
    /// How many answers settle a pair, or how many people link each topic
    #[arg(long, value_name = "N", default_value_t = StudySettings::default().annotators)]
    annotators: NonZeroUsize,
    /// How those answers become gold
    #[arg(long, value_name = "RULE", default_value = "unanimous", value_parser = choice::any::<SettlementRule>())]
    settle: SettlementRule,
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

impl InitArgs {
    pub fn run(self) -> Result<()> {
        let study = StudySettings {
            cutoff: self.cutoff.cutoff()?,
            workflow: Workflow::default(),
            annotators: self.annotators,
            settle: self.settle,
            seed: self.seed,
            target: self.target,
            summaries: !self.no_summaries,
            scheme: self
                .scheme
                .as_deref()
                .map_or(Ok(Scheme::default()), |source| {
                    scheme_file::read(
                        source,
                        &reserved_keys(self.workflow.unwrap_or_default().kind()),
                    )
                })?,
            no_proposals: self.no_proposals,
            tokens: self.tokens,
        };
        if !self.preview {
            project::check_is_free(&self.project)?;
        }
        let corpus = self.options.read_for_ranking(&self.corpus)?;
        let mut study = study_for(&corpus, study, self.workflow)?;
        if self.options.sides.are_pair_lines() {
            study.keep_given_tokens();
        }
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
