//! Nim values from the moves that the referee derives, for any rules.

use kernel::kinds::grundy::certificate::{Grundy, NimValues};
use kernel::{Failure, Game, Int, Limits, Player, Position, Referee};

use super::{Sequence, inapplicable, recurrence};
use crate::solve::unsolved;

pub struct ByRules<'a> {
    game: &'a Game,
    referee: Referee<'a>,
    values: Vec<u16>,
    /// The last heap from which a move reached each value.
    reached_from: Vec<usize>,
}

impl<'a> ByRules<'a> {
    pub fn new(game: &'a Game, limits: &Limits) -> ByRules<'a> {
        ByRules {
            game,
            referee: Referee::new(game, limits),
            values: vec![0],
            reached_from: vec![0; 1 << 16],
        }
    }
}

impl Sequence for ByRules<'_> {
    fn extend(&mut self, count: usize, steps: u64) -> Result<(), Failure> {
        let ByRules { game, referee, values, reached_from } = self;
        while values.len() < count && referee.work() < steps {
            let (heap, mut growth) = (values.len(), None);
            referee.expand(
                &Position { values: vec![heap.into()], turn: Player::First },
                |step| {
                    let add = |sum: u16, left: &Int| Some(sum ^ values.get(left.to_usize()?)?);
                    match step.next.values.iter().try_fold(0, add) {
                        Some(sum) => reached_from[usize::from(sum)] = heap,
                        None => growth = Some(step.label()),
                    }
                },
            )?;
            if let Some(label) = growth {
                return Err(inapplicable(&format!(
                    "`{}` does not shrink the heap",
                    game.label_text(&label)
                )));
            }
            let least = (0..=u16::MAX).find(|value| reached_from[usize::from(*value)] != heap);
            values.push(least.ok_or_else(|| unsolved("a nim value is larger than 65535"))?);
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.values.len()
    }

    fn recurrence(&self) -> Option<(usize, usize)> {
        recurrence::of_tail(&self.values, self.values.len() / 3)
    }

    fn evidence(&self, count: usize) -> Grundy {
        Grundy {
            octal: None,
            period: None,
            sparse: None,
            values: NimValues(self.values[..count].to_vec()),
        }
    }
}
