//! A student's solution, with the bug that its first argument names. `check.rs` compiles it.

use std::collections::VecDeque;
use std::io::read_to_string;
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (bug, single) = (arguments[1].as_str(), arguments.contains(&"single".to_owned()));
    match bug {
        "silent" => return,
        "endless" => loop {
            println!("6");
        },
        "hang" => std::thread::sleep(Duration::from_secs(600)),
        _ => {}
    }
    let input = read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let limit = 10_usize.pow(numbers[1].ilog10() + 1);
    let is_prime = sieve(bug, limit);
    let mut visited = vec![false; limit];
    for (index, pair) in numbers[usize::from(!single)..].chunks(2).enumerate() {
        assert!(bug != "crash" || pair[1] != 5003, "5003 is too much for me");
        if bug != "no-reset" {
            visited.fill(false);
        }
        let answer = match search(bug, pair[0], pair[1], &is_prime, &mut visited) {
            None if bug == "minus-one" => "-1".to_owned(),
            None => "Impossible".to_owned(),
            Some(0) if bug == "none-for-0" => "None".to_owned(),
            Some(0) if bug == "equal-ends" => "Impossible".to_owned(),
            Some(steps) => (steps + usize::from(bug == "counts-primes")).to_string(),
        };
        match bug {
            "chatty" => println!("Case {}: {answer}", index + 1),
            "untidy" => print!("{answer} \t\r\n"),
            _ => println!("{answer}"),
        }
    }
}

fn sieve(bug: &str, limit: usize) -> Vec<bool> {
    let mut is_prime: Vec<bool> = (0..limit).map(|number| number >= 2).collect();
    for factor in 2..if bug == "short-sieve" { 97 } else { limit.isqrt() + 1 } {
        (factor * factor..limit).step_by(factor).for_each(|multiple| is_prime[multiple] = false);
    }
    if bug == "no-9973" {
        is_prime[9973] = false;
    }
    is_prime
}

fn search(
    bug: &str,
    from: usize,
    to: usize,
    is_prime: &[bool],
    visited: &mut [bool],
) -> Option<usize> {
    let first_place = is_prime.len() / 10;
    let mut queue = VecDeque::from([(from, 0)]);
    visited[from] = true;
    while let Some((prime, steps)) = if bug == "dfs" { queue.pop_back() } else { queue.pop_front() }
    {
        if prime == to {
            return Some(steps);
        }
        for place in (0..=first_place.ilog10()).map(|power| 10_usize.pow(power)) {
            for digit in 0..10 {
                let next = prime - prime / place % 10 * place + digit * place;
                let is_skipped = match (place == first_place, digit) {
                    (true, 0) => bug != "leading-zero",
                    (true, 9) if bug == "never-9" => true,
                    _ => match bug {
                        "between" => !(from.min(to)..=from.max(to)).contains(&next),
                        "ascending" => !(from..=to).contains(&next),
                        "up-to" => next > from.max(to),
                        "no-nines" => digit == 9,
                        _ => false,
                    },
                };
                if !is_skipped && is_prime[next] && !std::mem::replace(&mut visited[next], true) {
                    queue.push_back((next, steps + 1));
                }
            }
        }
    }
    None
}
