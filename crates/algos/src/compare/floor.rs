//! The least work that any search could do.

use primepath_core::{Graph, Ladder};
use rustc_hash::FxHashSet;

use crate::limits::{Limit, Options};
use crate::search::{Direction, Meter};

/// An entry in a set, and one in a layer.
const BYTES_PER_PRIME: usize = 17;

/// The fewest expansions with which any search could find and prove a shortest ladder between the
/// ends of `ladder`, if it knows only that the Hamming distance to either end is a lower bound.
///
/// Let a shortest ladder have C steps, and let each end have its own g and f = g + h. Suppose that u has
/// f < C from the start, v has f < C from the target, and g(u) + 1 + g(v) < C. A step from u to v would
/// then make a shorter ladder, so a search must expand u or v. The fewest primes that cover all these
/// *must-expand pairs* are the u with g < t and the v with g < C − 1 − t, for the best t. The floor is
/// their number, or C if that is more, since finding the ladder takes C expansions.
///
/// A search that knows more, such as `bae` or `astar:h=mod3`, may go below the floor, and so may an
/// inexact one. Any ladder will do here, but a shortest one saves time.
///
/// R. Dechter and J. Pearl, "Generalized best-first search strategies and the optimality of A\*", 1985;
/// J. Eckerle and others, "Sufficient conditions for node expansion in bidirectional heuristic
/// search", 2017; E. Shaham and others, "The minimal set of states that must be expanded in a
/// front-to-end bidirectional search", 2017.
///
/// ```
/// use primepath_algos::{Options, floor, shortest_ladder};
///
/// let ladder = shortest_ladder(1373, 8017)?.expect("they are connected");
/// assert_eq!(floor(&ladder, &Options::new())?, 60);
/// # Ok::<(), primepath_algos::Error>(())
/// ```
///
/// # Errors
/// If its two breadth-first searches reach a limit.
pub fn floor(ladder: &Ladder, options: &Options) -> Result<u64, Limit> {
    let (graph, (from, to)) = (Graph::new(ladder.space()), ladder.ends());
    let meter = &mut Meter::start(options, BYTES_PER_PRIME, None);
    let mut steps = ladder.steps();
    loop {
        let forward = promising_primes(&graph, from, to, steps, meter)?;
        // The search stops early if it meets the target, and so a shorter ladder.
        if forward.len() < steps {
            steps = forward.len();
            continue;
        }
        let backward = promising_primes(&graph, to, from, steps, meter)?;
        let covers = forward.iter().zip(backward.iter().rev()).map(|(ours, theirs)| ours + theirs);
        return Ok(covers.min().unwrap_or(0).max(steps as u64));
    }
}

/// For each t below `steps`, how many primes have f < `steps` and g < t, from `start`. If `goal`
/// turns out to be nearer than `steps`, the list is only as long as the way to it.
fn promising_primes(
    graph: &Graph,
    start: u64,
    goal: u64,
    steps: usize,
    meter: &mut Meter,
) -> Result<Vec<u64>, Limit> {
    let (mut seen, mut layer) = (FxHashSet::from_iter([start]), vec![start]);
    let (mut counts, mut count) = (Vec::new(), 0);
    for depth in 0..steps {
        if seen.contains(&goal) {
            break;
        }
        counts.push(count);
        for prime in std::mem::take(&mut layer) {
            if depth + (graph.space().hamming(prime, goal) as usize) < steps {
                count += 1;
                let neighbours = meter.expand(graph, prime, Direction::Forward)?;
                layer.extend(neighbours.iter().filter(|&&next| seen.insert(next)));
                meter.hold(seen.len())?;
            }
        }
    }
    Ok(counts)
}
