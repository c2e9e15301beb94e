//! The common games, stated in a word or two. They become rules text, which takes the ordinary path.

use std::sync::Arc;

use kernel::game::Constant;
use kernel::term::Set;
use kernel::{Diagnostic, Evaluator, Failure, Int, Limits, Span, comma_separated};

use super::{Setting, octal};

/// A common game, stated in a word or two.
///
/// ```
/// use laststone::{Limits, Shorthand};
///
/// let rules = Shorthand::Take("1,3,4").rules(true, &Limits::default())?;
/// assert!(rules.ends_with("move take k in {1, 3, 4}: n -= k\nstuck: next wins\n"));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shorthand<'a> {
    /// One pile `n`, from which a move takes any amount in a set such as `1..5` or `1,3,4`.
    Take(&'a str),
    /// The same, but never the amount that the opponent just took.
    TakeNoRepeat(&'a str),
    /// The same amounts, from one of the heaps `n`.
    TakeFromHeaps(&'a str),
    /// The take-and-break game with a code such as `0.77`, on the heaps `n`.
    Octal(&'a str),
}

impl Shorthand<'_> {
    /// The text of its `.game` file. In `misere` play, a player who cannot move wins.
    ///
    /// # Errors
    ///
    /// The set or the code is malformed.
    pub fn rules(self, misere: bool, limits: &Limits) -> Result<String, crate::Error> {
        let (title, body) = match self {
            Shorthand::Octal(code) => octal::game(code)?,
            Shorthand::Take(set) | Shorthand::TakeNoRepeat(set) | Shorthand::TakeFromHeaps(set) => {
                self.take_game(&Amounts::read(set, limits)?)
            }
        };
        let (misere, stuck) = if misere { (", misère", "stuck: next wins\n") } else { ("", "") };
        Ok(format!("game \"{title}{misere}\"\n{body}{stuck}"))
    }

    /// The title, and the statements after it.
    fn take_game(self, Amounts { set, least, most }: &Amounts) -> (String, String) {
        let title = match &**set {
            Set::Range(low, high) => format!("Take {low} to {high}"),
            Set::List(items) => format!("Take {}", alternatives(items)),
            _ => format!("Take an amount in {set}"),
        };
        match self {
            Shorthand::TakeFromHeaps(_) => {
                (title + " from one heap", format!("heaps n\nmove take k in {set}: leave n - k\n"))
            }
            Shorthand::TakeNoRepeat(_) => {
                // Before the first move, `last` holds a number that no move takes.
                let unused = if least.is_zero() { most + &Int::ONE } else { Int::ZERO };
                let memory = format!("memory last in 0..{} = {unused}", most.max(&unused));
                let rule = format!("move take k in {set} if k != last: n -= k, last = k");
                (title + ", no repeats", format!("pile n\n{memory}\n{rule}\n"))
            }
            _ => (title, format!("pile n\nmove take k in {set}: n -= k\n")),
        }
    }
}

/// `1, 3 or 4`.
fn alternatives(items: &[Set]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} or {last}", comma_separated(earlier))
        }
        _ => comma_separated(items),
    }
}

pub fn error_in(text: &str, span: Span, message: &str, help: &str) -> Failure {
    Diagnostic::new(message).at(&text.into(), span).help(help).into()
}

/// What a move may take: not empty, and with no member below 0.
struct Amounts {
    set: Arc<Set>,
    least: Int,
    most: Int,
}

impl Amounts {
    /// The text is read as the value of a param, and only the parsed set is ever printed into
    /// rules, so it can add no statement.
    fn read(text: &str, limits: &Limits) -> Result<Amounts, Failure> {
        let holder = "param amounts = {1}\npile stones";
        let game = super::game(holder, &[Setting::new("amounts", text)], limits)
            .map_err(|error| explain_names(error.into()))?;
        let Some(Constant::Set(set)) = &game.params[0].value else {
            unreachable!("a setting keeps the type of its param");
        };
        let refuse = |message| {
            let all = Span { start: 0, end: text.len() };
            error_in(text, all, message, "write `1..5` or `1,3,4`")
        };
        let members = outer_members(set, &mut Evaluator::new(&text.into(), limits))?;
        match members.iter().min().zip(members.iter().max()) {
            None => Err(refuse("there is no amount to take")),
            Some((least, _)) if least.is_negative() => Err(refuse("an amount cannot be below 0")),
            Some((least, most)) => {
                Ok(Amounts { set: Arc::clone(set), least: least.clone(), most: most.clone() })
            }
        }
    }
}

/// The parser's advice on a name is to declare it, which cannot be done here.
fn explain_names(mut failure: Failure) -> Failure {
    let (Failure::Malformed(diagnostic) | Failure::Unsolved(diagnostic)) = &mut failure else {
        return failure;
    };
    // The caller knows what the text is called.
    diagnostic.origin = None;
    if let Some((text, span)) = &diagnostic.place
        && text.get(span.start..).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    {
        let help = "the amounts are fixed, as in `1..5` or `1,3,4`; for more, write a rules file";
        (diagnostic.help, diagnostic.slip) = (Some(help.into()), None);
    }
    failure
}

/// The members of a set, but of a range only its ends, since it may be huge.
fn outer_members(set: &Set, evaluator: &mut Evaluator) -> Result<Vec<Int>, Failure> {
    let mut members = Vec::new();
    match set {
        Set::Range(low, high) => {
            let (low, high) = (evaluator.number(low)?, evaluator.number(high)?);
            if low <= high {
                members.extend([low, high]);
            }
        }
        Set::List(items) => {
            for item in items {
                members.extend(outer_members(item, evaluator)?);
            }
        }
        _ => evaluator.members(set, &mut members)?,
    }
    Ok(members)
}
