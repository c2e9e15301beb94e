//! Tables of values: their shape, their claims, and long ones that are checked a word at a time.

use serde_json::{Value, json};

use super::specimens::{PLAIN_RULES, check, plain_table, with};
use crate::common::brute::Worth;
use crate::common::model::{Cond, Game, Move, Num, Position};
use crate::common::{certificate, check_with_both};

const STAGES: i64 = 7;

/// A game that passes through stages, so that large piles have wins, losses, draws and each ending.
/// Stage 2 is "take 1 or 2", and all other moves take 1.
fn staged_game() -> Game {
    let at = |stage| Cond::Compare("==", Num::Memory(0), Num::Const(stage));
    let go = |(name, from, to, most)| Move {
        guard: Some(at(from)),
        remembered: vec![(0, Num::Const(to))],
        ..Move::taking(name, 1, most)
    };
    let moves = [
        ("open", 0, 1, 1),
        ("resign", 0, 4, 1),
        ("blunder", 0, 5, 1),
        ("fight", 1, 2, 1),
        ("settle", 1, 3, 1),
        ("take", 2, 2, 2),
        ("punish", 5, 6, 1),
    ];
    let endings = vec![(at(3), "draw"), (at(4), "next wins"), (at(6), "previous wins")];
    Game { memory: vec![(STAGES - 1, Num::Const(0))], endings, ..Game::of(moves.map(go).into()) }
}

/// For each stage, the worth of the sizes below `rows`, by brute force.
fn staged_worths(rows: i64) -> Vec<Vec<Worth>> {
    let solved = staged_game().solve(rows + 2);
    let column = |stage| {
        let first_to_move = [0, 2, 3, 6].contains(&stage);
        let worth = |size| solved.worth(&Position { size, memory: vec![stage], first_to_move });
        (0..rows).map(worth).collect()
    };
    (0..STAGES).map(column).collect()
}

fn bits(worths: &[Worth], marked: Worth) -> Value {
    let word = |worths: &[Worth]| {
        let bits = (0..64).rev().zip(worths).map(|(at, worth)| u64::from(*worth == marked) << at);
        format!("{:016x}", bits.sum::<u64>())
    };
    worths.chunks(64).map(word).collect()
}

/// The table with these columns, whose last three rows repeat.
fn staged_table(worths: &[Vec<Worth>]) -> Value {
    let column = |(stage, worths): (usize, &Vec<Worth>)| {
        let (lost, drawn) = (bits(worths, Worth::Loss), bits(worths, Worth::Draw));
        json!({"memory": [stage], "lost": lost, "drawn": drawn})
    };
    let columns = Vec::from_iter(worths.iter().enumerate().map(column));
    json!({"periodic-table": {"threshold": worths[0].len() - 3, "period": 3, "columns": columns}})
}

#[test]
fn a_long_table_is_checked_in_fewer_steps_than_it_has_positions() {
    let rows = 512;
    let file = certificate(&staged_game().to_string(), &staged_table(&staged_worths(rows)));
    check_with_both(file.to_string(), &["--max-moves", &(rows * STAGES / 2).to_string()]).success();
}

#[test]
fn a_wrong_mark_in_the_middle_of_a_long_table_is_found() {
    let (rules, worths) = (staged_game().to_string(), staged_worths(192));
    // Nothing leads to stage 0, so a wrong mark there spoils no other.
    for size in [64, 101, 127] {
        for wrong in [Worth::Loss, Worth::Draw, Worth::Win] {
            let mut forged = worths.clone();
            if std::mem::replace(&mut forged[0][size], wrong) != wrong {
                let reason = format!("n = {size}, m0 = 0: its value is wrong");
                check(&rules, &staged_table(&forged)).fails(1, &reason);
            }
        }
    }
}

#[test]
fn a_draw_needs_a_move_to_a_draw() {
    // Both moves from 3 lead to won positions.
    let column = json!({"lost": ["8000000000000000"], "drawn": ["1000000000000000"]});
    let table = json!({"periodic-table": {"threshold": 1, "period": 3, "columns": [column]}});
    check(PLAIN_RULES, &table)
        .fails(1, "n = 3: its value is wrong: it is marked drawn, but no move leads to a drawn");
}

#[test]
fn each_part_of_a_column_has_one_entry_for_each_size() {
    let zeros = "0000000000000000";
    let spoiled = |part, value| {
        check(PLAIN_RULES, &with(plain_table(), &format!("/columns/0/{part}"), value))
    };
    spoiled("drawn", json!([zeros])).success();
    spoiled("ranks", json!([0, 0, 0])).success();
    for (part, value) in [
        ("lost", json!([])),
        ("lost", json!(["9000000000000000"])),
        ("lost", json!(["8000000000000000", zeros])),
        ("drawn", json!(["1000000000000000"])),
        ("drawn", json!([zeros, zeros])),
        ("ranks", json!([0, 0])),
        ("ranks", json!([0, 0, 0, 0])),
    ] {
        spoiled(part, value).fails(1, "column 1: it does not have one entry for each size");
    }
}

#[test]
fn the_claims_list_the_winners_up_to_the_end_of_the_first_period() {
    let run = check(PLAIN_RULES, &plain_table());
    let claims = "\n\nFrom n = 0 on, the winner repeats with period 3.\n\
                  The first player wins for these n below 3: 1, 2.\n\
                  The second player wins for these n below 3: 0.\n\
                  Every start is settled.\n";
    assert!(run.success().contains(claims), "{run}");

    // Whoever faces 4 or more stones can only reach 3, which is a draw.
    let rules = "pile n\nmove take: n -= 1\nend if n == 3: draw";
    let column = json!({"lost": ["a000000000000000"], "drawn": ["1f00000000000000"]});
    let table = json!({"periodic-table": {"threshold": 4, "period": 4, "columns": [column]}});
    let run = check(rules, &table);
    let claims = "\n\nFrom n = 3 on, the winner repeats with period 1.\n\
                  The first player wins for these n below 4: 1.\n\
                  The second player wins for these n below 4: 0, 2.\n\
                  The game is drawn for these n below 4: 3.\n";
    assert!(run.success().contains(claims), "{run}");
}
