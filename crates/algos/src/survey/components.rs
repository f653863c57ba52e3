//! Splits the primes of a lattice into components. In a slab, only the edges within it count.
//!
//! Each starts as a plain search from its smallest prime, which costs only as much as the component
//! is large. One that turns out large is handed to the [flood](super::flood), which costs a few
//! passes over the whole lattice. Only a few components can be that large, so the many middling ones
//! of bases 2 and 3 never cause a pass.

use rayon::prelude::*;

use super::flood::flood;
use super::lattice::{self, Lattice};
use crate::limits::{Budget, Limit};

/// Most graphs have one giant component, so the first that passes this size, or has half the primes,
/// is flooded at once.
const FIRST_FLOOD: usize = 1000;
/// Any later one must have a prime for this many words, where searching costs more than flooding.
const WORDS_PER_PRIME: usize = 32;
/// Sieving primes, patterns and the threads' scratch space.
const SMALL_BUFFERS: u64 = 1 << 20;

/// Two sets, and the list of a component that is not yet large.
pub(super) fn bytes(lattice: &Lattice) -> u64 {
    let list = lattice.words / WORDS_PER_PRIME as u64;
    lattice
        .words
        .saturating_mul(2)
        .saturating_add(list)
        .saturating_mul(8)
        .saturating_add(SMALL_BUFFERS)
}

pub(super) struct Component<'a> {
    /// Its smallest prime.
    pub first: u64,
    pub size: u64,
    /// Whether it grew too large for a plain search.
    pub is_large: bool,
    pub members: &'a mut dyn Iterator<Item = u64>,
}

/// Empties the set `unseen`, and calls `found` with each component, in order of their smallest primes.
/// `scratch` is as long as the set.
pub(super) fn split(
    lattice: &Lattice,
    unseen: &mut [u64],
    scratch: &mut [u64],
    budget: &Budget,
    mut found: impl FnMut(Component) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let large = (unseen.len() / WORDS_PER_PRIME).max(FIRST_FLOOD);
    let mut listed = Vec::with_capacity(large + lattice.space.changes_per_number() as usize);
    let mut most = FIRST_FLOOD.min(lattice::count(unseen) as usize / 2);
    for word in 0..unseen.len() {
        while unseen[word] != 0 {
            budget.tick("words searched for components", word as u64, Some(lattice.words))?;
            let first = lattice.first_in(word, unseen[word]);
            if take_small(lattice, unseen, first, most, &mut listed) {
                let (size, members) = (listed.len() as u64, &mut listed.iter().copied());
                found(Component { first, size, is_large: false, members })?;
            } else {
                most = large;
                let size = take_large(lattice, unseen, scratch, &listed, budget)?;
                let members = &mut lattice.members(scratch);
                found(Component { first, size, is_large: true, members })?;
            }
        }
    }
    Ok(())
}

/// Moves the component of `first` from `unseen` to `members`. Gives up if it has more than `most`.
fn take_small(
    lattice: &Lattice,
    unseen: &mut [u64],
    first: u64,
    most: usize,
    members: &mut Vec<u64>,
) -> bool {
    let mut take = |number: u64, members: &mut Vec<u64>| {
        if !lattice.covers(number) {
            return;
        }
        let (word, bit) = lattice.locate(number);
        if unseen[word] & bit != 0 {
            unseen[word] &= !bit;
            members.push(number);
        }
    };
    members.clear();
    take(first, members);
    let mut done = 0;
    while done < members.len() && members.len() <= most {
        lattice.space.for_each_change(members[done], |change| take(change.result, members));
        done += 1;
    }
    done == members.len()
}

/// Moves the whole component of `members` from `unseen` to `reached`, and gives its size.
fn take_large(
    lattice: &Lattice,
    unseen: &mut [u64],
    reached: &mut [u64],
    members: &[u64],
    budget: &Budget,
) -> Result<u64, Limit> {
    reached.par_iter_mut().for_each(|word| *word = 0);
    for (word, bit) in members.iter().map(|&member| lattice.locate(member)) {
        reached[word] |= bit;
        unseen[word] |= bit;
    }
    let size = flood(lattice, unseen, reached, budget)?;
    unseen.par_iter_mut().zip(reached).for_each(|(unseen, reached)| *unseen &= !*reached);
    Ok(size)
}
