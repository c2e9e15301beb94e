//! Chooses how a script proves nim values, and for which heaps.

mod coq;
mod lean;
mod linear;
mod one_heap;
mod statement;

use kernel::game::Outcome;
use kernel::kinds::grundy::octal::SPLIT;
use kernel::kinds::grundy::{Facts, Repeats};
use kernel::{Game, Int, Limits, Referee};

use super::lone_heap;
use super::search::witnesses::{self, Run};
use crate::script::lean::STEADY_FACTOR;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::{Argument, Assistant, Refusal, Script, effort};
use linear::is_linear;
use one_heap::{OnOneHeap, WAYS};

pub const COQ_FILES: &[&str] = &[coq::STATEMENT, coq::SUMS, coq::CHOICES, coq::OCTAL];

/// What an assistant's work costs, counted in the moves of its limit.
#[derive(Clone, Copy)]
struct Prices {
    /// For listing one heap's value and holding it against its options.
    heap: usize,
    /// For each choice that the rules give.
    choice: usize,
    /// How many options of an octal code go to one move.
    options_in_move: usize,
    /// How many runs of amounts, for each way of the code, its arithmetic tactic copes with.
    most_runs: usize,
}

const LEAN_PRICES: Prices = Prices { heap: 2, choice: 2, options_in_move: 24, most_runs: 12 };
const COQ_PRICES: Prices = Prices { heap: 100, choice: 1, options_in_move: 8, most_runs: 32 };

pub struct NimEvidence {
    pub form: Form,
    /// The values of the heaps that the kernel checks, from 0 on.
    pub values: Vec<u16>,
    /// About how many moves the costliest of those heaps is worth.
    pub heap_cost: usize,
    /// For each move, the sizes that replace the heap.
    pub left: Vec<Vec<Term>>,
}

pub enum Form {
    /// Every heap, by the theorem of Guy and Smith.
    Octal { repeats: Repeats, reach: usize, runs: Vec<Run> },
    /// Every heap, since the rules repeat from `threshold` on. `common` is a period of both.
    Repeating { repeats: Repeats, threshold: usize, modulus: usize, step: usize, common: usize },
    /// Only the heaps that are checked.
    Bounded,
}

impl NimEvidence {
    pub fn repeats(&self) -> Option<Repeats> {
        match self.form {
            Form::Octal { repeats, .. } | Form::Repeating { repeats, .. } => Some(repeats),
            Form::Bounded => None,
        }
    }

    /// No move leaves more sizes than this.
    pub fn most_parts(&self) -> usize {
        self.left.iter().map(Vec::len).fold(2, usize::max)
    }

    /// The largest heap that the theorems cover, unless they cover all.
    pub fn largest_heap(&self) -> Option<usize> {
        matches!(self.form, Form::Bounded).then(|| self.values.len() - 1)
    }
}

/// A form with its window, and the moves that the kernel looks at: in all, and at most for a heap.
struct Estimate {
    form: Form,
    window: usize,
    total: usize,
    heap_cost: usize,
}

pub fn argument(script: &Script, facts: &Facts) -> Result<Argument, Refusal> {
    let plan = plan(script, facts)?;
    let argument = match script.to {
        Assistant::Lean => lean::argument(script, &plan),
        Assistant::Coq => coq::argument(script, &plan),
    };
    let scope = plan.largest_heap().map(|largest| {
        format!(
            "Only starts whose heaps are at most {largest} are proved, with any number of heaps."
        )
    });
    Ok(Argument { scope, ..argument })
}

/// With a shortfall among the options, a period has been given up, and only small heaps are asked.
fn plan(script: &Script, facts: &Facts) -> Result<NimEvidence, Refusal> {
    let &Script { checked, to, options, .. } = script;
    let (game, limits) = (checked.game(), &options.limits);
    let left = left_by_each_move(script)?;
    let prices = to.spell(LEAN_PRICES, COQ_PRICES);
    let fits = |moves: usize| script.afford(moves).is_ok();
    let bounded = |window| by_choices(game, Form::Bounded, window, limits, prices, &fits);
    let start = checked.verdict().map(|verdict| {
        let largest = verdict.start.values.iter().max().map_or(Some(0), Int::to_usize);
        largest.map_or(usize::MAX, |heap| heap.saturating_add(1))
    });

    let mut estimates = Vec::new();
    match facts.repeats {
        Some(repeats) if options.shortfall.is_none() => {
            estimates.extend(octal(game, facts, repeats, &left, limits, prices));
            if to == Assistant::Lean && !estimates.iter().any(|it| fits(it.total)) {
                estimates.extend(repeating(game, repeats, limits, prices, &fits));
            }
        }
        Some(_) => estimates.extend(start.and_then(bounded)),
        None => {
            let windows = [facts.evidence.values.0.len()].into_iter().chain(start);
            estimates.extend(windows.filter_map(bounded));
        }
    }
    let Some(least) = estimates.iter().map(|it| it.total).min() else {
        return Err(script.uncovered(
            "its tactics might not show that these rules repeat with the size of a heap",
        ));
    };
    if start.is_none() {
        script.afford(least)?;
    }
    let Estimate { form, window, heap_cost, .. } =
        (estimates.into_iter().find(|it| fits(it.total)))
            .ok_or_else(|| script.oversized("its table of nim values would be too large"))?;
    let value = |heap: usize| facts.nim_value(&heap.into()).expect("the window's values are known");
    Ok(NimEvidence { form, values: (0..window).map(value).collect(), heap_cost, left })
}

/// For a `nimValue` that is proved otherwise: its `nimSum`, and then the theorem of Sprague and
/// Grundy. In misère play, only the lemmas that lead up to it.
pub fn sums(script: &Script) -> Result<(String, Vec<String>), Refusal> {
    let left = left_by_each_move(script)?;
    let rules = OnOneHeap::leaving(&script.model, &left);
    let most_parts = left.iter().map(Vec::len).fold(2, usize::max);
    let (statement, mut blocks) = match script.to {
        Assistant::Lean => (lean::STATEMENT, lean::sums(&rules, most_parts)),
        Assistant::Coq => (coq::STATEMENT, coq::sums(&rules, most_parts)),
    };
    if script.model.game.stuck != Outcome::PreviousWins {
        blocks.pop();
    }
    Ok((part(statement, "sum"), blocks))
}

fn left_by_each_move(script: &Script) -> Result<Vec<Vec<Term>>, Refusal> {
    (script.model.actions.iter().map(|action| heaps_left(&action.after)))
        .collect::<Option<_>>()
        .filter(|left: &Vec<_>| !left.is_empty())
        .ok_or_else(|| script.uncovered("the rules have no move, or one that changes nothing"))
}

/// The sizes that a position after a move puts in place of the heap.
fn heaps_left(after: &Term) -> Option<Vec<Term>> {
    let Term::Record(fields) = after else { return None };
    let Term::Apply(_, arguments) = &fields.first()?.1 else { return None };
    let Term::List(sizes) = arguments.last()? else { return None };
    Some(sizes.clone())
}

fn octal(
    game: &Game,
    facts: &Facts,
    repeats: Repeats,
    left: &[Vec<Term>],
    limits: &Limits,
    prices: Prices,
) -> Option<Estimate> {
    let (code, _) = facts.octal.as_ref()?;
    if !is_linear(game) || left.iter().any(|sizes| sizes.len() > 2) {
        return None;
    }
    let runs = witnesses::runs(game, code, prices.most_runs, limits)?;
    let window = 2 * repeats.preperiod.max(1) + 2 * repeats.period + code.reach();
    let amounts: usize = runs.iter().map(|run| run.amounts.len()).sum();
    let splits = code.amounts(SPLIT).count().saturating_mul(window / 2);
    let cost =
        |splits: usize| prices.heap + amounts.saturating_add(splits) / prices.options_in_move;
    Some(Estimate {
        form: Form::Octal { repeats, reach: code.reach(), runs },
        window,
        total: window.saturating_mul(cost(splits / 2)),
        heap_cost: cost(splits),
    })
}

fn repeating(
    game: &Game,
    repeats: Repeats,
    limits: &Limits,
    prices: Prices,
    fits: &impl Fn(usize) -> bool,
) -> Option<Estimate> {
    let rules = game.heap_repetition(limits).ok()?;
    let factor = rules.modulus.quotient(&rules.modulus.gcd(&repeats.period.into()))?;
    let common = factor.to_usize()?.checked_mul(repeats.period)?;
    let (threshold, modulus) = (rules.threshold.to_usize()?.max(1), rules.modulus.to_usize()?);
    let step = rules.max_step.to_usize()?;
    let window = threshold.max(repeats.preperiod.checked_add(step + 1)?).checked_add(common)?;
    let form = Form::Repeating { repeats, threshold, modulus, step, common };
    let estimate = by_choices(game, form, window, limits, prices, fits)?;
    let steady = modulus.saturating_mul(estimate.heap_cost * STEADY_FACTOR);
    Some(Estimate { total: estimate.total.saturating_add(steady), ..estimate })
}

/// The kernel tries every choice, legal or not. Once they are too many, the rest are guessed.
fn by_choices(
    game: &Game,
    form: Form,
    window: usize,
    limits: &Limits,
    prices: Prices,
    fits: &impl Fn(usize) -> bool,
) -> Option<Estimate> {
    let mut referee = Referee::new(game, limits);
    let (mut total, mut heap_cost) = (0usize, prices.heap);
    for heap in 1..window {
        let (before, position) = (referee.work(), lone_heap(heap.into()));
        referee.expand(&position, |_| {}).ok()?;
        let work = usize::try_from(referee.work() - before).ok()?;
        let choices = work.max(effort::actions(game, &position, limits));
        let cost = prices.choice.saturating_mul(choices).saturating_add(prices.heap);
        (total, heap_cost) = (total.saturating_add(cost), heap_cost.max(cost));
        if !fits(total) {
            total = total.saturating_add(cost.saturating_mul(window - 1 - heap));
            break;
        }
    }
    Some(Estimate { form, window, total, heap_cost })
}
