//! Arguments for any number of piles: true ones, forged ones, and mutants against brute force.

use serde_json::json;

use super::{Draft, truth, tuples};
use crate::kinds::argument::plan::Claim;
use crate::{Checked, Evaluator, Facts, Game, Int, Limits, Referee, Value};

fn misere() -> Draft {
    Draft::frozen("piles")
}

/// A stone goes one step down.
fn steps() -> Draft {
    let even = "sum({h[j] for j in 1..N if j % 2 == 0})";
    let piles = json!({
        "totals": [{"total": even, "witness": "p"}],
        "safe": format!("{even} % 2 == 0"),
        "measure": "sum({j * h[j] for j in 1..N})",
    });
    let steps = json!([{"goal": "the shares are sound", "by": ["product_small h[p], p"]}]);
    let rules = "param N = 3; pile h[1..N]; move down i in 2..N: h[i] -= 1, h[i - 1] += 1";
    Draft::new(rules, &["N"], json!([{"piles": piles, "replies": ["down p"], "steps": steps}]))
}

fn one_at_a_time() -> Draft {
    let totals = json!([{"total": "sum(h)", "witness": "p"}]);
    let piles = json!({"totals": totals, "safe": "sum(h) % 2 == 0", "measure": "sum(h)"});
    let rules = "param N = 3; pile h[1..N]; move take i in 1..N: h[i] -= 1";
    Draft::new(rules, &["N"], json!([{"piles": piles, "replies": ["take p"], "steps": []}]))
}

/// Panics on a false claim or an error in the rules, and returns how many positions it compared.
fn compare(checked: &Checked) -> usize {
    let (Facts::Argument(facts), limits) = (checked.facts(), Limits::default()) else { panic!() };
    let (Claim::Totals(totals), mut compared) = (&facts.plans[0].claim, 0) else { panic!() };
    for count in 1..=4 {
        let line = |line: &str| match line.split_once(" = ") {
            Some(("param N", _)) => format!("param N = {count}\n"),
            Some((pile, _)) if pile.starts_with("pile") => format!("{pile}\n"),
            _ => format!("{line}\n"),
        };
        let text = String::from_iter(checked.game().to_string().lines().map(line));
        let Ok(game) = Game::read(&text, &limits) else { continue };
        let (sizes, mut referee) = ([0, 1, 2, 3].map(Int::from), Referee::new(&game, &limits));
        let starts = tuples(&sizes, game.pile_slots()).into_iter();
        let starts = Vec::from_iter(starts.filter_map(|it| referee.start(&it).unwrap()));
        let safe = game.read_condition(&totals.safe.to_string(), &limits).unwrap();
        let mut evaluator = Evaluator::new(&game.source, &limits);
        for (at, value) in truth::solve(&game, &starts) {
            evaluator.enter(&at.values, at.turn).unwrap();
            let said = if evaluator.truth(&safe).unwrap() { Value::Loss } else { Value::Win };
            assert_eq!(said, value, "at {at:?} in\n{game}\n{checked}");
            compared += 1;
        }
    }
    compared
}

#[test]
fn true_ones_agree_with_brute_force() {
    for draft in [misere(), steps(), one_at_a_time()] {
        let checked = draft.accepted();
        assert!(checked.settles_all_starts() && compare(&checked) >= 340, "{checked}");
    }
}

#[test]
fn no_mutant_proves_a_falsehood() {
    let mut accepted = 0;
    for Draft(text) in [misere(), steps(), one_at_a_time()] {
        for (at, old) in text.char_indices().filter(|it| !text[..it.0].ends_with("\"version\":")) {
            let news: &[&str] = match old {
                '0'..='2' => &["0", "1", "2", "N"],
                'N' => &["2", "(N - 1)", "(N + 1)"],
                '+' | '-' if text[..at].ends_with(' ') => &["+", "-"],
                '>' | '<' => &["<", ">"],
                _ => &[],
            };
            for new in news.iter().filter(|it| !it.starts_with(old)) {
                let mutant = Draft(format!("{}{new}{}", &text[..at], &text[at + 1..]));
                if let Ok(checked) = mutant.check_within(&Limits::default()) {
                    accepted += usize::from(compare(&checked) > 0);
                }
            }
        }
    }
    assert!(accepted >= 5, "{accepted}");
}

#[test]
fn a_theorem_that_fails_for_one_number_of_piles() {
    for count in [0, 1, 2, 1000] {
        let safe = format!("sum(h) % 2 == 0 and N != {count}");
        one_at_a_time().with("sum(h) % 2 == 0", &safe).fails_at("reply 1");
        let barred = format!("i in 1..N if N != {count}:");
        let barred = one_at_a_time().with("i in 1..N:", &barred);
        // With no piles there is no move to bar.
        if count == 0 { drop(barred.accepted()) } else { barred.fails_at("reply 1") }
    }
    one_at_a_time().with("i in 1..N", "i in 2..N").fails_at("reply 1");
    one_at_a_time().with("i in 1..N", "i in 1..N - 1").fails_at("reply 1");
}

#[test]
fn a_false_fact() {
    let fact = |new: &str| misere().with("sum(h) >= 1 or xor(h) == 0", new);
    fact("sum(h) >= 1").fails_at("no piles");
    fact("sum(h) != 1").fails_at("one more pile");
    fact("sum(h) != 1000").fails_at("one more pile");
    fact("h[1] == 0").is_rejected("`h[1]`");
}

#[test]
fn a_total_that_is_not_one_share_for_each_pile() {
    for (total, blamed) in [
        ("sum({h[j] for j in 2..N})", "2..N"),
        ("sum({h[j] for j in 1..3})", "1..3"),
        ("sum({h[1] for j in 1..N})", "`h[1]`"),
        ("sum({h[x] for x in h})", "`h[x]`"),
        ("sum({size(h) for x in h})", "`size(h)`"),
        ("max(h)", "`max(h)`"),
    ] {
        one_at_a_time().with("sum(h)", total).is_rejected(blamed);
    }
    for share in ["x - 2", "x + 0 * (1 / x)"] {
        let total = format!("sum({{{share} for x in h}})");
        one_at_a_time().with("sum(h)", &total).fails_at("the shares are sound");
    }
    one_at_a_time().with("sum(h) % 2", "(sum(h) + h[1]) % 2").is_rejected("`h[1]`");
    one_at_a_time().with("sum(h) % 2", "xor(h) % 2").is_rejected("`xor(h)`");
}

#[test]
fn a_move_that_is_in_error() {
    steps().with("i in 2..N", "i in 1..N").fails_at("move 1 is sound");
    steps().with("h[i - 1] += 1", "h[2] += 1").fails_at("move 1 is sound");
    let with_rule =
        |rule: &str| one_at_a_time().with("h[i] -= 1", &format!("h[i] -= 1\",\"{rule}"));
    with_rule("move outside: h[N + 1] = -1").fails_at("move 2 is sound");
    with_rule("end if max(h) < 0: draw").fails_at("the end");
    with_rule("end if 7 in h: draw").is_rejected("`h`");
}

#[test]
fn play_that_need_not_end() {
    steps().with("j * h[j]", "h[j]").fails_at("move 1 falls");
    one_at_a_time().with(r#""measure":"sum(h)""#, r#""measure":"xor(h)""#).is_rejected("`xor(h)`");
}

#[test]
fn a_witness_of_a_total_that_may_be_0() {
    misere().with(" and sum(h) >= 1", "").fails_at("reply 3");
    misere()
        .with(r#""exits":["take c, 1"]"#, r#""exits":["take b, 1"]"#)
        .fails_at("some move is legal");
    misere()
        .with(r#""stuck":"sum(h) == 0""#, r#""stuck":"sum(h) <= 2""#)
        .fails_at("move 1 is barred");
    misere().with("next wins", "previous wins").fails_at("some reply applies");
}

#[test]
fn a_claim_for_another_sort_of_game() {
    one_at_a_time().with(r#"["N"]"#, "[]").is_rejected("not a free param");
    one_at_a_time().with("pile h", r#"pile n","pile h"#).is_rejected("`N` cannot take every value");
    let positions = json!({"theorem": "0 == 0", "safe": ["0 == 0"], "measure": "0"});
    let part = json!([{"positions": positions, "replies": [], "steps": []}]);
    Draft::new("param N = 1; pile h[1..N]", &["N"], part)
        .is_rejected("`N` cannot take every value");
}
