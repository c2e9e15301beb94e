//! Solves a stored graph backwards from its ends, the shortest games first.

use kernel::Value;

/// The number of a position.
pub type Id = u32;

/// What is known of one position. It counts as drawn until it is shown to be won or lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub value: Value,
    /// The length of the game when the winner hurries and the loser delays.
    pub length: u32,
}

pub const UNDECIDED: Score = Score { value: Value::Draw, length: 0 };

/// `moves` gives the target of each move from a position. `scores` holds the results of the
/// positions where the game is over.
pub fn solve<I: Iterator<Item = Id>>(
    moves: impl Fn(Id) -> I,
    mut scores: Vec<Score>,
) -> Vec<Score> {
    let ids = 0..scores.len() as Id;
    let (bounds, parents) = reverse(&moves, scores.len());
    let mut open_moves: Vec<u32> = ids.clone().map(|id| moves(id).count() as u32).collect();
    let mut level: Vec<Id> = ids.filter(|id| scores[*id as usize].value != Value::Draw).collect();
    let mut length = 0;
    while !level.is_empty() {
        length += 1;
        for id in std::mem::take(&mut level).into_iter().map(|id| id as usize) {
            let value = scores[id].value.reversed();
            for &parent in &parents[bounds[id] as usize..bounds[id + 1] as usize] {
                let open = &mut open_moves[parent as usize];
                if *open == 1 || (*open > 0 && value == Value::Win) {
                    *open = 0;
                    scores[parent as usize] = Score { value, length };
                    level.push(parent);
                } else if *open > 0 {
                    *open -= 1;
                }
            }
        }
    }
    scores
}

/// The parents of position `i` are those from `bounds[i]` up to `bounds[i + 1]`.
fn reverse<I: Iterator<Item = Id>>(moves: &impl Fn(Id) -> I, count: usize) -> (Vec<u32>, Vec<Id>) {
    let all = || (0..count as Id).flat_map(|id| moves(id).map(move |to| (id, to as usize)));
    let mut bounds = vec![0_u32; count + 1];
    all().for_each(|(_, target)| bounds[target] += 1);
    (1..=count).for_each(|id| bounds[id] += bounds[id - 1]);
    let mut parents = vec![0; bounds[count] as usize];
    all().for_each(|(id, target)| {
        bounds[target] -= 1;
        parents[bounds[target] as usize] = id;
    });
    (bounds, parents)
}
