//! Splitting, joining and correcting segments while a study runs.
//!
//! A mend is a small update. It is stored in the corpus's own file, so a crash leaves both as they
//! were, or both as they should be.

mod draft;
mod layout;
mod list;
mod request;
mod stored;
mod suggestions;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

pub(super) use list::MendList;
pub use request::MendRequest;
pub(crate) use request::checked_texts;
pub use stored::Mend;
pub use suggestions::Suggestion;

use super::frozen_corpus::{self, UpdateHistory};
use super::update::{UpdateReport, back_up_keys};
use super::{Sitting, cache};
use draft::Draft;
use goldpair_core::corpus::{Corpus, DocumentText, SegmentId};
use goldpair_core::error::{Cannot, Error, Result};
use goldpair_core::judgment::Ledger;
use goldpair_text::phrase::count;
use stored::MendedLine;

/// What a mend does to the work that this copy knows of. It holds no label.
#[derive(Clone, Debug, PartialEq)]
pub struct MendEffect {
    /// The id of the first segment that it replaces.
    pub place: String,
    pub before: Vec<String>,
    pub after: Vec<String>,
    pub answers_set_aside: usize,
    pub answers_restored: usize,
    /// How many fewer pairs are candidates afterwards.
    pub candidates_lost: i64,
    /// How many people had finished the topic, and must finish it again.
    pub finishes_lost: usize,
    pub has_audit: bool,
}

/// A mend that is worked out, and not yet saved.
struct PlannedMend {
    mend: Mend,
    history: UpdateHistory,
    sources: Arc<Corpus>,
    ledger: Ledger,
    effect: MendEffect,
}

/// Where each segment of a sitting's corpus is after a mend.
pub struct SegmentMoves(Vec<Range<SegmentId>>);

impl SegmentMoves {
    fn between(old: &Corpus, new: &Corpus, mend: &Mend, is_undone: bool) -> Self {
        let kept = |segment| new.segment_with_key(&old.key(segment));
        let places = old
            .segments()
            .map(|it| kept(it).map_or(0..0, |at| at..at + 1));
        let mut moves: Vec<_> = places.collect();
        for document in 0..mend.documents.len() {
            let mut keys = mend.keys_in(document);
            if is_undone {
                keys.reverse();
            }
            let replacements = request::neighbours(new, &keys[1]).unwrap_or_default();
            for segment in keys[0].iter().filter_map(|key| old.segment_with_key(key)) {
                moves[segment as usize] = replacements.clone();
            }
        }
        Self(moves)
    }

    /// The segment itself, or those that took its place. It is empty if an update that the sitting
    /// had not seen took the segment out.
    pub fn of(&self, segment: SegmentId) -> Range<SegmentId> {
        self.0[segment as usize].clone()
    }
}

impl Sitting {
    /// Changes nothing.
    pub(crate) fn preview_mend(&self, request: &MendRequest) -> Result<MendEffect> {
        self.plan_mend(request).map(|planned| planned.effect)
    }

    /// Saves the mend, and turns to the new text. It is refused if it would now set more answers
    /// aside than was `foretold`.
    pub(crate) fn mend(
        &mut self,
        request: &MendRequest,
        foretold: &MendEffect,
    ) -> Result<SegmentMoves> {
        let root = self.project.root.clone();
        let _lock = cache::lock_project(&root);
        let planned = self.plan_mend(request)?;
        if planned.effect.answers_set_aside > foretold.answers_set_aside {
            let answers = count(planned.effect.answers_set_aside, "answer");
            return Err(Error::new(
                format!("more was answered meanwhile, and it would now set {answers} aside"),
                "Ask for it again.",
            ));
        }
        let corpus = Arc::clone(planned.ledger.corpus());
        back_up_keys(&root, &planned.sources, &planned.history.mends)?;
        frozen_corpus::write(&root, &corpus, &planned.history)
            .cannot("write it", &root.join(frozen_corpus::FILE))?;

        let project = &mut self.project;
        let is_undone = matches!(request, MendRequest::Undo(_));
        let moves = SegmentMoves::between(&project.corpus, &corpus, &planned.mend, is_undone);
        project.corpus = corpus;
        project.ledger = planned.ledger;
        project.history = planned.history;
        project.corpus_size_and_time = frozen_corpus::size_and_time(&root);
        Ok(moves)
    }

    /// It starts from the corpus on disk, so that it never takes back an update made meanwhile.
    fn plan_mend(&self, request: &MendRequest) -> Result<PlannedMend> {
        let project = &self.project;
        project.check_is_leads()?;
        if !project.is_led_by(&self.person) {
            let problem = format!("{} does not lead this study", self.person);
            return Err(Error::new(problem, "Suggest the mend instead."));
        }
        let (stored, mut history) =
            frozen_corpus::read(&project.root, project.settings.corpus.clone())?;
        let stored = Arc::new(stored);
        let is_current = stored.document_texts().eq(project.corpus.document_texts());
        let caught_up = (!is_current).then(|| project.ledger.over(Arc::clone(&stored)));
        let before = caught_up.as_ref().unwrap_or(&project.ledger);

        let sources = history.mends.sources_of(&stored);
        let mend = self.enter_mend(request, &stored, &mut history)?;
        let corpus = history.mends.make_in(&sources, &stored);
        corpus.check_limits()?;
        let ledger = project.ledger.over(corpus);
        let is_undone = matches!(request, MendRequest::Undo(_));
        let effect = MendEffect::of(&mend, is_undone, before, &ledger)?;
        Ok(PlannedMend {
            mend,
            history,
            sources,
            ledger,
            effect,
        })
    }

    /// Puts the mend into the history or takes it out, and gives it.
    fn enter_mend(
        &self,
        request: &MendRequest,
        stored: &Corpus,
        history: &mut UpdateHistory,
    ) -> Result<Mend> {
        let mends = &mut history.mends;
        let latest = mends.made.last().map_or(0, |mend| mend.number);
        history.revision = history.revision.max(latest).saturating_add(1);
        match request {
            MendRequest::Undo(number) => {
                let is_it = |mend: &Mend| mend.number == *number && mends.can_undo(mend);
                let place = mends.made.iter().position(is_it);
                Ok(mends
                    .made
                    .remove(place.ok_or_else(request::text_has_changed)?))
            }
            MendRequest::Make {
                segments,
                texts,
                phase,
                suggestion,
            } => {
                let segments =
                    request::neighbours(stored, segments).ok_or_else(request::text_has_changed)?;
                let texts = checked_texts(stored, segments.clone(), texts)?;
                let (documents, [before, after]) = mended_lines(stored, segments, texts);
                let mend = Mend {
                    number: history.revision,
                    by: self.person.clone(),
                    clock: self.project.ledger.log().next_clock(),
                    phase: *phase,
                    suggestion: suggestion.clone(),
                    documents,
                    before,
                    after,
                    lapsed: false,
                };
                mends.made.push(mend.clone());
                Ok(mend)
            }
        }
    }
}

/// The documents of a mend, and its lines before and after.
fn mended_lines(
    corpus: &Corpus,
    segments: Range<SegmentId>,
    texts: Vec<String>,
) -> (Vec<String>, [Vec<MendedLine>; 2]) {
    let width = corpus.settings.scope.documents_in_step();
    let index = corpus.document_index(segments.start);
    let together = &corpus.documents()[index - index % width..][..width];
    let documents: Vec<DocumentText> = together.iter().map(|it| corpus.document_text(it)).collect();
    let names = list::origins(&documents);
    let start = (segments.start - corpus.documents()[index].segments.start) as usize;
    let places = start..start + segments.len();

    let draft = Draft::of(documents);
    let before = draft.lines_at(places.clone());
    let line = |text: String| {
        let mut cells: Vec<String> = before[0].iter().map(|cell| cell.text.clone()).collect();
        cells[index % width] = text;
        cells
    };
    let after = draft.numbered(places, texts.into_iter().map(line).collect());
    (names, [before, after])
}

impl MendEffect {
    fn of(mend: &Mend, is_undone: bool, before: &Ledger, after: &Ledger) -> Result<Self> {
        let mut keys = mend.keys();
        let mut texts = [mend.texts_before(), mend.texts_after()];
        if is_undone {
            keys.reverse();
            texts.reverse();
        }
        let old = request::neighbours(before.corpus(), &keys[0]);
        let new = request::neighbours(after.corpus(), &keys[1]);
        let (old, _) = old.zip(new).ok_or_else(request::text_has_changed)?;
        let topic = before.corpus().topic_of(old.start);
        let finishers = |ledger: &Ledger| ledger.groups().finishers(topic).count();
        let report = UpdateReport::between(before, after);
        let [old_texts, new_texts] = texts;
        Ok(Self {
            place: before.corpus().name(old.start),
            before: old_texts,
            after: new_texts,
            answers_set_aside: report.answers_set_aside,
            answers_restored: report.answers_restored,
            candidates_lost: before.tally(None).offered - after.tally(None).offered,
            finishes_lost: finishers(before).saturating_sub(finishers(after)),
            has_audit: !before.marks().audits.is_empty(),
        })
    }
}
