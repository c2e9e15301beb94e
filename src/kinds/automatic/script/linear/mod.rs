//! A direct proof by induction, for an automatic certificate whose rules and description are linear.
//!
//! Every obligation becomes a formula of linear arithmetic, in each of a few cases: one for each
//! mode, and one for each way in which a move can index an array. The checker has decided the same
//! formulas, so each is true.

pub mod coq;
mod definitions;
mod fragment;
pub mod lean;
mod scope;

use kernel::game::Move;
use kernel::kinds::automatic::Facts;
use kernel::term::Cond;
use kernel::{Play, Player, Winner};

use crate::script::model::{Action, Model};
use crate::script::starts::{AboutStarts, AnyStart, in_naturals};
use crate::script::term::Term;
use fragment::{Fragment, bounds, tidied};
use scope::{Scope, is_natural};

/// The most pairs of a mode and a case of a move.
const MOST_CASES: usize = 200;
/// The most comparisons in `Safe`, counted in every case. This many take about a minute.
const MOST_COMPARISONS: usize = 4_000;
/// The most remainders, minima and the like in `Safe`, counted for every reply that is tried at
/// one position. The time grows exponentially with them.
const MOST_UNKNOWNS: usize = 14;
const MOST_SLOTS: usize = 12;

const NOT_LINEAR: &str = "the rules go beyond linear arithmetic";
const TOO_LARGE: &str = "a proof by linear arithmetic would have too many cases";

/// A variable of a move that indexes an array, with its least and greatest value.
pub type Index = (String, (i64, i64));

/// Unless it is said otherwise, a term is about the variables in `slots`, and `turn`.
pub struct Induction {
    pub start: AnyStart,
    pub theorems: Vec<AboutStarts>,
    /// Whether every move lowers the rank and keeps the invariant, and not only those that matter.
    pub complete: bool,
    /// By rule.
    pub indices: Vec<Vec<Index>>,
    /// How many equations tell a mode from the others.
    pub equations: usize,
    slots: Vec<Term>,
    /// For each mode, the value of each slot or its variable, and the player to move.
    pub modes: Vec<(Vec<Term>, Player)>,
    /// A conjunction, whose first part lists the modes if there are equations.
    in_play: Term,
    safe: Term,
    ranks: Vec<Term>,
    /// A list of actions, one of which wins.
    replies: Term,
    /// A list of actions, one of which is legal if any is. Not needed if a stuck player loses.
    simplest: Option<Term>,
    /// Whether the replies are alternatives, among which the tactic has to search.
    pub searches: bool,
}

/// The cases into which a proof splits the rules, before anything is known of the strategy.
pub struct Cases<'a> {
    scope: Scope<'a>,
    indices: Vec<Vec<Index>>,
}

impl<'a> Cases<'a> {
    pub fn new(model: &'a Model, facts: &'a Facts) -> Result<Cases<'a>, &'static str> {
        let space = &facts.space;
        if space.tracks.len() + space.fixed.len() > MOST_SLOTS || space.modes.len() > MOST_CASES {
            return Err(TOO_LARGE);
        }
        Ok(Cases { indices: indices(model, facts)?, scope: Scope::new(model, facts) })
    }

    /// Whether these losing positions, and those that play keeps to, have linear conditions.
    pub fn can_state(&self, losing: &Cond) -> bool {
        let (scope, facts) = (&self.scope, self.scope.facts);
        let invariant = facts.description.invariant.as_ref();
        let is_linear = |condition| Fragment::holds(&scope.known, &scope.condition(condition));
        (invariant.is_some() || facts.sets.iter().all(|sets| sets.invariant.is_none()))
            && invariant.into_iter().chain([losing]).all(is_linear)
    }

    pub fn can_use(&self, play: &Play) -> bool {
        self.scope.can_use(play, &self.indices[play.rule])
    }
}

/// The proof, unless it is too large. One of the `replies` wins, or else the certificate's own lines
/// say what does; one of the `simplest` is legal if any move is.
pub fn induction(
    Cases { scope, indices }: Cases,
    losing: &Cond,
    replies: Option<Vec<Play>>,
    simplest: Option<Vec<Play>>,
) -> Result<Induction, &'static str> {
    let Scope { model, facts, .. } = scope;
    let (space, start, searches) = (
        &facts.space,
        AnyStart::new(
            model,
            &facts.description.starts.iter().map(ToString::to_string).collect::<String>(),
        ),
        replies.is_some(),
    );
    let list = |plays: Vec<Play>| Term::List(plays.iter().map(|play| scope.action(play)).collect());
    let induction = Induction {
        replies: replies.map_or_else(|| scope.first_that_applies(&facts.description.moves), list),
        simplest: simplest.map(list),
        theorems: theorems(model, facts, &start, losing),
        in_play: Term::And(scope.in_play()),
        safe: scope.condition(losing),
        ranks: (0..facts.sets[0].rank.len()).map(|part| scope.rank(part)).collect(),
        equations: space.fixed.len() + usize::from(model.game.is_partisan()),
        modes: (0..space.modes.len()).map(|mode| scope.mode(mode)).collect(),
        complete: facts.complete,
        slots: scope.slots.clone(),
        start,
        indices,
        searches,
    };
    let replies = induction.replies.count(&|term| matches!(term, Term::Construct(..)));
    let cases = space.modes.len().saturating_mul(replies + action_count(&induction.indices));
    let comparisons = induction.safe.count(&|term| matches!(term, Term::Compare(..)));
    let mut unknowns = Vec::new();
    fragment::unknowns(&induction.safe, &mut unknowns);
    let at_once = unknowns.len() * if searches { replies.max(2) } else { 2 };
    let is_small = cases * comparisons <= MOST_COMPARISONS && at_once <= MOST_UNKNOWNS;
    if is_small { Ok(induction) } else { Err(TOO_LARGE) }
}

/// The variables of each rule that must be split into cases, if all the rules are linear.
fn indices(model: &Model, facts: &Facts) -> Result<Vec<Vec<Index>>, &'static str> {
    let is_fixed = |slot| facts.space.fixed.contains(&slot);
    let fixed = model.game.variables().zip(&model.fields).filter(|it| it.0.slots().all(is_fixed));
    let known = Vec::from_iter(fixed.map(|(_, field)| field.name.clone()).chain(["turn".into()]));
    let at_start = model.allowed.iter().chain([&model.start]);
    if !Fragment::holds(&known, &model.ending)
        || !at_start.into_iter().all(|it| Fragment::holds(&[], it))
    {
        return Err(NOT_LINEAR);
    }
    let of_rule = |(action, rule): (&Action, &Move)| {
        let mut fragment = Fragment::new(&known);
        let mut ranges = Vec::new();
        for (name, (_, set)) in action.variables.iter().zip(&rule.choices) {
            ranges.extend(
                bounds(&model.at_position().list(set), &ranges).map(|it| (name.clone(), it)),
            );
        }
        let is_linear = fragment.admits(&action.legal) && fragment.admits(&action.after);
        ranges.retain(|(name, (low, high))| low <= high && fragment.indices.contains(name));
        (is_linear && ranges.len() == fragment.indices.len()).then_some(ranges).ok_or(NOT_LINEAR)
    };
    let all: Vec<_> =
        model.actions.iter().zip(&model.game.moves).map(of_rule).collect::<Result<_, _>>()?;
    if action_count(&all).saturating_mul(facts.space.modes.len()) > MOST_CASES {
        return Err(TOO_LARGE);
    }
    Ok(all)
}

/// How many cases the rules are split into.
fn action_count(indices: &[Vec<Index>]) -> usize {
    let width = |(_, (low, high)): &Index| (*low..=*high).size_hint().0;
    let of_rule = |indices: &Vec<Index>| indices.iter().map(width).fold(1, usize::saturating_mul);
    indices.iter().map(of_rule).fold(0, usize::saturating_add)
}

/// The theorems use the description of the starts, or else that of the losing positions.
fn theorems(model: &Model, facts: &Facts, start: &AnyStart, losing: &Cond) -> Vec<AboutStarts> {
    let mut slots = start.piles();
    for memory in &model.game.memory {
        let starts = memory.start.iter().cycle().take(memory.width());
        slots.extend(Vec::from_iter(starts.map(|start| model.at_slots(&slots).number(start))));
    }
    let scope =
        Scope { model, facts, slots, turn: Term::constructor(Player::First), known: vec![] };
    let described = facts.description.starts.iter().map(|starts| scope.condition(starts));
    let lost = described.into_iter().find(|it| Fragment::holds(&[], it));
    let lost = lost.unwrap_or_else(|| scope.condition(losing));
    if facts.starts.are_all {
        return AboutStarts::exactly(in_naturals(lost));
    }
    let mut settled = scope.in_play();
    settled.retain(|it| !start.piles().into_iter().any(|pile| *it == is_natural(pile)));
    let cases = [
        (Winner::Second, &facts.starts.second_wins, lost.clone()),
        (Winner::First, &facts.starts.first_wins, lost.negation()),
    ];
    let theorem = |(winner, _, condition)| {
        let condition = Term::And([&settled[..], &[condition]].concat());
        AboutStarts::whenever(winner, in_naturals(tidied(condition, &scope.turn)))
    };
    cases.into_iter().filter(|(_, starts, _)| !starts.is_empty()).map(theorem).collect()
}
