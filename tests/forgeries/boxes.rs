//! Forged boxes of positions.

use serde_json::{Value, json};

use crate::common::{Run, certificate, check_with_both};

const TAKE: &str = "pile n = 4\nmove take k in 1..2: n -= k";

fn axis(name: &str, from: i64, to: i64) -> Value {
    json!({"name": name, "from": from, "to": to})
}

/// Rows of one word each, with these bits set.
fn bits(rows: &[&[u32]]) -> Value {
    let word = |row: &&[u32]| format!("{:016x}", row.iter().map(|at| 1 << (63 - at)).sum::<u64>());
    json!([rows.iter().map(word).collect::<String>()])
}

fn check(rules: &str, proof: Value) -> Run {
    check_with_both(certificate(rules, &json!({"finite-box": proof})).to_string(), &[])
}

fn row(rules: &str, axis: Value, lost: &[u32]) -> Run {
    check(rules, json!({"layout": {"axes": [axis], "along": 0}, "lost": bits(&[lost])}))
}

#[test]
fn every_bit_must_be_right() {
    let accepted = row(TAKE, axis("n", 0, 4), &[0, 3]);
    assert!(accepted.success().contains("the first player wins, opening with `take 1`"));
    row(TAKE, axis("n", 0, 4), &[0, 3, 4]).fails(1, "a move leaves a lost position");
    row(TAKE, axis("n", 0, 4), &[0]).fails(1, "has no move to make");
    row(TAKE, axis("n", 0, 4), &[1, 4]).fails(1, "has no move to make");
    row(&format!("{TAKE}\nstuck: next wins"), axis("n", 0, 4), &[0, 3]).fails(1, "value is wrong");
}

#[test]
fn a_wrong_bit_is_found_in_any_row_of_a_box_with_rays() {
    let rules = "pile a = 5\npile b = 63\nmove left k in 1..a: a -= k\n\
                 move right k in 1..b: b -= k\nmove both k in 1..b: a -= k, b -= k";
    let rays = [[1, 0], [0, 1], [1, 1]];
    let layout = json!({"axes": [axis("a", 0, 5), axis("b", 0, 63)], "along": 1, "rays": rays});
    let wythoff: [&[u32]; 6] = [&[0], &[2], &[1], &[5], &[7], &[3]];
    let with = |lost: &[&[u32]]| check(rules, json!({"layout": layout, "lost": bits(lost)}));
    assert!(with(&wythoff).success().contains("Each of the 384 positions"));
    for a in 0..6 {
        let (mut lost, with_extra) = (wythoff, [wythoff[a][0], 63]);
        lost[a] = &with_extra;
        with(&lost).fails(1, &format!("a = {a}, b = 63"));
        lost[a] = &[];
        with(&lost).fails(1, "has no move to make");
    }
}

#[test]
fn a_wrong_bit_is_found_far_along_a_row_and_in_any_row_of_a_slab() {
    const WORDS: usize = 1100;
    let rules = "pile n = 4\nmemory m in 0..1 = 0\nmove take: n -= 1, m = 1 - m";
    let axes = [axis("n", 0, 64 * WORDS as i64 - 1), axis("m", 0, 1)];
    let with = |words: &[&str]| {
        check(rules, json!({"layout": {"axes": axes, "along": 0}, "lost": [words.concat()]}))
    };
    let even = vec!["aaaaaaaaaaaaaaaa"; 2 * WORDS];
    with(&even).success();
    for (word, m) in [(511, 0), (512, 0), (WORDS - 1, 0), (0, 1), (WORDS - 1, 1)] {
        let mut forged = even.clone();
        forged[m * WORDS + word] = "aaaaaaaaaaaaaaab";
        with(&forged).fails(1, "a move leaves a lost position");
    }
}

#[test]
fn what_is_outside_is_not_counted() {
    let layout = json!({"axes": [axis("n", 0, 6)], "along": 0});
    let proof = json!({"layout": layout, "lost": bits(&[&[0, 3]]), "outside": bits(&[&[5, 6]])});
    assert!(check(TAKE, proof).success().contains("Each of the 5 positions"));
}

#[test]
fn a_guard_that_names_a_player_keeps_that_players_moves() {
    let rules = "pile n = 40\nmove take k in 1..40 if turn == second and k <= n: n -= k";
    let layout = json!({"axes": [axis("n", 0, 40), axis("turn", 0, 1)], "along": 0});
    let all = Vec::from_iter(0..=40);
    let with = |second| check(rules, json!({"layout": layout, "lost": bits(&[&all, second])}));
    with(&[0]).success();
    with(&all).fails(1, "a move leaves a lost position");
}

#[test]
fn no_move_may_leave_the_box_or_go_forward() {
    let reason = "no earlier position of the table";
    row(TAKE, axis("n", 1, 4), &[0, 3]).fails(1, reason);
    row(TAKE, axis("n", 4, 0), &[1, 4]).fails(1, reason);
    row("pile n = 0\nmove flip: n = 1 - n", axis("n", 0, 1), &[0]).fails(1, reason);
    row("pile n = 0\nmove wait: nothing", axis("n", 0, 0), &[0]).fails(1, reason);
    let layout = json!({"axes": [axis("n", 0, 4)], "along": 0});
    let hidden = json!({"layout": layout, "lost": bits(&[&[1, 4]]), "outside": bits(&[&[0]])});
    check(TAKE, hidden).fails(1, reason);
}

#[test]
fn an_error_a_draw_or_an_overflow_is_no_value() {
    for line in [
        "move odd if 1 / (n - 2) == 9: n -= 1",
        "end if n == 2: draw",
        "move far if n * 2^62 * 4 == 2^66: n -= 1",
    ] {
        row(&format!("{TAKE}\n{line}"), axis("n", 0, 4), &[0, 3]).fails(1, "the rules fail");
    }
}

#[test]
fn a_ray_does_not_outrun_its_move() {
    let layout = json!({"axes": [axis("n", 0, 40)], "along": 0, "rays": [[1]]});
    let proof = |lost: &[u32]| json!({"layout": layout, "lost": bits(&[lost])});
    let bounded = "pile n = 40\nmove take k in 1..19: n -= k";
    assert!(check(bounded, proof(&[0, 20, 40])).success().contains("the second player wins"));
    check(bounded, proof(&[0])).fails(1, "has no move to make");
    let all_but_one = "pile n = 40\nmove take k in 1..n - 1: n -= k";
    check(all_but_one, proof(&[0, 1])).success();
    check(all_but_one, proof(&[0])).fails(1, "has no move to make");
}

#[test]
fn a_move_may_begin_far_along_its_ray() {
    for least in [4, 20] {
        let rules = format!("pile a = 50\npile b = 0\nmove take k in {least}..a: a -= k");
        let layout =
            json!({"axes": [axis("a", 0, 50), axis("b", 0, 0)], "along": 1, "rays": [[1, 0]]});
        let lost = Vec::from_iter((0..=50).map(|a| if a < least { &[0][..] } else { &[] }));
        check(&rules, json!({"layout": layout, "lost": bits(&lost)})).success();
    }
}

#[test]
fn the_limits_bound_a_box() {
    let choices: String = (0..25).map(|it| format!("v{it} in {{0, 1, 2}}, ")).collect();
    for (line, limit, reason) in [
        (format!("{choices}z in 1..0"), "--max-moves=100000", "moves"),
        ("k in 0..n % 2 * 9000000 if isqrt(k) < 0".to_string(), "--max-moves=1000000", "moves"),
        ("k in divisors(735134400 * (1 + n % 2)) if k < 0".to_string(), "--max-memory=2", "memory"),
    ] {
        let layout = json!({"axes": [axis("n", 0, 16383)], "along": 0});
        let proof = json!({"finite-box": {"layout": layout, "lost": ["f".repeat(4096)]}});
        let certificate = certificate(&format!("pile n\nmove m {line}: n -= 1"), &proof);
        check_with_both(certificate.to_string(), &[limit]).fails(3, reason);
    }
}

#[test]
fn the_box_must_have_the_games_shape_and_its_start() {
    let with = |layout: Value| check(TAKE, json!({"layout": layout, "lost": bits(&[&[0, 3]])}));
    row(TAKE, axis("n", 0, 3), &[0, 3]).fails(1, "the start");
    row(TAKE, axis("m", 0, 4), &[0, 3]).fails(1, "has one axis");
    row(TAKE, axis("n", -1, 4), &[0, 3]).fails(1, "a corner of the box");
    row(TAKE, axis("n", 0, 64), &[0, 3]).fails(1, "one entry for each");
    row(TAKE, axis("n", 0, 2_000_000_000), &[0]).fails(3, "positions");
    with(json!({"axes": [axis("n", 0, 4)], "along": 1})).fails(1, "has one axis");
    for ray in [json!([0]), json!([5]), json!([1, 1]), json!([])] {
        with(json!({"axes": [axis("n", 0, 4)], "along": 0, "rays": [ray]})).fails(1, "a ray has");
    }
    let heaps = "heaps n = 4\nmove take: n -= 1";
    row(heaps, axis("n", 0, 4), &[0, 2, 4]).fails(1, "heaps");
    let partisan = format!("{TAKE}\nstuck: first wins");
    let axes = [axis("n", 0, 4), axis("turn", 0, 0)];
    check(&partisan, json!({"layout": {"axes": axes, "along": 0}, "lost": bits(&[&[]])}))
        .fails(1, "a corner of the box");
}
