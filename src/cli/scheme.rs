use std::path::PathBuf;

use clap::Args;

use super::output::{noting, print};
use crate::tui::reserved_keys;
use goldpair_core::error::Result;
use goldpair_ingest::scheme_file;
use goldpair_study::project::{Settings, change_scheme};

/// Print or replace a project's label scheme
#[derive(Args)]
#[command(
    after_help = "Examples:\n  goldpair scheme study > scheme.toml\n  goldpair scheme study scheme.toml"
)]
pub struct SchemeArgs {
    /// The project's folder
    project: PathBuf,
    /// The new scheme. It must keep every label that is in use
    #[arg(value_name = "FILE|NAME")]
    source: Option<PathBuf>,
}

impl SchemeArgs {
    pub fn run(self) -> Result<()> {
        let Some(source) = &self.source else {
            return print(&scheme_file::to_toml(
                &Settings::read(&self.project)?.study.scheme,
            ));
        };
        let workflow = Settings::read(&self.project)?.study.workflow;
        let scheme = scheme_file::read(source, &reserved_keys(workflow.kind()))?;
        let labels = scheme.listed();
        noting(|notices| change_scheme(&self.project, scheme, notices))?;
        print(&format!(
            "The labels are now: {labels}. Open sittings must start again, and other copies need a new pack."
        ))
    }
}
