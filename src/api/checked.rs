//! Certificates, and what the checker makes of them.

use std::fmt;

use kernel::kinds::CERTIFICATE_RULES;
use kernel::{Failure, Limits, Winner};

use super::{Error, Game};

/// About the most that one value in a certificate takes, once it is read.
const BYTES_FOR_A_VALUE: usize = 64;

/// Rules, claims about them, and the evidence for the claims. It proves nothing until it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate(kernel::certificate::Certificate);

/// A certificate that the checker has accepted. Nothing else can make one.
#[derive(Debug)]
#[cfg_attr(not(feature = "solver"), expect(dead_code))]
pub struct Checked {
    pub(crate) kernel: kernel::Checked,
    /// Those within which it was checked, and which bound the questions put to it.
    pub(crate) limits: Limits,
    #[cfg(feature = "solver")]
    pub(crate) background: crate::document::Background,
}

/// The rules and the claims that the checker accepted.
impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kernel.fmt(f)
    }
}

impl Certificate {
    /// Reads a certificate, without checking it. [`check`] has an example.
    ///
    /// # Errors
    ///
    /// The text is malformed, or is of a later version of the format.
    pub fn from_json(text: &str) -> Result<Certificate, Error> {
        kernel::certificate::Certificate::read(text).map(Certificate).map_err(Error::new)
    }

    /// The same, unless it would take more memory than the limits allow.
    ///
    /// # Errors
    ///
    /// As for [`Certificate::from_json`], or it is too large.
    pub fn read(text: &str, limits: &Limits) -> Result<Certificate, Error> {
        // A short value takes far more room than its text. One of these signs comes before each.
        let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        limits.allow_memory(values, BYTES_FOR_A_VALUE).map_err(Failure::from)?;
        Certificate::from_json(text)
    }

    /// Like [`check`], within these limits. With `expected`, it must also be for that game.
    ///
    /// # Errors
    ///
    /// As for [`check`], or it is for another game.
    pub fn check(self, expected: Option<&Game>, limits: &Limits) -> Result<Checked, Error> {
        kernel::progress::stage("checking the certificate");
        let checked = crate::opening::check(self.0, expected.map(|game| &game.rules), limits);
        Ok(Checked::new(checked.map_err(|failure| failure.in_text(CERTIFICATE_RULES))?, limits))
    }
}

impl Checked {
    pub(crate) fn new(kernel: kernel::Checked, limits: &Limits) -> Checked {
        Checked {
            kernel,
            limits: *limits,
            #[cfg(feature = "solver")]
            background: Default::default(),
        }
    }

    /// Who wins from the start that the rules give, if they give one.
    pub fn winner(&self) -> Option<Winner> {
        self.kernel.winner()
    }

    /// With scores, the first player's total less the second's from that start, in decimal.
    pub fn lead(&self) -> Option<String> {
        Some(self.kernel.verdict()?.lead()?.to_string())
    }

    /// Whether the winner is established for every start.
    pub fn settles_all_starts(&self) -> bool {
        self.kernel.settles_all_starts()
    }

    /// The label of a winning first move, such as `take 4`. It is `None` unless the first player
    /// wins from the start that the rules give, and has a move to make.
    pub fn opening(&self) -> Option<String> {
        let won = self.kernel.verdict().filter(|verdict| verdict.winner == Winner::First)?;
        won.opening.as_ref().map(|label| self.kernel.game().label_text(label))
    }

    /// Whether this is about the same rules, params and start as `game`.
    /// Titles, comments and layout do not matter.
    pub fn is_for(&self, game: &Game) -> bool {
        game.rules.difference(self.kernel.game()).is_none()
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
    certificate.check(None, &Limits::default())
}
