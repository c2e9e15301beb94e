//! `prove check FILE.strategy`: uphold a person's argument, or show the play that breaks it.

use std::fmt::Write;
use std::path::Path;

use kernel::{Checked, Diagnostic, Facts, Failure, Game, Span};

use super::meter::Meter;
use super::output::OutputOptions;
use super::refutation;
use super::source::Source;
use crate::console;
use crate::emit::{Format, json};
use crate::kinds::solved;
use crate::read::Strategy;
use crate::solve::{Request, require_whole_start, solve};
use crate::strategy::{Judgement, Refutation, Smaller, judge};

/// A strategy that holds.
pub struct Upheld {
    pub checked: Checked,
    pub strategy: Strategy,
    idle: Vec<Span>,
}

pub fn is_strategy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("strategy"))
}

/// `None` for a strategy that fails, which is reported here.
pub fn check(
    file: &Path,
    source: &Source,
    output: &OutputOptions,
    request: &Request,
) -> Result<Option<Upheld>, Failure> {
    let (game, name) = (&source.game, console::input_name(file));
    require_whole_start(game).map_err(|failure| failure.in_text(&source.origin))?;
    if game.heaps.is_some() {
        let diagnostic = Diagnostic::new("a strategy cannot speak of `heaps`, which have no names");
        return Err(diagnostic.help("for a fixed number of heaps, write `pile h[1..3]`").into());
    }
    let strategy = Strategy::read(game, &console::read_rules_text(file)?, &request.limits);
    let strategy = strategy.map_err(|error| Failure::from(error).in_text(&name))?;
    let judgement = Meter::during(&request.progress, || judge(game, &strategy, request)).map_err(|failure| {
        let in_strategy = matches!(&failure, Failure::Malformed(it) if it.place.as_ref().is_some_and(|(text, _)| *text == strategy.source));
        failure.in_text(if in_strategy { &name } else { &source.origin })
    })?;
    match judgement {
        Judgement::Holds { checked, idle } => {
            Ok(Some(Upheld { checked: *checked, strategy, idle }))
        }
        Judgement::Fails { shortest, smaller } => {
            let reason =
                report(game, &strategy, shortest.as_ref(), smaller.as_ref(), output, request)?;
            console::remark(&format!("rejected: {name}: {reason}"));
            Ok(None)
        }
        Judgement::FailsElsewhere(smaller) => {
            console::remark(refutation::elsewhere(game, &strategy, &smaller).trim_end());
            let message = "the strategy was not followed to the end from the given start; it fails from the smaller one above";
            let help = "mend it there; or, if it is meant for the given start alone, --effort 1 follows it as far as the limits allow";
            let diagnostic = Diagnostic::new(message);
            Err(Failure::unsolved(if request.thorough {
                diagnostic
            } else {
                diagnostic.help(help)
            }))
        }
    }
}

/// Writes the refutation, and returns what is left to say on standard error.
fn report(
    game: &Game,
    strategy: &Strategy,
    shortest: Option<&Refutation>,
    smaller: Option<&Smaller>,
    output: &OutputOptions,
    request: &Request,
) -> Result<String, Failure> {
    let truth = Meter::during(&request.progress, || solve(game, request))
        .ok()
        .map(|solution| solution.checked);
    let repair = truth.as_ref().and_then(|truth| solved(truth).repair(strategy, request));
    let repair = repair.unwrap_or_default();
    let winner = truth.as_ref().and_then(Checked::winner);
    let Some(play) = shortest.or(smaller.map(|it| &it.play)) else { return Ok(String::new()) };
    let reason = refutation::sentence(game, strategy, play);
    let text = refutation::plays(game, strategy, shortest, smaller)
        + &refutation::outlook(game, strategy, winner, smaller.is_some(), &repair);
    match output.format()? {
        Some(Format::Json) => {
            output.write(&json::line(&json::Refuted {
                rejected: true,
                reason: reason.clone(),
                play: play.moves.iter().map(|(label, _)| game.label_text(label)).collect(),
                start: shortest.is_none().then(|| game.position_text(&play.start)),
                winner: winner.map(|winner| winner.to_string()),
                repair: repair.iter().map(|condition| format!("safe if {condition}")).collect(),
            }))?;
            return Ok(reason);
        }
        None | Some(Format::Text) => output.write(&text)?,
        // There is no proof to write, and the report must not pass for one.
        Some(_) => console::remark(text.trim_end()),
    }
    // The report has given the reason already.
    Ok("the argument does not hold".to_string())
}

impl Upheld {
    /// How far the argument reaches.
    pub fn scope(&self) -> &'static str {
        match self.checked.facts() {
            Facts::Finite(_) => {
                "The strategy holds. It was followed on the finite graph of this start, and says nothing of others."
            }
            _ => "The strategy holds. It was followed from all starts at once.",
        }
    }

    /// A sentence for each line that never applies.
    pub fn idle_lines(&self) -> String {
        self.idle.iter().fold(String::new(), |mut text, span| {
            let (number, line) = self.strategy.line(*span);
            _ = writeln!(text, "Line {number} never applies: {line}");
            text
        })
    }
}
