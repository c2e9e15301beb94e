//! A small strategy as an argument, whose script follows it step by step.
//!
//! The classes are the safe positions, and each move of the strategy is a reply wherever it leaves
//! one. A class in a certificate speaks only of positions that can arise, which an argument has no
//! word for, so a few readings are offered to the checker.

use std::collections::BTreeSet;

use kernel::certificate::{Certificate, Goal, Number, Proof};
use kernel::kinds::argument::certificate::{Argument, Part, Positions};
use kernel::kinds::argument::logic::{Meaning, Op, Prop, Sum, Terms};
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::kinds::argument::rules::Step;
use kernel::kinds::periodic::certificate::{Class, Sizes, Strategy};
use kernel::kinds::periodic::{Evidence, Facts, Options};
use kernel::term::{Cond, Operator};
use kernel::{Checked, Game, Int, Label, Limits, Player, Winner};

use super::sizes::AboutSizes;
use crate::kinds::argument::reason::{follows, simplified};
use crate::kinds::argument::spell;

/// Past these a tactic is slower than evaluation, and nobody reads the steps.
const MOST_CLASSES: usize = 8;
const MOST_MOVES: usize = 12;
const MOST_EQUATIONS: usize = 12;
/// In the answered positions, counted again for each class.
const MOST_COMPARISONS: usize = 250;
const MOST_STATES: usize = 8;
const MOST_SIZES: usize = 2_000;
/// A part of a second of reasoning.
const STEPS: u64 = 30_000_000;

/// What a class says of the memory.
#[derive(Clone, Copy)]
enum Reading {
    AsWritten,
    /// Each memory has a value that some member has there.
    EachMemory,
    /// The whole memory is that of some member.
    Members,
}

/// `None` if the strategy is large, or draws, or leaves starts open, or needs more than arithmetic.
pub fn argued(
    game: &Game,
    facts: &Facts,
    about: &[AboutSizes],
    limits: &Limits,
) -> Option<Checked> {
    let Evidence::Strategy(strategy) = &facts.evidence else { return None };
    let lost = about.iter().find(|it| it.winner == Winner::Second && it.exact)?;
    let theorem = lost.in_rules(&game.slot_names()[0], MOST_EQUATIONS)?;
    let wins = strategy.claims.iter().all(|claim| claim.goal == Goal::Win);
    if !wins || strategy.classes.len() > MOST_CLASSES || facts.window.end() > MOST_SIZES {
        return None;
    }
    let limits = &Limits { moves: limits.moves.min(STEPS), ..*limits };
    let labels = Some(labels(facts)).filter(|all| all.len() <= MOST_MOVES)?;
    let mut tried = Vec::new();
    let readings = [Reading::AsWritten, Reading::EachMemory, Reading::Members];
    readings.into_iter().flat_map(|it| [(it, false), (it, true)]).find_map(
        |(reading, with_ends)| {
            let class = |index| class(game, facts, strategy, index, reading);
            let safe = (0..strategy.classes.len()).map(class).collect::<Option<Vec<_>>>()?;
            tried.push(Some((safe.clone(), with_ends)).filter(|it| !tried.contains(it))?);
            let mut part = part(game, strategy, &labels, safe, with_ends, limits)?;
            part.positions.as_mut()?.theorem = theorem.clone();
            [false, true].into_iter().find_map(|rounds| {
                let positions = part.positions.as_mut()?;
                if rounds {
                    (positions.rounds, positions.measure) =
                        (true, measure(game, strategy, &positions.safe));
                }
                let proof = Proof::Argument(
                    Argument { for_all: Vec::new(), parts: vec![part.clone()] }.into(),
                );
                crate::opening::check(
                    Certificate::new(&game.to_string(), proof),
                    Some(game),
                    limits,
                )
                .ok()
            })
        },
    )
}

/// Every move that is legal somewhere.
fn labels(facts: &Facts) -> BTreeSet<&Label> {
    let all = (0..facts.window.end()).flat_map(|size| facts.arena.positions(size));
    let edges = all.flat_map(|(_, options)| match options {
        Options::Over(_) => &[][..],
        Options::Moves(edges) => edges,
    });
    edges.map(|edge| facts.arena.label(edge.label)).collect()
}

fn class(
    game: &Game,
    facts: &Facts,
    strategy: &Strategy,
    index: usize,
    reading: Reading,
) -> Option<String> {
    let (Class { sizes, memory, turn, .. }, names) = (&strategy.classes[index], game.slot_names());
    let (pile, period) = (&names[0], strategy.period);
    let mut parts = match *sizes {
        Sizes::Only(size) => vec![format!("{pile} == {size}")],
        Sizes::Residue { residue, from } if from == residue => {
            vec![format!("{pile} % {period} == {residue}")]
        }
        Sizes::Residue { residue, from } => {
            vec![format!("{pile} % {period} == {residue} and {pile} >= {from}")]
        }
    };
    let places =
        (0..facts.window.end()).flat_map(|size| facts.arena.positions(size)).map(|it| it.0);
    let members = places.filter(|place| facts.class_of(*place) == Some(index));
    let members = BTreeSet::from_iter(members.map(|place| &facts.arena.states()[place.state].0));
    let one_of = |name: &str, values: String| format!("{name} in {{{values}}}");
    match reading {
        Reading::AsWritten => parts.extend(memory.iter().map(|it| {
            one_of(&it.name, kernel::comma_separated(it.values.iter().map(Number::to_string)))
        })),
        Reading::EachMemory => parts.extend(names[1..].iter().enumerate().map(|(slot, name)| {
            one_of(
                name,
                kernel::comma_separated(BTreeSet::from_iter(members.iter().map(|it| &it[slot]))),
            )
        })),
        Reading::Members if members.len() > MOST_STATES || names.len() == 1 => return None,
        Reading::Members => {
            let state = |values: &&Vec<Int>| {
                Vec::from_iter(
                    names[1..].iter().zip(*values).map(|(name, it)| format!("{name} == {it}")),
                )
                .join(" and ")
            };
            parts.push(format!("({})", Vec::from_iter(members.iter().map(state)).join(" or ")));
        }
    }
    parts.extend(turn.map(|side| format!("turn == {}", Player::from(side))));
    Some(parts.join(" and "))
}

/// The pile, and then the rank of the class.
fn measure(game: &Game, strategy: &Strategy, safe: &[String]) -> String {
    let pile = game.slot_names().swap_remove(0);
    let Some(most) = strategy.classes.iter().map(|class| class.rank).max().filter(|it| *it > 0)
    else {
        return pile;
    };
    let ranks = strategy
        .classes
        .iter()
        .zip(safe)
        .map(|(class, safe)| format!("if {safe} then {} else ", class.rank));
    format!("{} * {pile} + ({}0)", most + 1, ranks.collect::<String>())
}

/// States conditions on any position, as briefly as it can.
struct Writer<'g> {
    lowering: Lowering<'g>,
    known: Prop,
}

impl Writer<'_> {
    fn brief(&mut self, prop: &Prop) -> Prop {
        let prop = by_residues(&mut self.lowering.terms, prop);
        simplified(&mut self.lowering.terms, &[&self.known], &prop)
    }

    fn text(&self, prop: &Prop) -> String {
        spell::condition(&self.lowering, prop).to_string()
    }

    fn any(&mut self, conditions: &[Cond], at: &State) -> Option<Prop> {
        let each = conditions.iter().map(|it| self.lowering.condition(it, at).ok());
        Some(Prop::any(each.collect::<Option<Vec<_>>>()?))
    }

    fn play(&mut self, label: &Label, at: &State) -> Option<Step> {
        self.lowering
            .play(label.rule, label.values.iter().cloned().map(Sum::from).collect(), at)
            .ok()
    }
}

/// All but the theorem. A strategy needs no class for a game that it has won: `with_ends` adds them.
fn part(
    game: &Game,
    strategy: &Strategy,
    labels: &BTreeSet<&Label>,
    mut safe: Vec<String>,
    with_ends: bool,
    limits: &Limits,
) -> Option<Part> {
    let mut lowering = Lowering::new(game, &[], limits).ok()?;
    let at = lowering.anywhere();
    let (known, ends) = (lowering.is_position(&at).ok()?, lowering.ends(&at).ok()?);
    let mut writer = Writer { lowering, known };
    let read = |safe: &[String]| {
        safe.iter().map(|it| game.read_condition(it, limits).ok()).collect::<Option<Vec<_>>>()
    };
    let steps = labels.iter().map(|label| writer.play(label, &at)).collect::<Option<Vec<_>>>()?;
    let goes_on = ends.over.negated();
    let is_stuck = goes_on.and(&Prop::any(steps.iter().map(|it| it.legal.clone())).negated());

    let elsewhere = writer.any(&read(&safe)?, &at)?.negated();
    for lost in [ends.lost, is_stuck.and(&ends.stuck_loses)] {
        if with_ends
            && !follows(&mut writer.lowering.terms, &[&writer.known, &elsewhere], &lost.negated())
        {
            let lost = writer.brief(&lost);
            safe.push(writer.text(&lost));
        }
    }
    let classes = read(&safe)?;
    let cases = strategy.classes.iter().flat_map(|class| &class.cases).map(|case| &case.reply);
    let openings = strategy.claims.iter().flat_map(|claim| &claim.starts).map(|it| &it.opening);
    let played =
        BTreeSet::from_iter(cases.chain(openings).flatten().filter_map(|it| game.parse_label(it)));
    let (mut replies, mut answered) = (Vec::new(), Vec::new());
    for label in &played {
        let step = writer.play(label, &at)?;
        let works = step.legal.and(&writer.any(&classes, &step.after)?);
        let works = writer.brief(&works);
        replies.push(format!("{} if {}", game.label_text(label), writer.text(&works)));
        answered.push(works);
    }
    let stuck = writer.brief(&is_stuck.and(&ends.stuck_wins));
    let answered = Prop::any([
        writer.brief(&goes_on).and(&Prop::any(answered)),
        writer.brief(&ends.won),
        stuck.clone(),
    ]);
    if answered.sums().len() * safe.len() > MOST_COMPARISONS {
        return None;
    }
    let exits = labels.iter().filter(|_| !ends.stuck_loses.is(true)).map(|it| game.label_text(it));
    let positions = Positions {
        answered: Some(writer.text(&answered)),
        stuck: (!stuck.is(false)).then(|| writer.text(&stuck)),
        exits: exits.collect(),
        measure: game.slot_names().swap_remove(0),
        safe,
        ..Positions::default()
    };
    Some(Part { positions: Some(positions), replies, ..Part::default() })
}

/// Turns `(n - 3) % 13 == 0` into `n % 13 == 3`, so that all guards speak of one remainder.
fn by_residues(terms: &mut Terms, prop: &Prop) -> Prop {
    let remainder = Op::Binary(Operator::Remainder);
    let mut shifted = |sum: &Sum| {
        let [(atom, Int::ONE)] = sum.terms.as_slice() else { return None };
        let Meaning::Apply(op, of) = terms.meaning(*atom).clone() else { return None };
        let (modulus, residue) =
            (of.get(1)?.as_constant().filter(|_| op == remainder)?, -&sum.constant);
        let residue = (&Some(&residue).filter(|it| !it.is_negative() && *it < modulus)?.clone()
            - &of[0].constant)
            .remainder(modulus)?;
        let whole = Sum { constant: Int::ZERO, ..of[0].clone() };
        Some(terms.apply(remainder, vec![whole, of[1].clone()]).equals(&residue.into()))
    };
    match prop {
        Prop::Zero(sum) => shifted(sum).unwrap_or(prop.clone()),
        Prop::NotZero(sum) => shifted(sum).map_or(prop.clone(), |it| it.negated()),
        Prop::NotNegative(_) => prop.clone(),
        Prop::All(parts) => Prop::all(parts.iter().map(|it| by_residues(terms, it))),
        Prop::Any(parts) => Prop::any(parts.iter().map(|it| by_residues(terms, it))),
    }
}
