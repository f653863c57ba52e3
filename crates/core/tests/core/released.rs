//! Every public item of release 0.1, used as a program of that time would. Add to this file; change
//! nothing in it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use primepath_core::{
    Change, Fault, Graph, InputError, Ladder, Neighbours, NotPrime, Numeral, Query, RandomPairs,
    Rules, Sieve, Space, is_prime,
};

fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn key<T: Copy + Eq + Hash>() {}
fn copy<T: Copy>() {}
fn equal<T: Eq>() {}
fn error<T: Error + Eq>() {}
fn shown<T: Display>() {}

const _: fn() = || {
    plain::<(Change, Fault, Graph, InputError, Ladder, Neighbours)>();
    plain::<(NotPrime, Numeral, Query, RandomPairs, Rules, Sieve, Space)>();
    key::<(Numeral, Query, Rules, Space)>();
    copy::<(Change, Graph, NotPrime)>();
    equal::<(Change, Ladder, Neighbours)>();
    (error::<Fault>(), error::<InputError>(), error::<NotPrime>(), shown::<Ladder>()).0
};

#[allow(dead_code, reason = "it only has to compile")]
const fn constant(space: Space, query: &Query, graph: &Graph, ladder: &Ladder, bad: NotPrime) {
    let rules: Rules = space.rules().with_leading_zeros(true);
    let _: [u32; 4] = [rules.base(), rules.max_digits(), space.base(), space.digits()];
    let _: [u32; 3] = [space.lowest_digit(0), space.changes_per_number(), query.to().digits()];
    let _: [u64; 4] = [space.first(), space.last(), query.from().value(), bad.number().value()];
    let _: [bool; 3] = [rules.leading_zeros(), space.contains(2), space.is_small()];
    let _: (Rules, Space, Space) = (query.rules(), graph.space(), ladder.space());
}

#[test]
fn numbers_and_graphs() -> Result<(), InputError> {
    assert_eq!((Rules::default(), Rules::new(10)?), (Rules::DECIMAL, Rules::DECIMAL));
    let space: Space = Rules::DECIMAL.space(2_u32)?;
    let numeral: Numeral = Rules::DECIMAL.parse("13")?;
    assert_eq!((space.numeral(13_u64), numeral.to_string()), (numeral, "13".to_owned()));
    assert!(space.digits_of(13).eq([3_u32, 1]) && space.hamming(13, 97) == 2_u32);
    let mut changes: Vec<(u32, u32, u32, u64)> = Vec::new();
    space.for_each_change(13, |Change { place, old, new, result, .. }| {
        changes.push((place, old, new, result));
    });
    assert!(changes.contains(&(1, 1, 2, 23)));

    let primes = Graph::new(space).primes();
    assert_eq!(primes.count(), 21);
    let neighbours: Neighbours = Graph::new(space).neighbours(13);
    assert_eq!((neighbours.len(), Neighbours::default().len()), (8, 0));
    assert_eq!(neighbours.iter().copied().collect::<Neighbours>(), neighbours);
    assert!(Graph::new(space).contains(13) && is_prime(13_u64) && Sieve::new(20_u32).contains(13));
    assert!(Sieve::new(5).primes().eq([2_u64, 3, 5]));

    let query: Query = Query::new(Rules::DECIMAL, 13, 97)?;
    assert_eq!(Query::parse(Rules::DECIMAL, "13", "97")?, query);
    assert_eq!((Query::in_space(space, 13, 97)?, query.space()), (query, Some(space)));
    let random: Option<Query> = RandomPairs::new(space, 1_u64)?.next();
    assert_eq!(random.and_then(|query| query.space()), Some(space));
    Ok(())
}

#[test]
fn ladders_and_their_faults() -> Result<(), Box<dyn Error>> {
    let space = Rules::DECIMAL.space(2)?;
    let ladder: Ladder = Ladder::new(space, vec![13, 17, 97])?;
    let numerals: Vec<Numeral> = ladder.numerals().collect();
    assert_eq!(Ladder::from_numerals(Rules::DECIMAL, &numerals)?, ladder);
    assert_eq!((ladder.primes(), ladder.ends()), (&[13_u64, 17, 97][..], (13, 97)));
    assert_eq!(ladder.steps(), 2_usize);

    let fault = |primes: &[u64]| match Ladder::new(space, primes.to_vec()).unwrap_err() {
        Fault::Empty => (0_usize, 0),
        Fault::Length { step, number, expected, .. } => (step, number.digits() + expected),
        Fault::LeadingZero { step, number, .. } => (step, number.digits()),
        Fault::Change { step, from, to, changed, .. } => {
            (step, from.digits() * to.digits() + changed)
        }
        Fault::NotPrime { step, cause, .. } => (step, cause.number().value() as u32),
        other => panic!("{other}"),
    };
    let faults = [&[][..], &[13, 113], &[3], &[13, 97], &[13, 15]].map(fault);
    assert_eq!(faults, [(0, 0), (1, 5), (0, 2), (1, 6), (1, 15)]);
    Ok(())
}

#[test]
fn input_errors() {
    let refusal = |text: &str| Query::parse(Rules::DECIMAL, text, "7").unwrap_err();
    assert_eq!((Rules::new(1), refusal("")), (Err(InputError::Base(1)), InputError::Empty));
    assert!(matches!(
        refusal("x"),
        InputError::BadDigit { text, character: 'x', base: 10_u32, .. } if text == "x"
    ));
    assert!(matches!(
        refusal(&"1".repeat(20)),
        InputError::TooLong { digits: 20_usize, limit: 19_u32, base: 10_u32, .. }
    ));
    assert_eq!(refusal("07"), InputError::LeadingZero(Rules::DECIMAL.parse("07").unwrap()));
    let InputError::NotPrime(cause) = refusal("9") else { panic!() };
    assert_eq!(InputError::from(cause), InputError::NotPrime(cause));
    assert!(matches!(
        RandomPairs::new(crate::space(2, 1, false), 1),
        Err(InputError::NoPrimes { digits: 1_u32, base: 2_u32, .. })
    ));
}

#[test]
fn decimal_numerals_in_another_base() -> Result<(), InputError> {
    const RADIX: u32 = Rules::DECIMAL.with_decimal(true).radix();
    let rules = Rules::new(2)?.with_decimal(true);
    let numeral: Numeral = rules.parse("13")?;
    assert_eq!((rules.radix(), numeral.digits()), (RADIX, 4));
    assert_eq!([numeral.to_string(), numeral.in_base().to_string()], ["13", "1101"]);
    Ok(())
}

#[test]
fn ends_and_single_primes() -> Result<(), InputError> {
    const WRITES_DECIMAL: bool = Rules::DECIMAL.with_decimal(true).writes_decimal();
    let space = Rules::DECIMAL.space(2)?;
    let (numeral, query): (Numeral, _) = (space.check_prime(13)?, Query::in_space(space, 13, 97)?);
    assert_eq!((WRITES_DECIMAL, query.ends()), (false, (numeral.value(), 97_u64)));
    assert!([7, 15, 101].iter().all(|&number| space.check_prime(number).is_err()));
    Ok(())
}
