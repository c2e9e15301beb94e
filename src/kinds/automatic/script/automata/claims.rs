//! The theorems about the starts: by the plain description if there is one, or else by automata.

use kernel::automata::Numeration;
use kernel::automata::dfa::Dfa;
use kernel::{Verdict, Winner};

use super::Obstacle;
use super::formulas::Prover;
use super::machine::Machine;
use super::marks::Marks;
use super::steps::Named;
use crate::script::Assistant::Lean;
use crate::script::definitions::documented;
use crate::script::model::Sort;
use crate::script::starts::{AboutStarts, AnyStart};
use crate::script::term::Term;
use crate::script::theorems::{Theorem, name};

pub struct Claims {
    /// The automata that the theorems mention.
    pub definitions: Vec<String>,
    /// That the starts are marked as the theorems say.
    pub lemma: String,
    pub theorems: Vec<Theorem>,
}

/// A condition on the starts, given a variable for each pile.
type Condition<'a> = Box<dyn Fn(&[String]) -> Term + 'a>;

fn naturals(names: &[String]) -> Vec<Term> {
    names.iter().cloned().map(Term::Natural).collect()
}

pub fn claims(
    marks: &Marks,
    verdict: Option<&Verdict>,
    prover: &mut Prover,
) -> Result<Claims, Obstacle> {
    let (model, facts) = (marks.model, marks.facts);
    let numeration = facts.space.numeration;
    if let Some(description) = facts.description.starts.as_ref().filter(|_| facts.starts.are_all) {
        let described: Condition =
            Box::new(|piles| model.at_slots(&naturals(piles)).condition(description));
        if let Ok(claims) = by_conditions(marks, verdict, &described, None, prover) {
            return Ok(claims);
        }
    }
    let mut definitions = Vec::new();
    let mut by_automaton = |player: &str, dfa: &Dfa| -> Condition {
        let (name, machine) = (format!("{player}PlayerStarts"), Machine::of(dfa, numeration));
        let about = format!("Reads the piles, and accepts starts that the {player} player wins.");
        definitions.push(documented(&about, &definition(&name, &machine), Lean));
        prover.automata.push(Named { name: name.clone(), machine: machine.into() });
        let numeration = match numeration {
            Numeration::Base(base) => Term::apply("inBase", [Term::number(base)]),
            Numeration::Fibonacci => Term::apply("inFibonacci", []),
        };
        Box::new(move |piles| {
            let piles = Term::List(piles.iter().cloned().map(Term::Variable).collect());
            Term::apply(&format!("{name}.Accepts"), [numeration.clone(), piles])
        })
    };
    let second = by_automaton("second", &facts.starts.second_wins);
    let first = (!facts.starts.are_all).then(|| by_automaton("first", &facts.starts.first_wins));
    Ok(Claims { definitions, ..by_conditions(marks, verdict, &second, first.as_ref(), prover)? })
}

fn definition(name: &str, machine: &Machine) -> String {
    let rows = Vec::from_iter(machine.next.chunks(machine.letters).map(|row| format!("{row:?}")));
    let accepting = Vec::from_iter((0..rows.len()).filter(|state| machine.accepting[*state]));
    format!("def {name} : Automaton := withRows\n  [{}]\n  {accepting:?}", rows.join(",\n   "))
}

/// Without a condition of its own, the first player wins from all the other starts.
fn by_conditions(
    marks: &Marks,
    verdict: Option<&Verdict>,
    second: &Condition,
    first: Option<&Condition>,
    prover: &mut Prover,
) -> Result<Claims, Obstacle> {
    let (model, any) = (
        marks.model,
        AnyStart::new(
            marks.model,
            &marks.facts.description.starts.iter().map(ToString::to_string).collect::<String>(),
        ),
    );
    let piles = Vec::from_iter(any.variables.iter().map(|_| prover.fresh()));
    let lemma = starts_are_marked(
        marks,
        &piles,
        second(&piles),
        first.map_or_else(|| second(&piles).negation(), |it| it(&piles)),
        prover,
    )?;

    let arguments =
        format!("{}{}", piles.join(" "), if model.allowed.is_some() { " H" } else { "" });
    let (right, marked) = (
        format!("(marks_are_right marks_keep _ (by exact {}))", marks.shaped()),
        format!("(starts_marked {arguments})"),
    );
    let about = match first {
        None => AboutStarts::exactly(second(&any.variables)),
        Some(first) => [(Winner::Second, second), (Winner::First, first)]
            .map(|(winner, condition)| AboutStarts::whenever(winner, condition(&any.variables)))
            .into(),
    };
    let theorem = |(about, side): (&AboutStarts, usize)| {
        let proof = match about.exact {
            true => format!("fun {arguments} => (winner_exactly {marked} {right}).{side}"),
            false => format!("fun {arguments} C => {right}.{side} ({marked}.{side} C)"),
        };
        any.theorem(about, Lean, proof)
    };
    let mut theorems = Vec::from_iter(about.iter().zip(1..).map(theorem));
    theorems.extend(verdict.map(|verdict| {
        let about = &about[usize::from(verdict.winner == Winner::First)];
        let sizes = String::from_iter(
            verdict.start.values[..piles.len()].iter().map(|size| format!(" {size}")),
        );
        let allowed =
            if model.allowed.is_some() { " (by unfold Allowed; decide +kernel)" } else { "" };
        let proof = format!(
            "({}{sizes}{allowed}){} (by decide +kernel)",
            name(about.winner),
            if about.exact { ".2" } else { "" }
        );
        Theorem::given_start(model, verdict, Lean, proof)
    }));
    Ok(Claims { definitions: Vec::new(), lemma, theorems })
}

fn starts_are_marked(
    marks: &Marks,
    piles: &[String],
    second: Term,
    first: Term,
    prover: &mut Prover,
) -> Result<String, Obstacle> {
    let model = marks.model;
    let arguments = Vec::from_iter(
        model.at_slots(&naturals(piles)).variables.into_iter().take(model.piles().len()),
    );
    let applied = |term: &Term| {
        model.piles().iter().zip(&arguments).fold(term.clone(), |term, (pile, (_, value))| {
            let kind = if pile.sort == Sort::List { Term::Variable } else { Term::Natural };
            term.replaced(&kind(pile.name.clone()), value)
        })
    };
    let claim = |allowed: Option<Term>, lost: Term, won: Term| {
        let both = Term::And(vec![second.clone().implies(lost), first.clone().implies(won)]);
        allowed.into_iter().fold(both, |both, allowed| allowed.implies(both))
    };
    let Term::Record(start) = applied(&model.start) else {
        unreachable!("the start is a position")
    };
    let marked = |lost| marks.marked(lost, &marks.slots(&start));
    let proof =
        prover.prove(&claim(model.allowed.as_ref().map(applied), marked(true), marked(false)))?;

    // `start` takes a single pile as a natural number.
    let plain = |(_, value): &(_, Term)| {
        if let Term::Natural(name) = value { Term::Variable(name.clone()) } else { value.clone() }
    };
    let called = |name| Term::apply(name, arguments.iter().map(plain));
    let marked = |name| Term::apply(name, [called("start")]);
    let claim = claim(
        model.allowed.as_ref().map(|_| called("Allowed")),
        marked("MarkedLost"),
        marked("MarkedWon"),
    );
    Ok(format!(
        "theorem starts_marked ({} : Nat) :\n    {} :=\n{proof}",
        piles.join(" "),
        claim.text(Lean)
    ))
}
