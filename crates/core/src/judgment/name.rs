//! An annotator's name.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use goldpair_text::{normalize, one_line, printable};

const MAX_CHARS: usize = 60;

/// Two that differ only in case or spacing are equal. Cheap to clone, since every answer holds one.
#[derive(Clone, Debug)]
pub struct Name(Arc<Spellings>);

#[derive(Debug)]
struct Spellings {
    spelled: String,
    folded: String,
}

fn folded(name: &str) -> String {
    normalize(name).to_lowercase().split_whitespace().collect()
}

impl Name {
    fn new(spelled: String) -> Self {
        Self(Arc::new(Spellings {
            folded: folded(&spelled),
            spelled,
        }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.spelled
    }

    /// Whether the two differ in nothing but case and spacing, as one person's slips do.
    pub fn resembles(&self, other: &str) -> bool {
        self.0.folded == folded(other)
    }

    /// Whether it could be a typing mistake for the other: one edit away, or two in a long name.
    pub fn is_close_to(&self, other: &Self) -> bool {
        let (shorter, edits) = self.length_and_edits(other);
        shorter >= 3 && edits <= 1 + usize::from(shorter >= 8) && !self.is_in_series_with(other)
    }

    /// Whether one person could have typed both: a worse slip, or a short form such as `ben` for
    /// `benjamin`.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|name| name.0.folded.as_str());
        let (shorter, edits) = self.length_and_edits(other);
        let is_short_form = shorter >= 2 && (own.contains(theirs) || theirs.contains(own));
        (is_short_form || 2 * edits <= shorter) && !self.is_in_series_with(other)
    }

    /// The length of the shorter name, and how many edits make one of the other.
    fn length_and_edits(&self, other: &Self) -> (usize, usize) {
        let [own, other] = [self, other].map(|name| name.0.folded.as_str());
        let shorter = own.chars().count().min(other.chars().count());
        (shorter, strsim::osa_distance(own, other))
    }

    /// `rater1` and `rater2` are meant to differ, and so are `pass-a` and `pass-b`.
    fn is_in_series_with(&self, other: &Self) -> bool {
        let stem = self.series();
        stem.is_some() && stem == other.series()
    }

    /// The name without its number, or without a last letter that stands by itself.
    fn series(&self) -> Option<String> {
        if self.as_str().contains(char::is_numeric) {
            return Some(self.0.folded.replace(char::is_numeric, ""));
        }
        let mut letters = self.as_str().chars();
        let (last, before) = (letters.next_back()?, letters.clone().next_back()?);
        let stands_alone =
            "-_. ".contains(before) || (before.is_lowercase() && last.is_uppercase());
        stands_alone.then(|| folded(letters.as_str()))
    }

    pub fn slip_notice(&self, slip: &str) -> String {
        format!(
            "`{slip}` differs only in case or spacing from `{self}`, and counts as the same person."
        )
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.folded == other.0.folded
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        self.0.folded.cmp(&other.0.folded)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.folded.hash(hasher);
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let name = one_line(&normalize(typed));
        if name.is_empty() || name.chars().count() > MAX_CHARS {
            Err(format!("a name has 1 to {MAX_CHARS} characters"))
        } else if printable(&name) != name {
            Err("a name cannot hold control characters".into())
        } else {
            Ok(Self::new(name))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// What was stored opens as it is, whatever rules apply to new names.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_close_a_short_form_is_alike_and_a_series_is_neither() {
        for (one, other, is_close, is_like) in [
            ("annika", "anika", true, true),
            ("annika", "annika2", true, true),
            ("annika", "anikka", false, true),
            ("ben", "benjamin", false, true),
            ("ana", "ben", false, false),
            ("rater1", "rater12", false, false),
            ("pass-a", "pass-b", false, false),
            ("raterA", "raterB", false, false),
        ] {
            let [one, other] = [one, other].map(|name| name.parse::<Name>().unwrap());
            let found = (one.is_close_to(&other), one.is_like(&other));
            assert_eq!(found, (is_close, is_like), "{one} and {other}");
        }
    }

    #[test]
    fn names_are_tidied_and_slips_are_recognised() {
        let name: Name = " Zoe\u{308}  Ng ".parse().unwrap();
        assert_eq!(name.as_str(), "Zoë Ng");
        assert!(name.resembles("zoëng") && !name.resembles("Zoe Ng"));
        assert!(
            ["", " ", "a\x1bb"]
                .iter()
                .all(|typed| typed.parse::<Name>().is_err())
        );
    }
}
