//! The proof by marks, which Coq's virtual machine verifies against the rules.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::super::marks::{Mark, Marks};
use super::super::model::{Model, Sort};
use super::super::template::part;
use super::super::term::{Assistant::Coq, Term};
use super::super::theorems::AboutSizes;
use super::{Argument, asked, joined, of_size, result, shape, unfold_rules};
use crate::check::Winner;
use crate::check::periodic::{Arena, Place};
use crate::rules::expr::Operator;

pub const MARKS: &str = include_str!("marks.v");
pub const RAYS: &str = include_str!("rays.v");
pub const PERIODIC: &str = include_str!("periodic.v");

/// Coq reads numerals and lists by recursion, so both are kept short.
const RUN_BITS: usize = 256;
const LIST_LENGTH: usize = 200;

pub fn argument(model: &Model, theorems: &[AboutSizes], marks: &Marks, arena: &Arena) -> Argument {
    let repeats_from = marks.threshold - arena.max_step;
    let listed = marks.marks.iter().filter(|(place, _)| place.size < repeats_from + marks.period);
    let mut blocks = vec![
        part(MARKS, "marks"),
        position_functions(model),
        part(MARKS, "lookup"),
        part(RAYS, "rays"),
        format!(
            "(** The marks repeat from one size on. No move from the other goes below that one. *)\n\
             Definition thePeriod := {}.\n\
             Definition repeatsFrom := {repeats_from}.\n\
             Definition steadyFrom := {}.",
            marks.period, marks.threshold
        ),
    ];
    blocks.extend(table(model, listed, arena));
    blocks.extend([unfold_rules(model, &[]), part(PERIODIC, "periodic")]);
    let tactic = |theorem: &AboutSizes| {
        let condition = of_size(model, |size| theorem.condition(size));
        let (shape, result) = (shape(theorem), result(theorem.winner));
        format!("byMarks {shape} {result} {} {condition}", asked(model))
    };
    let about_sizes = theorems.iter().map(tactic).collect();
    Argument { blocks, about_sizes, about_start: "startByMarks" }
}

/// `growBy` adds to the pile, and `numbersOf` lists what a position holds.
fn position_functions(model: &Model) -> String {
    let read = |name: &String| Term::Field(name.clone());
    let mut grown: Vec<(String, Term)> =
        model.fields.iter().map(|field| (field.name.clone(), read(&field.name))).collect();
    grown[0].1 = read(&grown[0].0).arithmetic(Operator::Add, Term::apply("Extra", []));
    let numbers = model.fields.iter().map(|field| match field.sort {
        Sort::Integer => format!("[{} p]", field.name),
        Sort::List => format!("{} p", field.name),
        Sort::Player => "[match turn p with first => 0 | second => 1 end]".to_string(),
    });
    format!(
        "Definition growBy (p : Position) (Extra : Z) : Position :=\n  {}.\n\
         Definition numbersOf (p : Position) : list Z := {}.",
        Term::Record(grown).text(Coq),
        joined(numbers, " ++ ", "[]")
    )
}

/// Defines `markTable`. Witnesses are left out: Coq finds a good move sooner than it reads one.
fn table<'a>(
    model: &Model,
    marks: impl Iterator<Item = (&'a Place, &'a Mark)>,
    arena: &Arena,
) -> Vec<String> {
    let mut kinds: Vec<String> = Vec::new();
    let mut digit_of = BTreeMap::new();
    let mut columns: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
    for (place, mark) in marks {
        let digit = digit_of.entry((mark.at_least, mark.at_most, mark.rank)).or_insert_with(|| {
            let [low, high] = [mark.at_least, mark.at_most].map(Winner::of_start).map(result);
            kinds.push(format!("markWith {low} {high} {}", mark.rank));
            kinds.len()
        });
        columns.entry(place.state).or_default().push((place.size, *digit));
    }
    let bits = kinds.len().max(1).ilog2() as usize + 1;
    let mut runs = Vec::new();
    for (&state, column) in &columns {
        for run in column.chunk_by(|a, b| a.0 * bits / RUN_BITS == b.0 * bits / RUN_BITS) {
            let size = run[0].0;
            let shifted =
                run.iter().map(|(at, digit)| BigUint::from(*digit) << ((at - size) * bits));
            let position = model.position(&arena.position(Place { size, state }));
            runs.push(format!("({}, {:#x})", position.text(Coq), shifted.sum::<BigUint>()));
        }
    }
    let mut blocks = vec![format!("Definition digitBits := {bits}.")];
    blocks.extend(long_list("markKinds", "Mark", kinds));
    blocks.push(part(PERIODIC, "unpack"));
    blocks.extend(long_list("markRuns", "(Position * Z)", runs));
    blocks.push("Definition markTable : Tree := addRuns markRuns Leaf.".to_string());
    blocks
}

/// Defines a list, by way of shorter ones if need be.
fn long_list(name: &str, sort: &str, mut items: Vec<String>) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut join = "";
    let define = |name: &str, join: &str, items: &[String]| {
        format!("Definition {name} : list {sort} := {join}[\n  {}].", items.join(";\n  "))
    };
    while items.len() > LIST_LENGTH {
        let pieces = items.chunks(LIST_LENGTH).map(|piece| {
            let name = format!("{name}{}", blocks.len());
            blocks.push(define(&name, join, piece));
            name
        });
        (items, join) = (pieces.collect(), "List.concat ");
    }
    blocks.push(define(name, join, &items));
    blocks
}
