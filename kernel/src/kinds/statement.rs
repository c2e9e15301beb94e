//! Prints back what was accepted: the rules as they were understood, and the claims.

use std::fmt;

use crate::{Checked, Facts, Winner};

/// The rules and the claims that the checker accepted.
impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if matches!(self.facts, Facts::Automatic(_)) { "an" } else { "a" };
        let kind = self.certificate.proof.kind();
        writeln!(f, "Accepted: {article} {kind} certificate for these rules.\n")?;
        for line in self.game.to_string().lines().filter(|line| !line.is_empty()) {
            writeln!(f, "    {line}")?;
        }
        writeln!(f)?;
        let claims = match &self.facts {
            Facts::Periodic(facts) => facts.claims(&self.game),
            Facts::Automatic(facts) => facts.claims(&self.game),
            Facts::Grundy(facts) => facts.claims(),
            Facts::Finite(listing) => {
                vec![format!(
                    "What is said of each of the {} listed positions holds.",
                    listing.marks.len()
                )]
            }
        };
        claims.iter().try_for_each(|claim| writeln!(f, "{claim}"))?;
        let scope = if self.settles_all_starts() { "Every" } else { "Not every" };
        writeln!(f, "{scope} start is settled.")?;
        let Some(verdict) = &self.verdict else { return Ok(()) };
        write!(f, "From {}: ", self.game.position_text(&verdict.start))?;
        match verdict.winner {
            Winner::Draw => write!(f, "a draw")?,
            winner => write!(f, "the {winner} player wins")?,
        }
        match &verdict.opening {
            Some(opening) => writeln!(f, ", opening with `{}`.", self.game.label_text(opening)),
            None => writeln!(f, "."),
        }
    }
}
