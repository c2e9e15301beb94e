//! The positions of a solved game: their values, their moves, and play from them.

mod input;
mod menu;
mod opponent;

use std::fmt;

use kernel::kinds::scores::value_of;
use kernel::{Diagnostic, End, Facts, Failure, Int, Label, Referee, Remedy, Value};

use crate::api::{Checked, Error};
use crate::english::position::position_in_words;
use crate::kinds::{scores, solved};
use crate::read::constant;

/// A position of a solved game. It displays in words.
///
/// Values need a certificate that has them all: solve with [`Detail::Complete`](crate::Detail).
///
/// ```
/// use laststone::{Detail, Game, Request, Value};
///
/// let mut request = Request::default();
/// request.detail = Detail::Complete;
/// let solved = Game::parse("pile n\nmove take k in 1..3: n -= k")?.solve(&request)?.checked;
/// let position = solved.position(&["10^30 + 3"])?;
/// assert_eq!(position.value()?, Value::Win);
/// assert_eq!(position.winning_moves(10)?, ["take 3"]);
/// assert_eq!(position.menu()?, "take 1..3");
///
/// let (label, left) = position.play("take 3")?;
/// assert_eq!((label.as_str(), left.value()?), ("take 3", Value::Loss));
/// assert!(left.play("take 4").unwrap_err().message().contains("k must be in 1..3"));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position<'a> {
    checked: &'a Checked,
    at: kernel::Position,
    /// With scores, what the player to move and the other one have earned on the way here.
    earned: [Int; 2],
}

impl Checked {
    /// The start that the rules give.
    ///
    /// # Errors
    ///
    /// They give none.
    pub fn start(&self) -> Result<Position<'_>, Error> {
        let none = || Diagnostic::new("the game has no start").remedy(Remedy::GiveStart);
        Ok(Position::start(self, self.kernel.verdict().ok_or_else(none)?.start.clone()))
    }

    /// The start with these piles or heaps, each a number such as `7` or `10^30+7`.
    ///
    /// # Errors
    ///
    /// They are not the piles of a start that `assume` allows.
    pub fn position(&self, sizes: &[&str]) -> Result<Position<'_>, Error> {
        let (game, limits) = (self.kernel.game(), &self.limits);
        let sizes = sizes.iter().map(|size| constant(size, "the size", limits));
        let sizes = sizes.collect::<Result<Vec<_>, _>>()?;
        if game.heaps.is_none() && sizes.len() != game.pile_slots() {
            let (piles, given) = (game.pile_slots(), sizes.len());
            return Err(Error::new(format!("expected the sizes of {piles} piles, found {given}")));
        }
        if sizes.iter().any(Int::is_negative) {
            return Err(Error::new("a size cannot be below 0"));
        }
        let at = Referee::new(game, limits).start(&sizes)?;
        Ok(Position::start(self, at.ok_or(Error::new("`assume` excludes this start"))?))
    }
}

/// Each method fails if it meets a limit or an error in the rules, or if it needs a value that the
/// certificate lacks.
impl<'a> Position<'a> {
    /// What it is worth to the player to move. With scores, the points earned so far count.
    pub fn value(&self) -> Result<Value, Error> {
        let lacking =
            || Diagnostic::new("the certificate does not give the value of this position");
        let value = self.final_lead().map(|lead| value_of(&lead));
        let value = value.or_else(|| solved(&self.checked.kernel).value(&self.at));
        Ok(value.ok_or_else(|| Failure::unsolved(lacking()))?)
    }

    /// With scores, what the player to move and the other one have earned so far, in decimal.
    pub fn totals(&self) -> Option<[String; 2]> {
        self.game().has_scores().then(|| self.earned.each_ref().map(Int::to_string))
    }

    /// With scores, how far ahead the player to move ends the game with best play, in decimal.
    pub fn lead(&self) -> Option<String> {
        self.final_lead().map(|lead| lead.to_string())
    }

    /// How the game has ended, if it has.
    pub fn end(&self) -> Result<Option<End>, Error> {
        // Without scores the rules give the result, and with them they give a draw.
        let by_points = self.game().has_scores().then(|| value_of(&self.ahead()));
        Ok(self.survey()?.end.map(|end| End { value: by_points.unwrap_or(end.value), ..end }))
    }

    /// Every legal move, in the order of the rules, with the position that it leaves.
    pub fn moves(&self) -> Result<Vec<(String, Position<'a>)>, Error> {
        let mut moves = Vec::new();
        Referee::new(self.game(), &self.checked.limits).expand(&self.at, |step| {
            moves.push(self.step(&step.label(), step.next.clone(), step.gain));
        })?;
        Ok(moves)
    }

    /// The legal moves in one line, such as `take 1..3, pass`; only some, if there are very many.
    pub fn menu(&self) -> Result<String, Error> {
        Ok(menu::text(self.game(), &self.survey()?))
    }

    /// The first `most` moves that leave the opponent a lost position.
    pub fn winning_moves(&self, most: usize) -> Result<Vec<String>, Error> {
        self.value()?;
        let Checked { kernel, limits, .. } = self.checked;
        let labels = match kernel.facts() {
            Facts::Scores(facts) => {
                scores::winning_moves(facts, self.game(), &self.at, &self.ahead(), most)?
            }
            _ => solved(kernel).winning_moves(&self.at, most, limits)?,
        };
        Ok(labels.iter().map(|label| self.game().label_text(label)).collect())
    }

    /// Makes a move that wins and brings the end nearer, or holds a draw, or else puts off the loss.
    /// With scores, it makes the lead as great as it can be.
    pub fn play_best(&self) -> Result<(String, Position<'a>), Error> {
        self.value()?;
        let Checked { kernel, limits, .. } = self.checked;
        self.make(&opponent::best_move(kernel, &self.at, &self.survey()?, limits)?)
    }

    /// Makes a move as a person types it: `take 2 from 7`, or just `2` if only one move fits.
    /// It gives the move's full label, and what it leaves. An error says why there is no such move.
    pub fn play(&self, text: &str) -> Result<(String, Position<'a>), Error> {
        let label = input::legal_move(self.game(), &self.at, text, &self.checked.limits);
        self.make(&label.map_err(Error::new)?)
    }

    fn make(&self, label: &Label) -> Result<(String, Position<'a>), Error> {
        let illegal = || Error::new(format!("`{}` is not legal", self.game().label_text(label)));
        let mut referee = Referee::new(self.game(), &self.checked.limits);
        let at = referee.play(&self.at, label)?.ok_or_else(illegal)?;
        Ok(self.step(label, at, referee.gain()))
    }

    fn start(checked: &'a Checked, at: kernel::Position) -> Position<'a> {
        Position { checked, at, earned: [Int::ZERO, Int::ZERO] }
    }

    fn step(&self, label: &Label, at: kernel::Position, gain: &Int) -> (String, Position<'a>) {
        let earned = [self.earned[1].clone(), &self.earned[0] + gain];
        (self.game().label_text(label), Position { checked: self.checked, at, earned })
    }

    fn ahead(&self) -> Int {
        &self.earned[0] - &self.earned[1]
    }

    fn final_lead(&self) -> Option<Int> {
        Some(&self.ahead() + &solved(&self.checked.kernel).lead(&self.at)?)
    }

    fn survey(&self) -> Result<menu::Survey, Failure> {
        menu::survey(self.game(), &self.at, &self.checked.limits)
    }

    fn game(&self) -> &'a kernel::Game {
        self.checked.kernel.game()
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&position_in_words(self.game(), &self.at))
    }
}
