//! Where a command's output goes, and which files it must leave alone.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use laststone::Error;
use same_file::Handle;

use super::meter::Aside;
use super::save::{Spool, write_file};
use crate::console;

/// The extensions of the files that people write by hand.
const HAND_WRITTEN: [&str; 2] = ["game", "strategy"];

#[derive(Args)]
pub struct Destination {
    /// Write to FILE, whose extension chooses the format unless a flag does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let -o replace a .game or .strategy file that holds something else
    #[arg(long, requires = "output")]
    force: bool,
}

impl Destination {
    /// The path, unless the output goes to standard output.
    pub fn file(&self) -> Option<&Path> {
        let is_standard = |path| console::is_standard(path) || path == Path::new("/dev/stdout");
        self.output.as_deref().filter(|path| !is_standard(path))
    }

    /// The file's extension, in lower case.
    pub fn extension(&self) -> Option<String> {
        extension(self.file()?)
    }

    /// Fails if the output would replace this input, be it named or redirected.
    pub fn spare(&self, input: Option<&Path>) -> Result<(), Error> {
        let (Some(output), Some(input)) = (self.file(), input) else { return Ok(()) };
        // To open a pipe would wait for its other end.
        let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let input = if console::is_standard(input) { Handle::stdin().ok() } else { file(input) };
        if input.is_some() && input == file(output) {
            let message = format!("{} is the input, and would be lost", output.display());
            return Err(Error::new(message).with_help("give -o another name"));
        }
        Ok(())
    }

    pub fn write(&self, text: &str) -> Result<(), Error> {
        let Some(path) = self.file() else { return console::print(text) };
        if self.is_guarded(path) && !fs::read(path).is_ok_and(|held| held == text.as_bytes()) {
            return Err(would_lose(path));
        }
        write_file(path, text.as_bytes()).map_err(|why| cannot_write(path, &why))
    }

    /// For output that is written as it is found. A file changes only when `close` is called.
    pub fn open(&self) -> Result<Sink<'_>, Error> {
        let Some(path) = self.file() else { return Ok(Sink::Standard(Aside(io::stdout()))) };
        if self.is_guarded(path) {
            return Err(would_lose(path));
        }
        Ok(Sink::File(path, Spool::open(path).map_err(|why| cannot_write(path, &why))?))
    }

    /// Whether the file may hold a person's work, by its name or by the name that it links to.
    fn is_guarded(&self, path: &Path) -> bool {
        let is_hand_written =
            |path: &Path| extension(path).is_some_and(|it| HAND_WRITTEN.contains(&it.as_str()));
        !self.force
            && path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && (is_hand_written(path) || path.canonicalize().is_ok_and(|it| is_hand_written(&it)))
    }
}

pub enum Sink<'a> {
    Standard(Aside<io::Stdout>),
    File(&'a Path, Spool),
}

impl Sink<'_> {
    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Sink::Standard(output) => output,
            Sink::File(_, spool) => &mut spool.file,
        }
    }

    /// Ends the output, given how the writing went.
    pub fn close(mut self, written: io::Result<()>) -> Result<(), Error> {
        let written = written.and_then(|()| self.writer().flush());
        match self {
            Sink::Standard(_) => console::delivered(written),
            Sink::File(path, spool) => {
                written.and_then(|()| spool.save()).map_err(|why| cannot_write(path, &why))
            }
        }
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

fn would_lose(path: &Path) -> Error {
    let message = format!("{} holds something else, which would be lost", path.display());
    Error::new(message).with_help("give -o another name, or add --force to replace it")
}

fn cannot_write(path: &Path, why: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {why}", path.display()))
}
