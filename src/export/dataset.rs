//! A folder that Hugging Face's `load_dataset` opens: a data file for each part, and a card.

use std::fs;
use std::path::{Path, PathBuf};

use super::save::StagedFile;
use super::{Format, Part, Request};
use crate::corpus::{Corpus, Topic};
use crate::error::{Cannot, Error, Result};
use crate::project::{Project, is_own_file};
use crate::text::phrase::number;

const CARD: &str = "README.md";
const DATA: &str = "data";
const OURS: &str = "<!-- goldpair export replaces this card and the data files for as long as this line is here. -->";

/// Each column's type, as the card's YAML gives it, and its meaning.
const COLUMNS: [(&str, &str, &str); 13] = [
    ("a", "string", "The first segment, as `DOCUMENT:N`"),
    ("b", "string", "The second segment. The order means nothing"),
    ("topic", "string", "The topic of both"),
    ("text_a", "string", "The text of `a`"),
    ("text_b", "string", "The text of `b`"),
    (
        "hash_a",
        "string",
        "The SHA-256 of the text of `a`, in NFC with single spaces",
    ),
    ("hash_b", "string", "The same for `b`"),
    ("aligned", "bool", "Whether the two share a main idea"),
    (
        "basis",
        "string",
        "`unanimous`, `adjudicated` or `single`; or `screened-out`, for a pair that only a screener saw",
    ),
    (
        "score",
        "float64",
        "The mean number of shared ideas: 0 if not aligned, and null if no ideas were listed",
    ),
    ("reason", "string", "The reason for a ruling"),
    (
        "split",
        "string",
        "`train`, `dev` or `test`. Each topic lies whole in one",
    ),
    (
        "label",
        "{class_label: {names: [not_aligned, aligned]}}",
        "`aligned` as 0 or 1",
    ),
];

/// As the library names a part.
fn split_name(part: Part) -> &'static str {
    if part == Part::Dev {
        "validation"
    } else {
        part.name()
    }
}

fn data_file(part: Part) -> String {
    format!("{DATA}/{}.jsonl", split_name(part))
}

/// The data files of a folder that `save_dataset` wrote.
pub fn data_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let files: Vec<PathBuf> = Part::ALL
        .iter()
        .map(|&part| folder.join(data_file(part)))
        .filter(|file| file.is_file())
        .collect();
    if files.is_empty() {
        let remedy = "Name a file of labels, or the folder of a huggingface export.";
        return Err(Error::new("this is a folder without exported data", remedy).in_file(folder));
    }
    Ok(files)
}

/// Gives the number of rows. `methods` is Markdown that says how the labels were made.
/// No file is replaced before all are written.
pub fn save_dataset(
    project: &Project,
    request: &Request,
    methods: &str,
    folder: &Path,
) -> Result<usize> {
    check_is_ours(folder)?;
    fs::create_dir_all(folder.join(DATA)).cannot("make the folder", folder)?;
    let ledger = &project.ledger;
    let mut data_files = Vec::new();
    let mut sizes = Vec::new();
    let mut stale = Vec::new();
    for part in Part::ALL {
        let path = folder.join(data_file(part));
        let is_wanted = match request.part {
            Some(only) => only == part,
            None => request.split.is_some() || part == Part::Train,
        };
        if !is_wanted {
            stale.push(path);
            continue;
        }
        let sheet = request.sheet_of(ledger, Some(part));
        let (file, rows) = StagedFile::write(&path, |out| sheet.write(Format::Huggingface, out))?;
        // The library refuses an empty file.
        if rows == 0 {
            stale.push(path);
        } else {
            data_files.push(file);
            sizes.push((part, rows));
        }
    }
    let columns = request.sheet(ledger).with_label().columns;
    let card = card(project, &columns, &sizes, methods);
    let (card, ()) = StagedFile::write(&folder.join(CARD), |out| out.write_all(card.as_bytes()))?;
    // The card goes first, since it is what marks the data files as ours.
    card.commit()?;
    for file in data_files.into_iter().rev() {
        file.commit()?;
    }
    for path in stale.iter().filter(|path| path.exists()) {
        fs::remove_file(path).cannot("remove it", path)?;
    }
    Ok(sizes.iter().map(|(_, rows)| rows).sum())
}

/// The library's JSON reader takes a column of dates for timestamps, whatever the card says.
pub fn dataset_warning(corpus: &Corpus) -> Option<String> {
    let is_date = |name: &str| {
        name.bytes()
            .map(|byte| if byte.is_ascii_digit() { b'0' } else { byte })
            .eq(*b"0000-00-00")
    };
    let Topic { name, .. } = corpus.topics().iter().find(|topic| is_date(&topic.name))?;
    Some(format!(
        "if every topic in a file is named by a date, datasets loads `{name}` as `{name} 00:00:00`."
    ))
}

fn check_is_ours(folder: &Path) -> Result<()> {
    if folder.is_file() || is_own_file(&folder.join(DATA)) || is_own_file(folder) {
        return Err(Error::new(
            "a dataset's folder cannot be made here",
            "Name a new or empty folder.",
        )
        .in_file(folder));
    }
    if fs::read_to_string(folder.join(CARD)).is_ok_and(|card| card.contains(OURS)) {
        return Ok(());
    }
    let mut files = std::iter::once(CARD.to_owned())
        .chain(Part::ALL.map(data_file))
        .map(|file| folder.join(file));
    files.find(|file| file.exists()).map_or(Ok(()), |file| {
        Err(Error::new(
            "the export would replace this file, which is not from an earlier one",
            "Move it, or name another folder.",
        )
        .in_file(&file))
    })
}

fn card(project: &Project, columns: &[&str], sizes: &[(Part, usize)], methods: &str) -> String {
    let described: Vec<_> = columns
        .iter()
        .filter_map(|column| COLUMNS.iter().find(|(name, ..)| name == column))
        .collect();
    let features: String = described
        .iter()
        .map(|(name, kind, _)| format!("  - name: {name}\n    dtype: {kind}\n"))
        .collect();
    let meanings: String = described
        .iter()
        .map(|(name, _, meaning)| format!("| `{name}` | {meaning} |\n"))
        .collect();
    let file = |&(part, _): &(Part, usize)| {
        format!(
            "\n  - split: {}\n    path: {}",
            split_name(part),
            data_file(part)
        )
    };
    let size =
        |&(part, rows): &(Part, usize)| format!("| {} | {} |\n", split_name(part), number(rows));
    let title = project.title();
    format!(
        include_str!("../../assets/report/card.md"),
        // A JSON string is also a YAML string.
        name = serde_json::Value::from(crate::text::printable(&title)),
        language = serde_json::Value::from(project.corpus.settings.language.code()),
        files = if sizes.is_empty() {
            " []".into()
        } else {
            sizes.iter().map(file).collect::<String>()
        },
        features = features,
        ours = OURS,
        title = crate::text::escaped_markdown(&title),
        unit = project.corpus.settings.unit.noun(),
        sizes = sizes.iter().map(size).collect::<String>(),
        meanings = meanings,
        methods = methods,
    )
}
