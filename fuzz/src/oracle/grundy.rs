//! Nim values, their period and the octal code.

use std::collections::BTreeSet;

use kernel::kinds::grundy::Facts;
use kernel::{Checked, Error, Game, Int, Position, Referee};

use super::truth::{Truth, start};
use super::{explore, horizon, require_least};
use crate::limits;

/// What the moves on one heap can leave, each with its larger heaps first.
type Leavings = BTreeSet<Vec<usize>>;

pub fn compare<'c>(checked: &'c Checked, facts: &Facts) -> Truth<'c> {
    let game = checked.game();
    let window = facts.repeats.map_or(facts.evidence.values.0.len(), |it| it.window);
    let end = horizon(game).max(2 * window.min(100));
    let end = (0..end).take_while(|heap| facts.nim_value(&Int::from(*heap)).is_some()).count();

    // Sums of heaps, by a search that knows nothing of nim values.
    let mut referee = Referee::new(game, &limits());
    let pairs = (0..end.min(9)).flat_map(|a| (0..=a.min(4)).map(move |b| [a, b]));
    let truth = explore(checked, pairs.filter_map(|heaps| start(&mut referee, &heaps)));
    for position in truth.positions() {
        truth.require_value(facts.value(position).unwrap(), "the nim-sum", position);
    }

    // Larger heaps, by the definition.
    let (heaps, obstacle) = by_definition(game, end);
    assert_eq!(obstacle, None, "accepted, but at the heap {} in\n{game}", heaps.len());
    for (heap, (value, leavings)) in heaps.iter().enumerate() {
        assert_eq!(facts.nim_value(&heap.into()), Some(*value), "at the heap {heap} in\n{game}");
        if let Some(code) = &facts.evidence.octal {
            assert_eq!(*leavings, allowed_by(code, heap), "{code} at the heap {heap} in\n{game}");
        }
    }
    truth.compared.set(truth.compared.get() + heaps.len());
    if let Some(repeats) = facts.repeats {
        require_least(repeats.period, repeats.preperiod, |heap| facts.nim_value(&heap.into()));
    }
    truth
}

/// The nim value and the moves of each heap below `end`, as far as a budget allows; and why the
/// next heap has no value, if it has none.
pub fn by_definition(game: &Game, end: usize) -> (Vec<(u16, Leavings)>, Option<&'static str>) {
    let (mut referee, mut heaps) = (Referee::new(game, &limits()), Vec::<(u16, _)>::new());
    while heaps.len() < end && referee.work() < 40_000 {
        let heap = heaps.len();
        let position = start(&mut referee, &[heap]).unwrap_or_default();
        let mut leavings = Leavings::new();
        match referee.expand(&position, |step| _ = leavings.insert(sizes(step.next))) {
            Err(error) if matches!(*error, Error::Rules(_)) => return (heaps, Some("an error")),
            Err(_) => break,
            Ok(_) => {}
        }
        if leavings.iter().flatten().any(|size| *size >= heap) {
            return (heaps, Some("a move leaves a heap that is no smaller"));
        }
        let nim_sum = |left: &Vec<usize>| left.iter().fold(0, |sum, size| sum ^ heaps[*size].0);
        let reached = BTreeSet::from_iter(leavings.iter().map(nim_sum));
        heaps.push(((0..).find(|value| !reached.contains(value)).unwrap(), leavings));
    }
    (heaps, None)
}

fn sizes(position: &Position) -> Vec<usize> {
    position.values.iter().map(|size| size.to_usize().unwrap_or(usize::MAX)).collect()
}

fn allowed_by(code: &str, heap: usize) -> Leavings {
    let mut leavings = Leavings::new();
    for (digit, left) in code.chars().filter_map(|it| it.to_digit(8)).zip((0..=heap).rev()) {
        leavings.extend((digit & 1 != 0 && left == 0).then(Vec::new));
        leavings.extend((digit & 2 != 0 && left > 0).then(|| vec![left]));
        leavings.extend((1..=left / 2).filter(|_| digit & 4 != 0).map(|it| vec![left - it, it]));
    }
    leavings
}
