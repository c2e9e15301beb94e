//! Proofs for linear rules: the theorem, the safe positions, the winning moves and the rank.

use std::rc::Rc;

use super::clause::{Claim, Names};
use super::formula::{fibonacci, formula, integer, tuples};
use super::games::{Game, between, study_output, under};
use super::markdown::{Block, Section, Table, fit};
use crate::common::brute::{self, Options, Solved, Worth};
use crate::common::finite::Position;
use crate::common::prove_with_input;
use crate::common::random::seeds;

const SEARCH: [&str; 4] = ["-", "--method=automatic", "--max-moves=10^6", "--emit=certificate"];
const RETELL: [&str; 4] = ["check", "-", "--emit=markdown", "--all-cases"];
const ALTERNATIVES: &str = "at least one of these holds:";

#[test]
fn one_pile() {
    hold_to_brute_force(16, |rng| Game::plain(rng, 1));
}

#[test]
fn two_piles() {
    hold_to_brute_force(5, |rng| Game::plain(rng, 2));
}

#[test]
fn guards_memory_and_unequal_players() {
    hold_to_brute_force(8, Game::linear);
}

/// Reads each proof as it is found, and again without its description, which leaves the automata.
fn hold_to_brute_force(count: u64, invent: fn(&mut fastrand::Rng) -> Game) {
    let read = seeds(count).filter(|seed| {
        let game = invent(&mut fastrand::Rng::with_seed(*seed));
        let found = prove_with_input(&SEARCH, &game.rules);
        if found.code == 3 {
            return false;
        }
        let (described, mut bare) = (found.json(), found.json());
        bare["proof"]["automatic"]["description"] = serde_json::json!({});
        [described, bare].iter().all(|certificate| {
            let run = prove_with_input(&RETELL, certificate.to_string());
            study_output(&run, |proof| check(&game, proof))
        })
    });
    assert!(2 * read.count() > seeds(count).count(), "most games must have a proof");
}

fn check(game: &Game, proof: &[Section]) {
    let names = Names(game.names);
    let mut starts = Vec::from_iter(
        match game.piles {
            1 => Vec::from_iter((0..200).map(|n| vec![n])),
            _ => Vec::from_iter((0..144).map(|it| vec![it / 12, it % 12])),
        }
        .into_iter()
        .map(|piles| (piles, true)),
    );
    starts.iter_mut().for_each(|start| start.0.resize(game.names.len(), 0));
    let truth = brute::solve(starts.clone(), &game.options);
    if !under(proof, "The proof").is_empty() {
        let is_over = |at| matches!(truth.options(at), Options::Over(_));
        return assert!(starts.iter().all(is_over), "a move can be made");
    }
    let is_safe = safe_positions(names, under(proof, "The safe positions"));
    let second_wins = theorem(names, proof, &is_safe);
    for start in &starts {
        assert_eq!(
            second_wins(start),
            truth.worth(start) == Worth::Loss,
            "the theorem at {start:?}"
        );
    }
    for at in truth.positions() {
        assert_eq!(is_safe(at), truth.worth(at) == Worth::Loss, "whether {at:?} is safe");
    }
    winning_moves(game, under(proof, "Three facts"), &truth);
    rank(names, under(proof, "Why the game ends"), &truth);
}

/// The condition that follows `opening` in the first block, which may go on in a list.
fn stated(names: Names, blocks: &[Block], opening: &str) -> Option<Claim> {
    let [Block::Paragraph(text), rest @ ..] = blocks else { return None };
    let (_, words) = text.split_once(opening)?;
    if let (ALTERNATIVES, [Block::List(items), ..]) = (words, rest) {
        let any = Vec::from_iter(items.iter().map(|item| names.claim(item)));
        return Some(Rc::new(move |at| any.iter().any(|holds| holds(at))));
    }
    Some(names.claim(words.split('.').next()?))
}

fn theorem(names: Names, proof: &[Section], is_safe: &Claim) -> Claim {
    let is_theorem =
        |block: &Block| matches!(block, Block::Paragraph(it) if it.starts_with("Theorem."));
    let blocks = &proof[0].blocks[proof[0].blocks.iter().position(is_theorem).unwrap()..];
    let Block::Paragraph(text) = &blocks[0] else { unreachable!() };
    if let Some([winner]) = fit(text, "Theorem. The {} player wins from every start.").as_deref() {
        let is_second = *winner == "second";
        return Rc::new(move |_| is_second);
    }
    if let Some(size) = between(
        text,
        "second player wins exactly from the starts that an automaton with ",
        " state",
    ) {
        let own = under(proof, "The start");
        let is_safe = is_safe.clone();
        let Some(Block::Table(table)) = own.iter().find(|it| matches!(it, Block::Table(_))) else {
            return is_safe;
        };
        assert_eq!(table.rows.len().to_string(), size, "the states of the theorem's automaton");
        return automaton(names, own, table);
    }
    stated(names, blocks, "Theorem. The second player wins exactly when ").expect("a theorem")
}

/// Exactly one row, or one automaton, must speak of each position.
fn safe_positions(names: Names, blocks: &[Block]) -> Claim {
    let Block::Paragraph(first) = &blocks[0] else { panic!("a definition") };
    let mut cases: Vec<(Claim, Claim)> = Vec::new();
    let always: Claim = Rc::new(|_| true);
    if let (Some(name), Some(Block::Table(table))) =
        (between(first, "the table lists its value of ", "."), blocks.get(1))
    {
        for row in &table.rows {
            let when = if row[0] == "always" { always.clone() } else { names.claim(&row[0]) };
            cases.push((when, names.claim(&format!("{name} is {}", row[1]))));
        }
    } else if first.contains(" automaton below accepts it.") {
        let mut when = always.clone();
        for block in blocks {
            match block {
                Block::Paragraph(text) if text.starts_with("We consider") => break,
                Block::Paragraph(text) => {
                    if let Some(mode) = fit(text, "When {}:") {
                        when = names.claim(mode[0]);
                    } else if let Some(mode) = fit(text, "When {}, no position is safe.") {
                        cases.push((names.claim(mode[0]), Rc::new(|_| false)));
                    }
                }
                Block::Table(table) => cases.push((when.clone(), automaton(names, blocks, table))),
                _ => panic!("no student expects {block:?}"),
            }
        }
    } else {
        return stated(names, blocks, "Call a position safe when ").expect("a definition");
    }
    Rc::new(move |at| {
        let applying = Vec::from_iter(cases.iter().filter(|(when, _)| when(at)));
        assert_eq!(applying.len(), 1, "the cases that apply at {at:?}");
        applying[0].1(at)
    })
}

/// Runs the table as the blocks around it say.
fn automaton(names: Names, blocks: &[Block], table: &Table) -> Claim {
    let instructions = blocks.iter().find_map(|block| match block {
        Block::Paragraph(text) => between(text, "Write ", ". ")?.split_once(" in "),
        _ => None,
    });
    let (inputs, system) = instructions.expect("instructions");
    let inputs = inputs.replace(" and ", ", ");
    let inputs = Vec::from_iter(inputs.split(", ").map(|name| names.number(name)));
    let places = Vec::from_iter(
        match system.strip_prefix("base ").and_then(integer) {
            Some(base) => Vec::from_iter((0..12).map(|it| base.pow(it))),
            None => fibonacci().take(16).collect(),
        }
        .into_iter()
        .rev(),
    );
    let table = table.clone();
    Rc::new(move |at| {
        let mut rests = Vec::from_iter(inputs.iter().map(|input| input(at)));
        let mut row = &table.rows[0];
        for place in &places {
            let digits = String::from_iter(rests.iter().map(|rest| (rest / place).to_string()));
            rests.iter_mut().for_each(|rest| *rest %= place);
            let listed = || {
                let mut arrows = table
                    .cell(row, "Next state")?
                    .split("; ")
                    .filter_map(|it| it.split_once(" on "));
                Some(arrows.find(|(_, on)| on.split(", ").any(|it| it == digits))?.0)
            };
            let next = table.cell(row, &format!("On {digits}")).or_else(listed);
            let Some(next) = table.rows.iter().find(|row| Some(&*row[0]) == next) else {
                return false;
            };
            row = next;
        }
        row[1] == "yes"
    })
}

/// The rule, where there is one, must win from every position that is won.
fn winning_moves(game: &Game, blocks: &[Block], truth: &Solved<Position>) {
    let names = Names(game.names);
    let lines: Vec<&str> = match &blocks[1..] {
        [Block::Paragraph(text), Block::List(items), ..]
            if text.contains("the first line that applies") =>
        {
            items.iter().map(|it| &**it).collect()
        }
        [Block::Paragraph(text), ..] if text.starts_with("To reach") => {
            Vec::from_iter(between(text, "To reach a safe position, ", "."))
        }
        [_, Block::Table(examples), ..] => {
            return examples.rows.iter().for_each(|row| example(game, row));
        }
        _ => return,
    };
    let lines = Vec::from_iter(lines.into_iter().map(|line| {
        let verb = [", take ", ", make ", ", play "].iter().find_map(|verb| line.find(verb));
        match (line.starts_with("if "), verb) {
            (true, Some(at)) => (Some(names.claim(&line[3..at])), &line[at + 2..]),
            _ => (None, line.strip_prefix("otherwise ").unwrap_or(line)),
        }
    }));
    for at in truth.positions().filter(|at| !truth.openings(at).is_empty()) {
        let line = lines.iter().find(|(when, _)| when.as_ref().is_none_or(|holds| holds(at)));
        let left = follow(game, at, line.expect("a line for every position").1);
        assert_eq!(truth.worth(&left), Worth::Loss, "the rule at {at:?}");
    }
}

fn follow(game: &Game, at: &Position, deed: &str) -> Position {
    let value = |words: &str| Names(game.names).number(words)(at);
    let taken = |words: &str, pile: &str| value(if words == "everything" { pile } else { words });
    let printed = if let Some(gaps) = fit(deed, "play `{} k`, where k is {}") {
        format!("{} {}", gaps[0], value(gaps[1]))
    } else if let Some(gaps) = fit(deed, "play `{}`") {
        gaps[0].to_string()
    } else if let Some(gaps) = fit(deed, "make {} equal to {}") {
        format!("take {} from {}", value(gaps[0]) - value(gaps[1]), gaps[0])
    } else if let Some(gaps) = fit(deed, "take {} from a and {} from b") {
        format!("take {} from a and {} from b", taken(gaps[0], "a"), taken(gaps[1], "b"))
    } else if let Some(gaps) = fit(deed, "take {} from {}") {
        format!("take {} from {}", taken(gaps[0], gaps[1]), gaps[1])
    } else {
        format!("take {}", value(deed.strip_prefix("take ").expect("a move")))
    };
    game.play(at, &printed)
}

/// A row of "Not safe", "A winning move" and "Safe".
fn example(game: &Game, row: &[String]) {
    let values = |cell: &str| {
        let numbers = game
            .names
            .iter()
            .fold(cell.to_string(), |cell, name| cell.replace(&format!("{name} = "), ""));
        tuples(numbers.split(" with ").next().unwrap()).unwrap().concat()
    };
    let left = game.play(&(values(&row[0]), true), &row[1]);
    assert_eq!(left.0, values(&row[2]), "{row:?}");
    assert_eq!(brute::solve([left.clone()], &game.options).worth(&left), Worth::Loss, "{row:?}");
}

/// What is said to go down must do so, and exactly one row must say what it is.
fn rank(names: Names, blocks: &[Block], truth: &Solved<Position>) {
    let Block::Paragraph(text) = &blocks[0] else { panic!("a reason") };
    let list = |words: &str| {
        Vec::from_iter(words.split(", ").map(|it| formula(it, names.0).expect("a formula")))
    };
    let mut rows = Vec::new();
    if let Some(Block::Table(table)) = blocks.get(1) {
        for row in &table.rows {
            let when = row[0].split("; or ").filter(|it| *it != "in every other case");
            rows.push((Vec::from_iter(when.map(|it| names.claim(it))), list(&row[1])));
        }
    } else if !text.starts_with("No move is possible") {
        let words = between(text, "Every move lowers the list (", ") in").or(between(
            text,
            "Every move lowers ",
            ", which",
        ));
        rows.push((Vec::new(), list(words.expect("what goes down"))));
    }
    let rank = |at: &Position| {
        let mut applying =
            Vec::from_iter(rows.iter().filter(|row| row.0.iter().any(|holds| holds(at))));
        if applying.is_empty() {
            applying.extend(rows.iter().filter(|row| row.0.is_empty()));
        }
        assert_eq!(applying.len(), 1, "the rows that apply at {at:?}");
        Vec::from_iter(applying[0].1.iter().map(|entry| entry(at)))
    };
    for at in truth.positions() {
        let Options::Moves(moves) = truth.options(at) else { continue };
        assert!(rank(at).iter().all(|entry| *entry >= 0), "the rank of {at:?}");
        assert!(moves.iter().all(|(_, next)| rank(next) < rank(at)), "the moves from {at:?}");
    }
}
