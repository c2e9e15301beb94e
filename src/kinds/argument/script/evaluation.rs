//! What the checker's terms take for granted: the values of functions at numbers, and the laws of
//! `xor` and `gcd`. A script proves each such equation once, and cites it like a lemma.

use kernel::kinds::argument::logic::{Meaning, Op, Sum};
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::term::{Comparison, Cond, Function, Listing, Local, Node, Num, Operator, Set};
use kernel::{Failure, Int};

use super::text::{integers, theorem};
use crate::script::Assistant;
use crate::script::term::Term;
use crate::script::translate::Translator;

/// As many as the checker takes one by one, and tries of a source that it cannot list.
const MOST_LISTED: usize = 64;
const TRIED: i32 = 4;

/// A function, with its arguments in the checker's form.
pub type Call = (Op, Vec<Sum>);

#[derive(PartialEq)]
enum Reason {
    Value,
    Xor,
    Gcd,
}

/// The equations, each with how many variables it has.
#[derive(Default)]
pub struct Evaluations(Vec<(Term, usize, Reason)>);

impl Evaluations {
    /// The theorem that gives a call the checker's form, with its arguments, if it needs one.
    pub fn of(
        &mut self,
        (op, arguments): &Call,
        lowering: &mut Lowering,
        numbers: &Translator,
        to: Assistant,
    ) -> Option<(String, Vec<Sum>)> {
        let result = lowering.terms.apply(*op, arguments.clone());
        let meaning = result.as_atom().map(|atom| lowering.terms.meaning(atom));
        let is_kept = meaning == Some(&Meaning::Apply(*op, arguments.clone()));
        let constants = arguments.iter().map(|it| it.as_constant().cloned().map(Num::from));
        let mut variables = Vec::new();
        let (equation, reason) =
            match (op, constants.collect::<Option<Vec<_>>>(), result.as_constant()) {
                (_, Some(constants), Some(value)) => {
                    let value_of =
                        |call| Term::compare(call, Comparison::Equal, Term::Number(value.clone()));
                    let equation = match op.of(constants) {
                        Ok(Num::Binary(_, base, exponent, _)) => value_of(Term::apply(
                            "toPower",
                            [base, exponent].map(|it| numbers.number(&it)),
                        )),
                        Ok(call) => value_of(numbers.number(&call)),
                        Err(test) if value.is_zero() => numbers.condition(&test).negation(),
                        Err(test) => numbers.condition(&test),
                    };
                    (equation, Reason::Value)
                }
                (Op::Call(Function::Xor), ..) => {
                    let mut nested = |sum: &Sum| {
                        let operands = lowering.terms.operands(*op, sum);
                        xor(operands.iter().map(|operand| variable(operand, &mut variables)))
                    };
                    let right = nested(&result);
                    let left = xor(arguments.iter().map(nested));
                    if left == right {
                        return None;
                    }
                    // Lean's nim-sum reads a negative number as 0.
                    let sign = Term::number(0).compare(Comparison::AtMost, right.clone());
                    let is_signed = to == Assistant::Lean && matches!(right, Term::Variable(_));
                    let equation = left.compare(Comparison::Equal, right);
                    (if is_signed { sign.implies(equation) } else { equation }, Reason::Xor)
                }
                (Op::Call(Function::Gcd), ..) if !is_kept && arguments.len() == 2 => {
                    let [a, b] = [0, 1].map(|at| variable(&arguments[at], &mut variables));
                    let gcd = |a: &Term, b: &Term| Term::apply("gcdOf", [a.clone(), b.clone()]);
                    (gcd(&a, &b).compare(Comparison::Equal, gcd(&b, &a)), Reason::Gcd)
                }
                _ => return None,
            };
        let entry = (equation, variables.len(), reason);
        let index = self.0.iter().position(|it| *it == entry).unwrap_or(self.0.len());
        self.0.extend((index == self.0.len()).then_some(entry));
        Some((name(index), variables))
    }

    pub fn theorems(&self, to: Assistant) -> Vec<String> {
        let stated = self.0.iter().enumerate().map(|(index, (equation, count, reason))| {
            let proof = match reason {
                Reason::Value => to.spell("decide +kernel", "evaluation."),
                Reason::Xor => to.spell("intros; nim_sum", "nimSum."),
                Reason::Gcd => {
                    to.spell("exact congrArg Nat.cast (Int.gcd_comm ..)", "apply Z.gcd_comm.")
                }
            };
            let binders = integers(&Vec::from_iter((0..*count).map(letter)), to);
            let text = theorem(&name(index), &binders, &equation.text(to), &[proof.into()], to);
            text.replace("\n  ", " ").replace("\nQed", " Qed")
        });
        Vec::from_iter((!self.0.is_empty()).then(|| Vec::from_iter(stated).join("\n")))
    }
}

fn name(index: usize) -> String {
    format!("plainFact{}", index + 1)
}

fn letter(index: usize) -> String {
    format!("x{}", index + 1)
}

fn variable(operand: &Sum, variables: &mut Vec<Sum>) -> Term {
    if let Some(constant) = operand.as_constant() {
        return Term::Number(constant.clone());
    }
    let index = variables.iter().position(|it| it == operand).unwrap_or(variables.len());
    variables.extend((index == variables.len()).then(|| operand.clone()));
    Term::Variable(letter(index))
}

fn xor(operands: impl Iterator<Item = Term>) -> Term {
    operands.reduce(|a, b| Term::apply("xorOf", [a, b])).unwrap_or(Term::number(0))
}

/// Adds the calls in an expression that no tactic works out.
pub fn calls(
    node: Node,
    at: &State,
    lowering: &mut Lowering,
    found: &mut Vec<Call>,
) -> Result<(), Failure> {
    let ten = [Num::from(Int::from(10))];
    let digits = |of: &[Num]| [of, &ten].concat()[..2].to_vec();
    let call = match node {
        Node::Num(Num::Call(
            Function::Negate | Function::Min | Function::Max | Function::Abs,
            ..,
        )) => None,
        Node::Num(Num::Call(function, of, _)) => Some((Op::Call(*function), of.clone())),
        Node::Num(Num::Binary(Operator::Power, base, exponent, _))
            if !matches!(**exponent, Num::Literal(..)) =>
        {
            Some((Op::Binary(Operator::Power), vec![(**base).clone(), (**exponent).clone()]))
        }
        Node::Cond(Cond::Test(test, of, _)) => Some((Op::Test(*test), of.clone())),
        Node::Num(Num::Fold(fold, set, _)) => match &**set {
            Set::Call(Listing::Digits, of, _) => Some((Op::OfDigits(*fold), digits(of))),
            _ => None,
        },
        Node::Cond(Cond::In(digit, set)) => match &**set {
            Set::Call(Listing::Digits, of, _) => {
                Some((Op::IsDigit, [vec![(**digit).clone()], digits(of)].concat()))
            }
            _ => None,
        },
        Node::Set(Set::Named(_, definition)) => {
            return calls(Node::Set(definition), at, lowering, found);
        }
        Node::Set(Set::Comprehension { value, variable, source, filter }) => {
            let inside = Vec::from_iter(
                filter.as_deref().map(Node::Cond).into_iter().chain([Node::Num(value)]),
            );
            return under(variable, source, &inside, at, lowering, found);
        }
        Node::Cond(Cond::Quantified { variable, source, body, .. }) => {
            return under(variable, source, &[Node::Cond(body)], at, lowering, found);
        }
        _ => None,
    };
    node.children().into_iter().try_for_each(|child| calls(child, at, lowering, found))?;
    if let Some((op, arguments)) = call {
        let call = (op, lowering.soundly(|me| me.numbers(&arguments, at))?.0);
        found.extend((!found.contains(&call)).then_some(call));
    }
    Ok(())
}

fn under(
    variable: &Local,
    source: &Set,
    inside: &[Node],
    at: &State,
    lowering: &mut Lowering,
    found: &mut Vec<Call>,
) -> Result<(), Failure> {
    calls(Node::Set(source), at, lowering, found)?;
    let tried = || (0..TRIED).map(Sum::from).collect();
    for member in members(source, at, lowering).unwrap_or_else(tried) {
        let at = at.with(variable, &member);
        inside.iter().try_for_each(|node| calls(*node, &at, lowering, found))?;
    }
    Ok(())
}

/// All that may be in a set, if the list is a fixed one.
pub fn members(set: &Set, at: &State, lowering: &mut Lowering) -> Option<Vec<Sum>> {
    let mut number =
        |number: &Num, at: &State| Some(lowering.soundly(|me| me.number(number, at)).ok()?.0);
    match set {
        Set::One(member) => Some(vec![number(member, at)?]),
        Set::Range(low, high) => {
            let (low, high) = (number(low, at)?, number(high, at)?);
            let count = (high.minus(&low).as_constant()? + &Int::ONE).max(Int::ZERO).to_usize()?;
            (count <= MOST_LISTED).then(|| (0..count).map(|it| low.plus(&it.into())).collect())
        }
        Set::List(items) => Some(
            items.iter().map(|it| members(it, at, lowering)).collect::<Option<Vec<_>>>()?.concat(),
        ),
        Set::Named(_, definition) => members(definition, at, lowering),
        Set::Array(array) => Some(at.slots[array.slot..array.slot + array.len].to_vec()),
        Set::Comprehension { value, variable, source, .. } => {
            let source = members(source, at, lowering)?;
            let image =
                |it| members(&Set::One((**value).clone()), &at.with(variable, it), lowering)?.pop();
            source.iter().map(image).collect()
        }
        Set::Param(..) | Set::Call(..) | Set::If(..) => None,
    }
}
