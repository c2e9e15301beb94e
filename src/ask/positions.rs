//! What a [`Checked`] says about positions other than its start: values, winning moves and lengths.

use kernel::kinds::periodic::{self, Evidence, Place};
use kernel::{Checked, Facts, Failure, Flaw, Label, Limits, Position, Referee, Value, Winner};

pub trait Ask {
    fn checked(&self) -> &Checked;

    /// The value, for the player to move, of a position that play reaches from a settled start.
    /// `None` unless the certificate is a complete one.
    fn value(&self, position: &Position) -> Option<Value> {
        match self.checked().facts() {
            Facts::Periodic(facts) => in_table(facts, position),
            Facts::Finite(listing) if listing.complete => {
                listing.marks[listing.find(position)?].value()
            }
            Facts::Finite(_) => None,
            Facts::Automatic(facts) => facts.value(position).filter(|_| facts.complete),
            Facts::Grundy(facts) => facts.value(position),
        }
    }

    /// Whether the certificate values every position that play can reach from its starts.
    fn is_complete(&self) -> bool {
        match self.checked().facts() {
            Facts::Periodic(facts) => matches!(facts.evidence, Evidence::Table(_)),
            Facts::Finite(listing) => listing.complete,
            Facts::Automatic(facts) => facts.complete,
            Facts::Grundy(_) => true,
        }
    }

    /// The first `most` moves, in the order of the rules, that leave the opponent a lost position.
    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        if self.known_value(position)? != Value::Win {
            return Ok(Vec::new());
        }
        match self.checked().facts() {
            Facts::Automatic(facts) => {
                facts.winning_moves(self.checked().game(), position, most, limits)
            }
            Facts::Grundy(facts) => {
                facts.winning_moves(self.checked().game(), position, most, limits)
            }
            Facts::Periodic(_) | Facts::Finite(_) => {
                self.try_every_move(position, most, limits, |next| self.known_value(next))
            }
        }
    }

    /// Who wins from a start that the certificate covers.
    fn winner_from(&self, start: &Position) -> Result<Winner, Failure> {
        self.known_value(start).map(Winner::of_start)
    }

    /// The number of moves left when the winner hurries and the loser delays; `None` for a draw.
    /// Only a complete finite certificate has lengths.
    fn length(&self, position: &Position) -> Result<Option<u32>, Failure> {
        let mark = match self.checked().facts() {
            Facts::Finite(listing) if listing.complete => {
                listing.find(position).map(|row| listing.marks[row])
            }
            _ => None,
        };
        let mark = mark.ok_or_else(|| self.missing(position))?;
        Ok((mark.value() != Some(Value::Draw)).then_some(mark.rank))
    }

    /// The least period and preperiod of the winner, or of one heap's nim value, where every start is settled.
    fn repetition(&self) -> Option<(usize, usize)> {
        match self.checked().facts() {
            Facts::Periodic(facts) if facts.winners.settles_all() => {
                Some((facts.winners.period, facts.winners.preperiod))
            }
            Facts::Grundy(facts) => facts.repeats.map(|it| (it.period, it.preperiod)),
            Facts::Periodic(_) | Facts::Finite(_) | Facts::Automatic(_) => None,
        }
    }

    fn try_every_move(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
        mut value: impl FnMut(&Position) -> Result<Value, Failure>,
    ) -> Result<Vec<Label>, Failure> {
        let (mut labels, mut missing) = (Vec::new(), None);
        Referee::new(self.checked().game(), limits).expand(position, |step| {
            if labels.len() < most && missing.is_none() {
                match value(step.next) {
                    Ok(Value::Loss) => labels.push(step.label()),
                    Ok(_) => {}
                    Err(failure) => missing = Some(failure),
                }
            }
        })?;
        missing.map_or(Ok(labels), Err)
    }

    fn known_value(&self, position: &Position) -> Result<Value, Failure> {
        self.value(position).ok_or_else(|| self.missing(position))
    }

    fn missing(&self, position: &Position) -> Failure {
        Flaw::Missing.at(self.checked().game().position_text(position))
    }
}

impl Ask for Checked {
    fn checked(&self) -> &Checked {
        self
    }
}

fn in_table(facts: &periodic::Facts, position: &Position) -> Option<Value> {
    let Evidence::Table(table) = &facts.evidence else { return None };
    let place = place(facts, position)?;
    facts.arena.can_arise(place).then(|| facts.value_at(table, place))
}

/// Where a position of any size falls in the window of a periodic certificate.
pub fn place(facts: &periodic::Facts, position: &Position) -> Option<Place> {
    let size = facts.window.fold(position.values.first()?);
    Some(Place { size, state: facts.arena.state_of(position)? })
}
