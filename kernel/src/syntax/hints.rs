//! What to write instead: the wording of help. Nothing here decides what a text means.

use crate::error::is_unprintable;
use crate::term::{Name, Num, Operator, Set, Typed};
use crate::{Int, comma_separated};

pub const A_NUMBER: &str = "a number";
pub const A_CONDITION: &str = "a condition";
pub const A_SET: &str = "a set";
pub const A_VALUE: &str = "a value";
pub const A_STATEMENT: &str = "a statement";
pub const ASSIGNMENT: &str = "`=`, `+=`, `-=` or `*=`";
pub const LINE_END: &str = "the end of the line";
pub const SEVERAL_PILES: &str = "the game has several piles, so one number is not its start";

pub const GAME: &str = "write `game \"Title\"`; a quote inside the title is written “like this”";
pub const PLAYERS: &str = "write `players \"Ann\", \"Ben\"`";
pub const PARAM: &str = "write `param K = 5`, or `param S = {1, 3, 4}` for a set";
pub const PILE: &str = "write `pile n = 2000`, or `pile h[1..3] = 3, 4, 5` for several";
pub const MEMORY: &str = "write `memory last in 0..5 = 0`, with its start";
pub const HEAPS: &str = "write `heaps n = 3, 4, 5`";
pub const ASSUME: &str = "write `assume n >= 1 and n % 2 == 1`";
pub const MOVE: &str = "a move reads `move take k in 1..3 if k != last: n -= k`";
pub const EFFECTS: &str = "effects read `n -= k, last = k`, or `leave a, b`, or `nothing` alone";
pub const END: &str = "write `end if n == 0: previous wins`";
pub const STUCK: &str = "write `stuck: next wins`";
pub const RESULT: &str =
    "a result is `previous wins`, `next wins`, `first wins`, `second wins` or `draw`";
pub const CHOICE: &str = "a choice reads `if COND then A else B`";
pub const SET: &str = "a set reads `{1, 3, 5..7}` or `{k^2 for k in 1..n if k != 3}`";
pub const TURN: &str = "write `turn == first` or `turn == second`";
pub const ARRAY: &str = "an array is declared with its indices, as in `pile h[1..3]`";
pub const BOUNDS: &str = "write the least and the greatest value, as in `1..3`";
pub const LEAVE: &str = "to replace the heap by several, write `leave a, b`";
pub const NO_HEAPS: &str = "declare `heaps n` instead of piles, or assign the pile: `n = ...`";
pub const NOT_WITH_HEAPS: &str = "heaps are independent; for more, use `pile h[1..3]` instead";
pub const ASSIGNABLE: &str = "a move changes only piles, memory or the chosen heap";
pub const DECLARE_FIRST: &str = "a name can be used only on the lines below its declaration";
pub const ONLY_PARAMS: &str = "params, bounds and the starts of piles are fixed before play";
pub const QUOTE: &str = "end the text with `\"` on the same line";
pub const FRACTION: &str = "for a range write `1..5`; for a fraction of `n` write `3 * n / 2`";
pub const LEADING_ZERO: &str = "write `2000`, not `2,000` or `2 000`, and `7`, not `07`";
pub const NO_SEPARATORS: &str = "a number has no commas: write `2500`, not `2,500`";

const STATEMENTS: [&str; 10] =
    ["game", "players", "param", "pile", "memory", "heaps", "assume", "move", "end", "stuck"];

const FUNCTIONS: [(&str, &str); 17] = [
    ("min", "`min(SET)` or `min(a, b, ...)`"),
    ("max", "`max(SET)` or `max(a, b, ...)`"),
    ("sum", "`sum(SET)`, as in `sum({a, b})`"),
    ("size", "`size(SET)`"),
    ("abs", "`abs(x)`"),
    ("gcd", "`gcd(a, b, ...)`"),
    ("isqrt", "`isqrt(x)`"),
    ("power_part", "`power_part(x, base)`"),
    ("fibonacci_part", "`fibonacci_part(x)`"),
    ("golden", "`golden(x)`"),
    ("xor", "`xor(a, b, ...)`"),
    ("divisors", "`divisors(x)`"),
    ("digits", "`digits(x)` or `digits(x, base)`"),
    ("is_prime", "`is_prime(x)`"),
    ("is_square", "`is_square(x)`"),
    ("is_fibonacci", "`is_fibonacci(x)`"),
    ("is_power", "`is_power(x, base)`"),
];

/// A piece of the user's text in backticks, cut short if it is long.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(40).take_while(|c| !matches!(c, '\n' | '\r')).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

pub fn character(c: char) -> String {
    let code = format!("U+{:04X}", u32::from(c));
    match c {
        _ if is_unprintable(c) => format!("the character {code}"),
        _ if c.is_ascii() => format!("`{c}`"),
        _ => format!("`{c}` ({code})"),
    }
}

/// A sign of another language at the start of the text. No valid text begins with one.
pub fn foreign_sign(text: &str) -> Option<(&'static str, &'static str)> {
    let signs = [
        ("&&", "write `and`"),
        ("||", "write `or`"),
        ("**", "write `^` for a power"),
        ("...", "write two dots for a range, as in `1..5`"),
        ("//", "`/` already rounds down, and a comment starts with `#`"),
        ("/*", "a comment starts with `#`"),
        ("===", "write `==`"),
        ("!==", "write `!=`"),
        ("<>", "write `!=`"),
        ("=<", "write `<=`"),
        ("=>", "write `>=` to compare, or `:` before effects and results"),
        ("->", "write `:` before effects and results"),
        (":=", "write `=`"),
        ("/=", "write `x = x / 2` to divide, or `!=` to compare"),
        ("%=", "write `x = x % 2`"),
        ("++", "write `x += 1`"),
    ];
    signs.into_iter().find(|(sign, _)| text.starts_with(sign))
}

pub fn stray(c: char) -> &'static str {
    match c {
        '!' | '¬' | '~' => "write `not` to negate, or `!=` to compare",
        '&' | '∧' => "write `and`",
        '|' => "write `or`; `d` divides `n` is `n % d == 0`, and `abs(x)` is the absolute value",
        '∨' => "write `or`",
        '.' | '…' => "write two dots for a range, as in `1..5`",
        ';' => "put each statement on its own line, and `,` between effects",
        '\'' | '‘' | '’' | '`' | '«' | '»' => {
            "text goes in double quotes, and a name has none"
        }
        '–' | '—' | '‐' | '‑' => "write `-` to subtract, or `1..5` for a range",
        '÷' => "write `/`",
        '≡' | '≢' => "compare a remainder, as in `n % 13 == 0`",
        '∈' => "write `in`",
        '∉' => "write `not in`",
        '²' => "write a power as `x^2`",
        '³' => "write a power as `x^3`",
        '?' => CHOICE,
        '\\' => "a line goes on after `,`, `:`, `and` or `or`, and inside brackets",
        '\0' => "if the file is UTF-16 without a byte-order mark, save it as UTF-8",
        _ => "delete it, or start a comment with `#`",
    }
}

/// `before` and `after` are the text around the number, which may tear a product apart.
pub fn number_with_letters(before: &str, digits: &str, letters: &str, after: &str) -> String {
    let binds = before.trim_end().ends_with(['/', '%', '^']);
    let product = |factor: &str, brackets: bool| match brackets {
        true => quote(&format!("({digits} * {factor})")),
        false => quote(&format!("{digits} * {factor}")),
    };
    let is_digits = |text: &&str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    if let Some(exponent) = letters.strip_prefix(['e', 'E']).filter(is_digits) {
        format!(
            "write {}",
            product(&format!("10^{exponent}"), binds || after.trim_start().starts_with('^'))
        )
    } else if digits == "0" {
        "write the number in decimal digits".into()
    } else if letters.starts_with('_') {
        format!("write {}", quote(&format!("{digits}{}", letters.replace('_', ""))))
    } else {
        let product = product(letters, binds);
        format!("write {product} for a product; a number is written in digits alone")
    }
}

/// Help for a token that is a known slip where `wanted` should stand.
pub fn misplaced(wanted: &str, found: &str) -> Option<&'static str> {
    Some(match (wanted, found.to_ascii_lowercase().as_str()) {
        (A_STATEMENT, "and" | "or" | "if" | "then" | "else" | ":" | "+" | "-") => {
            "a line goes on only after a trailing `,`, `:`, `and` or `or`, and inside brackets"
        }
        (A_STATEMENT, _) => return None,
        (ASSIGNMENT | "`=`", "==") => "write `=` to give a value; `==` compares",
        ("`in`", "=") => "a variable runs through a set: write `k in 1..3`, or `k in {2}`",
        (A_VALUE, "if" | "not") => "put brackets around the expression that starts here",
        (A_VALUE, "[") => "a set is written `{1, 2, 3}` or `1..3`",
        (A_VALUE, "nothing") => "`nothing` stands alone; to remove a heap, write `leave 0`",
        ("`:`" | "`)`" | "`}`" | "`then`" | "`else`" | LINE_END, "=") => {
            "write `==` to compare; `=` gives a value, after the `:` of a move"
        }
        (_, "mod" | "modulo") => {
            "write `%` for the remainder, and brackets around a sum: `(a + b) % 3`"
        }
        (_, "div") => "write `/`, which rounds down",
        (_, "xor") => "write `xor(a, b)`",
        (_, "is") => "write `==` to compare",
        ("`:`" | "`}`" | LINE_END, "to") => "write a range as `1..5`",
        ("`:`", "and" | "where" | "when") => "a condition on a move starts with `if`",
        ("`:`", "then") => "write `:` instead of `then`",
        ("`)`", "for") => "put braces around the set, as in `sum({k for k in 1..n})`",
        _ => return None,
    })
}

pub fn statement(word: &str) -> String {
    match nearest(word, STATEMENTS.into_iter()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("a line starts with one of: {}", STATEMENTS.join(", ")),
    }
}

pub fn name<'a>(name: &str, known: impl Iterator<Item = &'a Name> + Clone) -> String {
    let lower = name.to_lowercase();
    let known = known.map(|name| &**name);
    if let Some((_, usage)) = FUNCTIONS.iter().find(|(function, _)| *function == lower) {
        return format!("the function is written {usage}");
    }
    match nearest(name, known.clone()) {
        Some(near) if near.to_lowercase() == lower => {
            format!("did you mean `{near}`? Upper and lower case differ in names")
        }
        Some(near) => format!("did you mean `{near}`?"),
        None if lower == "true" || lower == "false" => "write a comparison, or use 1 and 0".into(),
        None if known.clone().next().is_none() => "no names are known here: write a number".into(),
        None => format!("the names known here are {}", listed(known)),
    }
}

/// The message and the help for a call that fits no function.
pub fn call(name: &str, is_variable: bool) -> (String, String) {
    let lower = name.to_ascii_lowercase();
    let usage = |name: &str| FUNCTIONS.iter().find(|(it, _)| *it == name).map(|(_, usage)| usage);
    if let Some(usage) = usage(&lower) {
        return (format!("wrong number of arguments for `{lower}`"), format!("write {usage}"));
    }
    let names = FUNCTIONS.into_iter().map(|(name, _)| name);
    let near = nearest(name, names.clone()).or(nearest(&format!("is_{name}"), names.clone()));
    let help = match (lower.as_str(), near.and_then(usage)) {
        _ if is_variable => format!("write `{name} * (...)` to multiply, or `{name}[i]` to index"),
        ("floor" | "ceil", _) => "`a / b` rounds down, and `(a + b - 1) / b` rounds up".into(),
        ("mod", _) => "write `a % b`, with brackets around a sum".into(),
        ("pow", _) => "write `a^b`, with brackets around a sum or a product".into(),
        ("len" | "count", _) => "write `size(SET)`".into(),
        (_, Some(usage)) => format!("did you mean {usage}?"),
        _ => format!("the functions are {}", comma_separated(names)),
    };
    (format!("unknown function {}", quote(name)), help)
}

pub fn mismatch(wanted: &str, found: &Typed, text: &str) -> String {
    let write = |example: String| format!("write {}", quote(&example));
    // An `if` would swallow what follows it, and cannot follow an operator.
    let is_choice = matches!(found, Typed::Num(Num::If(..)) | Typed::Set(Set::If(..)));
    let text = if is_choice && text.starts_with("if") { &format!("({text})") } else { text };
    match (wanted, found) {
        (A_CONDITION, Typed::Num(_)) => {
            format!("compare it with something, as in {}", quote(&format!("{text} != 0")))
        }
        (A_CONDITION, _) => write(format!("x in {text}")),
        (A_SET, Typed::Num(number)) => {
            let usual =
                format!("{} or {}", write(format!("1..{text}")), quote(&format!("{{{text}}}")));
            let Some((low, high)) = dashed(number) else { return usual };
            let range = Set::Range(low.clone().into(), high.clone().into()).to_string();
            match (fixed(low), fixed(&high)) {
                (Some(low), Some(high)) if low < high => write(range),
                (Some(low), None) if *low <= Int::ONE => write(range),
                (_, Some(_)) => usual,
                (_, None) => format!("{usual}, or {} if the dash means a range", quote(&range)),
            }
        }
        (A_SET, _) => SET.into(),
        (_, Typed::Cond(_)) => "for 1 or 0, write `(if COND then 1 else 0)`".into(),
        (_, Typed::Set(Set::Array(array))) => {
            format!("pick an element, as in `{}[{}]`", array.name, array.low)
        }
        _ => "use `x in SET`, or `min`, `max`, `sum` or `size` of the set".into(),
    }
}

/// What stands before and after the dash, in a sum that begins with a difference.
fn dashed(number: &Num) -> Option<(&Num, Num)> {
    let Num::Binary(operator @ (Operator::Add | Operator::Subtract), left, right, span) = number
    else {
        return None;
    };
    match dashed(left) {
        Some((low, high)) => Some((low, Num::Binary(*operator, high.into(), right.clone(), *span))),
        None => (*operator == Operator::Subtract).then(|| (&**left, (**right).clone())),
    }
}

fn fixed(number: &Num) -> Option<&Int> {
    match number {
        Num::Literal(value, _) => Some(value),
        _ => None,
    }
}

pub fn settable(names: &[&Name]) -> String {
    match names {
        [] => "this game has nothing that can be set".into(),
        _ => format!("--set NAME=VALUE can set {}", listed(names.iter().map(|name| &***name))),
    }
}

fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let shown = comma_separated(names.by_ref().take(20).map(quote));
    if names.next().is_some() { shown + " and more" } else { shown }
}

/// The closest of the known words, if any is close. Case is not counted.
fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |word: &str| Vec::from_iter(word.chars().take(40).flat_map(char::to_lowercase));
    let word = letters(word);
    let scored = known.map(|other| (edits(&word, &letters(other)), other));
    let close = scored.filter(|(edits, _)| *edits <= word.len() / 3);
    close.min_by_key(|(edits, _)| *edits).map(|(_, other)| other)
}

/// The insertions, deletions, changes and swaps of neighbours that turn one word into the other.
fn edits(a: &[char], b: &[char]) -> usize {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            let mut best = i + j;
            if i > 0 && j > 0 {
                let changed = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                best = changed.min(table[i - 1][j] + 1).min(table[i][j - 1] + 1);
            }
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                best = best.min(table[i - 2][j - 2] + 1);
            }
            table[i][j] = best;
        }
    }
    table[a.len()][b.len()]
}
