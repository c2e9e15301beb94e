//! `prove play`: a game against a complete certificate that the checker has accepted.

mod session;
mod terminal;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use laststone::{Checked, Detail, Error, Game, Player};

use super::limits::LimitOptions;
use super::meter;
use super::source::{GameOptions, Source};
use crate::console;
use session::Session;
use terminal::{Stop, Terminal};

#[derive(Args)]
pub struct Play {
    /// A .game file, or the name of a built-in game
    game: Option<PathBuf>,
    /// Which player you are [default: ask on a terminal, otherwise first]
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<Side>,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    First,
    Second,
}

impl Play {
    pub fn run(&self) -> Result<(), Error> {
        if self.game.as_deref().is_some_and(console::is_standard) {
            let message = "the moves come from standard input, so the game cannot";
            return Err(Error::new(message).with_help("put the rules in a file"));
        }
        let mut request = self.limits.request()?;
        request.detail = Detail::Complete;
        let Source { game, origin } =
            self.game_options.load(self.game.as_deref(), &request.limits)?;
        if !game.has_start() {
            let error = Error::new("a game cannot be played without a start for every pile");
            return Err(error.with_help("give one with --n or --set").in_text(&origin));
        }
        let solution = meter::during(|| game.solve(&request)).map_err(|it| it.in_text(&origin))?;
        match self.converse(&game, &solution.checked) {
            Ok(()) | Err(Stop::Left) => Ok(()),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn converse(&self, game: &Game, checked: &Checked) -> Result<(), Stop> {
        let terminal = Terminal::new();
        terminal.say(&game.to_string())?;
        let human = match self.side {
            Some(Side::Second) => Player::Second,
            None if terminal.is_interactive() => ask_side(&terminal, game)?,
            _ => Player::First,
        };
        Session::new(game, &terminal, human, checked.start()?).run()
    }
}

fn ask_side(terminal: &Terminal, game: &Game) -> Result<Player, Stop> {
    loop {
        let answer = terminal.ask("Will you play first or second? [first] ")?.to_lowercase();
        let named = |player| game.player_name(player).to_lowercase() == answer;
        match answer.as_str() {
            "" | "first" | "f" | "1" => return Ok(Player::First),
            "second" | "s" | "2" => return Ok(Player::Second),
            "quit" | "q" => return Err(Stop::Left),
            _ if named(Player::First) => return Ok(Player::First),
            _ if named(Player::Second) => return Ok(Player::Second),
            _ => terminal.say("Type `first`, `second` or `quit`.")?,
        }
    }
}
