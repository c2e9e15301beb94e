//! The commands, and the text of `--help`.

use clap::builder::Styles;
use clap::builder::styling::AnsiColor;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use laststone::Error;

use super::check::Check;
use super::completions::Completions;
use super::examples::Examples;
use super::play::Play;
use super::solve::Solve;
use super::table::Table;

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
  prove check my.json                  Print the rules and the claims that were accepted
  prove check my.json --game my.game   Also require these rules and this start
  prove check my.json --emit markdown  The readable proof of a saved certificate
  prove --take 1..3 --emit certificate | prove check - --take 1..3  Require a game given by flags
  prove check my.strategy --game my.game             Uphold an argument, or show a play that breaks it
  prove check my.strategy --game my.game -o my.lean  An argument that holds, as a proof for Lean";

const TABLE_EXAMPLES: &str = "\
Examples:
  prove table --over n=1..30                        Winners and openings of the default game
  prove table --over K=1..20 --format csv           Its period for each K
  prove table --take 1,4 --over n=1..10^18 --count  How many starts each player takes
  prove table wythoff --over a=0..9 --over b=0..9   Two piles as a grid
  prove table my.game --over n=0..12 --length       With the length of each game";

const PLAY_EXAMPLES: &str = "\
Examples:
  prove play --n 20                           The default game, from 20 stones
  prove play --take 1,3,4 --n 20 --as second  A game given by flags, in which the program opens
  prove play nim --set h=2,5,6                A built-in game, from another start

In a game, type a move such as `take 2`, or `hint`, `undo`, `help` or `quit`.";

const EXAMPLES_EXAMPLES: &str = "\
Examples:
  prove examples                        The names and titles
  prove examples wythoff > my-own.game  A rules file to start from";

const SCHEMA_EXAMPLES: &str = "\
Examples:
  prove schema > certificate.schema.json  Save it, for an editor or a validator

A file that fits the schema may still be wrong. Only `prove check` says that it is a proof.";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(prove completions bash)     Complete in this shell; put the line in ~/.bashrc to keep it
  prove completions zsh > _prove       A file for a folder in $fpath
  prove completions fish > prove.fish  A file for ~/.config/fish/completions";

/// clap uses these only on a terminal, and never under `NO_COLOR`.
const STYLES: Styles = Styles::plain()
    .header(AnsiColor::Green.on_default().bold())
    .usage(AnsiColor::Green.on_default().bold())
    .literal(AnsiColor::Cyan.on_default());

/// Solves a two-player take-away game, checks the solution, and writes the proof.
#[derive(Parser)]
#[command(name = "prove", version, styles = STYLES, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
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
    #[command(after_help = PLAY_EXAMPLES)]
    Play(Play),
    /// List the built-in games, or print one
    #[command(after_help = EXAMPLES_EXAMPLES)]
    Examples(Examples),
    /// Print the JSON Schema of certificates
    #[command(after_help = SCHEMA_EXAMPLES)]
    Schema,
    /// Print the script that lets a shell complete commands, flags and names
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions(Completions),
}

/// Arguments that could not be parsed, as an error like any other.
pub fn misuse(error: &clap::Error) -> Error {
    if let Some((written, flag)) = long_flag_with_one_dash(error) {
        let help = format!("write `--{flag}`, with two dashes");
        return Error::new(format!("unexpected argument '{written}'")).with_help(help);
    }
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        // To clap, any word after the game is a misplaced command.
        (ErrorKind::ArgumentConflict, Some(word)) => {
            let help = "name at most one game; a command such as `check` comes before all options";
            Error::new(format!("unexpected argument '{word}'")).with_help(help)
        }
        _ => Error::new(error.to_string().trim_start_matches("error: ").trim_end()),
    }
}

/// An argument such as `-n` or `-take`, of which clap names only the first letter, and its flag.
fn long_flag_with_one_dash(error: &clap::Error) -> Option<(String, String)> {
    let unknown = error.get(ContextKind::InvalidArg)?.to_string();
    let mut arguments = std::env::args_os().skip(1).filter_map(|it| it.into_string().ok());
    let written = arguments.find(|argument| argument.starts_with(&unknown))?;
    let name = written.strip_prefix('-')?.split(|c: char| c == '=' || c.is_ascii_digit()).next()?;
    let program = Arguments::command();
    let mut flags = program.get_subcommands().chain([&program]).flat_map(|it| it.get_arguments());
    let flag = flags.find_map(|flag| flag.get_long().filter(|long| *long == name))?;
    Some((written, flag.to_string()))
}
