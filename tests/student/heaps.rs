//! Proofs by nim values: the theorem's sentence, the tables and the opening.

use super::formula::{integer, integers};
use super::games::{between, study, under};
use super::markdown::{Block, Section, Table};
use crate::common::brute::{self, Options, Worth};
use crate::common::heaps::Game;
use crate::common::random::seeds;

/// The heaps below this are held against the definition, where the proof gives them a value.
const HEAPS: usize = 300;

#[test]
fn nim_values() {
    let read = seeds(40).filter(|seed| {
        let rng = &mut fastrand::Rng::with_seed(*seed);
        let game = Game::invent(rng);
        let start = vec![rng.usize(1..6), rng.usize(6..12)];
        let options = format!(
            "--method grundy --max-positions=400 --all-cases --set=n={},{}",
            start[0], start[1]
        );
        study(&game.to_string(), &options, |proof| check(&game, &start, proof))
    });
    assert!(2 * read.count() > seeds(40).count(), "most games must have a proof");
}

fn check(game: &Game, start: &[usize], proof: &[Section]) {
    let all = format!("{:?}", proof[0].blocks);
    let (values, blocks) = (game.nim_values(HEAPS), under(proof, "Nim values"));
    if !under(proof, "The proof").is_empty() {
        return assert!(values.iter().all(|value| *value == 0), "a move can be made");
    }
    let largest = if all.contains("In every position") { HEAPS - 1 } else { start[1] };
    let read = Vec::from_iter((0..=largest).map(|heap| look_up(blocks, heap as i64) as usize));
    assert_eq!(read, values[..=largest], "the tables");
    let cycle =
        between(&all, "they run ", " over and over")
            .or(between(&all, "The value is always ", ".").map(|it| it.split(',').next().unwrap()));
    if let Some(cycle) = cycle.map(|it| integers(it).expect("values")) {
        let exceptions = between(&all, "except for heaps of ", ".").or(between(
            &all,
            "except for a heap of ",
            ".",
        ));
        let exceptions = exceptions.map_or(Vec::new(), |it| integers(it).expect("heaps"));
        for (heap, value) in values.iter().enumerate() {
            let is_usual = cycle[heap % cycle.len()] == *value as i64;
            assert_eq!(
                is_usual,
                !exceptions.contains(&(heap as i64)),
                "the theorem at heap {heap}"
            );
        }
    }
    let truth = brute::solve([start.to_vec()], |heaps| game.options(heaps));
    for heaps in truth.positions() {
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ read[*heap]);
        assert_eq!(sum == 0, truth.worth(heaps) == Worth::Loss, "the rule at {heaps:?}");
    }
    let words = format!("{:?}", under(proof, "The start"));
    let Some((_, left)) = words.split_once(", which leaves ") else {
        let is_over = matches!(game.options(start), Options::Over(_));
        let why = if is_over { "No move can be made, so" } else { "So" };
        assert!(words.contains(&format!("{why} the second player wins")));
        return assert_eq!(truth.worth(&start.to_vec()), Worth::Loss);
    };
    let left = between(left, "heaps of ", ".").filter(|_| left.starts_with("heaps")).or(between(
        left,
        "a heap of ",
        ",",
    ));
    let mut left =
        Vec::from_iter(left.and_then(integers).into_iter().flatten().map(|it| it as usize));
    left.sort_unstable();
    let Options::Moves(moves) = game.options(start) else { panic!("there is no opening") };
    let named = between(&words, "plays `", "`").map(String::from).unwrap_or_else(|| {
        format!(
            " {}",
            between(&words, " takes ", ",").expect("an opening").replace("a heap of ", "")
        )
    });
    assert!(moves.iter().any(|it| it.0.ends_with(&named) && it.1 == left), "the opening");
    assert_eq!(truth.worth(&left), Worth::Loss, "the opening");
}

/// The value of a heap, from the one place that gives it.
fn look_up(blocks: &[Block], heap: i64) -> i64 {
    let text = format!("{blocks:?}");
    let number = |opening, closing| between(&text, opening, closing).and_then(integer);
    let exceptions = blocks
        .iter()
        .flat_map(|block| if let Block::List(items) = block { &items[..] } else { &[] });
    let mut found = Vec::from_iter(exceptions.filter_map(|item| {
        integers(between(item, ": ", ".")?)?
            .contains(&heap)
            .then(|| integer(between(item, "Value ", ":")?))?
    }));
    if number("From heap ", " on, the value").is_some_and(|from| heap >= from) {
        return number("the value is always ", ".").unwrap();
    }
    if found.is_empty() {
        found.extend(number("every heap has value ", "."));
        let period = number("These ", " values repeat").or(number("is divided by ", "."));
        for block in blocks {
            if let Block::Table(table) = block {
                found.extend(cells(table, period.map_or(heap, |period| heap % period)));
            }
        }
    }
    assert_eq!(found.len(), 1, "the values that are given for heap {heap}");
    found[0]
}

/// The cells whose headings add up to the index. A row headed `4, 8, …` goes on for ever.
fn cells(table: &Table, index: i64) -> Vec<i64> {
    let mut found = Vec::new();
    for row in &table.rows {
        for (heading, cell) in table.header.iter().zip(row).skip(1) {
            let rest = index - integer(heading).expect("a number");
            let applies = match integers(row[0].trim_end_matches(", …")).as_deref() {
                Some([first, second]) => rest >= *first && (rest - first) % (second - first) == 0,
                Some([only]) => rest == *only,
                _ => row[0] == "Nim value" && rest == 0,
            };
            found.extend(integer(cell).filter(|_| applies));
        }
    }
    found
}
