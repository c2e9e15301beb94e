//! The rules as they act on one heap, as terms.

use kernel::kinds::grundy::octal::{CLEAR, SPLIT, TAKE};
use kernel::term::Operator;

use super::{Form, NimEvidence};
use crate::kinds::grundy::search::witnesses::{Run, Witness};
use crate::script::definitions::by_action;
use crate::script::model::{Action, Model};
use crate::script::term::{Assistant, Term};

/// Each way of an octal code, with its name in a script.
pub const WAYS: [(u8, &str); 3] = [(CLEAR, "noHeap"), (TAKE, "oneHeap"), (SPLIT, "twoHeaps")];

/// The actions, with the size of the heap as a free variable that is no longer theirs.
pub struct OnOneHeap {
    pub heap: String,
    pub actions: Vec<Action>,
}

impl OnOneHeap {
    /// In an octal game, what is left has two sizes.
    pub fn new(model: &Model, plan: &NimEvidence) -> OnOneHeap {
        let mut rules = OnOneHeap::leaving(model, &plan.left);
        for action in &mut rules.actions {
            if let (Form::Octal { .. }, Term::List(left)) = (&plan.form, &mut action.after) {
                left.resize(2, Term::number(0));
            }
        }
        rules
    }

    /// Each `after` becomes the list of what is left.
    pub fn leaving(model: &Model, left: &[Vec<Term>]) -> OnOneHeap {
        let mut heap = String::new();
        let actions = model.actions.iter().zip(left).map(|(action, left)| {
            let (Term::And(parts), Term::Apply(_, every_heap)) =
                (&action.legal, &action.candidates)
            else {
                unreachable!("legality is a conjunction, and candidates go through the heaps")
            };
            let (mut variables, left) = (action.variables.clone(), left.clone());
            heap = variables.pop().expect("the last variable is the heap");
            let Term::Function(_, choices) = &every_heap[1] else { unreachable!("as above") };
            Action {
                gain: Term::number(0),
                name: action.name.clone(),
                variables,
                source: action.source.clone(),
                legal: Term::And(parts[1..].to_vec()),
                after: Term::List(left),
                candidates: without_heap(choices),
                capped: Vec::new(),
            }
        });
        OnOneHeap { actions: actions.collect(), heap }
    }

    /// Defines a function of the heap and an action. The size that the action names is not read.
    pub fn by_action(
        &self,
        name: &str,
        sort: &str,
        to: Assistant,
        body: impl Fn(&Action) -> Term,
    ) -> String {
        let arms = self.actions.iter().map(|action| {
            let variables = action.variables.iter().cloned().chain(["_".to_string()]);
            let pattern =
                Term::Construct(action.name.clone(), variables.map(Term::Variable).collect());
            format!("\n  | {} => {}", pattern.text(to), body(action).text(to))
        });
        let heap = format!("({} : {})", self.heap, to.spell("Int", "Z"));
        by_action(name, &heap, sort, &arms.collect::<String>(), to)
    }

    /// A list of actions, one of which takes `k` and leaves `x` and `y`.
    pub fn witnesses(&self, run: &Run) -> Term {
        Term::List(run.witnesses.iter().map(|witness| self.witness(witness)).collect())
    }

    fn witness(&self, Witness { rule, numerators, divisor }: &Witness) -> Term {
        let values = numerators.iter().map(|numerator| match divisor {
            1 => linear(numerator),
            _ => linear(numerator).arithmetic(Operator::Divide, Term::number(*divisor)),
        });
        Term::Construct(self.actions[*rule].name.clone(), values.chain([Term::number(0)]).collect())
    }
}

fn linear(numerator: &[i64; 4]) -> Term {
    let variables = ["k", "x", "y"].map(|name| Some(Term::Variable(name.to_string())));
    let terms = numerator.iter().zip(variables.into_iter().chain([None]));
    let terms = terms.filter(|(factor, _)| **factor != 0).map(|(factor, variable)| {
        match (factor, variable) {
            (_, None) => Term::number(*factor),
            (1, Some(variable)) => variable,
            (_, Some(variable)) => Term::number(*factor).arithmetic(Operator::Multiply, variable),
        }
    });
    terms.reduce(|sum, term| sum.arithmetic(Operator::Add, term)).unwrap_or(Term::number(0))
}

/// The same choices, each naming a heap of 0, so that they need not change with the heap.
fn without_heap(choices: &Term) -> Term {
    match choices {
        Term::Apply(name, arguments) => {
            Term::apply(name, [arguments[0].clone(), without_heap(&arguments[1])])
        }
        Term::Function(name, body) => Term::Function(name.clone(), Box::new(without_heap(body))),
        Term::List(only) => Term::List(only.iter().map(without_heap).collect()),
        Term::Construct(name, values) => {
            let chosen = values[..values.len() - 1].iter().cloned();
            Term::Construct(name.clone(), chosen.chain([Term::number(0)]).collect())
        }
        _ => unreachable!("candidates are nested loops around one action"),
    }
}
