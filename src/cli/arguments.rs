//! The commands, and the text of `--help`.

use clap::error::{ContextKind, ErrorKind};
use clap::{Parser, Subcommand};

use super::check::Check;
use super::examples::Examples;
use super::play::Play;
use super::solve::Solve;
use super::table::Table;
use crate::check::Failure;
use crate::rules::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  prove --n 2000 --emit markdown     The proof for the default game
  prove --set K=7 --n 10^30+7        Who wins when a move takes 1 to 7 stones
  prove --take 1,3,4 --misere        The theorem for a game given by flags
  prove my.game -o my.json           Save the certificate for a rules file
  prove check my.json --game my.game
  prove check my.strategy            Test your own argument about the default game
  prove play one-pass --n 12         Play a built-in game; `prove examples` lists them

With no game it solves the default one: take 1 to K = 5 stones from n = 2000, never the amount
that the opponent just took. `prove --emit rules` prints it, as a file to start from.

Exit codes: 0 proved or accepted, 1 rejected, 2 bad input, 3 no answer within the limits.";

const CHECK_EXAMPLES: &str = "\
Examples:
  prove check my.json                    Print the rules and the claims that were accepted
  prove check my.json --game my.game     Also require these rules and this start
  prove check my.json --take 1..3 --n 9  The same, for a game given by flags
  prove check my.json --emit markdown    The readable proof of a saved certificate
  prove check my.strategy --game my.game              Uphold an argument, or show a play that breaks it
  prove check my.strategy --game my.game -o my.lean   An argument that holds, as a proof for Lean";

const TABLE_EXAMPLES: &str = "\
Examples:
  prove table --over n=1..30                        Winners and openings of the default game
  prove table --over K=1..20 --format csv           Its period for each K
  prove table --take 1,4 --over n=1..10^18 --count  How many starts each player takes
  prove table my.game --over h=0..12 --length       Two piles as a grid, with lengths";

/// Solves a two-player take-away game, checks the solution, and writes the proof.
#[derive(Parser)]
#[command(name = "prove", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check a certificate, or a strategy of your own
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// List the winner and all winning openings, over ranges of starts and params
    #[command(after_help = TABLE_EXAMPLES)]
    Table(Table),
    /// Play against the checked solution
    Play(Play),
    /// List the built-in games, or print one
    Examples(Examples),
}

/// Arguments that could not be parsed, as a failure like any other.
pub fn misuse(error: &clap::Error) -> Failure {
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        // To clap, any word after the game is a misplaced command.
        (ErrorKind::ArgumentConflict, Some(word)) => {
            let help = "name at most one game; a command such as `check` comes before all options";
            Diagnostic::new(format!("unexpected argument '{word}'")).help(help).into()
        }
        _ => Failure::malformed(error.to_string().trim_start_matches("error: ").trim_end()),
    }
}

/// A value may begin with `-`, so that `--n -5` is refused as a number and not as a flag.
pub fn signed_text(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("its value is missing") } else { Ok(text.to_string()) }
}
