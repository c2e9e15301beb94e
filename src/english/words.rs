//! The small change of English: plurals, lists, letters and the players' names.

use kernel::{Game, Int, Player, Winner};

use crate::document::blocks::{Inline, Text, Token, math, text};

/// The fewest equally spaced numbers that are written with an ellipsis.
const RUN: usize = 7;

/// `1 stone`, `2 stones`, `3 classes`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count if noun.ends_with('s') => format!("{count} {noun}es"),
        count => format!("{count} {noun}s"),
    }
}

/// A count in running text: small ones are words.
pub fn spelled(count: usize) -> String {
    let words =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(count).map_or_else(|| count.to_string(), |word| word.to_string())
}

/// The first word for one thing, and the second for any other number.
pub fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `a`, `a or b`, `a, b or c`.
pub fn series(items: impl IntoIterator<Item = Text>, conjunction: &str) -> Text {
    let mut items: Vec<Text> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => {
            text![Text::join(items, ", "), format!(" {conjunction} "), last]
        }
        last => last.unwrap_or_default(),
    }
}

/// Whether the words have an "and" or an "or" of their own.
pub fn has_list(words: &Text) -> bool {
    let is_list = |words: &str| words.contains(" and ") || words.contains(" or ");
    words.0.iter().any(|inline| matches!(inline, Inline::Words(words) if is_list(words)))
}

/// Clauses that all hold. A comma closes each, if one of them could run into the next.
pub fn clauses(items: impl IntoIterator<Item = Text>) -> Text {
    let items = Vec::from_iter(items);
    let runs_on = |item: &Text| item.to_string().contains(" and ");
    if items.iter().any(runs_on) { Text::join(items, ", and ") } else { series(items, "and") }
}

/// Ascending numbers as they are written, with long even runs shortened to `2, 4, 6, …, 40`.
pub fn entries<T: Clone + Into<Int>>(numbers: &[T]) -> Vec<Token> {
    let at = |index: usize| numbers[index].clone().into();
    let gap = |index: usize| &at(index + 1) - &at(index);
    let (mut tokens, mut first) = (Vec::new(), 0);
    while first < numbers.len() {
        let run = 1 + (first..numbers.len() - 1).take_while(|at| gap(*at) == gap(first)).count();
        if run < RUN {
            tokens.push(Token::Number(at(first)));
            first += 1;
            continue;
        }
        let shown = if gap(first) == Int::ONE { 2 } else { 3 };
        tokens.extend((first..first + shown).map(|index| Token::Number(at(index))));
        tokens.extend([Token::Ellipsis, Token::Number(at(first + run - 1))]);
        first += run;
    }
    tokens
}

/// `0, 3 or 7`, or `1, 2, …, 46`.
pub fn numbers<T: Clone + Into<Int>>(numbers: &[T], conjunction: &str) -> Text {
    let entries = entries(numbers);
    let ends_in_run = entries.iter().rev().nth(1) == Some(&Token::Ellipsis);
    let entries = entries.into_iter().map(|entry| math![entry]);
    if ends_in_run { Text::join(entries, ", ") } else { series(entries, conjunction) }
}

/// A to Z, then AA, AB and so on.
pub fn letter(index: usize) -> String {
    let last = ('A'..='Z').nth(index % 26).unwrap_or('A');
    if index < 26 { last.to_string() } else { format!("{}{last}", letter(index / 26 - 1)) }
}

pub fn code(code: impl ToString) -> Text {
    Inline::Code(code.to_string()).into()
}

pub fn strong(words: impl ToString) -> Text {
    Inline::Strong(words.to_string()).into()
}

pub fn emphasis(words: &str) -> Text {
    Inline::Emphasis(words.to_string()).into()
}

/// A player's name, in the middle of a sentence.
pub fn player(game: &Game, player: Player) -> String {
    match &game.players {
        // Names that do not tell the players apart are of no use in a proof.
        Some([first, second]) if first != second && !first.is_empty() && !second.is_empty() => {
            if player == Player::First { first } else { second }.clone()
        }
        _ => format!("the {player} player"),
    }
}

/// A player's name, at the head of a sentence.
pub fn subject(game: &Game, who: Player) -> String {
    let name = player(game, who);
    if name == format!("the {who} player") { format!("The {who} player") } else { name }
}

/// `the first player wins` or `the game is a draw`, with a capital if it opens a sentence.
pub fn result(game: &Game, winner: Winner, opens_sentence: bool) -> String {
    let name = if opens_sentence { subject } else { player };
    match winner {
        Winner::First => format!("{} wins", name(game, Player::First)),
        Winner::Second => format!("{} wins", name(game, Player::Second)),
        Winner::Draw => format!("{} game is a draw", if opens_sentence { "The" } else { "the" }),
    }
}

/// Owns up to a list that was cut short.
pub fn omitted(count: usize, noun: &str) -> Text {
    let more = counted(count, &format!("more {noun}"));
    let verbs = agree(count, "was checked and is", "were checked and are");
    text![format!("{more} {verbs} left out here; "), code("--all-cases"), " prints them all."]
}
