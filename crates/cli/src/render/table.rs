//! Tables, as aligned text or as Markdown.

/// The first row is the heading. The first column is set to the left, and the rest to the right.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new<'a>(heading: impl IntoIterator<Item = &'a str>) -> Self {
        Self(vec![heading.into_iter().map(str::to_owned).collect()])
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.0.push(row.into_iter().collect());
    }

    pub fn text(&self) -> String {
        self.aligned().map(|cells| cells.join("  ").trim_end().to_owned() + "\n").collect()
    }

    pub fn markdown(&self) -> String {
        let mut lines: Vec<String> =
            self.aligned().map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
        lines.insert(1, format!("| --- |{}\n", " ---: |".repeat(self.0[0].len() - 1)));
        lines.concat()
    }

    fn aligned(&self) -> impl Iterator<Item = Vec<String>> {
        let width = |column: usize| {
            self.0
                .iter()
                .filter_map(|row| Some(row.get(column)?.chars().count()))
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.0[0].len()).map(width).collect();
        self.0.iter().map(move |row| {
            let pad = |(column, &width): (usize, &usize)| match (
                column,
                row.get(column).map_or("", String::as_str),
            ) {
                (0, cell) => format!("{cell:<width$}"),
                (_, cell) => format!("{cell:>width$}"),
            };
            widths.iter().enumerate().map(pad).collect()
        })
    }
}
