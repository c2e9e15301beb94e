//! A naive solver for any game with finitely many positions. It shares nothing with the product.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// What a position is worth to the player who is to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    Loss,
    Draw,
    Win,
}

impl Worth {
    /// What a result, worded as in the rules, is worth to the player who would move next.
    pub fn of_result(result: &str, first_to_move: bool) -> Worth {
        match (result, first_to_move) {
            ("draw", _) => Worth::Draw,
            ("next wins", _) | ("first wins", true) | ("second wins", false) => Worth::Win,
            _ => Worth::Loss,
        }
    }

    pub fn for_opponent(self) -> Worth {
        match self {
            Worth::Loss => Worth::Win,
            Worth::Draw => Worth::Draw,
            Worth::Win => Worth::Loss,
        }
    }

    /// The `winner` of a verdict, for a start of this worth.
    pub fn winner(self) -> &'static str {
        match self {
            Worth::Loss => "second",
            Worth::Draw => "draw",
            Worth::Win => "first",
        }
    }
}

pub enum Options<P> {
    Over(Worth),
    /// At least one move, each with its label.
    Moves(Vec<(String, P)>),
}

/// Every position that the starts reach, with its options and its worth.
pub struct Solved<P> {
    options: HashMap<P, Options<P>>,
    /// With the length of the game when the winner hurries and the loser delays.
    decided: HashMap<P, (Worth, u64)>,
}

/// Works backwards from the ends. What is never decided can be played for ever, and is a draw.
pub fn solve<P: Clone + Eq + Hash>(
    starts: impl IntoIterator<Item = P>,
    successors: impl Fn(&P) -> Options<P>,
) -> Solved<P> {
    let mut options = HashMap::new();
    let mut parents: HashMap<P, Vec<P>> = HashMap::new();
    let mut open_moves = HashMap::new();
    let mut news = VecDeque::new();
    let mut unseen: Vec<P> = starts.into_iter().collect();
    while let Some(position) = unseen.pop() {
        if options.contains_key(&position) {
            continue;
        }
        let found = successors(&position);
        match &found {
            Options::Over(worth) => news.push_back((position.clone(), *worth, 0)),
            Options::Moves(moves) => {
                open_moves.insert(position.clone(), moves.len());
                for (_, next) in moves {
                    parents.entry(next.clone()).or_default().push(position.clone());
                    unseen.push(next.clone());
                }
            }
        }
        options.insert(position, found);
    }
    let mut decided = HashMap::new();
    while let Some((position, worth, length)) = news.pop_front() {
        if worth == Worth::Draw || decided.contains_key(&position) {
            continue;
        }
        for parent in parents.remove(&position).unwrap_or_default() {
            let open = open_moves.get_mut(&parent).unwrap();
            *open -= usize::from(worth == Worth::Win);
            if worth == Worth::Loss || *open == 0 {
                news.push_back((parent, worth.for_opponent(), length + 1));
            }
        }
        decided.insert(position, (worth, length));
    }
    Solved { options, decided }
}

impl<P: Eq + Hash> Solved<P> {
    pub fn positions(&self) -> impl Iterator<Item = &P> {
        self.options.keys()
    }

    pub fn options(&self, position: &P) -> &Options<P> {
        &self.options[position]
    }

    pub fn worth(&self, position: &P) -> Worth {
        assert!(self.options.contains_key(position), "no start reaches the position");
        self.decided.get(position).map_or(Worth::Draw, |(worth, _)| *worth)
    }

    /// The number of moves under best play, or `None` for a draw.
    pub fn length(&self, position: &P) -> Option<u64> {
        self.decided.get(position).map(|(_, length)| *length)
    }

    /// The labels of the moves that win.
    pub fn openings(&self, position: &P) -> Vec<&str> {
        let Options::Moves(moves) = self.options(position) else { return Vec::new() };
        let winning = moves.iter().filter(|(_, next)| self.worth(next) == Worth::Loss);
        winning.map(|(label, _)| label.as_str()).collect()
    }
}

/// The least period of the second half of a sequence, and the least index from which it holds.
pub fn period_and_preperiod<T: PartialEq>(sequence: &[T]) -> (usize, usize) {
    let tail = &sequence[sequence.len() / 2..];
    let period = (1..).find(|&shift| tail[shift..] == tail[..tail.len() - shift]).unwrap();
    let differs = (0..sequence.len() - period).rfind(|&at| sequence[at] != sequence[at + period]);
    (period, differs.map_or(0, |at| at + 1))
}
