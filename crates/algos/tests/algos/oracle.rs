//! All distances, by the plainest means: trial division, comparing text, and a search from every
//! prime. It shares no code with what it checks.

use std::collections::VecDeque;

use primepath_algos::Space;

pub struct Oracle {
    pub primes: Vec<u64>,
    pub neighbours: Vec<Vec<usize>>,
    pub steps: Vec<Vec<Option<usize>>>,
}

impl Oracle {
    pub fn new(space: Space) -> Self {
        let is_prime = |&n: &u64| n >= 2 && (2..=n.isqrt()).all(|factor| n % factor != 0);
        let primes: Vec<u64> = (space.first()..=space.last()).filter(is_prime).collect();
        let texts: Vec<String> = primes.iter().map(|&p| space.numeral(p).to_string()).collect();
        let adjacent =
            |a: &str, b: &str| a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() == 1;
        let neighbours: Vec<Vec<usize>> = (texts.iter())
            .map(|text| (0..texts.len()).filter(|&other| adjacent(text, &texts[other])).collect())
            .collect();
        let steps = (0..primes.len()).map(|start| steps_from(start, &neighbours)).collect();
        Self { primes, neighbours, steps }
    }

    /// Every ordered pair of primes, with the steps between them.
    pub fn pairs(&self) -> impl Iterator<Item = (u64, u64, Option<usize>)> {
        self.primes.iter().zip(&self.steps).flat_map(|(&from, row)| {
            self.primes.iter().zip(row).map(move |(&to, &steps)| (from, to, steps))
        })
    }
}

fn steps_from(start: usize, neighbours: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut steps = vec![None; neighbours.len()];
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((prime, distance)) = queue.pop_front() {
        if steps[prime].is_none() {
            steps[prime] = Some(distance);
            queue.extend(neighbours[prime].iter().map(|&next| (next, distance + 1)));
        }
    }
    steps
}
