//! All of a project's mends. Its corpus is always its sources with these made in order.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::draft::{Draft, KeyInUse};
use super::layout::SourceLayout;
use super::stored::Mend;
use goldpair_core::corpus::{Corpus, DocumentText};

/// This type is the stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MendList {
    /// Oldest first.
    pub made: Vec<Mend>,
    /// Of the mended documents, by the names that records use.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    layouts: BTreeMap<String, SourceLayout>,
}

pub fn origins(documents: &[DocumentText]) -> Vec<String> {
    documents.iter().map(|text| text.origin().into()).collect()
}

/// The corpus after `edit` has had each document that one of `mends` is in, with those mends.
fn redrafted(
    corpus: &Corpus,
    mends: &[Mend],
    mut edit: impl FnMut(Vec<DocumentText>, &[usize]) -> Vec<DocumentText>,
) -> Corpus {
    let mut by_documents: FxHashMap<&[String], Vec<usize>> = FxHashMap::default();
    for (place, mend) in mends.iter().enumerate() {
        by_documents.entry(&mend.documents).or_default().push(place);
    }
    let mut texts: Vec<DocumentText> = corpus.document_texts().collect();
    for documents in texts.chunks_exact_mut(corpus.settings.scope.documents_in_step()) {
        if let Some(own) = by_documents.get(&*origins(documents)) {
            let edited = edit(documents.to_vec(), own);
            documents.clone_from_slice(&edited);
        }
    }
    Corpus::new(corpus.settings.clone(), texts)
}

impl MendList {
    pub fn is_empty(&self) -> bool {
        self.made.is_empty()
    }

    /// Those that are in effect, oldest first.
    pub fn standing(&self) -> impl DoubleEndedIterator<Item = &Mend> {
        self.made.iter().filter(|mend| !mend.lapsed)
    }

    /// A later mend of the same text has to be undone first.
    pub fn can_undo(&self, mend: &Mend) -> bool {
        let mut later = self.standing().filter(|other| other.number > mend.number);
        !mend.lapsed && !later.any(|other| other.builds_on(mend))
    }

    /// For a corpus that is fresh from its sources.
    pub fn all_lapsed(mut made: Vec<Mend>) -> Self {
        for mend in &mut made {
            mend.lapsed = true;
        }
        Self {
            made,
            layouts: BTreeMap::new(),
        }
    }

    /// The corpus as its sources gave it.
    pub fn sources_of(&self, mended: &Arc<Corpus>) -> Arc<Corpus> {
        if self.is_empty() {
            return Arc::clone(mended);
        }
        Arc::new(redrafted(mended, &self.made, |documents, own| {
            let mut draft = Draft::of(documents);
            let newest_first = own.iter().rev().map(|&place| &self.made[place]);
            for mend in newest_first.filter(|mend| !mend.lapsed) {
                draft.replace(&mend.after, &mend.before, KeyInUse::Refuse);
            }
            let mut documents = draft.finish();
            for document in &mut documents {
                if let Some(layout) = self.layouts.get(document.origin()) {
                    layout.clone().restore(document);
                }
            }
            documents
        }))
    }

    /// Makes each mend whose text the sources have, and notes which have lapsed. A document that
    /// comes out as it is in `stored` stays exactly as it is there.
    pub fn make_in(&mut self, sources: &Arc<Corpus>, stored: &Corpus) -> Arc<Corpus> {
        self.layouts.clear();
        if self.is_empty() {
            return Arc::clone(sources);
        }
        let is_mended = |text: &DocumentText| {
            let mut names = self.made.iter().flat_map(|mend| &mend.documents);
            names.any(|name| name == text.origin())
        };
        let stored: Vec<DocumentText> = stored.document_texts().filter(is_mended).collect();
        let mut in_effect = FxHashSet::default();
        let mended = redrafted(sources, &self.made, |documents, own| {
            let layout =
                |text: &DocumentText| Some((text.origin().into(), SourceLayout::of(text)?));
            self.layouts.extend(documents.iter().filter_map(layout));
            let mut draft = Draft::of(documents);
            for &place in own {
                let mend = &self.made[place];
                let in_use = if mend.lapsed {
                    KeyInUse::Refuse
                } else {
                    KeyInUse::TakeBack
                };
                if draft.replace(&mend.before, &mend.after, in_use) {
                    in_effect.insert(place);
                }
            }
            let mut documents = draft.finish();
            keep_lineage_if_unchanged(&mut documents, &stored);
            documents
        });
        for (place, mend) in self.made.iter_mut().enumerate() {
            mend.lapsed = !in_effect.contains(&place);
        }
        Arc::new(mended)
    }
}

/// Making mends anew can list the removed segments in another order, which is no change.
fn keep_lineage_if_unchanged(documents: &mut [DocumentText], stored: &[DocumentText]) {
    let same = |is: &DocumentText| {
        stored.iter().find(|was| {
            was.id == is.id && was.segments == is.segments && was.lineage.has_keys_of(&is.lineage)
        })
    };
    let unchanged: Option<Vec<&DocumentText>> = documents.iter().map(same).collect();
    for (is, was) in documents.iter_mut().zip(unchanged.unwrap_or_default()) {
        is.lineage = was.lineage.clone();
    }
}
