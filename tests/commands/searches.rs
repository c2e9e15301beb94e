//! Conditions and totals over the rows of a table.

use serde_json::{Value, json};

use crate::common::{Run, case_path, cases, game_path, prove, prove_with_input};

fn table(rules: &str, flags: &[&str]) -> Run {
    prove_with_input(&[&["table", "-", "--format=jsonl"], flags].concat(), rules)
}

fn row(run: Run) -> Value {
    serde_json::from_str(run.success()).unwrap()
}

const TAKE: &str = "pile n\nmove take k in {1, 3, 4}: n -= k";
const TWO: &str = "pile a\npile b\nmove x: a -= 1\nmove y: b -= 1\nmove z: a -= 1, b -= 1";

#[test]
fn published_questions_get_their_answers() {
    for case in cases("questions.json").iter().filter(|case| case["table"].is_array()) {
        let file = case_path(case["file"].as_str().unwrap());
        let flags = case["table"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let command = Vec::from_iter(["table", &file, "--format=jsonl"].into_iter().chain(flags));
        assert_eq!(row(prove(&command)), case["gives"], "{case}");
    }
}

#[test]
fn a_period_gives_the_totals_of_a_loop() {
    // The second player wins when n is 0 or 2 modulo 7.
    let kept = (3..=400_000_i64).filter(|n| {
        ![0, 2].contains(&(n % 7)) && (n / 3) % 2 == 0 && 2 * n != 5000
            || (99..=3 * n - 1_100_000).contains(n)
            || *n > 399_990
    });
    let kept = Vec::from_iter(kept.filter(|n| n % 5 != 1));
    let flags = [
        "--over=n=3..400000",
        "--where=winner != second and (n / 3) % 2 == 0 and 2 * n != 5000 or n in 99..3 * n - 1100000 or n > 399990",
        "--sum=(n - 9)^2 / 4",
        "--min=50 - n + n % 4",
        "--max=-n",
    ];
    let expected = json!({
        "sum": kept.iter().map(|n| (n - 9).pow(2) / 4).sum::<i64>(),
        "min": kept.iter().map(|n| 50 - n + n % 4).min(),
        "max": kept.iter().map(|n| -n).max(),
    });
    assert_eq!(row(table(&format!("{TAKE}\nassume n % 5 != 1"), &flags)), expected);
}

#[test]
fn an_automaton_gives_totals_over_any_range() {
    // The second player wins when both piles are even: here a = 2i <= b = 2j, up to 2m.
    let m = 500_000_000_i128;
    let flags = ["--over=a=0..10^9", "--over=b=0..10^9", "--where=winner == second and a <= b"];
    let run = table(
        TWO,
        &[&flags[..], &["--count", "--sum=a - b", "--min=a - b + 1", "--max=a - b - 5"]].concat(),
    );
    let (count, sum) = ((m + 1) * (m + 2) / 2, -m * (m + 1) * (m + 2) / 3);
    let expected = format!(
        r#"{{"first":0,"second":"{count}","draw":0,"sum":"{sum}","min":-999999999,"max":-5}}"#
    );
    assert_eq!(run.success().trim_end(), expected);
}

#[test]
fn the_least_of_nothing_is_null_and_a_draw_has_no_length() {
    let none = table(TAKE, &["--over=n=1..9", "--where=n > 9", "--sum=n", "--min=n"]);
    assert_eq!(row(none), json!({"sum": 0, "min": null}));
    let rules = "pile n\nmove take if n != 3: n -= 1\nmove wait if n == 3: nothing";
    let short = table(rules, &["--over=n=0..5", "--where=length < 9", "--count"]);
    assert_eq!(row(short), json!({"first": 1, "second": 2, "draw": 0}));
    let others = table(rules, &["--over=n=0..5", "--where=length not in {1}", "--count"]);
    assert_eq!(row(others), json!({"first": 0, "second": 2, "draw": 0}));
    let drawn = table(rules, &["--over=n=0..5", "--where=winner in {draw}", "--min=n"]);
    assert_eq!(row(drawn), json!({"min": 3}));
    table(rules, &["--over=n=0..5", "--sum=length"]).fails(2, "a drawn game has no `length`");
    table(rules, &["--over=n=0..5", "--sum=nim"]).fails(3, "play can come back to n = 3");
}

#[test]
fn a_games_own_name_wins_and_params_and_heaps_can_be_read() {
    let own = "pile length\nmove take k in 1..2: length -= k";
    assert_eq!(
        row(table(own, &["--over=length=1..9", "--where=winner == second", "--sum=length"]))["sum"],
        18
    );
    let bachet = "param K = 1\npile n\nmove take k in 1..K: n -= k";
    let flags = ["--over=K=1..3", "--over=n=1..8", "--where=winner == second", "--sum=K * n"];
    assert_eq!(row(table(bachet, &flags))["sum"], (2 + 4 + 6 + 8) + 2 * (3 + 6) + 3 * (4 + 8));
    assert_eq!(
        row(table(bachet, &["--over=K=7000..7003", "--over=n=0..0", "--max=K"]))["max"],
        7003
    );
    let nim = "heaps n = 1, 1\nmove take k in 1..n: n -= k";
    let flags = ["--over=n=0..3", "--where=nim == 3 and n[1] < n[2]", "--sum=sum(n)"];
    assert_eq!(row(table(nim, &flags))["sum"], 6);
}

#[test]
fn wythoffs_game_has_its_published_nim_values() {
    let run =
        prove(&["table", &game_path("wythoff"), "--set=a=3", "--over=b=0..8", "--format=jsonl"]);
    let values =
        run.success().lines().map(|it| serde_json::from_str::<Value>(it).unwrap()["nim"].clone());
    assert_eq!(Vec::from_iter(values), [3, 4, 5, 6, 2, 0, 1, 9, 10]);
}

#[test]
fn a_race_has_lengths_though_one_pile_may_grow_for_ever() {
    /// Whether the mover wins within so many moves, by trying every play.
    fn wins(a: u64, s: u64, moves: u32) -> bool {
        let next = |a: u64, s: u64| [(a + 1, s), (a, s + 1), (2 * a, s), (a, 2 * s)];
        let is_lost = |(a, s): (u64, u64)| {
            a * s >= 63
                || moves >= 3
                    && next(a, s).iter().all(|(a, s)| a * s < 63 && wins(*a, *s, moves - 2))
        };
        a * s < 63 && next(a, s).into_iter().any(is_lost)
    }
    let rules = "pile a\npile s\nmove addA: a += 1\nmove addS: s += 1\nmove doubleA: a *= 2\n\
                 move doubleS: s *= 2\nend if a * s >= 63: previous wins";
    let flags = ["--over=a=0..3", "--over=s=0..70", "--where=winner == first and length == 3"];
    let starts = (0..=3).flat_map(|a| (0..=70).map(move |s| (a, s)));
    let kept = starts.filter(|(a, s)| wins(*a, *s, 3) && !wins(*a, *s, 1));
    let sum: u64 = kept.map(|(a, s)| 100 * a + s).sum();
    assert!(sum > 0);
    assert_eq!(row(table(rules, &[&flags[..], &["--sum=100 * a + s"]].concat()))["sum"], sum);
}

#[test]
fn a_lead_can_be_searched_for() {
    // With two stones to take at most, the lead runs 0, 1, 2, 1 and repeats.
    let rules = "pile n\nmove take k in 1..2: n -= k, gain k";
    let run = table(rules, &["--over=n=0..9", "--where=lead == 2", "--sum=n", "--max=lead"]);
    assert_eq!(row(run), json!({"sum": 2 + 6, "max": 2}));
    table(rules, &["--over=n=0..9", "--worst-opening"]).fails(2, "scores");
}

#[test]
fn a_mistake_in_a_question_is_marked() {
    let asked = |flag| table(TAKE, &["--over=n=1..9", flag]);
    let typo = asked("--where=winner == first and lenght == 3");
    typo.fails(2, "unknown name `lenght`")
        .fails(2, "winner == first and lenght == 3")
        .fails(2, "--where");
    asked("--where=winner == 1").fails(2, "can only be compared with `first`");
    asked("--where=winner == 7001").fails(2, "can only be compared with `first`");
    asked("--where=winner == first and n < draw").fails(2, "can only be compared with `first`");
    asked("--where=n == first").fails(2, "can only be compared with `first`");
    asked("--sum=n > 3").fails(2, "expected a number");
    asked("--sum=9 / (n - 1)").fails(2, "the divisor must be positive");
    asked("--max=lead").fails(2, "needs a game with scores");
    table(&format!("{TAKE}\nstuck: next wins"), &["--over=n=1..9", "--max=nim"])
        .fails(2, "`nim` needs");
}
