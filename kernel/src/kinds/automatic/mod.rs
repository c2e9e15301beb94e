//! The checker for linear rules, whose positions are read digit by digit.
//!
//! Soundness. The rules become formulas of arithmetic (`symbolic`), and a formula becomes the
//! automaton of the numbers that satisfy it (`decide`), so each obligation is decided for all
//! positions at once. Within the invariant: no rule is in error; a final position is classed as its
//! result says; every move from a losing position leads to a winning one, and some move from a
//! winning one to a losing one; and those moves lower the rank, which is never negative where there
//! is a move. By induction on the rank, the classes are the true values.

pub mod certificate;
mod obligations;
mod read;
pub mod space;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::automata::decide::Decider;
use crate::automata::dfa::Dfa;
use crate::automata::formula::{BYTES_FOR_A_PART, Formula};
use crate::automata::symbolic::{beyond, some_case};
use crate::term::{Cond, Node};
use crate::theorem::Theorem;
use crate::{Failure, Flaw, Game, Limits, Part, Play, Player, Position, Value, Winner, steps};
use certificate::Automatic;
use obligations::Obligations;
use space::{ModeRules, Space};

pub use read::Sets;

/// The most parts of a rank.
const RANK_PARTS: usize = 32;

#[derive(Debug)]
pub struct Facts {
    pub complete: bool,
    pub space: Space,
    /// By mode.
    pub sets: Vec<Sets>,
    pub rules: Vec<ModeRules>,
    pub starts: Starts,
    pub description: Description,
}

/// Sets of starts, as automata that read the piles.
#[derive(Debug)]
pub struct Starts {
    pub first_wins: Arc<Dfa>,
    pub second_wins: Arc<Dfa>,
    /// Whether these two hold every start that `assume` allows.
    pub are_all: bool,
}

/// The parts of the certificate's description, each of which was proved.
#[derive(Debug, Default)]
pub struct Description {
    pub starts: Option<Cond>,
    pub invariant: Option<Cond>,
    pub losing: Option<Cond>,
    pub moves: Vec<Play>,
}

pub(super) fn check(game: &Game, automatic: &Automatic, limits: &Limits) -> Result<Facts, Failure> {
    let space = read::space(game, automatic, limits)?;
    let mut decider = Decider::new(space.numeration, limits);
    let rank_parts = automatic.modes.first().map_or(0, |mode| mode.rank.len());
    if rank_parts > RANK_PARTS {
        return Err(beyond(format!("a rank has more than {RANK_PARTS} parts")));
    }
    let sets = automatic.modes.iter().enumerate().map(|(index, mode)| {
        read::sets(
            mode,
            &format!("mode {}", index + 1),
            space.tracks.len(),
            rank_parts,
            &mut decider.builder,
        )
    });
    let sets: Vec<Sets> = sets.collect::<Result<_, _>>()?;
    let description =
        read_description(game, automatic, limits).map_err(|it| it.in_text("the description"))?;
    let (complete, mut all_rules, mut held, mut parts) = (automatic.complete, Vec::new(), 0, 0);
    for mode in 0..sets.len() {
        let rules = space.rules(game, mode, limits)?;
        held += rules.moves.len() * (space.tracks.len() + space.fixed.len());
        limits.allow_table(held, 128)?;
        parts += rules.parts();
        limits.allow_memory(parts, BYTES_FOR_A_PART)?;
        space.allow_within(rules.moves.iter().map(|step| &step.value.next), rank_parts, limits)?;
        decider.builder.spend(steps([rules.moves.len(), sets.len(), 20]))?;
        let (space, sets, decider) = (&space, &sets[..], &mut decider);
        Obligations { game, space, sets, complete, mode, rules: &rules, decider }
            .check(&description)?;
        all_rules.push(rules);
    }
    let starts =
        settle_starts(game, &space, &sets, complete, description.starts.as_ref(), &mut decider)?;
    Ok(Facts { complete, space, sets, rules: all_rules, starts, description })
}

fn read_description(
    game: &Game,
    automatic: &Automatic,
    limits: &Limits,
) -> Result<Description, Failure> {
    let given = &automatic.description;
    let condition = |text: &Option<String>| {
        text.as_ref().map(|text| game.read_condition(text, limits)).transpose()
    };
    let description = Description {
        starts: condition(&given.starts)?,
        invariant: condition(&given.invariant)?,
        losing: condition(&given.losing)?,
        moves: given
            .moves
            .iter()
            .map(|line| game.read_play(line, limits))
            .collect::<Result<_, _>>()?,
    };
    // The modes of such a game have the first player to move, and would prove nothing of the other.
    if !game.is_partisan() && description.reads_turn() {
        return Err(Flaw::MisplacedTurn.at("the description"));
    }
    Ok(description)
}

impl Description {
    fn reads_turn(&self) -> bool {
        let guards = self.moves.iter().flat_map(|line| &line.condition);
        let conditions = self.invariant.iter().chain(&self.losing).chain(guards).map(Node::Cond);
        let values = self.moves.iter().flat_map(|line| &line.values).map(Node::Num);
        conditions.chain(values).any(Node::reads_turn)
    }
}

/// Which starts the modes settle: some, and for a complete certificate all.
fn settle_starts(
    game: &Game,
    space: &Space,
    sets: &[Sets],
    complete: bool,
    description: Option<&Cond>,
    decider: &mut Decider,
) -> Result<Starts, Failure> {
    let piles = 0..game.pile_slots();
    let mut symbolic = space.at_start(game, &decider.builder.limits);
    let starts = symbolic.starts()?;
    space.allow_within(starts.iter().map(|case| &case.value), 0, &decider.builder.limits)?;
    let faults = Formula::any(std::mem::take(&mut symbolic.faults));
    let start_in = |set: fn(&Sets, _) -> Formula| {
        let inside = |slots: &Vec<_>| {
            space.within(slots, Player::First, |mode, tracks| set(&sets[mode], tracks))
        };
        some_case(&starts, inside).and(&faults.not())
    };
    let settled = Formula::of(&Arc::new(decider.automaton(&start_in(Sets::claims))?));
    let second_wins = Arc::new(decider.over(piles.clone(), &start_in(Sets::loses))?);
    let first_wins =
        Arc::new(decider.over(piles.clone(), &settled.and(&Formula::of(&second_wins).not()))?);
    let name = |values| {
        format!("the start {}", game.position_text(&Position { values, turn: Player::First }))
    };
    let unsettled = some_case(&starts, |_| settled.not()).or(&faults);
    let are_all = match decider.example(piles.clone(), &unsettled)? {
        Some(start) if complete => return Err(Flaw::StartUnsettled.at(name(start))),
        start => start.is_none(),
    };
    if settled.is(false) {
        return Err(Flaw::NoClaims.at("the starts"));
    }
    if let Some(condition) = description {
        let flaw = Flaw::Misdescribed(Part::LosingStarts);
        if Node::Cond(condition).reads_slot(|slot| !piles.contains(&slot))
            || Node::Cond(condition).reads_turn()
        {
            return Err(flaw.at("the description reads more than the piles"));
        }
        let differs = symbolic.condition(condition)?.differs_from(&Formula::of(&second_wins));
        if let Some(start) =
            decider.example(piles, &settled.and(&differs.or(&Formula::any(symbolic.faults))))?
        {
            return Err(flaw.at(name(start)));
        }
    }
    Ok(Starts { first_wins, second_wins, are_all })
}

impl Facts {
    /// The value of a position for the player to move, if it is within the invariant.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let (mode, numbers) = self.space.locate(position)?;
        let holds = |dfa: &Arc<Dfa>| dfa.accepts(self.space.numeration, &numbers);
        let Sets { invariant, losing, .. } = &self.sets[mode];
        invariant
            .as_ref()
            .is_none_or(holds)
            .then(|| if holds(losing) { Value::Loss } else { Value::Win })
    }
}

impl Theorem for Facts {
    fn settles_all_starts(&self) -> bool {
        self.starts.are_all
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        self.value(position).map(Winner::of_start)
    }

    fn claims(&self, game: &Game) -> Vec<String> {
        let (numeration, states) = (self.space.numeration, self.starts.second_wins.accepting.len());
        let among = match (self.starts.are_all, game.assumptions.is_empty()) {
            (false, _) => "Among the starts that are settled: ",
            (true, false) => "Among the starts that `assume` allows: ",
            (true, true) => "",
        };
        vec![match &self.description.starts {
            Some(condition) => format!(
                "{among}The second player wins exactly when `{condition}`; otherwise the first does."
            ),
            None => format!(
                "{among}The certificate's automata, reading digits in {numeration}, say who wins. \
                 The second player's starts make an automaton of {states} states."
            ),
        }]
    }
}
