//! Follows a proof for one pile at every position that can arise, against every move of the opponent.
//!
//! Each reply must leave a kind of position for the same goal or end the game well, and the printed
//! reason why the game ends must be true. So the strategy wins against every play.

use std::collections::{BTreeSet, HashSet};

use super::phrases::{Moves, Scene, Step, amount, items};
use super::reading::{Kind, Place, Progress, Proof, Reply, When};
use crate::common::brute::{Options, Solved, Worth};
use crate::common::model::{Game, Position};

/// Past every constant of a random game, by some periods.
const STARTS: i64 = 130;

struct Student<'a> {
    proof: &'a Proof,
    solved: Solved<Position>,
    /// Only what the proof speaks of is recalled, which keeps the scenes few.
    recalls_last: bool,
    recalls_played: bool,
    recalls_hauls: bool,
}

pub fn follow(game: &Game, markdown: &str) {
    let (proof, solved) = (Proof::read(markdown), game.solve(STARTS));
    let starts = Vec::from_iter((0..STARTS).filter_map(|size| game.start(size)));
    for start in starts.iter().cloned().map(scene) {
        let stated = Vec::from_iter(proof.theorem.iter().filter(|it| it.1(&start)).map(|it| it.0));
        let stated = if stated.is_empty() { Vec::from_iter(proof.otherwise) } else { stated };
        assert_eq!(stated, [solved.worth(&start.position)], "the theorem at {start:?}");
    }
    follow_argument(solved, starts, markdown);
}

fn scene(position: Position) -> Scene {
    Scene { position, last_take: None, played: BTreeSet::new(), odd_hauls: [false; 2] }
}

/// All but the theorem.
pub fn follow_argument(solved: Solved<Position>, starts: Vec<Position>, markdown: &str) {
    let student = Student {
        proof: &Proof::read(markdown),
        solved,
        recalls_last: markdown.contains("the last move") || markdown.contains("no move has been"),
        recalls_played: markdown.contains("been played"),
        recalls_hauls: markdown.contains("has taken an"),
    };
    let mut waiting = Vec::from_iter(starts.into_iter().map(scene));
    waiting.iter().for_each(|start| student.begin(start));
    let mut seen: HashSet<Scene> = waiting.iter().cloned().collect();
    while let Some(scene) = waiting.pop() {
        let steps = student.steps(&scene);
        assert!(steps.is_empty() || !student.proof.has_no_moves, "{scene:?} has a move");
        if let Some(kind) = student.kind(&scene) {
            student.defend(kind, &scene, &steps);
        }
        if matches!(student.proof.progress, Some(Progress::EveryMove)) {
            assert!(steps.iter().all(|step| step.taken > 0), "a move takes nothing at {scene:?}");
        }
        waiting
            .extend(steps.into_iter().map(|step| step.next).filter(|it| seen.insert(it.clone())));
    }
}

/// The one of these rows that applies.
fn only<'a, T>(rows: &[&'a T], when: fn(&T) -> &When, scene: &Scene, what: &str) -> &'a T {
    let fitting =
        |test: &dyn Fn(&When) -> bool| Vec::from_iter(rows.iter().filter(|it| test(when(it))));
    let mut found = fitting(&|when| matches!(when, When::If(holds) if holds(scene)));
    if found.is_empty() {
        found = fitting(&|when| matches!(when, When::Otherwise));
    }
    assert!(found.len() == 1, "{} rows apply to {what} at {scene:?}", found.len());
    found[0]
}

impl Student<'_> {
    fn steps(&self, scene: &Scene) -> Vec<Step> {
        let Options::Moves(moves) = self.solved.options(&scene.position) else { return Vec::new() };
        let step = |(label, next): &(String, Position)| {
            let (taken, [mover, waiter]) = (scene.position.size - next.size, scene.odd_hauls);
            let name = label.split(' ').next().filter(|_| self.recalls_played).map(String::from);
            let next = Scene {
                position: next.clone(),
                last_take: self.recalls_last.then_some(taken),
                played: scene.played.iter().cloned().chain(name).collect(),
                odd_hauls: [waiter, mover ^ (self.recalls_hauls && taken % 2 == 1)],
            };
            Step { label: label.clone(), taken, next }
        };
        moves.iter().map(step).collect()
    }

    /// What the game is worth to us, if it is over.
    fn end(&self, scene: &Scene, our_turn: bool) -> Option<Worth> {
        let Options::Over(worth) = self.solved.options(&scene.position) else { return None };
        Some(if our_turn { *worth } else { worth.for_opponent() })
    }

    fn kind(&self, scene: &Scene) -> Option<&Kind> {
        let mut kinds = self.proof.kinds.iter().filter(|kind| (kind.holds)(scene));
        let kind = kinds.next();
        assert!(kinds.next().is_none(), "{scene:?} is of two kinds");
        kind
    }

    /// The openings get each player what the start is worth.
    fn begin(&self, start: &Scene) {
        let (proof, worth) = (self.proof, self.solved.worth(&start.position));
        if proof.has_no_moves {
            return;
        }

        let mut openings = Vec::from_iter(proof.openings.iter().filter(|it| (it.starts)(start)));
        let first = openings.iter().map(|it| it.precedence).min();
        openings.retain(|it| Some(it.precedence) == first);
        if worth != Worth::Loss || !openings.is_empty() {
            let opening = only(&openings, |it| &it.when, start, "the opening");
            assert_eq!(opening.goal, worth, "the opening at {start:?}");
            self.answer(&opening.reply, worth, start.position.size, 0, start);
        }
        let waits = Vec::from_iter(proof.waits.iter().filter(|it| it.0(start)));
        assert_eq!(waits.len(), usize::from(worth != Worth::Win), "the second player at {start:?}");
        for (_, goal, result) in waits {
            assert_eq!(*goal, worth.for_opponent(), "the second player at {start:?}");
            self.arrive(start, false, *goal, Some(result));
        }
    }

    fn defend(&self, kind: &Kind, scene: &Scene, steps: &[Step]) {
        let (proof, size) = (self.proof, scene.position.size);
        assert!(
            self.solved.worth(&scene.position).for_opponent() >= kind.goal,
            "{scene:?} is not safe"
        );
        let is_promised = proof.promises_win && !proof.supposes_safe;
        assert!(kind.goal == Worth::Win || !is_promised, "a win is promised from {scene:?}");
        assert!(kind.arises.as_ref().is_none_or(|holds| holds(scene)), "{scene:?} does arise");
        let is_here = |place: &Place| {
            place.size.is_none_or(|it| it == size)
                && place.kind.as_ref().is_none_or(|it| *it == kind.name)
        };
        let story = proof.stories.iter().find(|story| story.places.iter().any(is_here));
        let mut rows = Vec::from_iter(proof.small_rows.iter().filter(|row| is_here(&row.from)));
        let has_own_rows = !rows.is_empty();
        assert!(size >= proof.large || story.is_some() || has_own_rows, "{scene:?} is passed over");
        if !has_own_rows {
            rows.extend(proof.rows.iter().filter(|row| is_here(&row.from)));
        }
        if let Some(end) = self.end(scene, false) {
            let is_told = story.map_or(proof.some_have_ended, |story| story.ends.contains(&end));
            assert!(is_told, "the game is over at {scene:?}");
            self.finish(scene, false, kind.goal);
        }
        let story = story.filter(|_| !has_own_rows);
        for step in steps {
            if let Some(story) = story {
                let is_listed = story.moves.as_ref().is_some_and(|moves| moves.include(step));
                assert!(is_listed, "`{}` is possible at {scene:?}", step.label);
                if let Some((_, result)) = story.last_moves.iter().find(|it| it.0.include(step)) {
                    self.arrive(&step.next, true, kind.goal, Some(result));
                    continue;
                }
            }
            let rows = Vec::from_iter(rows.iter().copied().filter(|row| row.theirs.include(step)));
            let row = only(&rows, |row| &row.when, scene, &step.label);
            if let Some(face) = &row.face {
                assert_size(amount(face, size, step.taken), row.reply.modulus, &step.next);
            }
            let left = match story {
                None => self.answer(&row.reply, kind.goal, size, step.taken, &step.next),
                Some(story) => {
                    let left = self.play(&row.reply, size, step.taken, &step.next);
                    let told = story.leaves.iter().find(|it| it.0 == left.position.size);
                    let (_, result) = told.unwrap_or_else(|| panic!("{scene:?} leads to {left:?}"));
                    self.arrive(&left, false, kind.goal, Some(result));
                    Some(left)
                }
            };
            if proof.never_ends.contains(&kind.goal) {
                assert!(
                    left.as_ref().is_some_and(|it| self.kind(it).is_some()),
                    "play from {scene:?} ends"
                );
            }
            let goes_on =
                |left: &Scene| left.position.size == size && self.end(left, false).is_none();
            if let Some(left) = left.filter(goes_on).filter(|_| kind.goal == Worth::Win) {
                self.assert_falls(kind, &left);
            }
        }
    }

    /// A move and its reply have taken nothing, so the kinds must have an order.
    fn assert_falls(&self, from: &Kind, left: &Scene) {
        let Some(Progress::Order(order)) = &self.proof.progress else {
            panic!("play stalls at {left:?}")
        };
        let line = |kind: &Kind| order.iter().position(|names| names.contains(&kind.name)).unwrap();
        assert!(line(self.kind(left).unwrap()) > line(from), "play stalls at {left:?}");
    }

    /// Does as the row says at the position faced. `n` and `k` are what its cells mean by these.
    fn answer(&self, reply: &Reply, goal: Worth, n: i64, k: i64, faced: &Scene) -> Option<Scene> {
        let left = (reply.order != "none").then(|| self.play(reply, n, k, faced));
        self.arrive(left.as_ref().unwrap_or(faced), left.is_none(), goal, reply.result.as_ref());
        left
    }

    fn play(&self, reply: &Reply, n: i64, k: i64, faced: &Scene) -> Scene {
        let leaves = reply.leaves.as_ref().map(|leaves| amount(leaves, n, k));
        let order = match (&*reply.order, leaves.zip(reply.modulus)) {
            ("take just enough", Some((left, modulus))) => {
                Moves::Amounts(None, vec![(n - left).rem_euclid(modulus)])
            }
            (order, _) => Moves::order(order, k),
        };
        let mut steps =
            Vec::from_iter(self.steps(faced).into_iter().filter(|it| order.include(it)));
        assert!(steps.len() == 1, "{reply:?} is not one legal move at {faced:?}");
        let left = steps.remove(0).next;
        leaves.into_iter().for_each(|size| assert_size(size, reply.modulus, &left));
        left
    }

    /// The position is one of the results that are named, and good enough for the goal.
    fn arrive(&self, scene: &Scene, our_turn: bool, goal: Worth, result: Option<&String>) {
        let (end, kind) = (self.end(scene, our_turn), self.kind(scene).filter(|_| !our_turn));
        let is = |name: &str| match name {
            "we have won" => end == Some(Worth::Win),
            "it is a draw" => end == Some(Worth::Draw),
            "safe" => kind.is_some_and(|kind| kind.goal == Worth::Win),
            "holding" => kind.is_some_and(|kind| kind.goal == Worth::Draw),
            letter => kind.is_some_and(|kind| kind.name == letter),
        };
        let fits =
            result.map_or(kind.is_some() && self.proof.kinds.len() == 1, |it| items(it).any(is));
        assert!(fits, "{result:?} is false of {scene:?}");
        assert!(end.or(kind.map(|kind| kind.goal)) >= Some(goal), "{scene:?} is not good enough");
        if end.is_some() {
            self.finish(scene, our_turn, goal);
        }
    }

    fn finish(&self, scene: &Scene, our_turn: bool, goal: Worth) {
        let as_told = self.proof.ends_on_our_turn.is_none_or(|it| it == our_turn)
            && (!self.proof.ends_empty || scene.position.size == 0);
        assert!(as_told || goal != Worth::Win, "the game can end at {scene:?}");
    }
}

fn assert_size(stated: i64, modulus: Option<i64>, scene: &Scene) {
    let error = stated - scene.position.size;
    assert_eq!(modulus.map_or(error, |modulus| error % modulus), 0, "{stated} is not {scene:?}");
}
