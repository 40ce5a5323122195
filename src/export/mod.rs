//! How the gold and the other results leave.

mod cell;
mod dataset;
mod file_name;
mod format;
mod gold;
mod json;
mod kind;
mod marks;
mod request;
mod save;
mod sheet;
mod split;
mod xlsx;

pub use cell::{tsv_cell, unguarded, unquoted_cell};
pub use dataset::{data_files, dataset_warning, save_dataset};
pub use format::{CHOICE, Format};
pub use gold::{check_gold_file, save_gold};
pub use kind::{ExportKind, SCREENED_OUT};
pub use request::{Request, find_round};
pub use save::{buffered, save};
pub use sheet::text_hash;
pub use split::{Part, Shares, Split};
