//! Who wins from the given start, and how to begin.

use kernel::{
    Game, Int, Label, Limits, Player, Position, Referee, Verdict, Winner, comma_separated,
};

use super::moves::glossed;
use super::position::heaps_in_words;
use super::rules::takes_from_a_heap;
use super::shape::Shape;
use super::words::{counted, player, result};
use crate::document::blocks::{Text, math, text};

pub fn verdict(shape: &Shape, verdict: &Verdict) -> Text {
    let game = shape.game;
    let start = start(shape, &verdict.start);
    let mut sentence = text![start.clone(), result(game, verdict.winner, start.is_empty())];
    if let (Some([first, second]), Some(lead)) = (&verdict.totals, verdict.lead()) {
        let name = player(game, Player::First);
        sentence.push(text![format!(": with best play the lead of {name} is "), math![&lead]]);
        return text![sentence, ", with totals of ", math![first], " and ", math![second], "."];
    }
    if let Some(opening) = &verdict.opening {
        if verdict.winner == Winner::Draw {
            sentence.push(format!(", which {} holds", player(game, Player::First)));
        } else {
            sentence.push(",");
        }
        sentence.push(by_playing(shape, opening));
    }
    text![sentence, "."]
}

/// Memory is left out, since the rules say how it starts.
fn start(shape: &Shape, start: &Position) -> String {
    let game = shape.game;
    let piles = game.piles.iter().map(|pile| match &start.values[pile.slots()] {
        [value] if pile.indices.is_none() => format!("{} = {value}", pile.name),
        values => format!("{} = ({})", pile.name, comma_separated(values)),
    });
    match shape.stones() {
        Some(_) => format!("With {} ", counted(&start.values[0], "stone")),
        None if game.heaps.is_some() && start.values.is_empty() => "With no heaps, ".to_string(),
        None if game.heaps.is_some() => format!("From {}, ", heaps_in_words(&start.values)),
        None if game.piles.is_empty() => String::new(),
        None => format!("From {}, ", comma_separated(piles)),
    }
}

fn by_playing(shape: &Shape, label: &Label) -> Text {
    match &label.heap {
        None if shape.by_amount() => text![format!(" by taking {}", label.values[0])],
        Some(heap) if takes_from_a_heap(&shape.game.moves[label.rule]) => {
            text![format!(" by taking {} from a heap of {heap}", label.values[0])]
        }
        Some(heap) => text![" by playing ", glossed(shape, label), fate(shape.game, heap, label)],
        None => text![" by playing ", glossed(shape, label)],
    }
}

/// What becomes of the heap, which the numbers in the name of a move do not show.
fn fate(game: &Game, heap: &Int, label: &Label) -> String {
    let alone = Position { values: vec![heap.clone()], turn: Player::First };
    match Referee::new(game, &Limits::default()).play(&alone, label) {
        Ok(Some(left)) if left.values.is_empty() => format!(" (a heap of {heap} is removed)"),
        Ok(Some(left)) => format!(" (a heap of {heap} becomes {})", heaps_in_words(&left.values)),
        _ => String::new(),
    }
}
