//! What `docs/compatibility.md` promises, and what an installed program offers besides answers.

mod colour;
mod completions;
mod destination;
mod frozen;
mod help;
mod library;
mod library_use;
mod names;
mod octal_codes;
mod schema;
mod shell;
