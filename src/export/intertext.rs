//! InterText: for each topic two XML texts, and a third file that links their sentences.

use std::io;

use quick_xml::events::BytesText;

use super::file_stem_for;
use super::groups::side_names;
use super::save::StagedFolder;
use super::xml::{XmlWriter, write_document, xml_text};
use crate::corpus::{Corpus, Group, SegmentId, Side, TopicId};
use crate::error::Result;

pub fn add(
    folder: &mut StagedFolder,
    corpus: &Corpus,
    topic: TopicId,
    groups: &[&Group],
) -> Result<()> {
    let stem = file_stem_for(&corpus.topics()[topic].name);
    let sides = side_names(corpus);
    let files = sides.each_ref().map(|side| format!("{stem}.{side}.xml"));
    for (side, file) in Side::BOTH.into_iter().zip(&files) {
        folder.add(file, |out| {
            write_document(out, |writer| write_text(writer, corpus, topic, side))
        })?;
    }
    let write_link = |writer: &mut XmlWriter, group: &Group| {
        let [from, to] = Side::BOTH.map(|side| {
            let first = corpus.side_segments(topic, side).start;
            group
                .side(side)
                .iter()
                .map(|&segment| sentence_id(first, segment))
                .collect::<Vec<_>>()
                .join(" ")
        });
        let shape = format!("{}-{}", group.right().len(), group.left().len());
        let targets = format!("{to};{from}");
        writer
            .create_element("link")
            .with_attributes([
                ("type", &*shape),
                ("xtargets", &*targets),
                ("status", "man"),
            ])
            .write_empty()
            .map(drop)
    };
    folder.add(&format!("{stem}.{}.xml", sides.join(".")), |out| {
        write_document(out, |writer| {
            let links = writer
                .create_element("linkGrp")
                .with_attributes([("toDoc", &*files[1]), ("fromDoc", &*files[0])]);
            links
                .write_inner_content(|writer| {
                    groups
                        .iter()
                        .try_for_each(|group| write_link(writer, group))
                })
                .map(drop)
        })
    })
}

/// A project keeps no paragraphs, so each side is one.
fn sentence_id(first: SegmentId, segment: SegmentId) -> String {
    format!("1:{}", segment - first + 1)
}

fn write_text(
    writer: &mut XmlWriter,
    corpus: &Corpus,
    topic: TopicId,
    side: Side,
) -> io::Result<()> {
    let segments = corpus.side_segments(topic, side);
    let write_sentence = |writer: &mut XmlWriter, segment| {
        let id = sentence_id(segments.start, segment);
        writer
            .create_element("s")
            .with_attribute(("id", &*id))
            .write_text_content(BytesText::new(&xml_text(corpus.text(segment))))
            .map(drop)
    };
    writer
        .create_element("text")
        .write_inner_content(|writer| {
            let paragraph = writer.create_element("p").with_attribute(("id", "1"));
            paragraph
                .write_inner_content(|writer| {
                    segments
                        .clone()
                        .try_for_each(|segment| write_sentence(writer, segment))
                })
                .map(drop)
        })?;
    Ok(())
}
