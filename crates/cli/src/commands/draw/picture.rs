//! The SVG itself. It brings its own background, so it reads the same on a dark page.

use primepath_algos::{Ladder, Query, Visit};

use super::Exploration;
use super::layout::{HEIGHT, Layout, WIDTH};
use crate::render::counted;

const PANELS_ACROSS: usize = 2;
/// A panel with its title and axes, and where its plot begins.
const PANEL: (f64, f64) = (WIDTH + 80.0, HEIGHT + 110.0);
const PLOT_CORNER: (f64, f64) = (60.0, 60.0);

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";

/// Blue against orange, and dark against light, survive every common kind of colour blindness.
const STATES: [(Visit, &str, &str); 4] = [
    (Visit::Forward, "#0b4f8a", "expanded from the start"),
    (Visit::Backward, "#e06c00", "expanded from the target"),
    (Visit::Seen, "#6fb7ea", "seen, but not expanded"),
    (Visit::Untouched, "#d8dade", "untouched"),
];

pub fn svg(query: &Query, layout: &Layout, explorations: &[Exploration]) -> String {
    let mut panels: Vec<String> =
        explorations.iter().map(|exploration| panel(query, layout, exploration)).collect();
    panels.push(legend(query, layout));
    let width = PANEL.0 * PANELS_ACROSS as f64;
    let height = PANEL.1 * panels.len().div_ceil(PANELS_ACROSS) as f64;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' height='{height}' \
         font-family='sans-serif' font-size='14' fill='{INK}'>\n\
         <title>What each solver explored between {} and {}</title>\n\
         <rect width='100%' height='100%' rx='12' fill='white'/>\n",
        query.from(),
        query.to()
    );
    for (index, panel) in panels.iter().enumerate() {
        let x = (index % PANELS_ACROSS) as f64 * PANEL.0 + PLOT_CORNER.0;
        let y = (index / PANELS_ACROSS) as f64 * PANEL.1 + PLOT_CORNER.1;
        svg += &format!("<g transform='translate({x} {y})'>\n{panel}</g>\n");
    }
    svg + "</svg>\n"
}

fn text((x, y): (f64, f64), attributes: &str, words: impl std::fmt::Display) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{words}</text>\n")
}

fn panel(query: &Query, layout: &Layout, exploration: &Exploration) -> String {
    let Exploration { solver, outcome, trace } = exploration;
    let primes = || layout.cells.values().flatten();
    let touched = primes().filter(|&&prime| trace.visit(prime) != Visit::Untouched).count();
    let stopped = if outcome.answer.is_finished() { "" } else { "; stopped by a limit" };
    let work = format!(
        "{} expanded, {touched} of {} seen{stopped}",
        outcome.stats.expanded,
        primes().count()
    );

    let mut svg = text(
        (0.0, -30.0),
        "font-size='18' font-weight='bold'",
        format!("{}: {}", solver.name(), solver.summary()),
    );
    svg += &text((0.0, -10.0), &format!("fill='{FAINT_INK}'"), work);
    svg += &axes(query, layout);
    for (&cell, primes) in &layout.cells {
        let visits: Vec<Visit> = primes.iter().map(|&prime| trace.visit(prime)).collect();
        svg += &if layout.has_room_for(primes.len()) {
            dots(layout, cell, &visits)
        } else {
            shading(layout, cell, &visits)
        };
    }
    svg + &outcome.answer.ladder().map(|found| ladder(layout, found)).unwrap_or_default()
}

fn axes(query: &Query, layout: &Layout) -> String {
    let mut svg =
        format!("<rect width='{WIDTH}' height='{HEIGHT}' fill='none' stroke='#b6bcc4'/>\n");
    let middle = format!("text-anchor='middle' fill='{FAINT_INK}'");
    let ticks = |count: u32| (0..count).step_by(count.div_ceil(16) as usize);
    for column in ticks(layout.columns) {
        let x = layout.centre((column, 0)).0;
        svg += &format!("<path d='M{x:.1} {HEIGHT}v4' stroke='{FAINT_INK}'/>");
        svg += &text((x, HEIGHT + 19.0), &middle, column);
    }
    for row in ticks(layout.rows) {
        let y = layout.centre((0, row)).1;
        svg += &format!("<path d='M0 {y:.1}h-4' stroke='{FAINT_INK}'/>");
        svg += &text((-16.0, y + 5.0), &middle, row);
    }
    svg += &text((WIDTH / 2.0, HEIGHT + 38.0), &middle, format!("steps from {}", query.from()));
    svg + &text(
        (-HEIGHT / 2.0, -36.0),
        &format!("{middle} transform='rotate(-90)'"),
        format!("steps to {}", query.to()),
    )
}

/// A path of round-capped points for each state, which is far smaller than a circle for each prime.
fn dots(layout: &Layout, cell: (u32, u32), visits: &[Visit]) -> String {
    let mut svg = String::new();
    for (state, colour, _) in STATES.into_iter().filter(|(state, ..)| visits.contains(state)) {
        let places = (0..visits.len())
            .filter(|&index| visits[index] == state)
            .map(|index| layout.dot(cell, index));
        let path: String = places.map(|(x, y)| format!("M{x:.1} {y:.1}h0")).collect();
        svg += &format!(
            "<path d='{path}' stroke='{colour}' stroke-width='{:.1}' stroke-linecap='round'/>\n",
            layout.pitch(cell) * 0.9
        );
    }
    svg
}

/// A band for each state, as high as its share of the cell. A sliver is kept visible.
fn shading(layout: &Layout, cell: (u32, u32), visits: &[Visit]) -> String {
    let ((x, y), (width, height)) = (layout.centre(cell), layout.content_size());
    let mut svg = format!("<g><title>{}</title>", counted(visits.len(), "prime"));
    let (left, mut top) = (x - width / 2.0, y + height / 2.0);
    for (state, colour, _) in STATES.into_iter().filter(|(state, ..)| visits.contains(state)) {
        let share =
            visits.iter().filter(|&&visit| visit == state).count() as f64 / visits.len() as f64;
        let band = (height * share).max(1.0).min(top - (y - height / 2.0)).max(0.0);
        top -= band;
        svg += &format!(
            "<rect x='{left:.1}' y='{top:.2}' width='{width:.1}' height='{band:.2}' fill='{colour}'/>"
        );
    }
    svg + "</g>\n"
}

fn ladder(layout: &Layout, ladder: &Ladder) -> String {
    let (mut points, mut marks) = (String::new(), String::new());
    let has_room_for_labels = layout.cell_size().1 >= 18.0;
    for prime in ladder.numerals() {
        let Some(((x, y), cell)) = layout.find(prime.value()) else { continue };
        points += &format!("{x:.1},{y:.1} ");
        let radius = (layout.pitch(cell) / 2.0 + 1.5).min(layout.cell_size().1 / 2.0);
        marks += &format!(
            "<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='none' stroke='{INK}'><title>{prime}</title></circle>\n"
        );
        if has_room_for_labels {
            // No prime lies below the diagonal of the shortest ladders.
            let below = layout.dot(cell, 0).1 + radius + 15.0;
            let half_width = 3.8 * f64::from(prime.digits());
            let centre = (layout.centre(cell).0 - half_width / 2.0).max(half_width + 2.0);
            marks += &text(
                (centre, below.min(HEIGHT - 3.0)),
                "text-anchor='middle' font-size='12'",
                prime,
            );
        }
    }
    format!(
        "<polyline points='{points}' fill='none' stroke='{INK}' stroke-opacity='0.7'/>\n{marks}"
    )
}

fn legend(query: &Query, layout: &Layout) -> String {
    let mut svg = text(
        (0.0, 20.0),
        "font-size='18' font-weight='bold'",
        format!("From {} to {}", query.from(), query.to()),
    );
    let mut lines = (2..).map(|line| 28.0 * f64::from(line));
    for ((_, colour, meaning), y) in STATES.into_iter().zip(&mut lines) {
        svg += &format!("<circle cx='12' cy='{}' r='7' fill='{colour}'/>", y - 5.0);
        svg += &text((32.0, y), "font-size='16'", meaning);
    }
    let y = lines.next().unwrap_or_default();
    svg += &format!(
        "<path d='M0 {0}h24' stroke='{INK}'/><circle cx='12' cy='{0}' r='5' fill='none' stroke='{INK}'/>",
        y - 5.0
    );
    svg += &text((32.0, y), "font-size='16'", "the ladder that this solver found");

    let mut notes = vec![
        "A dot is a prime, and has the same place in every panel.",
        "Every shortest ladder runs down the diagonal of larger dots.",
        "bfs stops on seeing the target; dijkstra must wait to pop it.",
    ];
    if layout.cells.values().any(|primes| !layout.has_room_for(primes.len())) {
        notes.push("A cell with too many primes for dots is shaded by their shares.");
    }
    for (note, y) in notes.into_iter().zip(lines.skip(1)) {
        svg += &text((0.0, y), &format!("font-size='16' fill='{FAINT_INK}'"), note);
    }
    svg
}
