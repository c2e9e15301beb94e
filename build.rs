//! Lists the gallery's games for `prove examples`, so that none can be forgotten.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // The standalone checker takes nothing from here.
    if env::var_os("CARGO_FEATURE_SOLVER").is_none() {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    println!("cargo::rerun-if-changed=proofs");
    let mut names = Vec::new();
    for entry in fs::read_dir("proofs")? {
        let entry = entry?;
        if entry.path().join("rules.game").is_file() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    let examples: Vec<_> = names.iter().map(|name| format!("example!({name:?})")).collect();
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&folder).join("examples.rs"), format!("&[{}]", examples.join(", ")))
}
