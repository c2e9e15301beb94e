//! A game as it was understood: declarations, moves and endings.

use std::sync::Arc;

use crate::term::{Array, Cond, Local, Name, Node, Num, Operator, Set};
use crate::{Int, Player, Span, Value};

pub use crate::params::{Constant, Param};

/// The rules of a game, with its start where one is given.
#[derive(Clone, Debug)]
pub struct Game {
    /// The text that every [`Span`] points into.
    pub source: Arc<str>,
    pub title: Option<String>,
    pub players: Option<[String; 2]>,
    /// The environment: every symbol of a param is an index into it.
    pub params: Vec<Param>,
    /// Piles take the first slots of a position, and memory the rest. Both are empty with heaps.
    pub piles: Vec<Variable>,
    pub memory: Vec<Variable>,
    pub heaps: Option<Variable>,
    pub assumptions: Vec<(Cond, Span)>,
    pub moves: Vec<Move>,
    pub endings: Vec<Ending>,
    pub stuck: Outcome,
}

/// A pile, a memory, an array of either, or the heaps.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    /// The first slot that it takes in a position.
    pub slot: usize,
    /// The bounds of the index, for an array, which has at least one element.
    pub indices: Option<Bounds>,
    /// The values that a memory may hold, where the rules say.
    pub range: Option<Bounds>,
    /// As written: nothing, one value for every slot, or one for each slot or heap.
    pub start: Vec<Num>,
    /// For piles and heaps, the value of `start` for each slot or heap. Empty without a start.
    pub start_values: Vec<Int>,
    pub span: Span,
}

/// `A..B` over params, as written and as values.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub written: (Num, Num),
    pub low: Int,
    pub high: Int,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub name: Name,
    /// Choice `i` binds the local with index `i`.
    pub choices: Vec<(Local, Set)>,
    pub guard: Option<Cond>,
    /// Empty for `nothing`. With heaps there is at most one.
    pub effects: Vec<Effect>,
    /// The points that the mover earns.
    pub gain: Option<Num>,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// `x = value`, or with an operator `x += value`, `x -= value` or `x *= value`.
    Assign { target: Target, operator: Option<Operator>, value: Num, span: Span },
    /// Replaces the chosen heap by heaps of these sizes.
    Leave(Vec<Num>),
}

#[derive(Clone, Debug)]
pub enum Target {
    Variable(Name, usize),
    Element(Array, Num),
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub condition: Cond,
    pub outcome: Outcome,
}

/// A result, as the rules state it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    PreviousWins,
    NextWins,
    Wins(Player),
    Draw,
}

impl Outcome {
    /// What the result is worth to the player whose turn it is.
    pub fn value_for(self, turn: Player) -> Value {
        match self {
            Outcome::PreviousWins => Value::Loss,
            Outcome::NextWins => Value::Win,
            Outcome::Wins(player) if player == turn => Value::Win,
            Outcome::Wins(_) => Value::Loss,
            Outcome::Draw => Value::Draw,
        }
    }
}

impl Variable {
    /// Memory keeps to its declared range, and everything else is a natural number.
    pub fn admits(&self, value: &Int) -> bool {
        match &self.range {
            Some(range) => range.low <= *value && *value <= range.high,
            None => !value.is_negative(),
        }
    }

    /// The number of slots that a pile or memory takes.
    pub fn width(&self) -> usize {
        let count = |bounds: &Bounds| (&(&bounds.high - &bounds.low) + &Int::ONE).to_usize();
        self.indices.as_ref().and_then(count).unwrap_or(1)
    }

    pub fn slots(&self) -> std::ops::Range<usize> {
        self.slot..self.slot + self.width()
    }

    /// `n`, or `h[1]`, `h[2]` and so on.
    pub fn slot_names(&self) -> Vec<String> {
        let Some(indices) = &self.indices else {
            return vec![self.name.to_string()];
        };
        (0..self.width())
            .map(|offset| format!("{}[{}]", self.name, &indices.low + &Int::from(offset)))
            .collect()
    }
}

impl Target {
    /// The slot of the variable, or the first slot of the array.
    pub fn first_slot(&self) -> usize {
        match self {
            Target::Variable(_, slot) => *slot,
            Target::Element(array, _) => array.slot,
        }
    }

    /// The expression for what the target holds before the move.
    pub fn read(&self, span: Span) -> Num {
        match self.clone() {
            Target::Variable(name, slot) => Num::Variable(name, slot),
            Target::Element(array, index) => Num::Element(array, Box::new(index), span),
        }
    }
}

impl Effect {
    /// The new value of the target, or the sizes of the heaps that are left: `x - e` for `x -= e`.
    pub fn results(&self) -> Vec<Num> {
        match self {
            Effect::Leave(sizes) => sizes.clone(),
            Effect::Assign { operator: None, value, .. } => vec![value.clone()],
            Effect::Assign { target, operator: Some(operator), value, span } => {
                vec![Num::Binary(*operator, target.read(*span).into(), value.clone().into(), *span)]
            }
        }
    }
}

impl Move {
    /// Every expression of the move.
    pub fn expressions(&self) -> Vec<Node<'_>> {
        let mut all: Vec<Node> = self.choices.iter().map(|(_, set)| Node::Set(set)).collect();
        all.extend(self.guard.as_ref().map(Node::Cond));
        for effect in &self.effects {
            match effect {
                Effect::Assign { target, value, .. } => {
                    if let Target::Element(_, index) = target {
                        all.push(Node::Num(index));
                    }
                    all.push(Node::Num(value));
                }
                Effect::Leave(sizes) => all.extend(sizes.iter().map(Node::Num)),
            }
        }
        all.extend(self.gain.as_ref().map(Node::Num));
        all
    }
}

impl Game {
    /// The piles, then the memory.
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.piles.iter().chain(&self.memory)
    }

    /// The number of slots that the piles take.
    pub fn pile_slots(&self) -> usize {
        self.piles.iter().map(Variable::width).sum()
    }

    pub fn slot_names(&self) -> Vec<String> {
        self.variables().flat_map(Variable::slot_names).collect()
    }

    /// The sizes of all piles, or of the heaps, at the start; `None` unless all are given.
    pub fn start_sizes(&self) -> Option<Vec<Int>> {
        let mut sizes = Vec::new();
        for variable in self.piles.iter().chain(&self.heaps) {
            if variable.start.is_empty() {
                return None;
            }
            sizes.extend_from_slice(&variable.start_values);
        }
        Some(sizes)
    }

    /// Every expression that may read a position.
    pub fn expressions(&self) -> impl Iterator<Item = Node<'_>> {
        let starts = self.memory.iter().flat_map(|memory| &memory.start).map(Node::Num);
        let assumptions = self.assumptions.iter().map(|(condition, _)| condition);
        let conditions = self.endings.iter().map(|ending| &ending.condition).chain(assumptions);
        self.moves
            .iter()
            .flat_map(Move::expressions)
            .chain(starts)
            .chain(conditions.map(Node::Cond))
    }

    /// Whether a move has a `gain`. The totals then decide, so every [`Outcome`] is a draw.
    pub fn has_scores(&self) -> bool {
        self.moves.iter().any(|rule| rule.gain.is_some())
    }

    /// Whether it matters whose turn it is: a rule reads `turn`, or a result names a player.
    pub fn is_partisan(&self) -> bool {
        let mut outcomes = self.endings.iter().map(|ending| ending.outcome).chain([self.stuck]);
        outcomes.any(|outcome| matches!(outcome, Outcome::Wins(_)))
            || self.expressions().any(Node::reads_turn)
    }
}
