//! The proof of a lead for Lean and Coq, by a row for each position.

use std::collections::BTreeMap;

use kernel::kinds::scores::Facts;
use kernel::{Failure, Int, Player, Position, Referee};

use crate::emit::no_start;
use crate::script::Assistant::{Coq, Lean};
use crate::script::definitions::definition;
use crate::script::effort;
use crate::script::lean::candidates::candidates;
use crate::script::lean::tree::table;
use crate::script::outline::headings;
use crate::script::template::{needed_parts, part};
use crate::script::term::Term;
use crate::script::{Script, coq, lean};

pub const LEAN: &str = include_str!("scores.lean");
pub const COQ: &str = include_str!("scores.v");

const SCOPE: &str =
    "Only the lead from the given start is proved. This file says nothing of other starts.";
/// Coq reads a list by recursion, so a long one is split into definitions.
const ROWS_IN_DEFINITION: usize = 100;

struct Row {
    /// The value of `Model::numbers` at the position.
    numbers: Vec<Int>,
    /// The position, its lead and its rank.
    terms: [Term; 3],
}

pub fn write(script: &Script, facts: &Facts) -> Result<String, Failure> {
    let (model, to, game) = (&script.model, script.to, script.checked.game());
    let verdict = script.checked.verdict().and_then(|it| Some((&it.start, it.lead()?)));
    let (start, lead) = verdict.ok_or_else(|| no_start("a script for a game with scores"))?;
    // What it takes to read the rows, counted in moves.
    let mut moves = facts.entries.len().saturating_mul(to.spell(5, 100));
    script.afford(moves)?;
    let (mut referee, mut position) = (Referee::new(game, &facts.limits), Position::default());
    let (mut rows, mut actions, partisan) = (Vec::new(), 0_usize, game.is_partisan());
    for (row, entry) in facts.entries.iter().enumerate() {
        facts.position(row, &mut position);
        referee.expand(&position, |_| {})?;
        actions = actions.saturating_add(effort::actions(game, &position, &facts.limits));
        let turn = partisan.then(|| Int::from(i32::from(position.turn == Player::First)));
        let rank = Term::number(u64::from(entry.rank));
        rows.push(Row {
            numbers: position.values.iter().cloned().chain(turn).collect(),
            terms: [model.position(&position), Term::Number(entry.lead()), rank],
        });
    }
    moves =
        moves.saturating_add(usize::try_from(referee.work()).unwrap_or(usize::MAX).max(actions));
    script.afford(moves)?;
    let claim = Term::apply("Lead", [model.start_at(start), Term::Number(lead)]).text(to);
    let blocks = match to {
        Lean => for_lean(script, &rows, &claim, moves),
        Coq => for_coq(script, &rows, &claim),
    };
    Ok(blocks.join("\n\n") + "\n")
}

/// A position's key has its numbers, less the least of all, as digits. This gives that and the base.
fn numeration(rows: &[Row]) -> (Int, Int) {
    let numbers = || rows.iter().flat_map(|row| &row.numbers);
    let low = numbers().fold(&Int::ZERO, Ord::min).clone();
    let base = &(numbers().fold(&Int::ONE, Ord::max) - &low) + &Int::ONE;
    (low, base)
}

fn for_lean(script: &Script, rows: &[Row], claim: &str, moves: usize) -> Vec<String> {
    let (model, (low, base)) = (&script.model, numeration(rows));
    let entry = |row: &Row| {
        let key = row.numbers.iter().fold(Int::ZERO, |k, x| &(&k * &base) + &(x - &low));
        let [position, lead, rank] = row.terms.each_ref().map(|term| term.text(Lean));
        (key, format!("⟨{position}, {lead}, {rank}⟩"))
    };
    let entries = Vec::from_iter(rows.iter().map(entry).collect::<BTreeMap<_, _>>());
    let batches = (moves / lean::MOVES_IN_BATCH * 2).clamp(1, rows.len());
    let rules =
        [model.definitions(Lean), part(LEAN, "lead").replace("THE_CLAIM", claim)].join("\n\n");
    let proof = [
        part(lean::GAMES, "mem_fromTo"),
        candidates(model),
        part(lean::EVALUATION, "table"),
        part(LEAN, "types"),
        format!(
            "/-- Tells the rows apart. Nothing rests on that but the search. -/\n\
             def keyOf (p : Position) : Nat :=\n  \
             List.foldl (fun k (x : Int) => Nat.add (Nat.mul k {base}) (x + {}).toNat) 0 {}",
            low.abs(),
            model.numbers().argument(Lean)
        ),
        table("rowTable", "Row", &entries),
        part(LEAN, "check").replace("THE_DEPTH", &batches.ilog2().to_string()),
    ]
    .join("\n\n");
    let stated = needed_parts(&[lean::FUNCTIONS], &rules);
    let mut helpers = needed_parts(&[lean::FUNCTIONS], &proof);
    helpers.retain(|function| !stated.contains(function));
    let [statement, proof_heading, conclusion] = headings(Lean);
    let fixed = |name| part(lean::STATEMENT, name);
    [
        vec![script.header(Some(SCOPE.into())), fixed("options"), statement],
        vec![fixed("results"), fixed("players")],
        stated,
        vec![rules, proof_heading],
        helpers,
        vec![proof, conclusion, part(LEAN, "theorems").replace("THE_CLAIM", claim)],
    ]
    .concat()
}

fn for_coq(script: &Script, rows: &[Row], claim: &str) -> Vec<String> {
    let (model, (low, base)) = (&script.model, numeration(rows));
    let rules =
        [model.definitions(Coq), part(COQ, "lead").replace("THE_CLAIM", claim)].join("\n\n");
    let mut proof = vec![
        model.candidates(Coq),
        part(coq::GAMES, "lists"),
        part(coq::GAMES, "legal"),
        definition("numbersOf", "(p : Position)", "list Z", &model.numbers(), Coq),
        part(COQ, "types")
            .replace("THE_BASE", &base.to_string())
            .replace("THE_SHIFT", &low.abs().to_string()),
    ];
    let mut rest = "[]".to_string();
    for (index, chunk) in rows.chunks(ROWS_IN_DEFINITION).enumerate() {
        let line =
            |row: &Row| format!("  {} ::\n", Term::apply("rowWith", row.terms.clone()).text(Coq));
        let lines: String = chunk.iter().map(line).collect();
        proof.push(format!("Definition someRows{index} : list Row :=\n{lines}  {rest}."));
        rest = format!("someRows{index}");
    }
    proof.extend([format!("Definition allRows : list Row := {rest}."), part(COQ, "check")]);
    let files = [coq::DECIDE, coq::FUNCTIONS];
    let stated = needed_parts(&files, &rules);
    let mut helpers =
        needed_parts(&files, &format!("{} decide fromTo forEach absOf", proof.join(" ")));
    helpers.retain(|function| !stated.contains(function));
    let [statement, proof_heading, conclusion] = headings(Coq);
    let fixed = |name| part(coq::STATEMENT, name);
    [
        vec![script.header(Some(SCOPE.into())), statement, fixed("imports"), fixed("results")],
        stated,
        vec![rules, proof_heading],
        helpers,
        proof,
        vec![conclusion, part(COQ, "theorems").replace("THE_CLAIM", claim)],
    ]
    .concat()
}
