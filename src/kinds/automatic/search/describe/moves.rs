//! Looks for a short rule for the winning move: a few lines, of which the first that applies decides.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use kernel::automata::Numeration;
use kernel::game::{Effect, Move, Target};
use kernel::kinds::automatic::Facts;
use kernel::term::Node;
use kernel::{Game, Int, Limits, Position, Referee, Value, comma_separated};

use super::atoms::{self, Atom, Subset};
use super::terms::{Samples, Term, fold};
use super::{cover, points};
use crate::solve::cube::cube;

const MOST_LINES: usize = 6;
/// How many ways of filling in a move are kept after each of its variables.
const BEAM: usize = 16;
/// The expressions for a variable begin with this many constants.
const CONSTANTS: usize = 10;
/// The steps that finding the winning moves of the samples may take.
const STEPS: u64 = 60_000;

/// The winning moves of one sample, each as its rule and its values.
type Wins = Vec<(usize, Vec<i64>)>;

/// A move with an expression for each variable, and the samples where it wins.
struct Candidate<'a> {
    rule: usize,
    values: Vec<&'a Term>,
    wins: Subset,
}

pub fn rule(game: &Game, facts: &Facts) -> Option<Vec<String>> {
    let (positions, wins) = winning_samples(game, facts);
    let samples = Samples::new(game, facts.space.numeration, &facts.space.tracks, &positions)?;
    let (amounts, general) = (amounts(&samples), atoms::general(&samples));
    let mut open = Subset::of(positions.iter().map(|_| true));
    let mut lines = Vec::new();
    while lines.len() < MOST_LINES {
        let rules = 0..game.moves.len();
        let mut candidates =
            Vec::from_iter(rules.flat_map(|rule| fill_in(game, rule, &amounts, &wins, &open)));
        candidates.sort_by_key(|candidate| Reverse(candidate.wins.count()));
        let text = |candidate: &Candidate| {
            let values = comma_separated(candidate.values.iter().map(|value| &value.text));
            format!("{} {values}", game.moves[candidate.rule].name).trim_end().to_string()
        };
        if candidates.first()?.wins == open {
            lines.push(text(&candidates[0]));
            return Some(lines);
        }
        let guarded = candidates.iter().take(8).filter_map(|candidate| {
            let own =
                Vec::from_iter(candidate.values.iter().map(|value| Atom::against(value, ">=", 1)));
            let atoms = Vec::from_iter(general.iter().chain(&own));
            let guard = cover::narrow(&atoms, &candidate.wins, &open.without(&candidate.wins), 2)?;
            Some((format!("{} if {}", text(candidate), guard.text()), guard.wanted))
        });
        let (line, handled) =
            guarded.min_by_key(|(line, handled)| (Reverse(handled.count()), line.len()))?;
        lines.push(line);
        open = open.without(&handled);
    }
    None
}

/// Positions where the mover wins and has to move, the smaller first while the steps last.
fn winning_samples(game: &Game, facts: &Facts) -> (Vec<Position>, Vec<Wins>) {
    let (space, mut random) = (&facts.space, fastrand::Rng::with_seed(1));
    let mut pool = BTreeSet::new();
    for (mode, sets) in facts.sets.iter().enumerate() {
        let count = (160 / facts.sets.len()).max(16);
        let near = points::members(&sets.losing, space.numeration, count, &mut random)
            .into_iter()
            .map(|numbers| {
                Vec::from_iter(numbers.iter().map(|number| number + &Int::from(random.i32(0..6))))
            });
        let size = |numbers: &Vec<Int>| numbers.iter().max().cloned();
        pool.extend(
            cube(space.tracks.len(), 2 * count)
                .chain(near)
                .map(|it| (size(&it), space.position(mode, &it))),
        );
    }
    let mut referee =
        Referee::new(game, &Limits { moves: STEPS, choices: STEPS, ..Limits::default() });
    let won = pool
        .into_iter()
        .map(|(_, position)| position)
        .filter(|it| facts.value(it) == Some(Value::Win));
    let samples = won.map_while(|position| {
        let mut wins = Vec::new();
        let expanded = referee.expand(&position, |step| {
            if facts.value(step.next) == Some(Value::Loss) {
                wins.push((step.rule, step.values.iter().filter_map(Int::to_i64).collect()));
            }
        });
        expanded.ok().map(|_| (position, wins))
    });
    samples.filter(|(_, wins)| !wins.is_empty()).unzip()
}

/// Expressions for the variables of a move, the plainest first.
fn amounts(samples: &Samples) -> Vec<Term> {
    let constant = |value: i64| Term {
        text: value.to_string(),
        cost: 0,
        is_sum: false,
        values: vec![value; samples.count],
    };
    let mut terms = Vec::from_iter((0..CONSTANTS as i64).map(constant));
    for term in samples.tracks.iter().chain(&samples.differences()) {
        terms.extend([0, -1, 1, -2, 2].map(|amount| term.shifted(amount)));
        terms.extend(
            (2..=12)
                .flat_map(|modulus| [0, -1, 1].map(|amount| term.shifted(amount).modulo(modulus))),
        );
        terms.push(term.map(format!("{} / 2", term.operand()), 1, |value| value.div_euclid(2)));
    }
    for (place, track) in samples.tracks.iter().enumerate() {
        terms.push(track.lowest_place(samples.numeration));
        terms.extend(samples.of_all().map(|[least, ..]| track.minus(&least)));
        let others = Vec::from_iter(
            samples.tracks.iter().enumerate().filter(|(at, _)| *at != place).map(|(_, it)| it),
        );
        if samples.numeration == Numeration::Base(2) && others.len() > 1 {
            terms.push(track.minus(&fold("xor", &others, |a, b| a ^ b)));
        }
    }
    terms.sort_by_key(|term| term.cost);
    let mut seen = BTreeSet::new();
    terms.retain(|term| seen.insert(term.values.clone()));
    terms
}

/// The ways of filling in one move that win at most of the open samples.
fn fill_in<'a>(
    game: &Game,
    rule: usize,
    amounts: &'a [Term],
    wins: &[Wins],
    open: &Subset,
) -> Vec<Candidate<'a>> {
    let candidate = |values: Vec<&'a Term>, among: &Subset| {
        let fits = |sample: usize, (other, actual): &(usize, Vec<i64>)| {
            *other == rule
                && values.iter().zip(actual).all(|(term, value)| term.values[sample] == *value)
        };
        let wins = wins
            .iter()
            .enumerate()
            .map(|(sample, wins)| among.has(sample) && wins.iter().any(|win| fits(sample, win)));
        Candidate { rule, wins: Subset::of(wins), values }
    };
    let mut beam = vec![candidate(Vec::new(), open)];
    for variable in 0..game.moves[rule].choices.len() {
        // A pile is named by its number, and not by a formula that happens to give it.
        let terms =
            if picks_a_pile(&game.moves[rule], variable) { &amounts[..CONSTANTS] } else { amounts };
        let longer = beam.iter().flat_map(|base| {
            terms.iter().map(|term| candidate([&base.values[..], &[term]].concat(), &base.wins))
        });
        beam = longer.filter(|candidate| candidate.wins.count() > 0).collect();
        beam.sort_by_key(|it| {
            (Reverse(it.wins.count()), it.values.iter().map(|term| term.cost).sum::<usize>())
        });
        beam.truncate(BEAM);
    }
    beam.retain(|candidate| candidate.wins.count() > 0);
    beam
}

/// Whether the variable is an index of an array that the move changes.
fn picks_a_pile(rule: &Move, variable: usize) -> bool {
    rule.effects.iter().any(|effect| {
        matches!(effect, Effect::Assign { target: Target::Element(_, index), .. } if Node::Num(index).reads_local(|it| it == variable))
    })
}
