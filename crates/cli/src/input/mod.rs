//! Reading numbers from files, however they were saved: bytes → [`lines`] → [`fields`] → [`judge`].

pub mod fields;
pub mod judge;
pub mod lines;
mod utf16;
