//! Games are the same exactly when their rules, params, start and players are.

use super::{corpus, game};
use crate::{Game, Limits};

const GAME: &str = "\
game \"Title\"
players \"A\", \"B\"
param K = 2000
param S = {1, 2, 3}
param R = 1..10^30
pile n = 6
pile h[1..2] = 4, 4
memory m[1..2] in 0..5 = 2
memory limit = n - 1
assume n > 1
move take k in S if k < K: n -= k
move pass: nothing
end if n == 1: draw
end if n <= 1: next wins
";

fn difference(from: &str, to: &str) -> Option<String> {
    assert!(GAME.contains(from), "{from}");
    let (ours, theirs) = (game(GAME), game(&GAME.replacen(from, to, 1)));
    assert_eq!(ours.difference(&theirs).is_some(), theirs.difference(&ours).is_some());
    ours.difference(&theirs)
}

#[test]
fn spelling_does_not_matter() {
    let changes = [
        ("Title", "Other"),
        ("2000", "2*1000 # years"),
        ("{1, 2, 3}", "1..3"),
        ("{1, 2, 3}", "{3, 1, 2}"),
        ("10^30", "100^15"),
        ("n = 6", "n = 2 * 3"),
        ("4, 4", "4"),
        ("0..5 = 2", "0..2 + 3 = 2, 1 + 1"),
        ("k < K", "((k)<K)"),
        ("next wins\n", "next wins\nstuck: previous wins"),
    ];
    for (from, to) in changes {
        assert_eq!(difference(from, to), None);
    }
    assert_eq!(game("heaps n = 1, 5, 0").difference(&game("heaps n = 5, 1")), None);
}

#[test]
fn every_change_of_meaning_is_found() {
    let changes = [
        ("\"A\", \"B\"", "\"B\", \"A\""),
        ("players \"A\", \"B\"", ""),
        ("{1, 2, 3}", "{1, 2, 3, 3}"),
        ("{1, 2, 3}", "{1, 3}"),
        ("10^30", "10^31"),
        ("n = 6", "n = 7"),
        ("n = 6", "n"),
        ("pile n", "memory n"),
        ("h[1..2]", "h[0..1]"),
        ("4, 4", "4, 5"),
        ("0..5", "0..6"),
        (" in 0..5", ""),
        ("5 = 2", "5 = 2, 3"),
        ("n - 1", "5"),
        ("assume n > 1", ""),
        ("k < K", "k <= K"),
        ("n -= k", "n += k"),
        ("move pass", "move skip"),
        (
            "end if n == 1: draw\nend if n <= 1: next wins",
            "end if n <= 1: next wins\nend if n == 1: draw",
        ),
        ("next wins\n", "next wins\nstuck: next wins"),
    ];
    for (from, to) in changes {
        assert!(difference(from, to).is_some(), "{from} to {to}");
    }
    let param = difference("2000", "2001").unwrap();
    assert_eq!(param, "one has `param K = 2000` where the other has `param K = 2001`");
    let rule = difference("move pass: nothing", "").unwrap();
    assert_eq!(rule, "only one has `move pass: nothing`");
    for other in ["heaps n", "heaps n = 1", "pile n = 0"] {
        assert!(game("heaps n = 0").difference(&game(other)).is_some(), "{other}");
    }
}

#[test]
fn a_difference_in_a_declaration_quotes_both() {
    let sentence = difference("n = 6", "n = 7").unwrap();
    assert_eq!(sentence, "one has `pile n = 6` where the other has `pile n = 7`");
}

#[test]
fn starts_beyond_the_default_limits_are_compared_by_value() {
    let limits = Limits { digits: 20_000, ..Limits::default() };
    let read = |start| Game::read(&format!("pile n = {start}"), &limits).unwrap();
    assert_eq!(read("10^12000").difference(&read("100^6000")), None);
}

#[test]
fn the_cases_are_all_different() {
    let games: Vec<_> = corpus().iter().map(|text| game(text)).collect();
    for (index, ours) in games.iter().enumerate() {
        assert!(games[..index].iter().all(|theirs| ours.difference(theirs).is_some()), "{ours}");
    }
}
