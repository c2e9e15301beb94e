//! True arguments, what is said of them, and what becomes of them under small changes.

use fastrand::Rng;
use serde_json::json;

use super::{Draft, truth};
use crate::certificate::Certificate;
use crate::{Facts, Limits, Player, Position, Value};

pub fn at_most_half() -> Draft {
    let safe = "is_power(n + 1, 2)";
    let part = json!({
        "positions": {"theorem": safe, "safe": [safe], "measure": "n"},
        "replies": ["take n + 1 - floor_power(n + 1, 2)"],
        "steps": [
            {"goal": "move 1 from class 1", "by": ["power_gap n - k + 1, n + 1, 2"]},
            {"goal": "reply 1", "by": ["floor_power_bounds n + 1, 2"]}]});
    Draft::new("pile n; move take k in 1..n / 2: n -= k", &[], json!([part]))
}

pub fn partisan() -> Draft {
    let rules = "pile n; move left if turn == first: n -= 1; \
        move right k in 1..2 if turn == second: n -= k; end if n == 0: previous wins";
    let safe = ["n == 0", "turn == first and n >= 2"];
    let part = json!({
        "positions": {"theorem": "n != 1", "safe": safe, "measure": "n"},
        "replies": ["left if turn == first", "right (if n == 2 then 2 else 1) if turn == second"],
        "steps": []});
    Draft::new(rules, &[], json!([part]))
}

pub fn equal_piles() -> Draft {
    let safe = "h[1] == h[2]";
    let part = json!({
        "positions": {"theorem": safe, "safe": [safe], "measure": "sum(h)"},
        "replies": ["take 1, h[1] - h[2] if h[1] > h[2]", "take 2, h[2] - h[1] if h[2] > h[1]"],
        "steps": []});
    Draft::new("pile h[1..2]; move take i in 1..2, k in 1..h[i]: h[i] -= k", &[], json!([part]))
}

pub fn misere_nim() -> Draft {
    let part =
        json!({"heaps": {"value": "n", "smaller": "v"}, "replies": ["take n - v"], "steps": []});
    Draft::new("heaps n; move take k in 1..n: n -= k; stuck: next wins", &[], json!([part]))
}

/// Splitting a heap of `n` takes `n - 1` moves, however it is done.
pub fn splitting() -> Draft {
    let value = |heap: &str| format!("(if {heap} == 0 then 0 else ({heap} + 1) % 2)");
    let by = [format!("xor_small {}, {}", value("a"), value("n - a"))];
    let part = json!({
        "heaps": {"value": value("n"), "smaller": "v"},
        "replies": ["split 1"],
        "steps": [{"goal": "move 1 from class 1", "by": by}]});
    Draft::new("heaps n; move split a in 1..n - 1: leave a, n - a", &[], json!([part]))
}

/// Any odd number below `2 * K` may be taken.
pub fn odd_amounts() -> Draft {
    let rules = "param K = 3; param S = {2 * j + 1 for j in 0..K - 1}; pile n; assume K >= 1; \
        move take k in S: n -= k";
    let part = json!({
        "positions": {"theorem": "n % 2 == 0", "safe": ["n % 2 == 0"], "measure": "n"},
        "replies": ["take 1"],
        "steps": []});
    Draft::new(rules, &["K"], json!([part]))
}

fn all() -> Vec<Draft> {
    let frozen = ["primes", "for-all", "rounds", "misere", "heaps"].map(Draft::frozen);
    let misere = splitting().with(r#"n - a"]"#, r#"n - a","stuck: next wins"]"#);
    let others = [
        at_most_half(),
        partisan(),
        equal_piles(),
        misere_nim(),
        splitting(),
        misere,
        odd_amounts(),
    ];
    frozen.into_iter().chain(others).collect()
}

#[test]
fn true_arguments_are_accepted() {
    for draft in all() {
        assert!(truth::compare(&draft.accepted()) >= 16, "{draft:?}");
    }
}

/// A number or a sign becomes another, in the rules or in the proof.
fn mutated(random: &mut Rng, text: &str) -> String {
    const KINDS: [&[&str]; 7] = [
        &["0", "1", "2", "3", "4"],
        &[" == ", " != ", " <= ", " >= ", " < ", " > "],
        &[" + ", " - ", " * ", " / ", " % "],
        &[" and ", " or "],
        &[" -= ", " += ", " = ", " /= "],
        &["first", "second"],
        &["next wins", "previous wins", "draw", "first wins"],
    ];
    let places = KINDS.iter().flat_map(|kind| {
        kind.iter().flat_map(move |old| text.match_indices(old).map(move |it| (it, kind)))
    });
    let ((at, old), kind) = random.choice(Vec::from_iter(places)).unwrap();
    let new = random.choice(Vec::from_iter(kind.iter().filter(|it| **it != old))).unwrap();
    format!("{}{new}{}", &text[..at], &text[at + old.len()..])
}

#[test]
fn a_changed_argument_is_rejected_or_true() {
    let (mut random, mut counts) = (Rng::with_seed(5), [0; 2]);
    for draft in all() {
        let mut current = draft.0.clone();
        for _ in 0..200 {
            let changed = mutated(&mut random, &current);
            let Ok(certificate) = Certificate::read(&changed) else { continue };
            let checked = crate::check(certificate, None, &Limits::default());
            counts[usize::from(checked.is_ok())] += 1;
            if let Ok(checked) = checked {
                truth::compare(&checked);
                current = if random.bool() { changed } else { draft.0.clone() };
            }
        }
    }
    assert!(counts[0] > 1500 && counts[1] > 100, "{counts:?}");
}

#[track_caller]
fn assert_says(draft: &Draft, sentences: &str) {
    let text = draft.accepted().to_string();
    assert_eq!(text.rsplit("\n\n").next().unwrap().trim(), sentences);
}

#[test]
fn the_theorem_is_stated() {
    assert_says(
        &Draft::frozen("primes"),
        "The second player wins when `n % 4 == 0`, and the first player otherwise.\n\
         Every start is settled.\nFrom n = 31: the first player wins.",
    );
    assert_says(
        &misere_nim(),
        "The nim value of a heap is `n`. The second player wins when the nim-sum of the values is \
         0, and the first player otherwise, but the other way round if no value is over 1.\n\
         Every start is settled.",
    );
}

#[test]
fn values_that_are_left_open_are_not_called_settled() {
    let all = "For all natural numbers K that `assume` allows:\n";
    let theorem = "second player wins when `n % 2 == 0`, and the first player otherwise.\n";
    let (other, own) = (
        "Nothing is claimed for other values of the params.\n",
        "That leaves open the values that these rules give.\n",
    );
    assert_says(&odd_amounts(), &format!("{all}The {theorem}Every start is settled."));
    let some = odd_amounts().with(r#""replies""#, r#""when":"K > 2","replies""#);
    let (part, open) =
        (format!("{all}If `K > 2`, the {theorem}{other}"), "Not every start is settled.");
    assert_says(&some, &format!("{part}{open}"));
    assert_says(&some.with("K = 3", "K = 2"), &format!("{part}{own}{open}"));
    let negative = odd_amounts().with("K = 3", "K = -1").with("K >= 1", "K != 0");
    assert_says(&negative, &format!("{all}The {theorem}{other}{own}{open}"));
    negative.with("pile n", "pile n = 1").is_rejected("do not settle");
    Draft::frozen("for-all").with("K = 5", "K = 3").is_rejected("do not settle");
}

#[test]
fn only_safe_and_answered_positions_have_values() {
    let value = |name: &str, values: &[i32]| {
        let checked = Draft::frozen(name).accepted();
        let Facts::Argument(facts) = checked.facts() else { unreachable!() };
        let values = values.iter().map(|it| (*it).into()).collect();
        facts.value(&Position { values, turn: Player::First }).unwrap()
    };
    assert_eq!(value("misere", &[2]), Some(Value::Loss));
    assert_eq!(value("misere", &[1]), None);
    assert_eq!(value("for-all", &[1, 0]), Some(Value::Win));
    assert_eq!(value("for-all", &[1, 1]), None);
}
