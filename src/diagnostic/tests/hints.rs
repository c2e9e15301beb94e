//! The help for habits from mathematics and other languages, and for misspelled names.

use super::{assert_refused, fault, game, underlined};

#[test]
fn signs_from_elsewhere() {
    assert_refused(
        "pile n\n",
        &[
            ("assume n > 1 ∧ n < 5", "∧", "write `and`"),
            ("assume n > 1 ∨ n < 5", "∨", "write `or`"),
            ("assume 3 | n", "|", "`n % d == 0`"),
            ("assume n in 1…5", "…", "two dots"),
            ("move m: n -= 1; n -= 2", ";", "its own line"),
            ("assume n – 1 > 0", "–", "write `-`"),
            ("assume n ÷ 2 > 0", "÷", "write `/`"),
            ("assume n ∈ 1..5", "∈", "write `in`"),
            ("assume n ∉ 1..5", "∉", "write `not in`"),
            ("move m: n -= n > 1 ? 2 : 1", "?", "`if COND then A else B`"),
            ("assume n > \\\n1", "\\", "a line goes on after"),
            ("m\0o\0v\0e\0", "\0", "UTF-16"),
            ("assume n > 2e", "2e", "write `2 * e`"),
            ("assume n > 2eggs", "2eggs", "write `2 * eggs`"),
        ],
    );
}

#[test]
fn words_and_functions_from_elsewhere() {
    assert_refused(
        "pile n\n",
        &[
            ("move m: n = nothing", "nothing", "`leave 0`"),
            ("move m: n = n div 2", "div", "write `/`"),
            ("move m: n = n xor 2", "xor", "write `xor(a, b)`"),
            ("assume n is 2", "is", "write `==`"),
            ("is n > 2", "is", "a line starts with one of"),
            ("move m k in 1 to 5: n -= k", "to", "`1..5`"),
            ("move m if n > 1 then n -= 1", "then", "`:` instead of `then`"),
            ("assume all(1..3)", "all(1..3)", "`all(COND for v in SET)`"),
            ("move m: n = sum(k for k in 1..3)", "for", "put braces around"),
            ("move m: n = floor(n / 2)", "floor(n / 2)", "`a / b` rounds down"),
            ("move m: n = mod(n, 2)", "mod(n, 2)", "`a % b`"),
            ("move m: n = pow(n, 2)", "pow(n, 2)", "`a^b`"),
            ("move m: n = len(1..n)", "len(1..n)", "write `size(SET)`"),
            ("assume 1..5", "1..5", "write `x in 1..5`"),
            ("move m k in (n > 1): n -= k", "(n > 1)", "a set reads"),
            ("assume True", "True", "use 1 and 0"),
            ("assume false", "false", "use 1 and 0"),
        ],
    );
    assert_refused("", &[("param K = x\npile n", "x", "no names are known here")]);
}

#[test]
fn a_name_is_suggested_within_one_slip_for_three_letters() {
    let help = |name| fault(&format!("pile chips\nassume {name} > 0")).help.unwrap();
    for near in ["hcips", "cihps", "chpis", "chisp", "chip", "chaps", "cheeps"] {
        assert_eq!(help(near), "did you mean `chips`?", "{near}");
    }
    for far in ["hcpis", "chi", "claps"] {
        assert_eq!(help(far), "the names known here are `chips`", "{far}");
    }
}

/// The pieces of the help that stand in backticks.
fn offers(help: &str) -> Vec<&str> {
    help.split('`').skip(1).step_by(2).collect()
}

const PRELUDE: &str = "param K = 5\npile n\nmemory last = 0\nmemory h[1..2] = 0\n";

#[test]
fn following_a_hint_gives_the_game_that_was_meant() {
    // The slip, which of the help's offers replaces what is underlined, and what was meant.
    for (slip, offer, meant) in [
        ("move t k in 1-5: n -= k", 0, "move t k in 1..5: n -= k"),
        ("move t k in 2 - K: n -= k", 2, "move t k in 2..K: n -= k"),
        ("move t k in (1 − 5): n -= k", 0, "move t k in 1..5: n -= k"),
        ("move t k in 1-n: n -= k", 0, "move t k in 1..n: n -= k"),
        ("move t k in 1-n/2: n -= k", 0, "move t k in 1..n / 2: n -= k"),
        ("move t k in 1-n-1: n -= k", 0, "move t k in 1..n - 1: n -= k"),
        ("move t k in last-n: n -= k", 2, "move t k in last..n: n -= k"),
        ("move t k in n-1: n -= k", 0, "move t k in 1..n - 1: n -= k"),
        ("move t k in K-1: n -= k", 0, "move t k in 1..K - 1: n -= k"),
        ("move t k in 6-last: n -= k", 1, "move t k in {6 - last}: n -= k"),
        ("move t k in K: n -= k", 0, "move t k in 1..K: n -= k"),
        (
            "move t k in if n > 9 then 3 else 2: n -= k",
            0,
            "move t k in 1..(if n > 9 then 3 else 2): n -= k",
        ),
        ("assume n in 1-5", 0, "assume n in 1..5"),
        ("assume n % 2", 0, "assume n % 2 != 0"),
        ("assume if K > 1 then n else 1", 0, "assume (if K > 1 then n else 1) != 0"),
        ("assume n > 2K", 0, "assume n > 2 * K"),
        ("assume n % 2K == 0", 0, "assume n % (2 * K) == 0"),
        ("assume n / 2K == 0", 0, "assume n / (2 * K) == 0"),
        ("assume n > 3K^2", 0, "assume n > 3 * (K^2)"),
        ("assume n < 2e3", 0, "assume n < 2 * 10^3"),
        ("assume n % 1e3 == 0", 0, "assume n % (1 * 10^3) == 0"),
        ("assume n < 2e3^2", 0, "assume n < (2 * 10^3)^2"),
        ("assume n < 1_000", 0, "assume n < 1000"),
        ("assume n > 1 && n < 5", 0, "assume n > 1 and n < 5"),
        ("assume n > 1 ∧ n < 5", 0, "assume n > 1 and n < 5"),
        ("assume n < 1 || n > 5", 0, "assume n < 1 or n > 5"),
        ("assume n < 1 ∨ n > 5", 0, "assume n < 1 or n > 5"),
        ("assume ! is_prime(n)", 0, "assume not is_prime(n)"),
        ("assume n ** 2 > 5", 0, "assume n^2 > 5"),
        ("assume n // 2 > 5", 0, "assume n / 2 > 5"),
        ("assume n ÷ 2 > 5", 0, "assume n / 2 > 5"),
        ("assume n div 2 > 5", 0, "assume n / 2 > 5"),
        ("assume n mod 2 == 1", 0, "assume n % 2 == 1"),
        ("assume n – 2 > 5", 0, "assume n - 2 > 5"),
        ("assume n = 1", 0, "assume n == 1"),
        ("assume n is 1", 0, "assume n == 1"),
        ("assume n === 1", 0, "assume n == 1"),
        ("assume n !== 1", 0, "assume n != 1"),
        ("assume n <> 1", 0, "assume n != 1"),
        ("assume n /= 1", 0, "assume n != 1"),
        ("assume n =< 1", 0, "assume n <= 1"),
        ("assume n => 1", 0, "assume n >= 1"),
        ("assume n ∈ 1..5", 0, "assume n in 1..5"),
        ("assume n ∉ 1..5", 0, "assume n not in 1..5"),
        ("assume lsat == 0", 0, "assume last == 0"),
        ("assume N > 0", 0, "assume n > 0"),
        ("assume h == 0", 0, "assume h[1] == 0"),
        ("asume n > 0", 0, "assume n > 0"),
        ("move t => n -= 1", 1, "move t: n -= 1"),
        ("move t -> n -= 1", 0, "move t: n -= 1"),
        ("move t if n > 1 then n -= 1", 0, "move t if n > 1: n -= 1"),
        ("move t k in 1..2 where k < n: n -= k", 0, "move t k in 1..2 if k < n: n -= k"),
        ("move t: n := 0", 0, "move t: n = 0"),
        ("move t: n == 0", 0, "move t: n = 0"),
        ("move t: n -= 1; last = 1", 0, "move t: n -= 1, last = 1"),
    ] {
        let text = format!("{PRELUDE}{slip}");
        let diagnostic = fault(&text);
        let span = diagnostic.place.as_ref().unwrap().1;
        let offered = offers(diagnostic.help.as_ref().unwrap())[offer];
        let followed = format!("{}{offered}{}", &text[..span.start], &text[span.end..]);
        assert_eq!(game(&followed).to_string(), game(&format!("{PRELUDE}{meant}")).to_string());
    }
}

#[test]
fn the_examples_in_hints_are_rules() {
    // A slip whose help shows an example, and a place where the example can stand.
    for (slip, place) in [
        ("game 5", "@\npile n"),
        ("players 5", "@\npile n"),
        ("param 5", "@\npile n"),
        ("pile 5", "@"),
        ("pile n\nmemory 5", "pile n\n@"),
        ("heaps 5", "@"),
        ("pile n\nmove 5", "pile n\nmemory last = 0\n@"),
        ("pile n\nend 5", "pile n\n@"),
        ("pile n\nstuck 5", "pile n\n@"),
        ("pile n\nassume n in {1 2}", "pile n\nassume n in @"),
        ("pile n\nassume n in [1]", "pile n\nassume n in @"),
        ("pile n\nassume n > 1.5", "pile n\nassume n in {@}"),
        ("pile n\nassume n ≡ 1", "pile n\nassume @"),
        ("pile n\nassume n³ > 1", "pile x\nassume @ > 1"),
        ("pile n\nmove t: n++", "pile x\nmove t: @"),
        ("pile n\nmove t: n %= 2", "pile x\nmove t: @"),
        ("pile n\nmove t k = 2: n -= k", "pile n\nmove t @: n -= k"),
        ("pile n\nassume ceil(n) > 1", "pile a\npile b\nassume @ > 1"),
    ] {
        let diagnostic = fault(slip);
        let examples = offers(diagnostic.help.as_ref().unwrap());
        assert!(!examples.is_empty(), "{}", underlined(&diagnostic));
        for example in examples {
            game(&place.replace('@', example));
        }
    }
}
