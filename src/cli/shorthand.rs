//! Flags that state a game.

use clap::Args;
use laststone::{Error, Limits, Setting, Shorthand};

use super::signed_text;

#[derive(Args, Default, PartialEq)]
pub struct ShorthandOptions {
    /// One pile, from which a move takes any amount in SET, such as 1..5 or 1,3,4
    #[arg(long, value_name = "SET", allow_hyphen_values = true, value_parser = signed_text)]
    take: Option<String>,
    /// With --take: never the amount that the opponent just took
    #[arg(long)]
    no_repeat: bool,
    /// A take-and-break game, such as 0.77, .137 or 4.3
    #[arg(long, value_name = "CODE")]
    octal: Option<String>,
    /// With --take or --octal: a player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// With --take or --octal: play on several heaps
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true, value_parser = signed_text)]
    heaps: Option<String>,
}

impl ShorthandOptions {
    /// The rules that the flags state, if they state any, and the flag that leads.
    pub fn rules(&self, limits: &Limits) -> Result<Option<(String, &'static str)>, Error> {
        self.require_sense()?;
        let (game, flag) = match (&self.take, &self.octal) {
            (Some(set), _) if self.heaps.is_some() => (Shorthand::TakeFromHeaps(set), "--take"),
            (Some(set), _) if self.no_repeat => (Shorthand::TakeNoRepeat(set), "--take"),
            (Some(set), _) => (Shorthand::Take(set), "--take"),
            (None, Some(code)) => (Shorthand::Octal(code), "--octal"),
            (None, None) => return Ok(None),
        };
        Ok(Some((game.rules(self.misere, limits).map_err(|error| error.in_text(flag))?, flag)))
    }

    /// The start that `--heaps` gives.
    pub fn heaps(&self) -> Option<Setting> {
        self.heaps.as_ref().map(|text| Setting::new("n", text).called("--heaps"))
    }

    fn require_sense(&self) -> Result<(), Error> {
        let (take, octal, heaps) =
            (self.take.is_some(), self.octal.is_some(), self.heaps.is_some());
        let (message, help) = if take && octal {
            ("--take and --octal each state a game", "keep one of them")
        } else if self.no_repeat && !take {
            ("--no-repeat needs --take", "write `--take 1..5 --no-repeat`")
        } else if self.no_repeat && heaps {
            ("--no-repeat cannot be used with --heaps", "heaps have no memory of the last move")
        } else if self.misere && !take && !octal {
            ("--misere needs --take or --octal", "in a rules file, write `stuck: next wins`")
        } else if heaps && !take && !octal {
            ("--heaps needs --take or --octal", "for a rules file, write `--set NAME=A,B,...`")
        } else {
            return Ok(());
        };
        Err(Error::new(message).with_help(help))
    }
}
