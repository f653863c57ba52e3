//! Line charts with a logarithmic y axis, as SVG. The viewer supplies the font.

use std::collections::BTreeMap;

use plotters::coord::Shift;
use plotters::prelude::*;

/// The least size of a chart, without its legend.
const SIZE: (u32, u32) = (670, 480);
const LEGEND_TOP: u32 = 70;
const LEGEND_ROW: u32 = 26;
const FONT: &str = "sans-serif";
const GREY: RGBColor = RGBColor(90, 90, 90);

/// From Okabe and Ito's palette for colour-blind readers, without its second blue. Further lines get others.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(0, 158, 115),
    RGBColor(0, 0, 0),
    RGBColor(213, 94, 0),
];

pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub lines: Vec<Line>,
    /// A line to measure the others against.
    pub dashed: Option<Line>,
    /// An upright line with a label, if the lines cross that place.
    pub mark: Option<(i32, &'static str)>,
}

pub struct Line {
    pub name: String,
    /// By x. The line is broken where there is no y.
    pub points: BTreeMap<i32, Option<f64>>,
}

impl Line {
    /// Its unbroken parts. A logarithmic axis has no place for 0.
    fn parts(&self) -> Vec<Vec<(i32, f64)>> {
        let shown = self.points.iter().map(|(&x, &y)| Some((x, y.filter(|&y| y > 0.0)?)));
        let shown = Vec::from_iter(shown);
        shown.split(Option::is_none).map(|part| part.iter().flatten().copied().collect()).collect()
    }
}

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The charts, one above the other. There is at least one, and all have the same legend.
pub fn svg(charts: &[Chart]) -> String {
    let mut svg = String::new();
    let names: Vec<&String> = charts[0].all_lines().map(|line| &line.name).collect();
    let letters = names.iter().map(|name| name.chars().count() as u32).fold(12, u32::max);
    let height = SIZE.1.max(LEGEND_TOP + LEGEND_ROW * names.len() as u32);
    let size = (SIZE.0 + 40 + 8 * letters, height * charts.len() as u32);
    let draw = |root: DrawingArea<SVGBackend, Shift>| -> Drawn {
        root.fill(&WHITE)?;
        charts
            .iter()
            .zip(root.split_evenly((charts.len(), 1)))
            .try_for_each(|(chart, area)| chart.draw(&area))?;
        root.present()
    };
    draw(SVGBackend::with_string(&mut svg, size).into_drawing_area())
        .expect("writing to a string cannot fail");
    svg
}

impl Chart {
    fn all_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().chain(&self.dashed)
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, Shift>) -> Drawn {
        let all: Vec<(i32, f64)> = self.all_lines().flat_map(Line::parts).flatten().collect();
        let xs = || all.iter().map(|point| point.0);
        let decades = || all.iter().map(|point| point.1.log10().floor() as i32);
        let (left, right) = (xs().min().unwrap_or(0), xs().max().unwrap_or(0));
        let (bottom, top) = (decades().min().unwrap_or(0), decades().max().unwrap_or(0) + 1);

        let (plot, legend) = area.split_horizontally(SIZE.0);
        let mut chart = ChartBuilder::on(&plot)
            .caption(&self.title, (FONT, 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(84)
            .build_cartesian_2d(
                left..right.max(left + 1),
                (10_f64.powi(bottom)..10_f64.powi(top)).log_scale(),
            )?;
        chart
            .configure_mesh()
            .label_style((FONT, 16))
            .light_line_style(TRANSPARENT)
            .x_labels(20)
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .y_label_formatter(&|y| format!("{y:.*}", (-y.log10()).round().max(0.0) as usize))
            .draw()?;
        if let Some((x, label)) = self.mark.filter(|&(x, _)| left <= x && x < right) {
            let [foot, head] = [bottom, top].map(|decade| (x, 10_f64.powi(decade)));
            chart.draw_series(DashedLineSeries::new([foot, head], 3, 3, GREY.into()))?;
            chart.draw_series([EmptyElement::at(foot) + Text::new(label, (6, -22), (FONT, 16))])?;
        }
        for (index, line) in self.all_lines().enumerate() {
            let y = (LEGEND_TOP + LEGEND_ROW * index as u32) as i32;
            if index < self.lines.len() {
                let colour =
                    COLOURS.get(index).map_or(Palette99::pick(index).to_rgba(), Color::to_rgba);
                let style = colour.filled().stroke_width(2);
                for part in line.parts() {
                    chart.draw_series(LineSeries::new(part, style).point_size(4))?;
                }
                legend.draw(&Circle::new((8, y + 6), 6, style))?;
            } else {
                let style = GREY.stroke_width(2);
                for part in line.parts() {
                    // With one point there is no line to see.
                    chart.draw_series(part.iter().map(|&at| Cross::new(at, 3, style)))?;
                    chart.draw_series(DashedLineSeries::new(part, 6, 4, style))?;
                }
                legend.draw(&Cross::new((8, y + 6), 4, style))?;
            }
            legend.draw(&Text::new(line.name.as_str(), (22, y), (FONT, 17)))?;
        }
        Ok(())
    }
}
