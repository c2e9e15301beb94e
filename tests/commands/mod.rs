//! The commands, through the real programs.

mod cli;
mod console;
mod play;
mod saved_files;
mod searches;
mod table;
