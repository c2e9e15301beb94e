//! Forged nim values.

use serde_json::json;

use crate::common::{Run, certificate, check_with_both};

const KAYLES: &str = "heaps n = 6, 2, 1\nmove knock k in 1..2, a in 0..n - k: leave a, n - k - a";

/// The first nim values of Kayles: A002186 in the OEIS.
const KAYLES_VALUES: [u16; 13] = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4];

fn check(rules: &str, values: &str) -> Run {
    check_with_both(certificate(rules, &json!({"grundy": {"values": [values]}})).to_string(), &[])
}

fn line(values: &[u16]) -> String {
    Vec::from_iter(values.iter().map(u16::to_string)).join(" ")
}

#[test]
fn every_wrong_value_is_rejected_at_its_heap() {
    let run = check(KAYLES, &line(&KAYLES_VALUES));
    assert!(run.success().contains("the second player wins"), "{run}");
    for (heap, right) in KAYLES_VALUES.into_iter().enumerate() {
        for wrong in [0, right + 1, u16::MAX].into_iter().filter(|wrong| *wrong != right) {
            let mut values = KAYLES_VALUES;
            values[heap] = wrong;
            let why = if wrong < right { "a move reaches the same" } else { "" };
            check(KAYLES, &line(&values))
                .fails(1, &format!("heap {heap}: its value is wrong: {why}"));
        }
    }
}

#[test]
fn the_values_must_reach_the_start() {
    check(KAYLES, &line(&KAYLES_VALUES[..6])).fails(1, "do not settle who wins");
    let far = KAYLES.replace("6, 2, 1", "2^64 + 1");
    check(&far, &line(&KAYLES_VALUES)).fails(1, "do not settle who wins");
    let empty = certificate(KAYLES, &json!({"grundy": {"values": []}}));
    check_with_both(empty.to_string(), &[]).fails(1, "nothing is claimed");
}

#[test]
fn nim_values_need_impartial_normal_play_on_shrinking_heaps() {
    let nim = "heaps n = 1\nmove take: n -= 1";
    check(nim, "0 1").success();
    for (addition, reason) in [
        ("stuck: next wins", "who cannot move does not lose"),
        ("stuck: draw", "who cannot move does not lose"),
        ("stuck: second wins", "tell the two players apart"),
        ("move extra if turn == second: n += 1", "tell the two players apart"),
        ("move extra: leave if turn == first then 0 else 1", "tell the two players apart"),
        ("move pass: nothing", "does not shrink the heap"),
        ("move copy: leave n, n", "does not shrink the heap"),
        ("move grow: n += 2^64", "does not shrink the heap"),
    ] {
        check(&format!("{nim}\n{addition}"), "0 1").fails(1, reason);
    }
    check(&nim.replace("heaps", "pile"), "0 1").fails(1, "not played on heaps");
}

#[test]
fn a_value_has_one_spelling() {
    for values in ["", "0  1", "0 1 ", "0 01", "0 +1", "-0 1", "0 65537", "0,1", "0\n1"] {
        check("heaps n = 1\nmove take: n -= 1", values).fails(2, "one space apart");
    }
}

#[test]
fn a_wrong_value_is_found_among_many_splits() {
    let rules = "heaps n = 1500\nmove split k in 1..n - 1 if k != n - k: leave k, n - k";
    let mut values = vec![0_u16];
    for heap in 1..=1500_usize {
        let options = Vec::from_iter((1..heap.div_ceil(2)).map(|k| values[k] ^ values[heap - k]));
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    check(rules, &line(&values)).success();
    for (heap, wrong, why) in [
        (1500, values[1500] - 1, "a move reaches the same"),
        (1499, values[1499] + 1, "no move reaches one of the smaller"),
        (1280, u16::MAX, "no move reaches one of the smaller"),
    ] {
        let mut values = values.clone();
        values[heap] = wrong;
        check(rules, &line(&values)).fails(1, &format!("heap {heap}: its value is wrong: {why}"));
    }
}

#[test]
fn one_bad_choice_is_not_lost_in_a_run() {
    let nim = line(&Vec::from_iter(0..=600));
    let with = |extra: &str| format!("heaps n = 600\nmove take k in 1..n: n -= k\n{extra}");
    check(&with(""), &nim).success();
    let stays = "move more k in 1..n if n == 500: leave n - abs(k - 333)";
    check(&with(stays), &nim).fails(1, "`more 333 from 500` does not shrink the heap");
    // The error is at a choice that the later test would turn down.
    let hidden = "move more k in 1..n if n / abs(k - 333) >= 0 and is_square(k): n -= k";
    check(&with(hidden), &nim).fails(2, "the divisor must be positive");
}
