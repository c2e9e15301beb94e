//! Every play against the strategy from a few starts, for a page that knows no rules.
//!
//! The reader's moves are the referee's, and the replies are those of the checked certificate.

pub mod advice;
mod starts;

use std::collections::HashSet;

use indexmap::IndexSet;
use kernel::{Checked, Label, Limits, Player, Position, Referee, Value};

use crate::document::blocks::{Block, Document, Text, Topic};
use crate::kinds::{Solved, solved};
use advice::{Advice, Adviser, Question, Side};

/// The most stops and moves for the problem's own start, and for all the others together.
/// They keep a page to a few hundred kilobytes.
const GIVEN_SIZE: usize = 13_000;
const OTHERS_SIZE: usize = 5_000;
/// The most moves that a reader is asked to choose from.
const CHOICES: usize = 300;
const STARTS: usize = 40;
/// The most starts in a row that are found too large before the search stops.
const MISSES: usize = 4;

pub struct Board {
    pub starts: Vec<Start>,
    /// Each position, with the player to move and whether that is the reader.
    pub stops: IndexSet<Stop>,
    /// What can happen at each stop.
    pub turns: Vec<Turn>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stop {
    pub position: Position,
    pub is_readers: bool,
    /// On the strategy's turn, its move. Two cases that leave one position may answer it differently.
    reply: Option<Label>,
}

pub struct Start {
    pub stop: usize,
    pub origin: Origin,
    /// The player whom the strategy stands for. The reader is the other.
    pub strategist: Player,
    /// Whether the strategy wins, and does not just avoid losing.
    pub wins: bool,
    /// What the proof says about the strategy's first move, if that opens the game.
    pub topics: Vec<Topic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The start that the rules give.
    Given,
    /// Another start of the same rules.
    Other,
    /// A position that the strategy leaves late in the game.
    Late,
}

pub enum Turn {
    /// The result for the reader.
    Over(Value),
    Choose(Vec<Choice>),
    Reply(Label, usize),
}

pub struct Choice {
    pub label: Label,
    pub stop: usize,
    /// The parts of the proof that give the reply.
    pub topics: Vec<Topic>,
}

struct Builder<'c> {
    solved: &'c dyn Solved,
    adviser: Adviser<'c>,
    shown: HashSet<Topic>,
    board: Board,
    size: usize,
}

impl Board {
    /// The board that goes with a proof. It has no starts if even the smallest game is too large.
    pub fn new(checked: &Checked, proof: &Document, all_cases: bool) -> Board {
        let board = Board { starts: Vec::new(), stops: IndexSet::new(), turns: Vec::new() };
        let solved = &*solved(checked);
        let (adviser, shown) = (solved.adviser(all_cases), topics(proof));
        let mut builder = Builder { solved, adviser, shown, board, size: 0 };
        let given = checked.verdict().map(|verdict| verdict.start.clone());
        builder.offer(given.clone(), Origin::Given, GIVEN_SIZE);
        let others = starts::small(checked.game()).filter(|start| Some(start) != given.as_ref());
        builder.offer(others, Origin::Other, builder.size + OTHERS_SIZE);
        if builder.board.starts.is_empty() {
            builder.offer(solved.late_positions(), Origin::Late, OTHERS_SIZE);
        }
        builder.board
    }
}

impl Builder<'_> {
    /// Adds those of the starts, the easiest first, that are settled and fit within the size.
    fn offer(&mut self, starts: impl IntoIterator<Item = Position>, origin: Origin, size: usize) {
        let mut misses = 0;
        for position in starts {
            if misses == MISSES || self.board.starts.len() == STARTS {
                break;
            }
            let Some(Side { player, wins }) = self.solved.side(&position) else { continue };
            let (stops, used) = (self.board.stops.len(), self.size);
            let opens = player == Player::First;
            let first = if opens { self.answer(position, None) } else { Some(self.wait(position)) };
            let Some((stop, topics)) = first.filter(|_| self.explore(size).is_some()) else {
                self.board.stops.truncate(stops);
                self.board.turns.truncate(stops);
                (self.size, misses) = (used, misses + 1);
                continue;
            };
            misses = 0;
            let is_new = self.board.starts.iter().all(|start| start.stop != stop);
            if is_new && !matches!(self.board.turns[stop], Turn::Over(_)) {
                // In a late position the player to move need not be the first.
                let mover = self.board.stops[stop].position.turn;
                let strategist = if opens { mover } else { mover.other() };
                self.board.starts.push(Start { stop, origin, strategist, wins, topics });
            }
        }
    }

    /// The stop at which the reader is to move.
    fn wait(&mut self, position: Position) -> (usize, Vec<Topic>) {
        let stop = Stop { position, is_readers: true, reply: None };
        (self.board.stops.insert_full(stop).0, Vec::new())
    }

    /// The stop at which the strategy is to move, and where the proof gives its move.
    fn answer(
        &mut self,
        position: Position,
        before: Option<(&Position, &Label)>,
    ) -> Option<(usize, Vec<Topic>)> {
        let (moves, _) = self.referee().moves(&position).ok()?;
        let question = Question { position: &position, moves: &moves, before, shown: &self.shown };
        let Advice { reply, places } = question.ask(&self.adviser)?;
        let stop = Stop { position, is_readers: false, reply };
        Some((self.board.stops.insert_full(stop).0, places))
    }

    /// Works out the turns at the stops that have none yet. `None` if they outgrow the size.
    fn explore(&mut self, size: usize) -> Option<()> {
        while let Some(stop) = self.board.stops.get_index(self.board.turns.len()).cloned() {
            let turn = self.turn(&stop)?;
            self.size += 1 + if let Turn::Choose(choices) = &turn { choices.len() } else { 0 };
            self.board.turns.push(turn);
            if self.size + self.board.stops.len() - self.board.turns.len() > size {
                return None;
            }
        }
        Some(())
    }

    fn turn(&mut self, stop: &Stop) -> Option<Turn> {
        if let Some(reply) = &stop.reply {
            let left = self.referee().play(&stop.position, reply).ok()??;
            return Some(Turn::Reply(reply.clone(), self.wait(left).0));
        }
        let (moves, end) = self.referee().moves(&stop.position).ok()?;
        if let Some(end) = end {
            return Some(Turn::Over(if stop.is_readers {
                end.value
            } else {
                end.value.reversed()
            }));
        }
        if moves.len() > CHOICES {
            return None;
        }
        let choice = |(label, left): (Label, Position)| {
            let (stop, topics) = self.answer(left, Some((&stop.position, &label)))?;
            Some(Choice { label, stop, topics })
        };
        moves.into_iter().map(choice).collect::<Option<_>>().map(Turn::Choose)
    }

    /// A referee that soon gives up on a position with more moves than a page can offer.
    fn referee(&self) -> Referee<'_> {
        Referee::new(self.solved.checked().game(), &Limits { choices: 20_000, ..Limits::default() })
    }
}

/// Everything that the proof has a place for.
fn topics(proof: &Document) -> HashSet<Topic> {
    proof.blocks.iter().flat_map(Block::texts).flat_map(Text::topics).cloned().collect()
}
