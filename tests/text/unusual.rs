//! What people read about odd rules, and about true certificates that the solver would seldom write.
use crate::common::{Run, certificate, prove_with_input};
use serde_json::{Value, json};

const TAKE_TWO: &str = "pile n\nmove take k in 1..2: n -= k";

fn written(rules: &str, proof: &Value, format: &str) -> Run {
    prove_with_input(&["check", "-", "--emit", format], certificate(rules, proof).to_string())
}

#[track_caller]
fn says(run: &Run, truth: &str, falsehood: &str) {
    assert!(run.success().contains(truth) && !run.stdout.contains(falsehood), "{run}");
}

#[test]
fn starts_that_are_not_settled_give_no_period() {
    let start = |at: usize| json!({"sizes": {"size": 3 * (10 + at * at % 191)}});
    let starts = Vec::from_iter((0..70).map(start));
    let cases =
        json!([{"move": "take 1", "reply": "take 2"}, {"move": "take 2", "reply": "take 1"}]);
    let proof = json!({"periodic": {
        "period": 3,
        "claims": [{"player": "second", "goal": "win", "starts": starts}],
        "classes": [{"sizes": {"residue": 0}, "goal": "win", "cases": cases}],
    }});
    let truth = "from which it is shown that the second player wins are n = 30, 33,";
    says(&written(TAKE_TWO, &proof, "text"), truth, "always the same");
}

#[test]
fn a_period_that_assume_lengthens_is_not_called_the_least() {
    let rules = format!("{TAKE_TWO}\nassume (n % 211) * (n % 211) % 211 < 100");
    says(&prove_with_input(&["-"], rules), "on division by 633.", "no shorter period");
}

#[test]
fn a_game_without_moves_does_not_end_with_the_last_stone() {
    let proof = json!({"periodic": {
        "period": 1,
        "claims": [{"player": "second", "goal": "win", "starts": [{"sizes": {"residue": 0}}]}],
        "classes": [{"sizes": {"residue": 0}, "goal": "win", "cases": []}],
    }});
    let run = written("pile n\nmove take k in 1..1 if k > 1: n -= k", &proof, "markdown");
    says(&run, "No move can be made", "last stone");
}

#[test]
fn what_is_said_of_many_drawn_starts_is_not_said_of_won_ones() {
    let rules = "pile n\nmove take: n -= 1\nend if (n % 421) * (n % 421) % 421 < 200: draw\n\
                 end if n % 421 != 15: previous wins";
    let run = prove_with_input(&["-", "--emit", "markdown"], rules);
    says(&run, "Wherever the game is a draw, ", "Wherever the second player does not lose");
}

#[test]
fn a_lost_start_is_safe_without_a_complete_automaton() {
    // Taking at most half is lost at one less than each power of 2.
    let losing = json!({"accepting": [0, 1], "next": [[0, 1], [2, 1], [2, 2]]});
    let modes = json!([{"losing": losing, "rank": [[1, 0]]}]);
    let proof = json!({"automatic": {"numeration": "base 2", "modes": modes}});
    let run = written("pile n = 7\nmove take k in 1..n / 2: n -= k", &proof, "markdown");
    says(&run, "n = 7, is safe.", "over before it begins");
}

#[test]
fn a_pile_that_no_move_changes_is_shown_where_the_rows_differ_in_it() {
    let rows = [
        "0 1: lost in 0",
        "0 2: lost in 0",
        "1 1: won in 1 by take 1",
        "1 2: won in 1 by take 1",
        "2 1: lost in 2",
        "2 2: won in 1 by take 2",
        "3 2: lost in 2",
        "4 2: won in 3 by take 1",
    ];
    let rules = "pile n = 4\npile most = 2\nmove take k in 1..most: n -= k";
    says(&written(rules, &json!({"finite": {"positions": rows}}), "text"), "(2, 1)", "n = 0, 0");
}

#[test]
fn a_list_that_goes_on_only_far_away_is_not_given_as_whole() {
    // It counts 71 digits, so it accepts 0 and all from 2^70 on.
    let next = Vec::from_iter((0..72).map(|at| if at == 0 { [0, 1] } else { [71.min(at + 1); 2] }));
    let modes = json!([{"losing": {"accepting": [0, 71], "next": next}, "rank": [[1, 0]]}]);
    let proof = json!({"automatic": {"numeration": "base 2", "complete": true, "modes": modes}});
    says(&written("pile n\nmove all if 0 < n < 2^70: n = 0", &proof, "text"), "n = 0, …", "n = 0.");
}

#[test]
fn a_strategy_that_is_stuck_at_every_large_size_relies_on_the_convention() {
    let claim = json!({"player": "second", "goal": "win", "starts": [{"sizes": {"residue": 0, "from": 2}}]});
    let proof = json!({"periodic": {"period": 1, "claims": [claim], "classes": []}});
    let run = written("pile n\nmove take k in 1..2 if n == 1: n -= k", &proof, "markdown");
    says(&run, "uses this convention", "any other convention");
}

#[test]
fn a_mode_outside_the_range_of_its_memory_is_rejected() {
    let mode =
        |m: i64| json!({"memory": [m], "losing": {"accepting": [0], "next": [[0, 0]]}, "rank": []});
    let check = |range: &str, m| {
        let modes = [mode(0), mode(m)];
        let proof = json!({"automatic": {"numeration": "base 2", "fixed": ["m"], "modes": modes}});
        written(&format!("pile n\nmemory m {range} = 0"), &proof, "text")
    };
    check("in 0..1", 1).success();
    for (range, m) in [("in 0..1", 2), ("in 0..1", -1), ("", -1)] {
        check(range, m).fails(1, "mode 2: it does not give a position of this game");
    }
}

#[test]
fn names_cannot_swap_the_players() {
    let solve = |names| prove_with_input(&["-"], format!("players {names}\n{TAKE_TWO}"));
    solve(r#""First", "the second player""#).success();
    for names in [r#""the Second player", "Ben""#, r#""Ann", "first""#] {
        solve(names).fails(2, "the wrong way round");
    }
}

fn proof_of(rules: &str) -> Run {
    prove_with_input(&["-", "--emit", "markdown"], rules)
}

#[test]
fn a_race_that_is_over_at_the_start_is_not_called_safe() {
    let run = proof_of(
        "pile goal\nmemory total = 0\nmemory last in 0..3 = 0\n\
         move add k in 1..3 if k != last and total + k <= goal: total += k, last = k\n\
         end if (goal - total) % 9 == 0: previous wins",
    );
    let truth =
        "d ≡ 0, 4 or 8 (mod 9), either the game is over at once or the start is itself safe";
    says(&run, truth, "(mod 9), the start is itself safe");
}

#[test]
fn the_bound_on_an_exchange_leaves_out_a_long_move_from_a_small_pile() {
    let run = proof_of(&format!("{TAKE_TWO}\nmove big if n == 12: n -= 11"));
    says(
        &run,
        "In the table above, a move and its reply together take at most 3",
        "A move and its",
    );
}

#[test]
fn a_negative_param_is_bracketed_after_a_sign() {
    let rules =
        "param K = -2\npile n = 9\nmove take k in 1..3 if n - K * k > 7 and n + K > k: n -= k";
    says(&proof_of(rules), "n − (−2)·k > 7", "− -2");
    says(&proof_of(rules), "n + (−2) > k", "+ −2");
}
