//! The rules in words: familiar shapes as a problem would put them, and the rest literally.

mod action;
mod clauses;
mod counters;
mod endings;
mod heaps;
mod supply;

use kernel::game::{Move, Variable};
use kernel::term::{Local, Set};
use kernel::{Game, Player};

use super::constants::constant_members;
use super::moves::all_have_words;
use super::shape::{Shape, can_be_played, is_fixed, may_turn_negative, owner};
use super::words::{agree, code, player, series, spelled, subject};
use crate::document::blocks::{Block, Document, Text, math, text};
use action::action;

pub use endings::fate_when_stuck;
pub use heaps::takes_from_a_heap;

/// `uses_names` says that the proof calls memory by its name, even where it has a meaning in words.
pub fn describe(document: &mut Document, shape: &Shape, uses_names: bool) {
    let game = shape.game;
    let mut words = setting(shape);
    words.sentence(counters::introduce(shape, uses_names));
    let moves = (0..game.moves.len()).filter(|index| can_be_played(game, &game.moves[*index]));
    let moves: Vec<usize> = moves.collect();
    let actions: Vec<Text> = moves.iter().map(|index| action(shape, *index)).collect();
    let mut naming = Text::default();
    match moves.as_slice() {
        [] => {}
        [only] if owner(&game.moves[*only]).is_none() => {
            words.sentence(text!["On each turn a player must ", &actions[0], "."]);
            naming = notation(shape, *only);
        }
        _ if shape.by_amount() => {
            for (index, action) in moves.iter().zip(&actions) {
                let whose = owner(&game.moves[*index]).map(|who| player(game, who));
                words.sentence(text!["A move for ", whose.unwrap_or_default(), " is to ", action]);
                words.push(".");
            }
        }
        _ => {
            words.sentence("On each turn a player must make one of these moves:");
            document.paragraph(std::mem::take(&mut words));
            let listed = |(index, action): (&usize, _)| listed(game, &game.moves[*index], action);
            document.list(moves.iter().zip(&actions).map(listed).collect());
            if game.heaps.is_some() {
                naming = text![
                    "A move is written with ",
                    code("from"),
                    " and the size of its heap at the end."
                ];
            }
        }
    }
    words.sentence(heaps::conventions(game, &actions));
    words.sentence(naming);
    words.sentence(endings::endings(shape));
    document.paragraph(words);
}

/// The rules as they were checked, to hold against the words.
pub fn quote(document: &mut Document, game: &Game) {
    document.heading("The rules, formally");
    document.blocks.push(Block::Code(game.to_string()));
}

fn setting(shape: &Shape) -> Text {
    let game = shape.game;
    let (fixed, moving): (Vec<&Variable>, Vec<&Variable>) =
        game.piles.iter().partition(|pile| is_fixed(game, pile));
    let names = |piles: &[&Variable]| -> Vec<Text> {
        piles.iter().flat_map(|pile| pile.slot_names()).map(|name| math![&*name]).collect()
    };
    let (fixed, moving) = (names(&fixed), names(&moving));
    let (count, all) = (moving.len(), series(moving, "and"));
    let board = match count {
        _ if game.heaps.is_some() => text![" with some heaps of stones"],
        0 => text![],
        1 if shape.stones().is_some() => text![" with a pile of ", all, " stones"],
        1 => text![" with a number ", all],
        _ if shape.has_piles() => {
            text![format!(" with {} piles, of ", spelled(count)), all, " stones"]
        }
        _ => text![" with the numbers ", all],
    };
    let mut words = match &game.players {
        None => text!["Two players take turns", board, "."],
        Some(_) => {
            let (first, second) = (subject(game, Player::First), player(game, Player::Second));
            text![format!("{first} and {second} take turns"), board, format!(". {first} begins.")]
        }
    };
    if shape.stones().is_none() && !shape.has_piles() && may_turn_negative(game) {
        words.sentence(format!("No move may make {} negative.", agree(count, "it", "one of them")));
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

/// `take i k`. A choice that has one value is written as that value.
fn written(game: &Game, rule: &Move) -> Text {
    let choice = |(variable, set): &(Local, Set)| match constant_members(game, set).as_deref() {
        Some([only]) => format!(" {only}"),
        _ => format!(" {}", variable.name),
    };
    code(format!("{}{}", rule.name, rule.choices.iter().map(choice).collect::<String>()))
}

/// How the proof names the only move, unless it can tell the move by what it does.
fn notation(shape: &Shape, index: usize) -> Text {
    let (game, rule) = (shape.game, &shape.game.moves[index]);
    let is_told = all_have_words(shape) || game.heaps.is_some() && takes_from_a_heap(rule);
    if rule.choices.is_empty() || is_told {
        return Text::default();
    }
    let heap = if game.heaps.is_some() { ", followed by the size of the heap" } else { "" };
    text!["A move is written ", written(game, rule), heap, "."]
}

fn listed(game: &Game, rule: &Move, action: &Text) -> Text {
    let only = owner(rule).map(|owner| format!(", for {} only", player(game, owner)));
    text![written(game, rule), only.unwrap_or_default(), ": ", action, "."]
}
