//! Finds an argument: solves small positions, guesses the safe ones and the replies from short terms,
//! and has each step proved from the lemmas that its terms call up.

mod cite;
mod conjecture;
mod cycles;
mod describe;
mod draft;
mod guard;
mod heaps;
mod instances;
mod measure;
mod params;
mod piles;
mod points;
mod positions;
mod replies;
mod sample;
mod survey;
mod terms;

use kernel::certificate::Proof;
use kernel::game::Constant;
use kernel::kinds::argument::certificate::{Argument, Part};
use kernel::kinds::argument::generalised;
use kernel::kinds::argument::lower::Lowering;
use kernel::term::Name;
use kernel::{Checked, Diagnostic, Failure, Flaw, Game, Limits, Rejection, Remedy};

use crate::solve::budget::Budget;
use crate::solve::{Request, certify, schedule, unsolved, without_start};
use draft::Draft;
use positions::Study;
use sample::{Sample, Size};

pub use conjecture::Conjecture;
pub use params::smallest;
pub use survey::{stated_value, survey};

const SMALL: Size = Size { side: 260, points: 1_500, moves: 60_000 };
/// About a second of reasoning. A theorem for every value of a param gets ten times as much.
const STEPS: u64 = 300_000_000;
/// A value of a param that leaves room for a few periods, if it is a goal to reach.
const ROOMY: usize = 40;
/// How many descriptions of the safe positions are tried.
const GUESSES: usize = 3;
/// A short condition can hardly speak of more memory than this, and guessing at one is slow.
const MUCH_MEMORY: usize = 12;

pub struct Search<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
}

impl schedule::Search for Search<'_> {
    /// It is all or nothing, and takes a part of a moment.
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let Search { game, request } = *self;
        let memory = game.memory.iter().map(|it| it.slots().len()).sum::<usize>();
        if budget < if memory > MUCH_MEMORY { Budget::FULL } else { Budget::MOMENT } {
            return Ok(None);
        }
        kernel::progress::stage("looking for an argument");
        let general = generalised(game, &[], &request.limits)?;
        let part = whole(&mut draft(&general, &[], &request.limits)?, vec![game.clone()], log)?;
        certified(game, Argument { for_all: Vec::new(), parts: vec![part] }, request).map(Some)
    }
}

/// One theorem for every value of the params that the request names, or for as many as it can.
pub fn for_all(game: &Game, request: &Request, log: &mut Vec<String>) -> Result<Checked, Failure> {
    let mut free: Vec<Name> = Vec::new();
    for name in request.for_all.iter().map(|it| it.trim()) {
        match game.params.iter().find(|param| *param.name == *name).map(|it| &it.value) {
            Some(Some(Constant::Number(_))) => {
                free.extend((!free.contains(&name.into())).then(|| name.into()))
            }
            Some(_) => {
                return Err(Diagnostic::new(format!(
                    "`{name}` is a set, and only a number can take every value"
                ))
                .help("give the set as a range between params, and free those")
                .into());
            }
            None => {
                return Err(Diagnostic::new(format!(
                    "the game has no param `{}`",
                    name.escape_debug()
                ))
                .into());
            }
        }
    }
    kernel::progress::stage("looking for an argument");
    let general = generalised(game, &free, &request.limits)?;
    let parts =
        parts(game, &general, &free, &request.limits, log).map_err(|failure| match failure {
            Failure::Unsolved(why) => {
                let message =
                    format!("no theorem for every {} was found: {why}", free.join(" and "));
                Failure::unsolved(Diagnostic::new(message).remedy(Remedy::Tabulate))
            }
            other => other,
        })?;
    let argument = Argument { for_all: free.iter().map(Name::to_string).collect(), parts };
    match certified(game, argument.clone(), request) {
        // The theorem stands, though it says nothing of the params' own values.
        Err(Failure::Rejected(Rejection { flaw: Flaw::StartUnsettled, .. })) => {
            certified(&without_start(game), argument, request)
        }
        outcome => outcome,
    }
}

fn parts(
    game: &Game,
    general: &Game,
    free: &[Name],
    limits: &Limits,
    log: &mut Vec<String>,
) -> Result<Vec<Part>, Failure> {
    let mut draft =
        draft(general, free, &Limits { effort: limits.effort.saturating_mul(10), ..*limits })?;
    if draft.lowering.has_row() {
        return Ok(vec![piles::argue(&mut draft, game, free, log)?]);
    }
    if let [param] = free {
        let parts = cycles::parts(&mut draft, game, param, log);
        if !parts.is_empty() {
            return Ok(parts);
        }
    }
    // The smallest values are often exceptions. If they bound the piles, they show too little.
    let (mut failure, mut tried) = (unsolved("`assume` allows no small values"), None);
    for (least, sampled) in [(0, 0), (1, 1), (2, 2), (0, ROOMY)] {
        let games = params::smallest(game, free, sampled, limits);
        let texts = Some(Vec::from_iter(games.iter().map(Game::to_string)));
        if games.is_empty() || texts == tried {
            continue;
        }
        let bounds = Vec::from_iter(free.iter().map(|name| format!("{name} >= {least}")));
        draft.part.when = (tried.is_some() && least > 0).then(|| bounds.join(" and "));
        match whole(&mut draft, games, log) {
            Ok(part) => return Ok(vec![part]),
            Err(why) => (failure, tried) = (why, texts),
        }
    }
    Err(failure)
}

fn certified(game: &Game, argument: Argument, request: &Request) -> Result<Checked, Failure> {
    certify(game, Proof::Argument(argument.into()), request)
}

/// Fails at once if the rules have something that an argument cannot speak of.
fn draft<'g>(general: &'g Game, free: &[Name], limits: &Limits) -> Result<Draft<'g>, Failure> {
    // The kernel counts memory as if none were freed, and the steps bound what is really held.
    let limits = Limits {
        moves: limits.moves.min(STEPS.saturating_mul(limits.effort)),
        megabytes: u64::MAX,
        ..*limits
    };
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
    if general.heaps.is_some() {
        let part = heaps::argue(draft, games, None, log);
        return part.ok_or_else(|| unsolved("no formula for the nim values was found and proved"));
    }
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
        if let Some(part) = study.argue(draft, safe, &[], false) {
            return Ok(part);
        }
        log.extend(draft.obstacle.take().map(|goal| format!("not proved: {}", goal.purpose)));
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
