//! Checks an argument: safe positions, replies and a measure, with the lemmas that each step needs.
//!
//! **Piles.** Fix values of the free params that a part is for. Every start is within the invariant,
//! every move keeps it, and the rules are in error nowhere within it. There, by the [`Goal`]s:
//!
//! 1. A safe position is over and lost for the player to move, or has a move, or loses for want of one.
//! 2. Every move from a safe position leaves an answered one.
//! 3. An answered position is won as it stands, or has a reply that is legal and leaves a safe one.
//! 4. Such a move and its reply lower the measure, which was a natural number before them.
//!
//! By induction on the measure, the player to move loses from a safe position, and so wins from an
//! answered one. A start is safe where the theorem holds, and answered elsewhere.
//!
//! **Heaps.** A move leaves smaller heaps, so play ends. No move keeps a heap's value and some move
//! reaches each smaller one, so that is its nim value, and the Sprague-Grundy theorem gives the winner.
//! In misère play, call a value small if it is at most 1. Moves from small values, and replies that reach
//! them, leave only small ones. So the winning move of normal play, at the last heap that is not small,
//! can leave an odd number of ones instead, and from then on each move changes that number's parity.
//!
//! **Any number of piles** in an array: see the top of `totals.rs`.
//!
//! **Goals.** Each is refuted, with its claim denied, by linear arithmetic from the lemmas that it cites.
//! A lemma is assumed only as "its condition implies its conclusion", which is true of all integers.

pub mod certificate;
mod facts;
pub mod goals;
pub mod lemmas;
pub mod logic;
pub mod lower;
mod omega;
pub mod plan;
pub mod refute;
pub mod row;
pub mod rules;
#[cfg(test)]
mod tests;
pub mod totals;

use crate::term::Name;
use crate::{Diagnostic, Failure, Flaw, Game, Inapplicable, Limits, Part};
use certificate::{Argument, Citations};
use goals::Goal;
use lemmas::Lemma;
use logic::{Prop, Sum};
use lower::{Lowering, State};
use plan::{Plan, unreadable};
use refute::{Outcome, refute};

pub use facts::Facts;
pub use omega::Undecided;

pub(super) fn check(game: &Game, argument: &Argument, limits: &Limits) -> Result<Facts, Failure> {
    let free = Vec::from_iter(argument.for_all.iter().map(|name| Name::from(&**name)));
    let general = generalised(game, &free, limits)?;
    let mut lowering = Lowering::new(&general, &free, limits)?;
    let (mut plans, mut covered) = (Vec::new(), Vec::new());
    for (index, part) in argument.parts.iter().enumerate() {
        let plan = Plan::read(part, &general, limits)?;
        let goals = lowering.goals(&plan)?;
        let place = |goal: &str| format!("part {}, {}", index + 1, crate::syntax::quote(goal));
        let mut steps = part.steps.iter().peekable();
        for goal in &goals {
            let name = goal.purpose.to_string();
            let cited = steps.next_if(|step| step.goal == name);
            let lemmas = cited.map_or(Ok(Vec::new()), |it| citations(it, goal, &mut lowering))?;
            let mut facts = vec![goal.known.clone(), goal.given.clone(), goal.claim.negated()];
            for (lemma, terms) in lemmas {
                let (condition, conclusion) = lemma.of(&terms, &mut lowering)?;
                facts.push(condition.implies(&conclusion));
            }
            if !is_contradictory(&facts, &mut lowering)? {
                return Err(Flaw::DoesNotFollow.at(place(&name)));
            }
        }
        if let Some(step) = steps.next() {
            return Err(Flaw::Unused(Part::Step).at(place(&step.goal)));
        }
        covered.push(lowering.optional(plan.when.as_ref(), &State::of(Vec::new()))?);
        plans.push(plan);
    }
    if plans.is_empty() {
        return Err(Flaw::NoClaims.at("the argument"));
    }
    let left_open =
        [lowering.natural_params(), lowering.assumed_of_params()?, Prop::any(covered).negated()];
    let is_whole = is_contradictory(&left_open, &mut lowering)?;
    Facts::new(game, general, free, plans, is_whole, limits)
}

/// The game with these params as symbols.
pub fn generalised(game: &Game, free: &[Name], limits: &Limits) -> Result<Game, Failure> {
    for (count, name) in free.iter().enumerate() {
        if free[..count].contains(name) || !game.params.iter().any(|param| param.name == *name) {
            return Err(Inapplicable::NotFree(name.to_string()).into());
        }
    }
    let names = Vec::from_iter(free.iter().map(|name| &**name));
    Ok(Game::read_symbolic(&game.to_string(), limits)?.bind(&names))
}

/// The lemmas that a goal cites, each with its terms.
pub fn citations(
    cited: &Citations,
    goal: &Goal,
    lowering: &mut Lowering,
) -> Result<Vec<(&'static Lemma, Vec<Sum>)>, Failure> {
    let (names, locals): (Vec<Name>, Vec<Sum>) = goal.locals.iter().cloned().unzip();
    let at = State { locals, ..lowering.anywhere() };
    let citation = |text: &String| {
        let (name, terms) = text.split_once(' ').unwrap_or((text, ""));
        let unknown = || Flaw::UnknownLemma.at(crate::syntax::quote(text));
        let lemma = Lemma::named(name).ok_or_else(unknown)?;
        let terms = lowering
            .game
            .read_numbers(terms, &names, &lowering.limits)
            .map_err(unreadable(text))?;
        if terms.len() != lemma.variables.len() {
            return Err(unknown());
        }
        Ok((lemma, lowering.soundly(|me| me.numbers(&terms, &at))?.0))
    };
    cited.by.iter().map(citation).collect()
}

fn is_contradictory(facts: &[Prop], lowering: &mut Lowering) -> Result<bool, Failure> {
    match refute(&mut lowering.terms, &Vec::from_iter(facts)) {
        Ok(outcome) => Ok(matches!(outcome, Outcome::Contradiction(_))),
        Err(Undecided::Limit(exceeded)) => Err(exceeded.into()),
        Err(Undecided::TooLarge) => {
            Err(Failure::unsolved(Diagnostic::new("a step of the argument is too large to decide")))
        }
    }
}
