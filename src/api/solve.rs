//! Solving a game, and writing out what was proved.

use super::{Checked, Error, Game, Note};
use crate::document::Background;
use crate::emit::{Format, Options, fallback, json, needs_complete, require_writable};
use crate::kinds::argument::search::Conjecture;
use crate::kinds::solved;
use crate::solve::{Detail, Obstacle, Request, require_whole_start};

/// What solving gave.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solution {
    /// What was proved.
    pub checked: Checked,
    /// Why only the given start is settled, where more was tried.
    pub note: Option<Note>,
    /// What the search did. These are not results.
    pub log: Vec<String>,
}

impl Game {
    /// Like [`solve`], with a choice of method, effort and limits. By default the search for a
    /// theorem is short where the start alone is settled in a moment.
    ///
    /// # Errors
    ///
    /// As for [`solve`], or the method does not apply.
    ///
    /// # Examples
    ///
    /// ```
    /// use laststone::{Game, Limit, Method, Remedy, Request};
    ///
    /// let game = Game::parse("pile n = 1000\nmove take k in 1..3: n -= k")?;
    /// let mut request = Request::default();
    /// request.method = Some(Method::Finite);
    /// assert!(!game.solve(&request)?.checked.settles_all_starts());
    ///
    /// request.limits.positions = 100;
    /// assert_eq!(game.solve(&request).unwrap_err().remedy(), Some(Remedy::Raise(Limit::Positions)));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn solve(&self, request: &Request) -> Result<Solution, Error> {
        require_whole_start(&self.rules)?;
        let for_all = [&request.for_all[..], &self.open].concat();
        let solve =
            |for_all| crate::solve::solve(&self.rules, &Request { for_all, ..request.clone() });
        let is_fixed = for_all.is_empty();
        let found = solve(for_all).or_else(|failure| {
            // A value that is too large alone may be covered by the theorem that the text asks for.
            let open = crate::read::open_params(&self.rules.source, &[], &request.limits);
            let is_hard =
                matches!(failure, kernel::Failure::Limit(_) | kernel::Failure::Unsolved(_));
            let general = (is_fixed && is_hard && !open.is_empty()).then(|| solve(open).ok());
            general.flatten().filter(|it| it.checked.verdict().is_some()).ok_or(failure)
        })?;
        let is_unexplained = !self.rules.has_scores()
            && !matches!(found.obstacle, Some(Obstacle::Irregular))
            && request.method.is_none()
            && request.detail != Detail::Complete
            && {
                let solved = solved(&found.checked);
                solved.formula().is_none()
                    && solved.repetition().is_none()
                    && solved.general().1.is_empty()
            };
        let conjecture =
            is_unexplained.then(|| Conjecture::of(&self.rules, &request.limits)).flatten();
        let background = Background { author: None, conjecture };
        let note =
            found.obstacle.map(|it| Note::because("only this start is settled", it.reason()));
        Ok(Solution {
            checked: Checked { background, ..Checked::new(found.checked, &request.limits) },
            note,
            log: found.log,
        })
    }

    /// How much a certificate must hold to be written in this way.
    ///
    /// # Errors
    ///
    /// The rules alone show that the format cannot be written, so no search need be wasted.
    pub fn detail_for(&self, format: Format, options: &Options) -> Result<Detail, Error> {
        require_whole_start(&self.rules)?;
        require_writable(&self.rules, format, options)?;
        Ok(match (needs_complete(format, options), options.all_cases) {
            (true, _) => Detail::Complete,
            (false, true) => Detail::AllCases,
            (false, false) if format == Format::Json => Detail::Verdict,
            (false, false) => Detail::Pruned,
        })
    }
}

impl Checked {
    /// Like [`emit`], with options. It solves the game again where the full graph needs more values,
    /// or where a script can cover only the given start; `note` is told of the latter.
    ///
    /// # Errors
    ///
    /// As for [`emit`].
    pub fn write(
        &self,
        format: Format,
        options: &Options,
        mut note: impl FnMut(Note),
    ) -> Result<String, Error> {
        let (background, note) =
            (&self.background, &mut |why: kernel::Diagnostic| note(why.into()));
        Ok(fallback::written(&self.kernel, background, format, options, note)?)
    }
}

impl Error {
    /// A rejection as one line of JSON, to stand in place of a verdict.
    pub fn rejection_json(&self) -> Option<String> {
        (self.kind() == super::ErrorKind::Rejected).then(|| json::rejection(self.message()))
    }
}

/// Proves as much about the game as it can, and puts the proof through the checker.
///
/// # Errors
///
/// Play reaches an error in the rules, only some piles have a start, or nothing can be proved
/// within the limits.
///
/// # Examples
///
/// ```
/// use laststone::{Game, Winner, solve};
///
/// let solved = solve(&Game::parse("pile n = 10^30 + 3\nmove take k in 1..3: n -= k")?)?;
/// assert_eq!(solved.winner(), Some(Winner::First));
/// assert_eq!(solved.opening().as_deref(), Some("take 3"));
/// assert!(solved.settles_all_starts());
/// # Ok::<(), laststone::Error>(())
/// ```
pub fn solve(game: &Game) -> Result<Checked, Error> {
    Ok(game.solve(&Request { thorough: true, ..Request::default() })?.checked)
}

/// Writes what was checked in one of the formats.
///
/// # Errors
///
/// The format cannot express this result, or a proof script would be too large to check. Unlike
/// [`Checked::write`], this never solves the game again to write a script for one start instead.
///
/// # Examples
///
/// ```
/// use laststone::{Format, Game, emit, solve};
///
/// let solved = solve(&Game::parse("pile n = 21\nmove take k in 1..3: n -= k")?)?;
/// assert!(emit(&solved, Format::Markdown)?.contains("n ≡ 0 (mod 4)"));
/// assert!(emit(&solved, Format::Json)?.contains(r#""opening":"take 1""#));
/// # Ok::<(), laststone::Error>(())
/// ```
pub fn emit(checked: &Checked, format: Format) -> Result<String, Error> {
    Ok(crate::emit::emit(&checked.kernel, &checked.background, format, &Options::default())?)
}
