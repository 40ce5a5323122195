//! The screens and words of each kind of study.

mod groups;
mod pairs;
mod word_links;

use crate::tui::keys::keys_beside_labels;
use crate::tui::workspace::KindScreens;
use goldpair_core::judgment::StudyKind;
use goldpair_ingest::scheme_file::ReservedKey;

pub fn screens_of(kind: StudyKind) -> &'static dyn KindScreens {
    match kind {
        StudyKind::Pairs => &pairs::PairScreens,
        StudyKind::Groups => &groups::GroupScreens,
        StudyKind::WordLinks => &word_links::WordLinkScreens,
    }
}

/// The keys that no label may have.
pub fn reserved_keys(kind: StudyKind) -> Vec<ReservedKey> {
    keys_beside_labels(screens_of(kind).commands_beside_labels())
}
