//! Tells how a strategy fails: the play, move by move, and what follows from it.

use std::fmt::Write;

use kernel::{Game, Player, Winner};

use super::{Fault, LONG_PLAY, Refutation, Smaller};
use crate::english::words::{counted, player};
use crate::read::Strategy;

/// The one sentence that a play ends in.
pub fn sentence(game: &Game, strategy: &Strategy, play: &Refutation) -> String {
    let position = game.position_text(play.moves.last().map_or(&play.start, |(_, left)| left));
    let what = match &play.fault {
        Fault::NoSafeReply => "no reply reaches a safe position".to_string(),
        Fault::Illegal(label) => {
            format!("the prescribed move `{}` is illegal", game.label_text(label))
        }
        Fault::Unsafe(label, left) => {
            format!(
                "the prescribed move `{}` leaves {}, which is not safe",
                game.label_text(label),
                game.position_text(left)
            )
        }
        Fault::NoLine => "no line applies".to_string(),
        Fault::OpponentWins => format!(
            "the game is over, and the opponent wins ({})",
            player(game, strategy.claim.other())
        ),
        Fault::Drawn => "the game is over, in a draw".to_string(),
        Fault::Endless(0) => "play is back at the start, so play never ends".to_string(),
        Fault::Endless(count) => {
            format!("play is back where it was after move {count}, so play never ends")
        }
    };
    format!("At {position}, {what}.")
}

/// `shortest` and `smaller` are as the judgement has them; at least one is there.
pub fn plays(
    game: &Game,
    strategy: &Strategy,
    shortest: Option<&Refutation>,
    smaller: Option<&Smaller>,
) -> String {
    let length = |play: &Refutation| counted(play.moves.len(), "move");
    let (introduction, play) = match (shortest, smaller) {
        (Some(play), None) if play.moves.is_empty() => ("It fails at the start.".to_string(), play),
        (Some(play), None) => {
            (format!("The shortest play that breaks it has {}:", length(play)), play)
        }
        (Some(long), Some(smaller)) => {
            let shown = same_fault(game, strategy, smaller);
            (
                format!(
                    "From the given start, the shortest play that breaks it has {}. {shown}",
                    length(long)
                ),
                &smaller.play,
            )
        }
        (None, Some(smaller)) => {
            let shown = same_fault(game, strategy, smaller);
            (
                format!(
                    "From the given start, the play that breaks it is too large to print. {shown}"
                ),
                &smaller.play,
            )
        }
        (None, None) => return String::new(),
    };
    format!("The strategy fails. {introduction}\n\n{}", moves(game, strategy, play))
}

fn same_fault(game: &Game, strategy: &Strategy, smaller: &Smaller) -> String {
    let won = format!(", which {} can win,", player(game, strategy.claim));
    format!("This smaller start{} shows the same fault:", if smaller.is_won { &won } else { "" })
}

/// For a strategy that is not known to fail from the given start.
pub fn elsewhere(game: &Game, strategy: &Strategy, smaller: &Smaller) -> String {
    let winner = player(game, strategy.claim);
    format!(
        "The strategy fails from this smaller start, which {winner} can win:\n\n{}",
        moves(game, strategy, &smaller.play)
    )
}

fn moves(game: &Game, strategy: &Strategy, play: &Refutation) -> String {
    let mut text = format!("  Start: {}\n", game.position_text(&play.start));
    let skipped = LONG_PLAY / 2..play.moves.len().saturating_sub(LONG_PLAY / 2);
    for (index, (label, left)) in play.moves.iter().enumerate() {
        let mover = player(game, if index % 2 == 0 { Player::First } else { Player::Second });
        if !skipped.contains(&index) {
            _ = writeln!(
                text,
                "  {}. {mover} plays `{}`, leaving {}",
                index + 1,
                game.label_text(label),
                game.position_text(left)
            );
        } else if index == skipped.start {
            text.push_str("  ...\n");
        }
    }
    _ = writeln!(text, "\n{}", sentence(game, strategy, play));
    if let Some(index) = play.free_choice {
        _ = writeln!(
            text,
            "At move {}, {} had several safe moves. No `play` line picks one, so every one must work.",
            index + 1,
            player(game, strategy.claim)
        );
    }
    text
}

/// Whether the claim is right all the same, and the lines that would mend the argument.
pub fn outlook(
    game: &Game,
    strategy: &Strategy,
    winner: Option<Winner>,
    shows_another_start: bool,
    repair: &[String],
) -> String {
    let (claimed, other) = (player(game, strategy.claim), player(game, strategy.claim.other()));
    let from = if shows_another_start { "from the given start, " } else { "" };
    let mut text = match (winner, strategy.claim) {
        (None, _) => "Who really wins from the given start could not be found within the limits.\n"
            .to_string(),
        (Some(Winner::Draw), _) => {
            format!("The claim itself is wrong: {from}the game is a draw.\n")
        }
        (Some(Winner::First), Player::First) | (Some(Winner::Second), Player::Second) => {
            format!("The claim is right all the same: {from}{claimed} wins.\n")
        }
        (Some(_), _) => format!("The claim itself is wrong: {from}{other} wins.\n"),
    };
    if !repair.is_empty() {
        let lines = if repair.len() == 1 { "this line" } else { "these lines" };
        _ = writeln!(text, "The argument holds with {lines} added:\n");
        repair.iter().for_each(|condition| _ = writeln!(text, "  safe if {condition}"));
    }
    text
}
