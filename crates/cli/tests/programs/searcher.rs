//! A solver that talks in lines, for the tests to build. They write a fault in place of `sound`.

use std::collections::{HashMap, VecDeque};
use std::io::{stdin, stdout, BufWriter, Write};

const FAULT: &str = "sound";

fn read_numbers() -> Vec<u64> {
    let mut line = String::new();
    if stdin().read_line(&mut line).unwrap() == 0 {
        return Vec::new();
    }
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn main() {
    eprintln!("process {}", std::process::id());
    let (mut out, mut parents) = (BufWriter::new(stdout()), HashMap::new());
    while let [from, to] = read_numbers()[..] {
        match FAULT {
            "crash" => {
                _ = std::process::Command::new("sleep").arg("600").spawn();
                panic!("out of ideas");
            }
            "list" => {
                println!("ladder {:?}", [from, to]);
                continue;
            }
            "wordy" => {
                eprintln!("{}", "chatter\n".repeat(3_000_000));
                std::thread::sleep(std::time::Duration::from_millis(100));
                std::process::exit(1);
            }
            "hang" => {
                _ = std::fs::write("pid", std::process::id().to_string());
                std::thread::sleep(std::time::Duration::from_secs(600));
            }
            "flood" => (0..).for_each(|count: u64| println!("still here {count}")),
            "pester" => (0..).for_each(|_: u64| println!("expand {from}")),
            "composite" => println!("expand {}", from + 2),
            "stale" => {}
            _ => parents.clear(),
        }
        // It searches from the target, so that the parents lead there.
        parents.insert(to, to);
        let mut queue = VecDeque::from([to]);
        while !parents.contains_key(&from) {
            let next = if FAULT == "stack" { queue.pop_back() } else { queue.pop_front() };
            let Some(prime) = next else { break };
            writeln!(out, "expanding now, with a ladder so far\nexpand {prime}").unwrap();
            if FAULT != "buffered" {
                out.flush().unwrap();
            }
            for neighbour in read_numbers() {
                parents.entry(neighbour).or_insert_with(|| {
                    queue.push_back(neighbour);
                    prime
                });
            }
        }
        let way =
            std::iter::successors(Some(from), |at| parents.get(at).copied().filter(|_| *at != to));
        let ladder: Vec<String> = way.take(100_000).map(|prime| prime.to_string()).collect();
        let answer = format!("ladder {}", ladder.join(" "));
        writeln!(out, "{}", if parents.contains_key(&from) { &answer } else { "none" }).unwrap();
        out.flush().unwrap();
    }
}
