use primepath_core::Space;

use crate::error::Error;
use crate::limits::Options;
use crate::survey::Survey;

/// The pairs with the longest shortest ladders, each both ways round.
///
/// # Errors
/// If the [`Survey`] reaches a limit.
pub fn farthest(space: Space, options: &Options) -> Result<Vec<(u64, u64)>, Error> {
    let Some(diameter) = Survey::new(space).with_farthest_pairs().run(options)?.diameter else {
        return Ok(Vec::new());
    };
    diameter.stopped.map_or(Ok(()), Err)?;
    Ok(diameter.farthest_pairs.into_iter().flatten().flat_map(|(a, b)| [(a, b), (b, a)]).collect())
}

/// A prime from each component but the largest, isolated primes first.
///
/// # Errors
/// If the [`Survey`] reaches a limit.
pub fn cut_off(space: Space, options: &Options) -> Result<Vec<u64>, Error> {
    let mut outside = Survey::new(space).with_list().run(options)?.outside.unwrap_or_default();
    outside.sort_by_key(Vec::len);
    Ok(outside.iter().map(|component| component[0]).collect())
}
