//! Finds an argument: solves small positions, guesses the safe ones and the replies from short terms,
//! and has each step proved from the lemmas that its terms call up.

mod cite;
mod describe;
mod draft;
mod instances;
mod measure;
mod points;
mod positions;
mod replies;
mod sample;
mod terms;

use kernel::certificate::Proof;
use kernel::kinds::argument::certificate::{Argument, Part};
use kernel::kinds::argument::generalised;
use kernel::kinds::argument::lower::Lowering;
use kernel::term::Name;
use kernel::{Checked, Failure, Flaw, Game, Limits, Rejection};

use crate::solve::budget::Budget;
use crate::solve::{Request, certify, schedule, unsolved};
use draft::Draft;
use positions::Study;
use sample::{Sample, Size};

const SMALL: Size = Size { side: 260, points: 1_500, moves: 60_000 };
/// About a second of reasoning.
const STEPS: u64 = 150_000_000;
/// How many descriptions of the safe positions are tried.
const GUESSES: usize = 3;

pub struct Search<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
}

impl schedule::Search for Search<'_> {
    /// It is all or nothing, and takes a part of a moment.
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        if budget < Budget::MOMENT {
            return Ok(None);
        }
        let Search { game, request } = *self;
        kernel::progress::stage("looking for an argument");
        let general = generalised(game, &[], &request.limits)?;
        let mut draft = draft(&general, &[], &request.limits)?;
        let part = whole(&mut draft, vec![game.clone()], log)?;
        let argument = Argument { for_all: Vec::new(), parts: vec![part] };
        certify(game, Proof::Argument(argument.into()), request).map(Some)
    }
}

/// Fails at once if the rules have something that an argument cannot speak of.
fn draft<'g>(general: &'g Game, free: &[Name], limits: &Limits) -> Result<Draft<'g>, Failure> {
    let limits = Limits { moves: limits.moves.min(STEPS.saturating_mul(limits.effort)), ..*limits };
    let lowered = Lowering::new(general, free, &limits).and_then(|mut lowering| {
        let at = lowering.anywhere();
        lowering.steps(&at).and(lowering.ends(&at)).and(lowering.start()).map(|_| lowering)
    });
    match lowered {
        Ok(lowering) => Ok(Draft::new(lowering, &limits)),
        Err(Failure::Rejected(Rejection { flaw: Flaw::Inapplicable(why), .. })) => {
            Err(unsolved(why.to_string()))
        }
        Err(_) => Err(unsolved("the rules are too large for an argument")),
    }
}

/// One argument for all of these games.
fn whole(draft: &mut Draft, games: Vec<Game>, log: &mut Vec<String>) -> Result<Part, Failure> {
    let general = draft.lowering.game;
    if general.piles.is_empty() {
        return Err(unsolved("an argument is about piles of any size, and the game has none"));
    }
    let sample = Sample::new(games, SMALL, &draft.limits).map_err(|failure| match failure {
        Failure::Limit(_) => unsolved("even small positions have too many moves"),
        other => other,
    })?;
    let undescribed = || unsolved("no short description of the safe positions was found");
    if sample.side < 2 || sample.points.iter().all(|it| it.value.is_none()) {
        return Err(undescribed());
    }
    let mut study = Study::new(general, &sample);
    let guesses = study.guesses(general);
    for safe in guesses.iter().take(GUESSES) {
        log.push(format!("trying the safe positions {}", safe.join(" or ")));
        if let Some(part) = study.argue(draft, safe, &[]) {
            return Ok(part);
        }
        log.extend(
            draft
                .obstacle
                .take()
                .map(|goal| format!("not proved: {}, with {:?}", goal.purpose, draft.part)),
        );
    }
    if std::env::var("DBG").is_ok() {
        eprintln!("{}", log.join("\n"));
    }
    Err(if guesses.is_empty() {
        undescribed()
    } else {
        unsolved("no guess at the safe positions could be proved")
    })
}

/// The name, or the same with a number, so that the game does not use it.
pub fn unused_name(game: &Game, name: &str) -> String {
    let text = game.to_string();
    let is_used =
        |name: &str| text.split(|it| !kernel::continues_name(it)).any(|word| word == name);
    let numbered = (1..).map(|number| format!("{name}{number}"));
    [name.to_string()].into_iter().chain(numbered).find(|it| !is_used(it)).unwrap_or_default()
}
