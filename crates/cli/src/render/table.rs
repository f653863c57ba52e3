//! Tables, as aligned text, Markdown or CSV.

use std::io::{self, Write};

use primepath_algos::Space;

/// The first row is the heading. The first column is set to the left, and the rest to the right.
pub struct TextTable(Vec<Vec<String>>);

impl TextTable {
    pub fn new<'a>(heading: impl IntoIterator<Item = &'a str>) -> Self {
        Self(vec![heading.into_iter().map(str::to_owned).collect()])
    }

    /// A row is cut, or filled with empty cells, to the length of the heading.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        let mut row: Vec<String> = row.into_iter().collect();
        row.resize(self.0[0].len(), String::new());
        self.0.push(row);
    }

    pub fn text(&self) -> String {
        self.text_within(usize::MAX)
    }

    /// A first cell that would push the table past so many columns gets a line of its own.
    pub fn text_within(&self, columns: usize) -> String {
        let mut widths = self.widths();
        let room = columns.saturating_sub(widths[1..].iter().map(|width| width + 2).sum());
        let lengths = self.0.iter().map(|row| row[0].chars().count());
        widths[0] = lengths.filter(|&length| length <= room).max().unwrap_or(0);
        let mut text = String::new();
        for row in &self.0 {
            let mut cells = aligned(row, &widths);
            if cells[0].chars().count() > widths[0] {
                cells[0] += &format!("\n{:1$}", "", widths[0]);
            }
            text += cells.join("  ").trim_end();
            text.push('\n');
        }
        text
    }

    pub fn markdown(&self) -> String {
        let widths = self.widths();
        let mut lines: Vec<String> =
            self.0.iter().map(|row| markdown_row(&aligned(row, &widths))).collect();
        lines.insert(1, markdown_rule(widths.len()));
        lines.concat()
    }

    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        self.0.iter().try_for_each(|row| write_csv_row(out, row))
    }

    fn widths(&self) -> Vec<usize> {
        let mut widths = vec![0; self.0[0].len()];
        for row in &self.0 {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().max(*width);
            }
        }
        widths
    }
}

fn aligned(row: &[String], widths: &[usize]) -> Vec<String> {
    let mut cells = vec![format!("{:<1$}", row[0], widths[0])];
    for (cell, &width) in row.iter().zip(widths).skip(1) {
        cells.push(format!("{cell:>width$}"));
    }
    cells
}

pub fn markdown_row(cells: &[String]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| escaped(cell)).collect::<Vec<String>>().join(" | "))
}

/// The line under a heading.
pub fn markdown_rule(columns: usize) -> String {
    format!("| --- |{}\n", " ---: |".repeat(columns - 1))
}

pub fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn escaped(cell: &str) -> String {
    let mut text = String::new();
    for character in cell.chars() {
        if "\\|`*_<[&".contains(character) {
            text.push('\\');
        }
        text.push(character);
    }
    text
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe in front.
pub fn write_csv_row(out: &mut impl Write, cells: &[impl AsRef<str>]) -> io::Result<()> {
    // Quoting at most doubles a cell, and adds four characters to it.
    let mut row = vec![0; cells.iter().map(|cell| 2 * cell.as_ref().len() + 4).sum()];
    let (mut writer, mut end) = (csv_core::Writer::new(), 0);
    for (index, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
        if index > 0 {
            end += writer.delimiter(&mut row[end..]).1;
        }
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
        let text = [if is_formula { "'" } else { "" }, cell].concat();
        end += writer.field(text.as_bytes(), &mut row[end..]).2;
    }
    end += writer.terminator(&mut row[end..]).1;
    out.write_all(&row[..end])
}

/// The characters that a column needs for the numbers of `space`.
pub fn column_width(space: Space) -> usize {
    space.numeral(space.last()).to_string().len()
}

#[test]
fn a_csv_row_has_room_for_the_worst_cells() {
    for (cells, expected) in [
        (&["\"\"\""][..], "\"\"\"\"\"\"\"\"\n"),
        (&["=\"", "", "a,\n"], "\"'=\"\"\",,\"a,\n\"\n"),
        (&[""], "\"\"\n"),
    ] {
        let mut row = Vec::new();
        write_csv_row(&mut row, cells).unwrap();
        assert_eq!(String::from_utf8(row).unwrap(), expected);
    }
}
