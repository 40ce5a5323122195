//! Pairs with the very same texts are read once, and the answer is copied. They count once, too.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::rated::{LabelledPairs, PairsAlike};
use goldpair_core::corpus::Corpus;

/// The order stays.
pub fn drop_copies(corpus: &Corpus, rated: &mut Vec<LabelledPairs>) {
    if !rated.iter().any(LabelledPairs::has_copied_label) {
        return;
    }
    let mut by_texts: FxHashMap<_, Vec<&mut LabelledPairs>> = FxHashMap::default();
    for twin in rated.iter_mut() {
        if let PairsAlike::One(pair) = twin.pairs {
            let [a, b] = pair.sides().map(|side| corpus.text(side));
            let texts = (twin.topic, a.min(b), a.max(b));
            by_texts.entry(texts).or_default().push(twin);
        }
    }
    by_texts.into_values().for_each(clear_copied_labels);
    rated.retain(|twin| !twin.labels.is_empty());
}

/// Of the twins with a copied label, one stays: that with most labels, unless a twin that people
/// did read has as many. So does each that was shown as a dispute of its own.
fn clear_copied_labels(mut twins: Vec<&mut LabelledPairs>) {
    twins.sort_by_key(|twin| {
        let is_copy = twin.has_copied_label();
        (
            is_copy && twin.was_shown,
            Reverse(twin.labels.len()),
            is_copy,
        )
    });
    let others = twins.split_off(1);
    let mut kept = twins;
    for twin in others {
        let is_same_dispute = |other: &&mut LabelledPairs| {
            other.was_shown && twin.labels.iter().all(|it| other.labels.contains(it))
        };
        if !twin.has_copied_label() {
            kept.push(twin);
        } else if !twin.was_shown || kept.iter().any(is_same_dispute) {
            twin.labels.clear();
        } else if kept[0].was_shown || (differ_on(kept[0], twin) && !differ_on(twin, kept[0])) {
            kept.push(twin);
        } else {
            take_place_of(twin, kept[0]);
            kept[0] = twin;
        }
    }
    if let [first, others @ ..] = &mut kept[..]
        && !first.was_shown
    {
        clear_repeated_comparisons(first, others);
    }
}

/// Whether the people who have labelled both twins differ on the first.
fn differ_on(twin: &LabelledPairs, other: &LabelledPairs) -> bool {
    let of_both = twin
        .labels
        .iter()
        .filter(|(person, _)| other.has_label_of(person));
    let mut labels = of_both.map(|&(_, label)| label);
    labels
        .next()
        .is_some_and(|first| labels.any(|label| label != first))
}

/// The labels on a twin that was not shown may have changed after the discussion. Only those of
/// people who had no part in it are kept.
fn take_place_of<'a>(shown: &mut LabelledPairs<'a>, twin: &mut LabelledPairs<'a>) {
    shown.labels.append(&mut twin.labels);
    shown.labels.sort_by_key(|&(person, _)| person);
    shown.labels.dedup_by_key(|&mut (person, _)| person);
}

/// A twin with copies may have stayed for a third person's label. Two people who are compared on
/// another twin are not compared again through a copy.
fn clear_repeated_comparisons(twin: &mut LabelledPairs, others: &[&mut LabelledPairs]) {
    let shares_two_people = |other: &&&mut LabelledPairs| {
        let people = twin.labels.iter();
        people
            .filter(|(person, _)| other.has_label_of(person))
            .count()
            >= 2
    };
    let others = Vec::from_iter(others.iter().filter(shares_two_people));
    twin.labels.retain(|(person, _)| {
        !twin.copiers.contains(person) || !others.iter().any(|other| other.has_label_of(person))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use goldpair_core::corpus::{Pair, Scope};
    use goldpair_core::judgment::{Label, Name, Screening};

    /// Each twin is written as its people's initials, with a capital for one who copied.
    fn counted(twins: [(&str, bool); 2]) -> Vec<(String, bool)> {
        let corpus = Corpus::of(Scope::All, &[("t", "x", &["Yes.", "No.", "No."])]);
        let names: [Name; 3] = ["a", "b", "c"].map(|name| name.parse().unwrap());
        let twin = |(second, (people, was_shown)): (u32, (&str, bool))| {
            let among = |initials: String| {
                names
                    .iter()
                    .filter(move |it| initials.contains(it.as_str()))
            };
            let copiers = people.replace(char::is_lowercase, "").to_lowercase();
            LabelledPairs {
                pairs: PairsAlike::One(Pair::new(0, second)),
                topic: 0,
                labels: among(people.to_lowercase())
                    .map(|it| (it, Label::Screening(Screening::Yes)))
                    .collect(),
                was_shown,
                copiers: among(copiers).collect(),
            }
        };
        let mut rated = Vec::from_iter((1..).zip(twins).map(twin));
        drop_copies(&corpus, &mut rated);
        let people = |twin: &LabelledPairs| twin.labels.iter().map(|it| it.0.as_str()).collect();
        rated.iter().map(|it| (people(it), it.was_shown)).collect()
    }

    #[test]
    fn a_copy_that_was_shown_as_a_dispute_counts_in_place_of_its_twin() {
        assert_eq!(
            counted([("ab", false), ("AB", true)]),
            [("ab".into(), true)]
        );
        assert_eq!(
            counted([("ab", false), ("Ac", true)]),
            [("abc".into(), true)]
        );
        assert_eq!(counted([("ab", true), ("AB", true)]).len(), 1);
        assert_eq!(counted([("ab", true), ("Ac", true)]).len(), 2);
    }

    #[test]
    fn a_third_person_on_a_copy_does_not_make_two_others_count_twice() {
        let people = |read, copy| {
            Vec::from_iter(
                counted([(read, false), (copy, false)])
                    .into_iter()
                    .map(|it| it.0),
            )
        };
        assert_eq!(people("ab", "aBc"), ["ab", "ac"]);
        assert_eq!(people("ab", "ABc"), ["ab", "c"]);
        assert_eq!(people("a", "Ac"), ["a", "ac"]);
    }
}
