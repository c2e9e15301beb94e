//! The public functions of the library. All of them work within the default limits.

use std::fmt;

use kernel::{Failure, Limits, Winner};

use crate::diagnostic::{draw, explain};
#[cfg(feature = "solver")]
use crate::{
    emit::{Format, Options},
    solve::{Request, require_whole_start},
};

/// The rules of a game, with its params fixed and, where one is given, its start.
#[derive(Clone, Debug)]
pub struct Game(kernel::Game);

/// Rules, claims about them, and the evidence for the claims. It proves nothing until it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate(kernel::certificate::Certificate);

/// A certificate that the checker has accepted. Nothing else can make one.
#[derive(Debug)]
pub struct Checked(kernel::Checked);

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The rules and the claims that the checker accepted.
impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why there is no theorem. It displays as the message that the command line prints.
#[derive(Clone, Debug)]
pub struct Error(Failure);

impl Error {
    /// 1 for a certificate that is wrong, 2 for malformed input, 3 for no answer within the limits.
    pub fn exit_code(&self) -> u8 {
        self.0.exit_code()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(&explain(&self.0)))
    }
}

impl std::error::Error for Error {}

impl Game {
    /// Reads the text of a `.game` file. The game displays as it was understood.
    ///
    /// # Errors
    ///
    /// The message of an error in the rules shows its line and column.
    ///
    /// # Examples
    ///
    /// ```
    /// use laststone::Game;
    ///
    /// let game = Game::parse("pile n = 21\nmove take k in 1..3: n-=k")?;
    /// assert!(game.to_string().contains("move take k in 1..3: n -= k"));
    ///
    /// let error = Game::parse("pile n = 21\nmove take: m -= 1").unwrap_err();
    /// assert_eq!(error.exit_code(), 2);
    /// assert!(error.to_string().contains("`m`"));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Game, Error> {
        kernel::Game::read(text, &Limits::default()).map(Game).map_err(|error| Error(error.into()))
    }
}

impl Certificate {
    /// Reads a certificate, without checking it. [`check`] has an example.
    ///
    /// # Errors
    ///
    /// The text is malformed, or is of a later version of the format.
    pub fn from_json(text: &str) -> Result<Certificate, Error> {
        kernel::certificate::Certificate::read(text)
            .map(Certificate)
            .map_err(|why| Error(Failure::malformed(why)))
    }
}

impl Checked {
    /// Who wins from the start that the rules give, if they give one.
    pub fn winner(&self) -> Option<Winner> {
        self.0.winner()
    }

    /// Whether the winner is established for every start.
    pub fn settles_all_starts(&self) -> bool {
        self.0.settles_all_starts()
    }

    /// The label of a winning first move, such as `take 4`. It is `None` unless the first player
    /// wins from the start that the rules give, and has a move to make.
    pub fn opening(&self) -> Option<String> {
        let won = self.0.verdict().filter(|verdict| verdict.winner == Winner::First)?;
        won.opening.as_ref().map(|label| self.0.game().label_text(label))
    }

    /// Whether this is about the same rules, params and start as `game`, as `--game` requires.
    /// Titles, comments and layout do not matter.
    pub fn is_for(&self, game: &Game) -> bool {
        game.0.difference(self.0.game()).is_none()
    }
}

/// Checks a certificate against the rules that it carries.
///
/// Those may be any rules. Either read them, by displaying the result, or ask [`Checked::is_for`].
///
/// # Errors
///
/// The certificate is wrong, its rules are in error, or it is too large to check within the limits.
///
/// # Examples
///
/// ```
/// use laststone::{Certificate, Game, Winner, check};
///
/// let json = r#"{
///     "format": "prove-certificate", "version": 1,
///     "rules": ["heaps n = 4, 7", "move take k in 1..2: n -= k"],
///     "proof": {"grundy": {"period": 3, "values": ["0 1 2"]}}
/// }"#;
/// let checked = check(Certificate::from_json(json)?)?;
/// assert!(checked.is_for(&Game::parse("heaps n = 4, 7\nmove take k in 1..2: n -= k")?));
/// assert_eq!(checked.winner(), Some(Winner::Second));
///
/// let forged = Certificate::from_json(&json.replace("0 1 2", "0 1 0"))?;
/// assert_eq!(check(forged).unwrap_err().exit_code(), 1);
/// # Ok::<(), laststone::Error>(())
/// ```
pub fn check(certificate: Certificate) -> Result<Checked, Error> {
    crate::opening::check(certificate.0, None, &Limits::default()).map(Checked).map_err(Error)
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
#[cfg(feature = "solver")]
pub fn solve(game: &Game) -> Result<Checked, Error> {
    require_whole_start(&game.0).map_err(Error)?;
    let request = Request { thorough: true, ..Request::default() };
    crate::solve::solve(&game.0, &request).map(|solution| Checked(solution.checked)).map_err(Error)
}

/// Writes what was checked in one of the formats of `prove --emit`.
///
/// # Errors
///
/// The format cannot express this result, or a proof script would be too large to check. Unlike
/// the command line, this never solves the game again to write a script for one start instead.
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
#[cfg(feature = "solver")]
pub fn emit(checked: &Checked, format: Format) -> Result<String, Error> {
    crate::emit::emit(&checked.0, None, format, &Options::default()).map_err(Error)
}
