use primepath_algos::{CrossCheck, Options, Solver, Stats, solvers};

use crate::contract::detour;
use crate::{decimal, pairs, solve, space};

fn total(solver: &str, figure: impl Fn(Stats) -> u64) -> u64 {
    pairs(space(10, 5, false)).take(50).map(|query| figure(solve(solver, &query).stats)).sum()
}

#[test]
fn the_default_settings_are_astar() {
    for query in pairs(space(10, 5, false)).take(50) {
        let [plain, spelt_out] =
            ["astar", "astar:weight=1:ties=deep:h=hamming"].map(|name| solve(name, &query));
        assert!(spelt_out.solver.is_exact() && spelt_out.solver.name().ends_with(":h=hamming"));
        assert_eq!(
            (plain.answer, plain.stats.expanded),
            (spelt_out.answer, spelt_out.stats.expanded)
        );
    }
}

#[test]
fn each_setting_changes_the_work_as_the_textbooks_say() {
    for least_first in [
        &["astar:h=mod3", "astar", "astar:ties=fifo", "astar:h=zero"][..],
        &["greedy", "astar:weight=2", "astar", "ida", "iddfs"],
    ] {
        let work = least_first.iter().map(|name| total(name, |stats| stats.expanded));
        assert!(work.is_sorted_by(|a, b| a < b), "{least_first:?}");
    }
    assert!(total("ida", |stats| stats.stored) <= 50 * 11);
}

#[test]
fn the_cross_check_holds_a_solver_to_its_bound() {
    let passes = |factor: f64| {
        let solvers =
            [Solver::new("long", "", detour).within(factor), Solver::new("b", "", solvers::bfs)];
        CrossCheck::run(&solvers, &decimal(1009, 9973), &Options::new()).is_ok()
    };
    // It takes 7 steps for 5.
    assert_eq!([0.5, f64::NAN, 1.39, 1.4, 2.0].map(passes), [false, false, false, true, true]);
}

#[test]
fn a_bad_name_gets_the_choices() {
    for (name, message) in [
        ("astra", "there are bfs, bidir, dijkstra, astar, bae, dfs, greedy, iddfs, ida and astar:"),
        ("ida:h=zero", "no solver is named"),
        ("astar:", "the keys are weight, ties and h"),
        ("astar:w=2", "the keys are weight, ties and h"),
        ("astar:ties=lifo", "ties is deep or fifo"),
        ("astar:h", "h is hamming, mod3 or zero"),
        ("astar:h=zero:h=mod3", "h is set twice"),
        ("astar:weight=0.9", "1 or any greater"),
        ("astar:weight=NaN", "1 or any greater"),
        ("astar:weight=inf", "1 or any greater"),
    ] {
        let error = name.parse::<Solver>().unwrap_err().to_string();
        assert!(error.contains(message) && Solver::named(name).is_none(), "{error}");
    }
}
