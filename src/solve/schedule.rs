//! Shares the work among the methods: in rounds of growing budgets, until one has what is wanted.

use kernel::{Checked, Diagnostic, Failure, Game, Position, Remedy};

use super::budget::Budget;
use super::{Detail, Method, Request, Solution, Starts};

/// What is wanted most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A theorem for all starts. The given ones are settled alone if none turns up in time.
    Theorem,
    /// The given starts, by whichever method is quickest.
    Starts,
}

/// A method at work on one game.
pub trait Search {
    /// Works until it has a certificate that the checker accepts, or `None` once the budget is spent.
    /// A later call has a larger budget, which includes the work done so far.
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure>;

    /// Whether it has seen that the winners follow no short rule, so that a short search is in vain.
    fn is_irregular(&self) -> bool {
        false
    }
}

/// Searches that prove the same thing, and why those that have dropped out did.
#[derive(Default)]
struct Pool<'a> {
    open: Vec<(Method, Box<dyn Search + 'a>)>,
    failures: Vec<Failure>,
    is_irregular: bool,
}

impl Pool<'_> {
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let mut at = 0;
        while let Some((method, search)) = self.open.get_mut(at) {
            if self.is_irregular && budget != Budget::FULL {
                break;
            }
            let outcome = search.run(budget, log);
            self.is_irregular |= search.is_irregular();
            match outcome {
                Ok(None) => at += 1,
                found @ (Ok(Some(_)) | Err(Failure::Rejected(_))) => return found,
                Err(failure) => {
                    // That no guess could be proved says less than any other method's reason.
                    let is_vague =
                        *method == Method::Argument && matches!(failure, Failure::Unsolved(_));
                    self.open.remove(at);
                    // The others would meet the same error in the rules.
                    if matches!(failure, Failure::Malformed(_)) {
                        self.open.clear();
                    }
                    self.failures.insert(if is_vague { 0 } else { self.failures.len() }, failure);
                }
            }
        }
        Ok(None)
    }
}

/// Proves all starts, or else the given ones. `own` is the game's own start, if it has one.
pub fn schedule(
    game: &Game,
    own: Option<&Position>,
    starts: Option<&Starts>,
    aim: Aim,
    request: &Request,
) -> Result<Solution, Failure> {
    // No other search looks at what a move earns.
    if game.has_scores() {
        let checked = crate::kinds::scores::search::solve(game, starts, request)?;
        return Ok(Solution { checked, obstacle: None, log: Vec::new() });
    }
    let is_wanted =
        |method: &&Method| request.method.map_or(method.suits(game), |it| it == **method);
    let (mut theorems, mut given) = (Pool::default(), Pool::default());
    let mut methods = Vec::from_iter(Method::ALL.iter().filter(is_wanted));
    // An argument reads best, but the others can list all winning moves and count starts at any size.
    methods.sort_by_key(|it| request.detail == Detail::Complete && **it == Method::Argument);
    for method in methods {
        let named = |search| (*method, search);
        theorems
            .open
            .extend(method.for_all_starts(game, own, starts.is_none(), request).map(named));
        given
            .open
            .extend(starts.and_then(|starts| method.for_starts(game, starts, request)).map(named));
    }
    let least = match aim {
        _ if given.open.is_empty() || theorems.open.len() + given.open.len() == 1 => Budget::FULL,
        Aim::Theorem if request.thorough || request.method.is_some() => Budget::FULL,
        Aim::Theorem => Budget::MOMENT,
        Aim::Starts => Budget::ROUNDS[0],
    };
    let mut log = Vec::new();
    for budget in Budget::ROUNDS.into_iter().filter(|budget| *budget >= least) {
        // Where a theorem is only a short cut, it must not hold up the long way for long.
        let starts_first = aim == Aim::Starts && budget != Budget::FULL;
        let mut found = None;
        if starts_first {
            found = given.run(budget, &mut log)?;
        }
        if found.is_none() {
            let share = if starts_first { budget.quarter() } else { budget };
            if let Some(checked) = theorems.run(share, &mut log)? {
                return Ok(Solution { checked, obstacle: None, log });
            }
        }
        if !starts_first {
            found = given.run(budget, &mut log)?;
        }
        if let Some(checked) = found {
            return Ok(Solution { checked, obstacle: obstacle(theorems), log });
        }
        if let Some(error @ Failure::Malformed(_)) = given.failures.last() {
            return Err(error.clone());
        }
    }
    Err(no_answer(given.failures.pop(), gravest(theorems.failures), game, request))
}

/// Why only the given starts are settled.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// A thorough search might still find a theorem.
    CutShort,
    /// Likewise, but no short formula fits the winners.
    Irregular,
    Failed(Failure),
}

fn obstacle(theorems: Pool) -> Option<Obstacle> {
    if theorems.open.is_empty() {
        gravest(theorems.failures).map(Obstacle::Failed)
    } else if theorems.is_irregular {
        Some(Obstacle::Irregular)
    } else {
        Some(Obstacle::CutShort)
    }
}

/// A limit or an error says more than that some other method does not apply.
fn gravest(mut failures: Vec<Failure>) -> Option<Failure> {
    let found = failures.iter().position(|failure| !matches!(failure, Failure::Unsolved(_)));
    failures.truncate(found.map_or(usize::MAX, |at| at + 1));
    failures.pop()
}

fn no_answer(
    given: Option<Failure>,
    theorem: Option<Failure>,
    game: &Game,
    request: &Request,
) -> Failure {
    match (given, theorem) {
        (Some(Failure::Limit(limit)), Some(theorem)) => {
            let diagnostic = Diagnostic::new(format!("from this start, {limit}"))
                .remedy(Remedy::Raise(limit.limit));
            let why = Obstacle::Failed(theorem).reason();
            Failure::unsolved(
                diagnostic.help(format!("no theorem for all starts was found either: {why}")),
            )
        }
        (None, Some(Failure::Unsolved(why)))
            if request.method.is_none() && game.heaps.is_none() =>
        {
            let message = format!("no theorem for all starts was found: {}", why.message);
            let diagnostic = Diagnostic::new(message).help("one start can still be settled");
            Failure::unsolved(diagnostic.remedy(why.remedy.unwrap_or(Remedy::GiveStart)))
        }
        (Some(failure), _) | (None, Some(failure)) => failure,
        (None, None) => {
            Diagnostic::new("the finite method settles one start, and the game has none")
                .remedy(Remedy::GiveStart)
                .into()
        }
    }
}

impl Obstacle {
    /// One line, with its remedy.
    pub fn reason(&self) -> Diagnostic {
        match self {
            Obstacle::CutShort => Diagnostic::new("a short search found no theorem for all starts")
                .remedy(Remedy::SearchLonger),
            Obstacle::Irregular => Diagnostic::new(
                "the game falls into parts whose periods have a huge common multiple",
            )
            .remedy(Remedy::SearchLonger),
            Obstacle::Failed(Failure::Malformed(error)) => {
                let place = error.help.as_ref().map_or(String::new(), |it| format!(" ({it})"));
                Diagnostic::new(format!(
                    "from another start the rules are in error: {error}{place}"
                ))
            }
            Obstacle::Failed(other) => crate::diagnostic::explain(other),
        }
    }
}
