//! Games with scores, and lists.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::common::{Run, Scratch, prove_with_input};

/// AtCoder Beginner Contest 270, problem D.
const KEEP: &str = "param A = {1, 4}\npile n = 10\nmove take k in A: n -= k, gain k";
/// LeetCode 1406.
const ROW: &str = "param v = [1, 2, 3, 7]\nmemory taken = 0\n\
    move take k in 1..3 if taken + k <= size(v):\n\
    taken += k, gain sum({v[i] for i in taken + 1..taken + k})";

fn solve(rules: &str, options: &[&str]) -> Run {
    prove_with_input(&[&["-"], options].concat(), rules)
}

fn verdict(rules: &str, options: &[&str]) -> Value {
    solve(rules, &[options, &["--emit=json"]].concat()).json()
}

#[test]
fn published_answers() {
    let powers = ["--n=10000", "--set=A=1,2,4,8,16,32,64,128,256,512"];
    for (rules, options, winner, totals) in [
        (KEEP, &[][..], "draw", [5, 5]),
        (KEEP, &["--n=11", "--set=A=1,2,3,6"], "first", [8, 3]),
        (KEEP, &powers, "first", [5136, 4864]),
        (ROW, &[], "second", [6, 7]),
        (ROW, &["--set=v=1,2,3,-9"], "first", [6, -9]),
        (ROW, &["--set=v=[1,2,3,6]"], "draw", [6, 6]),
    ] {
        let found = verdict(rules, options);
        let wanted = json!([winner, totals[0] - totals[1], totals]);
        assert_eq!(json!([found["winner"], found["lead"], found["totals"]]), wanted, "{options:?}");
    }
}

/// Takes from one pile, for points that come from a list.
struct Random {
    amounts: Vec<i64>,
    points: Vec<i64>,
    by_size: bool,
    second_pays: bool,
    no_repeats: bool,
    stop: Option<i64>,
}

impl Random {
    fn rules(&self) -> String {
        let amounts = format!("{:?}", self.amounts).replace('[', "{").replace(']', "}");
        let index = if self.by_size { "n + k" } else { "k" };
        let fee = if self.second_pays { " - (if turn == second then 1 else 0)" } else { "" };
        let (memory, guard, note) = match self.no_repeats {
            true => ("memory last = 0\n", " if k != last", ", last = k"),
            false => ("", "", ""),
        };
        let end = self.stop.map_or(String::new(), |size| format!("end if n == {size}"));
        format!(
            "param v = {:?}\npile n\n{memory}move take k in {amounts}{guard}: \
             gain v[({index}) % size(v) + 1]{fee}, n -= k{note}\n{end}",
            self.points
        )
    }

    /// The first and the second player's totals from here on, by plain minimax.
    fn totals(
        &self,
        at: (i64, i64, usize),
        known: &mut HashMap<(i64, i64, usize), [i64; 2]>,
    ) -> [i64; 2] {
        if let Some(totals) = known.get(&at) {
            return *totals;
        }
        let ((n, last, who), mut best) = (at, None::<[i64; 2]>);
        for &k in &self.amounts {
            if k > n || self.stop == Some(n) || self.no_repeats && k == last {
                continue;
            }
            let mut totals = self.totals((n - k, k, 1 - who), known);
            let index = if self.by_size { n + k } else { k } as usize % self.points.len();
            totals[who] += self.points[index] - i64::from(self.second_pays && who == 1);
            if best.is_none_or(|it| totals[who] - totals[1 - who] > it[who] - it[1 - who]) {
                best = Some(totals);
            }
        }
        *known.entry(at).or_insert(best.unwrap_or_default())
    }
}

#[test]
fn random_games_agree_with_minimax() {
    let mut rng = fastrand::Rng::with_seed(19);
    for _ in 0..60 {
        let game = Random {
            amounts: Vec::from_iter((1..8).filter(|_| rng.bool())),
            points: Vec::from_iter((0..rng.u8(1..6)).map(|_| rng.i64(-5..9))),
            by_size: rng.bool(),
            second_pays: rng.u8(..3) == 0,
            no_repeats: rng.u8(..3) == 0,
            stop: (rng.u8(..3) == 0).then(|| rng.i64(0..6)),
        };
        let (rules, mut known) = (game.rules(), HashMap::new());
        let run = prove_with_input(&["table", "-", "--over=n=0..30", "--format=jsonl"], &rules);
        assert_eq!(run.success().lines().count(), 31);
        for (n, line) in (0..).zip(run.stdout.lines()) {
            let row: Value = serde_json::from_str(line).unwrap();
            let [first, second] = game.totals((n, 0, 0), &mut known);
            let winner = ["second", "draw", "first"][((first - second).signum() + 1) as usize];
            let wanted = json!([winner, first - second, [first, second]]);
            assert_eq!(json!([row["winner"], row["lead"], row["totals"]]), wanted, "{n}: {rules}");
        }
    }
}

#[test]
fn heaps_and_large_numbers_have_scores() {
    // A heap of 3 can only be cut twice, so each player pays for one cut: 1 at the least.
    let cuts = verdict("heaps n = 3\nmove cut a in 1..n - 1: leave a, n - a, gain -a", &[]);
    assert_eq!(cuts["totals"], json!([-1, -1]));
    let named = "heaps gain = 3\nmove cut a in 1..gain - 1: gain -a, leave a, gain - a";
    assert_eq!(verdict(named, &[]), cuts);
    let large = verdict("pile n = 3 * 10^30\nmove take: n -= 10^30, gain n", &[]);
    assert_eq!(large["lead"], format!("2{}", "0".repeat(30)));
}

#[test]
fn the_proof_has_the_recurrence_the_values_and_a_best_play() {
    let run = solve(KEEP, &["--emit=markdown"]);
    for words in [
        "take 1 or 4 stones; each stone taken earns a point.",
        "is worth k − L(n − k).",
        "| n = 5    | `take 1`: 1 − 4 = −3; `take 4`: 4 − 1 = 3 | 3 |",
        "The game ends with totals of 5 and 5.",
    ] {
        assert!(run.success().contains(words), "{words}: {run}");
    }
    let squares = solve(&KEEP.replace("gain k", "gain k^2"), &["--emit=markdown"]);
    assert!(squares.success().contains("where k is 1 or 4"), "{squares}");
}

#[test]
fn play_counts_the_points_already_earned() {
    let scratch = Scratch::new();
    let run = prove_with_input(&["play", &scratch.file("row.game", ROW)], "hint\n1\n");
    for words in ["your lead at the end is -1: play `take 3`", "you have 1, and I have 12", "I win"]
    {
        assert!(run.success().contains(words), "{words}: {run}");
    }
}

#[test]
fn a_cycle_is_shown() {
    let rules = "pile n = 5\nmove take: n -= 1, gain 1\nmove back if n == 1: n += 1";
    solve(rules, &[]).fails(2, "from n = 2, `take` leaves n = 1; `back` leaves n = 2");
    solve("pile n = 5\nmove take k in 0..1: n -= k, gain k", &[]).fails(2, "`take 0` leaves");
}

#[test]
fn nothing_ignores_a_gain() {
    let refused = "is not available for a game with scores";
    for option in ["--emit=dot", "--emit=svg", "--emit=strategy"] {
        solve(KEEP, &[option]).fails(2, refused);
    }
    solve(&format!("param K = 1\n{KEEP}"), &["--for-all=K"]).fails(2, refused);
    solve(KEEP, &["--method=periodic"]).fails(3, "only the finite method");
    solve(&KEEP.replace(" = 10", ""), &[]).fails(2, "solved from a start");
    prove_with_input(&["table", "-", "--over=n=1..3", "--length"], KEEP).fails(2, refused);
    let scratch = Scratch::new();
    let strategy = scratch.file("a.strategy", "claim second wins\nsafe if n % 5 in {0, 2}");
    prove_with_input(&["check", &strategy, "--game", &scratch.file("a.game", KEEP)], "")
        .fails(2, refused);
}

#[test]
fn slips_in_scores_and_lists() {
    for (rules, reason) in [
        (format!("{KEEP}\nstuck: next wins"), "`next wins` cannot be used with `gain`"),
        (format!("{KEEP}\nend if n == 0: first wins"), "`first wins` cannot be used with `gain`"),
        (format!("{KEEP}, gain 1"), "a move has one `gain`"),
        (KEEP.replace("gain k", "gain A[1]"), "`A` is a set"),
        (KEEP.replace(", gain k", "\nend if n == 1"), "expected `:`"),
        (ROW.replace("v[i]", "v[i - 1]"), "the index 0 is outside `v[1..4]`"),
        ("pile n\npile h[n in 1..2] = n".into(), "`n` is already in use"),
    ] {
        solve(&rules, &[]).fails(2, reason);
    }
}

#[test]
fn lists_and_indexed_starts_serve_games_without_scores() {
    let nim = "param v = [3, 5, 6]\npile h[i in 1..size(v)] = v[i]\n\
        move take i in 1..size(v), k in 1..h[i]: h[i] -= k";
    assert_eq!(verdict(nim, &["--method=finite"])["winner"], "second");
    assert_eq!(verdict(nim, &["--method=finite", "--set=v=1,2,3,4"])["opening"], "take 4 4");
    // An even pile may lose 1 or 2, and an odd one only 1. So the odd ones are lost, from 3 on.
    let limits = "param most = [2, 1]\npile gain\nmove take k in 1..most[gain % 2 + 1]: gain -= k";
    for (start, winner) in [("--n=1", "first"), ("--n=100", "first"), ("--n=101", "second")] {
        for method in ["--method=periodic", "--method=finite"] {
            assert_eq!(verdict(limits, &[start, method])["winner"], winner, "{start} {method}");
        }
    }
}
