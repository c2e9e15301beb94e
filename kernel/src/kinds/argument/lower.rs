//! Expressions of the rules as terms of the logic, with what must hold for them to have no error.

use super::logic::{Meaning, Op, Prop, Sum, Terms};
use super::row::Row;
use crate::term::{
    Comparison, Cond, Fold, Function, Listing, Local, Node, Num, Operator, Set, Test, Typed, pairs,
};
use crate::{Failure, Game, Inapplicable, Int, Limit, Limits, Player};

/// The most members of a range that are taken one by one.
const MOST_LISTED: usize = 64;

type Result<T> = std::result::Result<T, Failure>;

/// A position, and the bound variables by index.
#[derive(Clone, Debug)]
pub struct State {
    pub slots: Vec<Sum>,
    pub turn: Sum,
    pub locals: Vec<Sum>,
}

impl State {
    pub fn of(slots: Vec<Sum>) -> State {
        State { slots, turn: 0.into(), locals: Vec::new() }
    }

    pub fn with(&self, variable: &Local, value: &Sum) -> State {
        let mut state = self.clone();
        state.locals.resize(variable.index, 0.into());
        state.locals.push(value.clone());
        state
    }

    pub(super) fn size(&self) -> usize {
        self.slots.iter().chain(&self.locals).map(Sum::size).sum()
    }

    pub fn is_turn_of(&self, player: Player) -> Prop {
        self.turn.equals(&i32::from(player == Player::Second).into())
    }
}

/// Lowers the expressions of a game whose free params are still symbols.
#[derive(Clone)]
pub struct Lowering<'g> {
    pub game: &'g Game,
    pub terms: Terms,
    pub(super) limits: Limits,
    pub(super) params: Vec<Sum>,
    /// What holds wherever the evaluator reaches the expression in hand.
    pub(super) path: Vec<Prop>,
    /// If these hold, nothing that was lowered since they were last taken is in error.
    pub(super) needs: Vec<Prop>,
    /// The array, if its length is free. A [`State`] then holds none of its piles.
    pub(super) row: Option<Row>,
}

pub(super) fn beyond(node: Node) -> Failure {
    Inapplicable::BeyondArgument(node.to_string()).into()
}

impl<'g> Lowering<'g> {
    pub(super) fn require(&mut self, need: Prop) -> Result<()> {
        if !need.is(true) {
            self.terms.pay(self.path.iter().chain([&need]).map(Prop::size).sum())?;
            self.needs.push(Prop::all(self.path.clone()).implies(&need));
        }
        Ok(())
    }

    pub(super) fn paid(&mut self, prop: Prop) -> Result<Prop> {
        self.terms.pay(prop.size())?;
        Ok(prop)
    }

    /// The state in which a variable has this value.
    pub(super) fn bind(&mut self, at: &State, variable: &Local, value: &Sum) -> Result<State> {
        self.terms.pay(at.size() + value.size())?;
        Ok(at.with(variable, value))
    }

    pub(super) fn under<T>(
        &mut self,
        holds: Prop,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.path.push(holds);
        let result = lower(self);
        self.path.pop();
        result
    }

    pub fn number(&mut self, number: &Num, at: &State) -> Result<Sum> {
        if let Some(sum) = self.in_row(number, at)? {
            self.terms.pay(sum.size())?;
            return Ok(sum);
        }
        let sum = match number {
            Num::Literal(value, _) => value.clone().into(),
            Num::Param(_, index) => self.params[*index].clone(),
            Num::Variable(_, slot) => at.slots[*slot].clone(),
            Num::Local(local) => at.locals[local.index].clone(),
            Num::Item(..) => return Err(beyond(Node::Num(number))),
            Num::Element(..) => match self.slot(number, at)? {
                Some(slot) => at.slots[slot].clone(),
                None => 0.into(),
            },
            Num::Binary(operator, a, b, _) => {
                let (a, b) = (self.number(a, at)?, self.number(b, at)?);
                self.operate(*operator, a, b)?
            }
            Num::If(test, yes, no) => {
                let test = self.condition(test, at)?;
                let yes = self.under(test.clone(), |me| me.number(yes, at))?;
                let no = self.under(test.negated(), |me| me.number(no, at))?;
                self.terms.choose(test, yes, no)
            }
            Num::Call(function, arguments, _) => {
                let arguments = self.numbers(arguments, at)?;
                self.call(*function, arguments)?
            }
            Num::Fold(fold, set, _) => {
                self.fold(*fold, set, at)?.ok_or_else(|| beyond(Node::Num(number)))?
            }
        };
        let largest = sum.terms.iter().map(|it| it.1.bits()).fold(sum.constant.bits(), u64::max);
        self.limits.allow(Limit::Digits, largest / 4)?;
        self.terms.pay(sum.size())?;
        Ok(sum)
    }

    pub fn numbers(&mut self, all: &[Num], at: &State) -> Result<Vec<Sum>> {
        all.iter().map(|number| self.number(number, at)).collect()
    }

    /// The slot of a variable or an element. `None` for an index outside its array, which is an error.
    pub(super) fn slot(&mut self, place: &Num, at: &State) -> Result<Option<usize>> {
        let (array, index) = match place {
            Num::Variable(_, slot) => return Ok(Some(*slot)),
            Num::Element(array, index, _) => (array, self.number(index, at)?),
            _ => return Err(beyond(Node::Num(place))),
        };
        let index = index.as_constant().ok_or_else(|| beyond(Node::Num(place)))?;
        let offset = (index - &array.low).to_usize().filter(|offset| *offset < array.len);
        self.require(offset.is_some().into())?;
        Ok(offset.map(|offset| array.slot + offset))
    }

    fn operate(&mut self, operator: Operator, a: Sum, b: Sum) -> Result<Sum> {
        match operator {
            Operator::Add => return Ok(a.plus(&b)),
            Operator::Subtract => return Ok(a.minus(&b)),
            Operator::Multiply => return Ok(self.terms.product(&a, &b)?),
            Operator::Power if b == 2.into() => return Ok(self.terms.product(&a, &a)?),
            Operator::Power => self.require(b.is_natural())?,
            Operator::Divide | Operator::Remainder => self.require(Sum::from(1).at_most(&b))?,
        }
        Ok(self.terms.apply(Op::Binary(operator), vec![a, b]))
    }

    fn call(&mut self, function: Function, arguments: Vec<Sum>) -> Result<Sum> {
        match function {
            Function::Negate => return Ok(arguments[0].negated()),
            Function::Min | Function::Max | Function::Abs | Function::Gcd => {}
            Function::Xor => self.require(Prop::all(arguments.iter().map(Sum::is_natural)))?,
            Function::Isqrt
            | Function::PowerPart
            | Function::FibonacciPart
            | Function::Golden
            | Function::LeastPrimeFactor
            | Function::PrimeFactorCount
            | Function::FloorPower
            | Function::OddPart => self.require_natural_and_base(&arguments)?,
        }
        Ok(self.terms.apply(Op::Call(function), arguments))
    }

    fn require_natural_and_base(&mut self, arguments: &[Sum]) -> Result<()> {
        let base = arguments.get(1).map(|base| Sum::from(2).at_most(base));
        self.require(Prop::all(base).and(&arguments[0].is_natural()))
    }

    /// The number and the base.
    fn digits(&mut self, arguments: &[Num], at: &State) -> Result<Vec<Sum>> {
        let mut arguments = self.numbers(arguments, at)?;
        arguments.resize(2, 10.into());
        self.require_natural_and_base(&arguments)?;
        Ok(arguments)
    }

    fn fold(&mut self, fold: Fold, set: &Set, at: &State) -> Result<Option<Sum>> {
        if let (Set::Call(Listing::Digits, arguments, _), false) = (set, fold == Fold::Xor) {
            let arguments = self.digits(arguments, at)?;
            return Ok(Some(self.terms.apply(Op::OfDigits(fold), arguments)));
        }
        let Some(members) = self.members(set, at)? else { return Ok(None) };
        let function = match fold {
            Fold::Min => Function::Min,
            Fold::Max => Function::Max,
            Fold::Xor => return Ok(None),
            Fold::Sum | Fold::Size => {
                let add = |total: Sum, (is_in, value)| {
                    let share = if fold == Fold::Sum { value } else { 1.into() };
                    total.plus(&self.terms.choose(is_in, share, 0.into()))
                };
                return Ok(Some(members.into_iter().fold(0.into(), add)));
            }
        };
        let (are_in, mut values): (Vec<Prop>, Vec<Sum>) = members.into_iter().unzip();
        Ok(match values.len() {
            _ if !Prop::all(are_in).is(true) => None,
            0 | 1 => values.pop(),
            _ => Some(self.terms.apply(Op::Call(function), values)),
        })
    }

    /// What may be in a set, each with when it is, if the list is a fixed one.
    pub(super) fn members(&mut self, set: &Set, at: &State) -> Result<Option<Vec<(Prop, Sum)>>> {
        let mut members = Vec::new();
        match set {
            Set::One(member) => members.push((true.into(), self.number(member, at)?)),
            Set::Range(low, high) => {
                let (low, high) = (self.number(low, at)?, self.number(high, at)?);
                let count =
                    high.minus(&low).as_constant().map(|gap| (gap + &Int::ONE).max(Int::ZERO));
                let Some(count) =
                    count.and_then(|it| it.to_usize()).filter(|it| *it <= MOST_LISTED)
                else {
                    return Ok(None);
                };
                self.terms.pay(count * low.size())?;
                members.extend((0..count).map(|offset| (true.into(), low.plus(&offset.into()))));
            }
            Set::List(items) => {
                for item in items {
                    let Some(more) = self.members(item, at)? else { return Ok(None) };
                    members.extend(more);
                }
            }
            Set::Comprehension { value, variable, source, filter } => {
                let Some(source) = self.members(source, at)? else { return Ok(None) };
                for (is_in, member) in source {
                    let at = self.bind(at, variable, &member)?;
                    let is_kept =
                        self.under(is_in.clone(), |me| me.optional(filter.as_deref(), &at))?;
                    let is_kept = self.paid(is_in.and(&is_kept))?;
                    if !is_kept.is(false) {
                        members.push((
                            is_kept.clone(),
                            self.under(is_kept, |me| me.number(value, &at))?,
                        ));
                    }
                }
            }
            Set::Param(..) | Set::Named(..) => return self.members(self.definition(set), at),
            Set::Array(_) if self.has_row() => return Ok(None),
            Set::Array(array) => {
                self.terms.pay(at.size())?;
                let elements = &at.slots[array.slot..array.slot + array.len];
                members.extend(elements.iter().map(|it| (true.into(), it.clone())));
            }
            Set::Call(..) | Set::If(..) => return Ok(None),
        }
        Ok((members.len() <= MOST_LISTED).then_some(members))
    }

    /// What a param stands for. It reads no variable from outside itself.
    pub(super) fn definition<'s>(&self, set: &'s Set) -> &'s Set
    where
        'g: 's,
    {
        match set {
            Set::Named(_, definition) => self.definition(definition),
            Set::Param(_, index) => match &self.game.params[*index].definition {
                Typed::Set(definition) => self.definition(definition),
                _ => unreachable!("a symbol has the type of its param"),
            },
            _ => set,
        }
    }

    pub(super) fn contains(&mut self, set: &Set, value: &Sum, at: &State) -> Result<Prop> {
        let prop = match self.definition(set) {
            Set::Range(low, high) => {
                self.number(low, at)?.at_most(value).and(&value.at_most(&self.number(high, at)?))
            }
            Set::List(items) => Prop::any(
                items
                    .iter()
                    .map(|item| self.contains(item, value, at))
                    .collect::<Result<Vec<_>>>()?,
            ),
            Set::If(test, yes, no) => {
                let test = self.condition(test, at)?;
                let yes = self.under(test.clone(), |me| me.contains(yes, value, at))?;
                test.choose(&yes, &self.under(test.negated(), |me| me.contains(no, value, at))?)
            }
            Set::Call(Listing::Divisors, arguments, _) => {
                let (whole, one) = (self.number(&arguments[0], at)?, Sum::from(1));
                self.require(whole.is_natural())?;
                let rest = self
                    .terms
                    .apply(Op::Binary(Operator::Remainder), vec![whole.clone(), value.clone()]);
                Prop::all([one.at_most(&whole), one.at_most(value), rest.equals(&0.into())])
            }
            Set::Call(Listing::Digits, arguments, _) => {
                let arguments = [vec![value.clone()], self.digits(arguments, at)?].concat();
                Sum::from(1).at_most(&self.terms.apply(Op::IsDigit, arguments))
            }
            other => match (self.members(other, at)?, other) {
                (Some(all), _) => {
                    self.terms.pay(all.len() * value.size())?;
                    Prop::any(all.iter().map(|(is_in, it)| is_in.and(&value.equals(it))))
                }
                // The evaluator tries the filter on every member, so it must be one that cannot fail.
                (None, Set::Comprehension { value: kept, variable, source, filter })
                    if is(kept, variable) =>
                {
                    let is_in = self.contains(source, value, at)?;
                    let before = self.needs.len();
                    let inner = self.bind(at, variable, value)?;
                    let is_kept = self.optional(filter.as_deref(), &inner)?;
                    let any = self.terms.atom(Meaning::Local(variable.name.clone(), usize::MAX));
                    self.needs.truncate(before);
                    let is_member = self.contains(source, &any, at)?;
                    let inner = self.bind(at, variable, &any)?;
                    self.under(is_member, |me| me.optional(filter.as_deref(), &inner))?;
                    is_in.and(&is_kept)
                }
                _ => return Err(beyond(Node::Set(set))),
            },
        };
        self.paid(prop)
    }

    /// A condition that is left out holds.
    pub fn optional(&mut self, condition: Option<&Cond>, at: &State) -> Result<Prop> {
        condition.map_or(Ok(true.into()), |it| self.condition(it, at))
    }

    pub fn condition(&mut self, condition: &Cond, at: &State) -> Result<Prop> {
        let prop = match condition {
            Cond::Compare(first, links) => {
                self.in_turn(true, pairs(first, links), |me, (a, sign, b)| {
                    let (a, b) = (me.number(a, at)?, me.number(b, at)?);
                    Ok(match sign {
                        Comparison::Equal => a.equals(&b),
                        Comparison::Unequal => a.equals(&b).negated(),
                        Comparison::Less => a.below(&b),
                        Comparison::AtMost => a.at_most(&b),
                        Comparison::Greater => b.below(&a),
                        Comparison::AtLeast => b.at_most(&a),
                    })
                })?
            }
            Cond::In(value, set) => {
                let value = self.number(value, at)?;
                self.contains(set, &value, at)?
            }
            Cond::Turn(player) => at.is_turn_of(*player),
            Cond::Not(inner) => self.condition(inner, at)?.negated(),
            Cond::And(parts) => self.in_turn(true, parts, |me, part| me.condition(part, at))?,
            Cond::Or(parts) => self.in_turn(false, parts, |me, part| me.condition(part, at))?,
            Cond::If(test, yes, no) => {
                let test = self.condition(test, at)?;
                let yes = self.under(test.clone(), |me| me.condition(yes, at))?;
                test.choose(&yes, &self.under(test.negated(), |me| me.condition(no, at))?)
            }
            Cond::Test(test, arguments, _) => {
                let arguments = self.numbers(arguments, at)?;
                if *test == Test::Power {
                    self.require(Sum::from(2).at_most(&arguments[1]))?;
                }
                Sum::from(1).at_most(&self.terms.apply(Op::Test(*test), arguments))
            }
            Cond::Quantified { every, variable, source, body } => {
                let members =
                    self.members(source, at)?.ok_or_else(|| beyond(Node::Cond(condition)))?;
                self.in_turn(*every, members, |me, (is_in, member)| {
                    let inner = me.bind(at, variable, &member)?;
                    let holds = me.under(is_in.clone(), |me| me.condition(body, &inner))?;
                    Ok(if *every { is_in.implies(&holds) } else { is_in.and(&holds) })
                })?
            }
        };
        self.paid(prop)
    }

    /// All of the parts, or any. Each is evaluated only if those before it leave the answer open.
    pub(super) fn in_turn<T>(
        &mut self,
        every: bool,
        parts: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, T) -> Result<Prop>,
    ) -> Result<Prop> {
        let mut whole = Prop::from(every);
        for part in parts {
            let open = if every { whole.clone() } else { whole.negated() };
            let both = [whole, self.under(open, |me| lower(me, part))?];
            whole = self.paid(if every { Prop::all(both) } else { Prop::any(both) })?;
        }
        Ok(whole)
    }
}

/// Whether the number is just this variable.
pub(super) fn is(number: &Num, variable: &Local) -> bool {
    matches!(number, Num::Local(local) if local.index == variable.index)
}
