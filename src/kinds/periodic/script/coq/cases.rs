//! The proof that follows the case table, with a lemma for each row.

use std::collections::BTreeSet;

use kernel::certificate::Goal;
use kernel::kinds::periodic::Facts;
use kernel::{Label, Player};

use super::{asked, of_size, pile_of, shape, unfold_rules};
use crate::kinds::periodic::script::cases::{CaseTable, SafeClass, StartRow, sizes_condition};
use crate::kinds::periodic::script::sizes::AboutSizes;
use crate::script::coq::{joined, with_given_start};
use crate::script::model::Model;
use crate::script::template::part;
use crate::script::term::Assistant::Coq;
use crate::script::term::Term;
use crate::script::theorems::{aim, result};
use crate::script::{Argument, Script};

pub const CASES: &str = include_str!("cases.v");

struct Writer<'a> {
    model: &'a Model<'a>,
    table: &'a CaseTable,
    names: Vec<String>,
}

pub fn argument(
    script: &Script,
    theorems: &[AboutSizes],
    table: &CaseTable,
    facts: &Facts,
) -> Argument {
    let model = &script.model;
    let names = table.classes.iter().map(|class| format!("Class{}", class.name)).collect();
    let writer = Writer { model, table, names };
    let classes = || writer.names.iter().zip(&table.classes);
    let mut blocks =
        vec![pile_of(model), part(CASES, "classes"), "(** The classes. *)".to_string()];
    blocks.extend(classes().map(|(name, class)| {
        let (aim, rank, condition) = (aim(class.goal, Coq), class.rank, class.condition.text(Coq));
        format!("Definition {name} := safeClass {aim} {rank} (fun p => {condition}).")
    }));
    blocks.extend([
        format!("Definition theClasses : list SafeClass := [{}].", writer.names.join("; ")),
        unfold_rules(model, &writer.names),
        part(CASES, "tactics"),
    ]);
    blocks.extend(classes().map(|(name, class)| writer.rows(name, class)));
    let closed = writer.names.iter().map(|name| format!("apply (Forall_cons _ {name}_closed). "));
    blocks.extend([
        format!(
            "Lemma tableIsClosed : Forall (Closed theClasses) theClasses.\n\
             Proof. {}apply Forall_nil. Qed.",
            closed.collect::<String>()
        ),
        part(CASES, "sizes"),
        "(** How play begins, from each kind of start. *)".to_string(),
    ]);
    blocks.extend(table.starts.iter().enumerate().map(|(index, row)| writer.opening(index, row)));
    blocks.push(writer.all_openings());

    let tactic = |theorem: &AboutSizes| {
        format!(
            "byOpenings ({} _ _ _ _ _ theOpenings {} {}) {} {}",
            shape(theorem),
            result(theorem.winner, Coq),
            of_size(model, |size| theorem.condition(size)),
            facts.window.threshold,
            facts.window.period
        )
    };
    let theorems = theorems.iter().map(|about| about.theorem(model, Coq, tactic(about))).collect();
    let theorems = with_given_start(script, "startByOpenings theOpenings", theorems);
    Argument { proof: blocks, theorems, ..Argument::default() }
}

impl Writer<'_> {
    fn targets(&self, targets: &BTreeSet<usize>) -> String {
        format!("[{}]", joined(targets.iter().map(|class| self.names[*class].clone()), "; ", ""))
    }

    fn reply(&self, label: &Option<Label>) -> String {
        match label {
            Some(label) => format!("(Some {})", self.model.action(label).argument(Coq)),
            None => "None".to_string(),
        }
    }

    fn rows(&self, name: &str, class: &SafeClass) -> String {
        let mut text = format!(
            "(** From {}: the opponent's move, the reply, and where it leads. *)\n",
            class.name
        );
        let (mut actions, mut uses) = (Vec::new(), String::new());
        for (number, row) in (1..).zip(&class.rows) {
            let action = self.model.action(&row.action);
            text += &format!(
                "Lemma {name}_row{number} : Row {name} {} {} {}. Proof. byCases. Qed.\n",
                action.argument(Coq),
                self.reply(&row.reply),
                self.targets(&row.targets)
            );
            actions.push(action);
            uses += &format!("  byRow {name}_row{number}.\n");
        }
        text + &format!(
            "Lemma {name}_moves : OnlyMoves {name} {}. Proof. byCases. Qed.\n\
             Lemma {name}_closed : Closed theClasses {name}.\n\
             Proof.\n  eexists. split; [exact {name}_moves|].\n{uses}  apply Forall_nil.\nQed.",
            Term::List(actions).text(Coq)
        )
    }

    fn sizes(&self, row: &StartRow, size: &Term) -> Term {
        sizes_condition(row.sizes, self.table.period, size)
    }

    fn opening(&self, index: usize, row: &StartRow) -> String {
        let name = &self.model.fields[0].name;
        let size = Term::Variable(name.clone());
        let allowed = self.model.allowed.iter().map(|_| Term::apply("Allowed", [size.clone()]));
        let condition = Term::And(allowed.chain([self.sizes(row, &size)]).collect());
        let (aim, targets) = (aim(row.goal, Coq), self.targets(&row.targets));
        let (who, how) = match row.player {
            Player::First => {
                ("Next", format!("byPlaying _ tableIsClosed {aim} {}", self.reply(&row.opening)))
            }
            Player::Second => ("Previous", format!("byLeaving _ tableIsClosed {aim}")),
        };
        format!(
            "Lemma Opening{} : forall {name}, {} -> {who}Reaches {aim} (start {name}).\n\
             Proof. byOpening ({how} {targets}). Qed.",
            index + 1,
            condition.text(Coq)
        )
    }

    /// Gathers the openings by player and aim.
    fn all_openings(&self) -> String {
        let (mut conditions, mut steps) = (vec![asked(self.model)], String::new());
        for goal in [Goal::Win, Goal::NotLose] {
            for player in [Player::First, Player::Second] {
                let rows = (1..).zip(&self.table.starts);
                let rows: Vec<_> =
                    rows.filter(|(_, row)| row.goal == goal && row.player == player).collect();
                conditions.push(of_size(self.model, |size| {
                    Term::Or(rows.iter().map(|(_, row)| self.sizes(row, size)).collect())
                }));
                let uses = rows.iter().map(|(number, _)| format!("useOpening Opening{number}."));
                steps += &format!("  - {}\n", joined(uses, " ", "intros []."));
            }
        }
        format!(
            "Lemma theOpenings : Openings\n  {}.\n\
             Proof.\n  intros x Asked. split; [|split; [|split]].\n{steps}Qed.",
            conditions.join("\n  ")
        )
    }
}
