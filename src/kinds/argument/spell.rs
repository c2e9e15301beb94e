//! Terms and statements of the logic, back in the rules language.

use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum};
use kernel::kinds::argument::lower::Lowering;
use kernel::term::{Array, Comparison, Cond, Function, Local, Num, Operator};
use kernel::{Int, Player, Span};

pub fn binary(a: Num, operator: Operator, b: Num) -> Num {
    Num::Binary(operator, a.into(), b.into(), Span::default())
}

pub fn compare(a: Num, sign: Comparison, b: Num) -> Cond {
    Cond::Compare(a.into(), vec![(sign, b)])
}

/// What is added comes before what is taken away, and the position before the params.
pub fn number(lowering: &Lowering, sum: &Sum) -> Num {
    let mut terms = Vec::from_iter(&sum.terms);
    terms.sort_by_key(|(it, factor)| {
        (factor.is_negative(), matches!(lowering.terms.meaning(*it), Meaning::Param(_)))
    });
    let term = |(it, factor): &(Atom, Int)| match (atom(lowering, *it), factor.abs()) {
        (it, Int::ONE) => (factor.is_negative(), it),
        (it, size) => (factor.is_negative(), binary(size.into(), Operator::Multiply, it)),
    };
    let mut parts = Vec::from_iter(terms.into_iter().map(term));
    if !sum.constant.is_zero() || parts.is_empty() {
        let leads = sum.constant.is_positive() && parts.iter().all(|(is_taken, _)| *is_taken);
        let place = if leads { 0 } else { parts.len() };
        parts.insert(place, (sum.constant.is_negative(), sum.constant.abs().into()));
    }
    let first = match parts.remove(0) {
        (true, first) => Num::Call(Function::Negate, vec![first], Span::default()),
        (false, first) => first,
    };
    parts.into_iter().fold(first, |so_far, (is_taken, part)| {
        binary(so_far, if is_taken { Operator::Subtract } else { Operator::Add }, part)
    })
}

fn atom(lowering: &Lowering, atom: Atom) -> Num {
    let choice = |test: Cond, yes: Num, no: Num| Num::If(test.into(), yes.into(), no.into());
    let game = lowering.game;
    match lowering.terms.meaning(atom) {
        Meaning::Slot(slot) => match &game.heaps {
            Some(heaps) => Num::Variable(heaps.name.clone(), 0),
            None => Num::Variable(game.slot_names().swap_remove(*slot).into(), *slot),
        },
        Meaning::Param(index) => Num::Param(game.params[*index].name.clone(), *index),
        Meaning::Turn => choice(Cond::Turn(Player::Second), Int::ONE.into(), Int::ZERO.into()),
        Meaning::Local(name, index) => Num::Local(Local { name: name.clone(), index: *index }),
        Meaning::Apply(op, arguments) => applied(lowering, *op, arguments)
            .unwrap_or_else(|test| choice(test, Int::ONE.into(), Int::ZERO.into())),
        Meaning::If(test, yes, no) => {
            choice(condition(lowering, test), number(lowering, yes), number(lowering, no))
        }
    }
}

fn applied(lowering: &Lowering, op: Op, arguments: &[Sum]) -> Result<Num, Cond> {
    if let (Op::Pile, [array], [index]) = (op, &lowering.game.piles[..], arguments) {
        let array = Array { name: array.name.clone(), slot: 0, low: Int::ZERO, len: 0 };
        return Ok(Num::Element(array, number(lowering, index).into(), Span::default()));
    }
    let is_decimal =
        matches!(op, Op::IsDigit | Op::OfDigits(_)) && arguments.last() == Some(&10.into());
    let arguments = &arguments[..arguments.len() - usize::from(is_decimal)];
    op.of(arguments.iter().map(|it| number(lowering, it)).collect())
}

pub fn condition(lowering: &Lowering, prop: &Prop) -> Cond {
    let all = |parts: &[Prop]| parts.iter().map(|part| condition(lowering, part)).collect();
    let (sum, sign) = match prop {
        _ if prop.is(true) => {
            return compare(Int::ZERO.into(), Comparison::Equal, Int::ZERO.into());
        }
        _ if prop.is(false) => {
            return compare(Int::ZERO.into(), Comparison::Equal, Int::ONE.into());
        }
        Prop::All(parts) => return Cond::And(all(parts)),
        Prop::Any(parts) => return Cond::Or(all(parts)),
        Prop::NotNegative(sum) => (sum, Comparison::AtLeast),
        Prop::Zero(sum) => (sum, Comparison::Equal),
        Prop::NotZero(sum) => (sum, Comparison::Unequal),
    };
    if let Some(test) = as_test(lowering, prop, sum) {
        return test;
    }
    let side = |is_taken: bool| {
        let terms = sum.terms.iter().filter(|(_, factor)| factor.is_negative() == is_taken);
        Sum { terms: terms.map(|(it, factor)| (*it, factor.abs())).collect(), constant: Int::ZERO }
    };
    let (mut more, mut less, mut sign) = (side(false), side(true), sign);
    let mut constant = sum.constant.clone();
    let has_both = !more.terms.is_empty() && !less.terms.is_empty();
    if sign == Comparison::AtLeast && has_both && constant == Int::from(-1) {
        (sign, constant) = (Comparison::Greater, Int::ZERO);
    }
    // The side that says most about the position goes first, and the constant goes with the other.
    let weight = |side: &Sum| {
        let of = |(it, _): &(Atom, Int)| match lowering.terms.meaning(*it) {
            Meaning::Param(_) => 1,
            Meaning::Apply(Op::Binary(Operator::Remainder), _) | Meaning::Local(..) => 4,
            _ => 2,
        };
        side.terms.iter().map(of).max().map(|most| (most, usize::MAX - side.terms.len()))
    };
    if weight(&less) > weight(&more) || weight(&less) == weight(&more) && less < more {
        more.constant = constant;
        let turned = match sign {
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::Greater => Comparison::Less,
            same => same,
        };
        return compare(number(lowering, &less), turned, number(lowering, &more));
    }
    less.constant = -&constant;
    compare(number(lowering, &more), sign, number(lowering, &less))
}

/// A statement about one atom that is only ever 0 or 1.
fn as_test(lowering: &Lowering, prop: &Prop, sum: &Sum) -> Option<Cond> {
    let [(atom, factor)] = sum.terms.as_slice() else { return None };
    let at = |value: i32| prop.holds(&mut |_| &sum.constant + &(factor * &value.into()));
    let holds = Some(at(1)).filter(|holds| *holds != at(0))?;
    match lowering.terms.meaning(*atom) {
        Meaning::Turn => Some(Cond::Turn(if holds { Player::Second } else { Player::First })),
        Meaning::Apply(op, arguments) => {
            let test = applied(lowering, *op, arguments).err()?;
            Some(if holds { test } else { Cond::Not(test.into()) })
        }
        _ => None,
    }
}
