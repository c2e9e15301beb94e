//! The Omega test and `refute` against enumeration.

use fastrand::Rng;

use super::super::logic::{Meaning, Op, Prop, Sum, Terms};
use super::super::omega::{Answer, Row, Undecided, small, solve};
use super::super::refute::{Outcome, refute};
use super::lowering::World;
use super::tuples;
use crate::term::{Function, Operator};
use crate::{Int, Limits, Meter};

fn satisfies(values: &[i64], row: &Row) -> bool {
    let sum: i64 = row.factors.iter().zip(values).map(|(a, x)| a * x).sum();
    if row.is_equation { sum == 0 } else { sum >= 0 }
}

fn solved(rows: &[Row], width: usize) -> Result<Answer, Undecided> {
    solve(rows.to_vec(), width, &mut Meter::new(&Limits::default()))
}

/// A solution is tried, so only "none" needs the box. Splits rely on its reasons.
#[test]
fn omega_agrees_with_enumeration() {
    let (mut random, mut counts) = (Rng::with_seed(1), [0; 2]);
    let sides = Vec::from_iter(-7..=7);
    let boxes = [1, 2, 3].map(|count| {
        Vec::from_iter(tuples(&sides, count).iter().map(|it| [&[1], &it[..]].concat()))
    });
    for _ in 0..12_000 {
        let (width, size) = (random.usize(2..=4), random.i64(1..=9));
        let mut rows: Vec<Row> = Vec::new();
        for index in 0..random.usize(2..=6) {
            let mut factors = Vec::from_iter((0..width).map(|_| random.i64(-size..=size)));
            // Thin strips have real points and few integer ones, which is the hard case.
            if let Some(last) = rows.last().filter(|_| random.bool()) {
                factors = last.factors.iter().map(|it| -it).collect();
                factors[0] += random.i64(-1..=size);
            }
            rows.push(Row { factors, is_equation: random.u8(..8) == 0, reasons: 1 << index });
        }
        match solved(&rows, width).unwrap() {
            Answer::Solution(values) => {
                assert!(values[0] == 1 && rows.iter().all(|it| satisfies(&values, it)), "{rows:?}");
                counts[0] += 1;
            }
            Answer::None(reasons) => {
                rows.retain(|row| row.reasons & reasons != 0);
                let solves = |values: &&Vec<i64>| rows.iter().all(|row| satisfies(values, row));
                assert_eq!(boxes[width - 2].iter().find(solves), None, "{rows:?}");
                counts[1] += 1;
            }
        }
    }
    assert!(counts.iter().all(|count| *count > 2000), "{counts:?}");
}

#[test]
fn large_numbers_are_undecided() {
    assert!(small((1 << 56) - 1).is_ok() && small(1 - (1 << 56)).is_ok());
    assert!(small(1 << 56).is_err() && small(-1 << 56).is_err() && small(1 << 64).is_err());
    let row = |factors: [i64; 3]| Row { factors: factors.into(), is_equation: true, reasons: 0 };
    let rows = [row([0, 1, 1 << 40]), row([1, 1 << 40, 3])];
    assert!(matches!(solved(&rows, 3), Err(Undecided::TooLarge)));
}

/// Each of these equations takes as many steps as Euclid's algorithm can.
#[test]
fn many_equations_need_no_deep_stack() {
    let equation = |pair: usize| {
        let mut factors = vec![0; 201];
        factors[2 * pair + 1] = 8_944_394_323_791_464;
        factors[2 * pair + 2] = 5_527_939_700_884_757;
        Row { factors, is_equation: true, reasons: 0 }
    };
    let run = move || solved(&Vec::from_iter((0..100).map(equation)), 201).is_ok();
    assert!(std::thread::Builder::new().stack_size(1 << 19).spawn(run).unwrap().join().unwrap());
}

fn random_sum(random: &mut Rng, terms: &mut Terms, depth: usize) -> Sum {
    if depth == 0 {
        let variable = terms.atom(Meaning::Slot(random.usize(..2)));
        return Sum::from(random.i32(-2..=2)).plus_times(&random.i32(-2..=2).into(), &variable);
    }
    let [a, b] = [depth - 1, 0].map(|depth| random_sum(random, terms, depth));
    let constant = Sum::from(random.i32(-1..=4));
    match random.u8(..11) {
        0 => terms.apply(Op::Binary(Operator::Divide), vec![a, constant]),
        1 => terms.apply(Op::Binary(Operator::Remainder), vec![a, constant]),
        2 => terms.apply(Op::Binary(Operator::Remainder), vec![a, b]),
        3 => terms.apply(Op::Call(Function::Min), vec![a, b]),
        4 => terms.apply(Op::Call(Function::Max), vec![a, b]),
        5 => terms.apply(Op::Call(Function::Abs), vec![a]),
        6 | 7 => terms.apply(Op::Call(Function::Isqrt), vec![a]),
        8 => terms.choose(a.below(&b), b, constant),
        _ => a.plus(&b),
    }
}

fn random_prop(random: &mut Rng, terms: &mut Terms, depth: usize) -> Prop {
    if depth > 0 {
        let [a, b] = [depth - 1, 0].map(|depth| random_prop(random, terms, depth));
        return if random.bool() { a.implies(&b) } else { a.and(&b) };
    }
    let [a, b] = [random.usize(..3), random.usize(..2)].map(|it| random_sum(random, terms, it));
    match random.u8(..3) {
        0 => a.at_most(&b),
        1 => a.equals(&b),
        _ => a.equals(&b).negated(),
    }
}

#[test]
fn refute_agrees_with_enumeration() {
    let (mut random, mut counts) = (Rng::with_seed(2), [0; 2]);
    let points = tuples(&Vec::from_iter((-4..=4).map(Int::from)), 2);
    for _ in 0..1500 {
        let mut terms = Terms::new(&Limits::default());
        let facts = [0, 0, 1, 1, 2].map(|depth| random_prop(&mut random, &mut terms, depth));
        match refute(&mut terms, &Vec::from_iter(&facts)).unwrap() {
            Outcome::Model(model) => {
                let mut value = |sum: &Sum| {
                    let parts = sum.terms.iter().map(|(atom, factor)| factor * &model[atom]);
                    parts.fold(sum.constant.clone(), |total, part| &total + &part)
                };
                assert!(facts.iter().all(|fact| fact.holds(&mut value)), "{facts:?}");
                counts[0] += 1;
            }
            Outcome::Contradiction(core) => {
                for point in &points {
                    let mut world = World::new(&mut terms, point);
                    let mut used = (0..facts.len()).filter(|fact| core.may_use(*fact));
                    assert!(!used.all(|fact| world.holds(&facts[fact])), "{point:?} {facts:?}");
                }
                counts[1] += 1;
            }
        }
    }
    assert!(counts.iter().all(|count| *count > 200), "{counts:?}");
}

#[test]
fn equal_arguments_give_equal_values_and_no_more() {
    let mut terms = Terms::new(&Limits::default());
    let [x, y] = [0, 1].map(|slot| terms.atom(Meaning::Slot(slot)));
    let mut of = |function, it: &Sum| terms.apply(Op::Call(function), vec![it.clone()]);
    let (fx, fy) = (of(Function::Isqrt, &x), of(Function::Isqrt, &y));
    let gy = of(Function::Golden, &y);
    let mut is_refuted = |facts: [Prop; 2]| {
        matches!(refute(&mut terms, &Vec::from_iter(&facts)).unwrap(), Outcome::Contradiction(_))
    };
    assert!(is_refuted([x.equals(&y), fx.below(&fy)]));
    assert!(!is_refuted([x.at_most(&y), fx.below(&fy)]));
    assert!(!is_refuted([y.at_most(&x), fx.below(&fy)]));
    assert!(!is_refuted([x.equals(&y), fx.below(&gy)]));
}
