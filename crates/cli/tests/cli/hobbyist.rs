//! `about`, tables of surveys, and `--decimal`.

use serde_json::json;

use crate::{feed, run};

#[test]
fn about_gives_its_keys() {
    let expected = json!({
        "prime": "89391959", "base": 10, "neighbours": ["89591959"], "component_size": 2,
        "component": ["89391959", "89591959"], "eccentricity": 1, "farthest": ["89591959"],
    });
    assert_eq!(run("about 89391959 --farthest --format json").json(), expected);
    let large = run("about 100003 --format json").json();
    assert_eq!([&large["component_size"], &large["component"]], [&json!(null); 2]);
    assert!(large.get("eccentricity").is_none());
}

#[test]
fn about_refuses_what_it_cannot_answer() {
    run("about 1034").is(2, "").says("not prime");
    run("about 1440703895096311379 --farthest").is(3, "").says("this needs");
    run("294001").is(2, "").says("primepath about");
}

#[test]
fn a_survey_takes_lists_and_ranges() {
    let heading =
        "digits,base,primes,edges,components,largest,isolated,mean_distance,radius,centre";
    run("survey 6,1..1 --format csv")
        .is(0, &format!("{heading}\n6,10,68906,279563,7,68900,6,,,\n1,10,4,6,1,4,0,1.0,1,4\n"));
    let singly =
        ["2", "3", "5"].map(|digits| run(&format!("survey {digits} --list --format json")).stdout);
    run("survey 2..3,5 --list --format json").is(0, &singly.concat());
    run("survey 1 --farthest --format csv").prints(0, ",diameter\n").says("no column for a list");
    run("compare --digits 2..3 --pairs 1 --algo bfs --format csv").prints(0, "\n3,");
}

#[test]
fn a_bad_length_stops_a_table_before_it_starts_and_a_limit_where_it_is_met() {
    for lengths in ["1..20", "0..3", "5..3", "3..", "1-3", "3,,4", "1..4000000000"] {
        run(&format!("survey {lengths}")).is(2, "");
    }
    run("survey 3,15,4 --format csv").prints(3, "\n3,10,143,").says("at 15 digits");
    run("survey 2..3 --base 36 --farthest --max-memory 3M --format json")
        .prints(3, "\"digits\":3")
        .says("at 3 digits: the diameter is at least");
}

/// In each pair of runs, one has every prime in base 3 and the other in decimal.
#[test]
fn decimal_changes_only_how_primes_are_written() {
    let in_base = |text: &str| {
        let space = primepath_algos::Rules::new(3).unwrap().space(5).unwrap();
        let words =
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let convert = |word: &str| match word.parse() {
            Ok(number @ 81..243) => space.numeral(number).to_string(),
            _ => word.to_owned(),
        };
        words.map(convert).collect::<Vec<String>>().join(" ")
    };
    for (command, primes) in [
        ("--algo bfs", "83 107"),
        ("--format csv", "83 107"),
        ("ladders", "83 107"),
        ("verify", "83 89 83"),
        ("trace --format json", "83 107"),
        ("trace", "83 107"),
        ("about --farthest --format json", "83"),
        ("survey 5 --list --farthest", ""),
        ("export 5", ""),
        ("gen --digits 5 --pairs 9", ""),
    ] {
        let decimal = run(&format!("{command} {primes} --base 3 --decimal"));
        let plain = run(&format!("{command} {} --base 3", in_base(primes)));
        assert_eq!(decimal.code, plain.code, "{command}");
        assert_ne!(decimal.stdout, plain.stdout, "{command}");
        assert_eq!(in_base(&decimal.stdout), in_base(&plain.stdout), "{command}");
    }
}

#[test]
fn decimal_input_is_never_taken_for_the_base() {
    // In base 2, 101 and 11 would be other primes.
    feed("batch --base 2 --decimal --path", "101 103\n11 13\n")
        .is(0, "1\t101 -> 103\nImpossible\n");
    feed("batch --base 16 --decimal", "11 13\n13 17\n").is(0, "1\nImpossible\n");
    run("--base 2 --decimal 13 17")
        .prints(1, "13 (1101 in base 2) and 17 (10001 in base 2) differ");
    run("verify --base 2 --decimal 73 79").prints(1, "79 (1001111 in base 2) changes 2 digits");
    for command in ["gen", "check -- cat"] {
        run(&format!("--base 3 --decimal --leading-zeros {command}"))
            .is(2, "")
            .says("another length");
    }
    run("--base 16 --decimal b d").is(2, "").says("not a number in base 10");
    run("--base 2 --decimal --leading-zeros 0101 0111").is(2, "").says("read as decimal");
    run("--base 3 --decimal 18446744073709551557 3").is(2, "").says("12157665459056928800");
    run("--base 2 --decimal 18446744073709551629 3").is(2, "").says("too large");
    run("about --base 2 --decimal 18446744073709551557").prints(0, "in base 2");
    run("--decimal --leading-zeros --algo bfs 03 13").is(0, "03 -> 13\n1 step\n");
}
