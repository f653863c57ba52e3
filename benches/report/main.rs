//! Measurements that run once, written as Markdown to stdout. `results/regenerate` runs them.

mod criterion;
#[path = "../../crates/cli/benches/batch/every_pair.rs"]
mod every_pair;
mod long_primes;
mod measure;
#[path = "../peers.rs"]
mod peers;
#[path = "../../crates/cli/src/render/plot.rs"]
mod plot;
mod records;
mod side_by_side;
mod survey;
#[path = "../../crates/cli/src/render/units.rs"]
mod units;

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["criterion", folder] => criterion::report(Path::new(folder)),
        ["long-primes", plot] => long_primes::report(Path::new(plot)),
        ["side-by-side", binary] => side_by_side::report(Path::new(binary)),
        ["survey"] => survey::report(),
        ["records"] => records::report(),
        _ => {
            eprintln!(
                "usage: report criterion FOLDER | side-by-side BINARY | long-primes PLOT.svg | survey | records"
            );
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
