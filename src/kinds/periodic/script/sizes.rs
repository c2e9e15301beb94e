//! The theorems about every size of one pile.

use kernel::kinds::periodic::{Standing, Winners};
use kernel::term::{Comparison, Operator};
use kernel::{Int, Winner};

use crate::script::model::Model;
use crate::script::term::{Assistant, Term};
use crate::script::theorems::{Theorem, claim, name};

/// More numbers than this are written as a list, and not as one equation each.
const MOST_EQUATIONS: usize = 6;

/// The sizes listed in `small`, and from `from` on those with one of the residues.
pub struct SizeSet {
    small: Vec<usize>,
    from: usize,
    period: usize,
    residues: Vec<usize>,
}

/// A theorem about every size of one pile.
pub struct AboutSizes {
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
    let theorem = |winner: Winner| {
        let inside = sizes(&|standing| standing == Standing::Settled(winner));
        let others =
            sizes(&|standing| ![Standing::Settled(winner), Standing::Excluded].contains(&standing));
        let outside = others.count() < inside.count() && others.count() > 0;
        let worth_stating = inside.count() > 0 || (exact && winner != Winner::Draw);
        worth_stating.then_some(AboutSizes {
            winner,
            sizes: if outside { others } else { inside },
            outside,
            exact,
        })
    };
    [Winner::Second, Winner::First, Winner::Draw].into_iter().filter_map(theorem).collect()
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

    /// The same in the rules language, unless it takes over `most` equations.
    pub fn in_rules(&self, pile: &str, most: usize) -> Option<String> {
        let SizeSet { small, from, period, residues } = &self.sizes;
        let mut parts = Vec::from_iter(small.iter().map(|size| format!("{pile} == {size}")));
        let large = Vec::from_iter(residues.iter().map(|it| format!("{pile} % {period} == {it}")));
        match from {
            _ if large.is_empty() => {}
            _ if large.len() == *period => parts.push(format!("{from} <= {pile}")),
            0 => parts.extend(large),
            _ => parts.push(format!("{from} <= {pile} and ({})", large.join(" or "))),
        }
        let any = if parts.is_empty() { format!("{pile} < 0") } else { parts.join(" or ") };
        (self.sizes.count() <= most)
            .then(|| if self.outside { format!("not ({any})") } else { any })
    }

    /// `∀ n, Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7`.
    pub fn theorem(&self, model: &Model, to: Assistant, proof: String) -> Theorem {
        let condition = self.condition(&Term::Variable(model.piles()[0].name.clone()));
        Theorem { name: name(self.winner), statement: self.statement(condition, model, to), proof }
    }

    /// The statement, with some spelling of its condition.
    pub fn statement(&self, condition: Term, model: &Model, to: Assistant) -> String {
        let name = &model.piles()[0].name;
        let size = Term::Variable(name.clone());
        let mut body =
            claim(self.winner, Term::apply("start", [size.clone()]), condition, self.exact);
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
