//! An octal code as rules. It may also be hexadecimal, or repeat for ever.

use kernel::{Failure, Span, comma_separated};

use super::shorthand::error_in;

/// Books raise the point.
const POINTS: [char; 5] = ['.', '·', '⋅', '∙', '•'];

/// Digit `k` of a code has a bit for each number of heaps that taking `k` stones may leave. For
/// each bit: the move's name, its further choices, its condition, and the heaps that it leaves.
const MOVES: [(&str, &str, Option<&str>, &str); 4] = [
    ("clear", "", Some("n == k"), "0"),
    ("take", "", Some("n > k"), "n - k"),
    ("split", ", a in 1..(n - k) / 2", None, "a, n - k - a"),
    ("split3", ", a in 1..(n - k) / 3, b in a..(n - k - a) / 2", None, "a, b, n - k - a - b"),
];

/// The title, and the statements after it.
pub fn game(code: &str) -> Result<(String, String), Failure> {
    let code = code.trim();
    let refuse = |start, end, message: &str, help: &str| {
        Err(error_in(code, Span { start, end }, message, help))
    };
    let usual = "write a code such as `0.77`, `.137`, `4.3`, `0.3F` or `0.[3]`";
    let Some((whole, fraction)) = code.split_once(POINTS).filter(|parts| *parts != ("", "")) else {
        return refuse(0, code.len(), "an octal code has a point and digits", usual);
    };
    if !matches!(whole, "" | "0" | "4") {
        return refuse(0, whole.len(), "only 0 or 4 can stand before the point", usual);
    }
    let whole = if whole.is_empty() { "0" } else { whole };
    let Some(at) = fraction.find(|digit: char| !digit.is_digit(8)) else {
        let title = format!("Octal game {whole}.{fraction}");
        return Ok((title, rules(&format!("{whole}{fraction}"), "")));
    };
    let start = code.len() - fraction.len() + at;
    let wrong_digit =
        "the digits of a code are 0 to 7, or up to F where a move may leave three heaps";
    let Some((once, repeated)) = digits(fraction) else {
        return refuse(start, start + 1, wrong_digit, usual);
    };
    let cycle = if repeated.is_empty() { String::new() } else { format!("[{repeated}]") };
    let is_octal = once.chars().chain(repeated.chars()).all(|digit| digit.is_digit(8));
    let title =
        format!("{} game {whole}.{once}{cycle}", if is_octal { "Octal" } else { "Hexadecimal" });
    Ok((title, rules(&format!("{whole}{once}"), repeated)))
}

/// The hexadecimal digits that come once, and those that then repeat for ever.
fn digits(fraction: &str) -> Option<(&str, &str)> {
    let are_digits = |text: &str| text.chars().all(|digit| digit.is_ascii_hexdigit());
    let end = fraction.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(fraction.len());
    let (written, mark) = fraction.split_at(end);
    let (once, repeated) = match mark {
        "" => return Some((written, "")),
        ".." | "..." | "…" => trailing_off(written),
        // A dot or a bar over the last digit.
        "\u{307}" | "\u{304}" | "\u{305}" => written.split_at(end.checked_sub(1)?),
        _ => (written, mark.strip_prefix(['[', '('])?.strip_suffix([']', ')'])?),
    };
    (!repeated.is_empty() && are_digits(repeated)).then_some((once, repeated))
}

/// What dots continue: the longest ending that repeats a block, or else the last digit.
fn trailing_off(written: &str) -> (&str, &str) {
    let repeats =
        |start: usize, length: usize| written[start..].starts_with(&written[start + length..]);
    let mut blocks = (0..written.len())
        .flat_map(|start| (1..=(written.len() - start) / 2).map(move |length| (start, length)));
    match blocks.find(|&(start, length)| repeats(start, length)) {
        Some((start, length)) => (&written[..start], &written[start..start + length]),
        None => written.split_at(written.len().saturating_sub(1)),
    }
}

/// `once` begins with the digit before the point, which is for taking nothing.
fn rules(once: &str, repeated: &str) -> String {
    let mut text = "heaps n\n".to_string();
    for (bit, (name, choices, condition, heaps)) in MOVES.into_iter().enumerate() {
        let has_bit = |digit: char| digit.to_digit(16).is_some_and(|it| it >> bit & 1 == 1);
        let places = |digits: &str, first: usize| {
            Vec::from_iter((first..).zip(digits.chars()).filter(|it| has_bit(it.1)).map(|it| it.0))
        };
        let (early, late) = (places(once, 0), places(repeated, once.len()));
        let mut amounts = Vec::from_iter(early.iter().map(usize::to_string));
        let mut conditions = Vec::from_iter(condition.map(String::from));
        if !late.is_empty() {
            amounts.push(format!("{}..n", once.len()));
        }
        if !late.is_empty() && late.len() < repeated.len() {
            let residues = comma_separated(late.iter().map(|k| k % repeated.len()));
            let in_turn = format!("k % {} in {{{residues}}}", repeated.len());
            conditions.push(match early.is_empty() {
                true => in_turn,
                false => format!("(k < {} or {in_turn})", once.len()),
            });
        }
        if !amounts.is_empty() {
            let (amounts, guard) = (amounts.join(", "), conditions.join(" and "));
            let guard = if guard.is_empty() { guard } else { format!(" if {guard}") };
            text += &format!("move {name} k in {{{amounts}}}{choices}{guard}: leave {heaps}\n");
        }
    }
    text
}
