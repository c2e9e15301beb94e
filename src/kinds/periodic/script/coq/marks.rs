//! The proof by marks, which Coq's virtual machine verifies against the rules.

use std::collections::BTreeMap;

use kernel::Winner;
use kernel::kinds::periodic::{Arena, Facts, Options, Place};
use kernel::term::Operator;
use num_bigint::BigUint;

use super::{asked, of_size, pile_of, shape, unfold_rules};
use crate::kinds::periodic::script::marks::{Mark, Marks};
use crate::kinds::periodic::script::sizes::AboutSizes;
use crate::script::coq::{MARKS, with_given_start};
use crate::script::model::Model;
use crate::script::template::part;
use crate::script::term::Assistant::Coq;
use crate::script::term::Term;
use crate::script::theorems::{Theorem, name, result};
use crate::script::{Argument, Script};

pub const RAYS: &str = include_str!("rays.v");
pub const PERIODIC: &str = include_str!("periodic.v");

/// Coq reads numerals and lists by recursion, so both are kept short.
const RUN_BITS: usize = 256;
const LIST_LENGTH: usize = 200;

/// About how many comparisons with a list's members take as long as one move.
const COMPARISONS_PER_MOVE: usize = 50;

/// About how many moves Coq must look at, known before anything is unfolded.
pub fn cost(facts: &Facts, theorems: &[AboutSizes]) -> usize {
    let arena = &facts.arena;
    let moves =
        |options: &Options| if let Options::Moves(edges) = options { edges.len() + 1 } else { 1 };
    let row = |size| arena.positions(size).map(|(_, options)| moves(options)).sum::<usize>();
    let small: usize = (0..arena.threshold).map(row).sum();
    let usual =
        (arena.threshold..arena.threshold + arena.modulus).map(row).sum::<usize>() / arena.modulus;
    let listed: usize = theorems.iter().map(|theorem| theorem.sizes.count()).sum();
    let each_size = usual + 1 + listed / COMPARISONS_PER_MOVE;
    (facts.window.end() - arena.threshold).saturating_mul(each_size).saturating_add(small)
}

pub fn argument(
    script: &Script,
    theorems: &[AboutSizes],
    marks: &Marks,
    arena: &Arena,
) -> Argument {
    let model = &script.model;
    let repeats_from = marks.threshold - arena.max_step;
    let listed = marks.marks.iter().filter(|(place, _)| place.size < repeats_from + marks.period);
    let mut blocks = vec![
        pile_of(model),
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
    let (mut lists, mut about_sizes) = (Vec::new(), Vec::new());
    for theorem in theorems {
        let mut condition = theorem.condition(&Term::Variable(model.fields[0].name.clone()));
        name_long_lists(&mut condition, &mut lists);
        let (shape, result) = (shape(theorem), result(theorem.winner, Coq));
        let function = of_size(model, |_| condition.clone());
        about_sizes.push(Theorem {
            name: name(theorem.winner),
            statement: theorem.statement(condition, model, Coq),
            proof: format!("byMarks {shape} {result} {} {function}", asked(model)),
        });
    }
    let lists = (lists.iter().enumerate()).flat_map(|(index, items)| {
        long_list(&list_name(index), "Z", items.iter().map(|item| item.text(Coq)).collect(), "; ")
    });
    let theorems = with_given_start(script, "startByMarks", about_sizes);
    Argument { definitions: lists.collect(), proof: blocks, theorems, ..Argument::default() }
}

fn list_name(index: usize) -> String {
    format!("Numbers{}", index + 1)
}

/// Moves the long lists of a condition on sizes into `lists`, where equal ones are kept once.
fn name_long_lists(condition: &mut Term, lists: &mut Vec<Vec<Term>>) {
    match condition {
        Term::Not(inner) | Term::Member(_, inner) => name_long_lists(inner, lists),
        Term::And(parts) | Term::Or(parts) => {
            parts.iter_mut().for_each(|part| name_long_lists(part, lists));
        }
        Term::List(items) if items.len() > LIST_LENGTH => {
            let index = lists.iter().position(|list| list == items).unwrap_or_else(|| {
                lists.push(std::mem::take(items));
                lists.len() - 1
            });
            *condition = Term::apply(&list_name(index), []);
        }
        _ => {}
    }
}

/// `growBy` adds to the pile, and `numbersOf` lists what a position holds.
fn position_functions(model: &Model) -> String {
    let read = |name: &String| Term::Field(name.clone());
    let mut grown: Vec<(String, Term)> =
        model.fields.iter().map(|field| (field.name.clone(), read(&field.name))).collect();
    grown[0].1 = read(&grown[0].0).arithmetic(Operator::Add, Term::apply("Extra", []));
    format!(
        "Definition growBy (p : Position) (Extra : Z) : Position :=\n  {}.\n\
         Definition numbersOf (p : Position) : list Z := {}.",
        Term::Record(grown).text(Coq),
        model.numbers().text(Coq)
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
            let [low, high] =
                [mark.at_least, mark.at_most].map(|it| result(Winner::of_start(it), Coq));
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
    blocks.extend(long_list("markKinds", "Mark", kinds, ";\n  "));
    blocks.push(part(PERIODIC, "unpack"));
    blocks.extend(long_list("markRuns", "(Position * Z)", runs, ";\n  "));
    blocks.push("Definition markTable : Tree := addRuns markRuns Leaf.".to_string());
    blocks
}

/// Defines a list, by way of shorter ones if need be.
fn long_list(name: &str, sort: &str, mut items: Vec<String>, separator: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut join = "";
    let define = |name: &str, join: &str, items: &[String]| {
        format!("Definition {name} : list {sort} := {join}[\n  {}].", items.join(separator))
    };
    while items.len() > LIST_LENGTH {
        let pieces = items.chunks(LIST_LENGTH).map(|piece| {
            let name = format!("{name}_{}", blocks.len());
            blocks.push(define(&name, join, piece));
            name
        });
        (items, join) = (pieces.collect(), "List.concat ");
    }
    blocks.push(define(name, join, &items));
    blocks
}
