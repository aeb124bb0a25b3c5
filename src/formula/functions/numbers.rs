//! Functions of numbers.

use super::{Function, decimal, function, str, whole};
use crate::formula::evaluate::{Halt, Outcome};
use crate::formula::tree::Kind::{Number, Text};
use crate::primitive::{Decimal, Rounding};
use crate::runtime::Machine;
use crate::store::Cell;

const EARTH_RADIUS_IN_KILOMETRES: f64 = 6371.009;
const KILOMETRES_PER_MILE: f64 = 1.609_344;

pub static FUNCTIONS: &[Function] = &[
    function("-", &[Number], Number, |_, args| Ok(decimal(&args[0]).negate().into())),
    function("ABS", &[Number], Number, |_, args| Ok(decimal(&args[0]).abs().into())),
    function("CEILING", &[Number], Number, |_, args| round(args, Rounding::Up)),
    function("FLOOR", &[Number], Number, |_, args| round(args, Rounding::Down)),
    function("MCEILING", &[Number], Number, |_, args| round(args, Rounding::Ceiling)),
    function("MFLOOR", &[Number], Number, |_, args| round(args, Rounding::Floor)),
    function("ROUND", &[Number, Number], Number, |_, args| round(args, Rounding::HalfUp)),
    function("TRUNC", &[Number, Number], Number, |_, args| round(args, Rounding::Down)).with_arity(1..=2),
    function("MOD", &[Number, Number], Number, |_, args| {
        Ok(decimal(&args[0]).remainder(&decimal(&args[1]))?.into())
    }),
    function("MAX", &[Number], Number, |_, args| Ok(args.iter().map(decimal).max().into()))
        .with_arity(1..=usize::MAX),
    function("MIN", &[Number], Number, |_, args| Ok(args.iter().map(decimal).min().into()))
        .with_arity(1..=usize::MAX),
    function("PI", &[], Number, |_, _| real(std::f64::consts::PI)),
    function("SQRT", &[Number], Number, |_, args| real(float(&args[0]).sqrt())),
    function("EXP", &[Number], Number, |_, args| real(float(&args[0]).exp())),
    function("LN", &[Number], Number, |_, args| real(float(&args[0]).ln())),
    function("LOG", &[Number], Number, |_, args| real(float(&args[0]).log10())),
    function("SIN", &[Number], Number, |_, args| real(float(&args[0]).sin())),
    function("COS", &[Number], Number, |_, args| real(float(&args[0]).cos())),
    function("TAN", &[Number], Number, |_, args| real(float(&args[0]).tan())),
    function("ASIN", &[Number], Number, |_, args| real(float(&args[0]).asin())),
    function("ACOS", &[Number], Number, |_, args| real(float(&args[0]).acos())),
    function("ATAN", &[Number], Number, |_, args| real(float(&args[0]).atan())),
    function("ATAN2", &[Number, Number], Number, |_, args| real(float(&args[0]).atan2(float(&args[1])))),
    // The parser spells each location out as two numbers.
    function("DISTANCE", &[Number, Number, Number, Number, Text], Number, distance),
];

fn round(args: &[Cell], mode: Rounding) -> Outcome {
    let (number, places) = (decimal(&args[0]), args.get(1).map_or(Ok(0), whole)?);
    Ok(number.with_scale(places.min(number.scale()), mode)?.into())
}

fn float(cell: &Cell) -> f64 {
    decimal(cell).to_f64()
}

fn real(number: f64) -> Outcome {
    Decimal::from_f64(number).map(Cell::from).ok_or(Halt::Failed("The argument is out of range"))
}

fn distance(_: &Machine, args: &[Cell]) -> Outcome {
    let degrees = [0, 1, 2, 3].map(|index| float(&args[index]));
    match str(&args[4]) {
        unit @ ("km" | "mi") => real(distance_between(degrees, unit == "mi")),
        _ => Err(Halt::Failed("The unit must be 'mi' or 'km'")),
    }
}

/// Between two places, each a latitude and a longitude, in miles or kilometres.
pub fn distance_between(degrees: [f64; 4], in_miles: bool) -> f64 {
    let [north, east, other_north, other_east] = degrees.map(f64::to_radians);
    let haversine = |angle: f64| (angle / 2.0).sin().powi(2);
    let chord =
        haversine(other_north - north) + north.cos() * other_north.cos() * haversine(other_east - east);
    // Rounding can take the chord between opposite points just past 1.
    let kilometres = 2.0 * EARTH_RADIUS_IN_KILOMETRES * chord.sqrt().min(1.0).asin();
    if in_miles { kilometres / KILOMETRES_PER_MILE } else { kilometres }
}
