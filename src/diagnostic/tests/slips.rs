//! Every slip is pointed at, with what to write instead.

use super::assert_refused;

const PRELUDE: &str = "param K = 5\npile n = 9\npile h[1..2]\nmemory last = 0\n";

#[test]
fn slips_in_signs_and_numbers() {
    assert_refused(
        PRELUDE,
        &[
            ("move m if n = 1: n -= 1", "=", "write `==`"),
            ("assume n = 1", "=", "write `==`"),
            ("assume (n = 1)", "=", "write `==`"),
            ("assume n > 1 && n < 5", "&&", "write `and`"),
            ("assume n > 1 || n < 5", "||", "write `or`"),
            ("assume !is_prime(n)", "!", "write `not`"),
            ("assume n mod 2 == 1", "mod", "write `%`"),
            ("assume n ≡ 0 (mod 13)", "≡", "`n % 13 == 0`"),
            ("assume n ** 2 > 1", "**", "write `^`"),
            ("assume n =< 2", "=<", "write `<=`"),
            ("assume n in 1...5", "...", "two dots"),
            ("pile m = 2,000", "000", "write `2000`"),
            ("pile m = 2,500", "2,500", "write `2500`"),
            ("pile m = 07", "07", "does not begin with 0"),
            ("assume n > 2K", "2K", "write `2 * K`"),
            ("pile m = 1e6", "1e6", "write `1 * 10^6`"),
            ("pile m = 1_000", "1_000", "write `1000`"),
            ("assume n > 1.5", "1.5", "numbers are whole"),
            ("assume n² > 1", "²", "x^2"),
            ("assume n > (1\nmove m: n -= 1", "(", "never closed"),
            ("assume n in {1, 2)", "{", "it needs `}`"),
            ("assume n > 1)", ")", "closes nothing"),
            ("assume n in [1, 2]", "[", "`{1, 2, 3}`"),
            ("assume n > if K > 1 then 1 else 2", "if", "put brackets"),
            ("assume if K > 1 then n > 1", "", "expected `else`"),
            ("game \"Nim\nmove m: n -= 1", "\"Nim", "never closed"),
            ("game \"a\u{1b}b\"", "\u{1b}", "U+001B"),
            ("game \"a\u{202e}b\"", "\u{202e}", "U+202E"),
            ("game 'Nim'", "'", "double quotes"),
        ],
    );
}

#[test]
fn slips_in_names_and_types() {
    assert_refused(
        PRELUDE,
        &[
            ("assume lsat > 0", "lsat", "did you mean `last`?"),
            ("assume N > 0", "N", "did you mean `n`? Upper and lower case"),
            ("assume zebra > 0", "zebra", "`K`, `h`, `last`, `n`"),
            ("assume prime(n)", "prime(n)", "`is_prime(x)`"),
            ("assume K(n + 1) > 0", "K(n + 1)", "`K * (...)`"),
            ("assume is_power(n)", "is_power(n)", "`is_power(x, base)`"),
            ("assume gcd() > 0", "gcd()", "wrong number of arguments"),
            ("assume min(n) > 0", "n", "expected a set"),
            ("assume n % 2", "n % 2", "`n % 2 != 0`"),
            ("move m: n -= n > 1", "n > 1", "if COND then 1 else 0"),
            ("move m k in K: n -= k", "K", "`1..K` or `{K}`"),
            ("assume h > 1", "h", "`h[1]`"),
            ("move m: h = 1", "h", "`h[1]`"),
            ("assume n[1] > 1", "n", "not an array"),
            ("param B = K > 1", "K > 1", "found a condition"),
            ("move m if turn == 1: n -= 1", "turn", "`turn == first`"),
            ("move m if turn < first: n -= 1", "turn", "`turn == first`"),
            ("assume turn == first", "turn == first", "only in moves and endings"),
            ("memory x = if turn == first then 1 else 0", "turn == first", "only in moves"),
            ("move m n in 1..2: last = n", "n", "already in use"),
            ("move m k in 1..2, k in 1..2: n -= k", "k", "already in use"),
            ("move m k in 1..k: n -= k", "k", "unknown name"),
            ("assume sum({k for k in 1..k}) > 0", "k", "unknown name"),
            ("assume sum({k for k in 1..2}) > k", "k", "unknown name"),
            ("pile last", "last", "declared twice"),
            ("assume n in {k for 2}", "2", "a set reads"),
            ("pile Turn = 3", "Turn", "reserved word"),
            ("pile m = n", "n", "only params"),
            ("pile m = last", "last", "only params"),
            ("memory x in 0..n = 0", "n", "only params"),
            ("memory x = x", "x", "before it is declared"),
            ("memory x = y\npile y", "y", "before it is declared"),
            ("move m: K = 1", "K", "cannot be assigned"),
            ("move m k in 1..2: k = 1", "k", "cannot be assigned"),
        ],
    );
}

#[test]
fn slips_in_statements() {
    assert_refused(
        PRELUDE,
        &[
            ("move m k in 1..2 n -= k", "n", "expected `:`"),
            ("move m k in 1..2 and k != last: n -= k", "and", "starts with `if`"),
            ("move m k = 1..2: n -= k", "=", "`k in 1..3`"),
            ("move m: n == 1", "==", "write `=`"),
            ("move m:", "", "expected an effect"),
            ("move m: nothing, n = 1", ",", "`nothing` alone"),
            ("move m: leave 1", "leave 1", "needs a game of `heaps`"),
            ("move m: n = 1\nmove m: n = 2", "m", "already a move"),
            ("mvoe m: n = 1", "mvoe", "did you mean `move`?"),
            ("assume n > 1\nand n < 5", "and", "a line goes on only"),
            ("move m: n = 1\npile x", "pile x", "declarations come before"),
            ("end if n == 0: I win", "I", "`previous wins`"),
            ("end n == 0: draw", "n", "expected `if`"),
            ("stuck: next loses", "loses", "expected `wins`"),
            ("stuck: draw\nstuck: next wins", "stuck: next wins", "only one `stuck`"),
            ("players \"A\", \"A\"", "\"A\", \"A\"", "two different names"),
            ("memory x in 0..2", "", "with its start"),
            ("pile g[1..3] = 1, 2", "1, 2", "3 elements, but 2 values"),
            ("memory g[1..2] = 1, 2, 3", "1, 2, 3", "2 elements, but 3 values"),
            ("pile g[3]", "3", "expected a range"),
            ("pile g[1..K - 5]", "1..K - 5", "1..0 is empty"),
            ("pile m = 1 - K", "1 - K", "would start at -4"),
            ("param S = {1, 1 / 0}", "1 / 0", "divisor must be positive"),
        ],
    );
    assert_refused(
        "heaps n = 3\n",
        &[
            ("pile m", "pile m", "cannot be used with `heaps`"),
            ("memory m = 0", "memory m = 0", "cannot be used with `heaps`"),
            ("assume n > 1", "n", "only params"),
            ("end if n == 1: draw", "end if n == 1: draw", "cannot be used with `heaps`"),
            ("heaps m", "heaps m", "only one `heaps`"),
            ("param K = n", "n", "only params"),
            ("move m: n -= 1, n -= 2", "n -= 2", "one effect"),
        ],
    );
    assert_refused(
        "",
        &[("", "", "no pile"), ("# a comment\nparam K = 1", "param K = 1", "no pile")],
    );
}

#[test]
fn what_was_found_is_named_and_underlined_whole() {
    assert_refused(
        PRELUDE,
        &[
            ("assume n >", "", "found the end of the line"),
            ("pile = 3", "=", "expected a name, found `=`"),
            ("assume n > $", "$", "`$` is not part"),
            ("assume n > §", "§", "`§` (U+00A7) is not part"),
            ("assume (n + 1) * 2", "(n + 1) * 2", "expected a condition"),
            ("assume (n not of 1..3)", "not", "expected `)`"),
            ("assume n in 1..2..3", "1..2", "expected a number"),
            ("assume 1 in digits(n, 2, 3)", "digits(n, 2, 3)", "wrong number of arguments"),
        ],
    );
}
