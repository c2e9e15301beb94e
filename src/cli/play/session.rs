//! The course of one game: turns, commands and the result.

use laststone::{End, Error, Game, Player, Position, Value};

use super::terminal::{Stop, Terminal};

const HELP: &str = "\
Type a move as it is listed. Its name, and the heap, may be left out where only one move fits.
A number may be written like 10^30+7, without spaces.
  hint   how you stand with best play, and a move to make
  undo   take back your last move, and the reply
  help   this text
  quit   leave the game
If a move has one of these names, put `/` before the command.";

pub struct Session<'a> {
    game: &'a Game,
    terminal: &'a Terminal,
    human: Player,
    position: Position<'a>,
    /// The positions from which the human has moved.
    history: Vec<Position<'a>>,
}

/// What came of asking the human.
enum Turn {
    Moved,
    Undone,
}

impl<'a> Session<'a> {
    pub fn new(
        game: &'a Game,
        terminal: &'a Terminal,
        human: Player,
        position: Position<'a>,
    ) -> Session<'a> {
        Session { game, terminal, human, position, history: Vec::new() }
    }

    pub fn run(mut self) -> Result<(), Stop> {
        let [you, me] = [self.human, self.human.other()].map(|it| self.game.player_name(it));
        self.terminal
            .say(&format!("You are {you}, and I am {me}. Type `help` for the commands."))?;
        let mut mover = Player::First;
        loop {
            self.terminal.say(&format!("\nPosition: {}.", self.position))?;
            if let Some([movers, others]) = self.position.totals() {
                let (yours, mine) =
                    if mover == self.human { (movers, others) } else { (others, movers) };
                self.terminal.say(&format!("Totals: you have {yours}, and I have {mine}."))?;
            }
            if let Some(end) = self.position.end()? {
                return self.terminal.say(&self.result(end, mover));
            }
            if mover != self.human {
                self.announce("I", self.position.play_best()?)?;
            } else if let Turn::Undone = self.human_turn()? {
                continue;
            }
            mover = mover.other();
        }
    }

    fn human_turn(&mut self) -> Result<Turn, Stop> {
        self.terminal.say(&format!("Your moves: {}", self.position.menu()?))?;
        loop {
            let line = self.terminal.ask("> ")?;
            // A move of the same name comes first, unless the line begins with `/`.
            let is_move = self.game.move_names().any(|name| name == line);
            let command = line.strip_prefix('/').unwrap_or(&line).to_lowercase();
            let reply = match if is_move { "" } else { &command } {
                _ if line.is_empty() => continue,
                "quit" | "exit" | "q" => return Err(Stop::Left),
                "help" | "?" => HELP.to_string(),
                "hint" => self.hint()?,
                "undo" => match self.history.pop() {
                    Some(earlier) => {
                        self.position = earlier;
                        self.terminal.say("Your last move is taken back.")?;
                        return Ok(Turn::Undone);
                    }
                    None => "You have made no move to take back.".to_string(),
                },
                _ => match self.position.play(&line) {
                    Ok(step) => {
                        self.history.push(self.position.clone());
                        self.announce("You", step)?;
                        return Ok(Turn::Moved);
                    }
                    Err(why) => format!("{why}. Try again."),
                },
            };
            self.terminal.say(&reply)?;
        }
    }

    fn announce(&mut self, who: &str, (label, left): (String, Position<'a>)) -> Result<(), Stop> {
        self.position = left;
        self.terminal.say(&format!("{who} play `{label}`."))
    }

    fn hint(&self) -> Result<String, Error> {
        let (label, _) = self.position.play_best()?;
        if let Some(lead) = self.position.lead() {
            return Ok(format!("With best play your lead at the end is {lead}: play `{label}`."));
        }
        Ok(match self.position.value()? {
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
        let name = |player| self.game.player_name(player);
        match if my_turn { end.value.reversed() } else { end.value } {
            Value::Win => format!("{cause} You win, as {}.", name(self.human)),
            Value::Loss => format!("{cause} I win, as {}.", name(self.human.other())),
            Value::Draw => format!("{cause} It is a draw."),
        }
    }
}
