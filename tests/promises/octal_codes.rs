//! The spellings of `--octal`, with repeating and hexadecimal codes.

use serde_json::Value;

use crate::common::octal::mex;
use crate::common::prove;

const LARGEST: usize = 14;

#[test]
fn the_point_may_be_raised() {
    let rules = |code| prove(&["--octal", code, "--emit", "rules"]).success().to_string();
    for code in ["·137", "0·137", "0⋅137", " .137 "] {
        assert_eq!(rules(code), rules("0.137"));
    }
}

/// By the definition: bit `b` of digit `k` lets a move take `k` stones and leave `b` heaps.
fn nim_values(digits: &str) -> Vec<usize> {
    fn sums(values: &[usize], stones: usize, heaps: u32) -> Vec<usize> {
        if heaps == 0 {
            return Vec::from_iter((stones == 0).then_some(0));
        }
        let with = |first| {
            sums(values, stones - first, heaps - 1).into_iter().map(move |it| it ^ values[first])
        };
        (1..=stones).filter(|first| *first < values.len()).flat_map(with).collect()
    }
    let mut values = Vec::new();
    for heap in 0..=LARGEST {
        let mut options = Vec::new();
        for (taken, digit) in digits.chars().enumerate().take(heap + 1).filter(|_| heap > 0) {
            for heaps in (0..4).filter(|bit| digit.to_digit(16).unwrap() >> bit & 1 == 1) {
                options.extend(sums(&values, heap - taken, heaps));
            }
        }
        values.push(mex(options));
    }
    values
}

#[test]
fn a_code_is_the_game_that_was_meant() {
    for (code, digits) in [
        ("0.[3]", "033333333333333"),
        ("0.333...", "033333333333333"),
        ("·3\u{307}", "033333333333333"),
        ("0.17…", "017777777777777"),
        ("0.130303...", "013030303030303"),
        ("4.05(126)", "405126126126126"),
        ("0.3F", "03F"),
        ("0.9c", "09C"),
        ("0.1[B0]", "01B0B0B0B0B0B0B"),
    ] {
        let over = format!("n=0..{LARGEST}");
        let table = prove(&["table", "--octal", code, "--over", &over, "--format", "jsonl"]);
        let nim =
            |row| serde_json::from_str::<Value>(row).unwrap()["nim"].as_u64().unwrap() as usize;
        assert_eq!(Vec::from_iter(table.success().lines().map(nim)), nim_values(digits), "{code}");
    }
}

#[test]
fn a_slip_gets_no_rules() {
    for code in ["0.[]", "0.[3", "0....", "0.3[x]", "0.\u{307}", "0.7g"] {
        prove(&["--octal", code]).fails(2, "write a code such as");
    }
}
