//! The declarations that state one game's rules, as text for either assistant.

use kernel::Player;
use kernel::term::Typed;

use super::model::{Action, Model, Sort};
use super::names::{Role, comment_text};
use super::term::{Assistant, Term};
use super::translate::turn_is;

/// In Coq, the section in which params are free.
pub const SECTION: &str = "ForAllParams";

impl Model<'_> {
    /// `Position`, `Action`, `Legal`, `after`, `ending`, `stuck`, `start` and perhaps `Allowed`.
    pub fn definitions(&self, to: Assistant) -> String {
        let position = "(p : Position)";
        let about = match self.has_heaps() {
            true => {
                "A position, with a player about to move. Heaps go largest first, and none is empty."
            }
            false => "A position, with a player about to move.",
        };
        let mut blocks = vec![
            documented(about, &self.position_type(to), to),
            documented("What a player may try to do.", &self.action_type(to), to),
            documented(
                "When an action is legal. None may leave a pile below 0.",
                &self.by_action("Legal", "Prop", to, true, |action| &action.legal),
                to,
            ),
            documented(
                "The position that an action leaves.",
                &self.by_action("after", "Position", to, false, |action| &action.after),
                to,
            ),
            documented(
                "The result, if a rule ends the game here before any move.",
                &definition(
                    "ending",
                    position,
                    to.spell("Option Result", "option Result"),
                    &self.ending,
                    to,
                ),
                to,
            ),
            documented(
                "The result if the player to move has no legal action.",
                &definition("stuck", position, "Result", &self.stuck, to),
                to,
            ),
            documented(
                "The position at the start.",
                &definition("start", &self.pile_binders(to), "Position", &self.start, to),
                to,
            ),
        ];
        blocks.extend(self.game.has_scores().then(|| {
            let text = self.by_action("gain", sort(Sort::Integer, to), to, false, |it| &it.gain);
            documented("The points that an action earns. They alone decide the game.", &text, to)
        }));
        blocks.extend(self.allowed.iter().map(|allowed| {
            let text = definition("Allowed", &self.pile_binders(to), "Prop", allowed, to);
            documented("The starts that are asked about.", &text, to)
        }));
        self.params(to).into_iter().chain(blocks).collect::<Vec<_>>().join("\n\n")
    }

    /// The params that are left free, and then those that are defined from them.
    fn params(&self, to: Assistant) -> Vec<String> {
        if self.free.is_empty() {
            return Vec::new();
        }
        let names = Vec::from_iter(self.free.iter().map(|name| self.names.of(Role::Param, name)));
        let (spaced, fields) = (names.join(" "), names.join(" : Z; "));
        let class = to.spell(
            format!("class Params where\n  ({spaced} : Int)\nexport Params ({spaced})\nvariable [Params]"),
            format!("Class Params := {{ {fields} : Z }}.\nSection {SECTION}.\nContext {{theParams : Params}}."),
        );
        let defined = self.defined_params().map(|param| {
            let (rules, params) = (self.at_position(), &self.game.params);
            let (kind, body) = match param.definition.clone() {
                Typed::Num(it) => (Sort::Integer, rules.number(&it.bound(params))),
                Typed::Set(it) => (Sort::List, rules.list(&it.bound(params))),
                Typed::Cond(_) => unreachable!("a param is a number or a set"),
            };
            definition(&self.names.of(Role::Param, &param.name), "", sort(kind, to), &body, to)
        });
        let about = "All that follows is for every value of these params.";
        [documented(about, &class, to)].into_iter().chain(defined).collect()
    }

    /// `candidates p` holds every legal action. Only the proof needs it.
    pub fn candidates(&self, to: Assistant) -> String {
        let lists =
            Term::Append(self.actions.iter().map(|action| action.candidates.clone()).collect());
        definition(
            "candidates",
            "(p : Position)",
            to.spell("List Action", "list Action"),
            &lists,
            to,
        )
    }

    /// All the numbers of the position `p` as one list.
    pub fn numbers(&self) -> Term {
        let lists = self.fields.iter().map(|field| match (field.sort, field.name.clone()) {
            (Sort::List, name) => Term::Field(name),
            (Sort::Integer, name) => Term::List(vec![Term::Field(name)]),
            (Sort::Player, _) => {
                Term::List(vec![turn_is(Player::First).choose(Term::number(1), Term::number(0))])
            }
        });
        Term::Append(lists.collect())
    }

    /// `(n : Nat)`: the arguments of `start`.
    fn pile_binders(&self, to: Assistant) -> String {
        let binders = self.piles().iter().map(|pile| {
            let natural = to == Assistant::Lean && pile.sort == Sort::Integer;
            format!("({} : {})", pile.name, if natural { "Nat" } else { sort(pile.sort, to) })
        });
        binders.collect::<Vec<_>>().join(" ")
    }

    fn position_type(&self, to: Assistant) -> String {
        let fields =
            self.fields.iter().map(|field| format!("  {} : {}", field.name, sort(field.sort, to)));
        let fields: Vec<String> = fields.collect();
        match to {
            Assistant::Lean => format!("structure Position where\n{}", fields.join("\n")),
            Assistant::Coq => format!("Record Position := {{\n{}\n}}.", fields.join(";\n")),
        }
    }

    fn action_type(&self, to: Assistant) -> String {
        let constructors = self.actions.iter().map(|action| match action.variables.join(" ") {
            variables if variables.is_empty() => format!("\n  | {}", action.name),
            variables => {
                format!("\n  | {} ({variables} : {})", action.name, sort(Sort::Integer, to))
            }
        });
        let constructors: String = constructors.collect();
        match to {
            Assistant::Lean => format!("inductive Action : Type where{constructors}"),
            Assistant::Coq => format!("Inductive Action : Set :={constructors}."),
        }
    }

    fn by_action(
        &self,
        name: &str,
        sort: &str,
        to: Assistant,
        quote: bool,
        body: impl Fn(&Action) -> &Term,
    ) -> String {
        let arms = self.actions.iter().map(|action| {
            let variables = action.variables.iter().cloned().map(Term::Variable).collect();
            let pattern = Term::Construct(action.name.clone(), variables).text(to);
            let source = comment_text(&action.source, to);
            let source = to.spell(format!("\n  -- {source}"), format!("\n  (* {source} *)"));
            format!(
                "{}\n  | {pattern} => {}",
                if quote { &source } else { "" },
                body(action).text(to)
            )
        });
        by_action(name, "(p : Position)", sort, &arms.collect::<String>(), to)
    }
}

/// Defines a function by cases on an action.
pub fn by_action(name: &str, binder: &str, sort: &str, arms: &str, to: Assistant) -> String {
    match to {
        Assistant::Lean if arms.is_empty() => {
            format!("def {name} {binder} : Action → {sort} := nofun")
        }
        Assistant::Lean => format!("def {name} {binder} : Action → {sort}{arms}"),
        Assistant::Coq => format!(
            "Definition {name} {binder} (theAction : Action) : {sort} :=\n  match theAction with{arms}\n  end."
        ),
    }
}

fn sort(sort: Sort, to: Assistant) -> &'static str {
    match sort {
        Sort::Integer => to.spell("Int", "Z"),
        Sort::List => to.spell("List Int", "list Z"),
        Sort::Player => "Player",
    }
}

pub fn definition(name: &str, binders: &str, sort: &str, body: &Term, to: Assistant) -> String {
    let (keyword, end) = to.spell(("def", ""), ("Definition", "."));
    format!("{keyword} {name} {binders} : {sort} :=\n  {}{end}", body.text(to))
}

pub fn documented(comment: &str, declaration: &str, to: Assistant) -> String {
    let (open, close) = to.spell(("/--", "-/"), ("(**", "*)"));
    format!("{open} {} {close}\n{declaration}", comment_text(comment, to))
}
