//! Checks claims against safe classes.
//!
//! Soundness. A claimed player opens into a safe position, or is given one to defend. Whatever the
//! opponent does from a safe position, the game ends well or the reply leaves a position that is
//! safe for the same goal, so the player never ends badly. For a win, each move and reply together
//! shrink the pile or lower the rank, so play ends, and it ends in that win.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::certificate::{Class, Sizes, Strategy};
use super::{Arena, Evidence, Facts, Options, Place, Standing, Window, Winners, sizes_text};
use crate::certificate::{Goal, Side};
use crate::kinds::terms::{integers, label, turn};
use crate::{Failure, Flaw, Game, Int, Label, Limits, Meter, Part, Value, Winner, steps};

pub fn check_strategy(
    game: &Game,
    strategy: &Arc<Strategy>,
    limits: &Limits,
) -> Result<Facts, Failure> {
    let arena = Arena::new(game, limits)?;
    let window = Window::new(&arena, threshold(strategy)?, strategy.period, 1, limits)?;
    limits.allow_table(window.end(), size_of::<Promises>())?;
    let mut checker = Checker {
        game,
        strategy,
        arena: &arena,
        window,
        limits,
        meter: Meter::new(limits),
        gathered: 0,
        classes: HashMap::new(),
        meets_stuck_player: false,
    };
    let members = (0..strategy.classes.len()).map(|class| checker.gather_members(class));
    let members: Vec<Vec<Place>> = members.collect::<Result<_, _>>()?;
    checker.enter_members(&members)?;
    for (class, members) in members.iter().enumerate() {
        checker.answer_every_move(class, members)?;
    }
    let promises = checker.keep_claims()?;
    let standing = |size: usize| match promises[size] {
        _ if arena.start(size).is_none() => Standing::Excluded,
        [Some(Goal::Win), _] => Standing::Settled(Winner::First),
        [_, Some(Goal::Win)] => Standing::Settled(Winner::Second),
        [Some(_), Some(_)] => Standing::Settled(Winner::Draw),
        _ => Standing::Unsettled,
    };
    let winners = Winners::new(window, standing, None);
    let Checker { classes, meets_stuck_player, .. } = checker;
    Ok(Facts {
        evidence: Evidence::Strategy(Arc::clone(strategy)),
        arena,
        window,
        winners,
        meets_stuck_player: Some(meets_stuck_player),
        classes,
        columns: Vec::new(),
    })
}

/// A size from which all classes and claims repeat.
fn threshold(strategy: &Strategy) -> Result<usize, Failure> {
    let starts = strategy.claims.iter().flat_map(|claim| &claim.starts).map(|starts| starts.sizes);
    let mut threshold = 0;
    for sizes in strategy.classes.iter().map(|class| class.sizes).chain(starts) {
        threshold = threshold.max(match sizes {
            Sizes::Only(size) => size.saturating_add(1),
            Sizes::Residue { residue, from } => match from.checked_rem(strategy.period) {
                None => return Err(Flaw::ZeroPeriod.at("the period")),
                Some(rest) if rest == residue => from.saturating_sub(strategy.period - 1),
                Some(_) => {
                    return Err(Flaw::BadResidue.at(format!("residue {residue} from {from}")));
                }
            },
        });
    }
    Ok(threshold)
}

/// For one start: the goal that each player was shown to reach.
type Promises = [Option<Goal>; 2];

struct Checker<'a> {
    game: &'a Game,
    strategy: &'a Strategy,
    arena: &'a Arena,
    window: Window,
    limits: &'a Limits,
    meter: Meter,
    /// How many members the classes have so far.
    gathered: usize,
    classes: HashMap<Place, usize>,
    meets_stuck_player: bool,
}

impl<'a> Checker<'a> {
    /// A class holds a position.
    fn gather_members(&mut self, index: usize) -> Result<Vec<Place>, Failure> {
        let class = &self.strategy.classes[index];
        let turn = turn(self.game, class.turn).map_err(|flaw| flaw.at(self.class_text(index)))?;
        let conditions = self.conditions(index, class)?;
        let mut members = Vec::new();
        for size in class.sizes.below(self.window.end(), self.strategy.period) {
            self.meter
                .spend(steps([self.arena.positions(size).len(), 1 + conditions.len()]) + 1)?;
            for (place, _) in self.arena.positions(size) {
                let (memory, mover) = &self.arena.states()[place.state];
                if *mover != turn
                    || !conditions.iter().all(|(at, values)| values.contains(&memory[*at]))
                {
                    continue;
                }
                self.gathered += 1;
                members.push(place);
            }
            // Each will take 80 bytes. A few words can claim millions, so they get a fifth of the memory.
            self.limits.allow_table(self.gathered, 400)?;
        }
        if members.is_empty() { Err(Flaw::Empty.at(self.class_text(index))) } else { Ok(members) }
    }

    /// No position is in two classes.
    fn enter_members(&mut self, members: &[Vec<Place>]) -> Result<(), Failure> {
        self.classes.reserve(self.gathered);
        for (index, members) in members.iter().enumerate() {
            for &place in members {
                if let Some(other) = self.classes.insert(place, index) {
                    let flaw = Flaw::Overlap(self.class_text(other));
                    return Err(flaw.at(self.member_text(index, place)));
                }
            }
        }
        Ok(())
    }

    /// The values that the class allows, by the index of the memory.
    fn conditions(
        &mut self,
        index: usize,
        class: &Class,
    ) -> Result<BTreeMap<usize, BTreeSet<Int>>, Failure> {
        let mut conditions = BTreeMap::new();
        for condition in &class.memory {
            let names = self.game.slot_names();
            self.meter.spend(steps([names.len(), 50]))?;
            let Some(at) = names[1..].iter().position(|name| *name == condition.name) else {
                return Err(Flaw::UnknownMemory(condition.name.clone()).at(self.class_text(index)));
            };
            let values: BTreeSet<Int> = integers(&condition.values, self.limits)?;
            if values.len() < condition.values.len() || conditions.insert(at, values).is_some() {
                let what = Part::Condition(condition.name.clone());
                return Err(Flaw::Repeated(what).at(self.class_text(index)));
            }
        }
        Ok(conditions)
    }

    /// Every move from every member has a case, and every case and reply is needed somewhere.
    fn answer_every_move(&mut self, index: usize, members: &[Place]) -> Result<(), Failure> {
        let class = &self.strategy.classes[index];
        let cases = self.cases(index, class)?;
        let (mut met, mut replied) = (vec![false; cases.len()], vec![false; cases.len()]);
        for &place in members {
            let edges = match self.arena.options(place) {
                Options::Moves(edges) => edges,
                Options::Over(_) => {
                    let kept = self.leave(place, class.goal);
                    kept.map_err(|flaw| flaw.at(self.member_text(index, place)))?;
                    continue;
                }
            };
            self.meter.spend(steps([edges.len(), 10]))?;
            for edge in edges {
                let label = self.arena.label(edge.label);
                let answered = cases.get(label).ok_or(Flaw::NoAnswer).and_then(|(case, reply)| {
                    met[*case] = true;
                    let Some((next, target)) =
                        self.make_move(place.after(edge), reply.as_ref(), class.goal)?
                    else {
                        return Ok(());
                    };
                    replied[*case] = true;
                    let stalls = class.goal == Goal::Win
                        && next.size == place.size
                        && target.is_some_and(|target| target.rank >= class.rank);
                    if stalls { Err(Flaw::RankDoesNotFall) } else { Ok(()) }
                });
                answered.map_err(|flaw| {
                    let (member, label) =
                        (self.member_text(index, place), self.game.label_text(label));
                    flaw.at(format!("{member}, after the opponent's move `{label}`"))
                })?;
            }
        }
        for (at, case) in class.cases.iter().enumerate() {
            if !met[at] || case.reply.is_some() != replied[at] {
                let part = if met[at] { Part::Reply } else { Part::Case };
                return Err(Flaw::Unused(part(case.label.clone())).at(self.class_text(index)));
            }
        }
        Ok(())
    }

    /// For each move of the opponent, the index of its case and the reply.
    fn cases(
        &self,
        index: usize,
        class: &Class,
    ) -> Result<HashMap<Label, (usize, Option<Label>)>, Failure> {
        let read = |text: &str| label(self.game, text, self.limits, || self.class_text(index));
        let mut cases = HashMap::new();
        for (at, case) in class.cases.iter().enumerate() {
            let reply = case.reply.as_deref().map(read).transpose()?;
            if cases.insert(read(&case.label)?, (at, reply)).is_some() {
                let what = Part::Case(case.label.clone());
                return Err(Flaw::Repeated(what).at(self.class_text(index)));
            }
        }
        Ok(cases)
    }

    /// Each claim holds at each of its starts.
    fn keep_claims(&mut self) -> Result<Vec<Promises>, Failure> {
        let (strategy, game) = (self.strategy, self.game);
        if strategy.claims.is_empty() || strategy.claims.iter().any(|claim| claim.starts.is_empty())
        {
            return Err(Flaw::NoClaims.at("the claims"));
        }
        let mut promises = vec![[None; 2]; self.window.end()];
        for (index, claim) in strategy.claims.iter().enumerate() {
            for starts in &claim.starts {
                let name = || {
                    let sizes = sizes_text(game, &[starts.sizes], strategy.period);
                    format!("claim {} ({sizes})", index + 1)
                };
                let opening =
                    starts.opening.as_ref().map(|text| label(game, text, self.limits, name));
                let opening = opening.transpose()?;
                let (mut met, mut opened) = (false, false);
                for size in starts.sizes.below(self.window.end(), strategy.period) {
                    self.meter.spend(1)?;
                    let Some(start) = self.arena.start(size) else { continue };
                    let moved = match claim.player {
                        Side::First => self
                            .make_move(start, opening.as_ref(), claim.goal)
                            .map(|next| next.is_some()),
                        Side::Second => self.leave(start, claim.goal).map(|_| false),
                    };
                    let reject =
                        |flaw: Flaw| flaw.at(format!("{}, at {}", name(), self.place_text(start)));
                    let moved = moved.map_err(reject)?;
                    if promises[size][usize::from(claim.player == Side::Second)]
                        .replace(claim.goal)
                        .is_some()
                    {
                        return Err(reject(Flaw::Repeated(Part::Claim)));
                    }
                    (met, opened) = (true, opened || moved);
                }
                if !met {
                    return Err(Flaw::Empty.at(name()));
                }
                if opening.is_some() && !opened {
                    return Err(Flaw::Unused(Part::Opening).at(name()));
                }
            }
        }
        Ok(promises)
    }

    /// It is the strategy's turn: the game has ended well, or the move is legal and may be left.
    /// Returns the position that the move leaves, with its class unless the game is over there.
    fn make_move(
        &mut self,
        place: Place,
        label: Option<&Label>,
        goal: Goal,
    ) -> Result<Option<(Place, Option<&'a Class>)>, Flaw> {
        let edges = match self.arena.options(place) {
            Options::Over(end) => {
                return self.end_well(place, end.stuck, end.value, goal).map(|()| None);
            }
            Options::Moves(edges) => edges,
        };
        let label = label.ok_or(Flaw::NoAnswer)?;
        let edge = self.arena.edge(edges, label);
        let next = place.after(edge.ok_or_else(|| Flaw::Illegal(self.game.label_text(label)))?);
        Ok(Some((next, self.leave(next, goal)?)))
    }

    /// It is the opponent's turn: the game has ended well, or the position is in a class that is
    /// safe for the goal, which is returned.
    fn leave(&mut self, place: Place, goal: Goal) -> Result<Option<&'a Class>, Flaw> {
        if let Options::Over(end) = self.arena.options(place) {
            return self.end_well(place, end.stuck, end.value.reversed(), goal).map(|()| None);
        }
        match self.classes.get(&place).map(|index| &self.strategy.classes[*index]) {
            Some(class) if class.goal >= goal => Ok(Some(class)),
            _ => Err(Flaw::NotSafe { position: self.place_text(place), goal }),
        }
    }

    fn end_well(
        &mut self,
        place: Place,
        stuck: bool,
        value: Value,
        goal: Goal,
    ) -> Result<(), Flaw> {
        // Without a threshold, the size 0 stands for larger ones too.
        self.meets_stuck_player |= stuck && (place.size > 0 || self.window.threshold == 0);
        if value < goal.into() {
            return Err(Flaw::BadEnd { position: self.place_text(place), goal });
        }
        Ok(())
    }

    fn place_text(&self, place: Place) -> String {
        self.game.position_text(&self.arena.position(place))
    }

    fn class_text(&self, index: usize) -> String {
        let sizes =
            sizes_text(self.game, &[self.strategy.classes[index].sizes], self.strategy.period);
        format!("class {} ({sizes})", index + 1)
    }

    fn member_text(&self, index: usize, place: Place) -> String {
        format!("{}, at {}", self.class_text(index), self.place_text(place))
    }
}
