//! What the words of a certificate mean in the rules: its players, goals, numbers and moves.

use crate::certificate::{Goal, Number, Side};
use crate::{Failure, Flaw, Game, Int, Label, Limit, Limits, Player, Value};

impl From<Side> for Player {
    fn from(side: Side) -> Player {
        match side {
            Side::First => Player::First,
            Side::Second => Player::Second,
        }
    }
}

impl From<Player> for Side {
    fn from(player: Player) -> Side {
        match player {
            Player::First => Side::First,
            Player::Second => Side::Second,
        }
    }
}

/// The least value that meets the goal.
impl From<Goal> for Value {
    fn from(goal: Goal) -> Value {
        match goal {
            Goal::Win => Value::Win,
            Goal::NotLose => Value::Draw,
        }
    }
}

impl From<&Int> for Number {
    fn from(value: &Int) -> Number {
        Number::from_decimal(value.to_string())
    }
}

/// The value of a number in a certificate.
pub fn integer(number: &Number, limits: &Limits) -> Result<Int, Failure> {
    match number {
        Number::Plain(value) => Ok(Int::from(*value)),
        Number::Digits(digits) => {
            limits.allow(Limit::Digits, digits.trim_start_matches('-').len())?;
            Int::parse(digits).ok_or_else(|| Failure::malformed("a number is malformed"))
        }
    }
}

pub fn integers<C: FromIterator<Int>>(numbers: &[Number], limits: &Limits) -> Result<C, Failure> {
    numbers.iter().map(|number| integer(number, limits)).collect()
}

/// The move that a label in a certificate names. `place` says where the label stands.
pub fn label(
    game: &Game,
    text: &str,
    limits: &Limits,
    place: impl FnOnce() -> String,
) -> Result<Label, Failure> {
    limits.allow(Limit::Digits, text.split(' ').skip(1).map(str::len).max().unwrap_or(0))?;
    game.parse_label(text).ok_or_else(|| Flaw::UnknownMove(text.to_string()).at(place()))
}

/// A certificate says whose turn it is exactly when the rules care.
pub fn turn(game: &Game, side: Option<Side>) -> Result<Player, Flaw> {
    if side.is_some() != game.is_partisan() {
        return Err(Flaw::MisplacedTurn);
    }
    Ok(side.map_or(Player::First, Into::into))
}
