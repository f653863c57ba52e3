//! The checks. Each looks at a search, or at the heuristic, and marks its own line of the card.

mod dropped_way;
pub mod equal_ends;
pub mod heuristic;
mod inference;
pub mod no_ladder;
mod no_repeats;
mod order;
mod passed_over;
pub mod runs;
pub mod shortest;
mod stops;
pub mod textbook;
mod two_sides;
pub mod uses_expand;
pub mod valid;
