use primepath_core::unstable::Table;
use primepath_core::{Graph, Rules};

use crate::space;

#[test]
fn graph_and_table_agree_with_comparing_every_two_primes_as_text() {
    for (base, digits) in [(10, 1), (10, 2), (10, 3), (2, 9), (3, 5), (7, 2), (16, 2), (36, 2)] {
        for leading_zeros in [false, true] {
            let space = space(base, digits, leading_zeros);
            let (graph, table) = (Graph::new(space), Table::new(space).unwrap());
            assert!(graph.primes().eq(table.primes().iter().copied()));
            let text = |prime: u64| space.numeral(prime).to_string().into_bytes();
            for (index, prime) in (0..).zip(graph.primes()) {
                let differences = |other: u64| {
                    text(prime).into_iter().zip(text(other)).filter(|(a, b)| a != b).count()
                };
                let expected: Vec<u64> = graph.primes().filter(|&p| differences(p) == 1).collect();
                let mut found = graph.neighbours(prime).to_vec();
                let stored = table.neighbours(index).iter().map(|&i| table.primes()[i as usize]);
                assert!(stored.eq(found.iter().copied()));
                found.sort_unstable();
                assert_eq!(found, expected, "{prime} in {space:?}");
            }
        }
    }
}

#[test]
fn tables_have_the_known_sizes() {
    let known = [(4, 6), (21, 62), (143, 517), (1061, 4107), (8363, 33_393), (68_906, 279_563)];
    for (digits, sizes) in (1..).zip(known) {
        let table = Table::new(space(10, digits, false)).unwrap();
        assert_eq!((table.primes().len(), table.edges()), sizes);
    }
    assert!(Table::new(space(10, 10, false)).is_none());
}

#[test]
fn a_leading_zero_gives_929573_a_neighbour() {
    assert!(Graph::new(space(10, 6, false)).neighbours(929_573).is_empty());
    assert_eq!(*Graph::new(space(10, 6, true)).neighbours(929_573), [29_573]);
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

#[test]
fn building_a_table_can_be_called_off() {
    let mut answers = [true, true, false].into_iter();
    assert!(Table::build_while(space(10, 6, false), || answers.next().unwrap()).is_none());
}
