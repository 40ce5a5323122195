//! Gives each document and segment of a corrected corpus the identity that records know it by.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::diff::Matching;
use goldpair_core::corpus::{DocumentText, KnownSegment, Lineage, Scope};
use goldpair_text::fingerprint;

/// A line that more documents have than this, such as a byline, tells none of them apart.
const MOST_SHARERS: usize = 64;

/// A document of which only the keys are left. This type is the stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormerDocument {
    id: String,
    lineage: Lineage,
}

impl FormerDocument {
    fn of(text: &DocumentText) -> Self {
        let known = text.lineage.all_known(&text.segments);
        let origin = text.lineage.origin.clone();
        Self {
            id: text.id.clone(),
            lineage: Lineage::following(origin, &known, std::iter::empty()),
        }
    }

    fn without_text(&self) -> DocumentText {
        DocumentText {
            id: self.id.clone(),
            lineage: self.lineage.clone(),
            ..DocumentText::default()
        }
    }
}

/// The documents that move in step, one set at a time, so that no whole corpus is copied.
fn in_step(
    scope: Scope,
    texts: impl IntoIterator<Item = DocumentText>,
) -> impl Iterator<Item = Vec<DocumentText>> {
    let width = scope.documents_in_step();
    let mut texts = texts.into_iter();
    std::iter::repeat_with(move || Vec::from_iter(texts.by_ref().take(width)))
        .take_while(move |together| together.len() == width)
}

/// The keys that the names and texts of these documents would not give again.
pub fn irregular_keys(
    scope: Scope,
    texts: impl IntoIterator<Item = DocumentText>,
) -> Vec<FormerDocument> {
    in_step(scope, texts)
        .filter(|together| together.iter().any(|text| !text.lineage.has_plain_keys()))
        .flatten()
        .map(|text| FormerDocument::of(&text))
        .collect()
}

/// Sets the lineage of each of `corrected`, and gives the documents that none of them continues.
pub fn inherit(
    scope: Scope,
    stored: impl IntoIterator<Item = DocumentText>,
    removed: &[FormerDocument],
    corrected: &mut [DocumentText],
) -> Vec<FormerDocument> {
    let width = scope.documents_in_step();
    let names = corrected.chunks_exact(width).enumerate();
    let by_name: FxHashMap<String, usize> = names.map(|(at, it)| (it[0].id.clone(), at)).collect();
    let mut open: Vec<_> = corrected.chunks_exact_mut(width).map(Some).collect();
    let removed = removed.iter().map(FormerDocument::without_text);
    let mut origins = FxHashSet::default();
    let mut formers = Vec::new();
    for former in in_step(scope, stored.into_iter().chain(removed)) {
        origins.extend(former.iter().map(|text| text.origin().to_owned()));
        let namesake = by_name.get(&former[0].id);
        match namesake.and_then(|&at| open[at].take_if(|texts| has_same_text(&former, texts))) {
            Some(unchanged) => keep_lineage(&former, unchanged),
            None => formers.push(former),
        }
    }
    let changed: Vec<&mut [DocumentText]> = open.into_iter().flatten().collect();
    let chosen = predecessors(&formers, &changed);
    for (texts, former) in changed.into_iter().zip(&chosen) {
        match former {
            Some(former) => follow(&formers[*former], texts),
            None => texts.iter_mut().for_each(|text| begin(text, &mut origins)),
        }
    }
    let continued: FxHashSet<usize> = chosen.into_iter().flatten().collect();
    let ended = (0..formers.len()).filter(|former| !continued.contains(former));
    ended
        .flat_map(|former| &formers[former])
        .map(FormerDocument::of)
        .collect()
}

/// A new document must not be known by a name that records use for another.
fn begin(text: &mut DocumentText, origins: &mut FxHashSet<String>) {
    text.lineage = Lineage::default();
    let mut nth = 1;
    while !origins.insert(text.origin().into()) {
        nth += 1;
        text.lineage.origin = Some(format!("{}~{nth}", text.id));
    }
}

/// The documents' segments, with the removed ones among them.
struct KnownLines {
    by_document: Vec<Vec<KnownSegment>>,
    /// The fingerprints of each line's segments, joined.
    texts: Vec<String>,
}

impl KnownLines {
    fn known(documents: &[DocumentText]) -> Self {
        let known = |text: &DocumentText| text.lineage.all_known(&text.segments);
        Self::of(documents.iter().map(known).collect())
    }

    fn corrected(documents: &[DocumentText]) -> Self {
        let plain = |text: &DocumentText| Lineage::default().all_known(&text.segments);
        Self::of(documents.iter().map(plain).collect())
    }

    fn of(by_document: Vec<Vec<KnownSegment>>) -> Self {
        let lines = by_document.iter().map(Vec::len).min().unwrap_or(0);
        let text = |line: usize| {
            by_document
                .iter()
                .map(|all| &*all[line].fingerprint)
                .collect()
        };
        let texts = (0..lines).map(text).collect();
        Self { by_document, texts }
    }

    fn present(&self) -> Vec<usize> {
        let lines = 0..self.texts.len();
        lines
            .filter(|&line| self.by_document[0][line].is_present)
            .collect()
    }

    /// What the document last had.
    fn latest(&self) -> FxHashSet<&str> {
        let present = self.present();
        let lines = self.texts.iter().enumerate();
        lines
            .filter(|(line, _)| present.is_empty() || present.binary_search(line).is_ok())
            .map(|(_, text)| text.as_str())
            .collect()
    }

    /// A given pair's other cells tell it from a twin.
    fn with_cells(&self, document: &DocumentText) -> Option<Vec<String>> {
        let mut texts = self.texts.clone();
        for (line, cells) in self
            .present()
            .into_iter()
            .zip(document.columns.as_ref()?.rows())
        {
            texts[line] += &fingerprint(&format!("{cells:?}"));
        }
        Some(texts)
    }
}

fn has_same_text(one: &[DocumentText], other: &[DocumentText]) -> bool {
    let mut both = one.iter().zip(other);
    both.all(|(one, other)| one.segments == other.segments && one.columns == other.columns)
}

fn origin_for(was: &DocumentText, is: &DocumentText) -> Option<String> {
    Some(was.origin().to_owned()).filter(|origin| *origin != is.id)
}

fn keep_lineage(former: &[DocumentText], unchanged: &mut [DocumentText]) {
    for (was, is) in former.iter().zip(unchanged) {
        is.lineage = was.lineage.clone();
        is.lineage.origin = origin_for(was, is);
    }
}

fn follow(former: &[DocumentText], corrected: &mut [DocumentText]) {
    if has_same_text(former, corrected) {
        return keep_lineage(former, corrected);
    }
    let (old, new) = (KnownLines::known(former), KnownLines::corrected(corrected));
    let mut matching = Matching::new(old.texts.len(), new.texts.len());
    let present = old.present();
    if let Some((old, new)) = old
        .with_cells(&former[0])
        .zip(new.with_cells(&corrected[0]))
    {
        matching.extend(&old, &new, &present);
    }
    matching.extend(&old.texts, &new.texts, &present);
    // What is left may be text that was removed, and is restored.
    matching.extend(&old.texts, &new.texts, &Vec::from_iter(0..old.texts.len()));
    for (nth, (was, is)) in former.iter().zip(corrected).enumerate() {
        let fingerprints = new.by_document[nth].iter().map(|it| &*it.fingerprint);
        let segments = fingerprints.zip(matching.former.iter().copied());
        is.lineage = Lineage::following(origin_for(was, is), &old.by_document[nth], segments);
    }
}

/// Which former document each changed one continues: its namesake if that kept most of its text
/// and no other is closer, or else the one whose text it mostly has, or else its namesake after all.
fn predecessors(
    formers: &[Vec<DocumentText>],
    corrected: &[&mut [DocumentText]],
) -> Vec<Option<usize>> {
    // Of several with one name, the one that is present comes first.
    let names = formers.iter().enumerate().rev();
    let by_name: FxHashMap<&str, usize> = names.map(|(at, texts)| (&*texts[0].id, at)).collect();
    let known: Vec<KnownLines> = formers.iter().map(|it| KnownLines::known(it)).collect();
    let latest: Vec<FxHashSet<&str>> = known.iter().map(KnownLines::latest).collect();
    let mut sharers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (old, texts) in latest.iter().enumerate() {
        texts
            .iter()
            .for_each(|text| sharers.entry(text).or_default().push(old));
    }
    sharers.retain(|_, olds| olds.len() <= MOST_SHARERS);

    let mut claims = Vec::new();
    for (new, documents) in corrected.iter().enumerate() {
        let lines = KnownLines::corrected(documents);
        let texts = lines.latest();
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        for &old in texts.iter().filter_map(|text| sharers.get(text)).flatten() {
            *shared.entry(old).or_default() += 1;
        }
        if let Some(&old) = by_name.get(&*documents[0].id) {
            let had = &latest[old];
            let kept = had.intersection(&texts).count();
            // After a renumbering, lines that many documents have may be most of the namesake's.
            let is_closest = shared.values().all(|&lines| lines <= kept);
            let claim = if 2 * kept > had.len() && is_closest {
                Claim::NameAndText
            } else {
                Claim::Name
            };
            claims.push((claim, new, old));
        }
        for (old, lines) in shared {
            let sides = [formers[old][0].side, documents[0].side];
            let is_on_its_side = sides[0].is_none() || sides[0] == sides[1];
            if 2 * lines > latest[old].len() && 2 * lines >= texts.len() && is_on_its_side {
                claims.push((Claim::Text(Reverse(lines)), new, old));
            }
        }
    }
    claims.sort_unstable();
    let mut chosen = vec![None; corrected.len()];
    let mut taken = FxHashSet::default();
    for (_, new, old) in claims {
        if chosen[new].is_none() && taken.insert(old) {
            chosen[new] = Some(old);
        }
    }
    chosen
}

/// Why a document may continue another, the best reason first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    NameAndText,
    /// With the number of lines that they share.
    Text(Reverse<usize>),
    Name,
}

#[cfg(test)]
mod tests {
    use super::*;
    use goldpair_core::corpus::Corpus;

    /// A version reads like "x:abc y:de", where a letter is a segment. Gives the last version, with
    /// each segment replaced by its place in the first, or by a dot.
    fn followed(versions: &[&str]) -> String {
        let texts_of = |version: &str| -> Vec<DocumentText> {
            let documents = version.split(' ').filter_map(|text| text.split_once(':'));
            let text = |(id, letters): (&str, &str)| DocumentText {
                id: id.into(),
                segments: letters.chars().map(String::from).collect(),
                ..DocumentText::default()
            };
            documents.map(text).collect()
        };
        let mut stored = texts_of(versions[0]);
        let settings = Corpus::of(Scope::All, &[]).settings;
        let first = Corpus::new(settings.clone(), stored.clone());
        let mut removed = Vec::new();
        for version in &versions[1..] {
            let mut corrected = texts_of(version);
            removed = inherit(Scope::All, stored, &removed, &mut corrected);
            stored = corrected;
        }
        let last = Corpus::new(settings, stored);
        let places = last
            .segments()
            .map(|segment| first.segment_with_key(&last.key(segment)));
        places
            .map(|place| place.map_or(".".into(), |at| at.to_string()))
            .collect()
    }

    #[test]
    fn restored_text_gets_the_key_of_its_own_place() {
        assert_eq!(followed(&["x:ajbJcJ", "x:aJbJcJ"]), "0.2345");
        assert_eq!(followed(&["x:ajbJcJ", "x:aJbJcJ", "x:ajbJcJ"]), "012345");
        assert_eq!(followed(&["x:aJbJ", "x:aJb", "x:abJ"]), "023");
        assert_eq!(followed(&["x:aJbJ", "x:abJ", "x:abJcJ"]), "023..");
        assert_eq!(
            followed(&["x:aJbJ y:z", "x:abJ y:z", "y:z", "x:abJ y:z"]),
            "0234"
        );
    }

    #[test]
    fn a_document_is_followed_through_other_names() {
        assert_eq!(followed(&["x:abc y:de", "wire:abC y:de"]), "01.34");
        assert_eq!(followed(&["1:ab 2:cd", "1:zz 2:ab 3:cd"]), "..0123");
        assert_eq!(followed(&["1:aJK 2:bJK", "2:aJK 3:bJK"]), "012345");
        assert_eq!(followed(&["x:ab y:cd", "x:cd y:ab"]), "2301");
        assert_eq!(followed(&["x:abc", "copy:abc x:abC"]), "...01.");
        assert_eq!(followed(&["x:ab", "y:ab", "x:ab y:ab"]), "..01");
    }
}
