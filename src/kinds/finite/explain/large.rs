//! The proof where there are too many positions to print: what was checked, and how to use it.

use kernel::{Checked, Winner};

use super::{SafePositions, opens};
use crate::document::blocks::{Document, Topic, text};
use crate::english::shape::Shape;
use crate::english::words::{code, counted, emphasis, player, subject};

/// For a table that gives the value of every position.
pub fn by_table(document: &mut Document, shape: &Shape, checked: &Checked, positions: usize) {
    introduce(document);
    document.paragraph(text![
        format!(
            "The certificate has a table of {}, and marks some of them as ",
            counted(positions, "position")
        ),
        emphasis("safe"),
        " to leave to the opponent. The checker has confirmed these facts at each of them:"
    ]);
    document.list(vec![
        text!["Every move leads to an earlier position of the table, so the game ends."],
        text![
            "Where the game is over, the position is safe exactly when the player to move has lost."
        ],
        text!["Otherwise, it is safe exactly when no move leads to a safe position."],
    ]);
    document.paragraph(
        "So a player who leaves a safe position can do so again after any reply, until the game \
         ends in that player's favour.",
    );
    conclude(document, shape, checked);
}

/// For a list of the positions that the strategy can meet.
pub fn by_strategy(
    document: &mut Document,
    shape: &Shape,
    checked: &Checked,
    plan: &SafePositions,
    positions: usize,
) {
    introduce(document);
    document.paragraph(text![
        format!(
            "The certificate lists {}, and marks {} of them as ",
            counted(positions, "position"),
            plan.count
        ),
        emphasis("safe"),
        " to leave to the opponent. The checker has confirmed these facts:"
    ]);
    let result = if plan.wins { "won" } else { "not lost" };
    let mut facts = vec![
        text![format!(
            "If the game is over at a safe position, the player who left it has {result}."
        )],
        text![format!(
            "After any move from a safe position, either the game is over and that player has \
             {result}, or the certificate gives a legal reply that leaves a safe position again."
        )],
    ];
    if plan.wins {
        facts.push(text![
            "The certificate gives these positions numbers that fall with each such move and \
             reply, so the game ends."
        ]);
    }
    document.list(facts);
    conclude(document, shape, checked);
}

fn introduce(document: &mut Document) {
    document.heading("What was checked");
    document.paragraph("This is a proof by computer. It has too many cases to print.");
}

fn conclude(document: &mut Document, shape: &Shape, checked: &Checked) {
    let Some(verdict) = checked.verdict() else { return };
    let (game, second) = (checked.game(), kernel::Player::Second);
    let first = verdict
        .opening
        .as_ref()
        .map(|it| text![opens(shape, it), ", which leaves a safe position."]);
    let opening = match (verdict.winner, first) {
        (Winner::Second, _) => text![format!(
            "The start is safe. {} keeps leaving safe positions, and wins.",
            subject(game, second)
        )],
        (_, None) => text!["The game is over at the start, before any move."],
        (Winner::First, Some(first)) => first,
        (Winner::Draw, Some(first)) => text![
            first,
            format!(
                " But the start is safe too, so {} need not lose either.",
                player(game, second)
            )
        ],
    };
    document.heading("The opening");
    document.paragraph(text![opening, Topic::Openings]);
    document.heading("The later moves");
    document.paragraph(text![
        "To see them, run ",
        code("prove play"),
        " with the same rules and start. It plays either side, and ",
        code("hint"),
        " shows the best move at any turn."
    ]);
}
