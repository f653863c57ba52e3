use primepath_core::{Graph, Rules};

use crate::space;

#[test]
fn the_graph_agrees_with_comparing_every_two_primes_as_text() {
    for (base, digits) in [(10, 1), (10, 2), (10, 3), (2, 9), (3, 5), (7, 2), (16, 2), (36, 2)] {
        for leading_zeros in [false, true] {
            let space = space(base, digits, leading_zeros);
            let graph = Graph::new(space);
            let text = |prime: u64| space.numeral(prime).to_string().into_bytes();
            for prime in graph.primes() {
                let differences = |other: u64| {
                    text(prime).into_iter().zip(text(other)).filter(|(a, b)| a != b).count()
                };
                let expected: Vec<u64> = graph.primes().filter(|&p| differences(p) == 1).collect();
                let mut found = graph.neighbours(prime).to_vec();
                found.sort_unstable();
                assert_eq!(found, expected, "{prime} in {space:?}");
            }
        }
    }
}

#[test]
fn a_leading_zero_gives_929573_a_neighbour() {
    assert!(Graph::new(space(10, 6, false)).neighbours(929_573).is_empty());
    assert_eq!(*Graph::new(space(10, 6, true)).neighbours(929_573), [29_573]);
}

#[test]
fn a_change_names_its_place_and_both_digits() {
    let (space, mut changes) = (space(10, 2, false), Vec::new());
    space.for_each_change(13, |it| changes.push((it.place, it.old, it.new, it.result)));
    assert!(changes.contains(&(1, 1, 2, 23)) && space.digits_of(13).eq([3, 1]));
}

#[test]
fn changes_of_the_largest_numbers_do_not_overflow() {
    for base in 2..=36 {
        let space = space(base, Rules::new(base).unwrap().max_digits(), false);
        let mut count = 0;
        space.for_each_change(space.last(), |change| {
            assert!(space.contains(change.result));
            assert_eq!(space.hamming(change.result, space.last()), 1);
            count += 1;
        });
        assert_eq!(count, space.changes_per_number());
    }
    assert_eq!(space(2, 64, false).last(), u64::MAX);
    assert!(Graph::new(space(10, 4, false)).neighbours(u64::MAX).is_empty());
}
