//! What a script proves, as terms.

use kernel::kinds::periodic::{Standing, Winners};
use kernel::term::{Comparison, Operator};
use kernel::{Int, Verdict, Winner};

use super::model::Model;
use super::term::{Assistant, Term};

/// More numbers than this are written as a list, and not as one equation each.
const MOST_EQUATIONS: usize = 6;

/// That this is the result of the start; a draw is that neither player wins.
pub fn result_of(winner: Winner, start: Term) -> Term {
    let [win, lose] = ["Win", "Lose"].map(|name| Term::apply(name, [start.clone()]));
    match winner {
        Winner::First => win,
        Winner::Second => lose,
        Winner::Draw => Term::And(vec![win.negation(), lose.negation()]),
    }
}

/// The theorem about the start that the rules give.
pub fn about_start(model: &Model, verdict: &Verdict) -> Term {
    result_of(verdict.winner, model.start_at(&verdict.start))
}

/// The sizes listed in `small`, and from `from` on those with one of the residues.
pub struct SizeSet {
    pub small: Vec<usize>,
    pub from: usize,
    pub period: usize,
    pub residues: Vec<usize>,
}

/// A theorem about every size of one pile.
pub struct AboutSizes {
    pub name: &'static str,
    pub winner: Winner,
    pub sizes: SizeSet,
    /// Whether the starts are those outside `sizes`, where that is the shorter to say.
    pub outside: bool,
    /// "Exactly when", which needs every start settled; otherwise only "whenever".
    pub exact: bool,
}

pub fn about_sizes(winners: &Winners) -> Vec<AboutSizes> {
    let exact = winners.settles_all();
    let sizes = |wanted: &dyn Fn(Standing) -> bool| {
        let holds = |size: &usize| wanted(winners.at(&Int::from(*size)));
        let (from, period) = (winners.preperiod, winners.period);
        let mut residues: Vec<usize> =
            (from..from + period).filter(holds).map(|size| size % period).collect();
        residues.sort_unstable();
        SizeSet { small: (0..from).filter(holds).collect(), from, period, residues }
    };
    let names = [
        (Winner::Second, "second_player_wins"),
        (Winner::First, "first_player_wins"),
        (Winner::Draw, "neither_player_wins"),
    ];
    let theorem = |(winner, name): (Winner, &'static str)| {
        let inside = sizes(&|standing| standing == Standing::Settled(winner));
        let others =
            sizes(&|standing| ![Standing::Settled(winner), Standing::Excluded].contains(&standing));
        let outside = others.count() < inside.count() && others.count() > 0;
        let worth_stating = inside.count() > 0 || (exact && winner != Winner::Draw);
        worth_stating.then_some(AboutSizes {
            name,
            winner,
            sizes: if outside { others } else { inside },
            outside,
            exact,
        })
    };
    names.into_iter().filter_map(theorem).collect()
}

impl SizeSet {
    pub fn count(&self) -> usize {
        self.small.len() + self.residues.len()
    }

    pub fn condition(&self, size: &Term) -> Term {
        let residue = size.clone().arithmetic(Operator::Remainder, Term::number(self.period));
        let large = Term::number(self.from).compare(Comparison::AtMost, size.clone());
        let mut parts = one_of(size, &self.small);
        match (self.from, self.residues.len()) {
            (_, 0) => {}
            (0, count) if count == self.period => return Term::And(Vec::new()),
            (0, _) => parts.extend(one_of(&residue, &self.residues)),
            (_, count) if count == self.period => parts.push(large),
            _ => parts.push(Term::And(vec![large, Term::Or(one_of(&residue, &self.residues))])),
        }
        Term::Or(parts)
    }
}

/// The alternatives that say a value is among these numbers.
fn one_of(value: &Term, numbers: &[usize]) -> Vec<Term> {
    let numbers = numbers.iter().map(|number| Term::number(*number));
    if numbers.len() > MOST_EQUATIONS {
        return vec![value.clone().member_of(Term::List(numbers.collect()))];
    }
    numbers.map(|number| value.clone().compare(Comparison::Equal, number)).collect()
}

impl AboutSizes {
    /// The condition on the size, which Lean reads in the natural numbers.
    pub fn condition(&self, size: &Term) -> Term {
        let condition = self.sizes.condition(size);
        if self.outside { condition.negation() } else { condition }
    }

    /// `∀ n, Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7`.
    pub fn statement(&self, model: &Model, to: Assistant) -> String {
        self.statement_with(
            self.condition(&Term::Variable(model.piles()[0].name.clone())),
            model,
            to,
        )
    }

    /// The statement, with another spelling of its condition.
    pub fn statement_with(&self, condition: Term, model: &Model, to: Assistant) -> String {
        let name = &model.piles()[0].name;
        let size = Term::Variable(name.clone());
        let result = result_of(self.winner, Term::apply("start", [size.clone()]));
        let mut body = if self.exact { result.iff(condition) } else { condition.implies(result) };
        if model.allowed.is_some() {
            body = Term::apply("Allowed", [size.clone()]).implies(body);
        }
        match to {
            // Lean takes the type from the first use, which must then be `start` or `Allowed`.
            Assistant::Lean if self.exact => format!("∀ {name}, {}", body.text(to)),
            Assistant::Lean => format!("∀ {name} : Nat, {}", body.text(to)),
            Assistant::Coq => {
                let natural = Term::number(0).compare(Comparison::AtMost, size);
                format!("forall {name}, {}", natural.implies(body).text(to))
            }
        }
    }
}
