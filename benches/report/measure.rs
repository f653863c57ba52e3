//! Time and memory, and how they are written.

use std::fs;
use std::time::{Duration, Instant};

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Repeats a turn, in which each rival runs once, and gives the three quartiles of each of its figures.
pub fn in_turns<const N: usize>(turns: usize, turn: impl Fn() -> [f64; N]) -> [[f64; 3]; N] {
    let rows: Vec<[f64; N]> = (0..turns).map(|_| turn()).collect();
    std::array::from_fn(|index| {
        let mut column: Vec<f64> = rows.iter().map(|row| row[index]).collect();
        column.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| column[turns * quarter / 4])
    })
}

/// The process's peak resident megabytes (10^6 bytes) during `work`. Linux only.
pub fn peak_megabytes<T>(work: impl FnOnce() -> T) -> (T, f64) {
    fs::write("/proc/self/clear_refs", "5").expect("Linux resets the peak");
    let result = work();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    (result, peak.unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6)
}

/// The time that the process has had on all cores together. Linux only.
pub fn processor_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    // The user and system times, in hundredths of a second, are the 12th and 13th fields after the name.
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
    fields.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

pub fn time(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

/// Prints a table's heading.
pub fn heading(names: &[&str]) {
    println!("| {} |\n|{}", names.join(" | "), " ---: |".repeat(names.len()));
}
