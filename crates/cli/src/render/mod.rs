//! Turning results into text, pictures and files.

pub mod about;
pub mod answer;
pub mod audit;
pub mod file;
pub mod json;
pub mod messages;
pub mod picture;
pub mod plot;
pub mod progress;
pub mod race;
pub mod report;
pub mod survey;
pub mod table;
pub mod trace;
