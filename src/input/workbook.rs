//! Rows from an xlsx workbook. Cells are streamed, since a sheet's stated size may be vast.

use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::decode::read_bytes;
use super::grid::{self, Body, HEADER_SEARCH_ROWS, Header};
use super::limits::{MAX_COLUMNS, MAX_FILE_MB, too_large};
use super::row::{Row, Shape, Stored};
use crate::error::{Error, Notices, Place, Result, Spot};
use crate::text::phrase::some_of;

const MAX_SHEETS: usize = 100;

struct Workbook<'a> {
    file: &'a Path,
    sheets: Xlsx<Cursor<Vec<u8>>>,
    /// The program that wrote it left its formulas for a spreadsheet to work out.
    awaits_calculation: bool,
}

#[derive(Clone)]
enum Cell {
    Value(String, Stored),
    /// As the spreadsheet shows it, such as `#REF!`.
    Error(String),
    /// A formula whose result is not in the file.
    Uncalculated,
}

impl Cell {
    fn text(&self) -> &str {
        match self {
            Self::Value(text, _) | Self::Error(text) => text,
            Self::Uncalculated => "",
        }
    }

    fn stored(&self) -> Stored {
        if let Self::Value(_, stored) = self {
            stored.clone()
        } else {
            Stored::AsTyped
        }
    }

    /// `address` is where it stands, such as `B7`.
    fn fault(&self, name: &str, address: &str) -> Option<Error> {
        match self {
            Self::Value(..) => None,
            Self::Error(shown) => Some(Error::new(
                format!("`{name}` (cell {address}) holds the error {shown}"),
                "Mend its formula. If it is text that was taken for one, format the column as text and enter it again.",
            )),
            Self::Uncalculated => Some(Error::new(
                format!(
                    "`{name}` (cell {address}) holds a formula whose result is not saved in the file"
                ),
                "Open the workbook in a spreadsheet, recalculate it and save it, or write values in place of formulas.",
            )),
        }
    }
}

/// `column` counts from 0.
fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 {
        last.into()
    } else {
        format!("{}{last}", column_letters(column / 26 - 1))
    }
}

fn unreadable(file: &Path, cause: impl std::fmt::Display) -> Error {
    let remedy = "Save it again as .xlsx without a password, or as CSV.";
    Error::new(
        format!("this is not an xlsx workbook that can be read: {cause}"),
        remedy,
    )
    .in_file(file)
}

pub fn read(
    file: &Path,
    shape: &Shape,
    take: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<Notices> {
    let bytes = read_bytes(file, MAX_FILE_MB)?;
    check_unpacked_size(file, &bytes)?;
    let awaits_calculation = awaits_calculation(&bytes).unwrap_or(false);
    let sheets = Xlsx::new(Cursor::new(bytes)).map_err(|cause| unreadable(file, cause))?;
    let mut workbook = Workbook {
        file,
        sheets,
        awaits_calculation,
    };
    let (sheet, header) = workbook.find_table(shape)?;
    // One long shared string can stand in any number of cells, so the text is measured before any is kept.
    workbook.for_each_row(&sheet, |_, _| Ok(ControlFlow::Continue(())))?;
    let mut rows = Body::new(file, shape, &header);
    workbook.for_each_row(&sheet, |number, cells| {
        if number <= header.line {
            return Ok(ControlFlow::Continue(()));
        }
        let spot = Spot::Row(number);
        let named = header.names.iter().zip(cells).enumerate();
        let mut faulty =
            named.filter(|(_, (name, cell))| !matches!(cell, Cell::Value(..)) && shape.knows(name));
        if let Some((column, (name, cell))) = faulty.next()
            && let Some(fault) = cell.fault(name, &format!("{}{number}", column_letters(column)))
        {
            return Err(fault.at(Place {
                file: file.to_owned(),
                spot: Some(spot),
            }));
        }
        // Formulas are often filled down past the table's end, where they give errors.
        if cells
            .iter()
            .any(|cell| matches!(cell, Cell::Value(text, _) if !text.trim().is_empty()))
        {
            let cells = cells.iter().map(|cell| grid::Cell {
                text: cell.text().into(),
                stored: cell.stored(),
            });
            rows.row(spot, cells.collect())?
                .map(&mut *take)
                .transpose()?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(rows.notices())
}

/// Libraries that write formulas set this flag, and a spreadsheet clears it once it has worked them out.
fn awaits_calculation(bytes: &[u8]) -> Option<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let xml = io::read_to_string(archive.by_name("xl/workbook.xml").ok()?).ok()?;
    Some(xml.contains(r#"fullCalcOnLoad="1""#) || xml.contains(r#"fullCalcOnLoad="true""#))
}

/// The sizes that an archive states cannot be trusted, so it is unpacked into nothing first.
fn check_unpacked_size(file: &Path, bytes: &[u8]) -> Result<()> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(file, cause))?;
    let mut room = (MAX_FILE_MB << 20) as u64;
    for index in 0..archive.len() {
        let part = archive
            .by_index(index)
            .map_err(|cause| unreadable(file, cause))?;
        let size = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink())
                .map_err(|cause| unreadable(file, cause))?,
        };
        room = room
            .checked_sub(size)
            .ok_or_else(|| too_large("unpacked, the workbook", MAX_FILE_MB).in_file(file))?;
    }
    Ok(())
}

impl Workbook<'_> {
    /// The one visible sheet that has the columns, and its header.
    fn find_table(&mut self, shape: &Shape) -> Result<(String, Header)> {
        let sheets = self.sheets.sheets_metadata().iter().filter(|sheet| {
            sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
        });
        let sheets: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
        if sheets.len() > MAX_SHEETS {
            return Err(Error::new(
                format!("it has over {MAX_SHEETS} sheets"),
                "Save the table's sheet alone.",
            )
            .in_file(self.file));
        }
        let (mut best, mut complete) = ((String::new(), Header::default()), Vec::new());
        for sheet in sheets {
            let (mut own, mut rows_seen) = (Header::default(), 0);
            self.for_each_row(&sheet, |number, cells| {
                let header = Header::new(cells.iter().map(Cell::text), number);
                if header.beats(&own, shape) {
                    own = header;
                }
                rows_seen += 1;
                Ok(
                    if own.is_complete(shape) || rows_seen == HEADER_SEARCH_ROWS {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    },
                )
            })?;
            complete.extend(own.is_complete(shape).then(|| sheet.clone()));
            if own.beats(&best.1, shape) {
                best = (sheet, own);
            }
        }
        if complete.len() > 1 {
            let remedy = "Put all rows on one sheet, hide the others, or save each as a file.";
            return Err(Error::new(
                format!("several sheets hold such a table: {}", some_of(&complete)),
                remedy,
            )
            .in_file(self.file));
        }
        best.1.check(self.file, shape).map(|()| best)
    }

    /// Visits each row that has a cell, with its number from 1.
    fn for_each_row(
        &mut self,
        sheet: &str,
        mut visit: impl FnMut(usize, &[Cell]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let file = self.file;
        let awaits_calculation = self.awaits_calculation;
        let mut reader = self
            .sheets
            .worksheet_cells_reader(sheet)
            .map_err(|cause| unreadable(file, cause))?;
        let (mut number, mut cells, mut bytes) = (0, Vec::new(), 0);
        while let Some(found) = reader
            .next_cell_with_formula_metadata()
            .map_err(|cause| unreadable(file, cause))?
        {
            let (row, column) = (found.pos.0 as usize + 1, found.pos.1 as usize);
            let is_empty = found.value == DataRef::Empty;
            if (is_empty && found.formula.is_none()) || column >= MAX_COLUMNS {
                continue;
            }
            if row != number
                && !cells.is_empty()
                && visit(number, &std::mem::take(&mut cells))?.is_break()
            {
                return Ok(());
            }
            // Some libraries save 0 for a result that they do not know, and 0 would pass for a label.
            let is_placeholder = awaits_calculation && found.value == DataRef::Float(0.0);
            let is_uncalculated = found.formula.is_some() && (is_empty || is_placeholder);
            let cell = if is_uncalculated {
                Cell::Uncalculated
            } else {
                cell_of(&found.value)
            };
            bytes += cell.text().len() + column.saturating_sub(cells.len());
            if bytes > MAX_FILE_MB << 20 {
                return Err(too_large("the sheet's text", MAX_FILE_MB).in_file(file));
            }
            cells.resize(cells.len().max(column + 1), cell_of(&DataRef::Empty));
            cells[column] = cell;
            number = row;
        }
        if cells.is_empty() {
            Ok(())
        } else {
            visit(number, &cells).map(drop)
        }
    }
}

fn cell_of(value: &DataRef) -> Cell {
    let (text, stored) = match value {
        DataRef::String(text) => (text.clone(), Stored::AsTyped),
        DataRef::SharedString(text) => ((*text).to_owned(), Stored::AsTyped),
        DataRef::Int(number) => (number.to_string(), Stored::SheetNumber),
        DataRef::Float(number) => (number.to_string(), Stored::SheetNumber),
        DataRef::Bool(truth) => (truth.to_string(), Stored::AsTyped),
        DataRef::DateTime(moment) => (date_or_time(moment), Stored::SheetDate),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            (text.clone(), Stored::SheetDate)
        }
        DataRef::Empty => (String::new(), Stored::AsTyped),
        DataRef::Error(shown) => return Cell::Error(shown.to_string()),
    };
    Cell::Value(text, stored)
}

/// A spreadsheet takes an id such as `7:12` for a time, so a time is given back in that form.
fn date_or_time(moment: &ExcelDateTime) -> String {
    /// The year 9999, in days.
    const LATEST: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LATEST).contains(&days) {
        return days.to_string();
    } else if moment.is_duration() || days < 1.0 {
        let minutes = (days * 24.0 * 60.0).round() as u64;
        return format!("{}:{:02}", minutes / 60, minutes % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, ..) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
    }
}
