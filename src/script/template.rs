//! Cuts named parts out of the fixed `.lean` and `.v` files.
//!
//! A line `--@ NAME` in Lean, or `(*@ NAME *)` in Coq, begins a part, which runs to the next such line.

fn marker(line: &str) -> Option<&str> {
    let name = line.strip_prefix("--@ ").or_else(|| line.strip_prefix("(*@ ")?.strip_suffix(" *)"));
    name.map(str::trim)
}

/// The parts of a file in order, each with its name. Whatever precedes the first is left out.
fn parts(file: &str) -> Vec<(&str, String)> {
    let mut parts: Vec<(&str, String)> = Vec::new();
    for line in file.lines() {
        match (marker(line), parts.last_mut()) {
            (Some(name), _) => parts.push((name, String::new())),
            (None, Some((_, text))) => *text += &format!("{line}\n"),
            (None, None) => {}
        }
    }
    parts
}

pub fn part(file: &str, name: &str) -> String {
    let found = parts(file).into_iter().find(|(other, _)| *other == name);
    found.expect("the fixed files have the parts that the emitters name").1.trim().to_string()
}

/// The parts whose name is a word of `user` or of a later part that is needed: the functions that
/// a script calls, so that its statement holds no others. The files are read one after the other.
pub fn needed_parts(files: &[&str], user: &str) -> Vec<String> {
    let mut needed: Vec<String> = Vec::new();
    for (name, text) in files.iter().flat_map(|file| parts(file)).rev() {
        if mentions(user, name) || needed.iter().any(|later| mentions(later, name)) {
            needed.insert(0, text.trim().to_string());
        }
    }
    needed
}

pub fn mentions(text: &str, name: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}
