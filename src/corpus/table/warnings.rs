//! Cells that a spreadsheet, R or pandas may have changed.
//! What was typed cannot be known, so they are pointed out.

use std::collections::BTreeMap;
use std::path::Path;

use crate::error::{Notices, Position, Result};
use crate::input::{CellType, Row};
use crate::text::phrase::{count, shortened};

const MISSING_MARKS: [&str; 8] = ["NA", "<NA>", "N/A", "NaN", "nan", "None", "NULL", "null"];
const SHEET_ERRORS: [&str; 8] = [
    "#NAME?", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!",
];
const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
/// A spreadsheet turns any later digit of a number into 0.
const SHEET_DIGITS: usize = 15;
const RETYPE: &str = "format the column as text and enter it again";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CellProblem {
    MissingMark,
    SheetError,
    Date,
    Fraction,
    WholeWithPoint,
    List,
    Caption,
}

impl CellProblem {
    fn explanation(self) -> String {
        match self {
            Self::MissingMark => {
                "which may stand for a missing value. It was kept: if the value is missing, \
                 empty the cell"
                    .into()
            }
            Self::SheetError => format!(
                "which is a spreadsheet's error. It was kept: to get the text back, {RETYPE}"
            ),
            Self::Date => {
                format!("a date or time. If a spreadsheet made it of something like 3-1, {RETYPE}")
            }
            Self::Fraction => {
                format!(
                    "a number, and a spreadsheet keeps 1.1 and 1.10 as one. If they differ, \
                     {RETYPE}"
                )
            }
            Self::WholeWithPoint => {
                "as pandas writes whole numbers in a column with a gap. The name keeps its \
                 .0"
                .into()
            }
            Self::List => "a list, and each of its items was read as a paragraph".into(),
            Self::Caption => {
                "and the row looks like a second header. It was kept: if it is one, remove \
                 it"
                .into()
            }
        }
    }
}

struct Cells {
    first_spot: Position,
    first_value: String,
    count: usize,
}

/// By column and kind, so that a whole column of them gives one warning.
#[derive(Default)]
pub struct CellWarnings(BTreeMap<(String, CellProblem), Cells>);

impl CellWarnings {
    fn note(&mut self, row: &Row, column: &str, value: &str, problem: CellProblem) {
        let first = || Cells {
            first_spot: row.spot,
            first_value: shortened(value),
            count: 0,
        };
        self.0
            .entry((column.to_owned(), problem))
            .or_insert_with(first)
            .count += 1;
    }

    pub fn note_list(&mut self, row: &Row, column: &str, cell: &str) {
        self.note(row, column, cell, CellProblem::List);
    }

    pub fn check_value(&mut self, row: &Row, column: &str, value: &str) {
        if MISSING_MARKS.contains(&value) {
            self.note(row, column, value, CellProblem::MissingMark);
        } else if SHEET_ERRORS.contains(&value) {
            self.note(row, column, value, CellProblem::SheetError);
        }
    }

    pub fn check_text(&mut self, row: &Row, column: &str, text: &str) {
        self.check_value(row, column, text);
        if row.cell_type(column) == Some(&CellType::SheetDate) {
            self.note(row, column, text, CellProblem::Date);
        }
    }

    /// Fails on an id that has lost digits, since documents that differed in those would be joined.
    pub fn check_id(&mut self, row: &Row, column: &str, id: &str) -> Result<()> {
        let has_lost_digits = match row.cell_type(column) {
            Some(CellType::SheetNumber) => {
                id.len() > SHEET_DIGITS && !id.contains('.') && id.ends_with('0')
            }
            Some(CellType::JsonNumber(_)) => false,
            _ => is_rounded_number(id),
        };
        if has_lost_digits {
            let problem = format!(
                "`{column}` is {}: a spreadsheet has rounded a long number",
                shortened(id)
            );
            return Err(row.error(
                problem,
                "Take the ids from the original file, with their column formatted as text.",
            ));
        }
        self.check_text(row, column, id);
        if is_short_date(id) {
            self.note(row, column, id, CellProblem::Date);
        } else if row.cell_type(column) == Some(&CellType::SheetNumber) && id.contains('.') {
            self.note(row, column, id, CellProblem::Fraction);
        } else if id.strip_suffix(".0").is_some_and(is_digits) {
            self.note(row, column, id, CellProblem::WholeWithPoint);
        }
        Ok(())
    }

    /// Survey tools put a row such as "Document ID", "Full text" under the header.
    pub fn check_is_no_caption(&mut self, row: &Row, id_column: &str, text_columns: &[String]) {
        let caption = |column: &str| {
            let cell = row.text(column).ok()??;
            let words: Vec<&str> = cell.split(|c: char| !c.is_alphanumeric()).take(6).collect();
            let names_column = words.iter().any(|word| word.eq_ignore_ascii_case(column));
            (names_column && words.len() < 6 && !cell.contains(char::is_numeric)).then_some(cell)
        };
        if let Some(id) = caption(id_column)
            .filter(|_| text_columns.iter().any(|column| caption(column).is_some()))
        {
            self.note(row, id_column, &id, CellProblem::Caption);
        }
    }

    pub fn notices(&self, file: &Path) -> Notices {
        let notice = |((column, problem), cells): (&(String, CellProblem), &Cells)| {
            let Cells {
                first_spot,
                first_value,
                ..
            } = cells;
            let others = match cells.count - 1 {
                0 => String::new(),
                more => format!(" and {}", count(more, "more row")),
            };
            format!(
                "{}, {first_spot}{others}: `{column}` is `{first_value}`, {}.",
                file.display(),
                problem.explanation()
            )
        };
        self.0.iter().map(notice).collect()
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1.23457E+11`, as a spreadsheet saves a number of twelve digits or more to CSV.
fn is_rounded_number(id: &str) -> bool {
    let Some((mantissa, exponent)) = id.split_once("E+") else {
        return false;
    };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
    whole.len() == 1
        && is_digits(whole)
        && is_digits(fraction)
        && exponent.parse::<u16>().is_ok_and(|power| power >= 11)
}

/// `01-Mar`, `Mar-01` or `3/1/2031`, as a spreadsheet saves to CSV what it took for a date.
fn is_short_date(id: &str) -> bool {
    let is_day = |part: &str| part.len() <= 2 && is_digits(part);
    if let Some((first, second)) = id.split_once('-') {
        return (is_day(first) && MONTHS.contains(&second))
            || (MONTHS.contains(&first) && is_day(second));
    }
    let Some((first, rest)) = id.split_once('/') else {
        return false;
    };
    rest.split_once('/').is_some_and(|(second, year)| {
        is_day(first) && is_day(second) && year.len() == 4 && is_digits(year)
    })
}
