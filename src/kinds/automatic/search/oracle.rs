//! Says whether a position is lost, by solving it. The rank has shown that play from it ends.

use kernel::{Failure, Game, Position, Value};

use crate::kinds::finite::search::Explorer;
use crate::solve::Request;
use crate::solve::retrograde::Id;

pub struct Oracle<'a> {
    explorer: Explorer<'a>,
    lost: Vec<Option<bool>>,
    stack: Vec<Id>,
}

impl<'a> Oracle<'a> {
    pub fn new(game: &'a Game, request: &'a Request) -> Oracle<'a> {
        Oracle { explorer: Explorer::new(game, request), lost: Vec::new(), stack: Vec::new() }
    }

    /// Asking about smaller positions first saves deriving the moves of larger ones twice.
    pub fn is_lost(&mut self, position: &Position) -> Result<bool, Failure> {
        let Oracle { explorer, lost, stack } = self;
        let root = explorer.add(position)?;
        stack.clear();
        stack.push(root);
        while let Some(&id) = stack.last() {
            lost.resize(explorer.store.len(), None);
            if lost[id as usize].is_some() {
                stack.pop();
                continue;
            }
            let (height, mut can_win) = (stack.len(), false);
            let end = explorer.expand(id, |targets, _| {
                for &target in targets {
                    match lost.get(target as usize) {
                        Some(Some(left_lost)) => can_win |= left_lost,
                        _ => stack.push(target),
                    }
                }
            })?;
            if can_win || stack.len() == height {
                stack.truncate(height);
                lost[id as usize] = Some(end.map_or(!can_win, |end| end.value == Value::Loss));
            }
        }
        Ok(lost[root as usize] == Some(true))
    }
}
