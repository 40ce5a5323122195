//! One export, with all of its choices.

use std::io::{self, Write};

use super::sheet::Sheet;
use super::xlsx::check_fits;
use super::{ExportKind, Format, Part, Split, kind};
use crate::error::{Error, Result};
use crate::judgment::{Ledger, MAIN_ROUND};
use crate::text::phrase::{count, shortened, some_of};

pub struct Request<'a> {
    pub what: ExportKind,
    pub format: Format,
    /// For judgments.
    pub round: &'a str,
    pub without_text: bool,
    pub with_screened_out: bool,
    pub split: Option<Split>,
    /// The one part of the split to keep.
    pub part: Option<Part>,
}

impl<'a> Request<'a> {
    /// All of the gold.
    pub fn gold(format: Format) -> Self {
        Self {
            what: ExportKind::Gold,
            format,
            round: MAIN_ROUND,
            without_text: false,
            with_screened_out: false,
            split: None,
            part: None,
        }
    }

    /// Refuses choices that make no sense together, and rows that the format cannot hold.
    pub fn check(&self, ledger: &'a Ledger) -> Result<()> {
        let Self { what, format, .. } = *self;
        let refuse = |problem: String, remedy: &str| Err(Error::usage(problem, remedy));
        let (is_gold, is_fixed) = (what == ExportKind::Gold, format.has_fixed_columns());
        if !(format.is_table()
            || is_gold
            || (format == Format::LabelStudio && what == ExportKind::Candidates))
        {
            return refuse(
                format!("the {format} format cannot hold {what}"),
                "Use --format jsonl, csv, tsv or xlsx.",
            );
        }
        if self.with_screened_out && !is_gold {
            return refuse(
                format!("--screened-out adds to the gold, not to {what}"),
                "Leave out --what or the flag.",
            );
        }
        if self.round != MAIN_ROUND && what != ExportKind::Judgments {
            return refuse(
                format!("round {} has only judgments", self.round),
                "Add --what judgments.",
            );
        }
        if self.without_text && (is_fixed || format == Format::LabelStudio) {
            return refuse(
                format!("the {format} format needs the text"),
                "Use jsonl, csv, tsv, xlsx or huggingface.",
            );
        }
        if self.with_screened_out && is_fixed {
            let problem =
                format!("the {format} format has no column that could mark a pair as screened out");
            return refuse(
                problem,
                "Use jsonl, csv, tsv, xlsx, huggingface or label-studio.",
            );
        }
        if self.split.is_some() && self.part.is_none() && is_fixed {
            let problem = format!("the {format} format has no column for the split");
            return refuse(
                problem,
                "Export each part to its own file, with --part train, dev or test.",
            );
        }
        if self.split.is_some()
            && !matches!(
                what,
                ExportKind::Gold
                    | ExportKind::Judgments
                    | ExportKind::Candidates
                    | ExportKind::Segments
            )
        {
            return refuse(
                format!("{what} cannot be split"),
                "Split the gold, judgments, candidates or segments.",
            );
        }
        if format == Format::Xlsx {
            check_fits(self.sheet(ledger))
        } else {
            Ok(())
        }
    }

    /// Gives the number of rows.
    pub fn write(&self, ledger: &'a Ledger, out: &mut dyn Write) -> io::Result<usize> {
        self.sheet(ledger).write(self.format, out)
    }

    pub fn sheet(&self, ledger: &'a Ledger) -> Sheet<'a> {
        self.sheet_of(ledger, self.part)
    }

    pub(super) fn sheet_of(&self, ledger: &'a Ledger, part: Option<Part>) -> Sheet<'a> {
        let mut sheet = match self.what {
            ExportKind::Gold => kind::gold(ledger, self.with_screened_out),
            ExportKind::Judgments => kind::judgments(ledger, self.round),
            what => what.sheet(ledger),
        };
        if let Some(split) = &self.split {
            sheet = split.mark(ledger.corpus(), sheet);
            if let Some(part) = part {
                sheet = sheet.keeping("split", part.name().into());
            }
        }
        if self.without_text {
            sheet.without_text()
        } else {
            sheet
        }
    }

    /// What a reader should know of the export, now that it has this many rows.
    pub fn remarks(&self, ledger: &Ledger, rows: usize) -> Vec<String> {
        let Some(split) = &self.split else {
            return self.what.remark(ledger, rows).into_iter().collect();
        };
        let of_part = |part: Part| {
            let topics = count(split.topics_in(part).count(), "topic");
            let settled: i64 = split
                .topics_in(part)
                .map(|topic| ledger.tally(Some(topic)).settled())
                .sum();
            format!(
                "{} has {topics} with {}",
                part.name(),
                count(settled, "settled pair")
            )
        };
        let parts = Part::ALL.map(of_part).join(", ");
        let remark = match self.part {
            Some(part) if rows == 0 => Some(format!(
                "The export is empty, since the {} part has no rows.",
                part.name()
            )),
            _ => self.what.remark(ledger, rows),
        };
        std::iter::once(format!(
            "Split {} with seed {}: {parts}.",
            split.shares, split.seed
        ))
        .chain(remark)
        .collect()
    }
}

/// The round of this name, in any case. `pilot` names `pilot-1` while there is no other.
pub fn find_round<'a>(ledger: &'a Ledger, name: &str) -> Result<&'a str> {
    if name == MAIN_ROUND {
        return Ok(MAIN_ROUND);
    }
    let mut rounds = ledger.rounds();
    rounds.insert(MAIN_ROUND);
    let found = rounds
        .get(name)
        .or_else(|| rounds.iter().find(|round| round.eq_ignore_ascii_case(name)));
    let is_numbered = |round: &&&str| {
        round.rsplit_once('-').is_some_and(|(stem, number)| {
            stem.eq_ignore_ascii_case(name) && number.parse::<u32>().is_ok()
        })
    };
    let numbered: Vec<_> = rounds.iter().filter(is_numbered).collect();
    found
        .or(numbered.first().copied().filter(|_| numbered.len() == 1))
        .copied()
        .ok_or_else(|| {
            let problem = format!("there is no round `{}` with answers", shortened(name));
            Error::new(problem, format!("The rounds are: {}.", some_of(&rounds)))
        })
}
