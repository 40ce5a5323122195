//! What has changed in the guidelines since a person last worked under them.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::Work;
use crate::project::{CacheFolder, Guidelines};
use goldpair_align::ranking::Cache;
use goldpair_core::error::Result;
use goldpair_text::fingerprint;

/// Some neighbouring lines that went, and those that stand in their place.
#[derive(Debug, PartialEq)]
pub struct ChangedPassage {
    /// The heading above them, if there is one.
    pub heading: Option<String>,
    pub old: Vec<String>,
    pub new: Vec<String>,
}

impl Work {
    /// Read anew each time, so that an edit shows at once, and later answers note its version.
    pub fn read_guidelines(&mut self) -> Result<&str> {
        let now = Guidelines::read(&self.sitting.project.root)?;
        if self.known_guidelines.as_ref() != Some(&now.text) {
            self.cache()
                .store(&self.cache_name(), &[], now.text.as_bytes());
            self.known_guidelines = Some(now.text.clone());
        }
        self.sitting.guidelines = now;
        Ok(&self.sitting.guidelines.text)
    }

    /// Gives each change once. A file that cannot be read is reported when it is asked for.
    pub fn take_guideline_changes(&mut self) -> Vec<ChangedPassage> {
        let known = self
            .known_guidelines
            .clone()
            .or_else(|| String::from_utf8(self.cache().load(&self.cache_name(), &[])?).ok());
        if self.read_guidelines().is_err() {
            return Vec::new();
        }
        let now = &self.sitting.guidelines;
        match known {
            Some(known) => changes(&known, &now.text),
            // The earlier text was never on this disk or has been deleted, so all of it is shown.
            None if self.last_version().is_some_and(|last| last != now.version) => {
                changes("", &now.text)
            }
            None => Vec::new(),
        }
    }

    /// That of the person's last answer.
    fn last_version(&self) -> Option<&str> {
        let mut records = self.blind().own_records().rev();
        records.find_map(|authored| authored.record.action.guidelines())
    }

    fn cache(&self) -> CacheFolder {
        CacheFolder::of(&self.sitting.project.root)
    }

    fn cache_name(&self) -> String {
        format!("guidelines-{}", &fingerprint(self.person().as_str())[..12])
    }
}

/// Blank lines and indents do not count.
fn changes(old: &str, new: &str) -> Vec<ChangedPassage> {
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| {
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect()
    });
    let owned = |lines: &[&str]| lines.iter().map(ToString::to_string).collect();
    let passage = |step: DiffOp| {
        let mut added = step.new_range();
        let is_heading = |line: &&&str| line.starts_with('#');
        // A new section is shown under its own heading.
        if added.len() > 1 && is_heading(&&new[added.start]) {
            added.start += 1;
        }
        let heading = new[..added.start].iter().rfind(is_heading);
        ChangedPassage {
            heading: heading.map(|line| line.trim_start_matches(['#', ' ']).into()),
            old: owned(&old[step.old_range()]),
            new: owned(&new[added]),
        }
    };
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
    steps
        .filter(|step| !matches!(step, DiffOp::Equal { .. }))
        .map(passage)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_given_under_its_heading_and_spacing_is_none() {
        let old = "# Rules\n\nRead both.\n\n## Names\n\nA name counts.\nDates too.";
        assert_eq!(changes(old, &old.replace("\n\n", "\n  ")), []);
        let expected = ChangedPassage {
            heading: Some("Names".into()),
            old: vec!["A name counts.".into()],
            new: vec!["A name never counts.".into()],
        };
        assert_eq!(
            changes(old, &old.replace("name c", "name never c")),
            [expected]
        );
    }
}
