use std::path::PathBuf;

use clap::Args;

use super::export::SplitOptions;
use super::label_options::LabelFlags;
use super::output::{noting, print, print_json};
use super::source::open;
use crate::error::{Error, Result};
use crate::evaluation::{self, read_predictions};
use crate::input::Encoding;

const EXAMPLES: &str = "Examples:
  goldpair score study predicted.tsv
  goldpair score study predicted.tsv --threshold 0.4 --part test --json";

/// Rate an automatic aligner's pairs against the gold
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Score {
    /// The project's folder
    project: PathBuf,
    /// A table with columns a, b and perhaps score and label; with neither, every row is a yes
    file: PathBuf,
    /// Only this topic's pairs
    #[arg(long, value_name = "T")]
    topic: Option<String>,
    /// The file's encoding, if it is not UTF-8
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    split: SplitOptions,
}

impl Score {
    pub fn run(self) -> Result<()> {
        let project = open(&self.project)?;
        let topic = self
            .topic
            .map(|name| project.corpus.find_topic(&name))
            .transpose()?;
        let (split, part) = (self.split.of(&project)?, self.split.part);
        if split.is_some() && part.is_none() {
            return Err(Error::usage(
                "--split does not say which part to rate",
                "Add --part train, dev or test.",
            ));
        }
        let file = self.labels.file(
            &self.file,
            self.encoding.unwrap_or_default(),
            project.ledger.scheme(),
        );
        let predictions = noting(|notices| read_predictions(&file, &project.corpus, notices))?;
        let is_wanted = |other| {
            topic.is_none_or(|topic| topic == other)
                && split.as_ref().map(|split| split.part_of(other)) == part
        };
        let score = evaluation::Score::of(&project.ledger, &predictions, is_wanted);
        if !score.has_gold() {
            let within = if topic.is_some() || part.is_some() {
                " in the topics chosen"
            } else {
                ""
            };
            let problem = format!(
                "no pair{within} is settled as aligned, so there is no gold to rate against"
            );
            return Err(
                Error::new(problem, "`goldpair status PROJECT` shows what is missing.")
                    .in_file(&self.project),
            );
        }
        if self.json {
            print_json(&score)
        } else {
            print(&score.to_text())
        }
    }
}
