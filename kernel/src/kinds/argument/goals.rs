//! What must be shown for a plan to be a proof. The top of `mod.rs` says why that is enough.

use super::logic::{Meaning, Op, Prop, Sum};
use super::lower::{Lowering, State};
use super::plan::{Claim, Plan, Positions};
use super::rules::Step;
use crate::game::Outcome;
use crate::term::{Cond, Function, Name, Num};
use crate::{Failure, Inapplicable, Play};

type Result<T> = std::result::Result<T, Failure>;

/// The numbers count, from 0, the classes of safe positions, the steps and the replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The start has no error, and is within the invariant.
    Start,
    StartIsSafe,
    StartIsAnswered,
    /// The endings have no error, and give the results that are claimed.
    End,
    /// The step has no error, and keeps the invariant.
    Sound {
        step: usize,
    },
    /// The step lowers the measure, or leaves smaller heaps.
    Falls {
        step: usize,
    },
    Round {
        step: usize,
        reply: usize,
    },
    /// The step leads from safe to answered, or changes the nim value.
    Away {
        class: usize,
        step: usize,
    },
    Reply {
        reply: usize,
    },
    /// Some reply applies.
    Cover,
    Stuck {
        step: usize,
    },
    Exit,
    /// The nim value is a natural number, and is 0 for an empty heap.
    Value,
    /// In misère play, the step leaves only values up to 1 from a value up to 1.
    StaysSmall {
        step: usize,
    },
    /// Each pile's share of each total is a natural number.
    Shares,
    /// The facts about totals hold of no piles, and when a pile is added.
    NoPiles,
    OneMore,
}

/// For all values of the variables, `claim` holds wherever `known` and `given` do.
#[derive(Clone, Debug)]
pub struct Goal {
    pub purpose: Purpose,
    /// What holds all through play.
    pub known: Prop,
    pub given: Prop,
    pub claim: Prop,
    /// The names that a citation may use beside the game's.
    pub locals: Vec<(Name, Sum)>,
}

impl std::fmt::Display for Purpose {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Purpose::Start => write!(f, "the start is sound"),
            Purpose::StartIsSafe => write!(f, "the start is safe"),
            Purpose::StartIsAnswered => write!(f, "the start is answered"),
            Purpose::End => write!(f, "the end"),
            Purpose::Sound { step } => write!(f, "move {} is sound", step + 1),
            Purpose::Falls { step } => write!(f, "move {} falls", step + 1),
            Purpose::Round { step, reply } => {
                write!(f, "move {} and reply {} fall", step + 1, reply + 1)
            }
            Purpose::Away { class, step } => {
                write!(f, "move {} from class {}", step + 1, class + 1)
            }
            Purpose::Reply { reply } => write!(f, "reply {}", reply + 1),
            Purpose::Cover => write!(f, "some reply applies"),
            Purpose::Stuck { step } => write!(f, "move {} is barred", step + 1),
            Purpose::Exit => write!(f, "some move is legal"),
            Purpose::Shares => write!(f, "the shares are sound"),
            Purpose::NoPiles => write!(f, "no piles"),
            Purpose::OneMore => write!(f, "one more pile"),
            Purpose::Value => write!(f, "the value is sound"),
            Purpose::StaysSmall { step } => write!(f, "move {} stays small", step + 1),
        }
    }
}

/// Goals that share what is known.
struct List {
    known: Prop,
    goals: Vec<Goal>,
}

impl Lowering<'_> {
    fn add<const N: usize>(
        &mut self,
        list: &mut List,
        purpose: Purpose,
        given: [&Prop; N],
        claim: Prop,
        locals: &[(Name, Sum)],
    ) -> Result<()> {
        let (known, given) = (list.known.clone(), Prop::all(given.map(Prop::clone)));
        self.terms.pay(known.size() + given.size() + claim.size() + locals.len())?;
        list.goals.push(Goal { purpose, known, given, claim, locals: locals.to_vec() });
        Ok(())
    }

    pub fn goals(&mut self, plan: &Plan) -> Result<Vec<Goal>> {
        let goals = self.soundly(|me| {
            match (&plan.claim, &me.row) {
                (Claim::Totals(it), _) => {
                    return me.goals_of_row(plan.when.as_ref(), it, &plan.replies);
                }
                (_, Some(row)) => {
                    return Err(Inapplicable::NotFree(row.bounds.1.to_string()).into());
                }
                _ => {}
            }
            let start = me.start()?;
            let (when, has_value) =
                me.soundly(|me| me.optional(plan.when.as_ref(), &start.state))?;
            let piles = State::of(start.state.slots[..me.game.pile_slots()].to_vec());
            let known = Prop::all([me.natural_params(), when.clone(), me.is_position(&piles)?]);
            let mut list = List { known, goals: Vec::new() };
            let mut is_sound = start.is_sound.and(&start.is_allowed.implies(&has_value));
            if let Claim::Positions(positions) = &plan.claim {
                let (theorem, has_value) =
                    me.soundly(|me| me.condition(&positions.theorem, &start.state))?;
                let is_within = me.optional(positions.invariant.as_ref(), &start.state)?;
                is_sound = is_sound.and(&start.is_allowed.implies(&is_within.and(&has_value)));
                let safe = me.safe(positions, &start.state)?;
                me.add(&mut list, Purpose::StartIsSafe, [&start.is_allowed, &theorem], safe, &[])?;
                let answered = me.answered(positions, &start.state)?;
                me.add(
                    &mut list,
                    Purpose::StartIsAnswered,
                    [&start.is_allowed, &theorem.negated()],
                    answered,
                    &[],
                )?;
            }
            me.add(&mut list, Purpose::Start, [], is_sound, &[])?;
            let at = me.anywhere();
            list.known = Prop::all([
                me.natural_params(),
                me.assumed_of_params()?,
                when,
                me.is_position(&at)?,
            ]);
            match &plan.claim {
                Claim::Positions(positions) => {
                    me.of_positions(positions, &plan.replies, &at, &mut list)?
                }
                Claim::Heaps { value, smaller } => {
                    me.of_heaps(value, smaller, &plan.replies, &at, &mut list)?
                }
                Claim::Totals(_) => unreachable!("it has goals of its own"),
            }
            Ok(list.goals)
        });
        Ok(goals?.0)
    }

    pub fn safe(&mut self, positions: &Positions, at: &State) -> Result<Prop> {
        self.in_turn(false, &positions.safe, |me, class| me.condition(class, at))
    }

    pub fn answered(&mut self, positions: &Positions, at: &State) -> Result<Prop> {
        match &positions.answered {
            Some(answered) => self.condition(answered, at),
            None => Ok(self.safe(positions, at)?.negated()),
        }
    }

    /// When a reply applies, and its move.
    pub fn reply(&mut self, reply: &Play, at: &State) -> Result<(Prop, Step)> {
        let values = self.numbers(&reply.values, at)?;
        Ok((self.optional(reply.condition.as_ref(), at)?, self.play(reply.rule, values, at)?))
    }

    fn of_positions(
        &mut self,
        positions: &Positions,
        replies: &[Play],
        at: &State,
        list: &mut List,
    ) -> Result<()> {
        let invariant = positions.invariant.as_ref();
        list.known = list.known.and(&self.optional(invariant, at)?);
        let (safe, answered) = (self.safe(positions, at)?, self.answered(positions, at)?);
        let (ends, measure) = (self.ends(at)?, self.number(&positions.measure, at)?);
        let results = safe.implies(&ends.lost).and(&answered.implies(&ends.won));
        self.add(list, Purpose::End, [], ends.is_sound.and(&ends.over.implies(&results)), &[])?;
        let goes_on = ends.over.negated();
        let stuck = positions.stuck.as_ref().map(|it: &Cond| self.condition(it, at)).transpose()?;
        let falls_to = |me: &mut Self, after: &State| -> Result<Prop> {
            Ok(measure.is_natural().and(&me.number(&positions.measure, after)?.below(&measure)))
        };
        for (step, Step { legal, after, locals, is_sound, .. }) in
            self.steps(at)?.iter().enumerate()
        {
            let is_within = legal.implies(&self.optional(invariant, after)?);
            self.add(list, Purpose::Sound { step }, [&goes_on], is_sound.and(&is_within), locals)?;
            for (class, condition) in positions.safe.iter().enumerate() {
                let given = [&self.condition(condition, at)?, &goes_on, legal];
                let claim = self.answered(positions, after)?;
                self.add(list, Purpose::Away { class, step }, given, claim, locals)?;
            }
            if let Some(stuck) = &stuck {
                self.add(
                    list,
                    Purpose::Stuck { step },
                    [&answered, &goes_on, stuck],
                    legal.negated(),
                    locals,
                )?;
            }
            if !positions.rounds {
                let claim = falls_to(self, after)?;
                self.add(list, Purpose::Falls { step }, [&goes_on, legal], claim, locals)?;
                continue;
            }
            let goes_further = self.ends(after)?.over.negated();
            for (reply, play) in replies.iter().enumerate() {
                let (applies, answer) = self.reply(play, after)?;
                let given = [&safe, &goes_on, legal, &goes_further, &applies];
                let claim = falls_to(self, &answer.after)?;
                self.add(list, Purpose::Round { step, reply }, given, claim, locals)?;
            }
        }
        let mut cases = Vec::from_iter(stuck.map(|stuck| stuck.and(&ends.stuck_wins)));
        for (reply, play) in replies.iter().enumerate() {
            let (applies, step) = self.reply(play, at)?;
            let claim = step.legal.and(&self.safe(positions, &step.after)?);
            self.add(list, Purpose::Reply { reply }, [&answered, &goes_on, &applies], claim, &[])?;
            cases.push(applies);
        }
        self.add(list, Purpose::Cover, [&answered, &goes_on], Prop::any(cases), &[])?;
        let can_move = self.in_turn(false, &positions.exits, |me, exit| {
            me.reply(exit, at).map(|(applies, step)| applies.and(&step.legal))
        })?;
        self.add(
            list,
            Purpose::Exit,
            [&safe, &goes_on, &ends.stuck_loses.negated()],
            can_move,
            &[],
        )?;
        Ok(())
    }

    /// The nim value of each of these heaps.
    pub fn nim_values(&mut self, value: &Num, heaps: &[Sum]) -> Result<Vec<Sum>> {
        heaps.iter().map(|heap| self.number(value, &State::of(vec![heap.clone()]))).collect()
    }

    fn of_heaps(
        &mut self,
        value: &Num,
        smaller: &Name,
        replies: &[Play],
        at: &State,
        list: &mut List,
    ) -> Result<()> {
        if self.game.is_partisan() {
            return Err(Inapplicable::Partisan.into());
        }
        if self.game.stuck == Outcome::Draw {
            return Err(Inapplicable::NotNormalPlay.into());
        }
        let (is_misere, one) = (self.game.stuck == Outcome::NextWins, Sum::from(1));
        let (heap, (own, has_value)) = (&at.slots[0], self.soundly(|me| me.number(value, at))?);
        let of_none = self.nim_values(value, &[0.into()])?[0].equals(&0.into());
        self.add(list, Purpose::Value, [], Prop::all([has_value, own.is_natural(), of_none]), &[])?;
        list.known = list.known.and(&one.at_most(heap));
        // Their nim-sum, that each is a natural number, and that each is at most 1.
        let leaves = |me: &mut Self, after: &State| -> Result<(Sum, Prop, Prop)> {
            let values = me.nim_values(value, &after.slots)?;
            let are_natural = Prop::all(values.iter().map(Sum::is_natural));
            let are_small = Prop::all(values.iter().map(|it| it.at_most(&one)));
            Ok((
                me.terms.apply(Op::Call(Function::Xor), [values, vec![0.into()]].concat()),
                are_natural,
                are_small,
            ))
        };
        for (step, Step { legal, after, locals, is_sound, .. }) in
            self.steps(at)?.iter().enumerate()
        {
            let (total, are_natural, are_small) = leaves(self, after)?;
            self.add(list, Purpose::Sound { step }, [], is_sound.clone(), locals)?;
            self.add(
                list,
                Purpose::Falls { step },
                [legal],
                Prop::all(after.slots.iter().map(|it| it.below(heap))),
                locals,
            )?;
            self.add(
                list,
                Purpose::Away { class: 0, step },
                [legal, &are_natural],
                total.equals(&own).negated(),
                locals,
            )?;
            if is_misere {
                self.add(
                    list,
                    Purpose::StaysSmall { step },
                    [legal, &own.at_most(&one)],
                    are_small,
                    locals,
                )?;
            }
        }
        let wanted = self.terms.atom(Meaning::Local(smaller.clone(), 0));
        let (is_smaller, locals) =
            (wanted.is_natural().and(&wanted.below(&own)), [(smaller.clone(), wanted.clone())]);
        let (at, mut cases) = (State { locals: vec![wanted.clone()], ..at.clone() }, Vec::new());
        for (reply, play) in replies.iter().enumerate() {
            let (applies, step) = self.reply(play, &at)?;
            let (total, _, are_small) = leaves(self, &step.after)?;
            let is_tame = wanted.at_most(&one).and(&is_misere.into()).implies(&are_small);
            self.add(
                list,
                Purpose::Reply { reply },
                [&is_smaller, &applies],
                Prop::all([step.legal, total.equals(&wanted), is_tame]),
                &locals,
            )?;
            cases.push(applies);
        }
        self.add(list, Purpose::Cover, [&is_smaller], Prop::any(cases), &locals)?;
        Ok(())
    }
}
