//! One move, as what a player must do.

use kernel::game::{Effect, Move, Target};
use kernel::term::{Cond, Node, Num, Operator};

use super::clauses::{Clauses, choice, stones};
use super::{heaps, supply};
use crate::document::blocks::{Text, math, text};
use crate::english::condition::condition;
use crate::english::constants::decided;
use crate::english::formula::{element, number};
use crate::english::shape::{Shape, assignments, guards, owner};
use crate::english::words::{self, code, series};

/// Whether the condition has its own words, apart from the list of provisos, or needs none.
pub fn is_spoken(shape: &Shape, index: usize, part: &Cond) -> bool {
    let rule = &shape.game.moves[index];
    shape.forbids_repeat(part)
        || shape.allows_once(index, part)
        || decided(shape.game, part) == Some(true)
        || matches!(part, Cond::Turn(turn) if Some(*turn) == owner(rule))
}

/// `take 1 to 5 stones, but not the amount that the opponent just took`.
pub fn action(shape: &Shape, index: usize) -> Text {
    let (game, rule) = (shape.game, &shape.game.moves[index]);
    let (spoken, provisos): (Vec<&Cond>, Vec<&Cond>) =
        guards(rule).into_iter().partition(|part| is_spoken(shape, index, part));
    let choices = rule.choices.iter().map(|(variable, set)| (variable, set.clone())).collect();
    let mut clauses = Clauses { choices, provisos };
    clauses.narrow(game);
    let mut words = match game.heaps {
        Some(_) if !gain_names_a_choice(shape, rule) => heaps::familiar(game, rule, &mut clauses),
        _ => None,
    }
    .unwrap_or_else(|| effects(shape, rule, &mut clauses));
    if !clauses.choices.is_empty() {
        let choices = clauses.choices.iter().map(|(variable, set)| choice(game, variable, set));
        words.push(text![", where ", words::clauses(choices)]);
    }
    if spoken.iter().any(|part| shape.forbids_repeat(part)) {
        words.push(", but not the amount that the opponent just took");
    }
    let limits = supply::limits(shape, rule, &clauses);
    let provisos = clauses.provisos.iter().copied().chain(&limits);
    let provisos = Vec::from_iter(provisos.map(|part| condition(game, part)));
    if !provisos.is_empty() {
        words.push(text![", provided that ", Text::join(provisos, ", and that ")]);
    }
    if spoken.iter().any(|part| shape.allows_once(index, part)) {
        words.push(match owner(rule) {
            Some(_) => "; this may be done only once",
            None => "; once either player has done so, neither may do it again",
        });
    }
    match &rule.gain {
        Some(_) if keeps_the_stones(shape, rule) => words.push("; each stone taken earns a point"),
        Some(gain) => words.push(text!["; the player's points for this are ", number(gain)]),
        None => {}
    }
    words
}

fn keeps_the_stones(shape: &Shape, rule: &Move) -> bool {
    shape.takes_its_choice(rule) && matches!(rule.gain, Some(Num::Local(_)))
}

/// Whether the words for the gain need a choice's name, which familiar phrases leave out.
fn gain_names_a_choice(shape: &Shape, rule: &Move) -> bool {
    let reads_choice = |gain: &Num| Node::Num(gain).reads_local(|_| true);
    rule.gain.as_ref().is_some_and(reads_choice) && !keeps_the_stones(shape, rule)
}

/// Everything that the move changes.
fn effects(shape: &Shape, rule: &Move, clauses: &mut Clauses) -> Text {
    let mut updates = updates(shape, rule);
    let is_familiar = !gain_names_a_choice(shape, rule);
    if updates.is_empty()
        && is_familiar
        && shape.by_amount()
        && let Some(amount) = clauses.amount(shape.game)
    {
        return text!["take ", amount];
    }
    let taken = shape.stones().map(|_| assignments(rule, 0)).unwrap_or_default();
    let amounts =
        match (is_familiar && shape.takes_its_choice(rule)).then(|| clauses.any_amount()).flatten()
        {
            Some(any) => vec![any],
            None => taken.into_iter().map(|(_, amount)| stones(amount)).collect(),
        };
    updates.splice(0..0, amounts.into_iter().map(|amount| text!["take ", amount]));
    match updates.len() {
        0 if shape.stones().is_some() || shape.has_piles() => text!["take nothing"],
        0 => text!["change nothing"],
        2.. if reads_what_it_changes(shape, rule) => {
            text![words::clauses(updates), " (all from the values before the move)"]
        }
        _ => words::clauses(updates),
    }
}

/// Whether the order of the effects could be thought to matter.
fn reads_what_it_changes(shape: &Shape, rule: &Move) -> bool {
    rule.effects.iter().any(|effect| match effect {
        Effect::Assign { target, .. } if is_handed_over(shape, target) => false,
        Effect::Assign { target, value, .. } => {
            let changes =
                |slot| assignments(rule, slot).len() > usize::from(slot == target.first_slot());
            Node::Num(value).reads_slot(changes)
                || matches!(target, Target::Element(_, index) if Node::Num(index).reads_slot(changes))
        }
        Effect::Leave(_) => false,
    })
}

/// Whether assigning to this only gives the next player's own counter its new name.
fn is_handed_over(shape: &Shape, target: &Target) -> bool {
    shape.own_counters().is_some_and(|[mine, _]| mine.slot == target.first_slot())
}

/// The effects, but for taking from the only pile and keeping up a memory whose meaning has been
/// told. Neighbours that take the same from several piles are told as one.
fn updates(shape: &Shape, rule: &Move) -> Vec<Text> {
    let is_told = |effect: &&Effect| match effect {
        Effect::Assign { target, .. } => {
            let slot = target.first_slot();
            slot == 0 && shape.stones().is_some()
                || shape.meaning(slot).is_some()
                || is_handed_over(shape, target)
        }
        Effect::Leave(_) => false,
    };
    let effects: Vec<&Effect> = rule.effects.iter().filter(|effect| !is_told(effect)).collect();
    let taking = |effect: &Effect| match effect {
        Effect::Assign { target, operator: Some(Operator::Subtract), value, .. }
            if shape.has_piles() && target.first_slot() < shape.game.pile_slots() =>
        {
            Some((stones(value), place(target)))
        }
        _ => None,
    };
    let alike = |one: &&Effect, other: &&Effect| {
        taking(one).zip(taking(other)).is_some_and(|(one, other)| one.0 == other.0)
    };
    let told = |group: &[&Effect]| match taking(group[0]) {
        Some((amount, _)) => {
            let piles = group.iter().filter_map(|effect| Some(taking(effect)?.1));
            let from = if group.len() == 1 { " from pile " } else { " from each of the piles " };
            text!["take ", amount, from, series(piles, "and")]
        }
        None => update(shape, group[0]),
    };
    effects.chunk_by(alike).map(told).collect()
}

fn place(target: &Target) -> Text {
    match target {
        Target::Variable(name, _) => math![&**name],
        Target::Element(array, index) => element(&array.name, index)
            .map_or_else(|| code(format!("{}[{index}]", array.name)), |name| math![name]),
    }
}

fn update(shape: &Shape, effect: &Effect) -> Text {
    let (target, operator, value) = match effect {
        Effect::Leave(sizes) => return heaps::replacement(sizes),
        Effect::Assign { target, operator, value, .. } => (target, operator, value),
    };
    if shape.game.heaps.is_some() && *operator == Some(Operator::Subtract) {
        return text!["take ", stones(value), " from a heap"];
    }
    if shape.own_counters().is_some_and(|[_, theirs]| theirs.slot == target.first_slot()) {
        return text!["set the mover's own counter to ", number(value)];
    }
    let (target, value) = (place(target), number(value));
    match operator {
        None => text!["set ", target, " to ", value],
        Some(Operator::Add) => text!["add ", value, " to ", target],
        Some(Operator::Subtract) => text!["subtract ", value, " from ", target],
        Some(Operator::Multiply) => text!["multiply ", target, " by ", value],
        Some(Operator::Divide) => text!["divide ", target, " by ", value, ", rounding down"],
        Some(_) => text!["do ", code(effect)],
    }
}
