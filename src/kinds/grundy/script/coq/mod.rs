//! Nim values as Coq data, with the theorems about heaps that the files of this folder give.

use kernel::kinds::grundy::Repeats;

use super::{Form, NimEvidence, OnOneHeap, Run, WAYS};
use crate::script::Assistant::Coq;
use crate::script::coq::with_given_start;
use crate::script::model::Action;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::theorems::Theorem;
use crate::script::{Argument, Script};

pub const STATEMENT: &str = include_str!("statement.v");
pub const SUMS: &str = include_str!("sums.v");
pub const CHOICES: &str = include_str!("choices.v");
pub const OCTAL: &str = include_str!("octal.v");

pub fn argument(script: &Script, plan: &NimEvidence) -> Argument {
    let rules = OnOneHeap::new(&script.model, plan);
    let mut blocks = sums(&rules, plan.most_parts());
    blocks.extend([constant("windowEnd", plan.values.len()), part(SUMS, "table")]);
    let (file, scope) = match &plan.form {
        Form::Octal { repeats, reach, runs } => {
            blocks.extend([
                part(OCTAL, "ways"),
                amounts(runs),
                constant("longestStep", *reach),
                constant("thePreperiod", repeats.preperiod),
                constant("thePeriod", repeats.period),
                part(OCTAL, "bridge"),
                offers(&rules, runs),
            ]);
            (OCTAL, "0 <= n".to_string())
        }
        Form::Bounded => (CHOICES, format!("0 <= n <= {}", plan.values.len() - 1)),
        Form::Repeating { .. } => unreachable!("only Lean shows that the rules of heaps repeat"),
    };
    blocks.extend([part(file, "check"), part(SUMS, "window"), part(file, "theorem")]);
    blocks.push(part(SUMS, "starts").replace("THE_SCOPE", &scope));

    let theorem = |name, result: &str, sign: &str| Theorem {
        name,
        statement: format!(
            "forall heaps, Forall (fun n => {scope}) heaps ->\n    \
             ({result} (start heaps) <-> nimSum (map nimValue heaps) {sign} 0%N)"
        ),
        proof: "intros l H; apply (everyStart l H)".to_string(),
    };
    let mut about_sizes =
        vec![theorem("second_player_wins", "Lose", "="), theorem("first_player_wins", "Win", "<>")];
    about_sizes.extend(plan.repeats().map(|Repeats { preperiod, period, .. }| Theorem {
        name: "values_repeat",
        statement: format!("forall n, {preperiod} <= n -> nimValue (n + {period}) = nimValue n"),
        proof: "exact valuesRepeat".to_string(),
    }));
    Argument {
        definitions: vec![plan.statement(STATEMENT, Coq)],
        proof: blocks,
        theorems: with_given_start(script, "startByNimSum", about_sizes),
        ..Argument::default()
    }
}

/// The last block is the theorem about normal play.
pub fn sums(rules: &OnOneHeap, most_parts: usize) -> Vec<String> {
    let on_heap = |action: &Action| {
        let values = action.variables.iter().chain([&rules.heap]).cloned().map(Term::Variable);
        Term::Construct(action.name.clone(), values.collect())
    };
    vec![
        rules.by_action("Playable", "Prop", Coq, |action| action.legal.clone()),
        rules.by_action("leftBy", "list Z", Coq, |action| action.after.clone()),
        rules.by_action("onHeap", "Action", Coq, on_heap),
        format!("Definition mostParts : nat := {most_parts}."),
        part(SUMS, "lemmas"),
        part(SUMS, "theorem"),
    ]
}

fn constant(name: &str, value: usize) -> String {
    format!("Definition {name} : Z := {value}.")
}

fn amounts(runs: &[Run]) -> String {
    let arms = WAYS.map(|(way, name)| {
        let lists = runs.iter().filter(|run| run.way == way);
        let lists =
            lists.map(|run| format!("fromTo {} {} ++ ", run.amounts.start, run.amounts.end - 1));
        format!("\n  | {name} => {}[]", lists.collect::<String>())
    });
    format!(
        "(** The octal code: what may be taken in each way. *)\n\
         Definition amountsOf (w : Way) : list Z :=\n  match w with{}\n  end.",
        arms.concat()
    )
}

/// That the rules have every move of the code.
fn offers(rules: &OnOneHeap, runs: &[Run]) -> String {
    let ways = WAYS.map(|(way, _)| {
        let steps = runs.iter().filter(|run| run.way == way).map(|run| {
            let actions = rules.witnesses(run).text(Coq);
            format!(
                "apply (offeredRun (fun k x y => {actions})); [intros k x y; byArithmetic|].\n    "
            )
        });
        format!("\n  - {}apply offeredNone.", steps.collect::<String>())
    });
    format!(
        "Lemma rulesOffer w : Offered w (amountsOf w).\nProof.\n  \
         destruct w; cbv beta iota delta [amountsOf].{}\nQed.",
        ways.concat()
    )
}
