//! Finds the nim values of a game on independent heaps, and their period where one can be proved.

mod by_rules;
mod code;
mod recurrence;
mod sparse;
pub mod witnesses;

use kernel::certificate::Proof;
use kernel::kinds::grundy::certificate::{Grundy, NimValues};
use kernel::{
    Checked, Diagnostic, Facts, Failure, Game, Int, Limit, Limits, Remedy, comma_separated, kinds,
};

use crate::solve::budget::Budget;
use crate::solve::schedule::Search;
use crate::solve::{Request, certify, unsolved};

/// At effort 1: the steps that the search for a period may take, for an octal game and for others.
const OCTAL_STEPS: u64 = 25_000_000_000;
const REFEREE_STEPS: u64 = 100_000_000;
/// Where no period is proved, how many values are checked and reported; and how many are shown.
const REPORTED: usize = 10_000;
const SHOWN: usize = 60;
/// The steps in a moment, likewise.
const OCTAL_PACE: u64 = 350_000_000;
const REFEREE_PACE: u64 = 8_000_000;

/// The nim values of the heaps 0, 1, 2 and so on, as far as they have been worked out.
trait Sequence {
    /// Works out the values of the heaps below `count`, or fewer if that passes `steps` in all.
    fn extend(&mut self, count: usize, steps: u64) -> Result<(), Failure>;

    fn count(&self) -> usize;

    /// A preperiod and period that the values so far suggest. The first guess may be a hasty one.
    fn recurrence(&self, is_first: bool) -> Option<(usize, usize)>;

    /// The first `count` values as evidence.
    fn evidence(&self, count: usize) -> Grundy;
}

/// A sequence, and whether it is that of an octal game.
type Values<'a> = (Box<dyn Sequence + 'a>, bool);

/// The values so far, which are begun at the first call.
fn resume<'v, 'a>(
    values: &'v mut Option<Values<'a>>,
    game: &'a Game,
    limits: &Limits,
) -> Result<&'v mut Values<'a>, Failure> {
    if let Some(why) = kinds::grundy::objection(game) {
        return Err(inapplicable(&why.to_string()));
    }
    Ok(values.get_or_insert_with(|| match code::recognise(game, limits) {
        Some(code) => (Box::new(sparse::Octal::new(code)), true),
        None => (Box::new(by_rules::ByRules::new(game, limits)), false),
    }))
}

fn steps_in(budget: Budget, is_octal: bool) -> u64 {
    budget.of(if is_octal { OCTAL_PACE } else { REFEREE_PACE })
}

fn inapplicable(why: &str) -> Failure {
    unsolved(format!("nim values do not apply: {why}"))
}

/// The search for the values of all heaps up to the largest.
pub struct UpTo<'a> {
    game: &'a Game,
    count: usize,
    request: &'a Request,
    values: Option<Values<'a>>,
}

impl<'a> UpTo<'a> {
    pub fn new(game: &'a Game, largest: &Int, request: &'a Request) -> UpTo<'a> {
        let count = largest.to_usize().map_or(usize::MAX, |largest| largest.saturating_add(1));
        UpTo { game, count, request, values: None }
    }
}

impl Search for UpTo<'_> {
    fn run(&mut self, budget: Budget, _: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let UpTo { game, count, request, .. } = *self;
        let (sequence, is_octal) = resume(&mut self.values, game, &request.limits)?;
        request.limits.allow_table(count, 4)?;
        kernel::progress::stage("finding nim values");
        let most = request.limits.moves.saturating_mul(sparse::STEPS_IN_A_MOVE);
        let steps = most.min(steps_in(budget, *is_octal));
        sequence.extend(count, steps).map_err(|failure| match failure {
            // The starts need not reach every smaller heap, so their graph may still do.
            Failure::Malformed(error) if request.method.is_none() => Failure::Unsolved(error),
            failure => failure,
        })?;
        match sequence.count() < count {
            true if steps < most => Ok(None),
            true => Err(request.limits.exceeded(Limit::Moves).into()),
            false => {
                certify(game, Proof::Grundy(sequence.evidence(count).into()), request).map(Some)
            }
        }
    }
}

/// The search for the values of all heaps: it goes on until a period is proved or the effort ends.
pub struct Period<'a> {
    game: &'a Game,
    request: &'a Request,
    values: Option<Values<'a>>,
    /// Whether no start is asked about.
    is_alone: bool,
    /// Among how many heaps a period is sought next.
    count: usize,
    /// The last guess that the checker turned down.
    refuted: Option<(usize, usize)>,
}

impl<'a> Period<'a> {
    pub fn new(game: &'a Game, is_alone: bool, request: &'a Request) -> Period<'a> {
        Period { game, request, values: None, is_alone, count: 64, refuted: None }
    }
}

impl Search for Period<'_> {
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let Period { game, request, is_alone, .. } = *self;
        let limits = &request.limits;
        let (sequence, is_octal) = resume(&mut self.values, game, limits)?;
        if !*is_octal && game.heap_repetition(limits).is_err() {
            // Some values are still worth reporting.
            sequence.extend(if is_alone { 1_001 } else { 0 }, REFEREE_STEPS)?;
            let why = "the game is not an octal game (where a move leaves at most two heaps, and only their number \
                and the amount taken decide whether it is legal), nor one whose heaps never split and whose rules repeat";
            return Err(no_period(game, &**sequence, Diagnostic::new(why), is_alone, request));
        }
        let most =
            if *is_octal { OCTAL_STEPS } else { REFEREE_STEPS }.saturating_mul(limits.effort);
        let steps = most.min(steps_in(budget, *is_octal));
        let mut limit = Limit::Positions;
        while limits.allow_table(self.count, 4).is_ok() {
            let count = self.count;
            kernel::progress::count("seeking a period of the nim values", count)?;
            sequence.extend(count, steps)?;
            if sequence.count() < count && steps < most {
                return Ok(None);
            }
            if let Some((preperiod, period)) = sequence
                .recurrence(self.refuted.is_none())
                .filter(|guess| Some(*guess) != self.refuted)
            {
                let grundy =
                    Grundy { period: Some(period), ..sequence.evidence(preperiod + period) };
                match certify(game, Proof::Grundy(grundy.into()), request) {
                    Err(Failure::Rejected(_)) => log
                        .push(format!("the checker refuted period {period} from heap {preperiod}")),
                    outcome => return outcome.map(Some),
                }
                self.refuted = Some((preperiod, period));
            }
            if sequence.count() < count {
                limit = Limit::Effort;
                break;
            }
            self.count += count / 10 + 64;
        }
        let why = format!("none was found among {} heaps, which is the limit", sequence.count());
        let why = Diagnostic::new(why).remedy(Remedy::Raise(limit));
        Err(no_period(game, &**sequence, why, is_alone, request))
    }
}

/// Without a start this is the whole answer, so it reports the values, once they are checked.
fn no_period(
    game: &Game,
    sequence: &dyn Sequence,
    why: Diagnostic,
    reports_values: bool,
    request: &Request,
) -> Failure {
    let diagnostic =
        Diagnostic { message: format!("no period of the nim values was proved: {why}"), ..why };
    if !reports_values {
        return Failure::unsolved(diagnostic);
    }
    let evidence = sequence.evidence(sequence.count().min(REPORTED + 1));
    let checked = match certify(game, Proof::Grundy(evidence.into()), request) {
        Ok(checked) => checked,
        Err(failure) => return failure,
    };
    let Facts::Grundy(facts) = checked.facts() else { return Failure::unsolved(diagnostic) };
    let NimValues(values) = &facts.evidence.values;
    let (largest, shown) = (values.len() - 1, comma_separated(values.iter().take(SHOWN)));
    let help = format!(
        "the values of the heaps from 0 to {largest} were checked, and begin {shown}; \
         the proof for a heap of {largest}, with all cases, has them all"
    );
    Failure::unsolved(diagnostic.help(help))
}
