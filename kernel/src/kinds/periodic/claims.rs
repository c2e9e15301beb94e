//! The theorem of a periodic certificate: its claims in words, and its winners and openings.

use super::certificate::Sizes;
use super::{Evidence, Facts, Options, Place, Standing};
use crate::certificate::{Goal, Side};
use crate::theorem::Theorem;
use crate::{Failure, Game, Int, Label, Player, Position, Value, Winner, comma_separated};

/// The most sizes of a table that are listed for one winner.
const LISTED: usize = 40;

/// `n = 4`, `n ≡ 3 (mod 13)` or `n ≡ 3 (mod 13) from 16 on`.
pub fn sizes_text(game: &Game, sizes: &[Sizes], period: usize) -> String {
    let pile = &game.piles[0].name;
    let (mut single, mut residues, mut late) = (Vec::new(), Vec::new(), Vec::new());
    for sizes in sizes {
        match *sizes {
            Sizes::Only(size) => single.push(size),
            Sizes::Residue { from, .. } if period == 1 => late.push(format!("{pile} ≥ {from}")),
            Sizes::Residue { residue, from } if residue == from => residues.push(residue),
            Sizes::Residue { residue, from } => {
                late.push(format!("{pile} ≡ {residue} (mod {period}) from {from} on"));
            }
        }
    }
    let single = (!single.is_empty()).then(|| format!("{pile} = {}", comma_separated(single)));
    let residues = (!residues.is_empty())
        .then(|| format!("{pile} ≡ {} (mod {period})", comma_separated(residues)));
    single.into_iter().chain(residues).chain(late).collect::<Vec<_>>().join(" or ")
}

impl Theorem for Facts {
    fn settles_all_starts(&self) -> bool {
        self.winners.settles_all()
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        match self.winners.at(&self.as_start(position)?.size.into()) {
            Standing::Settled(winner) => Some(winner),
            Standing::Excluded | Standing::Unsettled => None,
        }
    }

    fn opening(&self, game: &Game, start: &Position) -> Result<Option<Label>, Failure> {
        let Some(start) = self.as_start(start) else { return Ok(None) };
        let Options::Moves(edges) = self.arena.options(start) else { return Ok(None) };
        Ok(match &self.evidence {
            Evidence::Strategy(strategy) => {
                let claims = strategy.claims.iter().filter(|claim| claim.player == Side::First);
                let mut starts = claims.flat_map(|claim| &claim.starts);
                let found = starts.find(|it| it.sizes.contains(start.size, strategy.period));
                found.and_then(|starts| game.parse_label(starts.opening.as_ref()?))
            }
            Evidence::Table(table) if self.value_at(table, start) == Value::Loss => None,
            Evidence::Table(table) => {
                let good = edges.iter().filter(|edge| self.achieves(table, start, edge));
                good.map(|edge| self.arena.label(edge.label)).min().cloned()
            }
        })
    }

    fn claims(&self, game: &Game) -> Vec<String> {
        let allowed = if game.assumptions.is_empty() { "" } else { ", where `assume` allows it" };
        let Evidence::Strategy(strategy) = &self.evidence else { return self.table_claims(game) };
        let sentences = strategy.claims.iter().map(|claim| {
            let sizes: Vec<Sizes> = claim.starts.iter().map(|starts| starts.sizes).collect();
            let sizes = sizes_text(game, &sizes, strategy.period);
            let result = if claim.goal == Goal::Win { "wins" } else { "does not lose" };
            format!("The {} player {result} when {sizes}{allowed}.", Player::from(claim.player))
        });
        sentences.collect()
    }
}

impl Facts {
    /// The start in the window that stands for this position, if it is a start.
    fn as_start(&self, position: &Position) -> Option<Place> {
        let start = self.arena.start(self.window.fold(&position.values[0]))?;
        (self.arena.state_of(position)? == start.state).then_some(start)
    }

    fn table_claims(&self, game: &Game) -> Vec<String> {
        let (pile, winners) = (&game.piles[0].name, &self.winners);
        let (preperiod, period) = (winners.preperiod, winners.period);
        let mut claims =
            vec![format!("From {pile} = {preperiod} on, the winner repeats with period {period}.")];
        let end = (preperiod + period).min(LISTED);
        for (winner, result) in [
            (Winner::First, "The first player wins"),
            (Winner::Second, "The second player wins"),
            (Winner::Draw, "The game is drawn"),
        ] {
            let sizes =
                (0..end).filter(|size| winners.at(&Int::from(*size)) == Standing::Settled(winner));
            let sizes = comma_separated(sizes);
            if !sizes.is_empty() {
                claims.push(format!("{result} for these {pile} below {end}: {sizes}."));
            }
        }
        claims
    }
}
