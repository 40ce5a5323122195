//! Times the refusal of input past each limit. Fails if a refusal takes a second.

mod support;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use Content::{Pieces, Sparse, SwellingWorkbook};
use support::Targets;
use support::workspace::{MEGABYTE, Workspace};

const MOST_SECONDS: f64 = 1.0;
const CSV_ROW: &str = "d,A short paragraph.\n";
const JSON_ROW: &str = "{\"id\":\"d\",\"text\":\"A short paragraph.\"}\n";

enum Content {
    /// So many megabytes of zeros, which take no room on disk.
    Sparse(usize),
    /// Each piece of text, so many times.
    Pieces(&'static [(&'static str, usize)]),
    /// A small file that unpacks to so many megabytes.
    SwellingWorkbook(usize),
}

const FILES: [(&str, Content); 13] = [
    ("2-GB-table.csv", Sparse(2048)),
    ("2-GB.pack", Sparse(2048)),
    (
        "1-million-levels.pack",
        Pieces(&[(r#"{"format":1,"pack":"#, 1), ("[", 1_000_000)]),
    ),
    (
        "1-million-levels.json",
        Pieces(&[
            (r#"[{"id":"d","paragraphs":"#, 1),
            ("[", 1_000_000),
            ("]", 1_000_000),
            ("}]", 1),
        ]),
    ),
    ("49-MB-text.txt", Sparse(49)),
    ("40-MB-segment.txt", Pieces(&[("word ", 8 * MEGABYTE)])),
    ("20-million-lines.txt", Pieces(&[("a\n", 20_000_000)])),
    (
        "200000-segments.txt",
        Pieces(&[("A short paragraph.\n\n", 200_000)]),
    ),
    (
        "900000-segments.csv",
        Pieces(&[("id,text\n", 1), (CSV_ROW, 900_000)]),
    ),
    ("2-million-rows.jsonl", Pieces(&[(JSON_ROW, 2_000_000)])),
    (
        "2-million-rows.csv",
        Pieces(&[("id,text\n", 1), (CSV_ROW, 2_000_000)]),
    ),
    (
        "10-million-columns.csv",
        Pieces(&[("id,text", 1), (",", 10_000_000)]),
    ),
    ("300-MB-unpacked.xlsx", SwellingWorkbook(300)),
];

/// A file cannot shrink and stay past its limit, so a trial takes only the first, cheap ones.
const FILES_IN_A_TRIAL: usize = 4;

impl Content {
    fn write(&self, path: &Path) {
        let file = File::create(path).unwrap();
        match *self {
            Sparse(megabytes) => file.set_len(megabytes as u64 * MEGABYTE as u64).unwrap(),
            Pieces(pieces) => {
                let mut file = BufWriter::new(file);
                for &(piece, times) in pieces {
                    for _ in 0..times {
                        file.write_all(piece.as_bytes()).unwrap();
                    }
                }
                file.flush().unwrap();
            }
            SwellingWorkbook(megabytes) => {
                let mut workbook = ZipWriter::new(file);
                let deflated =
                    SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
                workbook
                    .start_file("xl/sharedStrings.xml", deflated)
                    .unwrap();
                let spaces = vec![b' '; MEGABYTE];
                for _ in 0..megabytes {
                    workbook.write_all(&spaces).unwrap();
                }
                workbook.finish().unwrap();
            }
        }
    }
}

fn main() -> ExitCode {
    let files = if support::is_full_size() {
        &FILES[..]
    } else {
        &FILES[..FILES_IN_A_TRIAL]
    };
    let workspace = Workspace::new();
    let mut targets = Targets::default();
    for (name, content) in files {
        content.write(&workspace.path(name));
        let verb = if name.ends_with(".pack") {
            "unpack"
        } else {
            "init"
        };
        let (cost, message) = workspace.refuse(&format!("{verb} p {name}"));
        println!("{cost}  {}", message.lines().next().expect("a message"));
        targets.at_most(&format!("{name}, seconds"), cost.seconds, MOST_SECONDS);
        fs::remove_file(workspace.path(name)).unwrap();
    }
    targets.finish()
}
