//! Nim values from the moves of the rules, whatever they are.

use kernel::kinds::grundy::certificate::{Grundy, NimValues};
use kernel::kinds::grundy::options::{Options, Table};
use kernel::{Failure, Game, Limits};

use super::{Sequence, inapplicable, recurrence};
use crate::solve::unsolved;

pub struct ByRules<'a> {
    game: &'a Game,
    options: Options<'a>,
    table: Table,
}

impl<'a> ByRules<'a> {
    pub fn new(game: &'a Game, limits: &Limits) -> ByRules<'a> {
        let mut table = Table::default();
        table.push(0);
        ByRules { game, options: Options::new(game, limits), table }
    }
}

impl Sequence for ByRules<'_> {
    fn extend(&mut self, count: usize, steps: u64) -> Result<(), Failure> {
        while self.count() < count && self.options.work() < steps {
            let heap = self.count();
            kernel::progress::count("finding nim values", heap)?;
            let least = self.options.least_excluded(heap, &self.table)?.map_err(|growth| {
                let growth = self.game.label_text(&growth);
                inapplicable(&format!("`{growth}` does not shrink the heap"))
            })?;
            let too_large = |_| unsolved("a nim value is larger than 65535");
            self.table.push(least.try_into().map_err(too_large)?);
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.table.values().len()
    }

    fn recurrence(&self, _: bool) -> Option<(usize, usize)> {
        recurrence::of_tail(self.table.values(), self.count() / 3)
    }

    fn evidence(&self, count: usize) -> Grundy {
        Grundy {
            octal: None,
            period: None,
            sparse: None,
            values: NimValues(self.table.values()[..count].to_vec()),
        }
    }
}
