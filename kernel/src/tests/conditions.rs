//! Conditions and moves that a strategy or a certificate states about a game.

use super::{fault, game};
use crate::{Limits, comma_separated};

const GAME: &str = "pile n\nmove take i in 1..2, j in 1..2: n -= i * j\nmove pass: nothing";

#[test]
fn a_condition_is_one_line() {
    let diagnostic = fault(game(GAME).read_condition("n > 1\nn < 5", &Limits::default()));
    assert!(diagnostic.message.contains("expected nothing more"), "{diagnostic}");
}

#[test]
fn an_if_begins_a_value_only_where_one_is_due() {
    for (text, values, condition) in [
        ("take if n > 1 then 2 else 1, 1 if n > 0", "if n > 1 then 2 else 1, 1", "n > 0"),
        ("pass if n > 1", "", "n > 1"),
    ] {
        let play = game(GAME).read_play(text, &Limits::default()).unwrap();
        assert_eq!(comma_separated(&play.values), values);
        assert_eq!(play.condition.unwrap().to_string(), condition);
    }
}

#[test]
fn a_move_is_given_one_value_for_each_variable() {
    for text in ["take 1", "pass 1"] {
        let diagnostic = fault(game(GAME).read_play(text, &Limits::default()));
        assert!(diagnostic.message.contains("wrong number of values"), "{diagnostic}");
    }
}
