//! The rules in words: familiar shapes as a problem would put them, and the rest literally.

use super::document::{Block, Document, Text, math, text};
use super::formula::{
    condition, constant, constant_members, element, membership, number, property,
};
use super::shape::{
    Meaning, Shape, assignments, guards, is_choice, is_fixed, owner, tested_for_zero,
};
use super::words::{agree, code, counted, numbers, player, series, subject};
use crate::rules::expr::{Cond, Node, Num, Operator, Set};
use crate::rules::game::{Effect, Ending, Move, Outcome, Target, Variable};
use crate::rules::{Game, Int, Player};

pub fn describe(document: &mut Document, shape: &Shape) {
    let game = shape.game;
    let mut words = setting(shape);
    game.memory.iter().for_each(|variable| words.sentence(memory(shape, variable)));
    if let [rule] = game.moves.as_slice()
        && owner(rule).is_none()
    {
        words.sentence(text!["On each turn a player must ", action(shape, 0), "."]);
    } else if !game.moves.is_empty() {
        words.sentence("On each turn a player must make one of these moves:");
        document.paragraph(std::mem::take(&mut words));
        document.list((0..game.moves.len()).map(|rule| listed_move(shape, rule)).collect());
    }
    words.sentence(endings(shape));
    document.paragraph(words);
}

/// The rules as they were checked, to hold against the words.
pub fn quote(document: &mut Document, game: &Game) {
    document.heading("The rules, formally");
    document.blocks.push(Block::Code(game.to_string()));
}

/// `loses`, `wins` or `ends the game in a draw`: what becomes of a player who cannot move.
pub fn fate_when_stuck(game: &Game) -> String {
    match game.stuck {
        Outcome::PreviousWins => "loses".to_string(),
        Outcome::NextWins => "wins".to_string(),
        Outcome::Wins(winner) => format!("ends the game, and {} wins", player(game, winner)),
        Outcome::Draw => "ends the game in a draw".to_string(),
    }
}

fn setting(shape: &Shape) -> Text {
    let game = shape.game;
    let (fixed, moving): (Vec<&Variable>, Vec<&Variable>) =
        game.piles.iter().partition(|pile| is_fixed(game, pile));
    let names = |piles: &[&Variable]| -> Vec<Text> {
        piles.iter().flat_map(|pile| pile.slot_names()).map(|name| math![&*name]).collect()
    };
    let (fixed, moving) = (names(&fixed), names(&moving));
    let board = match (shape.stones(), &game.heaps, moving.len()) {
        (Some(pile), ..) => text![" with a pile of ", math![pile], " stones"],
        (_, Some(heaps), _) => text![
            " with heaps of stones, acting on one heap at a time; call its size ",
            math![&*heaps.name]
        ],
        (.., 0) => text![],
        (.., 1) => text![" with a number ", series(moving.clone(), "and")],
        _ => text![" with the numbers ", series(moving.clone(), "and")],
    };
    let mut words = match &game.players {
        None => text!["Two players take turns", board, "."],
        Some(_) => {
            let (first, second) = (subject(game, Player::First), player(game, Player::Second));
            text![format!("{first} and {second} take turns"), board, format!(". {first} begins.")]
        }
    };
    if shape.stones().is_none() && !moving.is_empty() {
        let which = if moving.len() == 1 { "it" } else { "one of them" };
        words.sentence(format!("No move may make {which} negative."));
    }
    if !fixed.is_empty() {
        let (noun, verb) = if fixed.len() == 1 { ("number", "is") } else { ("numbers", "are") };
        words.sentence(text![
            format!("The {noun} "),
            series(fixed, "and"),
            format!(" {verb} fixed.")
        ]);
    }
    words
}

fn memory(shape: &Shape, variable: &Variable) -> Text {
    let name = math![&*variable.name];
    let stones = |who: &str, modulus: &Int| {
        let taken =
            format!(" for the number of stones that {who} has taken so far, modulo {modulus}.");
        text!["Write ", &name, taken]
    };
    let mentioned = || {
        let moves = shape.game.moves.iter().enumerate().any(|(index, rule)| {
            let mut parts = guards(rule).into_iter().filter(|part| !is_spoken(shape, index, part));
            let reads = |node: Node| node.reads_slot(|slot| slot == variable.slot);
            parts.any(|part| reads(Node::Cond(part)))
                || rule
                    .expressions()
                    .into_iter()
                    .any(|node| !matches!(node, Node::Cond(_)) && reads(node))
        });
        let game = shape.game;
        let conditions = game.endings.iter().map(|ending| &ending.condition);
        let mut conditions = conditions.chain(game.assumptions.iter().map(|(assumed, _)| assumed));
        moves || conditions.any(|part| Node::Cond(part).reads_slot(|slot| slot == variable.slot))
    };
    match shape.meaning(variable.slot) {
        Some(Meaning::LastTake | Meaning::Spent(_)) if !mentioned() => Text::default(),
        Some(Meaning::LastTake) => {
            text!["Write ", name, " for the amount that the last move took, or 0 at the start."]
        }
        Some(Meaning::Spent(rule)) => {
            let rule = code(&shape.game.moves[*rule].name);
            text!["Let ", name, " be 0 until ", rule, " has been played, and 1 afterwards."]
        }
        Some(Meaning::Haul { of_mover: true, modulus }) => stones("the player to move", modulus),
        Some(Meaning::Haul { of_mover: false, modulus }) => stones("the waiting player", modulus),
        None => {
            let start = series(variable.start.iter().map(number), "and");
            let names = variable.slot_names();
            match names.as_slice() {
                [name] => text!["A counter ", math![&**name], " starts at ", start, "."],
                [first, .., last] => {
                    text![
                        "Counters ",
                        math![&**first],
                        " to ",
                        math![&**last],
                        if variable.start.len() == 1 { " each start at " } else { " start at " },
                        start,
                        "."
                    ]
                }
                [] => Text::default(),
            }
        }
    }
}

fn listed_move(shape: &Shape, index: usize) -> Text {
    let rule = &shape.game.moves[index];
    if let Some(owner) = owner(rule).filter(|_| shape.by_amount()) {
        return text![subject(shape.game, owner), " may ", action(shape, index), "."];
    }
    let choices = rule.choices.iter().map(|(variable, _)| format!(" {}", variable.name));
    let label = code(format!("{}{}", rule.name, choices.collect::<String>()));
    let only = owner(rule).map(|owner| format!(", for {} only", player(shape.game, owner)));
    text![label, only.unwrap_or_default(), ": ", action(shape, index), "."]
}

/// Whether the condition has its own words, apart from the list of provisos.
fn is_spoken(shape: &Shape, index: usize, part: &Cond) -> bool {
    let rule = &shape.game.moves[index];
    shape.forbids_repeat(part)
        || shape.allows_once(index, part)
        || matches!(part, Cond::Turn(turn) if Some(*turn) == owner(rule))
}

/// `take 1 to 5 stones, but not the amount that the opponent just took`.
fn action(shape: &Shape, index: usize) -> Text {
    let (game, rule) = (shape.game, &shape.game.moves[index]);
    let (spoken, provisos): (Vec<&Cond>, Vec<&Cond>) =
        guards(rule).into_iter().partition(|part| is_spoken(shape, index, part));
    let updates: Vec<Text> =
        rule.effects.iter().filter_map(|effect| update(shape, effect)).collect();
    let plain = provisos.is_empty() && updates.is_empty() && shape.by_amount();
    let amounts = rule.choices.first().filter(|_| plain).and_then(|(_, set)| amounts(game, set));
    let kinds = kinds_of_amount(shape, rule, &provisos).filter(|_| updates.is_empty());
    let provisos = if kinds.is_some() { Vec::new() } else { provisos };
    let mut words = match amounts.or(kinds) {
        Some(amounts) => text!["take ", amounts],
        None => literal_action(shape, rule, updates),
    };
    if spoken.iter().any(|part| shape.forbids_repeat(part)) {
        words.push(", but not the amount that the opponent just took");
    }
    if !provisos.is_empty() {
        let provisos = provisos.into_iter().map(|part| condition(game, part));
        words.push(text![", provided that ", Text::join(provisos, ", and that ")]);
    }
    if spoken.iter().any(|part| shape.allows_once(index, part)) {
        words.push("; once either player has done so, neither may do it again");
    }
    words
}

/// `a positive number of stones that is a prime or a perfect square`, for `k in 1..n if` such tests.
fn kinds_of_amount(shape: &Shape, rule: &Move, provisos: &[&Cond]) -> Option<Text> {
    let ([(_, Set::Range(low, high))], [proviso]) = (&rule.choices[..], provisos) else {
        return None;
    };
    let any_amount = constant(low) == Some(&Int::ONE) && matches!(**high, Num::Variable(_, 0));
    let tests = match proviso {
        Cond::Or(any) => any.as_slice(),
        single => std::slice::from_ref(*single),
    };
    let kind = |test| property(test).filter(|(value, _)| is_choice(value)).map(|(_, words)| words);
    let kinds: Vec<Text> = tests.iter().map(kind).collect::<Option<_>>()?;
    (any_amount && shape.by_amount())
        .then(|| text!["a positive number of stones that is ", series(kinds, "or")])
}

/// `1 to 5 stones` or `1, 3 or 4 stones`.
fn amounts(game: &Game, set: &Set) -> Option<Text> {
    let amounts = constant_members(game, set)?;
    Some(match amounts.as_slice() {
        [] => return None,
        [only] => counted(only, "stone").into(),
        [low, _, .., high] if &(high - low) + &Int::ONE == amounts.len().into() => {
            text![math![low], " to ", math![high], " stones"]
        }
        _ => text![numbers(&amounts, "or"), " stones"],
    })
}

fn literal_action(shape: &Shape, rule: &Move, mut updates: Vec<Text>) -> Text {
    let choices = rule
        .choices
        .iter()
        .map(|(variable, set)| text![math![&*variable.name], " is ", membership(shape.game, set)]);
    let taken = shape.stones().map(|_| assignments(rule, 0)).unwrap_or_default();
    let takes = taken.into_iter().map(|(_, amount)| match constant(amount) {
        Some(amount) => text!["take ", counted(amount, "stone")],
        None if matches!(amount, Num::Fold(..) | Num::Call(..)) => {
            text!["take as many stones as ", number(amount)]
        }
        None => text!["take ", number(amount), " stones"],
    });
    let at_once = if updates.len() + takes.len() > 1 && reads_what_it_changes(rule) {
        " (all from the values before the move)"
    } else {
        ""
    };
    updates.splice(0..0, takes);
    if updates.is_empty() {
        updates.push(text![if shape.stones().is_some() {
            "take nothing"
        } else {
            "change nothing"
        }]);
    }
    let choices =
        if rule.choices.is_empty() { text![] } else { text![", where ", series(choices, "and")] };
    text![series(updates, "and"), at_once, choices]
}

/// Whether the order of the effects could be thought to matter.
fn reads_what_it_changes(rule: &Move) -> bool {
    rule.effects.iter().any(|effect| match effect {
        Effect::Assign { target, value, .. } => Node::Num(value)
            .reads_slot(|slot| slot != target.first_slot() && !assignments(rule, slot).is_empty()),
        Effect::Leave(_) => false,
    })
}

/// An effect, unless it is the taking of stones or keeps a memory whose meaning has been told.
fn update(shape: &Shape, effect: &Effect) -> Option<Text> {
    let (target, operator, value) = match effect {
        Effect::Leave(sizes) => {
            let heaps = agree(
                sizes.len(),
                "replace a heap by one of size ",
                "replace a heap by heaps of sizes ",
            );
            return Some(text![heaps, series(sizes.iter().map(number), "and")]);
        }
        Effect::Assign { target, operator, value, .. } => (target, operator, number(value)),
    };
    let slot = target.first_slot();
    if slot == 0 && shape.stones().is_some() || shape.meaning(slot).is_some() {
        return None;
    }
    let target = match target {
        Target::Variable(name, _) => math![&**name],
        Target::Element(array, index) => element(&array.name, index)
            .map_or_else(|| code(format!("{}[{index}]", array.name)), |name| math![name]),
    };
    Some(match operator {
        None => text!["set ", target, " to ", value],
        Some(Operator::Add) => text!["add ", value, " to ", target],
        Some(Operator::Subtract) if shape.game.heaps.is_some() => {
            text!["take ", value, " from a heap"]
        }
        Some(Operator::Subtract) => text!["subtract ", value, " from ", target],
        Some(Operator::Multiply) => text!["multiply ", target, " by ", value],
        Some(_) => text!["do ", code(effect)],
    })
}

fn endings(shape: &Shape) -> Text {
    let game = shape.game;
    let mut words = Text::default();
    for (index, ending) in game.endings.iter().enumerate() {
        words.sentence(ending_rule(shape, ending, index == 0));
    }
    if game.heaps.is_some() {
        words.sentence("Empty heaps are dropped, and no size may be negative.");
    }
    let opening = if game.endings.is_empty() { "A" } else { "Apart from that, a" };
    words.sentence(format!("{opening} player who cannot move {}.", fate_when_stuck(game)));
    words
}

fn ending_rule(shape: &Shape, ending: &Ending, is_first: bool) -> Text {
    let game = shape.game;
    let result = match ending.outcome {
        Outcome::PreviousWins => " and the player to move loses".to_string(),
        Outcome::NextWins => " and the player to move wins".to_string(),
        Outcome::Wins(winner) => format!(" and {} wins", player(game, winner)),
        Outcome::Draw => " in a draw".to_string(),
    };
    let empty = shape.stones().is_some() && tested_for_zero(&ending.condition) == Some(0);
    let when = if empty { text!["the pile is empty"] } else { condition(game, &ending.condition) };
    text![if is_first { "When " } else { "Otherwise, when " }, when, ", the game ends", result, "."]
}
