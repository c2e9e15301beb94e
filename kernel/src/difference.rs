//! Whether two games are the same. Constants are compared by value, and rules by canonical text.
//!
//! Equal text has equal meaning once every declaration agrees. Where values cannot be worked
//! out, the games count as different.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::game::{Bounds, Constant, Variable};
use crate::term::{Node, Num, Set};
use crate::{Evaluator, Game, Int, Limits, comma_separated};

impl Game {
    /// A sentence on the first difference in rules, params, start or players' names, if any.
    pub fn difference(&self, other: &Game) -> Option<String> {
        // All constants together get the work of one position. Errors are not shown, so it does
        // not matter which text they point into.
        let limits = Limits { moves: Limits::default().choices, ..Limits::default() };
        let evaluator = &mut Evaluator::new(&self.source, &limits);
        let players = |game: &Game| {
            Vec::from_iter(game.players.iter().map(|[a, b]| format!("players \"{a}\", \"{b}\"")))
        };
        let assumptions = |game: &Game| {
            Vec::from_iter(game.assumptions.iter().map(|(it, _)| format!("assume {it}")))
        };
        let stuck = |game: &Game| [format!("stuck: {}", game.stuck)];
        let games = [self, other];

        let params = by_name(
            games.map(|game| &*game.params),
            |it| &it.name,
            |a, b| match (a.items(), b.items()) {
                (None, None) => same_constant(evaluator, &a.value, &b.value),
                (Some(a), Some(b)) => comma_separated(a) == comma_separated(b),
                _ => false,
            },
        );
        let [ours, theirs] = games.map(declarations);
        params
            .or_else(|| first(&ours, &theirs, |a, b| a.same_as(b, evaluator)))
            .or_else(|| first(&assumptions(self), &assumptions(other), same_text))
            .or_else(|| by_name(games.map(|game| &*game.moves), |it| &it.name, same_text))
            .or_else(|| first(&self.endings, &other.endings, same_text))
            .or_else(|| first(&stuck(self), &stuck(other), same_text))
            .or_else(|| first(&players(self), &players(other), same_text))
    }
}

/// The first difference between items with unique names, whose order has no meaning.
fn by_name<T: Display>(
    sides: [&[T]; 2],
    name: impl Fn(&T) -> &str,
    mut same: impl FnMut(&T, &T) -> bool,
) -> Option<String> {
    let [ours, theirs] =
        sides.map(|side| BTreeMap::from_iter(side.chunks(1).map(|one| (name(&one[0]), one))));
    ours.keys().chain(theirs.keys().filter(|name| !ours.contains_key(*name))).find_map(|name| {
        let [a, b] = [&ours, &theirs].map(|side| side.get(name).copied().unwrap_or_default());
        first(a, b, &mut same)
    })
}

fn same_text<T: Display>(a: &T, b: &T) -> bool {
    a.to_string() == b.to_string()
}

fn first<T: Display>(a: &[T], b: &[T], mut same: impl FnMut(&T, &T) -> bool) -> Option<String> {
    if let Some((a, b)) = a.iter().zip(b).find(|(a, b)| !same(a, b)) {
        return Some(format!("one has `{a}` where the other has `{b}`"));
    }
    a.get(b.len()).or(b.get(a.len())).map(|extra| format!("only one has `{extra}`"))
}

fn same_constant(evaluator: &mut Evaluator, a: &Option<Constant>, b: &Option<Constant>) -> bool {
    match (a, b) {
        (Some(Constant::Number(a)), Some(Constant::Number(b))) => a == b,
        (Some(Constant::Set(a)), Some(Constant::Set(b))) => {
            let mut agree = |view: fn(&mut Evaluator, &Set) -> Option<Vec<Int>>| {
                view(evaluator, a).is_some_and(|a| Some(a) == view(evaluator, b))
            };
            same_text(a, b) || agree(ends) || agree(members)
        }
        _ => false,
    }
}

fn ends(evaluator: &mut Evaluator, set: &Set) -> Option<Vec<Int>> {
    let Set::Range(low, high) = set else { return None };
    Some(vec![evaluator.number(low).ok()?, evaluator.number(high).ok()?])
}

fn members(evaluator: &mut Evaluator, set: &Set) -> Option<Vec<Int>> {
    let mut members = Vec::new();
    evaluator.members(set, &mut members).ok()?;
    Some(sorted(members))
}

fn sorted(mut values: Vec<Int>) -> Vec<Int> {
    values.sort_unstable();
    values
}

/// A variable, with the word that declares it.
struct Declared<'a>(&'static str, &'a Variable);

fn declarations(game: &Game) -> Vec<Declared<'_>> {
    let piles = game.piles.iter().map(|it| Declared("pile", it));
    let heaps = game.heaps.iter().map(|it| Declared("heaps", it));
    piles.chain(heaps).chain(game.memory.iter().map(|it| Declared("memory", it))).collect()
}

impl Display for Declared<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

impl Declared<'_> {
    fn same_as(&self, other: &Declared<'_>, evaluator: &mut Evaluator) -> bool {
        let (a, b) = (self.1, other.1);
        let ends = |it: &Option<Bounds>| it.as_ref().map(|it| (it.low.clone(), it.high.clone()));
        let shape = |it: &Variable| (ends(&it.indices), ends(&it.range), it.start.is_empty());
        if self.0 != other.0 || a.name != b.name || shape(a) != shape(b) {
            return false;
        }
        let heaps = |it: &Variable| {
            sorted(it.start_values.iter().filter(|size| !size.is_zero()).cloned().collect())
        };
        match self.0 {
            "pile" => a.start_values == b.start_values,
            "heaps" => heaps(a) == heaps(b),
            _ => {
                let pairs = a.start.iter().cycle().zip(b.start.iter().cycle());
                pairs.take(a.start.len().max(b.start.len())).all(|(a, b)| {
                    same_text(a, b)
                        || value(evaluator, a).is_some_and(|a| Some(a) == value(evaluator, b))
                })
            }
        }
    }
}

/// The value of a memory's start, where that does not depend on the piles.
fn value(evaluator: &mut Evaluator, start: &Num) -> Option<Int> {
    evaluator.constant(Node::Num(start), |it| it.number(start))
}
