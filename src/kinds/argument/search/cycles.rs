//! Arguments for one pile and one memory, where the safe positions repeat with a period that grows with a param.
//!
//! For each of a few values of the param it finds the period and the fewest classes that a strategy can
//! keep to. Terms that are linear in the param are fitted to those, for one of its residues at a time.

use std::collections::BTreeMap;

use kernel::game::Outcome;
use kernel::kinds::argument::certificate::{Part, Positions};
use kernel::kinds::argument::logic::{Meaning, Prop};
use kernel::term::Name;
use kernel::{Game, Int, Limits, Position, Referee};
use num_integer::Integer;

use super::draft::Draft;
use super::params;
use crate::kinds::argument::reason::{conjuncts, simplified};
use crate::kinds::argument::spell;

/// The residues of the param are split no finer than this.
const FINEST: usize = 32;
const MOST_CLASSES: usize = 8;
/// The largest amount and the largest memory.
const LARGEST: usize = 130;

/// A residue of the pile, and the memory, unless any will do.
type Class = (usize, Option<usize>);

#[derive(Clone)]
struct Cycle {
    period: usize,
    /// Those that hold starts come first.
    classes: Vec<Class>,
    starts: usize,
}

/// A part for each residue of the param for which one is found.
pub fn parts(draft: &mut Draft, game: &Game, param: &Name, log: &mut Vec<String>) -> Vec<Part> {
    let [rule] = game.moves.as_slice() else { return Vec::new() };
    if game.pile_slots() != 1
        || game.slot_names().len() != 2
        || rule.choices.len() != 1
        || game.is_partisan()
    {
        return Vec::new();
    }
    let (limits, free) = (draft.limits, [param.clone()]);
    let games = (1..LARGEST)
        .filter_map(|value| Some((value, params::at(game, &free, &[value.into()], &limits)?)));
    let games = BTreeMap::from_iter(games);
    let (mut cycles, mut parts, mut open) = (BTreeMap::new(), Vec::new(), vec![(0, 1)]);
    while let Some((residue, modulus)) = open.pop() {
        let values = games.iter().filter(|(value, _)| *value % modulus == residue).take(3);
        let mut solve = |value: usize, game| {
            cycles.entry(value).or_insert_with(|| cycle(game, &limits)).clone()
        };
        let known = Vec::from_iter(values.map(|(value, game)| (*value, solve(*value, game))));
        let when = (modulus > 1).then(|| format!("{param} % {modulus} == {residue}"));
        let part = fitted(param, &known).and_then(|(period, classes, starts)| {
            log.push(format!("trying the period {period} for {param} = {}, …", known[0].0));
            argue(draft, when, &period, &classes, starts)
        });
        match part {
            Some(part) => parts.push((modulus, residue, part)),
            None if modulus < FINEST && !known.is_empty() => {
                open.extend([residue, residue + modulus].map(|it| (it, 2 * modulus)))
            }
            None => {}
        }
    }
    parts.sort_by_key(|(modulus, residue, _)| (*modulus, *residue));
    parts.into_iter().map(|(.., part)| part).collect()
}

/// A residue, and the memory that goes with it.
type Described = (String, Option<String>);

/// The period and the classes as terms, if three cycles lie on a line.
fn fitted(
    param: &str,
    known: &[(usize, Option<Cycle>)],
) -> Option<(String, Vec<Described>, usize)> {
    let [(x, Some(a)), (y, Some(b)), (z, Some(c))] = known else { return None };
    let fit = |values: [usize; 3]| {
        let ([x, y, z], [a, b, c]) = ([*x, *y, *z].map(|it| it as i64), values.map(|it| it as i64));
        let (run, rise) = (y - x, b - a);
        let offset = a * run - rise * x;
        let common = run.gcd(&rise).gcd(&offset);
        (rise * z + offset == c * run).then(|| {
            format!("({} * {param} + {}) / {}", rise / common, offset / common, run / common)
        })
    };
    if [b, c].iter().any(|it| (it.classes.len(), it.starts) != (a.classes.len(), a.starts)) {
        return None;
    }
    let class = |at: usize| {
        let [a, b, c] = [a, b, c].map(|it| it.classes[at]);
        let memory = match (a.1, b.1, c.1) {
            (None, None, None) => None,
            (a, b, c) => Some(fit([a?, b?, c?])?),
        };
        Some((fit([a.0, b.0, c.0])?, memory))
    };
    Some((
        fit([a.period, b.period, c.period])?,
        (0..a.classes.len()).map(class).collect::<Option<_>>()?,
        a.starts,
    ))
}

/// The reply to each class is to take what leads there, wherever that is legal.
fn argue(
    draft: &mut Draft,
    when: Option<String>,
    period: &str,
    classes: &[(String, Option<String>)],
    starts: usize,
) -> Option<Part> {
    let (game, limits) = (draft.lowering.game, draft.limits);
    let ([pile, memory], at) =
        (<[String; 2]>::try_from(game.slot_names()).ok()?, draft.lowering.anywhere());
    let lowering = &mut draft.lowering;
    let for_params = when.as_ref().map(|it| game.read_condition(it, &limits)).transpose().ok()?;
    let known = Prop::all([
        lowering.natural_params(),
        lowering.assumed_of_params().ok()?,
        lowering.optional(for_params.as_ref(), &at).ok()?,
        lowering.is_position(&at).ok()?,
    ]);
    let rest = format!("{pile} % ({period})");
    let (mut safe, mut theorem, mut replies, mut guards) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (residue, remembered) in classes {
        let mut lower =
            |text: &str| lowering.number(&game.read_number(text, &limits).ok()?, &at).ok();
        let (rest, residue) = (lower(&rest)?, lower(residue)?);
        let remembered = remembered.as_ref().map_or(Some(None), |it| lower(it).map(Some))?;
        let has_memory =
            |slots: &[_]| remembered.as_ref().map_or(true.into(), |it| it.equals(&slots[1]));
        let step = lowering.play(0, vec![rest.minus(&residue)], &at).ok()?;
        // The pile is never short of its own remainder.
        let reads_pile = |it: &Prop| {
            it.sums()
                .iter()
                .flat_map(|it| &it.terms)
                .any(|it| *lowering.terms.meaning(it.0) == Meaning::Slot(0))
        };
        let guard = Prop::all(
            conjuncts(&step.legal.and(&has_memory(&step.after.slots)))
                .into_iter()
                .filter(|it| !reads_pile(it)),
        );
        let (amount, guard) = match &remembered {
            Some(amount)
                if guard.sums().contains(&&step.values[0].minus(amount))
                    || guard.sums().contains(&&amount.minus(&step.values[0])) =>
            {
                let exact = lowering.play(0, vec![amount.clone()], &at).ok()?.legal;
                let exact = conjuncts(&exact).into_iter().filter(|it| {
                    it.sums()
                        .iter()
                        .flat_map(|it| &it.terms)
                        .all(|it| *lowering.terms.meaning(it.0) != Meaning::Slot(0))
                });
                (
                    amount.clone(),
                    Prop::all([rest.equals(&residue.plus(amount))].into_iter().chain(exact)),
                )
            }
            _ => (step.values[0].clone(), guard),
        };
        let guard = simplified(&mut lowering.terms, &[&known], &guard);
        let number = |sum| spell::number(lowering, sum);
        let at_residue = format!("{} == {}", number(&rest), number(&residue));
        safe.push(remembered.as_ref().map_or(at_residue.clone(), |it| {
            format!("{at_residue} and {memory} == {}", number(it))
        }));
        theorem.push(at_residue);
        guards.push(spell::condition(lowering, &guard).to_string());
        replies.push(format!(
            "{} {} if {}",
            game.moves[0].name,
            number(&amount),
            guards[guards.len() - 1]
        ));
    }
    let (theorem, answered) =
        (draft.tidy(&theorem[..starts].join(" or "))?, draft.tidy(&guards.join(" or ")));
    let positions = Positions { theorem, safe, answered, measure: pile, ..Positions::default() };
    draft.part = Part { when, positions: Some(positions), replies, ..Part::default() };
    draft.finish()
}

/// The moves at a large pile are taken to be those at any pile that has enough. The proof will tell.
fn cycle(game: &Game, limits: &Limits) -> Option<Cycle> {
    let (mut referee, large) = (Referee::new(game, limits), Int::from(10 * LARGEST));
    let small = |value: &Int| value.to_usize().filter(|it| *it <= LARGEST);
    let first = small(&referee.start(std::slice::from_ref(&large)).ok()??.values[1])?;
    let mut moves = Vec::new();
    for memory in 0..=small(&game.memory[0].range.as_ref()?.high)? {
        let position =
            Position { values: vec![large.clone(), memory.into()], ..Position::default() };
        let step = |(_, left): &(_, Position)| {
            Some((
                small(&(&large - &left.values[0])).filter(|it| *it > 0)?,
                small(&left.values[1])?,
            ))
        };
        moves.push(referee.moves(&position).ok()?.0.iter().map(step).collect::<Option<Vec<_>>>()?);
    }
    let reach = moves
        .iter()
        .flatten()
        .map(|it| it.0)
        .max()
        .filter(|_| game.stuck == Outcome::PreviousWins)?;
    let (longest, mut lost) = (4 * reach + 6, Vec::<Vec<bool>>::new());
    for size in 0..2 * longest {
        let wins =
            |(amount, memory): &(usize, usize)| *amount <= size && lost[size - amount][*memory];
        lost.push(moves.iter().map(|moves| !moves.iter().any(wins)).collect());
    }
    let period = (1..=longest)
        .find(|period| lost.iter().zip(&lost[*period..]).all(|(a, b)| a[first] == b[first]))?;
    let always = |rest: usize| {
        Vec::from_iter(
            (0..moves.len()).map(|memory| lost[rest..].iter().step_by(period).all(|it| it[memory])),
        )
    };
    let table = Table { lost: (0..period).map(always).collect(), moves, first };
    let starts = Vec::from_iter(
        (0..period).filter(|rest| table.lost[*rest][first]).map(|rest| table.class(rest, first)),
    );
    let mut classes =
        (starts.len()..=MOST_CLASSES).find_map(|most| table.closed(starts.clone(), most))?;
    classes[starts.len()..].sort_unstable();
    Some(Cycle { period, classes, starts: starts.len() })
}

struct Table {
    /// By the residue and the memory.
    lost: Vec<Vec<bool>>,
    /// By the memory: each amount, with the memory that it leaves.
    moves: Vec<Vec<(usize, usize)>>,
    first: usize,
}

impl Table {
    fn class(&self, rest: usize, memory: usize) -> Class {
        (rest, self.lost[rest].contains(&false).then_some(memory))
    }

    /// Adds classes, up to `most`, until every start and every move from a class has an answer.
    fn closed(&self, classes: Vec<Class>, most: usize) -> Option<Vec<Class>> {
        let period = self.lost.len();
        let replies = |(rest, memory): (usize, usize)| {
            let within = self.moves[memory].iter().filter(move |(amount, _)| *amount <= rest);
            within
                .map(move |(amount, left)| (rest - amount, *left))
                .filter(|(rest, left)| self.lost[*rest][*left])
        };
        let starts =
            (0..period).filter(|rest| !self.lost[*rest][self.first]).map(|rest| (rest, self.first));
        let mut faced = Vec::from_iter(starts);
        for (rest, memory) in &classes {
            let moves =
                self.moves.iter().enumerate().filter(|(at, _)| memory.is_none_or(|it| it == *at));
            let mut moves = Vec::from_iter(moves.flat_map(|(_, moves)| moves.iter().copied()));
            moves.sort_unstable();
            moves.dedup();
            faced.extend(
                moves
                    .iter()
                    .map(|(amount, left)| ((rest + period * amount - amount) % period, *left)),
            );
        }
        let is_answered = |at: &(usize, usize)| {
            replies(*at).any(|(rest, left)| classes.contains(&self.class(rest, left)))
        };
        let Some(hole) = faced.into_iter().find(|at| !is_answered(at)) else {
            return Some(classes);
        };
        let mut longer = replies(hole)
            .filter(|_| classes.len() < most)
            .map(|(rest, left)| [&classes[..], &[self.class(rest, left)]].concat());
        longer.find_map(|classes| self.closed(classes, most))
    }
}
