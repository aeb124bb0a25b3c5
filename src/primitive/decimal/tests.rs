//! Decimal against Java's results, and its small path against its big one.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn number(text: &str) -> Decimal {
    Decimal::parse(text).unwrap()
}

/// The same value, made to take the `BigInt` path.
fn forced_big(decimal: &Decimal) -> Decimal {
    Decimal(Repr::Big { scale: decimal.scale(), unscaled: Rc::new(decimal.big()) })
}

#[test]
fn keeps_the_scale_as_java_does() {
    assert_eq!(number("1.00").multiply(&number("2.5")).unwrap().to_string(), "2.500");
    assert_eq!(number("2.50").add(&number("1")).unwrap().to_string(), "3.50");
    assert_eq!(number("1200").without_trailing_zeros().to_string(), "1.2E+3");
    assert_eq!(number("0.0000001").to_string(), "1E-7");
    assert_eq!(number("-3.75E7").to_plain_string(), "-37500000");
}

#[test]
fn divides_exactly_where_it_can() {
    let quotient = |a, b| number(a).divide(&number(b)).map(|quotient| quotient.to_string());
    assert_eq!(quotient("10.00", "4").unwrap(), "2.50");
    assert_eq!(quotient("1", "1024").unwrap(), "0.0009765625");
    assert_eq!(quotient("2", "3").unwrap(), "0.666666666666666666666666666666667");
    assert_eq!(quotient("10", "3").unwrap(), "3.33333333333333333333333333333333");
    assert_eq!(quotient("1", "0"), Err(DecimalError::DivideByZero));
}

#[test]
fn rounds_in_every_mode() {
    let round = |mode| number("-2.5").with_scale(0, mode).ok().and_then(|whole| whole.to_i64());
    let expected = [Some(-3), Some(-2), Some(-2), Some(-3), Some(-3), Some(-2), Some(-2), None];
    assert_eq!(Rounding::ALL.map(round), expected);
}

#[test]
fn strips_any_number_of_zeros() {
    for zeros in [19, 31, 32, 33, 5_000] {
        let long = number(&format!("48{}", "0".repeat(zeros)));
        assert_eq!(long.without_trailing_zeros().small_parts(), Some((48, -(zeros as i32))));
        assert_eq!(long.without_zeros_down_to(-7).scale(), -7);
    }
}

#[test]
fn refuses_a_huge_power_at_once() {
    assert_eq!(number("7.5").pow(2_000_000_000), Err(DecimalError::TooLarge));
}

#[test]
fn prints_doubles_as_java_does() {
    assert_eq!([5.0, 0.001, 1e7, 1.25e-5].map(format_double), ["5.0", "0.001", "1.0E7", "1.25E-5"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_small_path_agrees_with_the_big_one(
        (a, b) in (any::<i64>(), any::<i64>()),
        (a_shift, b_shift) in (0..63_u32, 0..63_u32),
        (a_scale, b_scale, scale) in (-3..20, -3..20, -3..25),
        mode in 0..8_usize,
    ) {
        let (a, b) = (Decimal::new(a >> a_shift | 1, a_scale), Decimal::new(b >> b_shift | 1, b_scale));
        let results = |a: &Decimal, b: &Decimal| {
            let quotient = a.divide_to(b, scale, Rounding::ALL[mode]);
            format!("{:?}", (a.add(b), a.subtract(b), a.multiply(b), a.divide(b), quotient, a.cmp(b)))
        };
        prop_assert_eq!(results(&a, &b), results(&forced_big(&a), &forced_big(&b)));
        prop_assert_eq!(number(&a.to_string()).small_parts(), a.small_parts());
    }
}
