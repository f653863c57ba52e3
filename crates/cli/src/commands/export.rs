//! `primepath export DIGITS`

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use primepath_algos::Graph;

use crate::exit::{Error, Exit};
use crate::settings::Settings;

/// Write the whole graph for other tools
///
/// Each edge comes once, smaller prime first. The output streams, so any length can be started.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath export 4 > primes.edges        For networkx's read_edgelist
  primepath export 2 --format dot | neato -Tsvg > primes.svg")]
pub struct Args {
    /// The length of the primes
    digits: u32,
    /// The form of the output
    #[arg(long, default_value = "edges")]
    format: Syntax,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Syntax {
    /// `A B` a line; isolated primes do not appear
    Edges,
    /// Graphviz, with isolated primes
    Dot,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit, Error> {
    let (space, check_time) = (settings.space(args.digits)?, settings.start_clock());
    let graph = Graph::new(space);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if args.format == Syntax::Dot {
        writeln!(out, "graph primes {{")?;
    }
    for prime in graph.primes() {
        check_time()?;
        let (from, neighbours) = (space.numeral(prime), graph.neighbours(prime));
        if args.format == Syntax::Dot && neighbours.is_empty() {
            writeln!(out, "  \"{from}\";")?;
        }
        for to in neighbours.iter().filter(|&&next| next > prime).map(|&next| space.numeral(next)) {
            match args.format {
                Syntax::Edges => writeln!(out, "{from} {to}")?,
                Syntax::Dot => writeln!(out, "  \"{from}\" -- \"{to}\";")?,
            }
        }
    }
    if args.format == Syntax::Dot {
        writeln!(out, "}}")?;
    }
    out.flush()?;
    Ok(Exit::Done)
}
