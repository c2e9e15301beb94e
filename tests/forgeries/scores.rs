//! Forged totals, and proofs that would ignore them.

use serde_json::json;

use crate::common::{Run, Scratch, certificate, check_with_both};

const KEEP: &str = "pile n = 3\nmove take k in 1..2: n -= k, gain k";
const ROWS: [&str; 4] =
    ["0: 0 to 0 within 0", "1: 1 to 0 within 1", "2: 2 to 0 within 2", "3: 2 to 1 within 3"];

fn check(rules: &str, rows: &[&str], options: &[&str]) -> Run {
    let proof = json!({"finite-scores": {"positions": rows}});
    check_with_both(certificate(rules, &proof).to_string(), options)
}

fn with_row(at: usize, row: &str) -> Run {
    let mut rows = ROWS;
    rows[at] = row;
    check(KEEP, &rows, &[])
}

#[test]
fn a_lead_is_bounded_from_both_sides() {
    let accepted = check(KEEP, &ROWS, &[]);
    assert!(accepted.success().contains("(the lead is 1, with totals of 2 and 1)"), "{accepted}");
    with_row(3, "3: 3 to 0 within 3").fails(1, "no move gives the mover so great a lead");
    with_row(3, "3: 1 to 2 within 3").fails(1, "this move gives the mover more");
    with_row(3, "3: 3 to 2 within 3").fails(1, "the first best move gives other totals");
    with_row(0, "0: 1 to 1 within 0").fails(1, "no points are left to earn");
}

#[test]
fn play_stays_among_the_rows_and_ends() {
    check(KEEP, &ROWS[1..], &[]).fails(1, "the certificate leaves it out");
    check(KEEP, &ROWS[..3], &[]).fails(1, "do not settle who wins");
    check(KEEP, &[], &[]).fails(1, "nothing is claimed");
    with_row(3, "3: 2 to 1 within 2").fails(1, "the rank does not fall");
    check(&format!("{KEEP}\nmove wait if n == 3: nothing"), &ROWS, &[])
        .fails(1, "the rank does not fall");
}

#[test]
fn rows_are_positions_in_order() {
    with_row(3, ROWS[2]).fails(1, "distinct and in increasing order");
    for row in ["3 0: 2 to 1 within 3", "-3: 2 to 1 within 3", ": 2 to 1 within 3"] {
        with_row(3, row).fails(1, "does not give a position");
    }
    with_row(3, "3: 02 to 1 within 3").fails(2, "a row must read like");
}

#[test]
fn no_other_proof_applies_to_scores() {
    let plain = KEEP.replace(", gain k", "");
    check(&plain, &ROWS, &[]).fails(1, "the game has no scores");
    // Without the gains these rows are right.
    let drawn = json!({"finite": {"positions": ["0: drawn"]}});
    let over = |rules: &str| {
        let rules = format!("{}\nstuck: draw", rules.replace("n = 3", "n = 0"));
        check_with_both(certificate(&rules, &drawn).to_string(), &[])
    };
    over(&plain).success();
    over(KEEP).fails(1, "the game has scores");
}

#[test]
fn the_gains_and_the_order_of_a_list_are_part_of_the_game() {
    let rules = format!("param v = [1, 2]\n{}", KEEP.replace("gain k", "gain v[k]"));
    let scratch = Scratch::new();
    let against = |game: String| check(&rules, &ROWS, &["--game", &scratch.file("a.game", game)]);
    against(rules.replace("[1, 2]", "[1, 1 + 1]")).success();
    against(rules.replace("[1, 2]", "[2, 1]")).fails(1, "for another game");
    against(rules.replace("v[k]", "-v[k]")).fails(1, "for another game");
}
