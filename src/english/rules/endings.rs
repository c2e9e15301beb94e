//! How the game ends, in words.

use kernel::Game;
use kernel::game::{Ending, Outcome};
use kernel::term::Cond;

use crate::document::blocks::{Text, text};
use crate::english::condition::condition;
use crate::english::constants::{conjuncts, decided};
use crate::english::shape::{Shape, tested_for_zero, tested_value};
use crate::english::words::{player, series};

/// `loses`, `wins` or `ends the game in a draw`: what becomes of a player who cannot move.
pub fn fate_when_stuck(game: &Game) -> String {
    match game.stuck {
        Outcome::PreviousWins => "loses".to_string(),
        Outcome::NextWins => "wins".to_string(),
        Outcome::Wins(winner) => format!("ends the game in a win for {}", player(game, winner)),
        Outcome::Draw => "ends the game in a draw".to_string(),
    }
}

pub fn endings(shape: &Shape) -> Text {
    let game = shape.game;
    let can_apply = |ending: &&Ending| {
        conjuncts(&ending.condition).into_iter().all(|part| decided(game, part) != Some(false))
    };
    let endings: Vec<&Ending> = game.endings.iter().filter(can_apply).collect();
    let mut words = Text::default();
    if game.has_scores() {
        words.push("The game ends when the player to move has no move");
        endings.iter().for_each(|it| words.push(text![", or when ", when(shape, &it.condition)]));
        words.push(
            ". The higher total of points wins, and equal totals draw. Each player makes their own \
             total less the other's as great as they can.",
        );
        return words;
    }
    for (index, ending) in endings.iter().enumerate() {
        let opening = if index == 0 { "When " } else { "Otherwise, when " };
        let result = result(game, ending.outcome, endings.len() == 1);
        words.sentence(text![opening, when(shape, &ending.condition), ", ", result, "."]);
    }
    let opening = if endings.is_empty() { "A" } else { "Apart from that, a" };
    words.sentence(format!("{opening} player who cannot move {}.", fate_when_stuck(game)));
    words
}

/// The start may be over already, so it is the player to move whose fate is stated first.
fn result(game: &Game, outcome: Outcome, spell_out: bool) -> String {
    let of_mover = |mine: &str, theirs: &str| match spell_out {
        true => format!("the player to move {mine}; that is, whoever brings this about {theirs}"),
        false => format!("the game ends and the player to move {mine}"),
    };
    match outcome {
        Outcome::PreviousWins => of_mover("has lost", "wins"),
        Outcome::NextWins => of_mover("has won", "loses"),
        Outcome::Wins(winner) => format!("the game ends and {} wins", player(game, winner)),
        Outcome::Draw => "the game ends in a draw".to_string(),
    }
}

fn when(shape: &Shape, whole: &Cond) -> Text {
    let game = shape.game;
    let mut parts = conjuncts(whole);
    parts.retain(|part| decided(game, part).is_none());
    let familiar = |part: &&Cond| {
        if shape.stones().is_some() && tested_for_zero(part) == Some(0) {
            return Some(text!["the pile is empty"]);
        }
        tested_value(part).and_then(|(slot, value)| shape.haul_parity(slot, value)).map(Text::from)
    };
    match (parts.as_slice(), parts.iter().map(familiar).collect::<Option<Vec<Text>>>()) {
        ([_, ..], Some(all)) => series(all, "and"),
        ([only], None) => condition(game, only),
        _ => condition(game, whole),
    }
}
