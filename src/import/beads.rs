//! Bead files: a file a topic, and a line such as `[0]:[0, 1]` for each group.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::groups::TopicGroups;
use crate::corpus::{Corpus, Group, SegmentId, Side, TopicId, list_files, topic_of_file};
use crate::error::{Error, Notices, Place, Result};
use crate::export::file_stem_for;
use crate::input::read_optional_text;
use crate::text::phrase::{count, shortened, some_of};

const FORM: &str = "Write a group a line, as [0]:[0, 1] or []:[7]. Numbers start at 0.";

/// `path` is a folder of bead files, or one of them.
pub fn read(path: &Path, corpus: &Corpus, notices: &mut Notices) -> Result<TopicGroups> {
    let files: Vec<PathBuf> = match path.is_dir() {
        true => list_files(path, |_| true)?
            .texts
            .iter()
            .map(|inside| path.join(inside))
            .collect(),
        false => vec![path.to_owned()],
    };
    let by_stem: rustc_hash::FxHashMap<String, TopicId> = corpus
        .topics()
        .iter()
        .map(|topic| file_stem_for(&topic.name))
        .zip(0..)
        .collect();
    let mut groups = TopicGroups::new();
    let mut strangers = Vec::new();
    for file in &files {
        let name = topic_of_file(file);
        let is_the_only = path.is_file() && corpus.topics().len() == 1;
        let Some(topic) = by_stem
            .get(&name)
            .copied()
            .or_else(|| corpus.find_topic(&name).ok())
            .or(is_the_only.then_some(0))
        else {
            strangers.push(file.file_name().unwrap_or_default().to_string_lossy());
            continue;
        };
        if groups
            .insert(topic, read_file(file, corpus, topic, notices)?)
            .is_some()
        {
            return Err(Error::new(
                format!("another file here is for the topic `{name}` too"),
                "Keep one file for each topic.",
            )
            .in_file(file));
        }
    }
    if groups.is_empty() {
        let topics = some_of(corpus.topics().iter().map(|topic| &topic.name));
        return Err(Error::new(
            "there is no bead file for any topic here",
            format!("Name each file for its topic, up to the first dot: {topics}."),
        )
        .in_file(path));
    }
    if !strangers.is_empty() {
        notices.push(format!(
            "{}: passed over {} whose name is no topic's: {}.",
            path.display(),
            count(strangers.len(), "file"),
            some_of(&strangers)
        ));
    }
    Ok(groups)
}

fn read_file(
    file: &Path,
    corpus: &Corpus,
    topic: TopicId,
    notices: &mut Notices,
) -> Result<BTreeSet<Group>> {
    let numbers = Side::BOTH.map(|side| corpus.line_numbers(topic, side));
    let text = read_optional_text(file)?.unwrap_or_default();
    let mut groups = BTreeSet::new();
    let mut blanks = 0;
    for (line, number) in text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty())
    {
        let place = || Place::line(file, number);
        let sides = parse_bead(line).ok_or_else(|| {
            Error::new(format!("`{}` is not a bead", shortened(line)), FORM).at(place())
        })?;
        let mut segments: [Vec<SegmentId>; 2] = Default::default();
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            for &named in &sides[index] {
                let lines = numbers[index].lines;
                match numbers[index].of_segments.binary_search(&named) {
                    Ok(offset) => segments[index]
                        .push(corpus.side_segments(topic, side).start + offset as SegmentId),
                    Err(_) if named < lines => blanks += 1,
                    Err(_) => {
                        let problem = format!(
                            "the {} side has no number {named}: its numbers run from 0 to {}",
                            side.name(),
                            lines - 1
                        );
                        return Err(Error::new(
                            problem,
                            "Correct the number, and check that the sides and --unit are those \
                             that the file was made for.",
                        )
                        .at(place()));
                    }
                }
            }
        }
        let [left, right] = segments;
        groups.extend(Some(Group::new(left, right)).filter(|group| !group.is_empty()));
    }
    if blanks > 0 {
        notices.push(format!(
            "{}: left {} out of its groups. Check that its numbers count blank lines too.",
            file.display(),
            count(blanks, "blank line")
        ));
    }
    Ok(groups)
}

fn parse_bead(line: &str) -> Option<[Vec<u32>; 2]> {
    let side = |written: &str| -> Option<Vec<u32>> {
        let inside = written.trim().strip_prefix('[')?.strip_suffix(']')?;
        inside
            .split([',', ' '])
            .filter(|number| !number.is_empty())
            .map(|number| number.parse().ok())
            .collect()
    };
    let (left, rest) = line.split_once(':')?;
    let (right, score) = rest.split_at(rest.find(']')? + 1);
    let score = score.trim_start_matches([':', ' ', '\t']).trim_end();
    (score.is_empty() || score.parse::<f64>().is_ok()).then_some([side(left)?, side(right)?])
}

#[cfg(test)]
mod tests {
    use super::parse_bead;

    #[test]
    fn a_bead_may_end_in_a_score_and_nothing_else() {
        for line in ["[0]:[1, 2]", " [ 0 ] : [1,2]:0.25", "[0]:[1 2]\t-3e-2"] {
            assert_eq!(parse_bead(line), Some([vec![0], vec![1, 2]]), "{line}");
        }
        for line in ["0:1", "[0]", "[-1]:[0]", "[0]:[1]:[2]", "[a]:[]"] {
            assert_eq!(parse_bead(line), None, "{line}");
        }
    }
}
