//! What the tests share: running the real programs, scratch files and the cases with known answers.

pub mod audit;
pub mod automata;
pub mod brute;
pub mod finite;
#[cfg(feature = "solver")]
pub mod formula;
pub mod heaps;
pub mod model;
pub mod octal;
pub mod random;
pub mod two_piles;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

/// What a program did.
#[derive(Clone, Debug)]
pub struct Run {
    pub command: String,
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

#[cfg(feature = "solver")]
pub fn prove(args: &[&str]) -> Run {
    prove_with_input(args, "")
}

/// With `-` among the arguments, the input is the game. `PROVE_PROGRAM` names another build to run.
#[cfg(feature = "solver")]
pub fn prove_with_input(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let other = std::env::var("PROVE_PROGRAM");
    run(other.as_deref().unwrap_or(env!("CARGO_BIN_EXE_prove")), args, input.as_ref())
}

pub fn prove_check(args: &[&str]) -> Run {
    run(env!("CARGO_BIN_EXE_prove-check"), args, &[])
}

/// Checks a certificate with both programs, which must agree. Returns what `prove-check` did.
#[track_caller]
pub fn check_with_both(certificate: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let file = scratch.file("certificate.json", certificate);
    let args = [&["check", &file], options].concat();
    let alone = prove_check(&args[1..]);
    #[cfg(feature = "solver")]
    {
        let full = prove(&args);
        assert_eq!(full.code, alone.code, "{full}\n{alone}");
        assert_eq!(full.stderr.lines().next(), alone.stderr.lines().next(), "{full}\n{alone}");
    }
    alone
}

/// A certificate for these rules, with this proof.
pub fn certificate(rules: &str, proof: &Value) -> Value {
    let rules: Vec<&str> = rules.lines().collect();
    serde_json::json!({"format": "prove-certificate", "version": 1, "rules": rules, "proof": proof})
}

/// Runs any program to its end. Death by a signal fails the test.
#[track_caller]
pub fn run(program: &str, args: &[&str], input: &[u8]) -> Run {
    let command = format!("{program} {}", args.join(" "));
    let mut child = Command::new(program)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot start `{command}`: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program may stop before it has read its input.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    let (stdout, stderr) = (text(output.stdout), text(output.stderr));
    let Some(code) = output.status.code() else {
        panic!("`{command}` ended with {}\n{stderr}", output.status);
    };
    Run { command, code, stdout, stderr }
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(&self) -> &str {
        assert_eq!(self.code, 0, "{self}");
        &self.stdout
    }

    /// The JSON output of a run that must have succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.success();
        self.any_json()
    }

    /// The JSON output, whatever the exit code.
    #[track_caller]
    pub fn any_json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self}"))
    }

    /// The run must have failed with this exit code, giving this reason on standard error.
    #[track_caller]
    pub fn fails(&self, code: i32, reason: &str) -> &Run {
        assert_eq!(self.code, code, "expected {reason:?}: {self}");
        assert!(self.stderr.contains(reason), "expected {reason:?}: {self}");
        self
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Run { command, code, stdout, stderr } = self;
        write!(f, "`{command}` exited with {code}\n-- stdout\n{stdout:.3000}\n-- stderr\n{stderr}")
    }
}

/// A folder that is removed when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The path of a file in the folder, which need not exist.
    pub fn path(&self, name: &str) -> String {
        self.folder().join(name).to_str().unwrap().to_string()
    }

    /// Writes a file, and returns its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

/// The path of a file under `tests/cases`.
pub fn case_path(name: &str) -> String {
    format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The path of the rules of a game under `tests/cases/games`.
pub fn game_path(name: &str) -> String {
    case_path(&format!("games/{name}.game"))
}

/// The rows of a JSON file under `tests/cases`.
pub fn cases(name: &str) -> Vec<Value> {
    serde_json::from_str(&std::fs::read_to_string(case_path(name)).unwrap()).unwrap()
}
