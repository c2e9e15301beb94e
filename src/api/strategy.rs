//! Judging a person's strategy.

use kernel::{Diagnostic, Failure, Player, Remedy, Winner};

use super::{Checked, Error, Game};
use crate::document::Background;
use crate::emit::json;
use crate::english::words;
use crate::kinds::argument::search::stated_value;
use crate::kinds::solved;
use crate::read::Strategy;
use crate::solve::{Request, require_whole_start, solve};
use crate::strategy::{self, Refutation, Smaller, report};

/// What came of following a strategy against every play.
#[derive(Debug)]
pub enum Judgement {
    /// It wins.
    Holds(Box<Upheld>),
    /// Some play breaks it.
    Fails(Refuted),
    /// The given start is too large to follow, and it fails from a smaller one.
    Undecided {
        /// The play from the smaller start, in words.
        report: String,
        /// Why the given start is left open.
        error: Error,
    },
}

/// A strategy that holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Upheld {
    /// Its certificate. A proof that is written from it quotes the strategy.
    pub checked: Checked,
    /// A sentence on how far the argument reaches.
    pub scope: String,
    /// A sentence for each line that never applies, and for a step that is not proved for all starts.
    pub remarks: Vec<String>,
}

/// A strategy that fails.
#[derive(Debug)]
#[non_exhaustive]
pub struct Refuted {
    /// What goes wrong, and where.
    pub reason: String,
    /// The size of each pile where the report's play begins: at the given start, or at a smaller
    /// one if that play would be long.
    /// It is empty, like the play, where a nim value is refuted.
    pub start: Vec<String>,
    /// The moves of that play.
    pub play: Vec<String>,
    /// The play, who really wins, and any repair, in words.
    pub report: String,
    /// The same as one line of JSON.
    pub json: String,
}

impl Game {
    /// Follows the text of a `.strategy` file, which errors call `origin`, against every play.
    ///
    /// # Errors
    ///
    /// The text is malformed, the game has no start, or a limit is reached.
    ///
    /// # Examples
    ///
    /// ```
    /// use laststone::{Game, Judgement, Request};
    ///
    /// let game = Game::parse("pile n = 8\nmove take k in 1..3: n -= k")?;
    /// let judge = |text| game.judge(text, "mine", &Request::default());
    /// assert!(matches!(judge("claim second wins\nsafe if n % 4 == 0")?, Judgement::Holds(_)));
    /// let Judgement::Fails(refuted) = judge("claim second wins\nsafe if n % 8 == 0")? else { panic!() };
    /// assert_eq!(refuted.start, ["8"]);
    /// assert_eq!(refuted.play, ["take 1"]);
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn judge(&self, text: &str, origin: &str, request: &Request) -> Result<Judgement, Error> {
        let game = &self.rules;
        crate::kinds::scores::refuse(game, "a strategy file")?;
        self.require_values(|_| false)?;
        require_whole_start(game)?;
        let strategy = Strategy::read(game, text, &request.limits)
            .map_err(|error| Failure::from(error).in_text(origin))?;
        if game.heaps.is_some() {
            return of_heaps(game, strategy, request).map_err(|error| error.in_text(origin));
        }
        let is_in_strategy =
            |it: &Diagnostic| it.place.as_ref().is_some_and(|(text, _)| *text == strategy.source);
        let judgement =
            strategy::judge(game, &strategy, request).map_err(|failure| match &failure {
                Failure::Malformed(error) if is_in_strategy(error) => failure.in_text(origin),
                _ => failure,
            })?;
        Ok(match judgement {
            strategy::Judgement::Holds { checked, idle, gap } => {
                let remarks = idle.iter().map(|span| {
                    let (number, line) = strategy.line(*span);
                    format!("Line {number} never applies: {line}")
                });
                let (remarks, scope) =
                    (remarks.chain(gap).collect(), solved(&checked).how_followed().into());
                let checked = Checked {
                    background: Background { author: Some(strategy), conjecture: None },
                    ..Checked::new(*checked, &request.limits)
                };
                Judgement::Holds(Upheld { checked, scope, remarks }.into())
            }
            strategy::Judgement::Fails { shortest, smaller } => Judgement::Fails(refuted(
                game,
                &strategy,
                shortest.as_ref(),
                smaller.as_ref(),
                request,
            )),
            strategy::Judgement::FailsElsewhere(smaller) => {
                let mut why = Diagnostic::new(
                    "the strategy was not followed to the end from the given start; it fails from the smaller one above",
                );
                if !request.thorough {
                    let help = "mend it there, unless it is meant for the given start alone";
                    why = why.help(help).remedy(Remedy::SearchLonger);
                }
                let report = report::elsewhere(game, &strategy, &smaller);
                Judgement::Undecided { report, error: Failure::unsolved(why).into() }
            }
        })
    }
}

fn of_heaps(
    game: &kernel::Game,
    strategy: Strategy,
    request: &Request,
) -> Result<Judgement, Error> {
    let no_value = || {
        Error::new("the strategy states no nim value").with_help("add a line such as `value n % 4`")
    };
    let reason = match stated_value(
        game,
        strategy.value.as_ref().ok_or_else(no_value)?,
        &strategy,
        request,
    )? {
        Err(reason) => reason,
        Ok(checked) => match checked.winner() {
            Some(winner) if (winner == Winner::First) != (strategy.claim == Player::First) => {
                format!(
                    "The nim values are right, but by them {}.",
                    words::result(game, winner, false)
                )
            }
            _ => {
                let background = Background { author: Some(strategy), conjecture: None };
                let checked = Checked { background, ..Checked::new(checked, &request.limits) };
                let scope = "The strategy holds. Its value was proved for every heap.".into();
                return Ok(Judgement::Holds(Upheld { checked, scope, remarks: Vec::new() }.into()));
            }
        },
    };
    let (json, report) = (json::rejection(&reason), format!("The strategy fails. {reason}\n"));
    Ok(Judgement::Fails(Refuted { reason, start: Vec::new(), play: Vec::new(), report, json }))
}

fn refuted(
    game: &kernel::Game,
    strategy: &Strategy,
    shortest: Option<&Refutation>,
    smaller: Option<&Smaller>,
    request: &Request,
) -> Refuted {
    let truth = solve(game, request).ok().map(|solution| solution.checked);
    let repair = truth.as_ref().and_then(|truth| solved(truth).repair(strategy, request));
    let repair = repair.unwrap_or_default();
    let winner = truth.as_ref().and_then(kernel::Checked::winner);
    let shown = shortest.or(smaller.map(|it| &it.play)).expect("a failure has a play");
    let reason = report::sentence(game, strategy, shown);
    let labels =
        |play: &Refutation| Vec::from_iter(play.moves.iter().map(|it| game.label_text(&it.0)));
    let json = json::line(&json::Refuted {
        rejected: true,
        reason: reason.clone(),
        play: labels(shown),
        start: shortest.is_none().then(|| game.position_text(&shown.start)),
        winner: winner.map(|winner| winner.to_string()),
        repair: repair.iter().map(|condition| format!("safe if {condition}")).collect(),
    });
    let report = report::plays(game, strategy, shortest, smaller)
        + &report::outlook(game, strategy, winner, smaller.is_some(), &repair);
    let told = smaller.map_or(shown, |it| &it.play);
    let start = told.start.values[..game.pile_slots()].iter().map(ToString::to_string).collect();
    Refuted { reason, start, play: labels(told), report, json }
}
