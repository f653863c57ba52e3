//! Building and running somebody's source file.
//!
//! | Files | Job |
//! | --- | --- |
//! | [`source`] | Builds it, in a folder of its own. |
//! | [`process`] | Runs it once, on a whole input. |
//! | [`interrupt`] | Lets us tidy up after Ctrl-C. |

pub mod interrupt;
pub mod process;
pub mod source;

/// What keeps a program from being run.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("{0}")]
    CannotRun(String),
    /// What the compiler said.
    #[error("{0}")]
    CompileError(String),
    #[error("interrupted")]
    Interrupted,
    /// Choosing the cases reached a limit.
    #[error(transparent)]
    Plan(#[from] primepath_algos::Error),
}
