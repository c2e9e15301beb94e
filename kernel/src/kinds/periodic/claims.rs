//! The claims of a periodic certificate, in words.

use super::certificate::Sizes;
use super::{Evidence, Facts, Standing};
use crate::certificate::Goal;
use crate::{Game, Int, Player, Winner, comma_separated};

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

impl Facts {
    pub(in crate::kinds) fn claims(&self, game: &Game) -> Vec<String> {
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
