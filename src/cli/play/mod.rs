//! `prove play`: a game against a complete certificate that the checker has accepted.

mod input;
mod menu;
mod opponent;
mod session;
mod terminal;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kernel::{Checked, Diagnostic, Failure, Game, Limits, Player};

use super::limits::LimitOptions;
use super::meter::Meter;
use super::source::{GameOptions, Source};
use crate::console;
use crate::english::words;
use crate::solve::{Detail, Request, require_whole_start, solve};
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
    pub fn run(&self) -> Result<(), Failure> {
        if self.game.as_deref().is_some_and(console::is_standard) {
            let message = "the moves come from standard input, so the game cannot";
            return Err(Diagnostic::new(message).help("put the rules in a file").into());
        }
        let limits = self.limits.limits()?;
        let Source { game, origin } = self.game_options.load(self.game.as_deref(), &limits)?;
        let checked = value_every_position(&game, self.limits.request()?)
            .map_err(|failure| failure.in_text(&origin))?;
        match self.converse(&checked, limits) {
            Ok(()) | Err(Stop::Left) => Ok(()),
            Err(Stop::Failed(failure)) => Err(failure.in_text(console::CERTIFICATE_RULES)),
        }
    }

    fn converse(&self, checked: &Checked, limits: Limits) -> Result<(), Stop> {
        let terminal = Terminal::new();
        let start = checked.verdict().ok_or_else(no_start)?.start.clone();
        terminal.say(&checked.game().to_string())?;
        let human = match self.side {
            Some(Side::Second) => Player::Second,
            None if terminal.is_interactive() => ask_side(&terminal, checked.game())?,
            _ => Player::First,
        };
        Session::new(checked, limits, &terminal, human, start).run()
    }
}

fn value_every_position(game: &Game, request: Request) -> Result<Checked, Failure> {
    require_whole_start(game)?;
    game.start_sizes().ok_or_else(no_start)?;
    let request = Request { detail: Detail::Complete, ..request };
    Ok(Meter::during(&request.progress, || solve(game, &request))?.checked)
}

fn no_start() -> Failure {
    Diagnostic::new("a game cannot be played without a start")
        .help("give one with --n or --set")
        .into()
}

fn ask_side(terminal: &Terminal, game: &Game) -> Result<Player, Stop> {
    loop {
        let answer = terminal.ask("Will you play first or second? [first] ")?.to_lowercase();
        let named = |player| words::player(game, player).to_lowercase() == answer;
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
