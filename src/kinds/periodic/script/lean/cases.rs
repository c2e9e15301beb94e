//! The case table as Lean data, around which `cases.lean` builds the proof.

use std::collections::BTreeSet;

use kernel::kinds::periodic::certificate::Sizes;
use kernel::{Label, Player};

use crate::kinds::periodic::script::cases::{CaseTable, SafeClass, StartRow};
use crate::script::Assistant::Lean;
use crate::script::model::{Model, Sort};
use crate::script::template::part;
use crate::script::theorems::aim;

const CASES: &str = include_str!("cases.lean");

pub fn proof(model: &Model, table: &CaseTable) -> String {
    let writer = Writer { model, table };
    let kinds: String = writer.classes().map(|class| format!(" | {}", class.name)).collect();
    let pattern = writer.pattern();
    let closed = writer.classes().map(|SafeClass { name, .. }| {
        format!("theorem closed_{name} : Closed .{name} := by rintro {pattern} <;> arithmetic\n")
    });
    let starts = table.starts.iter().map(|row| format!("\n  {}", writer.start(row)));
    [
        format!(
            "/-- The kinds of position that the strategy leaves to the opponent. -/\n\
             inductive Kind : Type where\n {kinds}"
        ),
        writer.by_kind("def Kind.Holds (p : Position) : Kind → Prop", |class| {
            class.condition.text(Lean)
        }),
        writer.by_kind("def Kind.aim : Kind → Goal", |class| aim(class.goal, Lean)),
        writer.by_kind("def Kind.rank : Kind → Nat", |class| class.rank.to_string()),
        part(CASES, "answers"),
        writer.by_kind(
            "/-- From each kind: every move of the opponent, and the answer to it. -/\n\
             def caseTable : Kind → List (Action × List Answer)",
            |class| writer.rows(class),
        ),
        format!(
            "/-- For each start: the goal, and how the player who has it begins. -/\n\
             def startTable : List (Sizes × Goal × Beginning) := [{}]",
            starts.collect::<Vec<_>>().join(",")
        ),
        part(CASES, "meaning").replace("THE_LEMMAS", &writer.lemmas()),
        closed.collect::<String>()
            + &writer.by_kind("theorem all_closed : ∀ k, Closed k", |class| {
                format!("closed_{}", class.name)
            }),
        part(CASES, "conclusion"),
    ]
    .join("\n\n")
}

struct Writer<'a> {
    model: &'a Model<'a>,
    table: &'a CaseTable,
}

impl Writer<'_> {
    fn classes(&self) -> impl Iterator<Item = &SafeClass> {
        let mut classes = Vec::from_iter(&self.table.classes);
        classes.sort_by_key(|class| &class.name);
        classes.into_iter()
    }

    fn by_kind(&self, head: &str, body: impl Fn(&SafeClass) -> String) -> String {
        let arms = self.classes().map(|class| format!("\n  | .{} => {}", class.name, body(class)));
        match self.table.classes.is_empty() {
            true => format!("{head} := nofun"),
            false => head.to_string() + &arms.collect::<String>(),
        }
    }

    fn rows(&self, class: &SafeClass) -> String {
        let rows = class.rows.iter().map(|row| {
            let ends = (row.ends_before_reply, row.ends_after_reply);
            let answers = self.answers(row.reply.as_ref(), &row.targets, ends);
            format!("\n    ({}, {answers})", self.model.action(&row.action).text(Lean))
        });
        format!("[{}]", rows.collect::<Vec<_>>().join(","))
    }

    fn answers(
        &self,
        label: Option<&Label>,
        targets: &BTreeSet<usize>,
        (ends_before, ends_after): (bool, bool),
    ) -> String {
        let mut answers = Vec::new();
        if let Some(action) = label.map(|label| self.model.action(label).argument(Lean)) {
            answers.extend(self.kinds(targets).map(|kind| format!(".reply {action} {kind}")));
            answers.extend(ends_after.then(|| format!(".finish {action}")));
        }
        answers.extend(ends_before.then(|| ".gameOver".to_string()));
        format!("[{}]", answers.join(", "))
    }

    fn kinds(&self, targets: &BTreeSet<usize>) -> impl Iterator<Item = String> {
        targets.iter().map(|target| format!(".{}", self.table.classes[*target].name))
    }

    fn start(&self, row: &StartRow) -> String {
        let sizes = match row.sizes {
            Sizes::Only(size) => format!(".only {size}"),
            Sizes::Residue { residue, from } => {
                format!(".residue {residue} {} {from}", self.table.period)
            }
        };
        let ends = (row.ends_before_opening, row.ends_when_left);
        let beginning = match row.player {
            Player::First => {
                format!(".opening {}", self.answers(row.opening.as_ref(), &row.targets, ends))
            }
            Player::Second => {
                format!(".waiting [{}]", Vec::from_iter(self.kinds(&row.targets)).join(", "))
            }
        };
        format!("({sizes}, {}, {beginning})", aim(row.goal, Lean))
    }

    /// What else the tactic must unfold in this game.
    fn lemmas(&self) -> String {
        let allowed = self.model.allowed.iter().map(|_| "Allowed".to_string());
        let with_values = self.model.actions.iter().filter(|action| !action.variables.is_empty());
        let actions = with_values.map(|action| format!("Action.{}.injEq", action.name));
        Vec::from_iter(["Asked".to_string()].into_iter().chain(allowed).chain(actions)).join(", ")
    }

    /// Takes a position apart, with a case for each player if the turn matters.
    fn pattern(&self) -> String {
        let fields = self.model.fields.iter();
        let fields = fields.map(|field| if field.sort == Sort::Player { "_ | _" } else { "_" });
        format!("⟨{}⟩", fields.collect::<Vec<_>>().join(", "))
    }
}
