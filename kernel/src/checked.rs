//! The one way from a certificate to a [`Checked`], and the statement of what was accepted.

use std::fmt;

use crate::certificate::Certificate;
use crate::kinds::CERTIFICATE_RULES;
use crate::{
    Facts, Failure, Flaw, Game, Inapplicable, Label, Limits, Position, Referee, Verdict, Winner,
    WrongValue,
};

/// A certificate that the checker has accepted. Only [`check`] can make one.
#[derive(Debug)]
pub struct Checked {
    game: Game,
    certificate: Certificate,
    verdict: Option<Verdict>,
    facts: Facts,
}

/// Checks a certificate. With `expected`, it must also be for that game, with the same start.
pub fn check(
    certificate: Certificate,
    expected: Option<&Game>,
    limits: &Limits,
) -> Result<Checked, Failure> {
    let game = Game::read(&certificate.rules.join("\n"), limits)
        .map_err(|error| Failure::from(error).in_text(CERTIFICATE_RULES))?;
    if let Some(difference) = expected.and_then(|expected| expected.difference(&game)) {
        return Err(Flaw::OtherGame(difference).at("the rules"));
    }
    let start = Referee::new(&game, limits).given_start()?;
    let facts = certificate.proof.check(&game, limits)?;
    let verdict = start.map(|start| Verdict::of(facts.theorem(), &game, start)).transpose()?;
    Ok(Checked { game, certificate, verdict, facts })
}

impl Checked {
    /// The rules, as read from the certificate.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// `None` when the rules give no start.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// Who wins from the start that the rules give, if they give one.
    pub fn winner(&self) -> Option<Winner> {
        self.verdict.as_ref().map(|verdict| verdict.winner)
    }

    /// Who wins from any start, if that is established.
    pub fn winner_from(&self, start: &Position) -> Option<Winner> {
        self.facts.theorem().winner(start)
    }

    /// Whether the winner is established for every start.
    pub fn settles_all_starts(&self) -> bool {
        self.facts.theorem().settles_all_starts()
    }

    /// Makes a move the verdict's opening, if it is legal at the start and leaves a position that
    /// was proved lost. Some certificates name no moves, and finding one takes no trust.
    pub fn confirm_opening(&mut self, label: Label, limits: &Limits) -> Result<(), Failure> {
        let Checked { game, verdict, facts, .. } = self;
        let verdict = verdict.as_mut().ok_or_else(|| Flaw::StartUnsettled.at("the opening"))?;
        if game.has_scores() {
            return Err(Inapplicable::HasScores.into());
        }
        let text = game.label_text(&label);
        // The referee takes a label on trust to have a value for each of the move's variables.
        let flaw = if game.parse_label(&text).as_ref() != Some(&label) {
            Flaw::UnknownMove(text)
        } else {
            match Referee::new(game, limits).play(&verdict.start, &label)? {
                None => Flaw::Illegal(text),
                Some(left) if facts.theorem().winner(&left) != Some(Winner::Second) => {
                    WrongValue::MoveConcedes.into()
                }
                Some(_) => {
                    verdict.opening = Some(label);
                    return Ok(());
                }
            }
        };
        Err(flaw.at(game.position_text(&verdict.start)))
    }
}

/// The rules as they were understood, and the theorem.
impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.certificate.proof.kind();
        let article = if kind.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        writeln!(f, "Accepted: {article} {kind} certificate for these rules.\n")?;
        for line in self.game.to_string().lines().filter(|line| !line.is_empty()) {
            writeln!(f, "    {line}")?;
        }
        writeln!(f)?;
        for claim in self.facts.theorem().claims(&self.game) {
            writeln!(f, "{claim}")?;
        }
        let scope = if self.settles_all_starts() { "Every" } else { "Not every" };
        writeln!(f, "{scope} start is settled.")?;
        let Some(verdict) = &self.verdict else { return Ok(()) };
        write!(f, "From {}: ", self.game.position_text(&verdict.start))?;
        match verdict.winner {
            Winner::Draw => write!(f, "a draw")?,
            winner => write!(f, "the {winner} player wins")?,
        }
        if let Some([first, second]) = &verdict.totals {
            write!(f, " (the lead is {}, with totals of {first} and {second})", first - second)?;
        }
        match &verdict.opening {
            Some(opening) => writeln!(f, ", opening with `{}`.", self.game.label_text(opening)),
            None => writeln!(f, "."),
        }
    }
}
