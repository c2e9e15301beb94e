//! Reads the octal code off the rules, if they have one.

use std::collections::BTreeSet;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::kinds::grundy::octal::{self, Code, HeapMoves};
use kernel::{Failure, Game, Int, Limits};

use crate::opening::labels::completions;

/// The longest code that is looked for.
const MOST_TAKEN: usize = 10_000;
const STEPS: u64 = 200_000_000;

/// A variable that no move has.
const TAKEN: usize = usize::MAX / 4;

pub fn recognise(game: &Game, limits: &Limits) -> Option<Code> {
    let mut decider =
        Decider::new(octal::NUMERATION, &Limits { moves: limits.moves.min(STEPS), ..*limits });
    let moves = HeapMoves::new(game, &mut decider).ok()?;
    let code = amounts(&moves, &mut decider).ok()??;
    moves.are_those_of(&code, &mut decider).is_ok().then_some(code)
}

/// Every amount that some move takes in each way. `None` if that is no octal code.
fn amounts(moves: &HeapMoves, decider: &mut Decider) -> Result<Option<Code>, Failure> {
    let relation = Formula::of(&decider.automaton(&moves.relation())?.into());
    let (mut digits, taken) = (vec![0], Linear::var(TAKEN));
    for (way, shape) in octal::shapes() {
        let takes = Formula::all([relation.clone(), shape, taken.equals(&octal::taken())]);
        let takes = decider.automaton(&takes.for_some(&BTreeSet::from([0, 1, 2])))?.into();
        if !decider
            .automaton(
                &Formula::of(&takes).and(&taken.shifted(-&Int::from(MOST_TAKEN + 1)).is_natural()),
            )?
            .is_empty()
        {
            return Ok(None);
        }
        let amounts = completions(&mut decider.builder, &takes, &[], MOST_TAKEN + 1)?;
        for amount in amounts.iter().filter_map(|tuple| tuple.first()?.to_usize()) {
            digits.resize(digits.len().max(amount + 1), 0);
            digits[amount] |= way;
        }
    }
    Ok((digits[0] & !octal::SPLIT == 0).then_some(Code(digits)))
}
