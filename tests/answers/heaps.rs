//! Nim values and their periods, against published ones and against the definition.

use serde_json::{Value, json};

use crate::common::brute::period_and_preperiod;
use crate::common::octal::{claimed_values, mex, nim_values, proof, random_code, random_hint};
use crate::common::random::seeds;
use crate::common::{Run, cases, certificate, check_with_both, game_path, prove, prove_with_input};

/// Cuts short the search for a period.
const FEW_HEAPS: &str = "--max-positions=2000";

fn period_of(run: &Run) -> (usize, usize) {
    let number = |name| run.json()[name].as_u64().unwrap_or_else(|| panic!("{run}")) as usize;
    (number("period"), number("preperiod"))
}

#[test]
fn octal_games_have_their_known_periods() {
    let known = |row: &Value| {
        let number = |name| row[name].as_u64().unwrap() as usize;
        (number("period"), number("preperiod"))
    };
    let mut rows = cases("periods.json");
    rows.retain(|row| row["args"][0] == "--octal" && known(row).0 + known(row).1 < 20_000);
    assert!(!rows.is_empty());
    for row in rows {
        let run = prove(&["--octal", row["args"][1].as_str().unwrap(), "--emit=json"]);
        assert_eq!(period_of(&run), known(&row), "{run}");
    }
}

#[test]
fn two_games_that_a_table_equates_first_differ_at_heap_519() {
    let [one, other] = ["0.161", "0.36"].map(|code| {
        let run = prove(&["--octal", code, "--n=600", "--emit=certificate", FEW_HEAPS]);
        claimed_values(&run.json()["proof"], 601)
    });
    assert_eq!(one.iter().zip(&other).position(|(a, b)| a != b), Some(519));
}

#[test]
fn without_a_period_only_a_start_is_settled() {
    let splitting = "heaps n\nmove split a in 1..(n - 1) / 2: leave a, n - a";
    // A002188 in the OEIS.
    let splitting_values = vec![0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0];
    for (game, values) in [("--octal=0.6", nim_values("0.6", 21)), ("-", splitting_values)] {
        let shown = Vec::from_iter(values.iter().map(usize::to_string)).join(", ");
        prove_with_input(&[game, FEW_HEAPS], splitting)
            .fails(3, "no period of the nim values was proved")
            .fails(3, &format!("were checked, and begin {shown}"));
        for heap in [19, 20] {
            let start = format!("--set=n={heap}");
            let run = prove_with_input(&[game, FEW_HEAPS, &start, "--emit=json"], splitting);
            let verdict = run.json();
            assert_eq!(verdict["winner"] == "first", values[heap] != 0, "{run}");
            assert!(verdict["period"].is_null() && verdict["scope"] != "all", "{run}");
        }
    }
}

#[test]
fn random_octal_games_have_the_values_of_the_definition_whatever_the_hint() {
    for seed in seeds(30) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let code = random_code(&mut rng);
        let run = prove(&[
            "--octal",
            &code,
            "--n=300",
            "--method=grundy",
            "--emit=certificate",
            FEW_HEAPS,
        ]);
        let mut certificate = run.json();
        let claimed = claimed_values(&certificate["proof"], 2500);
        assert!(claimed.len() > 300, "{run}");
        assert_eq!(claimed, nim_values(&code, claimed.len()), "{run}");
        certificate["proof"]["grundy"]["octal"] = json!(code);
        certificate["proof"]["grundy"]["sparse"] = random_hint(&mut rng);
        check_with_both(certificate.to_string(), &[]).success();
    }
}

#[test]
fn heaps_that_never_split_repeat_with_their_guards() {
    for (residue, step) in [(0, 2), (1, 4), (2, 5), (1, 3)] {
        let rules = format!(
            "heaps n\nmove one if n != 40: n -= 1\nmove more if n % 3 == {residue}: n -= {step}"
        );
        let mut values = Vec::new();
        for heap in 0..600_usize {
            let amounts = [(heap != 40).then_some(1), (heap % 3 == residue).then_some(step)];
            let left = amounts.into_iter().filter_map(|amount| heap.checked_sub(amount?));
            values.push(mex(left.map(|left| values[left])));
        }
        let solve = |format| prove_with_input(&["-", format], &rules);
        let written = solve("--emit=certificate").json();
        assert_eq!(claimed_values(&written["proof"], 600), values, "{rules}");
        assert_eq!(period_of(&solve("--emit=json")), period_and_preperiod(&values), "{rules}");
    }
}

#[test]
fn an_opening_from_a_huge_heap_leaves_a_nim_sum_of_0() {
    // Kayles repeats with period 12 from heap 71 on.
    let values = nim_values("0.77", 84);
    let value = |heap: u64| values[if heap < 72 { heap } else { 72 + heap % 12 } as usize];
    for heap in (0..12).map(|offset| 10_u64.pow(18) + offset) {
        let start = format!("--set=n={heap},{}", heap % 5 + 1);
        let run = prove(&[&game_path("kayles"), &start, "--emit=json"]);
        let (verdict, sum) = (run.json(), value(heap) ^ value(heap % 5 + 1));
        assert_eq!(verdict["winner"] == "first", sum != 0, "{run}");
        if sum != 0 {
            let words = verdict["opening"].as_str().unwrap().split(' ');
            let numbers = Vec::from_iter(words.filter_map(|word| word.parse::<u64>().ok()));
            let [taken, left, from] = numbers[..] else { panic!("{run}") };
            assert!(taken == 1 || taken == 2, "{run}");
            assert_eq!(value(from) ^ value(left) ^ value(from - taken - left), sum, "{run}");
        }
    }
}

#[test]
fn an_opening_from_a_huge_heap_may_leave_equal_parts() {
    // No smaller heap has a move, and this one has a single move.
    let rules = "heaps n = 100002\nmove split a in 1..n - 100001: leave a, n - 100000 - a";
    let values = Vec::from_iter((0..=100_002).map(|heap| usize::from(heap == 100_002)));
    let proof = proof(&values, json!({"octal": format!("0.{}4", "0".repeat(99_999))}));
    let run = check_with_both(certificate(rules, &proof).to_string(), &[]);
    assert!(run.success().contains("opening with `split 1 from 100002`"), "{run}");
}
