//! Lines to and from the person who plays, who may be a pipe.

use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};

use laststone::Error;

/// The longest line of input, in bytes.
const LONGEST_LINE: u64 = 1_000_000;

/// Why a game goes no further.
pub enum Stop {
    /// The input ended, or nobody reads the output.
    Left,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Terminal {
    interactive: bool,
}

impl Terminal {
    pub fn new() -> Terminal {
        Terminal { interactive: io::stdin().is_terminal() }
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive
    }

    pub fn say(&self, line: &str) -> Result<(), Stop> {
        write(&format!("{line}\n"))
    }

    /// The next line, trimmed. Only a person is prompted.
    pub fn ask(&self, prompt: &str) -> Result<String, Stop> {
        if self.interactive {
            write(prompt)?;
        }
        let mut line = Vec::new();
        let mut input = io::stdin().lock().take(LONGEST_LINE + 1);
        match input.read_until(b'\n', &mut line) {
            Err(why) => Err(Error::new(format!("cannot read standard input: {why}")).into()),
            Ok(0) => {
                write(if self.interactive { "\n" } else { "" })?;
                self.say("The input has ended, and the game is left unfinished.")?;
                Err(Stop::Left)
            }
            Ok(_) if input.limit() == 0 && !line.ends_with(b"\n") => {
                let message = format!("a line of input has over {LONGEST_LINE} bytes");
                Err(Error::new(message).into())
            }
            Ok(_) => Ok(String::from_utf8_lossy(&line).trim().to_string()),
        }
    }
}

/// Unlike `console::print`, it stops when the reader has gone, since the input may never end.
fn write(text: &str) -> Result<(), Stop> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(|why| {
        match why.kind() {
            ErrorKind::BrokenPipe => Stop::Left,
            _ => Error::new(format!("cannot write to standard output: {why}")).into(),
        }
    })
}
