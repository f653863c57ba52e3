//! Turning results into text and pictures.

pub mod about;
pub mod answer;
pub mod check;
pub mod picture;
mod plot;
pub mod race;
pub mod record;
pub mod survey;
pub mod table;
pub mod text;
pub mod trace;
