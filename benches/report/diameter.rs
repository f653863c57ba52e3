//! The diameter at 8 digits, which is beyond the published table, checked in a second way.

use std::time::Duration;

use primepath_algos::{CrossCheck, Options, Query, Rules, Solver, Survey};

use crate::measure::{heading, peak_megabytes, time, timed};
use crate::survey::{eccentricity, petgraph_of};

pub fn report() {
    let options = Options::new().with_timeout(Duration::from_secs(3600));
    let space = Rules::DECIMAL.space(8).unwrap();
    let ((facts, seconds), peak) =
        peak_megabytes(|| timed(|| Survey::new(space).with_diameter().run(&options).unwrap()));
    let diameter = facts.diameter.unwrap();
    let (low, high) = diameter.bounds;
    let value = diameter
        .exact()
        .map_or(format!("stopped: {low} to {high}"), |steps| format!("**{steps}**"));
    println!("## Diameter at 8 digits\n");
    heading(&["steps", "searches", "time", "memory"]);
    println!("| {value} | {} | {} | {:.1} GB |", diameter.searches, time(seconds), peak / 1e3);

    let ladder = diameter.ladder.unwrap();
    let query = Query::in_space(space, ladder.ends().0, ladder.ends().1).unwrap();
    let referees = ["bidir", "astar"].map(|name| Solver::named(name).unwrap());
    let check = CrossCheck::run(&referees, &query, &options).unwrap();
    assert_eq!((check.finished(), check.answer().steps()), (2, Some(low)));
    let graph = petgraph_of(space);
    for end in [ladder.ends().0, ladder.ends().1] {
        let node = graph.node_indices().find(|&node| u64::from(graph[node]) == end).unwrap();
        assert_eq!(eccentricity(&graph, node), low);
    }
    println!(
        "
```text
{ladder}
```

What was checked:

- `bidir` and `astar` each need {low} steps between these ends, and their ladders pass the verifier.
- A plain search of a petgraph graph finds nothing further than {low} steps from either end.

That confirms the lower bound only. That no other pair lies further apart rests on the survey alone."
    );
}
