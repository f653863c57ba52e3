//! Writes rows as aligned text, Markdown, CSV or JSON.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};
use unicode_width::UnicodeWidthStr;

use crate::text::{or_empty, printable};

/// What stands between two columns of text.
const GAP: &str = "  ";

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

/// Columns in some format. Their widths are fixed beforehand, so each row can be printed when it is
/// ready.
#[derive(Debug)]
pub struct Table {
    format: Format,
    columns: Vec<Column>,
    /// Whether a float with no fraction is written as `1.0`, and not as `1`.
    keeps_decimal_points: bool,
}

#[derive(Debug)]
struct Column {
    name: String,
    width: usize,
    is_left: bool,
}

impl Table {
    /// The columns are aligned to the right, and are as wide as their names.
    pub(crate) fn new(format: Format, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = names.into_iter().map(|name| Column::new(name.into())).collect();
        Self { format, columns, keeps_decimal_points: false }
    }

    /// A column for each key of `record` that holds a single value.
    pub(crate) fn for_record(format: Format, record: &impl Serialize) -> Self {
        let mut fields = fields(record);
        fields.retain(|_, value| !value.is_array() && !value.is_object());
        Self::new(format, fields.keys())
    }

    pub(crate) const fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn with_columns<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.columns.extend(names.into_iter().map(|name| Column::new(name.to_owned())));
        self
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.columns.retain(|column| column.name != name);
        self
    }

    pub(crate) fn with_decimal_points(self) -> Self {
        Self { keeps_decimal_points: true, ..self }
    }

    pub(crate) fn with_min_width(mut self, name: &str, width: usize) -> Self {
        if let Some(column) = self.column_mut(name) {
            column.widen(width);
        }
        self
    }

    /// Aligns a column to the left, with room for these cells.
    pub(crate) fn left_aligned<'a>(
        mut self,
        name: &str,
        cells: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        if let Some(column) = self.column_mut(name) {
            column.is_left = true;
            for cell in cells {
                column.widen(cell.width());
            }
        }
        self
    }

    fn column_mut(&mut self, name: &str) -> Option<&mut Column> {
        self.columns.iter_mut().find(|column| column.name == name)
    }

    /// The lines above the rows. JSON has none.
    pub fn heading(&self) -> String {
        let names = self.line(self.columns.iter().map(|column| &column.name));
        match self.format {
            Format::Text | Format::Csv => names,
            Format::Markdown => {
                let rule: String = self.columns.iter().map(Column::markdown_rule).collect();
                format!("{names}|{rule}\n")
            }
            Format::Json => String::new(),
        }
    }

    /// The line for one record. A list in it is written as a ladder.
    pub fn row(&self, record: &impl Serialize) -> String {
        let mut fields = fields(record);
        if self.format == Format::Json {
            return format!("{}\n", Value::Object(fields));
        }
        let values = self.columns.iter().map(|column| fields.swap_remove(&column.name));
        self.line(values.map(|value| self.cell(value)))
    }

    fn cell(&self, value: Option<Value>) -> String {
        match value {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text,
            Some(Value::Array(primes)) => {
                let primes: Vec<&str> = primes.iter().filter_map(Value::as_str).collect();
                primes.join(" -> ")
            }
            Some(float) if float.is_f64() && !self.keeps_decimal_points => or_empty(float.as_f64()),
            Some(other) => other.to_string(),
        }
    }

    /// Extra cells are dropped, and missing ones are empty.
    pub(crate) fn line(&self, cells: impl IntoIterator<Item = impl Display>) -> String {
        let mut cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
        cells.resize(self.columns.len(), String::new());
        let padded = self.columns.iter().zip(&cells).map(|(column, cell)| column.pad(cell));
        match self.format {
            Format::Text => {
                let padded: Vec<String> = padded.collect();
                format!("{}\n", padded.join(GAP).trim_end())
            }
            Format::Markdown => {
                let escaped: Vec<String> = padded.map(|cell| markdown_cell(&cell)).collect();
                format!("| {} |\n", escaped.join(" | "))
            }
            Format::Csv | Format::Json => csv_line(&cells),
        }
    }

    /// The heading and all the rows, in columns that fit them. The first is aligned to the left.
    /// A first cell that would make the table wider than `max_width` gets a line of its own.
    pub(crate) fn render(mut self, rows: &[Vec<String>], max_width: usize) -> String {
        self.fit_columns(rows, max_width);
        let mut text = self.heading();
        for mut row in rows.iter().cloned() {
            if row[0].width() > self.columns[0].width {
                text += &format!("{}\n", row[0]);
                row[0].clear();
            }
            text += &self.line(row);
        }
        text
    }

    fn fit_columns(&mut self, rows: &[Vec<String>], max_width: usize) {
        let (first, others) = self.columns.split_first_mut().expect("a table has a column");
        for row in rows {
            for (column, cell) in others.iter_mut().zip(&row[1..]) {
                column.widen(cell.width());
            }
        }
        let width_of_others: usize = others.iter().map(|column| GAP.len() + column.width).sum();
        first.is_left = true;
        for row in rows {
            if row[0].width() + width_of_others <= max_width {
                first.widen(row[0].width());
            }
        }
    }
}

impl Column {
    fn new(name: String) -> Self {
        Self { width: name.width(), name, is_left: false }
    }

    fn widen(&mut self, width: usize) {
        self.width = self.width.max(width);
    }

    fn pad(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width.saturating_sub(cell.width()));
        if self.is_left { format!("{cell}{padding}") } else { padding + cell }
    }

    fn markdown_rule(&self) -> &'static str {
        if self.is_left { " --- |" } else { " ---: |" }
    }
}

/// The keys and values of a record, in their order.
pub(crate) fn fields(record: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(record) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("a record is a struct or a map"),
    }
}

fn markdown_cell(cell: &str) -> String {
    let mut escaped = String::new();
    for character in cell.chars() {
        if r"\|`*_<[&".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn csv_line(cells: &[String]) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells.iter().map(|cell| csv_cell(cell))).expect("a vector takes any row");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe in front.
fn csv_cell(cell: &str) -> String {
    let text = printable(cell.replace("\r\n", "\n").trim_end());
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}

#[test]
fn cells_are_quoted_in_csv_and_aligned_by_their_width_in_text() {
    let csv = Table::new(Format::Csv, ["a", "b"]).line(["=\"", "a,\nb"]);
    assert_eq!(csv, "\"'=\"\"\",\"a,\nb\"\n");
    let rows = [["김철수", "10"], ["al", "2"]].map(|row| row.map(String::from).to_vec());
    let text = Table::new(Format::Text, ["name", "±"]).render(&rows, 80);
    assert_eq!(text, "name     ±\n김철수  10\nal       2\n");
}
