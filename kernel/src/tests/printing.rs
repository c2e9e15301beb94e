//! Printing a game and reading it back changes nothing.

use fastrand::Rng;

use super::{constant, corpus, game, random_text};
use crate::term::{Num, Operator};
use crate::{Int, Limits, Span};

#[test]
fn every_game_is_a_fixed_point() {
    for text in corpus() {
        let first = game(&text);
        let second = game(&first.to_string());
        assert_eq!(first.to_string(), second.to_string());
        assert_eq!(first.difference(&second), None);
    }
}

#[test]
fn every_game_in_the_reference_is_read() {
    let blocks = include_str!("../../../docs/language.md").split("```game\n").skip(1);
    let games: Vec<_> = blocks.map(|block| game(block.split("```").next().unwrap())).collect();
    assert!(games.len() >= 3 && games.iter().all(|game| !game.moves.is_empty()));
}

#[test]
fn only_needed_brackets_are_printed() {
    let cases = [
        ("((1 + 2)) + (3 * 4) > (10 ^ 30)+7", "1 + 2 + 3 * 4 > 10^30 + 7"),
        ("1 - (2 - 3) > n / (2 * 3)", "1 - (2 - 3) > n / (2 * 3)"),
        ("(-2)^2 + -(2^2) > (2^3)^2 + 2^(3^(-n))", "(-2)^2 + -2^2 > (2^3)^2 + 2^3^-n"),
        ("(n > 1 and n > 2) and (n > 3 or n > 4)", "n > 1 and n > 2 and (n > 3 or n > 4)"),
        ("not (n in (1..(n + 1))) or not (n > 1)", "n not in 1..n + 1 or not n > 1"),
        ("turn != first or first == turn", "turn == second or turn == first"),
    ];
    for (written, printed) in cases {
        let read = game(&format!("pile n\nend if {written}: draw"));
        assert_eq!(read.endings[0].condition.to_string(), printed);
    }
}

#[test]
fn a_negative_literal_binds_like_a_sign() {
    let [base, exponent] = [-2, 2].map(|value| Box::new(Num::from(Int::from(value))));
    let power = Num::Binary(Operator::Power, base, exponent, Span::default());
    assert_eq!(power.to_string(), "(-2)^2");
}

#[test]
fn a_title_may_mix_its_quotes() {
    for (written, title) in [("\"Nim”", "Nim"), ("“Nim\"", "Nim"), ("\"A “B”\"", "A “B”")]
    {
        assert_eq!(game(&format!("game {written}\npile n")).title.unwrap(), title);
    }
}

#[test]
fn declarations_are_printed_in_the_order_of_their_slots() {
    let read =
        game("param S = {b for b in 1..2}\npile a\nmemory m = a\nparam K = 2\npile b[1..K] = 4");
    let printed =
        "param S = {b for b in 1..2}\nparam K = 2\npile a\npile b[1..K] = 4\nmemory m = a\n";
    assert_eq!(read.to_string(), printed);
    assert_eq!(game(printed).difference(&read), None);
    assert_eq!(read.variables().map(|it| it.slot).collect::<Vec<_>>(), [0, 1, 3]);
}

fn constants(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('N', 0) => "0|1|2|3|7",
        ('C', 0) => "1 < 2|2 < 1",
        (_, 0) => "1..3|{2, 2}",
        ('N', _) => "N + N|N - N|N * N|N / N|N % N|N^2|2^N|-N|if C then N else N|sum(S)|max(N, N)",
        ('C', _) => "N < N|N <= N != N|C and C|C or C|not C|N in S|N not in S|if C then C else C",
        _ => "N..N|{N, N..N}|{N + V for V in S if C}|{N for V in S}|if C then S else S|digits(N)",
    }
}

#[test]
fn a_printed_expression_keeps_its_value() {
    let mut random = Rng::with_seed(2);
    let limits = Limits { choices: 10_000, ..Limits::default() };
    let mut compared = 0;
    for _ in 0..5000 {
        let text = random_text(&mut random, constants, 'N', 5);
        let Ok(value) = constant(&text, &limits) else { continue };
        let read = game(&format!("param K = {text}\npile n"));
        let number = read.params[0].definition.node();
        assert_eq!(constant(&number.to_string(), &limits).unwrap(), value, "{text}");
        assert_eq!(game(&read.to_string()).to_string(), read.to_string());
        compared += 1;
    }
    assert!(compared > 2000, "{compared}");
}
