//! What an update does to the text and to the work on it.

use serde::Serialize;

use super::answers::{AnswerFates, answer_count};
use crate::project::mending::{Mend, MendList};
use goldpair_core::corpus::{Corpus, Document, SegmentId, TopicId};
use goldpair_core::judgment::Ledger;
use goldpair_core::setting::JSON;
use goldpair_text::phrase::{count, number, shortened, some_of};
use goldpair_text::{row, table};

/// The text lists no more changed segments than this. The JSON has them all.
const MAX_LISTED: usize = 10;

#[derive(Debug, Serialize)]
pub struct UpdateReport {
    pub changes_corpus: bool,
    documents_added: Vec<String>,
    documents_removed: Vec<String>,
    documents_changed: Vec<String>,
    /// A document that has another name now, and its former one. It keeps its labels.
    same_text: Vec<[String; 2]>,
    segments_kept: usize,
    segments_added: usize,
    segments_removed: usize,
    answers_kept: usize,
    pub(in crate::project) answers_set_aside: usize,
    pub(in crate::project) answers_restored: usize,
    /// Only for a project in which the lead has mended text.
    #[serde(skip_serializing_if = "Option::is_none")]
    mends: Option<MendFates>,
    /// Linked topics that someone had finished, and must finish again since their text has
    /// changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    topics_reopened: Vec<String>,
    /// Before and after.
    aligned: [i64; 2],
    /// The changed or removed segments that had answers, most first.
    lost: Vec<LostSegment>,
    /// What a row of the gold is about.
    #[serde(skip)]
    noun: &'static str,
}

#[derive(Debug, Serialize)]
struct MendFates {
    kept: usize,
    /// The sources now have the mended text themselves.
    in_sources: usize,
    /// The text of each that no longer applies, as it was mended.
    lapsed: Vec<String>,
}

#[derive(Debug, Serialize)]
struct LostSegment {
    segment: String,
    answers: usize,
    text: String,
}

fn counterpart(segment: SegmentId, from: &Corpus, to: &Corpus) -> Option<SegmentId> {
    to.segment_with_key(&from.key(segment))
}

fn topics_reopened(before: &Ledger, after: &Ledger) -> Vec<String> {
    let (old, new) = (before.corpus(), after.corpus());
    let is_finished = |ledger: &Ledger, topic| ledger.groups().finishers(topic).next().is_some();
    let is_reopened = |&topic: &TopicId| {
        let now = new.topic_of_key(&old.key(old.topics()[topic].segments.start));
        is_finished(before, topic) && !now.is_some_and(|now| is_finished(after, now))
    };
    let topics = old.topic_ids(None).filter(is_reopened);
    topics
        .map(|topic| old.topics()[topic].name.clone())
        .collect()
}

impl UpdateReport {
    pub fn between(before: &Ledger, after: &Ledger) -> Self {
        let (old, new): (&Corpus, &Corpus) = (before.corpus(), after.corpus());
        let is_changed = |is: &&Document| {
            let namesake = old.document_named(&is.name);
            namesake.is_some_and(|was| old.document_text(was) != new.document_text(is))
        };
        let changed = new.documents().iter().filter(is_changed);
        let renaming = |was: &Document| {
            let is = new.document_of_key(&old.key(was.segments.start))?;
            (is.name != was.name).then(|| [is.name.clone(), was.name.clone()])
        };

        let moved: Vec<Option<SegmentId>> = old
            .segments()
            .map(|segment| counterpart(segment, old, new))
            .collect();
        let fates = AnswerFates::of(before, new, &moved);
        let lost = old
            .segments()
            .zip(fates.lost_on)
            .filter(|&(_, answers)| answers > 0);
        let mut lost: Vec<LostSegment> = lost
            .map(|(segment, answers)| LostSegment {
                segment: old.name(segment),
                answers,
                text: old.text(segment).into(),
            })
            .collect();
        lost.sort_by_key(|lost| std::cmp::Reverse(lost.answers));

        let segments_kept = moved.iter().flatten().count();
        Self {
            changes_corpus: !old.document_texts().eq(new.document_texts()),
            same_text: old.documents().iter().filter_map(renaming).collect(),
            documents_added: names_only_in(new, old),
            documents_removed: names_only_in(old, new),
            documents_changed: changed.map(|it| it.name.clone()).collect(),
            segments_kept,
            segments_added: new.segments().len() - segments_kept,
            segments_removed: old.segments().len() - segments_kept,
            answers_kept: fates.kept,
            answers_set_aside: fates.set_aside,
            answers_restored: answer_count(after).saturating_sub(fates.kept),
            mends: None,
            topics_reopened: topics_reopened(before, after),
            aligned: [before, after].map(|ledger| ledger.tally(None).aligned),
            lost,
            noun: before.design().kind.nouns().answered,
        }
    }

    pub(super) fn count_mends(&mut self, before: &MendList, after: &MendList, new: &Corpus) {
        // The text is the same whether a mend or the sources give it, but a later update is not.
        self.changes_corpus |= before != after;
        let both = before.made.iter().zip(&after.made);
        let ended = both.filter_map(|(was, is)| (!was.lapsed && is.lapsed).then_some(is));
        let (in_sources, lapsed): (Vec<&Mend>, Vec<&Mend>) = ended.partition(|mend| {
            let [_, mended] = mend.keys();
            mended.iter().all(|key| new.segment_with_key(key).is_some())
        });
        self.mends = (!after.is_empty()).then(|| MendFates {
            kept: after.standing().count(),
            in_sources: in_sources.len(),
            lapsed: lapsed.iter().map(|it| it.texts_after().join(" ")).collect(),
        });
    }

    pub fn to_text(&self) -> String {
        let documents = [
            ("added", &self.documents_added),
            ("removed", &self.documents_removed),
            ("changed", &self.documents_changed),
        ];
        let listed = documents.iter().filter(|(_, names)| !names.is_empty());
        let mut rows: Vec<_> = listed
            .map(|(how, names)| row![format!("documents {how}"), some_of(*names)])
            .collect();
        if !self.same_text.is_empty() {
            let renamings = self
                .same_text
                .iter()
                .map(|[is, was]| format!("{was} to {is}"));
            rows.push(row!["documents renamed", some_of(renamings)]);
        }
        let [kept, added, removed] = [
            self.segments_kept,
            self.segments_added,
            self.segments_removed,
        ]
        .map(number);
        rows.push(row![
            "segments",
            format!("{kept} unchanged, {added} new, {removed} changed or removed")
        ]);
        let [kept, set_aside, restored] = [
            self.answers_kept,
            self.answers_set_aside,
            self.answers_restored,
        ]
        .map(number);
        rows.push(row![
            "answers",
            format!("{kept} kept, {set_aside} set aside, {restored} restored")
        ]);
        rows.push(row![
            format!("aligned {}s", self.noun),
            format!(
                "{} before, {} after",
                number(self.aligned[0]),
                number(self.aligned[1])
            )
        ]);
        if let Some(mends) = &self.mends {
            let [kept, in_sources, lapsed] =
                [mends.kept, mends.in_sources, mends.lapsed.len()].map(number);
            rows.push(row![
                "mends",
                format!("{kept} kept, {in_sources} now in the sources, {lapsed} lapsed")
            ]);
            let listed = mends.lapsed.iter().take(MAX_LISTED);
            rows.extend(listed.map(|text| row!["  lapsed", shortened(text)]));
        }
        if !self.topics_reopened.is_empty() {
            rows.push(row!["to finish again", some_of(&self.topics_reopened)]);
        }
        let mut text = table(2, &rows);
        if !self.lost.is_empty() {
            let line = |lost: &LostSegment| {
                row![
                    "",
                    lost.segment,
                    count(lost.answers, "answer"),
                    shortened(&lost.text)
                ]
            };
            text += "\nAnswers on this text are set aside. Restoring the text restores them.\n";
            text += &table(
                4,
                &self
                    .lost
                    .iter()
                    .take(MAX_LISTED)
                    .map(line)
                    .collect::<Vec<_>>(),
            );
        }
        if self.lost.len() > MAX_LISTED {
            text += &format!(
                "  and {} more, which {JSON} lists\n",
                number(self.lost.len() - MAX_LISTED)
            );
        }
        text
    }
}

fn names_only_in(one: &Corpus, other: &Corpus) -> Vec<String> {
    let names = one.documents().iter().map(|document| &document.name);
    names
        .filter(|name| other.document_named(name).is_none())
        .cloned()
        .collect()
}
