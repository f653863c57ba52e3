//! A file for each command: arguments in, one call, a record out.

pub mod about;
pub mod batch;
pub mod check;
pub mod compare;
pub mod completions;
pub mod draw;
pub mod export;
pub mod generate;
pub mod ladders;
pub mod solve;
pub mod survey;
pub mod trace;
pub mod verify;
