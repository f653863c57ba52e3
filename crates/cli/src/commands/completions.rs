//! `primepath completions SHELL`

use std::io::{self, Write};

use clap_complete::Shell;

use crate::exit::{Error, Exit};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  source <(primepath completions bash)
  primepath completions fish > ~/.config/fish/completions/primepath.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, mut definition: clap::Command) -> Result<Exit, Error> {
    // The generator panics if a write fails, so it gets a buffer and not a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, "primepath", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
