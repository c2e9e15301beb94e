//! An argument about piles, as a `Plan` and the theorems that make it work.

use kernel::game::Outcome;
use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::lower::State;
use kernel::kinds::argument::plan::{Claim, Positions};
use kernel::kinds::argument::rules::Step;
use kernel::term::{Cond, Function, Listing, Node, Num, Set, Test};
use kernel::{Failure, Player, Winner};

use super::evaluation::Evaluations;
use super::hints::{Prover, is_natural, natural_params};
use super::moves::HYPOTHESES;
use super::text::{all_of, conjunct, hole, integers, refine, theorem, tuple};
use super::{Draft, PILES, file};
use crate::script::definitions::documented;
use crate::script::model::Sort;
use crate::script::starts::{AnyStart, element_names, in_naturals};
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::theorems::{Theorem, claim, name};
use crate::script::{Argument, Assistant, Script};

/// The functions that look for factors are evaluated by trial, so only at piles of so many bits.
const MOST_BITS_FACTORED: u64 = 24;

/// One part, and what its goals are about.
struct Part<'p, 'a> {
    prover: &'p mut Prover<'a>,
    evaluations: &'p mut Evaluations,
    positions: Positions,
    at: State,
}

pub(super) fn draft(
    script: &Script,
    provers: &mut [Prover],
    evaluations: &mut Evaluations,
) -> Result<Draft, Failure> {
    let (model, to) = (&script.model, script.to);
    let start = AnyStart::new(model, "");
    let mut draft = Draft {
        argument: Argument::default(),
        theory: vec![part(file(script, PILES), "theorem")],
        opened: Vec::from_iter(["MoveWorks", "RepliesWork", "EndsWell"].map(String::from)),
        steps: Vec::new(),
    };
    if to == Assistant::Coq {
        let fields = "InPlay safeClasses Answered Stuck theReplies theExits theSize byRounds Safe Falls Progress";
        draft.opened.extend(fields.split(' ').map(String::from));
    }
    let mut results = Vec::new();
    for prover in provers {
        let Claim::Positions(positions) = prover.plan.claim.clone() else {
            unreachable!("the game has piles")
        };
        let at = prover.lowering.anywhere();
        prover.slots = slot_names(prover).into_iter().map(Term::Variable).collect();
        let mut part = Part { prover, evaluations, positions, at };
        draft.opened.push(part.plan());
        draft.theory.push(part.definition());
        let steps = part.prover.lowering.steps(&part.at)?;
        for (index, step) in steps.iter().enumerate() {
            draft.steps.push(part.of_move(index, step)?);
        }
        draft.steps.extend([part.of_replies()?, part.of_ends()?, part.everywhere(&steps)]);
        let (proof, result) = part.of_starts(&start)?;
        draft.steps.push(proof);
        results.push(result);
    }
    draft.argument.theorems = theorems(script, &start, &results);
    Ok(draft)
}

fn slot_names(prover: &Prover) -> Vec<String> {
    let (model, text) = (prover.model, prover.model.game.to_string());
    let names =
        model.game.variables().zip(&model.fields).map(|(variable, field)| match field.sort {
            Sort::List => element_names(model, variable, &field.name, &text),
            _ => vec![field.name.clone()],
        });
    names.flatten().collect()
}

/// What one part proves of the starts.
struct Settled {
    name: String,
    /// What it asks of the params.
    premises: Vec<Term>,
    second_wins: Term,
    when: Option<Cond>,
    is_factored: bool,
}

impl Part<'_, '_> {
    fn plan(&self) -> String {
        format!("thePlan{}", self.prover.suffix)
    }

    fn named(&self, name: &str) -> String {
        format!("{name}{}", self.prover.suffix)
    }

    /// A position with these slots.
    fn record(&self, slots: &[Term], turn: Term) -> Term {
        let model = self.prover.model;
        let values =
            model.at_slots(slots).variables.into_iter().map(|(_, term)| term).chain([turn]);
        Term::Record(model.fields.iter().map(|field| field.name.clone()).zip(values).collect())
    }

    /// Each slot of the position `p`.
    fn slots_of_p(&self) -> Vec<Term> {
        let model = self.prover.model;
        let slots = model.game.variables().zip(&model.fields).flat_map(|(variable, field)| {
            (0..variable.width()).map(|offset| {
                match (field.sort, Term::Field(field.name.clone())) {
                    (Sort::List, list) => Term::apply("itemAt", [list, Term::number(offset)]),
                    (_, number) => number,
                }
            })
        });
        slots.collect()
    }

    fn has_arrays(&self) -> bool {
        self.prover.model.fields.iter().any(|field| field.sort == Sort::List)
    }

    fn definition(&self) -> String {
        let (prover, positions) = (&*self.prover, &self.positions);
        let (model, to, slots) = (prover.model, prover.to, self.slots_of_p());
        let rules = model.at_position();
        let mut in_play = prover.of_params();
        for variable in model.game.variables() {
            in_play.extend(slots[variable.slots()].iter().cloned().map(
                |slot| match &variable.range {
                    None => is_natural(slot),
                    Some(range) => {
                        let bound = |it: &Num| rules.number(&it.clone().bound(&model.game.params));
                        slot.between(bound(&range.written.0), bound(&range.written.1))
                    }
                },
            ));
        }
        in_play.extend(positions.invariant.iter().map(|it| rules.condition(it)));
        let mut in_play = Term::And(in_play).text(to);
        if self.has_arrays() {
            let spelled = self.record(&slots, Term::Field("turn".into())).text(to);
            in_play = format!("p = {spelled} {}\n    {in_play}", to.spell("∧", "/\\"));
        }
        let safe = Vec::from_iter(positions.safe.iter().map(|it| rules.condition(it)));
        let answered = positions.answered.as_ref().map(|it| rules.condition(it));
        let fields = [
            ("InPlay", in_play),
            ("safeClasses", prover.list(safe.iter().map(|it| it.text(to)))),
            ("Answered", answered.unwrap_or(Term::Or(safe).negation()).text(to)),
            (
                "Stuck",
                Term::Or(positions.stuck.iter().map(|it| rules.condition(it)).collect()).text(to),
            ),
            ("theReplies", prover.replies(&rules)),
            (
                "theExits",
                Term::List(positions.exits.iter().map(|it| prover.play(it, &rules)).collect())
                    .text(to),
            ),
            ("theSize", rules.number(&positions.measure).text(to)),
        ];
        let fields = fields.iter().map(|(name, value)| format!("  {name} p := {value}"));
        let fields = Vec::from_iter(fields.chain([format!("  byRounds := {}", positions.rounds)]));
        match to {
            Assistant::Lean => format!("def {} : Plan where\n{}", self.plan(), fields.join("\n")),
            Assistant::Coq => {
                format!("Definition {} : Plan := {{|\n{} |}}.", self.plan(), fields.join(";\n"))
            }
        }
    }

    /// A variable for each slot and for the turn, and then these.
    fn binders(&self, more: &[String]) -> String {
        let to = self.prover.to;
        let names = Vec::from_iter(self.prover.slots.iter().map(|it| it.text(to)));
        match self.prover.model.game.is_partisan() {
            true => format!("{} (turn : Player) {}", integers(&names, to), integers(more, to)),
            false => integers(&[&names, more].concat(), to),
        }
    }

    /// That the plan has this property at any position, and with any further arguments.
    fn statement(&self, property: &str, more: Option<Term>) -> String {
        let position = self.record(&self.prover.slots, self.prover.turn.clone());
        let arguments = [Term::Variable(self.plan()), position].into_iter().chain(more);
        Term::apply(property, arguments).text(self.prover.to)
    }

    fn mention_ends(&mut self, at: &State) -> Result<(), Failure> {
        let game = self.prover.model.game;
        self.prover.mention_all(game.endings.iter().map(|ending| &ending.condition), at)
    }

    fn mention_safe(&mut self, at: &State) -> Result<(), Failure> {
        self.prover.mention_all(&self.positions.safe, at)
    }

    fn mention_answered(&mut self, at: &State) -> Result<(), Failure> {
        match &self.positions.answered {
            Some(answered) => self.prover.mention_all([answered], at),
            None => self.mention_safe(at),
        }
    }

    /// Every goal about play may use the invariant, and what the endings say.
    fn close(&mut self, purpose: Purpose) -> Result<String, Failure> {
        let (at, when) = (self.at.clone(), self.prover.plan.when.clone());
        let of_params = self.prover.model.game.assumed_of_params();
        self.prover
            .mention_all(self.positions.invariant.iter().chain(&when).chain(of_params), &at)?;
        self.mention_ends(&at)?;
        self.prover.close(purpose, self.evaluations)
    }

    fn of_move(&mut self, index: usize, step: &Step) -> Result<String, Failure> {
        let (to, at, positions) = (self.prover.to, self.at.clone(), self.positions.clone());
        let (after, replies, measure) =
            (&step.after, self.prover.plan.replies.clone(), [Node::Num(&positions.measure)]);
        let close = |me: &mut Self, purpose| {
            me.prover.mention_move(step.rule, &step.values, &at)?;
            me.close(purpose)
        };
        self.prover.mention_all(&positions.invariant, after)?;
        let mut goals = vec![close(self, Purpose::Sound { step: index })?];
        for (class, condition) in positions.safe.iter().enumerate() {
            self.prover.mention_all([condition], &at)?;
            self.mention_answered(after)?;
            goals.push(close(self, Purpose::Away { class, step: index })?);
        }
        let mut barred = to.spell("False.elim", "(False_ind _)").to_string();
        if let Some(stuck) = &positions.stuck {
            self.prover.mention_all([stuck], &at)?;
            self.mention_answered(&at)?;
            goals.push(close(self, Purpose::Stuck { step: index })?);
            barred = hole(to);
        }
        let mut progress = hole(to);
        if positions.rounds {
            progress =
                format!("(fun isSafe goesFurther => {})", all_of(replies.len(), &progress, to));
            for (reply, play) in replies.iter().enumerate() {
                let left = self.prover.mention_play(play, after)?;
                [&at, &left].into_iter().try_for_each(|at| self.prover.mention(measure, at))?;
                self.mention_safe(&at)?;
                self.mention_ends(after)?;
                goals.push(close(self, Purpose::Round { step: index, reply })?);
            }
        } else {
            [&at, after].into_iter().try_for_each(|at| self.prover.mention(measure, at))?;
            goals.push(close(self, Purpose::Falls { step: index })?);
        }
        let shape = [hole(to), all_of(positions.safe.len(), &hole(to), to), barred, progress];
        let mut lines = vec![refine(HYPOTHESES, &tuple(&shape, to), to)];
        let sources = self.prover.sources(step);
        if !sources.is_empty() {
            let intro = to.spell(format!("intro {HYPOTHESES}"), format!("intros {HYPOTHESES}."));
            let split = format!("refine {}{}", tuple(&shape, to), to.spell("", "."));
            lines = [vec![intro], sources, vec![split]].concat();
        }
        let action =
            self.prover.action(step.rule, step.values.iter().map(|it| self.prover.term(it)));
        let (binders, statement) =
            (self.binders(&self.prover.choices(step)), self.statement("MoveWorks", Some(action)));
        Ok(theorem(
            &self.prover.step_name(index),
            &binders,
            &statement,
            &[lines, goals].concat(),
            to,
        ))
    }

    fn of_replies(&mut self) -> Result<String, Failure> {
        let (to, at, replies) = (self.prover.to, self.at.clone(), self.prover.plan.replies.clone());
        let shape = [all_of(replies.len(), &hole(to), to), hole(to)];
        let mut lines = vec![refine("isKnown goesOn isAnswered", &tuple(&shape, to), to)];
        for (reply, play) in replies.iter().enumerate() {
            let after = self.prover.mention_play(play, &at)?;
            self.mention_answered(&at)?;
            self.mention_safe(&after)?;
            lines.push(self.close(Purpose::Reply { reply })?);
        }
        self.mention_answered(&at)?;
        self.prover.mention_all(
            replies.iter().flat_map(|it| &it.condition).chain(&self.positions.stuck),
            &at,
        )?;
        lines.push(self.close(Purpose::Cover)?);
        Ok(theorem(
            &self.named("aboutReplies"),
            &self.binders(&[]),
            &self.statement("RepliesWork", None),
            &lines,
            to,
        ))
    }

    fn of_ends(&mut self) -> Result<String, Failure> {
        let (to, at) = (self.prover.to, self.at.clone());
        let game = self.prover.model.game;
        let (has_endings, has_exits) =
            (!game.endings.is_empty(), game.stuck != Outcome::PreviousWins);
        let unless = |is_needed, names: &str| match is_needed {
            true => hole(to),
            false => to.spell(
                format!("fun {names} => (never rfl).elim"),
                format!("(fun {names} => False_ind _ (never eq_refl))"),
            ),
        };
        let shape = tuple(&[unless(has_endings, "never"), unless(has_exits, "_ never")], to);
        let mut lines = vec![refine("isKnown", &shape, to)];
        if has_endings {
            self.mention_safe(&at)?;
            self.mention_answered(&at)?;
            lines.push(self.close(Purpose::End)?);
        }
        if has_exits {
            self.mention_safe(&at)?;
            for exit in &self.positions.exits.clone() {
                self.prover.mention_play(exit, &at)?;
            }
            lines.push(self.close(Purpose::Exit)?);
        }
        Ok(theorem(
            &self.named("aboutTheEnd"),
            &self.binders(&[]),
            &self.statement("EndsWell", None),
            &lines,
            to,
        ))
    }

    fn everywhere(&mut self, steps: &[Step]) -> String {
        let (to, plan) = (self.prover.to, self.plan());
        let count = self.prover.slots.len() + usize::from(self.prover.model.game.is_partisan());
        let at_any = |name: &str| format!("({}{})", self.named(name), " _".repeat(count));
        let moves = format!("(fun theAction {HYPOTHESES} => {})", hole(to));
        let parts = tuple(&[at_any("aboutReplies"), at_any("aboutTheEnd"), moves], to);
        let mut lines = vec![format!("refine {parts}{}", to.spell("", "."))];
        let (name, works) = (self.named("planWorks"), at_any("planWorks"));
        let (binders, statement) = (self.binders(&[]), self.statement("Works", None));
        lines.extend(self.prover.every_action(steps, &self.at));
        let spell = match self.has_arrays() {
            true => to.spell("rw [isKnown.1]", "rewrite (proj1 isKnown)"),
            false => to.spell("cases p", "destruct p"),
        };
        let proof = to.spell(format!("{spell}; exact {works}"), format!("{spell}. exact {works}."));
        let anywhere = format!(
            "(p : Position) (isKnown : {} p)",
            to.spell(format!("{plan}.InPlay"), format!("InPlay {plan}"))
        );
        [
            theorem(&name, &binders, &statement, &lines, to),
            theorem(
                &self.named("worksEverywhere"),
                &anywhere,
                &format!("Works {plan} p"),
                &[proof],
                to,
            ),
        ]
        .join("\n\n")
    }

    fn of_starts(&mut self, start: &AnyStart) -> Result<(String, Settled), Failure> {
        let (model, to, positions) = (self.prover.model, self.prover.to, self.positions.clone());
        let (game, when) = (model.game, self.prover.plan.when.clone());
        let mut slots = start.piles();
        for memory in &game.memory {
            let starts = memory.start.iter().cycle().take(memory.width());
            slots.extend(Vec::from_iter(starts.map(|start| model.at_slots(&slots).number(start))));
        }
        let (rules, turn) = (model.at_slots(&slots), Term::constructor(Player::First));
        let second_wins = in_naturals(rules.condition(&positions.theorem).with_turn(&turn));
        let mut premises = natural_params(model);
        premises.extend(when.iter().map(|it| rules.condition(it)));
        (self.prover.slots, self.prover.turn) = (slots, turn);

        let begins = Term::apply("start", start.arguments.clone());
        let both = Term::And(vec![
            claim(Winner::Second, begins.clone(), second_wins.clone(), true),
            claim(Winner::First, begins, second_wins.clone().negation(), true),
        ]);
        let statement = start.for_all(&premises, both, to);
        let holes = tuple(&[hole(to), hole(to), hole(to)], to);
        let works = self.named("worksEverywhere");
        let names = start.variables.join(" ");
        let mut lines = vec![to.spell(
            format!("intro {names}; intros; refine Plan.decides {works} {holes}"),
            format!("intros {names}; intros. apply (planDecides _ {works}); [refine {holes} | findDecision]."),
        )];
        let at = self.prover.lowering.start()?.state;
        for purpose in [Purpose::Start, Purpose::StartIsSafe, Purpose::StartIsAnswered] {
            self.prover.mention_all(game.assumptions.iter().map(|it| &it.0).chain(&when), &at)?;
            self.prover.mention(game.memory.iter().flat_map(|it| &it.start).map(Node::Num), &at)?;
            match purpose {
                Purpose::Start => self.prover.mention_all(&positions.invariant, &at)?,
                Purpose::StartIsSafe => self.mention_safe(&at)?,
                _ => self.mention_answered(&at)?,
            }
            self.prover
                .mention_all((purpose != Purpose::Start).then_some(&positions.theorem), &at)?;
            lines.push(self.prover.close(purpose, self.evaluations)?);
        }
        let conditions =
            game.assumptions.iter().map(|it| &it.0).chain(&when).chain([&positions.theorem]);
        let is_factored = conditions.flat_map(|it| Node::Cond(it).descendants()).any(factors);
        let name = self.named("whoWins");
        let proof = documented(
            "Who wins from each start.",
            &theorem(&name, "", &statement, &lines, to),
            to,
        );
        Ok((proof, Settled { name, premises, second_wins, when, is_factored }))
    }
}

fn factors(node: Node) -> bool {
    matches!(
        node,
        Node::Num(Num::Call(Function::LeastPrimeFactor | Function::PrimeFactorCount, ..))
            | Node::Cond(Cond::Test(Test::Prime | Test::PrimePower, ..))
            | Node::Set(Set::Call(Listing::Divisors, ..))
    )
}

fn theorems(script: &Script, start: &AnyStart, results: &[Settled]) -> Vec<Theorem> {
    let to = script.to;
    let begins = Term::apply("start", start.arguments.clone());
    let arity = |result: &Settled| {
        start.variables.len() * to.spell(1, 2)
            + result.premises.len()
            + usize::from(script.model.allowed.is_some())
    };
    let half = |proof: String, winner| {
        conjunct(&format!("({proof})"), usize::from(winner == Winner::First), 2, to)
    };
    let theorem = |winner| {
        let statements = results.iter().map(|result| {
            let lost = result.second_wins.clone();
            let condition = if winner == Winner::Second { lost } else { lost.negation() };
            start.for_all(&result.premises, claim(winner, begins.clone(), condition, true), to)
        });
        let proofs = results.iter().map(|result| {
            let names =
                Vec::from_iter((0..arity(result)).map(|at| format!("x{}", at + 1))).join(" ");
            format!("(fun {names} => {})", half(format!("{} {names}", result.name), winner))
        });
        let proof = format!("{}{}", to.spell("", "exact "), tuple(&Vec::from_iter(proofs), to));
        Theorem {
            name: name(winner),
            statement: super::text::conjunction(statements.collect(), to),
            proof,
        }
    };
    let mut theorems = vec![theorem(Winner::Second), theorem(Winner::First)];
    let own =
        super::own_part(script, results.iter().map(|it| it.when.as_ref())).map(|at| &results[at]);
    if let (Some(verdict), Some(result)) = (script.checked.verdict(), own)
        && !(result.is_factored
            && verdict.start.values.iter().any(|it| it.bits() > MOST_BITS_FACTORED))
    {
        let piles = verdict.start.values[..start.variables.len()].iter().map(|it| format!(" {it}"));
        let evaluated = to.spell(" (by evaluation)", " ltac:(evaluation)");
        let premises = evaluated.repeat(arity(result) - start.variables.len());
        let exactly =
            half(format!("{}{}{premises}", result.name, piles.collect::<String>()), verdict.winner);
        let proof = to.spell(
            format!("by intros; exact {exactly}.mpr{evaluated}"),
            format!("intros; apply (proj2 {exactly}); evaluation"),
        );
        theorems.push(super::given_start(script, verdict, proof));
    }
    theorems
}
