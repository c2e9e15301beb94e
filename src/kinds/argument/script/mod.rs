//! An argument in Lean or Coq, step by step.
//!
//! Each of the checker's goals is stated of the rules as the script defines them. It is given the
//! lemmas that the certificate cites for it, and closed by one tactic, `arithmetic`.

mod evaluation;
mod heaps;
mod hints;
mod moves;
mod piles;
#[cfg(test)]
mod tests;
mod text;

use kernel::certificate::Proof;
use kernel::kinds::argument::lower::Lowering;
use kernel::term::Cond;
use kernel::{Checked, Evaluator, Facts, Verdict};

use crate::script::names::Role;
use crate::script::template::{mentions, needed_parts, part};
use crate::script::theorems::Theorem;
use crate::script::{Argument, Assistant, Refusal, Script, lean};
use evaluation::Evaluations;
use hints::Prover;

const LEMMAS: (&str, &str) = (include_str!("lemmas.lean"), include_str!("lemmas.v"));
const TACTIC: (&str, &str) = (include_str!("tactic.lean"), include_str!("tactic.v"));
const PILES: (&str, &str) = (include_str!("piles.lean"), include_str!("piles.v"));
const HEAPS: (&str, &str) = (include_str!("heaps.lean"), include_str!("heaps.v"));

pub const COQ_FILES: &[&str] = &[LEMMAS.1, TACTIC.1, PILES.1, HEAPS.1];

/// `grind` takes the cases of each lemma of a step in turn: seconds for 10, over a minute for 19.
const MOST_CITED_IN_LEAN: usize = 14;

/// Where Lean's script has the first word, its tactic also rewrites with the rest.
const REWRITES: [(&str, &str); 14] = [
    ("otherPlayer", "otherPlayer"),
    ("absOf", "absOf_eq"),
    ("itemAt", "itemAt, List.getD_cons_zero, List.getD_cons_succ"),
    ("withItem", "withItem, List.set_cons_zero, List.set_cons_succ"),
    ("copiesOf", "copiesOf, List.replicate"),
    ("leastOf", "leastOf, List.foldl, List.headD_cons"),
    ("greatestOf", "greatestOf, List.foldl, List.headD_cons"),
    ("sumOf", "sumOf, List.foldl"),
    ("sizeOfList", "sizeOfList, List.length"),
    ("fromTo", "mem_fromTo"),
    ("divisorsOf", "mem_divisorsOf"),
    ("forEach", "mem_ite, mem_kept, forEach_cons, forEach_nil, forEach_range, forEach_empty"),
    ("Plan", "Plan.Safe, Plan.Falls, Plan.Progress, cond_true, cond_false"),
    ("Playable", "Playable, leftBy, heapValue, totalOf, List.foldl"),
];

/// `checked` has an argument for the game of the script.
pub fn argument(script: &Script, checked: &Checked) -> Result<Argument, Refusal> {
    let (Facts::Argument(facts), Proof::Argument(certificate)) =
        (checked.facts(), &checked.certificate().proof)
    else {
        unreachable!("the callers have an argument")
    };
    if certificate.parts.iter().any(|part| part.piles.is_some()) {
        return Err(script.uncovered("the number of piles is free"));
    }
    let mut provers = Vec::new();
    for (index, (plan, cited)) in facts.plans.iter().zip(&certificate.parts).enumerate() {
        let lowering = Lowering::new(&facts.general, &facts.free, &script.options.limits)?;
        let suffix = if facts.plans.len() > 1 { format!("_{}", index + 1) } else { String::new() };
        provers.push(Prover::new(script, lowering, plan, cited, suffix)?);
    }
    let mut evaluations = Evaluations::default();
    let Draft { mut argument, theory, opened, steps } = match script.model.has_heaps() {
        true => heaps::draft(script, &mut provers, &mut evaluations)?,
        false => piles::draft(script, &mut provers, &mut evaluations)?,
    };
    let steps = [evaluations.theorems(script.to), steps].concat();
    argument.proof = with_tactic(script, theory, &opened, steps);
    argument.scope = (!facts.is_whole)
        .then(|| "Only the values of the params that the theorems name are proved.".to_string());
    Ok(Argument { is_by_steps: true, ..argument })
}

/// Other methods prove nothing of free params, so those stay with the argument.
pub fn is_slow_in_lean(checked: &Checked) -> bool {
    let Proof::Argument(certificate) = &checked.certificate().proof else {
        unreachable!("the callers have an argument")
    };
    let mut steps = certificate.parts.iter().flat_map(|part| &part.steps);
    certificate.for_all.is_empty() && steps.any(|step| step.by.len() > MOST_CITED_IN_LEAN)
}

/// A script before the tactic and the lemmas are put in.
struct Draft {
    argument: Argument,
    /// The general theorem, and the definitions that it is applied to.
    theory: Vec<String>,
    /// Those of the definitions that the tactic opens.
    opened: Vec<String>,
    steps: Vec<String>,
}

/// The first part that is for the values which the rules give to the params.
fn own_part<'c>(
    script: &Script,
    mut whens: impl Iterator<Item = Option<&'c Cond>>,
) -> Option<usize> {
    let game = script.checked.game();
    let mut evaluator = Evaluator::new(&game.source, &script.options.limits);
    whens.position(|when| {
        when.is_none_or(|it| {
            evaluator.truth(&it.clone().bound(&game.params)).is_ok_and(|holds| holds)
        })
    })
}

/// About the start that the rules give, where the params have their own values.
fn given_start(script: &Script, verdict: &Verdict, proof: String) -> Theorem {
    let (to, given) = (script.to, Theorem::given_start(&script.model, verdict, script.to, proof));
    let premises =
        hints::own_params(script).into_iter().map(|it| it.text(to) + to.spell(" → ", " -> "));
    Theorem { statement: premises.collect::<String>() + &given.statement, ..given }
}

fn file(script: &Script, both: (&'static str, &'static str)) -> &'static str {
    script.to.spell(both.0, both.1)
}

fn with_tactic(
    script: &Script,
    theory: Vec<String>,
    opened: &[String],
    steps: Vec<String>,
) -> Vec<String> {
    let (model, to, tactics) = (&script.model, script.to, file(script, TACTIC));
    let text = [model.definitions(to), theory.concat(), steps.concat()].join("\n");
    let params = model.defined_params().map(|it| model.names.of(Role::Param, &it.name));
    let params = Vec::from_iter(params.chain(model.allowed.iter().map(|_| "Allowed".to_string())));
    let mut names = [opened, &params].concat();
    let lists = |(word, _): &&(&str, &str)| mentions(&text, word);
    let mut sets = Vec::new();
    match to {
        Assistant::Lean => {
            names.extend(REWRITES.iter().filter(lists).map(|it| it.1.to_string()));
            names.extend(mentions(&text, "mem_flatMap").then(|| "mem_tried".to_string()));
        }
        Assistant::Coq => {
            names.extend(model.fields.iter().map(|field| field.name.clone()));
            sets.extend(mentions(&text, "divisorsOf").then_some("inDivisors"));
        }
    }
    let separator = to.spell(",", "");
    let names = text::filled(names.iter().map(|name| format!("{name}{separator}")), "    ");
    let tactic = part(tactics, "the tactic").replace("THE_NAMES", &names);
    let params = params.iter().map(|name| format!("{name}{separator} "));
    let params: String = params.collect();
    let tactic = tactic.replace("THE_OPENED", &params);
    let theory = Vec::from_iter(theory.iter().map(|it| it.replace("THE_OPENED", &params)));
    let user = format!("{} {tactic} {} {}", theory.concat(), steps.concat(), sets.concat());
    let shared = to.spell(lean::GAMES, "");
    let mut lemmas = needed_parts(&[shared, file(script, LEMMAS), tactics], &user);
    // Lean would give the params to these lemmas too, as a first argument.
    let is_about_numbers = |lemma: &String| LEMMAS.0.contains(lemma.as_str());
    let ends =
        lemmas.iter().position(is_about_numbers).zip(lemmas.iter().rposition(is_about_numbers));
    if let Some((first, last)) = ends.filter(|_| !model.free.is_empty()) {
        lemmas.insert(last + 1, "end".into());
        lemmas.insert(first, "section\nomit [Params]".into());
    }
    [lemmas, theory, vec![tactic], steps].concat()
}
