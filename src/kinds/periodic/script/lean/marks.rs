//! Marks as Lean data, with the facts about them that `steady.lean` and `marks.lean` evaluate.

use std::collections::{BTreeMap, BTreeSet};

use kernel::certificate::Goal;
use kernel::kinds::periodic::{Arena, Facts, Options, Place};
use kernel::term::Operator;
use kernel::{Int, Player, Value};
use num_bigint::BigUint;

use super::cost_of_size;
use crate::kinds::periodic::script::marks::Marks;
use crate::kinds::periodic::script::sizes::AboutSizes;
use crate::script::Assistant::Lean;
use crate::script::definitions::definition;
use crate::script::lean::candidates::candidates;
use crate::script::lean::tree::table;
use crate::script::lean::{EVALUATION, SHAPES, STEADY_FACTOR, constants, evaluate};
use crate::script::model::{Model, Sort};
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::theorems::aim;
use crate::script::translate::turn_is;

const STEADY: &str = include_str!("steady.lean");
const MARKS: &str = include_str!("marks.lean");

/// The sizes with one mark, by its goal, whether it is for the player to move, and its rank.
type StateMarks = BTreeMap<(Goal, bool, usize), BigUint>;

/// About how many moves the kernel looks at, at most. It reads the rules once for each row of the
/// arena, and the theorems once for each size of the window.
pub fn cost(facts: &Facts, theorems: &[AboutSizes]) -> usize {
    let per_size: usize = theorems.iter().map(cost_of_size).sum();
    let rules = row_costs(&facts.arena).map(|(_, cost)| cost).sum();
    facts.window.end().saturating_mul(per_size).saturating_add(rules)
}

fn row_costs(arena: &Arena) -> impl Iterator<Item = (Place, usize)> {
    let rows = (0..arena.threshold + arena.modulus).flat_map(|size| arena.positions(size));
    rows.map(|(place, options)| {
        let moves = if let Options::Moves(edges) = options { edges.len() + 1 } else { 1 };
        (place, moves * if place.size < arena.threshold { 1 } else { STEADY_FACTOR })
    })
}

pub fn proof(model: &Model, marks: &Marks, arena: &Arena) -> String {
    let states = by_state(marks, arena);
    let rows = (arena.threshold + arena.modulus) * states.len();
    let row_cost = row_costs(arena).map(|(_, cost)| cost).sum::<usize>() / rows.max(1);
    let grown = model.fields.iter().enumerate().map(|(index, field)| {
        let name = field.name.clone();
        (name.clone(), if index == 0 { Term::Variable("n".into()) } else { Term::Field(name) })
    });
    [
        candidates(model),
        definition(
            "withPile",
            "(p : Position) (n : Int)",
            "Position",
            &Term::Record(grown.collect()),
            Lean,
        ),
        constants(&[
            ("rulesRepeatFrom", arena.threshold),
            ("theModulus", arena.modulus),
            ("longestStep", arena.max_step),
        ]),
        part(SHAPES, "shapes"),
        part(STEADY, "steady")
            .replace("THE_ALLOWED, ", model.allowed.as_ref().map_or("", |_| "Allowed, ")),
        part(EVALUATION, "general"),
        part(EVALUATION, "table"),
        part(MARKS, "types"),
        tables(model, &states, arena),
        part(MARKS, "check"),
        (part(MARKS, "facts").replace("THE_ROWS", &evaluate(rows, row_cost)))
            .replace("THE_STATES", &evaluate(states.len(), 2))
            .replace("THE_STARTS", &evaluate(arena.modulus, STEADY_FACTOR)),
        part(MARKS, "conclusion"),
    ]
    .join("\n\n")
}

/// A mark is borne out only by marks with its goal, so where there are draws a win is marked twice.
fn by_state(marks: &Marks, arena: &Arena) -> BTreeMap<usize, StateMarks> {
    let has_draws = marks.marks.values().any(|m| [m.at_least, m.at_most].contains(&Value::Draw));
    let mut states = BTreeMap::<usize, StateMarks>::new();
    for (place, mark) in &marks.marks {
        for (to_move, value) in [(true, mark.at_least), (false, mark.at_most.reversed())] {
            let win = (value == Value::Win).then_some((Goal::Win, to_move, mark.rank));
            let hold = (has_draws && value != Value::Loss).then_some((Goal::NotLose, to_move, 0));
            for key in win.into_iter().chain(hold) {
                let sizes = states.entry(place.state).or_default().entry(key).or_default();
                // The script's window starts a step later than that of the marks.
                let end = marks.threshold + marks.period + arena.max_step;
                let count = if place.size < marks.threshold { 1 } else { usize::MAX };
                for size in (place.size..end).step_by(marks.period).take(count) {
                    sizes.set_bit(size as u64, true);
                }
            }
        }
    }
    states
}

fn tables(model: &Model, states: &BTreeMap<usize, StateMarks>, arena: &Arena) -> String {
    let entries = states.iter().enumerate().map(|(index, (state, marks))| {
        let marks = marks.iter().map(|((goal, to_move, rank), sizes)| {
            let seat = if *to_move { ".toMove" } else { ".justMoved" };
            format!("\n      ⟨{}, {seat}, {rank}, {sizes:#x}⟩", aim(*goal, Lean))
        });
        let position = model.position(&arena.position(Place { size: 0, state: *state }));
        let marks = marks.collect::<Vec<_>>().join(",");
        (Int::from(index), format!("⟨{}, [{marks}]⟩", position.text(Lean)))
    });
    let (code, codes) = code(model, states.keys().map(|state| &arena.states()[*state]).collect());
    let indices: BTreeMap<Int, String> =
        codes.into_iter().enumerate().map(|(index, code)| (code, index.to_string())).collect();
    [
        constants(&[("stateCount", states.len())]),
        table("stateTable", "State", &Vec::from_iter(entries)),
        format!(
            "/-- Tells the states apart. Nothing rests on that but the search. -/\n\
             def codeOf (p : Position) : Nat := Int.toNat ({})",
            code.text(Lean)
        ),
        table("indexTable", "Nat", &Vec::from_iter(indices)),
    ]
    .join("\n\n")
}

/// A number that differs between these states, as a term about `p` and as its value at each.
fn code(model: &Model, states: Vec<&(Vec<Int>, Player)>) -> (Term, Vec<Int>) {
    let mut term = None;
    let mut codes = vec![Int::ZERO; states.len()];
    let mut add_digit = |digit: Term, values: Vec<Int>| {
        let seen = BTreeSet::from_iter(&values);
        let (Some(&low), Some(&high), 2..) = (seen.first(), seen.last(), seen.len()) else {
            return;
        };
        let base = &(high - low) + &Int::ONE;
        for (code, value) in codes.iter_mut().zip(&values) {
            *code = &(&*code * &base) + &(value - low);
        }
        let digit = match low.is_zero() {
            true => digit,
            false => digit.arithmetic(Operator::Subtract, Term::Number(low.clone())),
        };
        let shifted = |term: Term| term.arithmetic(Operator::Multiply, Term::Number(base));
        term = Some(match term.take() {
            Some(term) => shifted(term).arithmetic(Operator::Add, digit),
            None => digit,
        });
    };
    for (slot, digit) in model.memory_slots().enumerate() {
        add_digit(digit, states.iter().map(|(memory, _)| memory[slot].clone()).collect());
    }
    if model.fields.iter().any(|field| field.sort == Sort::Player) {
        let turns = states.iter().map(|(_, turn)| Int::from(i32::from(*turn == Player::First)));
        add_digit(turn_is(Player::First).choose(Term::number(1), Term::number(0)), turns.collect());
    }
    (term.unwrap_or(Term::number(0)), codes)
}
