//! Rules under which nobody can ever move are pointed out, and no others.
use crate::common::prove_with_input;

const WARNING: &str = "No move is ever legal.";

#[test]
fn the_verdict_and_the_proof_point_to_the_slip() {
    for (rules, advice) in [
        ("pile n = 21\nmove take k in 1..3: n =- k", "did you mean `n -= k`?"),
        ("pile n = 21\nmove take k in 1..n if is_prime(k): n =- k", "did you mean `n -= k`?"),
        ("heaps n = 3, 4\nmove take k in {1, 2}: n =- k", "did you mean `n -= k`?"),
        ("pile n = 21\nmove take k in 5..1: n -= k", "`5..1` is empty; did you mean `1..5`?"),
        ("param K = 1\npile n = 4\nmove take if K > 1: n -= 1", "`K > 1` never holds"),
        ("pile n = 21\nmove take k in 1..3 if k > 3: n -= k", "conditions"),
        ("pile a\npile b\nmove take k in 1..a if k > a + b: a -= k", "conditions"),
        ("pile n = 21\nmove take: n -= 1\nend if n >= 0: previous wins", "`end` rules"),
        ("pile n = 21", "no `move` line"),
    ] {
        for format in ["text", "markdown"] {
            let run = prove_with_input(&["-", "--emit", format], rules);
            let head = run.success().split("\n## ").next().unwrap().replace('`', "");
            assert!(head.contains(WARNING) && head.contains(&advice.replace('`', "")), "{run}");
        }
    }
}

#[test]
fn one_legal_move_anywhere_is_enough() {
    for rules in [
        "pile n = 0\nmove take k in 1..3: n -= k",
        "pile n = 0\nmove take k in 1..n if is_prime(k): n -= k",
        "pile n = 21\nmove take k in 0..3 if n > 30: n =- k",
        "pile n = 21\nmove take if n == 1000: n -= 1",
        "pile n = 0\nmove none k in 5..1: n -= k\nmove take: n -= 1",
        "pile n = 0\nmemory m in -3..0 = 0\nmove take k in 1..3: n -= k, m =- k",
        "pile a = 1\npile b = 1\nmove take if a == b + 50: a -= 1",
    ] {
        let run = prove_with_input(&["-"], rules);
        assert!(!run.success().contains(WARNING), "{run}");
    }
}
