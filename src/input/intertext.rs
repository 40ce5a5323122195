//! InterText's files: two XML texts of sentences, and a third file that links them by their ids.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;

use super::Encoding;
use super::decode::with_table_text;
use crate::error::{Cannot, Error, Place, Result};
use crate::text::phrase::shortened;
use crate::text::{normalize, one_line};

/// One `<linkGrp>` with its two texts.
pub struct Alignment {
    pub path: PathBuf,
    /// The `fromDoc`, which is the left side, and the `toDoc`.
    pub texts: [Text; 2],
    /// For each link and side, the places of its sentences.
    pub links: Vec<[Vec<usize>; 2]>,
}

pub struct Text {
    pub path: PathBuf,
    /// Some may be blank.
    pub sentences: Vec<String>,
    places: FxHashMap<String, usize>,
}

impl Alignment {
    /// What the two texts' names have in common: `001` for `anno.001_zh.xml` and `anno.001_en.xml`,
    /// and `story` for `story.de.xml` and `story.fr.xml`.
    pub fn topic_name(&self) -> String {
        let [left, right] = self
            .texts
            .each_ref()
            .map(|text| normalize(&super::stem(&text.path).to_string_lossy()));
        let is_separator = |c: char| matches!(c, '.' | '_' | '-');
        let same = left
            .char_indices()
            .zip(right.chars())
            .find(|((_, one), other)| one != other);
        let shared = &left[..same.map_or(left.len(), |((index, _), _)| index)];
        let name = shared
            .rfind(is_separator)
            .map_or(left.as_str(), |end| &shared[..end]);
        name.rsplit('.').next().unwrap_or_default().to_owned()
    }
}

fn xml_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().cannot("read it", path)?.is_dir() {
        return Ok(Vec::from_iter(
            (super::kind(path) == "xml").then(|| path.to_owned()),
        ));
    }
    let mut files: Vec<PathBuf> = path
        .read_dir()
        .cannot("read it", path)?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    let is_hidden = |file: &Path| {
        file.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    files.retain(|file| super::kind(file) == "xml" && file.is_file() && !is_hidden(file));
    // Shorter names first, so that 2 comes before 10.
    files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));
    Ok(files)
}

/// Whether the path is an InterText alignment, or a folder that holds one.
pub fn is_intertext(path: &Path) -> bool {
    let has_links = |file: &PathBuf| {
        with_table_text(file, Encoding::default(), |text| {
            Ok(text.contains("<linkGrp"))
        })
        .unwrap_or(false)
    };
    xml_files(path).is_ok_and(|files| files.iter().any(has_links))
}

/// The alignments in a folder, or the one that a file holds.
pub fn read_all(path: &Path) -> Result<Vec<Alignment>> {
    let mut alignments = Vec::new();
    for file in xml_files(path)? {
        let found = with_xml(&file, |document| {
            let group = document
                .descendants()
                .find(|node| node.has_tag_name("linkGrp"));
            group.map(|group| read_alignment(&file, group)).transpose()
        })?;
        alignments.extend(found);
    }
    if alignments.is_empty() {
        let remedy = "Name the folder that holds InterText's three files for each text.";
        return Err(Error::new("there is no XML file with a <linkGrp> here", remedy).in_file(path));
    }
    Ok(alignments)
}

fn with_xml<T>(path: &Path, read: impl FnOnce(&Document) -> Result<T>) -> Result<T> {
    let outcome = with_table_text(path, Encoding::default(), |text| {
        // The parser expands a file's own entities within limits, and never fetches one.
        let options = ParsingOptions {
            allow_dtd: true,
            ..ParsingOptions::default()
        };
        let document = Document::parse_with_options(text, options).map_err(|cause| {
            let remedy =
                "Mend the XML. Write & as &amp; and < as &lt;, and other characters as themselves.";
            Error::new(format!("this is not well-formed XML: {cause}"), remedy)
                .at(Place::line(path, cause.pos().row as usize))
        })?;
        read(&document)
    });
    outcome.map_err(|error| match error.remedy.contains("--encoding") {
        true => Error {
            remedy: "Save it as UTF-8.".into(),
            ..error
        },
        false => error,
    })
}

fn place_of(path: &Path, node: Node) -> Place {
    Place::line(
        path,
        node.document().text_pos_at(node.range().start).row as usize,
    )
}

fn read_alignment(path: &Path, group: Node) -> Result<Alignment> {
    let text_named_by = |attribute: &str| {
        let name = group.attribute(attribute).ok_or_else(|| {
            Error::new(
                format!("<linkGrp> has no `{attribute}`"),
                "Name both texts there.",
            )
            .at(place_of(path, group))
        })?;
        // Only a file beside this one is read, whatever folder the name leads to.
        read_text(&path.with_file_name(name.rsplit(['/', '\\']).next().unwrap_or(name)))
    };
    let texts = [text_named_by("fromDoc")?, text_named_by("toDoc")?];
    let mut links = Vec::new();
    for link in group.descendants().filter(|node| node.has_tag_name("link")) {
        let refusal =
            |problem: String, remedy: &str| Error::new(problem, remedy).at(place_of(path, link));
        let targets = link
            .attribute("xtargets")
            .and_then(|targets| targets.split_once(';'));
        let (to_ids, from_ids) = targets.ok_or_else(|| {
            refusal(
                "this link has no `xtargets` with two sides".into(),
                "List the toDoc's ids, then `;`, then the fromDoc's.",
            )
        })?;
        let places = |ids: &str, text: &Text| -> Result<Vec<usize>> {
            let place = |id: &str| {
                text.places.get(id).copied().ok_or_else(|| {
                    refusal(
                        format!(
                            "there is no sentence `{}` in {}",
                            shortened(id),
                            text.path.display()
                        ),
                        "Correct the id. `xtargets` lists the toDoc's ids first.",
                    )
                })
            };
            ids.split_whitespace().map(place).collect()
        };
        links.push([places(from_ids, &texts[0])?, places(to_ids, &texts[1])?]);
    }
    Ok(Alignment {
        path: path.to_owned(),
        texts,
        links,
    })
}

fn read_text(path: &Path) -> Result<Text> {
    with_xml(path, |document| {
        let mut text = Text {
            path: path.to_owned(),
            sentences: Vec::new(),
            places: FxHashMap::default(),
        };
        for sentence in document.descendants().filter(|node| node.has_tag_name("s")) {
            if let Some(id) = sentence.attribute("id")
                && text
                    .places
                    .insert(id.to_owned(), text.sentences.len())
                    .is_some()
            {
                let problem = format!("two sentences have the id `{}`", shortened(id));
                return Err(Error::new(problem, "Give each its own.").at(place_of(path, sentence)));
            }
            let pieces = sentence
                .descendants()
                .filter(Node::is_text)
                .filter_map(|node| node.text());
            let written = normalize(pieces.collect::<String>().trim());
            // A line break within a sentence is the file's layout.
            text.sentences.push(if written.contains('\n') {
                one_line(&written)
            } else {
                written
            });
        }
        if text.sentences.is_empty() {
            return Err(Error::new(
                "it holds no sentence",
                "Put each sentence in an <s> with an id.",
            )
            .in_file(path));
        }
        Ok(text)
    })
}
