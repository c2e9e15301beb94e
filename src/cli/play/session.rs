//! The course of one game: turns, commands and the result.

use kernel::{
    Checked, Diagnostic, End, Failure, Game, Label, Limits, Player, Position, Referee, Value,
};

use super::input::{self, Command};
use super::terminal::{Stop, Terminal};
use super::{menu, opponent};
use crate::english::position::position_in_words;
use crate::english::words;
use crate::kinds::solved;

const HELP: &str = "\
Type a move as it is listed. Its name, and the heap, may be left out where only one move fits.
A number may be written like 10^30+7, without spaces.
  hint   how you stand with best play, and a move to make
  undo   take back your last move, and the reply
  help   this text
  quit   leave the game
If a move has one of these names, put `/` before the command.";

pub struct Session<'a> {
    checked: &'a Checked,
    game: &'a Game,
    limits: Limits,
    terminal: &'a Terminal,
    human: Player,
    position: Position,
    /// The positions from which the human has moved.
    history: Vec<Position>,
}

/// What came of asking the human.
enum Turn {
    Moved,
    Undone,
}

impl<'a> Session<'a> {
    pub fn new(
        checked: &'a Checked,
        limits: Limits,
        terminal: &'a Terminal,
        human: Player,
        position: Position,
    ) -> Session<'a> {
        let game = checked.game();
        Session { checked, game, limits, terminal, human, position, history: Vec::new() }
    }

    pub fn run(mut self) -> Result<(), Stop> {
        let [you, me] = [self.human, self.human.other()].map(|it| words::player(self.game, it));
        self.terminal
            .say(&format!("You are {you}, and I am {me}. Type `help` for the commands."))?;
        let mut mover = Player::First;
        loop {
            let position = position_in_words(self.game, &self.position);
            self.terminal.say(&format!("\nPosition: {position}."))?;
            let survey = menu::survey(self.game, &self.position, &self.limits)?;
            if let Some(end) = survey.end {
                return self.terminal.say(&self.result(end, mover));
            }
            if mover != self.human {
                let label =
                    opponent::best_move(self.checked, &self.position, &survey, &self.limits)?;
                self.make("I", &label)?;
            } else if let Turn::Undone = self.human_turn(&survey)? {
                continue;
            }
            mover = mover.other();
        }
    }

    fn human_turn(&mut self, survey: &menu::Survey) -> Result<Turn, Stop> {
        self.terminal.say(&format!("Your moves: {}", menu::text(self.game, survey)))?;
        loop {
            let line = self.terminal.ask("> ")?;
            let reply = match input::command(self.game, &line) {
                _ if line.is_empty() => continue,
                Some(Command::Quit) => return Err(Stop::Left),
                Some(Command::Help) => HELP.to_string(),
                Some(Command::Hint) => self.hint(survey)?,
                Some(Command::Undo) => match self.history.pop() {
                    Some(earlier) => {
                        self.position = earlier;
                        self.terminal.say("Your last move is taken back.")?;
                        return Ok(Turn::Undone);
                    }
                    None => "You have made no move to take back.".to_string(),
                },
                None => match input::legal_move(self.game, &self.position, &line, &self.limits) {
                    Ok(label) => {
                        self.history.push(self.position.clone());
                        self.make("You", &label)?;
                        return Ok(Turn::Moved);
                    }
                    // As a diagnostic, which makes the quoted input harmless to a terminal.
                    Err(why) => {
                        crate::diagnostic::draw(&Diagnostic::new(format!("{why}. Try again.")))
                    }
                },
            };
            self.terminal.say(&reply)?;
        }
    }

    fn make(&mut self, who: &str, label: &Label) -> Result<(), Stop> {
        let text = self.game.label_text(label);
        let next = Referee::new(self.game, &self.limits).play(&self.position, label)?;
        self.position = next.ok_or_else(|| Failure::malformed(format!("`{text}` is not legal")))?;
        self.terminal.say(&format!("{who} play `{text}`."))
    }

    fn hint(&self, survey: &menu::Survey) -> Result<String, Failure> {
        let label = opponent::best_move(self.checked, &self.position, survey, &self.limits)?;
        let label = self.game.label_text(&label);
        Ok(match solved(self.checked).known_value(&self.position)? {
            Value::Win => format!("You can win: play `{label}`."),
            Value::Draw => format!("You cannot force a win, but `{label}` holds the draw."),
            Value::Loss => format!("Every move loses against best play; try `{label}`."),
        })
    }

    fn result(&self, end: End, mover: Player) -> String {
        let my_turn = mover != self.human;
        let cause = match (end.stuck, my_turn) {
            (true, true) => "I cannot move.",
            (true, false) => "You cannot move.",
            (false, _) => "The game is over.",
        };
        let name = |player| words::player(self.game, player);
        match if my_turn { end.value.reversed() } else { end.value } {
            Value::Win => format!("{cause} You win, as {}.", name(self.human)),
            Value::Loss => format!("{cause} I win, as {}.", name(self.human.other())),
            Value::Draw => format!("{cause} It is a draw."),
        }
    }
}
