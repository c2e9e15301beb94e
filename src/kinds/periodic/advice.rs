//! The moves of a periodic strategy, and the cases of the proof that give them.

use kernel::certificate::Goal;
use kernel::kinds::periodic::Facts;
use kernel::kinds::periodic::certificate::{Claim, Sizes, Starts, Strategy};
use kernel::{Game, Int, Position};

use super::explain::class_names;
use super::place;
use crate::board::advice::{Adviser, Side};
use crate::document::blocks::Topic;

pub fn side(strategy: &Strategy, start: &Position) -> Option<Side> {
    let (claim, _) = claim_for(strategy, &start.values[0])?;
    Some(Side { player: claim.player.into(), wins: claim.goal == Goal::Win })
}

pub fn by_case<'a>(game: &'a Game, facts: &'a Facts, strategy: &'a Strategy) -> Adviser<'a> {
    let letter = |name: String| name.split('_').take(1).collect();
    let letters: Vec<String> = class_names(strategy).into_iter().map(letter).collect();
    Box::new(move |at| {
        let read = |text: &Option<String>| {
            game.parse_label(text.as_ref()?).filter(|_| !at.moves.is_empty())
        };
        let Some((from, played)) = at.before else {
            let size = &at.position.values[0];
            let (_, starts) = claim_for(strategy, size)?;
            let residue = size.remainder(&strategy.period.into())?.to_usize()?;
            let exact = size.to_usize().map(Topic::StartSize);
            let topics = exact.into_iter().chain([Topic::StartResidue(residue)]);
            return Some(at.advice(read(&starts.opening), topics));
        };
        let (class, name) = (facts.class_of(place(facts, from)?)?, game.label_text(played));
        let reply = read(&strategy.classes[class].cases.iter().find(|it| it.label == name)?.reply);
        let topics = [from.values[0].to_usize(), None].map(|size| {
            let (kind, played) = (letters[class].clone(), played.clone());
            Topic::Case { kind, size, played, reply: reply.clone() }
        });
        Some(at.advice(reply, topics))
    })
}

/// The strongest claim about a start of this size.
fn claim_for<'s>(strategy: &'s Strategy, size: &Int) -> Option<(&'s Claim, &'s Starts)> {
    let holds = |sizes: Sizes| match sizes {
        Sizes::Only(only) => *size == only.into(),
        Sizes::Residue { residue, from } => {
            *size >= from.into() && size.remainder(&strategy.period.into()) == Some(residue.into())
        }
    };
    let entries =
        strategy.claims.iter().flat_map(|it| it.starts.iter().map(move |from| (it, from)));
    entries
        .filter(|(_, starts)| holds(starts.sizes))
        .min_by_key(|(claim, _)| claim.goal != Goal::Win)
}
