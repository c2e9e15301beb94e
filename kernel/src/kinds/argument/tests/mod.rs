//! Arguments, true and forged, against the evaluator, the referee and brute force.

mod arithmetic;
mod forgeries;
mod lemmas;
mod lowering;
mod piles;
mod proofs;
mod sizes;
mod truth;

use serde_json::{Value as Json, json};

use crate::certificate::Certificate;
use crate::{Checked, Failure, Limits};

fn frozen(name: &str) -> String {
    let path = format!("{}/../tests/frozen/0.2/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

/// A certificate, as text that can be edited.
#[derive(Clone, Debug)]
struct Draft(String);

impl Draft {
    fn frozen(name: &str) -> Draft {
        let file: Json = serde_json::from_str(&frozen(&format!("argument-{name}.json"))).unwrap();
        Draft(file.to_string())
    }

    /// The rules have `;` between their lines.
    fn new(rules: &str, for_all: &[&str], parts: Json) -> Draft {
        let rules = Vec::from_iter(rules.split("; "));
        let proof = json!({"argument": {"for-all": for_all, "parts": parts}});
        let file =
            json!({"format": "prove-certificate", "version": 1, "rules": rules, "proof": proof});
        Draft(file.to_string())
    }

    #[track_caller]
    fn with(&self, old: &str, new: &str) -> Draft {
        assert!(self.0.contains(old), "no `{old}` in {}", self.0);
        Draft(self.0.replace(old, new))
    }

    fn check_within(&self, limits: &Limits) -> Result<Checked, Failure> {
        crate::check(Certificate::read(&self.0).unwrap(), None, limits)
    }

    #[track_caller]
    fn accepted(&self) -> Checked {
        self.check_within(&Limits::default()).unwrap_or_else(|why| panic!("{why} in {}", self.0))
    }

    #[track_caller]
    fn is_rejected(&self, reason: &str) {
        match self.check_within(&Limits::default()) {
            Err(why @ Failure::Rejected(_)) => assert!(why.to_string().contains(reason), "{why}"),
            Err(why) => panic!("not a rejection: {why}"),
            Ok(checked) => panic!("{checked}"),
        }
    }

    #[track_caller]
    fn fails_at(&self, goal: &str) {
        self.is_rejected(&format!("`{goal}`: {}", crate::Flaw::DoesNotFollow));
    }
}

/// Every list of so many of these values.
fn tuples<T: Clone>(values: &[T], length: usize) -> Vec<Vec<T>> {
    (0..length).fold(vec![Vec::new()], |all, _| {
        let longer = |start: &Vec<T>| {
            Vec::from_iter(values.iter().map(|it| [&start[..], std::slice::from_ref(it)].concat()))
        };
        all.iter().flat_map(longer).collect()
    })
}
