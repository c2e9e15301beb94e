//! Reads moves, and other tuples of numbers, out of an automaton.

use std::collections::BTreeSet;

use kernel::automata::decide::Decider;
use kernel::automata::dfa::{Dfa, DfaBuilder, Var};
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::moves::Transition;
use kernel::automata::symbolic::Case;
use kernel::{Failure, Int, Label, steps};

/// Up to `most` labels of one case of a move, for which `condition` holds at these numbers.
pub fn of_case(
    decider: &mut Decider,
    step: &Case<Transition>,
    condition: &Formula,
    numbers: &[Int],
    most: usize,
) -> Result<Vec<Label>, Failure> {
    let shown = |var: &usize| step.value.values.iter().any(|value| value.terms.contains_key(var));
    let hidden = step.vars.iter().copied().filter(|var| !shown(var)).collect();
    let dfa = decider.automaton(&condition.clone().for_some(&hidden))?;
    let label = |tuple: Vec<Int>| {
        let number = |var| {
            Linear::constant(numbers.get(var).cloned().unwrap_or_else(|| dfa.value_of(var, &tuple)))
        };
        let values =
            step.value.values.iter().map(|value| value.substituted(number).constant).collect();
        Label { rule: step.value.rule, values, heap: None }
    };
    Ok(completions(&mut decider.builder, &dfa, numbers, most)?.into_iter().map(label).collect())
}

/// The first `most` tuples in which variable `i` is `given[i]`, for each `i` that is given.
/// They come in the order of their words, and there must be finitely many in all.
pub fn completions(
    builder: &mut DfaBuilder,
    dfa: &Dfa,
    given: &[Int],
    most: usize,
) -> Result<Vec<Vec<Int>>, Failure> {
    let fixed: Vec<Var> = dfa.vars.iter().copied().filter(|var| *var < given.len()).collect();
    let mut spellings = vec![Vec::new(); builder.letters(fixed.len())?];
    for (letter, part) in builder.restriction(&dfa.vars, &fixed)?.into_iter().enumerate() {
        spellings[part].push(letter);
    }
    // The other numbers may be longer, but not by a loop, or there would be no end of them.
    let (mut ahead, mut waiting) = (BTreeSet::from([0]), vec![0]);
    while let Some(state) = waiting.pop() {
        let targets = spellings[0].iter().map(|letter| dfa.step(state, *letter));
        waiting.extend(targets.filter(|target| ahead.insert(*target)));
    }
    let values: Vec<Int> = fixed.iter().map(|var| given[*var].clone()).collect();
    let pattern = [vec![0; ahead.len()], builder.numeration.word(&values)].concat();

    // `viable[i]` holds the states from which the last `i` letters can lead to acceptance.
    builder.limits.allow_table(pattern.len().saturating_mul(dfa.accepting.len()) / 8, 8)?;
    let mut viable = vec![dfa.accepting.clone()];
    for (later, part) in pattern.iter().rev().enumerate() {
        builder.spend(steps([dfa.accepting.len(), spellings[*part].len()]) / 8)?;
        let leads_on =
            |state| spellings[*part].iter().any(|letter| viable[later][dfa.step(state, *letter)]);
        viable.push((0..dfa.accepting.len()).map(leads_on).collect());
    }

    let (mut found, mut word) = (Vec::new(), Vec::new());
    let mut waiting = Vec::from_iter(viable[pattern.len()][0].then_some((0, 0, None)));
    while let Some((read, state, letter)) = waiting.pop().filter(|_| found.len() < most) {
        word.truncate(usize::saturating_sub(read, 1));
        word.extend(letter);
        let Some(part) = pattern.get(read) else {
            found.push(builder.numeration.numbers(&word, dfa.vars.len()));
            continue;
        };
        let onward = spellings[*part]
            .iter()
            .rev()
            .map(|letter| (read + 1, dfa.step(state, *letter), Some(*letter)));
        waiting.extend(onward.filter(|(read, next, _)| viable[pattern.len() - read][*next]));
    }
    Ok(found)
}
