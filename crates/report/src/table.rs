//! The one writer of each format.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};
use unicode_width::UnicodeWidthStr;

use crate::text::{or_empty, printable};

/// The form of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Sentences, or aligned columns.
    Text,
    /// A table in Markdown.
    Markdown,
    /// A heading, and a row for each record. No cell is a formula to a spreadsheet.
    Csv,
    /// One object a line.
    Json,
}

/// Writes a record as one line of JSON, without holding all of it.
pub fn write_json(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
}

/// Columns in some format. Their widths are fixed beforehand, so each row can be printed when it is ready.
#[derive(Debug)]
pub struct Table {
    format: Format,
    columns: Vec<Column>,
    /// Whether a whole mean is written as in JSON: `1.0`, and not `1`.
    pub(crate) keeps_points: bool,
}

#[derive(Debug)]
struct Column {
    name: String,
    width: usize,
    is_left: bool,
}

impl Table {
    /// The columns are set to the right, and are as wide as their names.
    pub(crate) fn new(format: Format, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let column = |name: String| Column { width: name.width(), name, is_left: false };
        let columns = names.into_iter().map(|name| column(name.into())).collect();
        Self { format, columns, keeps_points: false }
    }

    /// A column for each key of `record` that holds a single value.
    pub(crate) fn of(format: Format, record: &impl Serialize) -> Self {
        let singles =
            members(record).into_iter().filter(|(_, it)| !it.is_array() && !it.is_object());
        Self::new(format, singles.map(|(key, _)| key))
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.columns.retain(|column| column.name != name);
        self
    }

    /// Gives a column at least this width.
    pub(crate) fn wide(mut self, name: &str, width: usize) -> Self {
        for column in self.columns.iter_mut().filter(|column| column.name == name) {
            column.width = column.width.max(width);
        }
        self
    }

    /// Sets a column to the left, with room for these cells.
    pub(crate) fn left<'a>(mut self, name: &str, cells: impl IntoIterator<Item = &'a str>) -> Self {
        self.columns.iter_mut().for_each(|column| column.is_left |= column.name == name);
        self.wide(name, cells.into_iter().map(str::width).max().unwrap_or(0))
    }

    /// The lines above the rows. JSON has none.
    pub fn heading(&self) -> String {
        let names = self.line(self.columns.iter().map(|column| &column.name));
        let rule = |column: &Column| if column.is_left { " --- |" } else { " ---: |" };
        match self.format {
            Format::Text | Format::Csv => names,
            Format::Markdown => {
                format!("{names}|{}\n", String::from_iter(self.columns.iter().map(rule)))
            }
            Format::Json => String::new(),
        }
    }

    /// The line for one record. A list in it is written as a ladder.
    pub fn row(&self, record: &impl Serialize) -> String {
        let mut members = members(record);
        if self.format == Format::Json {
            return format!("{}\n", Value::Object(members));
        }
        self.line(self.columns.iter().map(|column| match members.swap_remove(&column.name) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text,
            Some(Value::Array(primes)) => {
                Vec::from_iter(primes.iter().filter_map(Value::as_str)).join(" -> ")
            }
            Some(number) if number.is_f64() && !self.keeps_points => or_empty(number.as_f64()),
            Some(other) => other.to_string(),
        }))
    }

    /// The cells are cut, or filled with empty ones, to the number of columns.
    pub(crate) fn line(&self, cells: impl IntoIterator<Item = impl Display>) -> String {
        let mut cells = cells.into_iter();
        let cells = self.columns.iter().map(|column| (column, or_empty(cells.next())));
        match self.format {
            Format::Text => {
                let cells: Vec<String> = cells.map(|(column, cell)| column.pad(&cell)).collect();
                cells.join("  ").trim_end().to_owned() + "\n"
            }
            Format::Markdown => {
                let cells: Vec<String> =
                    cells.map(|(column, cell)| escaped(&column.pad(&cell))).collect();
                format!("| {} |\n", cells.join(" | "))
            }
            Format::Csv | Format::Json => csv_line(cells.map(|(_, cell)| cell)),
        }
    }

    /// The heading and all the rows, in columns that fit them, with the first set to the left. A first
    /// cell that would push the table past `most` characters gets a line of its own.
    pub(crate) fn whole(mut self, rows: &[Vec<String>], most: usize) -> String {
        for row in rows {
            for (column, cell) in self.columns.iter_mut().zip(row).skip(1) {
                column.width = column.width.max(cell.width());
            }
        }
        let others: usize = self.columns[1..].iter().map(|column| column.width + 2).sum();
        let short = rows.iter().map(|row| &*row[0]).filter(|cell| cell.width() + others <= most);
        let first = self.columns[0].name.clone();
        self = self.left(&first, short);
        let mut text = self.heading();
        for mut row in rows.iter().cloned() {
            if row[0].width() > self.columns[0].width {
                text += &(std::mem::take(&mut row[0]) + "\n");
            }
            text += &self.line(row);
        }
        text
    }
}

impl Column {
    fn pad(&self, cell: &str) -> String {
        let gap = " ".repeat(self.width.saturating_sub(cell.width()));
        if self.is_left { [cell, &gap] } else { [&gap, cell] }.concat()
    }
}

fn members(record: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(record) {
        Ok(Value::Object(members)) => members,
        _ => unreachable!("a record is a struct or a map"),
    }
}

fn escaped(cell: &str) -> String {
    "\\|`*_<[&".chars().fold(cell.to_owned(), |text, mark| text.replace(mark, &format!("\\{mark}")))
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe in front.
fn csv_line(cells: impl Iterator<Item = String>) -> String {
    let inert = cells.map(|cell| {
        let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        guard.to_owned() + &printable(cell.replace("\r\n", "\n").trim_end())
    });
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(inert).expect("a vector takes any row");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

#[test]
fn cells_are_quoted_in_csv_and_aligned_by_their_width_in_text() {
    let csv = Table::new(Format::Csv, ["a", "b"]).line(["=\"", "a,\nb"]);
    assert_eq!(csv, "\"'=\"\"\",\"a,\nb\"\n");
    let rows = [["김철수", "10"], ["al", "2"]].map(|row| row.map(String::from).to_vec());
    let text = Table::new(Format::Text, ["name", "±"]).whole(&rows, 80);
    assert_eq!(text, "name     ±\n김철수  10\nal       2\n");
}
