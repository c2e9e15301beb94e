//! Proofs for one start: the safe positions and the replies, followed against every play.

use std::collections::BTreeSet;

use super::formula::{integer, integers, tuples};
use super::games::{Game, between, is_named, study, under};
use super::markdown::{Block, Section, Table, fit};
use crate::common::brute::{self, Options, Worth};
use crate::common::finite::{self, Position};
use crate::common::random::seeds;

#[test]
fn piles_with_loops_draws_and_memory() {
    for seed in seeds(80) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let game = finite::Game::invent(rng, false, 7);
        let start = game.start(&[rng.i64(0..8), rng.i64(0..8)]);
        hold_to_brute_force(&listed(game, &start), &start);
    }
}

#[test]
fn heaps() {
    for seed in seeds(30) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let game = finite::Game::invent(rng, true, 6);
        let start = game.start(&[rng.i64(1..5), rng.i64(3..7)]);
        hold_to_brute_force(&listed(game, &start), &start);
    }
}

#[test]
fn plain_taking() {
    for seed in seeds(60) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let piles = rng.usize(1..=2);
        let start =
            Vec::from_iter((0..piles).map(|_| rng.i64(4..if piles == 1 { 60 } else { 12 })));
        hold_to_brute_force(&Game::plain(rng, piles), &(start, true));
    }
}

/// The moves of a game from this start, looked up.
fn listed(game: finite::Game, start: &Position) -> Game {
    let (names, piles): (&[&str], _) = match (game.heaps, game.memory) {
        (true, _) => (&[], 0),
        (_, None) => (&["a", "b"], 2),
        _ => (&["a", "b", "m"], 2),
    };
    let solved = game.solve([start.clone()]);
    let options = move |at: &Position| match solved.options(at) {
        Options::Over(worth) => Options::Over(*worth),
        Options::Moves(moves) => Options::Moves(moves.clone()),
    };
    Game { rules: game.to_string(), names, piles, options: Box::new(options) }
}

/// Reads the proof with all its cases, and the usual one unless that leaves some out.
fn hold_to_brute_force(game: &Game, start: &Position) {
    let sizes = Vec::from_iter(start.0.iter().map(i64::to_string));
    let settings = match game.piles {
        0 => format!("--set=n={}", sizes.join(",")),
        piles => String::from_iter(
            (0..piles).map(|at| format!("--set={}={} ", game.names[at], sizes[at])),
        ),
    };
    for length in ["", "--all-cases"] {
        assert!(study(&game.rules, &format!("--method finite {settings} {length}"), |proof| {
            if !format!("{proof:?}").contains("`--all-cases` prints them all") {
                check(game, start, proof);
            }
        }));
    }
}

fn paragraphs(blocks: &[Block]) -> String {
    let text = |block: &Block| {
        if let Block::Paragraph(text) = block { format!("{text} ") } else { String::new() }
    };
    blocks.iter().map(text).collect()
}

fn check(game: &Game, start: &Position, proof: &[Section]) {
    let statement = paragraphs(&proof[0].blocks);
    let theorem = statement.split_once("Theorem.").unwrap().1;
    let claims = [
        ("the first player wins", Worth::Win),
        ("the second player wins", Worth::Loss),
        ("the game is a draw", Worth::Draw),
    ];
    let worth = claims.iter().find(|claim| theorem.contains(claim.0)).expect("a verdict").1;
    let truth = brute::solve([start.clone()], &game.options);
    assert_eq!(worth, truth.worth(start));
    let opening = between(theorem, "by playing `", "`").or(between(theorem, "by taking ", "."));
    let opened = opening.map(|words| match fit(words, "{} from a heap of {}") {
        // Any rule will do that takes so many from that heap.
        Some(gaps) => {
            let Options::Moves(moves) = truth.options(start) else { panic!("there is no move") };
            let ending = format!(" {} from {}", gaps[0], gaps[1]);
            moves.iter().find(|it| it.0.ends_with(&ending)).expect("a legal opening").1.clone()
        }
        None => game.play(start, words),
    });
    if under(proof, "The safe positions").is_empty() {
        let end = truth.options(opened.as_ref().unwrap_or(start));
        let result = if opened.is_some() { worth.for_opponent() } else { worth };
        return assert!(
            matches!(end, Options::Over(it) if *it == result),
            "the game must end at once"
        );
    }
    let reader = Reader::new(game, proof);
    let aim = if worth == Worth::Draw { Worth::Draw } else { Worth::Win };
    let mut left = Vec::from_iter(opened);
    left.extend((worth != Worth::Win).then(|| start.clone()));
    // A round is a move and our reply. With no choice left to us, the opponent must still fail.
    let rounds = |(at, ours): &(Position, bool)| match (game.options)(at) {
        _ if *ours => Options::Moves(vec![(String::new(), (at.clone(), false))]),
        Options::Over(worth) => Options::Over(worth),
        Options::Moves(moves) => {
            Options::Moves(Vec::from_iter(moves.into_iter().map(|(label, faced)| {
                (
                    label.clone(),
                    match (game.options)(&faced) {
                        Options::Over(_) => (faced, false),
                        Options::Moves(_) => (reader.reply(at, &label, &faced), true),
                    },
                )
            })))
        }
    };
    let followed = brute::solve(left.iter().map(|at| (at.clone(), true)), rounds);
    for (at, _) in followed.positions().filter(|it| it.1) {
        assert!(reader.is_safe(at), "the strategy leaves {at:?}, which is not listed");
        assert!(followed.worth(&(at.clone(), true)) >= aim, "the strategy fails from {at:?}");
    }
}

/// The numbers that are printed of a position, and whether the first player is to move, if that is.
type Printed = (Vec<i64>, Option<bool>);

struct Reader<'a> {
    game: &'a Game,
    /// The names of the numbers that are printed, in their order.
    shown: Vec<&'a str>,
    safe: BTreeSet<Printed>,
    replies: &'a [Block],
}

/// The side that some words name, if they name one.
fn side(words: &str, before: &str) -> Option<bool> {
    between(words, before, " player").map(|which| which == "first")
}

impl<'a> Reader<'a> {
    fn new(game: &'a Game, proof: &'a [Section]) -> Reader<'a> {
        let (rules, blocks) = (paragraphs(&proof[0].blocks), under(proof, "The safe positions"));
        let fixed = between(&rules, "The number ", " is fixed");
        let shown = game.names.iter().copied().filter(|name| Some(*name) != fixed).collect();
        let mut reader =
            Reader { game, shown, safe: BTreeSet::new(), replies: under(proof, "The replies") };
        let turn = side(&paragraphs(&blocks[..1]), "with the ");
        for block in blocks {
            match block {
                Block::List(lines) => lines.iter().for_each(|line| reader.read_line(line, turn)),
                Block::Table(grid) => {
                    for row in &grid.rows {
                        let dots = grid.header.iter().zip(row).filter(|(_, cell)| *cell == "●");
                        let at = |across: &String| {
                            [&row[0], across].map(|it| integer(it).unwrap()).to_vec()
                        };
                        reader.safe.extend(dots.map(|(across, _)| (at(across), turn)));
                    }
                }
                _ => {}
            }
        }
        reader
    }

    /// `(a, b) = (0, 0), (1, 2)`, `heaps {2, 1}` or `b = 1, with the first player to move: a = 0, 3`.
    fn read_line(&mut self, line: &str, turn: Option<bool>) {
        let (label, list) = line.split_once(": ").unwrap_or(("", line));
        let turn = side(label, "with the ").or(turn);
        let (named, entries) = list.split_once(" = ").or(list.split_once(' ')).unwrap();
        let given = Vec::from_iter(label.split(", ").filter_map(|it| it.split_once(" = ")));
        for mut entry in tuples(entries).expect("positions") {
            if !given.is_empty() {
                let value = |name: &&str| match given.iter().find(|it| it.0 == *name) {
                    Some((_, value)) => integer(value).unwrap(),
                    None if *name == named => entry[0],
                    None => panic!("{line:?} does not give {name}"),
                };
                entry = self.shown.iter().map(value).collect();
            }
            self.safe.insert((entry, turn));
        }
    }

    fn printed(&self, at: &Position) -> Vec<i64> {
        let is_shown =
            |slot: &usize| self.game.names.get(*slot).is_none_or(|it| self.shown.contains(it));
        (0..at.0.len()).filter(is_shown).map(|slot| at.0[slot]).collect()
    }

    fn is_safe(&self, at: &Position) -> bool {
        [None, Some(at.1)].into_iter().any(|turn| self.safe.contains(&(self.printed(at), turn)))
    }

    fn lists(&self, cell: &str, at: &Position) -> bool {
        tuples(cell).is_some_and(|all| all.contains(&self.printed(at)))
    }

    /// What our reply leaves. The game is not over.
    fn reply(&self, from: &Position, played: &str, faced: &Position) -> Position {
        let (mut ours, mut rows, mut has_table) =
            (None, Vec::<(&Table, &Vec<String>)>::new(), false);
        for block in self.replies {
            match block {
                Block::Paragraph(text) => ours = side(text, "When we play for the "),
                Block::Table(table) if ours.is_none_or(|it| it == faced.1) => {
                    has_table = true;
                    let applies = |row: &&Vec<String>| match table.cell(row, "From") {
                        Some(cell) => {
                            self.lists(cell, from)
                                && is_named(played, &row[1])
                                && self.lists(&row[2], faced)
                        }
                        None => self.lists(&row[0], faced),
                    };
                    rows.extend(table.rows.iter().filter(applies).map(|row| (table, row)));
                }
                _ => {}
            }
        }
        if !has_table {
            return self.by_rule(from, played, faced);
        }
        // Two moves with one name and one result are one move to a reader.
        rows.dedup();
        let [(table, row)] = rows[..] else { panic!("{} rows apply at {faced:?}", rows.len()) };
        let target = table.cell(row, "We leave").expect("a reply");
        let left = match table.cell(row, "Our reply").or(table.cell(row, "We take")) {
            Some(reply) => self.game.play(faced, reply),
            None => self.reach(faced, &tuples(target).expect("a position")[0]),
        };
        assert!(self.lists(target, &left), "{row:?} leaves {left:?}");
        left
    }

    fn reach(&self, faced: &Position, numbers: &[i64]) -> Position {
        let Options::Moves(moves) = (self.game.options)(faced) else { unreachable!() };
        let found = moves.into_iter().find(|(_, left)| self.printed(left) == numbers);
        found.unwrap_or_else(|| panic!("no move leads from {faced:?} to {numbers:?}")).1
    }

    fn by_rule(&self, from: &Position, played: &str, faced: &Position) -> Position {
        let (text, label) = (paragraphs(self.replies), played.split('|').next().unwrap());
        let (before, now) = (self.printed(from), self.printed(faced));
        let total =
            between(&text, ", we take ", " − k.").or(between(&text, ", we answer with ", " − k."));
        if text.contains("We repeat the move that the opponent has just made.") {
            self.game.play(faced, label)
        } else if let Some(total) = total.and_then(integers) {
            let (rule, k) = label.split_once(' ').unwrap();
            self.game.play(faced, &format!("{rule} {}", total[0] - integer(k).unwrap()))
        } else if text.contains("We answer `") {
            let reply = between(&text, &format!("`{label}` with `"), "`");
            self.game.play(faced, reply.expect("a reply to every move"))
        } else if text.contains("We mirror the move") {
            self.reach(faced, &[now[0] + now[1] - before[1], now[1] + now[0] - before[0]])
        } else if text.contains("equal to the smaller of them.") {
            self.reach(faced, &[now[0].min(now[1]); 2])
        } else {
            panic!("there is no reply at {faced:?}")
        }
    }
}
