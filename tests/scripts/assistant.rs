//! Getting a script from `prove`, and the verdict of an assistant on it.

use crate::common::{Run, Scratch, prove_with_input, run};

const LEAN_AXIOMS: [&str; 3] = ["propext", "Quot.sound", "Classical.choice"];

/// Ways to get a theorem past the kernel.
const FORBIDDEN: [&str; 13] = [
    "sorry",
    "admit",
    "Admitted",
    "native_decide",
    "ofReduceBool",
    "native_compute",
    "axiom",
    "Axiom",
    "Parameter",
    "unsafe",
    "implemented_by",
    "skipKernelTC",
    "bypass_check",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assistant {
    Lean,
    Coq,
}

impl Assistant {
    pub fn spell<T>(self, lean: T, coq: T) -> T {
        match self {
            Assistant::Lean => lean,
            Assistant::Coq => coq,
        }
    }

    /// With `-` among the arguments, `rules` is the game.
    pub fn emit(self, args: &[&str], rules: &str) -> Run {
        prove_with_input(&[args, &["--emit", self.spell("lean", "coq")]].concat(), rules)
    }

    #[track_caller]
    pub fn script(self, rules: &str) -> String {
        self.emit(&["-"], rules).success().to_string()
    }

    pub fn check(self, script: &str) -> Run {
        let scratch = Scratch::new();
        let file = scratch.file(self.spell("proof.lean", "proof.v"), script);
        run(self.spell("lean", "coqc"), &[&file], &[])
    }

    /// The script must check, and ask what its conclusions rest on.
    #[track_caller]
    pub fn accepts(self, script: &str) {
        let asked = self.checks(script);
        for theorem in ["win_lose_exclusive", "claims_hold"] {
            assert!(asked.iter().any(|name| name.trim_end_matches('.') == theorem), "{asked:?}");
        }
    }

    /// The text must check, and print nothing but the allowed axioms of the theorems that are returned.
    #[track_caller]
    pub fn checks(self, script: &str) -> Vec<&str> {
        let mut words = script.split(|c: char| !c.is_alphanumeric() && c != '_');
        assert_eq!(words.find(|word| FORBIDDEN.contains(word)), None);
        let question = self.spell("#print axioms ", "Print Assumptions ");
        let asked: Vec<&str> =
            script.lines().filter_map(|line| line.strip_prefix(question)).collect();
        let run = self.check(script);
        // Lean breaks a long list after its commas.
        let answers = run.success().replace(",\n", ",");
        assert_eq!(run.stderr, "", "{run}");
        assert_eq!(answers.lines().count(), asked.len(), "{run}");
        assert!(answers.lines().all(|answer| self.allows(answer)), "{run}");
        asked
    }

    fn allows(self, answer: &str) -> bool {
        match (self, answer.split_once("' depends on axioms: [")) {
            (Assistant::Lean, Some((_, axioms))) => {
                let mut axioms = axioms.trim_end_matches(']').split(',');
                axioms.all(|axiom| LEAN_AXIOMS.contains(&axiom.trim()))
            }
            (Assistant::Lean, None) => answer.ends_with("' does not depend on any axioms"),
            (Assistant::Coq, _) => answer == "Closed under the global context",
        }
    }
}
