//! Large finite games, whose positions are stored as bits in a box, against plain loops.

use std::collections::HashMap;

use serde_json::Value;

use crate::common::{check_with_both, game_path, prove, prove_with_input};

type Position = [i64; 3];

/// Whether the player to move wins. `moves` is `Err` with the result where the game is over.
fn wins(start: Position, moves: impl Fn(Position) -> Result<Vec<Position>, bool>) -> bool {
    let (mut known, mut waiting) = (HashMap::<Position, bool>::new(), vec![start]);
    while let Some(&at) = waiting.last() {
        let next = moves(at);
        let unknown = next.iter().flatten().find(|it| !known.contains_key(*it));
        if let Some(unknown) = unknown {
            waiting.push(*unknown);
            continue;
        }
        known.insert(at, next.map_or_else(|won| won, |all| all.iter().any(|it| !known[it])));
        waiting.pop();
    }
    known[&start]
}

#[track_caller]
fn is_a_box_won_by(rules: &str, first: bool) {
    let run = prove_with_input(&["-", "--method=finite", "--emit=certificate"], rules);
    assert!(run.success().contains("finite-box"), "{rules}");
    let verdict = if first { "the first player wins" } else { "the second player wins" };
    assert!(check_with_both(run.success(), &[]).success().contains(verdict), "{rules}");
}

#[test]
fn memory_turns_races_and_transfers_all_fit_a_box() {
    for n in [30_002, 30_004, 30_005] {
        let rules = format!(
            "pile n = {n}\nmemory last in 0..5 = 0\n\
             move take k in 1..5 if k != last: n -= k, last = k\nstuck: next wins"
        );
        let moves = |[n, last, _]: Position| {
            let all = Vec::from_iter((1..=n.min(5)).filter(|k| *k != last).map(|k| [n - k, k, 0]));
            if all.is_empty() { Err(true) } else { Ok(all) }
        };
        is_a_box_won_by(&rules, wins([n, 0, 0], moves));

        let rules = format!(
            "pile total = 0\nmove add k in (if turn == first then {{1, 4}} else {{1, 2, 6}}): total += k\n\
             end if total >= {}: previous wins",
            3 * n
        );
        let moves = |[total, turn, _]: Position| {
            let amounts = if turn == 0 { &[1, 4][..] } else { &[1, 2, 6] };
            let all = amounts.iter().map(|k| [total + k, 1 - turn, 0]).collect();
            if total >= 3 * n { Err(false) } else { Ok(all) }
        };
        is_a_box_won_by(&rules, wins([0; 3], moves));
    }
    for b in [200, 201, 202] {
        let rules = format!(
            "pile a = 250\npile b = {b}\nmove pour k in 1..2: a -= k, b += 2 * k\n\
             move take k in {{1, 3}} if (a + b) % 5 != 0: b -= k"
        );
        let moves = |[a, b, _]: Position| {
            let takes = [1, 3].into_iter().filter(|k| *k <= b && (a + b) % 5 != 0);
            let pours = (1..=a.min(2)).map(|k| [a - k, b + 2 * k, 0]);
            Ok(pours.chain(takes.map(|k| [a, b - k, 0])).collect())
        };
        is_a_box_won_by(&rules, wins([250, b, 0], moves));
    }
}

#[test]
fn a_table_counts_the_lost_positions_of_a_box() {
    let size = 260;
    let mut lost = vec![vec![true; size + 1]; size + 1];
    for (a, b) in (0..=size).flat_map(|a| (0..=size).map(move |b| (a, b))) {
        for (x, y) in [(1, 0), (0, 1), (1, 1), (1, 2), (2, 1)] {
            let within = |k: &usize| a + k * x <= size && b + k * y <= size;
            for k in (1..=usize::from(lost[a][b]) * size).take_while(within) {
                lost[a + k * x][b + k * y] = false;
            }
        }
    }
    let expected = lost[7..].iter().flat_map(|row| &row[30..]).filter(|it| **it).count();
    let game = game_path("euler665");
    let table =
        ["table", &game, "--over=a=7..260", "--over=b=30..260", "--count", "--format=jsonl"];
    let counts: Value = serde_json::from_str(prove(&table).success()).unwrap();
    assert_eq!([&counts["second"], &counts["first"]], [expected, 254 * 231 - expected]);
}

#[test]
fn a_large_proof_is_short_and_the_other_formats_still_work() {
    let game = game_path("oooooob");
    let solve = |format| prove(&[&game, "--set=h=301,240", "--method=finite", "--emit", format]);
    let proof = solve("markdown");
    assert!(proof.success().contains("a table of 72782 positions"), "{proof}");
    assert!(proof.success().contains("prove play") && proof.success().len() < 2500, "{proof}");
    // The second player wins exactly when both piles are even.
    assert_eq!(solve("json").json()["opening"], "one 1");
    assert!(solve("html").success().contains("<svg"));
}

#[test]
fn an_error_in_the_rules_is_still_found() {
    let rules = "pile n = 200000\nmove take k in 1..2 if 1 / abs(n - 77) >= 0: n -= k";
    prove_with_input(&["-", "--method=finite"], rules).fails(2, "the divisor must be positive");
}

#[test]
fn a_box_that_cannot_fit_is_refused() {
    prove(&[&game_path("oooooob"), "--set=h=10^6,10^6", "--method=finite"]).fails(3, "positions");
}
