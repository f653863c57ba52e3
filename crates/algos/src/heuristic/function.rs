use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use primepath_core::Space;

use crate::error::{Bug, Error};
use crate::limits::Options;
use crate::verdict::Verdict;

/// Gives a heuristic's value at each of some primes, all toward one target.
pub type Estimates = Box<dyn FnMut(&[u64]) -> Result<Vec<f64>, Error>>;

type Toward = dyn Fn(Space, u64, &Options) -> Result<Estimates, Error> + Send + Sync;

/// A heuristic of your own. Nothing is assumed of it, and a value that is negative or NaN is a [`Bug`].
#[derive(Clone)]
pub struct HeuristicFn(Arc<Toward>);

impl HeuristicFn {
    /// `h` takes a prime and the target, and guesses the steps between them.
    pub fn new(h: impl Fn(u64, u64) -> f64 + Send + Sync + 'static) -> Self {
        let h = Arc::new(h);
        Self::in_bulk(move |_, target, _| {
            let h = Arc::clone(&h);
            Ok(Box::new(move |primes| {
                let values = || primes.iter().map(|&prime| h(prime, target)).collect();
                let panicked = |it: Box<_>| Bug::from_panic("has a heuristic that ", &*it).into();
                catch_unwind(AssertUnwindSafe(values)).map_err(panicked)
            }))
        })
    }

    /// For one that is costly to call, as in another process. Each search calls `toward` once, with its
    /// graph, target and limits, and asks the result about many primes at a time.
    pub fn in_bulk(
        toward: impl Fn(Space, u64, &Options) -> Result<Estimates, Error> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(toward))
    }

    pub(crate) fn toward(
        &self,
        space: Space,
        target: u64,
        options: &Options,
    ) -> Result<Estimates, Error> {
        let mut estimates = (self.0)(space, target, options)?;
        Ok(Box::new(move |primes| {
            let values = estimates(primes)?;
            let is_bad = |(_, value): &(&u64, &f64)| value.is_nan() || **value < 0.0;
            let complaint = match primes.iter().zip(&values).find(is_bad) {
                Some((&prime, value)) => {
                    let [prime, target] = [prime, target].map(|it| space.numeral(it));
                    format!(
                        "gives {value} from {prime} to {target}, where it must give a number from 0 up"
                    )
                }
                None if values.len() != primes.len() => {
                    "gives too few values, or too many".to_owned()
                }
                // Adding 0 turns −0 into 0, so that the values have the order of their bits.
                None => return Ok(values.into_iter().map(|value| value + 0.0).collect()),
            };
            Err(Bug::new(Verdict::BadFormat, format!("has a heuristic that {complaint}")).into())
        }))
    }
}

impl fmt::Debug for HeuristicFn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HeuristicFn")
    }
}
