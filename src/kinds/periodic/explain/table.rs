//! The argument from a table of all positions, for a strategy that is too long to write out.

use kernel::kinds::periodic::certificate::Table;
use kernel::kinds::periodic::{Facts, Place};
use kernel::term::Comparison::{AtLeast, Equal, Less};
use kernel::{Game, Value};

use super::ending::has_idle_move;
use super::theorem::SCANNED;
use crate::document::blocks::{Document, Text, Topic, math, text};
use crate::english::words::{code, emphasis, numbers};

/// How many lost positions are shown, to give a taste of the table.
const EXAMPLES: usize = 12;

pub fn argue(document: &mut Document, game: &Game, table: &Table, facts: &Facts) {
    let pile = &*game.piles[0].name;
    let has_draws =
        table.columns.iter().any(|column| column.drawn.words.iter().any(|word| *word != 0));
    document.heading("The lost positions");
    let mut words =
        text!["This proof rests on a table that marks every position as ", emphasis("lost")];
    words.push(match has_draws {
        true => text![", ", emphasis("drawn"), " or ", emphasis("won")],
        false => text![" or ", emphasis("won")],
    });
    words.push(" for the player to move. The marks repeat");
    words.push(format!(" with period {}", table.period));
    if table.threshold > 0 {
        words.push(text![" for ", math![pile, AtLeast, table.threshold]]);
    }
    words.push(".");
    words.sentence(text![examples(game, table, facts), Topic::Replies]);
    document.paragraph(words);
    document.paragraph(text![
        "The table is not printed here, so the next step is a computer's check and not one for the \
         reader. ",
        code("--emit certificate"),
        " saves the table, and solving the game with ",
        code("--all-cases"),
        " writes out a strategy case by case instead."
    ]);

    document.heading("What was checked");
    let mut checks = vec![
        text!["Where the game is over, the mark is the result that the rules give."],
        text!["From any other lost position, every move leads to a won one."],
        text!["From any other won position, some move leads to a lost one."],
    ];
    if has_draws {
        checks.push(text![
            "From any other drawn position, some move leads to a drawn one, and none to a lost one."
        ]);
    }
    document.list(checks);
    document.paragraph(text![
        "This was checked for every position with ",
        math![pile, Less, facts.window.end()],
        format!(" that can arise, the small piles included. No move takes more than {}", facts.arena.max_step),
        " from a large pile, and from ",
        math![pile, Equal, facts.window.threshold],
        format!(
            " on both the moves and the marks that they lead to repeat with period {}. So the check \
             at any larger size is one that has been made already.",
            facts.window.period
        )
    ]);

    document.heading("Why the marks are right");
    let mut words = text![
        "From a won position we always move to a lost one; the opponent can only hand back a won one."
    ];
    words.sentence(if has_idle_move(facts) {
        "The table also gives each position a whole number, and each of these moves was checked to \
         shrink the pile, or to keep it and lower that number, which is never negative. So the game ends, and it ends in our win."
    } else {
        "Every move shrinks the pile, so the game ends, and it ends in our win."
    });
    if has_draws {
        words.sentence(
            "From a drawn position either player can keep to drawn ones until the other errs, so \
             neither can force a win.",
        );
    }
    document.paragraph(words);
}

fn examples(game: &Game, table: &Table, facts: &Facts) -> Text {
    let places = (0..facts.window.end().min(SCANNED)).flat_map(|size| facts.arena.positions(size));
    let lost =
        places.map(|(place, _)| place).filter(|place| facts.value_at(table, *place) == Value::Loss);
    // With memory a dozen positions would all have the same size or two, and tell nothing.
    let plain = facts.arena.states().len() == 1;
    let is_start = |place: &Place| facts.arena.start(place.size) == Some(*place);
    let sizes: Vec<usize> = lost.filter(is_start).map(|place| place.size).take(EXAMPLES).collect();
    if sizes.len() < 2 {
        return Text::default();
    }
    let which = if plain { "positions" } else { "starting positions" };
    let sizes = text![math![&*game.piles[0].name, Equal], " ", numbers(&sizes, "and")];
    text![format!("The smallest lost {which} are "), sizes, "."]
}
