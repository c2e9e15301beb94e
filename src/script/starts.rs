//! The theorems about all starts, with a variable for each pile.

use kernel::game::Variable;
use kernel::term::{Comparison, Operator};
use kernel::{Int, Winner};

use super::model::Model;
use super::names::Role;
use super::term::{Assistant, Term};
use super::theorems::{Theorem, claim, name};

/// Any start: `start n [h1, h2, h3]`.
pub struct AnyStart {
    /// One for each slot of the piles. Lean has them as natural numbers.
    pub variables: Vec<String>,
    /// What `start` and `Allowed` are applied to.
    pub arguments: Vec<Term>,
    assumes: bool,
}

/// A theorem about every start.
pub struct AboutStarts {
    pub winner: Winner,
    /// About [`AnyStart::piles`].
    pub condition: Term,
    /// "Exactly when", which needs every start settled; otherwise only "whenever".
    pub exact: bool,
}

impl AboutStarts {
    /// `second_player_wins`, and `first_player_wins` with the negated condition.
    pub fn exactly(second_wins: Term) -> Vec<AboutStarts> {
        let first_wins = second_wins.clone().negation();
        let cases = [(Winner::Second, second_wins), (Winner::First, first_wins)];
        cases.map(|(winner, it)| AboutStarts { exact: true, ..Self::whenever(winner, it) }).into()
    }

    /// The condition must leave out the starts that are not settled, which a description need not.
    pub fn whenever(winner: Winner, condition: Term) -> AboutStarts {
        AboutStarts { winner, condition, exact: false }
    }
}

impl AnyStart {
    /// No variable is named as a word of the rules, or of the `described` starts.
    pub fn new(model: &Model, described: &str) -> AnyStart {
        let text = format!("{} {described}", model.game);
        let (mut variables, mut arguments) = (Vec::new(), Vec::new());
        for (pile, field) in model.game.piles.iter().zip(model.piles()) {
            if pile.indices.is_none() {
                variables.push(field.name.clone());
                arguments.push(Term::Variable(field.name.clone()));
            } else {
                let names = element_names(model, pile, &field.name, &text);
                arguments.push(Term::List(names.iter().cloned().map(Term::Variable).collect()));
                variables.extend(names);
            }
        }
        AnyStart { variables, arguments, assumes: model.allowed.is_some() }
    }

    /// Each slot of the piles, as an integer.
    pub fn piles(&self) -> Vec<Term> {
        self.variables.iter().cloned().map(Term::Natural).collect()
    }

    /// `∀ a b : Nat, Allowed a b → (Lose (start a b) ↔ …)`. Coq first asks `0 <= a` and `0 <= b`.
    pub fn theorem(&self, about: &AboutStarts, to: Assistant, proof: String) -> Theorem {
        let start = Term::apply("start", self.arguments.clone());
        let body = claim(about.winner, start, about.condition.clone(), about.exact);
        Theorem { name: name(about.winner), statement: self.for_all(&[], body, to), proof }
    }

    /// That this holds of every start that is allowed, under these premises.
    pub fn for_all(&self, premises: &[Term], mut body: Term, to: Assistant) -> String {
        if self.assumes {
            body = Term::apply("Allowed", self.arguments.clone()).implies(body);
        }
        body = premises.iter().cloned().rfold(body, |body, premise| premise.implies(body));
        let names = self.variables.join(" ");
        let natural = |body, pile| Term::number(0).compare(Comparison::AtMost, pile).implies(body);
        match to {
            Assistant::Lean => format!("∀ {names} : Nat, {}", body.text(to)),
            Assistant::Coq => {
                format!(
                    "forall {names}, {}",
                    self.piles().into_iter().rfold(body, natural).text(to)
                )
            }
        }
    }
}

/// `h1`, `h2`, … as the rules count, unless one of them could mean something else, such as a word
/// of `text`. Then `h'0`, `h'1`, …: no other name has an odd number of primes.
pub fn element_names(model: &Model, array: &Variable, field: &str, text: &str) -> Vec<String> {
    let low = array.indices.as_ref().map_or(Int::ZERO, |bounds| bounds.low.clone());
    let offsets = 0..array.width();
    let plain: Vec<String> =
        offsets.clone().map(|offset| format!("{field}{}", &low + &Int::from(offset))).collect();
    let is_free =
        |name: &String| model.names.of(Role::Pile, name) == *name && !text.contains(name.as_str());
    if !field.ends_with(|c: char| c.is_ascii_digit()) && plain.iter().all(is_free) {
        return plain;
    }
    offsets.map(|offset| format!("{field}'{offset}")).collect()
}

/// Drops Lean's casts to the integers, if nothing in the condition can go below zero.
pub fn in_naturals(mut condition: Term) -> Term {
    fn uncast(term: &mut Term) {
        match term {
            Term::Natural(name) => *term = Term::Variable(name.clone()),
            _ => term.parts().into_iter().for_each(uncast),
        }
    }
    let is_signed = |term: &Term| match term {
        Term::Number(value) => value.is_negative(),
        Term::Arithmetic(operator, ..) => *operator == Operator::Subtract,
        _ => matches!(term, Term::Negate(_) | Term::Apply(..) | Term::Member(..) | Term::If(..)),
    };
    if condition.count(&is_signed) == 0 {
        uncast(&mut condition);
    }
    condition
}
