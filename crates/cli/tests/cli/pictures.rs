use crate::{run, run_with};

fn picture(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    run_with(arguments, &path).prints(0, "");
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(
        svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>") && !svg.contains("NaN"),
        "{arguments}"
    );
    svg
}

#[test]
fn draw_has_a_dot_for_every_prime_in_every_panel() {
    let svg = picture("draw 1033 8179 -o");
    assert_eq!(svg.matches("h0").count(), 1061 * 5);
    for solver in run("--format json 1033 8179").json()["solvers"].as_array().unwrap() {
        assert!(svg.contains(&format!("\n{} expanded, ", solver["expanded"])), "{solver}");
    }
}

#[test]
fn draw_has_a_panel_for_each_chosen_solver() {
    let svg = picture("draw 1033 8179 --algo bfs,astar -o");
    assert!(svg.matches("h0").count() == 1061 * 2 && !svg.contains("dijkstra"));
}

#[test]
fn draw_shades_crowded_cells_and_copes_with_odd_shapes() {
    assert!(picture("draw 440497 995833 -o").contains("shaded"));
    assert!(picture("draw 294001 294001 -o").contains("of 1 seen"));
    assert_eq!(
        picture("draw --base 2 1001101110100001 1011011000110011 -o").matches("<polyline").count(),
        5
    );
}

#[test]
fn a_small_graph_has_every_prime_labelled_and_every_edge() {
    let svg = run("draw 11 97 --algo bfs -o -").stdout;
    let edges = svg.lines().find(|line| line.contains(r#"stroke-width="0.7""#)).unwrap();
    assert_eq!(edges.matches('L').count(), 62);
    assert!(
        run("export 2")
            .stdout
            .split_whitespace()
            .all(|prime| svg.contains(&format!("\n{prime}\n")))
    );
}

#[test]
fn crowded_cells_of_a_small_graph_are_labelled_too() {
    for ends in ["11 11", "23 53", "97 37"] {
        run(&format!("draw {ends} --algo bfs -o -")).prints(0, "\n89\n");
    }
}

#[test]
fn the_page_is_one_small_file() {
    let folder = tempfile::tempdir().unwrap();
    run_with("draw 2441 9199 -o", folder.path().join("a.HTML")).is(0, "");
    let page = std::fs::read_to_string(folder.path().join("a.HTML")).unwrap();
    assert!(page.starts_with("<!doctype html>") && page.len() < 2_000_000);
    assert!(!page.contains("http") && !page.contains("src=") && !page.contains("/* data */"));
    run("draw 1000003 1000033 -o unwritten.html").is(2, "").says("up to 6 digits");
}

#[test]
fn draw_refuses_clearly() {
    run("draw 1000003 1000033 -o unwritten.svg").is(2, "").says("up to 6 digits");
    run("draw 294001 100003 -o unwritten.svg").is(1, "").says("no prime neighbour");
    run("draw 2 3 -o unwritten.png").is(2, "").says(".svg");
    run("draw 2 3 -o no/such/folder.svg").is(2, "").says("cannot write");
    let tight = run("draw 100003 999983 -o unwritten.html --max-memory 4M");
    tight.is(3, "").says("the picture needs 53 MiB").says("dijkstra");
    let repeats = run("draw 1373 8017 --algo iddfs -o unwritten.html --max-memory 12M");
    repeats.is(3, "").says("the picture needs 14 MiB");
}

#[test]
fn a_chart_of_time_marks_the_end_of_the_sieve_if_it_lies_within() {
    for (flags, is_marked) in [("6,7", true), ("5,6", false), ("7,8", false), ("6,7 --work", false)]
    {
        let chart = picture(&format!("compare --algo bae --pairs 1 --digits {flags} --plot"));
        assert_eq!(chart.contains("the sieve ends"), is_marked, "{flags}");
    }
}

#[test]
fn plots_have_a_chart_for_each_question() {
    assert_eq!(
        picture("compare --digits 2,3 --pairs 10 --plot").matches("milliseconds").count(),
        1
    );
    assert_eq!(
        picture("compare --digits 2,3 --pairs 10 --by-steps --plot")
            .matches("primes expanded")
            .count(),
        2
    );
    assert!(picture("compare --digits 1 --pairs 1 --rounds 1 --algo bfs --plot").contains("bfs"));
}

#[test]
fn a_pair_with_no_ladder_is_refused_before_any_search() {
    run("draw 100003 294001 --algo ida --max-memory 1M -o -").is(1, "").says("no prime neighbour");
}

#[test]
#[ignore = "makes ten million expansions; CI runs it"]
fn an_endless_deepening_is_not_blamed_on_memory() {
    run("draw 884921 698849 --algo iddfs --max-memory 50M -o -")
        .is(3, "")
        .says("10000000 expansions");
}

#[test]
fn the_page_names_its_command_and_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my page.html");
    run_with("draw 11 97 --algo mm,astar:h=mod3 -o", &path).is(0, "");
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains(" draw 11 97 --algo mm,astar:h=mod3 -o 'my page.html'\""));
    assert!(!page.contains(folder.path().to_str().unwrap()) && !page.contains("target/debug"));
}
