//! The definitions that a direct proof makes for one game, as text for either assistant.

use super::Induction;
use crate::script::definitions::documented;
use crate::script::model::Model;
use crate::script::template::part;
use crate::script::term::{Assistant, Term};

const LINE_WIDTH: usize = 100;

impl Induction {
    /// The whole proof. `cases` proves that `EachPosition` and `EachAction` leave nothing out.
    pub fn blocks(
        &self,
        model: &Model,
        file: &str,
        tactic: String,
        cases: String,
        to: Assistant,
    ) -> Vec<String> {
        let advance = if self.complete { "every move advances" } else { "some moves advance" };
        let stuck = if self.simplest.is_some() { "stuck may not lose" } else { "stuck loses" };
        let exact = self.theorems.iter().any(|theorem| theorem.exact).then_some("exactly");
        let argument =
            ["argument", advance, stuck, "induction", "whenever"].into_iter().chain(exact);
        let mut blocks = vec![part(file, "order")];
        blocks.extend(self.strategy(model, to).iter().map(|text| wrapped(text)));
        blocks.push(part(file, "terms"));
        blocks.extend(self.obligations(model, to).iter().map(|text| wrapped(text)));
        blocks.extend([tactic, cases]);
        blocks.extend(argument.map(|name| part(file, name)));
        blocks
    }

    /// What the tactic must open, beside the definitions that every such proof has.
    pub fn own_names(&self, model: &Model) -> Vec<String> {
        let allowed = model.allowed.iter().map(|_| "Allowed".to_string());
        let simplest = self.simplest.iter().map(|_| "simplestMoves".to_string());
        let ranks = (1..=self.ranks.len()).map(rank_name);
        ["theReplies".to_string()].into_iter().chain(simplest).chain(ranks).chain(allowed).collect()
    }

    fn strategy(&self, model: &Model, to: Assistant) -> Vec<String> {
        let by_parts = |comment, name: &str, sort, body, otherwise| {
            documented(comment, &self.by_parts(model, name, sort, body, otherwise, to), to)
        };
        let actions = to.spell("List Action", "list Action");
        let mut blocks = vec![
            by_parts("The positions that play keeps to.", "InPlay", "Prop", &self.in_play, "False"),
            by_parts("The positions that are safe to leave.", "Safe", "Prop", &self.safe, "False"),
            by_parts(
                "What to play at any other position.",
                "theReplies",
                actions,
                &self.replies,
                "[]",
            ),
        ];
        blocks.extend(self.simplest.iter().map(|moves| {
            by_parts(
                "If any action is legal, one of these is.",
                "simplestMoves",
                actions,
                moves,
                "[]",
            )
        }));
        for (index, rank) in self.ranks.iter().enumerate() {
            let comment = if index == 0 { "A measure that falls." } else { "It breaks ties." };
            blocks.push(by_parts(comment, &rank_name(index + 1), to.spell("Int", "Z"), rank, "0"));
        }
        let nested = |last: &str, step: &dyn Fn(usize, Term) -> Term| {
            (1..=self.ranks.len())
                .rfold(Term::apply(last, []), |rest, part| step(part, rest))
                .text(to)
        };
        let closer = nested("Never", &|part, rest| {
            Term::apply("Lower", [Term::apply(&rank_name(part), []), rest])
        });
        blocks.push(match to {
            Assistant::Lean => format!(
                "def Closer : Position → Position → Prop := {closer}\n\
                 theorem closer_ends : WellFounded Closer := {}",
                nested("Never.ends", &|_, rest| Term::apply("Lower.ends", [rest]))
            ),
            Assistant::Coq => format!(
                "Definition Closer := {closer}.\n\
                 Definition closerEnds : well_founded Closer := {}.",
                nested("neverEnds", &|_, rest| Term::apply("lowerEnds _ _", [rest]))
            ),
        });
        blocks
    }

    fn obligations(&self, model: &Model, to: Assistant) -> Vec<String> {
        let define = |comment, head: &str, body: String| {
            let (keyword, end) = to.spell(("def", ""), ("Definition", "."));
            documented(comment, &format!("{keyword} {head} : Prop :=\n  {body}{end}"), to)
        };
        let (and, arrow) = to.spell(("∧", "→"), ("/\\", "->"));
        let progress = if self.complete { String::new() } else { format!(" {and} Advances p a") };
        let (about_moving, can_move) = match self.simplest {
            Some(_) => ("The player to move is not stuck.", "AnyOf (Legal p) (simplestMoves p)"),
            None => ("Being stuck loses, so it needs no case of its own.", "True"),
        };
        let each = |cases: Vec<(Vec<Term>, String)>| {
            let cases = cases.iter().map(|(terms, case)| for_all(terms, case, to));
            cases.reduce(|all, case| format!("{all} {and}\n  {case}")).unwrap_or("True".to_string())
        };
        let positions = self.modes.iter().map(|(slots, turn)| {
            let position = pattern(model, slots, Term::constructor(turn), to);
            (slots.clone(), to.spell(position.clone(), format!("({position})")))
        });
        vec![
            define(
                "A winning action.",
                "Good (p : Position) (a : Action)",
                format!("Legal p a {and} Safe (after p a){progress}"),
            ),
            define(about_moving, "CanMove (p : Position)", can_move.to_string()),
            define(
                "C holds of the positions of each form.",
                &format!("EachPosition (C : Position {arrow} Prop)"),
                each(positions.collect()),
            ),
            define(
                "C holds of the actions of each form.",
                &format!("EachAction (C : Action {arrow} Prop)"),
                each(self.action_cases(model, to)),
            ),
        ]
    }

    /// Each action with every value of its indices, and its arguments.
    fn action_cases(&self, model: &Model, to: Assistant) -> Vec<(Vec<Term>, String)> {
        let mut cases = Vec::new();
        for (action, indices) in model.actions.iter().zip(&self.indices) {
            let mut rows = vec![Vec::new()];
            for name in &action.variables {
                let values = match indices.iter().find(|(index, _)| index == name) {
                    Some((_, (low, high))) => (*low..=*high).map(Term::number).collect(),
                    None => vec![Term::Variable(name.clone())],
                };
                let longer = |row: &Vec<Term>| {
                    Vec::from_iter(
                        values.iter().map(|it| [&row[..], std::slice::from_ref(it)].concat()),
                    )
                };
                rows = rows.iter().flat_map(longer).collect();
            }
            let text =
                |row: &Vec<Term>| Term::Construct(action.name.clone(), row.clone()).argument(to);
            cases.extend(rows.iter().map(|row| (row.clone(), text(row))));
        }
        cases
    }

    /// A function of the numbers in a position. `otherwise` serves if a list has the wrong length.
    fn by_parts(
        &self,
        model: &Model,
        name: &str,
        sort: &str,
        body: &Term,
        otherwise: &str,
        to: Assistant,
    ) -> String {
        let pattern = pattern(model, &self.slots, Term::Variable("turn".to_string()), to);
        let mut arms =
            format!("\n  | {pattern} => {}", body.text(to).replace(" else if ", "\n    else if "));
        if model.game.variables().any(|variable| variable.indices.is_some()) {
            arms += &format!("\n  | _ => {otherwise}");
        }
        match to {
            Assistant::Lean => format!("def {name} : Position → {sort}{arms}"),
            Assistant::Coq => {
                format!(
                    "Definition {name} (p : Position) : {sort} :=\n  match p with{arms}\n  end."
                )
            }
        }
    }
}

fn rank_name(part: usize) -> String {
    format!("theMeasure{part}")
}

/// The position with these slots, in a form that is also a pattern.
fn pattern(model: &Model, slots: &[Term], turn: Term, to: Assistant) -> String {
    let variables = model.at_slots(slots).variables.into_iter().map(|(_, term)| term);
    let fields = Vec::from_iter(variables.chain([turn]).take(model.fields.len()));
    match to {
        Assistant::Lean => {
            format!("⟨{}⟩", Vec::from_iter(fields.iter().map(|it| it.text(to))).join(", "))
        }
        Assistant::Coq => Term::apply("Build_Position", fields).text(to),
    }
}

/// That `C` holds of the case, whatever the variables among these terms are.
fn for_all(terms: &[Term], case: &str, to: Assistant) -> String {
    let variables = terms.iter().filter(|term| matches!(term, Term::Variable(_)));
    match Vec::from_iter(variables.map(|term| term.text(to))).join(" ") {
        names if names.is_empty() => format!("C {case}"),
        names => format!("({} {names}, C {case})", to.spell("∀", "forall")),
    }
}

/// Breaks long lines at spaces.
fn wrapped(text: &str) -> String {
    let mut result = String::new();
    for line in text.lines() {
        let mut width = 0;
        for word in line.split_inclusive(' ') {
            if width + word.chars().count() > LINE_WIDTH {
                result = result.trim_end().to_string() + "\n      ";
                width = 6;
            }
            result += word;
            width += word.chars().count();
        }
        result.push('\n');
    }
    result.trim_end().to_string()
}
