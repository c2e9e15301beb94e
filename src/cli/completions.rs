//! `prove completions`: the script with which a shell completes the command line.

use std::env;
use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, CommandFactory};
use clap_complete::Shell;
use laststone::Error;

use super::arguments::Arguments;
use super::examples;
use crate::console;

/// The generated script offers files only where no word fits, so `nim` would hide `nim.game`.
const BASH_FILES: &str = r#"
_PROGRAM_and_files() {
    _PROGRAM "$@"
    case ${COMP_WORDS[1]} in examples | schema | completions) ((COMP_CWORD > 1)) && return ;; esac
    if [[ $2 != -* && ($3 != -* || $3 == --game) ]]; then
        local file
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$2")
        compopt -o filenames 2>/dev/null
    fi
    return 0
}
complete -F _PROGRAM_and_files -o bashdefault -o default PROGRAM
"#;

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<(), Error> {
        let mut command =
            Arguments::command().mut_subcommand("examples", |it| it.mut_arg("name", with_games));
        if self.shell == Shell::Bash {
            command = command.mut_arg("game", with_games);
            for name in ["check", "table", "play"] {
                command = command.mut_subcommand(name, |it| it.mut_arg("game", with_games));
            }
        }
        let (program, mut script) = (program_name(), Vec::new());
        clap_complete::generate(self.shell, &mut command, &program, &mut script);
        let script = String::from_utf8_lossy(&script).into_owned();
        let commands = Vec::from_iter(command.get_subcommands().map(Command::get_name));
        let games = Vec::from_iter(examples::names()).join(" ");
        console::print(&match self.shell {
            Shell::Bash => script + &BASH_FILES.replace("PROGRAM", &program),
            Shell::Fish => mend_fish(&script, &program, &commands.join(" "), &games),
            Shell::Zsh => mend_zsh(&script, &commands.join("|"), &games),
            _ => script,
        })
    }
}

/// The real parser cannot list the games, since it takes any file too and suggests the nearest name.
fn with_games(argument: Arg) -> Arg {
    argument.value_parser(PossibleValuesParser::new(examples::names()))
}

/// The generated test for "no command yet" fails while a flag awaits its value, and after a game.
fn mend_fish(script: &str, program: &str, commands: &str, games: &str) -> String {
    let none_of = |commands| format!("-n 'not __fish_seen_subcommand_from {commands}'");
    let generated = format!("-n \"__fish_{program}_needs_command\"");
    let mended = ["-l", "-s"].iter().fold(script.to_string(), |script, flag| {
        script.replace(&format!("{generated} {flag} "), &format!("{} {flag} ", none_of(commands)))
    });
    let offer = |place: &str| format!("complete -c {program} {place} -a '{games}'\n");
    mended
        + &offer(&none_of("check schema completions"))
        + &offer("-n '__fish_seen_subcommand_from check' -l game -r")
}

/// The generated script looks for a command only after a game, so one is put before it.
fn mend_zsh(script: &str, commands: &str, games: &str) -> String {
    let mend = |line: &str| match line.trim_start() {
        text if text.starts_with("local context ") => format!(
            "{line}\n    if (( CURRENT > 2 )) && [[ $words[2] == ({commands}) ]]; then\n        \
             words[2]=(game $words[2])\n        (( CURRENT += 1 ))\n    fi\n"
        ),
        text if text.starts_with("'::game ") || text.starts_with("'--game=") => {
            line.replace(":_files'", &format!(":{{_files; compadd {games}}}'")) + "\n"
        }
        _ => format!("{line}\n"),
    };
    script.lines().map(mend).collect()
}

/// Perl has a `prove` too, so this one may be linked under another name. A plain word is safe in a script.
fn program_name() -> String {
    let called = env::args_os().next().unwrap_or_default();
    let name = Path::new(&called).file_stem().and_then(|stem| stem.to_str());
    let is_word = |name: &&str| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    name.filter(is_word).unwrap_or("prove").to_string()
}
