//! Rules that look like the plain game on small piles, and differ further up.

use super::specimens::{PLAIN_RULES, check, plain_strategy, plain_table};

fn guarded(guard: &str) -> String {
    PLAIN_RULES.replace(':', &format!(" if {guard}:"))
}

#[test]
fn a_guard_at_a_million_is_found() {
    let rules = guarded("n != 1000000");
    check(&rules, &plain_strategy()).fails(1, "n = 1000000");
    check(&rules, &plain_table()).fails(1, "n = 1000000: its value is wrong");
}

#[test]
fn a_distant_exception_is_found_however_it_is_written() {
    // Each guard fails at the size 1000, and at no smaller size that the first player wins.
    for guard in [
        "n < 1000",
        "not n >= 1000",
        "-n > -1000",
        "0 <= n < 1000",
        "2 * n != 2000",
        "3 * n - 2 * n != 1000",
        "2 * n != n + 1000",
        "1000 - n != 0",
        "n * -3 != -3000",
        "abs(n - 1000) > 0",
        "min(n, 1000) < 1000",
        "max(n, 999) == 999",
        "max(1000 - n, 0) > 0",
        "min(n, 1000) / 1000 == 0",
        "n % 1001 != 1000",
        "(7 * n + 1) % 7001 != 0",
        "n % (1000 + k) != 1000",
        "n % 7 != 6 or n % 11 != 10 or n % 13 != 12",
        "n % 1001 / 1000 == 0",
        "n in 0..999",
        "n not in {1000}",
        "n not in {2000, 999..1000}",
        "n not in {j * 1000 for j in 1..k}",
        "n not in divisors(1000 * k) or n < 1000",
        "1000 not in n..n",
        "k in n - 997..2",
        "n != 10^(k + 2)",
        "n != (0 - 10)^(k + 2) * -1",
        "n != 2000 / (k + 1)",
        "n != (0 - 2000) / (k + 1) * -1",
        "n != k * k * 1000",
        "n != (k - 3) * (k - 3) * 250",
        "n != 1000 % (1000 + k)",
        "n != max({k, 1000})",
        "n != (if k == 1 then 1000 else -1)",
        "n != (if n > 500 then 1000 else -1)",
        "(if n > 999 then k < 0 else k > 0)",
        "k in (if n == 1000 then {7} else {1, 2})",
        "size({j for j in 1..2 if n < 1000}) > 0",
    ] {
        let rules = guarded(guard);
        // The strategy meets that size as a start, or on its way down from the safe size above.
        let run = check(&rules, &plain_strategy());
        run.fails(1, if run.stderr.contains("class 1") { "at n = 1002," } else { "at n = 1000:" });
        check(&rules, &plain_table()).fails(1, "n = 1000: its value is wrong");
    }
}

#[test]
fn a_distant_exception_is_found_behind_a_quotient() {
    for guard in [
        "n / 1000 == 0",
        "n / 1000 % 2 == 0",
        "n / 10 / 10 % 11 != 10",
        "n / 2 != 500",
        "(0 - n) / 3 != -334",
        "n - n / 2 < 500 + n % 2",
        "n / 2 + n / 3 < 833",
    ] {
        check(&guarded(guard), &plain_table()).fails(1, "n = 1000: its value is wrong");
    }
}

#[test]
fn a_distant_exception_is_found_in_every_kind_of_statement() {
    for rules in [
        "pile n\nmove take k in 1..2: n -= k\nend if n == 999: draw",
        "pile n\nmove take k in 1..2: n -= k\nmove jump if n == 999: n = 0",
        "pile n\nmove take k in 1..2: n -= (if n == 999 then 3 else k)",
        "pile n\nmove take k in 1..(if n == 999 then 3 else 2): n -= k",
        "pile n\nmove take k in 1..2: n -= k\nmove leap: n -= 999",
        "pile n\nmove take k in 1..n if k < 3 or k == 999: n -= k",
        "pile n\nmove take k in 1..n if k in {1..2, 999}: n -= k",
        "pile n\nmove take k in 1..n if k <= (if n == 999 then 3 else 2): n -= k",
    ] {
        check(rules, &plain_strategy()).fails(1, "n = 999");
        check(rules, &plain_table()).fails(1, "n = 999: its value is wrong");
    }
}

#[test]
fn an_error_in_the_rules_at_a_distant_size_is_reported() {
    let rules = guarded("1 / min(abs(n - 1000), 1) > 0");
    check(&rules, &plain_strategy()).fails(2, "the divisor must be positive");
}

#[test]
fn rules_that_do_not_repeat_have_no_periodic_certificate() {
    let guards = [
        "not is_prime(n) or n < 5000",
        "not is_square(n + 10^9)",
        "n * n != 10^20",
        "n * k != 10^20",
        "n / k < 10^20",
        "2^n > 0",
        "10^20 % (n + 1) >= 0",
        "isqrt(n) < 10^20",
        "gcd(n, 10^20 + 39) >= 1",
        "xor(n, 10^20) != 0",
        "sum(digits(n)) < 900",
        "size(1..n) >= 0",
        "k in divisors(2 * n)",
        "(if n % 2 == 0 then n else 0) < 10^20",
    ];
    let others = [
        "pile n\nmove take k in 1..n: n -= k",
        "pile n\nmove take k in 1..n if k < 3 or k > 5000: n -= k",
        "pile n\nmove take k in 1..n if k < 3 or k == n - 5000: n -= k",
        "pile n\nmove take k in 1..n if k not in 3..5000: n -= k",
        "pile n\nmove take k in 1..n if 1 / abs(k - 5000) >= 0 and k < 3: n -= k",
        "pile n\nmove take k in 1..n if k < 3 or 1 / abs(k - 5000) < 0 and k < 3: n -= k",
        "pile n\nmove take k in 1..2: n -= k\nmove halve if n > 5000: n = n / 2",
        "pile n\nmove take k in 1..2: n -= k\nmove clear if n % 1000 == 999: n = 0",
        "pile n\nmove take k in 1..2: n -= k\nmove grow if n % 1000 == 999: n += 3",
        "pile n\nmove take k in 1..2: n -= k\nend if n > 5000 and is_prime(n): draw",
        "pile n\nassume not is_prime(n)\nmove take k in 1..2: n -= k",
        "pile n\nmemory m = n\nmove take k in 1..2: n -= k",
        "pile n\nmemory m in 0..5000 = 0\nmove take k in 1..2: n -= k, m = n",
        "pile n\npile m\nmove take k in 1..2: n -= k",
        "heaps n\nmove take k in 1..2: n -= k",
    ];
    for rules in guards.map(guarded).iter().map(String::as_str).chain(others) {
        for proof in [plain_strategy(), plain_table()] {
            check(rules, &proof).fails(1, "this kind of certificate does not apply");
        }
    }
}

#[cfg(feature = "solver")]
mod solving {
    use super::guarded;
    use crate::common::brute::{self, Options, Worth, period_and_preperiod};
    use crate::common::{game_path, prove, prove_with_input};

    #[test]
    fn a_guard_at_a_million_moves_the_theorem() {
        // A million is lost, since it has no move; so the lost sizes go on 1000003, 1000006.
        let rules = guarded("n != 1000000");
        let verdict =
            prove_with_input(&["-", "--n=1000003", "--effort=1", "--emit=json"], rules).json();
        assert_eq!(verdict["winner"], "second");
        assert_eq!(verdict["scope"], "all");
        assert_eq!(verdict["period"], 3);
        assert_eq!(verdict["preperiod"], 1_000_000);
    }

    #[test]
    fn primes_are_not_periodic() {
        let rules = guarded("k == 1 or not is_prime(n)");
        let run = prove_with_input(&["-", "--method", "periodic"], rules);
        assert_eq!(run.fails(3, "is_prime(n)").stdout, "");
    }

    #[test]
    fn a_pattern_among_small_sizes_is_not_a_theorem() {
        let solved = brute::solve([24_i64], |&size| match size {
            0 => Options::Over(Worth::Loss),
            _ => {
                Options::Moves((1..=size.isqrt()).map(|r| (r.to_string(), size - r * r)).collect())
            }
        });
        let worths: Vec<Worth> = (0..=24).map(|size| solved.worth(&size)).collect();
        assert_eq!(period_and_preperiod(&worths), (5, 0));
        let game = game_path("subtract-a-square");
        prove(&[&game, "--n", "24", "--method", "periodic"]).fails(3, "grows with `n`");
    }
}
