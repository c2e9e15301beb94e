//! What to write instead: the wording of help. Nothing here decides what a text means.

use kernel::syntax::{Slip, quote};
use kernel::term::Name;
use kernel::{Diagnostic, Int, comma_separated, continues_name};

const PLAYERS: &str = "write `players \"Ann\", \"Ben\"`";
const PILE: &str = "write `pile n = 2000`, or `pile h[1..3] = 3, 4, 5` for several";
const CHOICE: &str = "a choice reads `if COND then A else B`";
const SET: &str = "a set reads `{1, 3, 5..7}` or `{k^2 for k in 1..n if k != 3}`";

// As the parser names what it wanted.
const A_VALUE: &str = "a value";
const A_STATEMENT: &str = "a statement";
const A_STRATEGY_LINE: &str = "`claim`, `safe` or `play`";
const ASSIGNMENT: &str = "`=`, `+=`, `-=`, `*=` or `/=`";
const LINE_END: &str = "the end of the line";

const STATEMENTS: [&str; 10] =
    ["game", "players", "param", "pile", "memory", "heaps", "assume", "move", "end", "stuck"];

const FUNCTIONS: [(&str, &str); 24] = [
    ("min", "`min(SET)` or `min(a, b, ...)`"),
    ("max", "`max(SET)` or `max(a, b, ...)`"),
    ("sum", "`sum(SET)`, as in `sum({a, b})`"),
    ("size", "`size(SET)`"),
    ("abs", "`abs(x)`"),
    ("gcd", "`gcd(a, b, ...)`"),
    ("isqrt", "`isqrt(x)`"),
    ("power_part", "`power_part(x, base)`"),
    ("floor_power", "`floor_power(x, base)`"),
    ("odd_part", "`odd_part(x)`"),
    ("least_prime_factor", "`least_prime_factor(x)` or `least_prime_factor(x, modulus)`"),
    ("prime_factor_count", "`prime_factor_count(x)`"),
    ("fibonacci_part", "`fibonacci_part(x)`"),
    ("golden", "`golden(x)`"),
    ("xor", "`xor(a, b, ...)` or `xor(SET)`"),
    ("divisors", "`divisors(x)`"),
    ("digits", "`digits(x)` or `digits(x, base)`"),
    ("is_prime", "`is_prime(x)`"),
    ("is_square", "`is_square(x)`"),
    ("is_fibonacci", "`is_fibonacci(x)`"),
    ("is_power", "`is_power(x, base)`"),
    ("is_prime_power", "`is_prime_power(x)`"),
    ("all", "`all(COND for v in SET)`"),
    ("any", "`any(COND for v in SET)`"),
];

/// Turns the slip of a diagnostic into help.
pub fn advise(diagnostic: &mut Diagnostic) -> Option<()> {
    let slip = diagnostic.slip.take()?;
    let (text, span) = diagnostic.place.as_ref()?;
    let (before, rest) = text.split_at_checked(span.start)?;
    let (found, after) = rest.split_at_checked(span.end - span.start)?;
    let help = match slip {
        Slip::Foreign => foreign(found),
        Slip::Unclosed(closer) => &format!("it needs `{closer}`"),
        Slip::Unopened => "delete it, or add the opening bracket",
        Slip::Fraction => "for a range write `1..5`; for a fraction of `n` write `3 * n / 2`",
        Slip::NumberWithLetters => &number_with_letters(before, found, after),
        Slip::LeadingZero => "write `2000`, not `2,000` or `2 000`, and `7`, not `07`",
        Slip::OpenQuote => "end the text with `\"` on the same line",
        Slip::Unprintable => "delete it",
        Slip::Unexpected { wanted, statement } => match misplaced(&wanted, found) {
            Some(help) => help,
            None if wanted == A_STATEMENT => &first_word(found),
            None if wanted == "a name" && found.starts_with(char::is_alphabetic) => {
                diagnostic.message = format!("expected a name, but `{found}` is a reserved word");
                &format!("choose another name; {}", example(&wanted, &statement, before)?)
            }
            None => example(&wanted, &statement, before)?,
        },
        Slip::SamePlayers => PLAYERS,
        Slip::SwappedPlayers => "the first name is that of the player who moves first",
        Slip::Repeated => "keep one of them",
        Slip::NotWithHeaps => "heaps are independent; for more, use `pile h[1..3]` instead",
        Slip::LateDeclaration => "move this line up",
        Slip::NameTaken => "choose another name",
        Slip::NoPosition => PILE,
        Slip::BadBounds => "write the least and the greatest value, as in `1..3`",
        Slip::SeveralEffects => "to replace the heap by several, write `leave a, b`",
        Slip::TwoGains => "add them up, as in `gain a + b`",
        Slip::WinnerWithScores => {
            "leave out `stuck`, and write `end if COND` with no result; a bonus belongs in a `gain`"
        }
        Slip::NotAList => "a list has square brackets, as in `param v = [2, 7, -9]`",
        Slip::LeaveWithoutHeaps => {
            "declare `heaps n` instead of piles, or assign the pile: `n = ...`"
        }
        Slip::NotAssignable => "a move changes only piles, memory or the chosen heap",
        Slip::NegativeStart => "a start is a natural number",
        Slip::SeveralNumbers => "a number has no commas: write `2500`, not `2,500`",
        Slip::WrongCount => "give one for each, or one for all",
        Slip::UsedTooEarly => "a name can be used only on the lines below its declaration",
        Slip::UnknownName(known) => &name(found, &known),
        Slip::NotAParam => "params, bounds and the starts of piles are fixed before play",
        Slip::NotAnArray => "an array is declared with its indices, as in `pile h[1..3]`",
        Slip::Mismatch { wanted, found: given } => &mismatch(wanted, given, found),
        Slip::WholeArray(first) => &format!("pick an element, as in `{}[{first}]`", bare(found)),
        Slip::TurnOutsidePlay => "the first player always starts",
        Slip::NoValue => "write `turn == first` or `turn == second`",
        Slip::BadCall { name, is_variable } => &{
            let help;
            (diagnostic.message, help) = call(&name, is_variable);
            help
        },
        Slip::UnknownMove(moves) => &format!("the moves of this game are {}", listed(&moves)),
        Slip::WrongValues(names) if names.is_empty() => {
            "it has no variables, so write its name alone"
        }
        Slip::WrongValues(names) => {
            let names = comma_separated(&names);
            &format!("give a value for each of its variables, in this order: {names}")
        }
    };
    diagnostic.help = Some(help.to_string());
    Some(())
}

/// How the construct reads in which something is missing, after the text `before`.
fn example(wanted: &str, statement: &str, before: &str) -> Option<&'static str> {
    let last_words = before.rsplit(|c| !continues_name(c)).filter(|word| !word.is_empty());
    let follows_for = last_words.take(2).any(|word| word.eq_ignore_ascii_case("for"));
    Some(match (wanted, statement) {
        (A_VALUE | "`)`" | "nothing more", _) => return None,
        ("`then`" | "`else`", _) => CHOICE,
        ("`]`", _) => "an array has one index",
        ("`}`", _) => SET,
        ("a name" | "`in`", _) if follows_for => SET,
        (A_STRATEGY_LINE, _) | (LINE_END, "claim" | "safe" | "play") => {
            "a line is `claim first wins`, `safe if COND` or `play NAME VALUES if COND`"
        }
        (_, "claim") => "write `claim first wins` or `claim second wins`",
        (_, "safe") => "write `safe if COND`",
        (_, "play") => "write the name of a move",
        ("a result" | "`wins`", _) => {
            "a result is `previous wins`, `next wins`, `first wins`, `second wins` or `draw`"
        }
        ("an effect" | ASSIGNMENT | LINE_END, "move") => {
            "effects read `n -= k, last = k`, or `leave a, b`, or `nothing` alone"
        }
        (_, "move") => "a move reads `move take k in 1..3 if k != last: n -= k`",
        (_, "game") => "write `game \"Title\"`; a quote inside the title is written “like this”",
        (_, "players") => PLAYERS,
        (_, "param") => "write `param K = 5`, or `param S = {1, 3, 4}` for a set",
        (_, "pile") => PILE,
        (_, "memory") => "write `memory last in 0..5 = 0`, with its start",
        (_, "heaps") => "write `heaps n = 3, 4, 5`",
        (_, "assume") => "write `assume n >= 1 and n % 2 == 1`",
        (_, "end") => "write `end if n == 0: previous wins`",
        (_, "stuck") => "write `stuck: next wins`",
        _ => return None,
    })
}

/// Help for a sign of mathematics or of another language.
fn foreign(sign: &str) -> &'static str {
    match sign {
        "!" | "¬" | "~" => "write `not` to negate, or `!=` to compare",
        "&&" | "&" | "∧" => "write `and`",
        "||" | "∨" => "write `or`",
        "|" => "write `or`; `d` divides `n` is `n % d == 0`, and `abs(x)` is the absolute value",
        "**" => "write `^` for a power",
        "..." | "." | "…" => "write two dots for a range, as in `1..5`",
        "//" => "`/` already rounds down, and a comment starts with `#`",
        "/*" => "a comment starts with `#`",
        "===" => "write `==`",
        "!==" | "<>" => "write `!=`",
        "=<" => "write `<=`",
        "=>" => "write `>=` to compare, or `:` before effects and results",
        "->" => "write `:` before effects and results",
        ":=" => "write `=`",
        "%=" => "write `x = x % 2`",
        "++" => "write `x += 1`",
        ";" => "put each statement on its own line, and `,` between effects",
        "'" | "‘" | "’" | "`" | "«" | "»" => {
            "text goes in double quotes, and a name has none"
        }
        "–" | "—" | "‐" | "‑" => "write `-` to subtract, or `1..5` for a range",
        "÷" => "write `/`",
        "≡" | "≢" => "compare a remainder, as in `n % 13 == 0`",
        "∈" => "write `in`",
        "∉" => "write `not in`",
        "²" => "write a power as `x^2`",
        "³" => "write a power as `x^3`",
        "?" => CHOICE,
        "\\" => "a line goes on after `,`, `:`, `and` or `or`, and inside brackets",
        "\0" => "if the file is UTF-16 without a byte-order mark, save it as UTF-8",
        _ => "delete it, or start a comment with `#`",
    }
}

/// `before` and `after` are the text around the number, which may tear a product apart.
fn number_with_letters(before: &str, number: &str, after: &str) -> String {
    let letters = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &number[..number.len() - letters.len()];
    let binds = before.trim_end().ends_with(['/', '%', '^']);
    let product = |factor: &str, brackets: bool| match brackets {
        true => quote(&format!("({digits} * {factor})")),
        false => quote(&format!("{digits} * {factor}")),
    };
    let is_digits = |text: &&str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    if let Some(exponent) = letters.strip_prefix(['e', 'E']).filter(is_digits) {
        let brackets = binds || after.trim_start().starts_with('^');
        format!("write {}", product(&format!("10^{exponent}"), brackets))
    } else if digits == "0" {
        "write the number in decimal digits".into()
    } else if letters.starts_with('_') {
        format!("write {}", quote(&number.replace('_', "")))
    } else {
        let product = product(letters, binds);
        format!("write {product} for a product; a number is written in digits alone")
    }
}

/// Help for a token that is a known slip where `wanted` should stand.
fn misplaced(wanted: &str, found: &str) -> Option<&'static str> {
    Some(match (wanted, found.to_ascii_lowercase().as_str()) {
        (
            A_STATEMENT | A_STRATEGY_LINE,
            "and" | "or" | "if" | "then" | "else" | ":" | "+" | "-",
        ) => "a line goes on only after a trailing `,`, `:`, `and` or `or`, and inside brackets",
        (A_STATEMENT | A_STRATEGY_LINE, _) => return None,
        (ASSIGNMENT | "`=`", "==") => "write `=` to give a value; `==` compares",
        ("`in`", "=") => "a variable runs through a set: write `k in 1..3`, or `k in {2}`",
        (A_VALUE, "if" | "not") => "put brackets around the expression that starts here",
        (A_VALUE, "[") => "a set is written `{1, 2, 3}` or `1..3`",
        (A_VALUE, "nothing") => "`nothing` stands alone; to remove a heap, write `leave 0`",
        ("`:`" | "`)`" | "`}`" | "`then`" | "`else`" | LINE_END, "=") => {
            "write `==` to compare; `=` gives a value, after the `:` of a move"
        }
        (_, "/=") => "write `!=` to compare; `/=` divides, after the `:` of a move",
        (_, "mod" | "modulo") => {
            "write `%` for the remainder, and brackets around a sum: `(a + b) % 3`"
        }
        (_, "div") => "write `/`, which rounds down",
        (_, "xor") => "write `xor(a, b)`",
        (_, "is") => "write `==` to compare",
        ("`:`" | "`}`" | LINE_END, "to") => "write a range as `1..5`",
        ("`:`", "and" | "where" | "when") => "a condition on a move starts with `if`",
        ("`:`", "then") => "write `:` instead of `then`",
        ("`)`", "for") => {
            "put braces around the set, as in `sum({k for k in 1..n})`; only `all` and `any` have none"
        }
        _ => return None,
    })
}

fn first_word(word: &str) -> String {
    match nearest(word, STATEMENTS.into_iter()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("a line starts with one of: {}", STATEMENTS.join(", ")),
    }
}

fn name(name: &str, known: &[Name]) -> String {
    let lower = name.to_lowercase();
    if let Some(usage) = usage(&lower) {
        return format!("the function is written {usage}");
    }
    match nearest(name, known.iter().map(|name| &**name)) {
        Some(near) if near.to_lowercase() == lower => {
            format!("did you mean `{near}`? Upper and lower case differ in names")
        }
        Some(near) => format!("did you mean `{near}`?"),
        None if lower == "true" || lower == "false" => "write a comparison, or use 1 and 0".into(),
        None if known.is_empty() => "no names are known here: write a number".into(),
        None => format!("the names known here are {}", listed(known)),
    }
}

fn usage(function: &str) -> Option<&'static str> {
    FUNCTIONS.into_iter().find(|(name, _)| *name == function).map(|(_, usage)| usage)
}

/// The message and the help for a call that fits no function.
fn call(name: &str, is_variable: bool) -> (String, String) {
    let lower = name.to_ascii_lowercase();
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

/// Help for the expression `text`, which has the type `found`.
fn mismatch(wanted: &str, found: &str, text: &str) -> String {
    // An `if` would swallow what follows it, and cannot follow an operator.
    let is_choice =
        text.split(|c| !continues_name(c)).take(1).any(|it| it.eq_ignore_ascii_case("if"));
    let text = if is_choice { &format!("({text})") } else { text };
    match (wanted, found) {
        ("a condition", "a number") => {
            format!("compare it with something, as in {}", quote(&format!("{text} != 0")))
        }
        ("a condition", _) => format!("write {}", quote(&format!("x in {text}"))),
        ("a set", "a number") => number_for_set(text),
        ("a set", _) => SET.into(),
        (_, "a condition") => "for 1 or 0, write `(if COND then 1 else 0)`".into(),
        _ => "use `x in SET`, or `min`, `max`, `sum` or `size` of the set".into(),
    }
}

/// A difference such as `1-5` may be meant as a range.
fn number_for_set(text: &str) -> String {
    let usual =
        format!("write {} or {}", quote(&format!("1..{text}")), quote(&format!("{{{text}}}")));
    let sides = bare(text).split_once(['-', '−']).map(|(low, high)| (low.trim(), high.trim()));
    let is_word = |text: &str| !text.is_empty() && text.chars().all(continues_name);
    let Some((low, high)) = sides.filter(|(low, _)| is_word(low)) else { return usual };
    let range = quote(&format!("{low}..{high}"));
    match (Int::parse(low), Int::parse(high)) {
        (Some(low), Some(high)) if low < high => format!("write {range}"),
        (Some(low), None) if low <= Int::ONE => format!("write {range}"),
        (_, Some(_)) => usual,
        (_, None) => format!("{usual}, or {range} if the dash means a range"),
    }
}

/// An expression without the brackets around it, unless it has others.
fn bare(text: &str) -> &str {
    let inner = text.trim_start_matches('(').trim_end_matches(')');
    if inner.contains(['(', ')']) { text } else { inner }
}

pub fn listed(names: &[Name]) -> String {
    let shown = comma_separated(names.iter().take(20).map(|name| quote(name)));
    if names.len() > 20 { shown + " and more" } else { shown }
}

/// The closest of the known words, if any is close. Case is not counted.
fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters =
        |word: &str| String::from_iter(word.chars().take(40).flat_map(char::to_lowercase));
    let word = letters(word);
    let scored = known.map(|other| (strsim::osa_distance(&word, &letters(other)), other));
    let close = scored.filter(|(edits, _)| *edits <= word.chars().count() / 3);
    close.min_by_key(|(edits, _)| *edits).map(|(_, other)| other)
}
