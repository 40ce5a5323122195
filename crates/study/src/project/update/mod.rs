//! Takes a corrected corpus into a project.
//! No record changes: each finds its text again, or waits for it.

mod answers;
mod diff;
mod identity;
mod key_backup;
mod names;
mod order;
mod renumbering;
mod report;
mod sentences;

use std::path::Path;
use std::sync::Arc;

pub(super) use identity::FormerDocument;
pub(super) use key_backup::{FILE as KEY_BACKUP, write as back_up_keys};
pub use report::UpdateReport;
pub(super) use sentences::FormerSentences;

use super::mending::MendList;
use super::{Project, Settings, cache, frozen_corpus, originals};
use goldpair_core::corpus::{Corpus, CorpusSettings, Unit};
use goldpair_core::error::{Cannot, Notices, Result};
use goldpair_core::setting::PARAGRAPH_RULE;

/// For a project of sentences, `corrected` should hold paragraphs, so that the stored cuts can be
/// kept.
/// Its paragraph rule becomes the project's. With `is_preview`, nothing is written.
pub fn update(
    root: &Path,
    corrected: &Corpus,
    is_preview: bool,
    notices: &mut Notices,
) -> Result<UpdateReport> {
    let _lock = (!is_preview).then(|| cache::lock_project(root));
    let mut settings = Settings::read(root)?;
    let changes_rule = settings.corpus.paragraphs != corrected.settings.paragraphs;
    settings.corpus = CorpusSettings {
        paragraphs: corrected.settings.paragraphs,
        ..settings.corpus
    };
    let is_by_sentence = settings.corpus.unit == Unit::Sentence;
    let needs_splitting = is_by_sentence && corrected.settings.unit != Unit::Sentence;
    let split = needs_splitting
        .then(|| goldpair_ingest::documents::with_settings(corrected, settings.corpus.clone()))
        .transpose()?;
    let segmented = split.as_ref().unwrap_or(corrected);

    let is_restored = !is_preview && restore_if_lost(root, segmented, notices)?;
    let project = Project::open(root, notices)?;
    project.check_is_leads()?;
    let history = &project.history;
    // Sources are compared with sources, and the mends are then made again.
    let stored = &*history.mends.sources_of(&project.corpus);
    let (mut texts, retired) =
        names::keep_names(stored, &history.retired, segmented.document_texts());
    if needs_splitting && is_restored {
        sentences::keep_recorded_cuts(&project.ledger, corrected, &mut texts);
    } else if needs_splitting {
        sentences::keep_stored_cuts(stored, &history.former_sentences, corrected, &mut texts);
    }
    let scope = settings.corpus.scope;
    let stored_texts = stored.document_texts();
    let former_documents =
        identity::inherit(scope, stored_texts, &history.former_documents, &mut texts);
    let sources = Arc::new(
        Corpus::new(
            settings.corpus.clone(),
            order::in_stored_order(stored, texts),
        )
        .within_limits()?,
    );
    let mut mends = history.mends.clone();
    let corpus = mends.make_in(&sources, &project.corpus);
    let ledger = project.ledger.over(Arc::clone(&corpus));
    let mut report = UpdateReport::between(&project.ledger, &ledger);
    report.count_mends(&history.mends, &mends, &corpus);
    if report.changes_corpus {
        renumbering::check(&project.ledger, &ledger, notices)?;
    }
    if report.changes_corpus && !is_preview {
        let former_sentences = is_by_sentence
            .then(|| sentences::taken_out(stored, &history.former_sentences, &sources));
        let revision = history.revision.saturating_add(1);
        let history = frozen_corpus::UpdateHistory {
            revision,
            retired,
            former_documents,
            former_sentences: former_sentences.unwrap_or_default(),
            mends,
        };
        key_backup::write(root, &sources, &history.mends)?;
        frozen_corpus::write(root, &corpus, &history)
            .cannot("write it", &root.join(frozen_corpus::FILE))?;
    }
    if changes_rule && !is_preview {
        settings
            .write(root)
            .cannot("write it", &root.join(super::settings::FILE))?;
        notices.push(format!(
            "The project keeps this {PARAGRAPH_RULE} rule for later updates."
        ));
    }
    report.changes_corpus |= is_restored;
    Ok(report)
}

fn restore_if_lost(root: &Path, corpus: &Corpus, notices: &mut Notices) -> Result<bool> {
    let path = root.join(frozen_corpus::FILE);
    if !frozen_corpus::is_lost(root, &Settings::read(root)?.corpus) {
        return Ok(false);
    }
    if path.exists() {
        let original = originals::keep(root, &path).cannot("keep a copy of it", &path)?;
        notices.push(format!(
            "The project's corpus was damaged, and is kept as {}.",
            original.display()
        ));
    }
    let mut texts: Vec<_> = corpus.document_texts().collect();
    let backup = key_backup::read(root)?;
    let history = frozen_corpus::UpdateHistory {
        former_documents: identity::inherit(
            corpus.settings.scope,
            Vec::new(),
            &backup.documents,
            &mut texts,
        ),
        mends: MendList::all_lapsed(backup.mends),
        ..Default::default()
    };
    frozen_corpus::write(root, &Corpus::new(corpus.settings.clone(), texts), &history)
        .cannot("write it", &path)
        .map(|()| true)
}
