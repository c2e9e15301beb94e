//! Starts, moves and endings against the reference.

use super::{fault, game, reached, underlined};
use crate::{End, Limit, Limits, Referee, Result, Value};

/// Each move from the start as `LABEL: POSITION`, and the end if the game is over there.
fn opening(text: &str) -> Result<(Vec<String>, Option<End>)> {
    let game = game(text);
    let mut referee = Referee::new(&game, &Limits::default());
    let start = referee.given_start()?.unwrap();
    let (moves, end) = referee.moves(&start)?;
    let mut shown = Vec::new();
    for (label, next) in moves {
        let text = game.label_text(&label);
        let played = referee.play(&start, &game.parse_label(&text).unwrap())?;
        assert_eq!(played.as_ref(), Some(&next));
        shown.push(format!("{text}: {}", game.position_text(&next)));
    }
    Ok((shown, end))
}

fn moves(text: &str) -> Vec<String> {
    opening(text).unwrap().0
}

#[test]
fn effects_happen_at_once() {
    let text =
        "memory m = 1\npile a = 2\npile h[0..2] = 5, 6, 7\nmove go: m = a, a = m, h[a] *= h[m]";
    assert_eq!(moves(text), ["go: a = 1, h = (5, 6, 42), m = 2"]);
}

#[test]
fn each_value_is_tried_once_and_piles_stay_natural() {
    assert_eq!(moves("pile n = 2\nmove t k in {2, 1, 2, 3}: n -= k"), ["t 1: n = 1", "t 2: n = 0"]);
    let text = "pile n = 9\nmove t i in 1..2, j in i + 1..3 if j != 2: n -= i * j\nmove p: nothing";
    assert_eq!(moves(text), ["t 1 3: n = 6", "t 2 3: n = 3", "p: n = 9"]);
}

#[test]
fn values_are_tried_in_rising_order() {
    assert_eq!(moves("pile n = 2\nmove t k in {2, 1}: n -= k"), ["t 1: n = 1", "t 2: n = 0"]);
}

#[test]
fn memory_below_0_does_not_make_a_move_illegal() {
    assert_eq!(moves("pile n = 1\nmemory m in -1..1 = 0\nmove t: m -= 1"), ["t: n = 1, m = -1"]);
    let diagnostic = fault(opening("pile n = 1\nmemory m = 0\nmove t: m -= 1"));
    assert_eq!(diagnostic.message, "`m` would be -1, which is below 0");
}

#[test]
fn an_illegal_move_hides_an_error_but_not_a_limit() {
    for rules in
        ["pile a = 1\npile n = 1\nmove t: a = X, n -= 2", "heaps n = 1\nmove t: leave X, -1"]
    {
        assert!(moves(&rules.replace('X', "n / 0")).is_empty());
        assert_eq!(reached(opening(&rules.replace('X', "9^9^9"))), Some(Limit::Digits));
    }
}

#[test]
fn a_set_param_has_its_own_variables() {
    let text = "param S = {r^2 for r in 1..2}\npile n = 9\nmove t j in {2}, k in S: n -= j * k";
    assert_eq!(moves(text), ["t 2 1: n = 7", "t 2 4: n = 1"]);
}

#[test]
fn a_move_on_heaps_names_the_heap() {
    let text = "heaps n = 1, 3, 0, 3\nmove take k in 2..3: n -= k\nmove cut: leave 1, n - 2";
    let expected = [
        "take 2 from 3: heaps 3, 1, 1",
        "take 3 from 3: heaps 3, 1",
        "cut from 3: heaps 3, 1, 1, 1",
    ];
    assert_eq!(moves(text), expected);
}

#[test]
fn turns_alternate() {
    let text = "pile n = 3\nmove a if turn == first: n -= 1\nmove b if turn != first: n -= 2";
    assert_eq!(moves(text), ["a: n = 2, second player to move"]);
}

#[test]
fn endings_come_in_order_before_moves() {
    let cases = [
        ("", Value::Loss, true),
        ("stuck: next wins", Value::Win, true),
        ("stuck: second wins", Value::Loss, true),
        ("move m: n += 1\nend if n == 0: draw\nend if n >= 0: next wins", Value::Draw, false),
        ("end if n > 0: draw\nend if n == 0: first wins", Value::Win, false),
    ];
    for (rules, value, stuck) in cases {
        let (moves, end) = opening(&format!("pile n = 0\n{rules}")).unwrap();
        assert_eq!((moves.len(), end), (0, Some(End { value, stuck })), "{rules}");
    }
}

#[test]
fn an_error_in_the_rules_names_the_move_and_the_position() {
    let prelude = "pile n = 2\npile h[1..2] = 0\nmemory m in 0..1 = n - 1\n";
    let cases = [
        ("move t k in 1..2: m = k", "m = k", "outside its range 0..1", "in the move `t 2`"),
        ("move t: n = 1, n = 1", "n = 1", "`n` is assigned twice", "in the move `t`"),
        ("move t k in 1..2: h[k] = 1, h[n] = 2", "h[n] = 2", "`h[2]` is assigned twice", "`t 2`"),
        ("move t: n = h[n + 1]", "h[n + 1]", "index 3 is outside `h[1..2]`", "`t`"),
        ("end if is_power(4, m): draw", "is_power(4, m)", "base must be at least 2", "at the"),
    ];
    for (rule, place, reason, context) in cases {
        let diagnostic = fault(opening(&format!("{prelude}{rule}")));
        let help = diagnostic.help.as_deref().unwrap();
        assert_eq!(underlined(&diagnostic), place);
        assert!(diagnostic.message.contains(reason) && help.contains(context), "{diagnostic}");
        assert!(help.ends_with("position n = 2, h = (0, 0), m = 1"), "{diagnostic}");
    }
    assert!(moves(&format!("{prelude}move illegal: m = 5, n -= 3")).is_empty());
}

#[test]
fn a_start_must_be_assumed_and_in_range() {
    let excluded = fault(opening("pile n = 0\nmemory m = n - 1\nassume n >= 1"));
    assert_eq!(excluded.message, "the start n = 0 is excluded by `assume`");
    let negative = fault(opening("pile n = 0\nmemory m = n - 1"));
    assert_eq!(negative.message, "`m` would be -1, which is below 0");
}
