//! The list of kinds, and [`Solved`]: all that the rest of the library knows of them.
//!
//! A kind's folder holds all that is untrusted about it, and its `mod.rs` implements the trait.

pub mod argument;
pub mod automatic;
pub mod finite;
pub mod grundy;
pub mod periodic;
pub mod scores;

use std::ops::RangeInclusive;

use kernel::term::{Cond, Name, Num};
use kernel::{
    Checked, Facts, Failure, Flaw, Game, Int, Label, Limits, Position, Referee, Value, Winner,
};
use serde_json::Value as Json;

use crate::document::blocks::{Document, Text};
use crate::draw::dot;
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};
use crate::solve::cube::shell;
use crate::solve::schedule::Search;
use crate::solve::{Request, Starts};
use crate::strategy::follow::Survey;
use crate::strategy::write;

/// A kind of certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// All starts of one pile whose rules repeat, by one period.
    Periodic,
    /// All starts, by safe positions, replies and facts about numbers.
    Argument,
    /// All starts of a game with linear rules, by automata.
    Automatic,
    /// Independent heaps, by their nim values.
    Grundy,
    /// One start of any game, by its graph.
    Finite,
}

impl Method {
    /// Every kind, in the order in which they are tried.
    pub const ALL: &[Method] =
        &[Method::Periodic, Method::Grundy, Method::Argument, Method::Automatic, Method::Finite];

    /// Its name in certificates and verdicts.
    pub fn name(self) -> &'static str {
        match self {
            Method::Periodic => "periodic",
            Method::Argument => "argument",
            Method::Automatic => "automatic",
            Method::Grundy => "grundy",
            Method::Finite => "finite",
        }
    }

    /// Whether it is tried on this game when no method is asked for.
    pub(crate) fn suits(self, game: &Game) -> bool {
        match self {
            Method::Periodic | Method::Automatic => game.heaps.is_none(),
            Method::Grundy => game.heaps.is_some(),
            Method::Argument | Method::Finite => true,
        }
    }

    /// Its search for a theorem. `start` is the game's own, and `is_alone` says that no start is asked about.
    pub(crate) fn for_all_starts<'a>(
        self,
        game: &'a Game,
        start: Option<&'a Position>,
        is_alone: bool,
        request: &'a Request,
    ) -> Option<Box<dyn Search + 'a>> {
        match self {
            Method::Periodic => Some(Box::new(periodic::search::Search {
                game,
                start,
                request,
                is_irregular: false,
            })),
            // The other kinds can tell that no move is ever legal, which is likely a slip.
            Method::Argument if request.method.is_none() && seems_frozen(game, &request.limits) => {
                None
            }
            Method::Argument => Some(Box::new(argument::search::Search { game, request })),
            Method::Automatic => Some(Box::new(automatic::search::Search { game, request })),
            Method::Grundy => Some(Box::new(grundy::search::Period::new(game, is_alone, request))),
            _ => None,
        }
    }

    /// Its search for a certificate of these starts alone.
    pub(crate) fn for_starts<'a>(
        self,
        game: &'a Game,
        starts: &'a Starts,
        request: &'a Request,
    ) -> Option<Box<dyn Search + 'a>> {
        match self {
            Method::Grundy => {
                Some(Box::new(grundy::search::UpTo::new(game, &starts.largest(), request)))
            }
            Method::Finite => Some(Box::new(finite::search::Search::new(game, starts, request))),
            _ => None,
        }
    }

    /// Follows a person's strategy from all starts at once, if it can.
    pub(crate) fn survey(
        self,
        game: &Game,
        strategy: &Strategy,
        start: &Position,
        request: &Request,
    ) -> Option<Survey> {
        // Whatever stops a survey, an error in a line among it, may not matter from this start.
        match self {
            Method::Periodic => periodic::search::survey(game, strategy, start, request).ok(),
            Method::Argument => argument::search::survey(game, strategy, start, request),
            Method::Automatic => automatic::search::survey(game, strategy, start, request).ok(),
            _ => None,
        }
    }

    /// The fixed text of its Coq scripts, whose words no name in a script may capture.
    pub(crate) fn coq_files(self) -> &'static [&'static str] {
        match self {
            Method::Periodic => periodic::script::COQ_FILES,
            Method::Argument => argument::script::COQ_FILES,
            Method::Automatic => automatic::script::COQ_FILES,
            Method::Grundy => grundy::script::COQ_FILES,
            Method::Finite => finite::script::COQ_FILES,
        }
    }
}

/// Whether there are small starts on piles, and none of them allows a move.
fn seems_frozen(game: &Game, limits: &Limits) -> bool {
    let mut referee = Referee::new(game, limits);
    let small = (0..100).flat_map(|side| shell(game.pile_slots(), side)).take(1_000);
    let mut has_start = false;
    for piles in small.filter(|_| game.heaps.is_none()) {
        let Ok(Some(start)) = referee.start(&piles) else { continue };
        let mut can_move = false;
        if referee.expand(&start, |_| can_move = true).is_err() || can_move {
            return false;
        }
        has_start = true;
    }
    has_start
}

/// The game that a certificate solves. Keep it for many questions, since it may remember answers.
pub fn solved(checked: &Checked) -> Box<dyn Solved + '_> {
    match checked.facts() {
        Facts::Periodic(facts) => Box::new(periodic::Periodic { checked, facts }),
        Facts::Argument(facts) => Box::new(argument::Argued { checked, facts }),
        Facts::Automatic(facts) => Box::new(automatic::Automatic::new(checked, facts)),
        Facts::Grundy(facts) => Box::new(grundy::Grundy { checked, facts }),
        Facts::FiniteBox(facts) => Box::new(finite::Packed { checked, facts }),
        Facts::Scores(facts) => Box::new(scores::Scored { checked, facts }),
        Facts::Finite(listing) => Box::new(finite::Finite { checked, listing }),
    }
}

/// How many starts each player takes.
pub type Tally = Vec<(Winner, Int)>;

/// The starts of one winner that lie in some ranges and pass a test, and what to total over them.
pub struct Selection<'a> {
    pub sizes: &'a [RangeInclusive<Int>],
    pub winner: Winner,
    pub filter: Option<&'a Cond>,
    /// What to add up, and what to find the least and the greatest of.
    pub totals: &'a [Option<Num>; 3],
    /// The values of the locals that those read.
    pub locals: &'a [Int],
}

/// A solved game, of any kind. Every answer is looked up in what the checker has established.
///
/// A new kind needs only the methods that have no default.
pub trait Solved {
    fn checked(&self) -> &Checked;

    // The proof in words.

    /// Adds the theorem and what was checked, in a few lines, after the verdict.
    fn summary(&self, lines: &mut Document, all_cases: bool);

    /// Goes on from the word "Theorem". It takes the `verdict` if it makes that a part of itself.
    fn theorem(&self, statement: &mut Document, verdict: &mut Option<Text>, all_cases: bool);

    /// Adds all that follows the theorem. The certificate may come from the strategy of an `author`.
    fn argue(
        &self,
        proof: &mut Document,
        shape: &Shape,
        author: Option<&Strategy>,
        all_cases: bool,
    );

    /// Whether the proof says what the memory means, so that the rules need not name it.
    fn explains_memory(&self) -> bool {
        false
    }

    /// Whether the theorem and the proof say what their words mean, so that no glossary need.
    fn defines_its_terms(&self) -> bool {
        false
    }

    /// Whether the certificate shows that no start allows a move.
    fn is_over_at_once(&self) -> bool {
        false
    }

    // Questions about other positions than the start.

    /// Whether the certificate values every position that play can reach from its starts.
    fn is_complete(&self) -> bool;

    /// Whether it is a bare table of values, so that a format which follows the moves needs a list.
    fn is_packed(&self) -> bool {
        false
    }

    /// The value, for the player to move, of a position that play reaches from a settled start.
    /// `None` unless the certificate is a complete one.
    fn value(&self, position: &Position) -> Option<Value>;

    /// The first `most` moves, in the order of the rules, that leave the opponent a lost position.
    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        try_every_move(self.checked().game(), position, most, limits, |at| self.known_value(at))
    }

    /// Whether [`Solved::winning_moves`] may leave out some, as the moves are too many to try.
    fn may_omit_moves(&self, _position: &Position, _limits: &Limits) -> bool {
        false
    }

    /// The number of moves left when the winner hurries and the loser delays; `None` for a draw.
    fn length(&self, position: &Position) -> Result<Option<u32>, Failure> {
        Err(missing(self.checked().game(), position))
    }

    /// Where play may cycle, what the checker saw fall with some winning move from every won position.
    fn distance(&self, _position: &Position) -> Option<(Int, usize)> {
        None
    }

    /// The least period and preperiod of the winner, or of one heap's nim value, where every start is settled.
    fn repetition(&self) -> Option<(usize, usize)> {
        None
    }

    fn nim_value(&self, _position: &Position) -> Option<Int> {
        None
    }

    /// With scores, what the player to move earns from here on, less what the other does.
    fn lead(&self, position: &Position) -> Option<Int> {
        self.totals(position).map(|[mine, theirs]| &mine - &theirs)
    }

    /// With scores, what the player to move and the other one earn from here on, in the best play.
    fn totals(&self, _position: &Position) -> Option<[Int; 2]> {
        None
    }

    /// Counts the starts whose piles lie in these ranges, if there is a quicker way than one by one.
    fn count(
        &self,
        _sizes: &[RangeInclusive<Int>],
        _limits: &Limits,
    ) -> Result<Option<Tally>, Failure> {
        Ok(None)
    }

    /// The number of selected starts and the totals over them, if they can be had without a visit to each.
    fn totals_over(&self, _asked: &Selection, _limits: &Limits) -> Option<(Int, [Option<Int>; 3])> {
        None
    }

    /// The starts in these ranges that the second player wins, if they can be had without the others.
    fn lost_starts(
        &self,
        _sizes: &[RangeInclusive<Int>],
        _limits: &Limits,
    ) -> Option<Box<dyn Iterator<Item = Position> + '_>> {
        None
    }

    // The board of the web page.

    /// What the certificate says of values and moves, in the forms that `board/web/proofs.js` reads.
    /// Where it says nothing, the page solves small positions itself.
    fn board(&self, _all_cases: bool) -> Vec<Json> {
        Vec::new()
    }

    // The other formats.

    /// The most telling first.
    fn pictures(&self) -> Vec<Picture> {
        Vec::new()
    }

    /// What the proof rests on, for Graphviz.
    fn graph(&self, _all_cases: bool) -> Result<String, Failure> {
        Err(dot::too_long())
    }

    /// If the full graph is best drawn with a row for each size of the pile, at least how many it has.
    fn rows_of_sizes(&self, _start: &Position) -> Option<usize> {
        None
    }

    /// A short condition in the rules language that holds at exactly the starts that the second player wins.
    fn formula(&self) -> Option<String> {
        None
    }

    /// The nim value of a heap, as a term in the rules language.
    fn nim_formula(&self) -> Option<String> {
        None
    }

    /// The rules as the theorem reads them, and the params that it is for every value of.
    fn general(&self) -> (&Game, &[Name]) {
        (self.checked().game(), &[])
    }

    /// The numbers of classes and of cases, for the JSON verdict.
    fn classes_and_cases(&self) -> Option<(usize, usize)> {
        None
    }

    /// The `safe` and `play` lines of the winner's strategy.
    fn strategy_lines(&self, _all_cases: bool) -> Result<Vec<String>, Failure> {
        Err(if self.checked().game().heaps.is_some() {
            write::none("no formula for the nim value is known")
        } else {
            write::undescribed()
        })
    }

    /// How far a person's strategy reaches, when this certificate came of following it.
    fn how_followed(&self) -> &'static str {
        "The strategy holds. It was followed from all starts at once."
    }

    /// The fewest conditions that, added as `safe` lines, make a person's strategy hold.
    fn repair(&self, _broken: &Strategy, _request: &Request) -> Option<Vec<String>> {
        None
    }

    /// The proof and the theorems of a script for Lean or Coq.
    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        Err(script.uncovered("it has no lemmas for this kind of certificate"))
    }

    /// What [`Solved::script`] may still prove when it is asked again, with a shortfall.
    fn lesser_script(&self) -> Option<&'static str> {
        None
    }

    /// Whether Lean may take too long over the script, so that one by automata is better.
    fn is_slow_in_lean(&self) -> bool {
        false
    }

    // What follows from the above, for every kind.

    fn known_value(&self, position: &Position) -> Result<Value, Failure> {
        self.value(position).ok_or_else(|| missing(self.checked().game(), position))
    }

    /// Who wins from a start that the certificate covers.
    fn winner_from(&self, start: &Position) -> Result<Winner, Failure> {
        self.known_value(start).map(Winner::of_start)
    }

    /// Of these moves, the one that keeps the position's value and brings the end nearest.
    fn best_move(&self, position: &Position, moves: &[(Label, Position)]) -> Option<Label> {
        let wanted = self.value(position)?.reversed();
        let keeping = moves.iter().filter(|(_, left)| self.value(left) == Some(wanted));
        keeping.min_by_key(|(_, left)| self.distance(left)).map(|(label, _)| label.clone())
    }
}

/// The winning moves, by the value of what each move leaves.
fn try_every_move(
    game: &Game,
    position: &Position,
    most: usize,
    limits: &Limits,
    mut value: impl FnMut(&Position) -> Result<Value, Failure>,
) -> Result<Vec<Label>, Failure> {
    let (mut labels, mut missing) = (Vec::new(), None);
    if value(position)? == Value::Win {
        Referee::new(game, limits).expand(position, |step| {
            if labels.len() < most && missing.is_none() {
                match value(step.next) {
                    Ok(Value::Loss) => labels.push(step.label()),
                    Ok(_) => {}
                    Err(failure) => missing = Some(failure),
                }
            }
        })?;
    }
    missing.map_or(Ok(labels), Err)
}

fn missing(game: &Game, position: &Position) -> Failure {
    Flaw::Missing.at(game.position_text(position))
}
