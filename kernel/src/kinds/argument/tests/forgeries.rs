//! False arguments, each rejected at the step that is false.

use serde_json::json;

use super::Draft;
use super::proofs::{at_most_half, equal_piles, misere_nim, odd_amounts, partisan, splitting};

#[test]
fn a_missing_case() {
    let primes = Draft::frozen("primes");
    primes
        .with("one if n % 4 == 1", "one if n % 4 == 1 and n != 1001")
        .fails_at("some reply applies");
    primes.with("move one:", "move one if n != 1001:").fails_at("reply 1");
    let far = r#"n -= k","move far if n == 1023: n -= 512"#;
    at_most_half().with("n -= k", far).fails_at("move 2 from class 1");
    Draft::frozen("for-all").with("K % 8 == 5", "K % 4 == 1").fails_at("move 1 from class 3");
}

#[test]
fn a_theorem_that_is_not_the_safe_starts() {
    let theorem = |new: &str| partisan().with("n != 1", new);
    theorem("n >= 0").fails_at("the start is safe");
    theorem("n > 1").fails_at("the start is answered");
    theorem("n != 1 and 1 / n == 1 / n").fails_at("the start is sound");
}

#[test]
fn a_lemma_outside_its_conditions() {
    at_most_half().with("k + 1, n + 1, 2", "k + 1, n + 1, 3").fails_at("move 1 from class 1");
    let primes = Draft::frozen("primes");
    for false_if_applied in ["prime_least 1", "divides_itself 0", "remainder_bounds n, 0"] {
        primes.with("prime_divisor 2, p", false_if_applied).fails_at("move 2 from class 1");
    }
    for unknown in ["prime_divisor 2", "prime_divisor 2, p, p", "obvious p"] {
        primes.with("prime_divisor 2, p", unknown).is_rejected("no lemma has this name");
    }
}

#[test]
fn a_variable_outside_its_scope() {
    Draft::frozen("primes")
        .with("prime_not_one n, 4", "prime_least p")
        .is_rejected("unknown name `p`");
    at_most_half().with("take n + 1 -", "take k + 1 -").is_rejected("unknown name `k`");
    misere_nim().with(r#""value":"n""#, r#""value":"v""#).is_rejected("unknown name `v`");
    for reads_more in ["n > 0", "turn == first"] {
        Draft::frozen("for-all").with("K % 2 == 0", reads_more).is_rejected("only params");
    }
    let still = json!([{"heaps": {"value": "0", "smaller": "v"}, "replies": [], "steps": []}]);
    let still = Draft::new("heaps n", &[], still);
    still.accepted();
    for no_new_name in [r#""n""#, r#""""#, r#""1""#, r#""v ""#] {
        still.with(r#""v""#, no_new_name).is_rejected("cannot be read");
    }
}

#[test]
fn an_illegal_reply() {
    let rounds = Draft::frozen("rounds");
    rounds.with("take 2 if", "take 5 if n > 2 and").fails_at("reply 3");
    rounds.with("take 1 if", "take 4 if").fails_at("reply 2");
    odd_amounts().with("take 1", "take 3 if n > 1").fails_at("reply 1");
    partisan().with(r#"["left if"#, r#"["right 1 if"#).fails_at("reply 1");
    equal_piles().with("take 2, h[2]", "take 3, h[2]").fails_at("reply 2");
}

#[test]
fn a_measure_that_does_not_fall() {
    let rounds = Draft::frozen("rounds");
    rounds.with(r#""rounds":true"#, r#""rounds":false"#).fails_at("move 2 falls");
    rounds.with("take 4 if", "take 1 if").fails_at("move 2 and reply 1 fall");
    for measure in ["0", "n - 3", "-n"] {
        let measure = format!(r#""measure":"{measure}""#);
        at_most_half().with(r#""measure":"n""#, &measure).fails_at("move 1 falls");
    }
    misere_nim().with("1..n", "0..n").fails_at("move 1 falls");
}

#[test]
fn a_wrong_ending() {
    for result in ["next wins", "draw", "first wins", "second wins"] {
        partisan().with("previous wins", result).fails_at("the end");
    }
    partisan().with("end if n == 0", "end if n <= 1").fails_at("the end");
    let misere = Draft::frozen("misere");
    misere.with(r#""exits":["take 2"]"#, r#""exits":["take 4"]"#).fails_at("some move is legal");
    misere.with(r#""stuck":"n == 0""#, r#""stuck":"n % 6 == 0""#).fails_at("move 1 is barred");
    for result in ["previous wins", "draw", "first wins"] {
        misere.with("next wins", result).fails_at("some reply applies");
    }
}

#[test]
fn an_invariant_that_does_not_hold() {
    let misere = Draft::frozen("misere");
    misere.with("assume n % 2 == 0", "assume n > 0").fails_at("the start is sound");
    misere.with("{2, 4}", "{2, 3, 4}").fails_at("move 1 is sound");
}

#[test]
fn rules_in_error_somewhere() {
    let (pile, odd) = ("pile n", odd_amounts());
    let never = "0 * (1 / abs(n - 1000))";
    odd.with("n -= k", &format!("n -= k + {never}")).fails_at("move 1 is sound");
    odd.with("n -= k", "n -= k, n -= k").fails_at("move 1 is sound");
    odd.with("n -= k", &format!(r#"n -= k","end if {never} > 0: draw"#)).fails_at("the end");
    odd.with("K >= 1", &format!("K >= 1 + {never}")).fails_at("the start is sound");
    for declaration in ["memory m in 0..1000 = n", "memory m = K - 2", "param L = 1 / abs(K - 9)"] {
        odd.with(pile, &format!(r#"{pile}","{declaration}"#)).fails_at("the start is sound");
    }
    let filter = "param T = {x for x in 0..K if 1 / (9 - x) > 0}";
    odd.with(pile, &format!(r#"{filter}","{pile}"#)).fails_at("the start is sound");
    let memory = odd.with(pile, r#"pile n","memory m in 0..9 = 0"#);
    memory.with("n -= k", "n -= k, m = k").fails_at("move 1 is sound");
    equal_piles().with("i in 1..2", "i in 1..3").fails_at("move 3 is sound");
    misere_nim().with("n -= k", &format!("n -= k + {never}")).fails_at("move 1 is sound");
}

/// The error is the argument's, so the rules are not blamed for it.
#[test]
fn an_argument_in_error_settles_nothing_there() {
    let given = odd_amounts().with("pile n", "pile n = 0");
    given.with(r#"["n % 2 == 0"]"#, r#"["n % 2 == 0 * (1 / n)"]"#).is_rejected("do not settle");
    let when = r#""when":"1 / (K - 3) == 0 and K > 3","replies""#;
    given.with(r#""replies""#, when).is_rejected("do not settle");
}

#[test]
fn a_theorem_that_fails_at_the_smallest_param() {
    odd_amounts().with("K >= 1", "K >= 0").fails_at("reply 1");
    odd_amounts().with("K >= 1", "K >= 1 or n == 1").fails_at("reply 1");
    Draft::frozen("heaps").with("1..K", "1..max(K, 1)").fails_at("move 1 from class 1");
}

#[test]
fn params_that_cannot_be_free() {
    for names in [r#"["n"]"#, r#"["S"]"#, r#"["K","K"]"#, r#"["J"]"#] {
        odd_amounts().with(r#"["K"]"#, names).is_rejected("cannot take every value");
    }
    odd_amounts().with("pile n", r#"pile n","pile h[1..K]"#).is_rejected("`K` cannot take every");
}

#[test]
fn a_wrong_nim_value() {
    let value = |new: &str| misere_nim().with(r#""value":"n""#, &format!(r#""value":"{new}""#));
    // For no heaps, for one heap of 1, and where it has none.
    value("n + 1").fails_at("the value is sound");
    value("if n == 1 then 0 else n").fails_at("move 1 from class 1");
    value("n + 0 * (1 / n)").fails_at("the value is sound");
    value("-n").fails_at("the value is sound");
    value("2 * n").fails_at("reply 1");
    misere_nim().with("take n - v", "take n - v if v > 0").fails_at("some reply applies");
    splitting().with("leave a, n - a", "leave a, n - a - 1").fails_at("move 1 from class 1");
}

#[test]
fn misere_play_needs_small_values_to_stay_small() {
    let misere = |draft: Draft| draft.with(r#""move take"#, r#""stuck: next wins","move take"#);
    misere(Draft::frozen("heaps")).fails_at("move 1 stays small");
    let twins = misere_nim()
        .with("n -= k", r#"n -= k","move twins if n > 2: leave 2, 2"#)
        .with(r#"["take n - v"]"#, r#"["take n - v","twins if v == 0 and n > 2"]"#);
    twins.with("next wins", "previous wins").accepted();
    twins.fails_at("reply 2");
    misere_nim()
        .with("next wins", "draw")
        .is_rejected(&crate::Inapplicable::NotNormalPlay.to_string());
    misere_nim()
        .with("next wins", "first wins")
        .is_rejected(&crate::Inapplicable::Partisan.to_string());
}

#[test]
fn a_wrong_shape() {
    Draft::new("pile n", &[], json!([])).is_rejected("nothing is claimed");
    Draft::new("pile n", &[], json!([{"replies": [], "steps": []}]))
        .is_rejected("nothing is claimed");
    misere_nim().with("heaps n", "pile n").is_rejected("not played on heaps");
    at_most_half().with("pile n", "heaps n").is_rejected("is played on heaps");
    let extra = r#""steps":[{"goal":"reply 3","by":[]}]"#;
    partisan().with(r#""steps":[]"#, extra).is_rejected("`reply 3`: the step");
}
