//! Flags that state a game. They produce rules text, which then takes the ordinary path.

use std::sync::Arc;

use clap::Args;
use kernel::game::Constant;
use kernel::term::Set;
use kernel::{Diagnostic, Evaluator, Failure, Int, Limits, Span, comma_separated};

use super::{octal, signed_text};
use crate::read::{Setting, SettingName};

#[derive(Args, Default, PartialEq)]
pub struct Shorthand {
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

impl Shorthand {
    /// The rules that the flags state, if they state any, and the flag that leads.
    pub fn rules(&self, limits: &Limits) -> Result<Option<(String, &'static str)>, Failure> {
        self.require_sense()?;
        let ((title, body), flag) = match (&self.take, &self.octal) {
            (Some(set), _) => (self.take_game(&Amounts::read(set, limits)?), "--take"),
            (None, Some(code)) => (octal::game(code)?, "--octal"),
            (None, None) => return Ok(None),
        };
        let (misere, stuck) =
            if self.misere { (", misère", "stuck: next wins\n") } else { ("", "") };
        Ok(Some((format!("game \"{title}{misere}\"\n{body}{stuck}"), flag)))
    }

    /// The start that `--heaps` gives.
    pub fn heaps(&self) -> Option<Setting> {
        self.heaps.as_ref().map(|text| setting("n", text, "--heaps"))
    }

    fn require_sense(&self) -> Result<(), Failure> {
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
        Err(Diagnostic::new(message).help(help).into())
    }

    /// The title, and the statements after it.
    fn take_game(&self, Amounts { set, least, most }: &Amounts) -> (String, String) {
        let title = match &**set {
            Set::Range(low, high) => format!("Take {low} to {high}"),
            Set::List(items) => format!("Take {}", alternatives(items)),
            _ => format!("Take an amount in {set}"),
        };
        if self.heaps.is_some() {
            return (
                title + " from one heap",
                format!("heaps n\nmove take k in {set}: leave n - k\n"),
            );
        }
        if !self.no_repeat {
            return (title, format!("pile n\nmove take k in {set}: n -= k\n"));
        }
        // Before the first move, `last` holds a number that no move takes.
        let unused = if least.is_zero() { most + &Int::ONE } else { Int::ZERO };
        let memory = format!("memory last in 0..{} = {unused}", most.max(&unused));
        let rule = format!("move take k in {set} if k != last: n -= k, last = k");
        (title + ", no repeats", format!("pile n\n{memory}\n{rule}\n"))
    }
}

/// `1, 3 or 4`.
fn alternatives(items: &[Set]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} or {last}", comma_separated(earlier))
        }
        _ => comma_separated(items),
    }
}

fn setting(name: &str, text: &str, flag: &str) -> Setting {
    Setting { name: SettingName::Named(name.into()), text: text.into(), origin: flag.into() }
}

pub fn error_in_flag(flag: &str, text: &str, span: Span, message: &str, help: &str) -> Failure {
    Failure::from(Diagnostic::new(message).at(&text.into(), span).help(help)).in_text(flag)
}

/// The set that `--take` gives: not empty, and with no member below 0.
struct Amounts {
    set: Arc<Set>,
    least: Int,
    most: Int,
}

impl Amounts {
    /// The text is read as the value of a param, and only the parsed set is ever printed into
    /// rules, so it can add no statement.
    fn read(text: &str, limits: &Limits) -> Result<Amounts, Failure> {
        let holder = "param amounts = {1}\npile stones";
        let game = crate::read::game(holder, &[setting("amounts", text, "--take")], limits)
            .map_err(|error| explain_names(error.into()))?;
        let Some(Constant::Set(set)) = &game.params[0].value else {
            unreachable!("a setting keeps the type of its param");
        };
        let refuse = |message| {
            let all = Span { start: 0, end: text.len() };
            error_in_flag("--take", text, all, message, "write `1..5` or `1,3,4`")
        };
        let members = outer_members(set, &mut Evaluator::new(&text.into(), limits));
        let members = members.map_err(|failure| failure.in_text("--take"))?;
        match members.iter().min().zip(members.iter().max()) {
            None => Err(refuse("there is no amount to take")),
            Some((least, _)) if least.is_negative() => Err(refuse("an amount cannot be below 0")),
            Some((least, most)) => {
                Ok(Amounts { set: Arc::clone(set), least: least.clone(), most: most.clone() })
            }
        }
    }
}

/// The parser's advice on a name is to declare it, which a flag cannot do.
fn explain_names(mut failure: Failure) -> Failure {
    if let Failure::Malformed(diagnostic) = &mut failure
        && let Some((text, span)) = &diagnostic.place
        && text.get(span.start..).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    {
        let help =
            "--take has fixed amounts, as in `1..5` or `1,3,4`; for more, write a rules file";
        (diagnostic.help, diagnostic.slip) = (Some(help.into()), None);
    }
    failure
}

/// The members of a set, but of a range only its ends, since it may be huge.
fn outer_members(set: &Set, evaluator: &mut Evaluator) -> Result<Vec<Int>, Failure> {
    let mut members = Vec::new();
    match set {
        Set::Range(low, high) => {
            let (low, high) = (evaluator.number(low)?, evaluator.number(high)?);
            if low <= high {
                members.extend([low, high]);
            }
        }
        Set::List(items) => {
            for item in items {
                members.extend(outer_members(item, evaluator)?);
            }
        }
        _ => evaluator.members(set, &mut members)?,
    }
    Ok(members)
}
