//! The numbered declarations of a proof. Each is written once, and only if it is used.

use std::collections::HashSet;

use indexmap::IndexMap;

#[derive(Default)]
pub struct Declarations {
    /// By the text after the name.
    all: IndexMap<String, Declaration>,
    /// The cost of all, used or not.
    pub spent: usize,
}

struct Declaration {
    keyword: &'static str,
    name: String,
}

impl Declarations {
    /// Returns its name, which begins with the `stem`. The cost is in lookups by the kernel.
    pub fn add(&mut self, keyword: &'static str, stem: &str, text: String, cost: usize) -> String {
        let name = format!("{stem}{}", self.all.len());
        let entry = self.all.entry(text).or_insert_with(|| {
            self.spent += cost;
            Declaration { keyword, name }
        });
        entry.name.clone()
    }

    /// Those that a text needs, in order.
    pub fn needed_by(&self, user: &str) -> Vec<String> {
        fn words(text: &str) -> impl Iterator<Item = &str> {
            text.split(|character: char| !character.is_alphanumeric())
        }
        let (mut mentioned, mut needed) = (HashSet::<&str>::from_iter(words(user)), Vec::new());
        for (text, Declaration { keyword, name }) in self.all.iter().rev() {
            if mentioned.contains(&**name) {
                mentioned.extend(words(text));
                needed.push(format!("{keyword} {name} {text}"));
            }
        }
        needed.reverse();
        needed
    }
}
