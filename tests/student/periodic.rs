//! The proofs for one pile whose rules repeat.

mod following;
mod phrases;
mod races;
mod reading;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::common::model::{Cond, Game, Move, Num};
use crate::common::prove_with_input;
use crate::common::random::{Inventor, RESULTS, seeds};

fn output(game: &Game, options: &[&str]) -> String {
    prove_with_input(&[&["-"], options].concat(), game.to_string()).success().into()
}

/// Follows the usual proof, or the one with all cases if that leaves some out. Returns its text.
fn study(game: &Game, context: &str) -> String {
    let mut markdown = output(game, &["--emit", "markdown"]);
    if markdown.contains("`--all-cases`") || markdown.contains("Wherever ") {
        markdown = output(game, &["--emit", "markdown", "--all-cases"]);
    }
    let followed = catch_unwind(AssertUnwindSafe(|| following::follow(game, &markdown)));
    assert!(followed.is_ok(), "{context}\n{markdown:.20000}");
    markdown
}

fn leaves(modulus: i64, residue: i64) -> Cond {
    Cond::Compare("==", Num::Pile.with("%", Num::Const(modulus)), Num::Const(residue))
}

/// A game as a problem would set it. These have the shapes for which a proof has words of its own.
fn familiar_game(rng: &mut fastrand::Rng) -> Game {
    let low = rng.i64(1..3);
    let most = if rng.u8(..6) == 0 { rng.i64(15..40) } else { low + rng.i64(1..6) };
    let mut game = Game::of(vec![Move::taking("take", low, most)]);
    let residue = |rng: &mut fastrand::Rng| leaves(rng.i64(2..12), rng.i64(0..2));
    let is_zero = |index| Cond::Compare("==", Num::Memory(index), Num::Const(0));
    match rng.u8(..6) {
        0 if most < 10 => {
            game.memory.push((most, Num::Const(0)));
            game.moves[0].guard = Some(Cond::Compare("!=", Num::Choice, Num::Memory(0)));
            game.moves[0].remembered.push((0, Num::Choice));
        }
        1 if most < 10 => {
            game.memory = vec![(1, Num::Const(0)); 2];
            let haul = Num::Memory(0).with("+", Num::Choice).with("%", Num::Const(2));
            game.moves[0].remembered = vec![(0, Num::Memory(1)), (1, haul)];
            let ends = Cond::And(Box::new(residue(rng)), Box::new(is_zero(rng.usize(..2))));
            game.endings.push((ends, RESULTS[rng.usize(..2)]));
        }
        2 => {
            game.memory.push((1, Num::Const(0)));
            game.moves.push(Move::single_pass(0));
        }
        3 => {
            game.moves[0].guard = Some(Cond::FirstToMove);
            let guard = Some(Cond::Not(Box::new(Cond::FirstToMove)));
            game.moves.push(Move { guard, ..Move::taking("grab", 1, rng.i64(1..6)) });
        }
        _ => {}
    }
    if rng.bool() {
        game.endings.push((residue(rng), RESULTS[rng.usize(..5)]));
    }
    game.stuck = RESULTS[rng.usize(..2)];
    game
}

#[test]
fn following_the_printed_proof_of_a_random_game_wins() {
    let (mut read, mut with_conditions) = (0, 0);
    for seed in seeds(90) {
        let mut inventor = Inventor::new(seed);
        let game = if seed % 3 == 0 { familiar_game(&mut inventor.rng) } else { inventor.game() };
        if (0..100).any(|size| game.start(size).is_some()) {
            let markdown = study(&game, &format!("seed {seed}"));
            read += 1;
            with_conditions += usize::from(markdown.contains("| When "));
        }
    }
    let tried = seeds(90).count();
    println!(
        "Of {tried} games, {read} have a start and were read; {with_conditions} have rows with conditions."
    );
    assert!(10 * read >= 8 * tried && 50 * with_conditions >= read, "the games are too alike");
}

fn ends_at_tens() -> Game {
    Game {
        endings: vec![(leaves(10, 0), "next wins")],
        ..Game::of(vec![Move::taking("take", 1, 3)])
    }
}

/// From 1 modulo 4, taking 1 reaches a multiple of 10 just when the pile was 1 modulo 5.
#[test]
fn a_row_that_an_ending_cuts_short_says_when() {
    let markdown = study(&ends_at_tens(), "");
    assert!(markdown.contains("| 1              | n ≡ 1 (mod 5) | 0       | none "), "{markdown}");
}

#[test]
fn an_arrow_that_an_ending_cuts_short_says_when() {
    let dot = output(&ends_at_tens(), &["--emit", "dot"]);
    for label in ["  1 if n ≡ 1 (mod 5)  ", "  1 / 3 if n ≢ 1 (mod 5)  ", "  2 / 2  "] {
        assert!(dot.contains(label), "{label}: {dot}");
    }
}

#[test]
fn an_opening_that_a_guard_forbids_says_when() {
    let take = Move { guard: Some(leaves(2, 0)), ..Move::taking("take", 2, 4) };
    let markdown = study(&Game { stuck: "first wins", ..Game::of(vec![take]) }, "");
    assert!(markdown.contains("| n ≥ 0 | n is odd  | none "), "{markdown}");
}
