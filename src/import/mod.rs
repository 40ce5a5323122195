//! How labels enter: from a table, from Label Studio, or from one of goldpair's own exports.

mod action;
mod label_columns;
mod label_rows;
mod label_studio;
mod label_words;
mod labels;
mod references;
mod sides;

pub use action::import;
pub use label_columns::{LabelOptions, Purpose};
pub use label_rows::LabelFile;
pub use labels::contradiction;
#[cfg(test)]
pub use labels::read_gold;
pub use references::read_references;
