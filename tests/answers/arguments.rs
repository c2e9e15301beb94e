//! Theorems by argument, against published formulas and against each start solved alone.

use serde_json::{Value, json};

use super::corpus::{ask, assert_right};
use crate::common::formula::{Side, rows, winners};
use crate::common::octal::mex;
use crate::common::{cases, game_path, prove, prove_with_input};

/// No argument is found for the first three, though a conjecture may be. The last has its own tests.
const OPEN: [&str; 4] = ["multiply-to-1000", "imo-sl2004-c5", "baltic2015-6", "staircase"];

fn name(case: &Value) -> &str {
    case["game"].as_str().unwrap()
}

fn proved(file: &str) -> impl Iterator<Item = Value> {
    cases(file).into_iter().filter(|case| !OPEN.contains(&name(case)))
}

fn freed(case: &Value) -> Vec<String> {
    let names = case["for_all"].as_array().unwrap().iter();
    names.map(|it| format!("--for-all={}", it.as_str().unwrap())).collect()
}

fn verdict(case: &Value) -> Value {
    let (game, freed) = (game_path(name(case)), freed(case));
    let mut args = vec![game.as_str(), "--method=argument", "--emit=json"];
    args.extend(freed.iter().map(String::as_str));
    let run = prove(&args);
    let verdict = run.json();
    assert_eq!([&verdict["method"], &verdict["scope"]], ["argument", "all"], "{run}");
    assert_eq!(verdict.get("for_all").unwrap_or(&json!([])), &case["for_all"], "{run}");
    assert!(verdict.get("conjecture").is_none(), "{run}");
    verdict
}

/// The winners that the condition gives on the case's box, after seeing that they are the published ones.
fn assert_published(case: &Value, condition: &Value) -> Vec<Value> {
    let sides = sides(case);
    let rules = std::fs::read_to_string(game_path(name(case))).unwrap();
    let assumed = Vec::from_iter(rules.lines().filter(|it| it.starts_with("assume "))).join("\n");
    let [found, published] = [condition, &case["second_wins"]]
        .map(|condition| winners(condition.as_str().unwrap(), &assumed, &sides));
    assert_eq!(found, published, "{condition}: {case}");
    assert!(found.contains(&json!("first")) && found.contains(&json!("second")), "{case}");
    found
}

/// In the order of their names, which puts the params first.
fn sides(case: &Value) -> Vec<Side<'_>> {
    let sides = case["box"].as_object().unwrap().iter().map(|(name, bounds)| {
        let range = [0, 1].map(|at| bounds[at].as_u64().unwrap());
        Side { name, range, length: bounds[2].as_u64() }
    });
    sides.collect()
}

#[test]
fn each_theorem_is_the_published_one_and_true_on_its_box() {
    for case in proved("theorems.json") {
        let stated = assert_published(&case, &verdict(&case)["theorem"]);
        let (game, ranges) = (game_path(name(&case)), sides(&case));
        let ranges = Vec::from_iter(ranges.iter().map(Side::over));
        let mut args = vec!["table", &game, "--method=finite", "--format=jsonl"];
        args.extend(ranges.iter().map(String::as_str));
        let solved = Vec::from_iter(rows(&prove(&args)).iter().map(|row| row["winner"].clone()));
        assert_eq!(stated, solved, "{case}");
    }
}

#[test]
fn a_conjecture_is_marked_and_is_never_the_theorem() {
    let case = cases("theorems.json").into_iter().find(|it| name(it) == "imo-sl2004-c5").unwrap();
    let run = |format| prove(&[&game_path(name(&case)), "--set=goal=20", "--emit", format]);
    let verdict = run("json").json();
    assert_eq!((&verdict["scope"], verdict.get("theorem")), (&json!("start"), None));
    assert_published(&case, &verdict["conjecture"]["second_wins"]);
    let tried = format!("no pile above {}.", verdict["conjecture"]["tried_up_to"]);
    for format in ["text", "markdown"] {
        let run = run(format);
        assert!(run.success().contains("Conjecture, not proved."), "{run}");
        assert!(run.stdout.contains(&tried), "{run}");
    }
}

#[test]
fn far_starts_on_heaps_have_their_published_winners() {
    for case in proved("many-piles.json") {
        assert!(verdict(&case)["nim_value"].is_string(), "{case}");
        let freed = freed(&case);
        let command = Vec::from_iter(freed.iter().map(String::as_str).chain(["--emit=json"]));
        for start in case["far"].as_array().unwrap() {
            assert_right(&ask(&command, &case, start), start);
        }
    }
}

#[test]
fn each_nim_value_is_that_of_brute_force() {
    /// The pairs of heaps that a move can leave.
    type Moves = fn(usize) -> Vec<(usize, usize)>;
    let games: [(&str, Moves); 4] = [
        ("nim-heaps", |n| (0..n).map(|left| (left, 0)).collect()),
        ("lightoj1296", |n| (1..=n / 2).map(|k| (n - k, 0)).collect()),
        ("abc297g", |n| (3..=n.min(14)).map(|k| (n - k, 0)).collect()),
        ("lasker-nim", |n| (0..n).map(|a| (a, 0)).chain((1..n).map(|a| (a, n - a))).collect()),
    ];
    for (game, moves) in games {
        let mut values: Vec<usize> = Vec::new();
        for heap in 0..=100 {
            let options = Vec::from_iter(moves(heap).iter().map(|&(a, b)| values[a] ^ values[b]));
            values.push(mex(options));
        }
        let verdict = verdict(&proved("many-piles.json").find(|it| name(it) == game).unwrap());
        let term = verdict["nim_value"].as_str().unwrap().replace('L', "3").replace('R', "14");
        let right =
            values.iter().enumerate().map(|(n, it)| format!("n == {n} and ({term}) == {it}"));
        let found = winners(&Vec::from_iter(right).join(" or "), "", &[Side::up_to("n", 100)]);
        assert_eq!(found, vec!["second"; 101], "{game}: {term}");
    }
}

/// Whether the first player loses each start of the default game.
fn no_repeats(limit: usize, largest: usize) -> Vec<bool> {
    let mut lost: Vec<Vec<bool>> = Vec::new();
    for n in 0..=largest {
        let winning = Vec::from_iter((1..=limit.min(n)).filter(|&k| lost[n - k][k]));
        lost.push((0..=limit).map(|last| winning.iter().all(|&k| k == last)).collect());
    }
    lost.iter().map(|by_last| by_last[0]).collect()
}

#[test]
fn the_default_game_is_settled_for_classes_of_its_limit() {
    let verdict = prove(&["--for-all=K", "--emit=json"]).json();
    assert_eq!([&verdict["scope"], &verdict["opening"]], ["some", "take 4"]);
    let sides = [Side::up_to("K", 57), Side::up_to("n", 330)];
    let stated = winners(verdict["theorem"].as_str().unwrap(), "", &sides);
    for (limit, stated) in stated.chunks(331).enumerate() {
        let stated = Vec::from_iter(stated.iter().map(|it| it == "second"));
        let is_promised = limit.is_multiple_of(2)
            || [3, 5].contains(&(limit % 8))
            || [15, 17, 25].contains(&(limit % 32));
        // The theorem holds nowhere for a limit that is left open.
        if is_promised || stated.contains(&true) {
            assert_eq!(stated, no_repeats(limit, 330), "K = {limit}");
        }
    }
    let open = prove(&["--for-all=K", "--set=K=7", "--emit=json"]).json();
    assert_eq!((&open["scope"], open.get("winner")), (&json!("some"), None));
    assert!(prove(&["--for-all=K"]).success().contains("Other values of K are left open"));
}

#[test]
fn a_param_without_a_value_takes_every_value() {
    let rules = "param K\npile n\nassume K >= 1\nmove take k in 1..K: n -= k";
    let verdict = prove_with_input(&["-", "--emit=json"], rules).json();
    assert_eq!((&verdict["for_all"], verdict.get("winner")), (&json!(["K"]), None));
    let far = ["-", "--for-all=K", "--set=K=10^9", "--n=(10^9+1)*10^9+77", "--emit=json"];
    assert_eq!(prove_with_input(&far, rules).json()["opening"], "take 77");
    prove_with_input(&["table", "-", "--over=n=1..3"], rules).fails(2, "`K` has no value");
    prove_with_input(&["-", "--method=periodic"], rules).fails(2, "only an argument can hold");
}

#[test]
fn a_param_that_cannot_be_freed_gets_a_reason() {
    prove(&["--for-all=Q"]).fails(2, "the game has no param `Q`");
    let set = "param S = {1, 2}\npile n\nmove take k in S: n -= k";
    prove_with_input(&["-", "--for-all=S"], set).fails(2, "`S` is a set");
    let squares = "param K = 2\npile n\nmove take k in {r^K for r in 1..n}: n -= k";
    prove_with_input(&["-", "--for-all=K"], squares).fails(3, "prove table");
}

#[test]
fn heaps_may_assume_something_of_params_only() {
    prove(&[&game_path("abc297g"), "--set=L=15"]).fails(2, "assum");
    let rules = "heaps n = 3\nassume n > 1\nmove take k in 1..n: n -= k";
    prove_with_input(&["-"], rules).fails(2, "only params can be used here");
}

#[test]
fn a_table_says_when_it_gives_only_the_strategys_moves() {
    let row = |n| rows(&prove(&["table", &game_path("nim-heaps"), n, "--format=jsonl"])).remove(0);
    let far = row("--n=10^15");
    assert_eq!(far["openings"], json!(["take 1000000000000000 from 1000000000000000"]));
    assert_eq!((&far["more"], row("--n=9").get("more")), (&json!(true), None));
}
