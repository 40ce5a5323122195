//! Seeded mutations of sound files, through every reader.
//! Each must give a result or an error, never a panic.
//!
//! `FUZZ_CASES=300000 cargo test --release --lib fuzz` runs longer.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use strum::IntoEnumIterator;
use tempfile::TempDir;

use goldpair_core::corpus::Unit;
use goldpair_core::judgment::Phase;
use goldpair_ingest::aligned::is_translation_memory;
use goldpair_ingest::documents;
use goldpair_ingest::documents::ReadOptions;
use goldpair_results::export::{ExportKind, ExportRequest, Format};
use goldpair_results::import::{LabelFile, import};
use goldpair_results::report::Report;
use goldpair_results::status::Status;
use goldpair_study::project::{Project, samples, unpack};
use goldpair_summary::{Options, Summarizer};
use goldpair_text::ParagraphRule;
use goldpair_text::{Analyzer, suggest_entities};

const PIECES: &str = "\"|\"\"|\n|\n\n|\r|\t|,|;| |{|}|[|]|:|\\|\\ud800|null|-1|0|1e999|4294967296|\
     18446744073709551615|---\n|# |> |<!--|-->|<|/>|ZZZZ9|. |?”|…|İ|é|\u{301}|\u{feff}|\
     \u{202e}|。|港|।|؟|ש|’";
const TEXTS: [(&str, &str); 11] = [
    (
        "c.html",
        "<meta charset=latin1><title>A</title><nav><a href=#b>B</a></nav><main><p>One<sup>2</sup> \
         &amp; <b>two<li>three<br><pre>a\n\nb</pre><script>1<2</script></main>",
    ),
    (
        "c.srt",
        "1\n00:00:01,000 --> 00:00:03,500\n{\\an8}<i>One.</i> Two.\n\n2\n0:04,0 --> 0:06,0\n3\n",
    ),
    (
        "c.vtt",
        "WEBVTT\n\nNOTE a\n\nb\n00:01.000 --> 00:03.500 line:0\n<v A>One<00:02.000><c> &lt;</c>\n",
    ),
    (
        "c.tmx",
        "<tmx><header srclang='de'/><body><tu><tuv lang='de'><seg>Ja<ph>b</ph>.</seg></tuv>\
         <tuv lang='de'><seg>Doch.</seg></tuv></tu></body></tmx>",
    ),
    (
        "c.xlf",
        "<xliff srcLang='de' trgLang='fr'><file><unit><segment><source>Ja.</source>\
         <target>Oui.</target></segment></unit></file></xliff>",
    ),
    (
        "c.txt",
        "Dr. Ng said: “It burst.” Roads\nshut at 5 p.m. today.\n\n港口发生火灾。无人受伤！\n\nआग लगी। \
         هل جاء؟ نعم.",
    ),
    (
        "c.md",
        "---\ntitle: A\n---\n# B\n\nOne *two*.\n\n<!-- c -->\n\n> Three\n===\n\n- four\n",
    ),
    (
        "c.csv",
        "Title;\n;\nID;Text;topic\nd;\"a \"\"b\"\"\n\nc\";t\nd;e;\n",
    ),
    (
        "c.tsv",
        "id\tparagraphs\nd\t\"[\"\"a\"\"]\"\ne\t\"Go,\" he said\n",
    ),
    (
        "c.jsonl",
        "{\"id\":7,\"topic\":\"t\",\"text\":\"a\\n\\nb\"}\n\
         {\"id\":\"e\",\"topic\":\"t\",\"paragraphs\":[\"c\"],\"source\":{}}\n",
    ),
    (
        "c.json",
        "[{\"id\":1.0,\"text\":\"a\"},\n{},{\"id\":2,\"text\":\"b\"}]",
    ),
];

fn mutated(bytes: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let pieces = PIECES.split('|').collect::<Vec<_>>();
    for _ in 0..random.random_range(1..5) {
        let start = random.random_range(0..=bytes.len());
        let end = (start + random.random_range(0..4usize).pow(3)).min(bytes.len());
        let other = random.random_range(0..=bytes.len());
        let piece = match random.random_range(0..8) {
            0 => Vec::new(),
            1 => bytes[other..(other + 40).min(bytes.len())].to_vec(),
            2 => vec![random.random_range(b'0'..=b'9')],
            _ => pieces[random.random_range(0..pieces.len())].into(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

/// Runs `case` with each seed, and names the first one that panics.
fn for_each_case(share: u64, case: impl Fn(&Path, &mut ChaCha8Rng)) {
    let cases: u64 = std::env::var("FUZZ_CASES").map_or(1200, |cases| cases.parse().unwrap());
    for seed in 0..cases / share {
        let folder = TempDir::new().unwrap();
        let run = std::panic::AssertUnwindSafe(|| {
            case(folder.path(), &mut ChaCha8Rng::seed_from_u64(seed))
        });
        assert!(
            std::panic::catch_unwind(run).is_ok(),
            "seed {seed}; the files are in {}",
            folder.keep().display()
        );
    }
}

fn read_corpus(path: &Path, random: &mut ChaCha8Rng) {
    let language = ["en", "zh", "hi", "ar", "el", "tr"][random.random_range(0..6)]
        .parse()
        .ok();
    let unit = [Unit::Paragraph, Unit::Sentence, Unit::Line][random.random_range(0..3)];
    let rules = [
        None,
        Some(ParagraphRule::BlankLines),
        Some(ParagraphRule::Lines),
        Some(ParagraphRule::Indents),
    ];
    let paragraphs = rules[random.random_range(0..rules.len())].filter(|_| unit != Unit::Line);
    match documents::read(
        &[path.into()],
        &ReadOptions {
            languages: language.map(|left| documents::Languages { left, right: None }),
            arrangement: documents::Arrangement::of_paths(&[path.into()]),
            unit,
            paragraphs,
            ..ReadOptions::default()
        },
        &mut Vec::new(),
    ) {
        Ok(corpus) => {
            let analyzer = Analyzer::new(&corpus.settings.language);
            for segment in corpus.segments() {
                assert_eq!(
                    corpus.find_segment(&corpus.name(segment)).ok(),
                    Some(segment)
                );
                assert!(
                    suggest_entities(corpus.text(segment), &analyzer)
                        .is_sorted_by_key(|place| place.start)
                );
            }
            let summary = Summarizer::new(&corpus).summarize(0, Options::default(), &[]);
            assert_eq!(summary.sentences.is_empty(), summary.message.is_some());
        }
        // Two sides are refused together, if one has no text.
        Err(error) if error.place.is_none() => assert!(is_translation_memory(path), "{error}"),
        Err(error) => assert_eq!(error.place.map(|place| place.file).as_deref(), Some(path)),
    }
}

#[test]
fn text_and_tables() {
    for_each_case(1, |folder, random| {
        let (name, text) = TEXTS[random.random_range(0..TEXTS.len())];
        std::fs::write(folder.join(name), mutated(text.as_bytes(), random)).unwrap();
        read_corpus(&folder.join(name), random);
    });
}

#[test]
fn pdf() {
    let sound = std::fs::read(test_file("documents/story.pdf")).unwrap();
    for_each_case(12, |folder, random| {
        // Bytes are overwritten, since any that were added would only spoil the file's index.
        let mut bytes = sound.clone();
        for _ in 0..random.random_range(1..8) {
            let place = random.random_range(0..bytes.len());
            bytes[place] = b"0123456789 -./[]()"[random.random_range(0..18)];
        }
        std::fs::write(folder.join("c.pdf"), bytes).unwrap();
        read_corpus(&folder.join("c.pdf"), random);
    });
}

fn test_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/files")
        .join(name)
}

#[test]
fn zipped_files() {
    let names = [
        "corpus.xlsx",
        "documents/story.docx",
        "documents/story.odt",
        "documents/story.epub",
    ];
    for_each_case(3, |folder, random| {
        let name = test_file(names[random.random_range(0..names.len())]);
        let sound = std::fs::read(&name).unwrap();
        let mut parts = zip::ZipArchive::new(Cursor::new(sound)).unwrap();
        let path = folder.join(name.file_name().unwrap());
        let mut archive = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
        let changed = random.random_range(0..parts.len());
        for index in 0..parts.len() {
            let mut part = parts.by_index(index).unwrap();
            let mut bytes = Vec::new();
            part.read_to_end(&mut bytes).unwrap();
            let stored = zip::write::SimpleFileOptions::default()
                .compression_method(zip::CompressionMethod::Stored);
            archive
                .start_file(String::from_utf8_lossy(part.name_raw()), stored)
                .unwrap();
            archive
                .write_all(&if index == changed {
                    mutated(&bytes, random)
                } else {
                    bytes
                })
                .unwrap();
        }
        archive.finish().unwrap();
        read_corpus(&path, random);
    });
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

fn read_project(root: &Path) {
    match Project::open(root, &mut Vec::new()) {
        Ok(project) => {
            assert!(!Status::of(&project).to_text().is_empty());
            assert!(Report::of(&project).to_text().contains("Methods"));
            for what in ExportKind::iter() {
                let request = ExportRequest::all(what, Format::Csv);
                if request.check(&project).is_ok() {
                    request
                        .write(&project.ledger, &mut std::io::sink())
                        .unwrap();
                }
            }
        }
        Err(error) => assert!(
            error
                .place
                .is_some_and(|place| place.file.starts_with(root))
        ),
    }
}

#[test]
fn projects() {
    let copies = [
        "format-1",
        "format-1-team/lead",
        "format-1-team/copy",
        "format-2/complete",
        "format-2/graded",
        "format-2/linked",
        "format-3/linked",
        "format-3/rated",
        "format-3/updated",
        "format-3/words",
    ]
    .map(fixture)
    .map(|sound| {
        let entries = walkdir::WalkDir::new(&sound)
            .sort_by_file_name()
            .into_iter();
        let paths = entries.map(|entry| entry.unwrap().into_path());
        (
            sound,
            paths
                .filter(|path| path.extension().is_some_and(|kind| kind != "md"))
                .collect::<Vec<_>>(),
        )
    });
    for_each_case(6, |folder, random| {
        let (sound, files) = &copies[random.random_range(0..copies.len())];
        let changed = &files[random.random_range(0..files.len())];
        for file in files {
            let copy = folder.join(file.strip_prefix(sound).unwrap());
            let bytes = std::fs::read(file).unwrap();
            std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
            std::fs::write(
                copy,
                if file == changed {
                    mutated(&bytes, random)
                } else {
                    bytes
                },
            )
            .unwrap();
        }
        read_project(folder);
    });
}

#[test]
fn packs() {
    let sound = std::fs::read(fixture("format-1-team/lead-for-modela.pack")).unwrap();
    for_each_case(6, |folder, random| {
        let pack = folder.join("p.pack");
        let root = folder.join("p");
        std::fs::write(&pack, mutated(&sound, random)).unwrap();
        match unpack(&root, &pack) {
            Ok(()) => read_project(&root),
            Err(_) => assert!(!root.exists()),
        }
    });
}

#[test]
fn files_of_answers() {
    let files = [
        ("format-3/rated", "a.csv", None),
        ("format-2/graded", "a.csv", None),
        ("format-3/linked", "a.csv", None),
        ("format-3/words", "a.csv", None),
        ("format-3/words", "a.pharaoh", Some("0-0 1p1 2-2 2-3\n")),
        (
            "format-3/words",
            "a.naacl",
            Some("1 1 1 S\n1 2 2 P 0.5\n1 3 0\n"),
        ),
    ];
    for_each_case(6, |folder, random| {
        let (study, name, text) = files[random.random_range(0..files.len())];
        let (root, path) = (folder.join("p"), folder.join(name));
        for file in walkdir::WalkDir::new(fixture(study)).into_iter().flatten() {
            let copy = root.join(file.path().strip_prefix(fixture(study)).unwrap());
            match file.file_type().is_dir() {
                true => std::fs::create_dir_all(copy).unwrap(),
                false => drop(std::fs::copy(file.path(), copy).unwrap()),
            }
        }
        let mut sitting = samples::sitting(&root, "modela");
        let ledger = &sitting.project.ledger;
        let mut sound = Vec::from(text.unwrap_or_default());
        if text.is_none() {
            let request = ExportRequest::all(ExportKind::Judgments, Format::Csv);
            request.write(ledger, &mut sound).unwrap();
        }
        std::fs::write(&path, mutated(&sound, random)).unwrap();
        let (scheme, before) = (ledger.scheme().clone(), ledger.log().records().len());
        let file = LabelFile {
            path: &path,
            encoding: Default::default(),
            options: Default::default(),
            scheme: &scheme,
        };
        let outcome = import(
            &mut sitting,
            &file,
            Phase::Alignment,
            false,
            &mut Vec::new(),
        );
        drop(sitting);
        let after = Project::open(&root, &mut Vec::new()).unwrap().ledger;
        assert!(outcome.is_ok() || after.log().records().len() == before);
        read_project(&root);
    });
}
