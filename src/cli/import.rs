use std::path::PathBuf;

use clap::Args;

use super::label_options::LabelFlags;
use super::output::{noting, print};
use super::source::open;
use crate::error::Result;
use crate::import::import;
use crate::input::Encoding;
use crate::judgment::{Name, Phase};
use crate::project::Sitting;

/// Take one person's labels from a file, all or nothing
#[derive(Args)]
#[command(after_help = "Example:\n  goldpair import study labels.tsv --as ana --phase alignment")]
pub struct Import {
    /// The project's folder
    project: PathBuf,
    /// A table with columns a, b and perhaps label (without labels, every row is a yes), or an export of goldpair or Label Studio
    file: PathBuf,
    /// Whose labels they are
    #[arg(long = "as", value_name = "NAME")]
    person: Name,
    /// The phase to which they belong
    #[arg(long, value_name = "P")]
    phase: Phase,
    /// The file's encoding, if it is not UTF-8
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    labels: LabelFlags,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let mut sitting = Sitting::new(open(&self.project)?, self.person)?;
        let scheme = sitting.project.ledger.scheme().clone();
        let file = self
            .labels
            .file(&self.file, self.encoding.unwrap_or_default(), &scheme);
        let imported = noting(|notices| import(&mut sitting, &file, self.phase, notices))?;
        print(&format!(
            "{}, {} phase, {imported}.",
            sitting.person, self.phase
        ))
    }
}
