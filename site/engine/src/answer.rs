//! Each kind of request, done as `prove` does it.

use std::io::{self, Write};

use laststone::{
    Certificate, Checked, Error, Format, Game, Judgement, Note, Setting, Shorthand, Solution,
};
use serde_json::{Value, json};

use crate::problem::{note, problem};
use crate::request::{CERTIFICATE, Kind, RULES, Request, STRATEGY};

const CERTIFICATE_RULES: &str = "the certificate's rules";

/// A table is held whole, and then copied to the page.
const MOST_TABLE_MEGABYTES: usize = 30;

#[derive(Default)]
pub struct Engine {
    /// The last solution, and all that it depends on.
    solved: Option<(String, Solution)>,
}

impl Engine {
    pub fn answer(&mut self, request: Request) -> Value {
        let answer = match request.kind {
            Kind::Read => read(&request),
            Kind::Shorthand => shorthand(&request),
            Kind::Write => self.write(&request),
            Kind::Table => table(&request),
            Kind::Judge => judge(&request),
            Kind::Check => check(&request),
        };
        answer.unwrap_or_else(|error| json!({ "error": problem(&error, &request.texts()) }))
    }

    fn write(&mut self, request: &Request) -> Result<Value, Error> {
        let (game, format) = (request.game()?, request.format()?.unwrap_or(Format::Text));
        if format == Format::Rules {
            return Ok(json!({ "text": game.to_string(), "notes": [] }));
        }
        let mut search = request.search()?;
        search.detail = game.detail_for(format, &request.options()?).map_err(in_rules)?;
        let key = format!("{:?}", (&request.rules, &request.settings, &search));
        // Another game's solution is dropped first, to make room.
        self.solved.take_if(|(known, _)| *known != key);
        let (_, solution) = match &mut self.solved {
            Some(solved) => solved,
            none => none.insert((key, game.solve(&search).map_err(in_rules)?)),
        };
        written(&solution.checked, format, request, solution.note.as_ref()).map_err(in_rules)
    }
}

fn in_rules(error: Error) -> Error {
    error.in_text(RULES)
}

fn written(
    checked: &Checked,
    format: Format,
    request: &Request,
    earlier: Option<&Note>,
) -> Result<Value, Error> {
    let mut notes = Vec::from_iter(earlier.map(note));
    let text = checked.write(format, &request.options()?, |it| notes.push(note(&it)))?;
    Ok(json!({ "text": text, "notes": notes }))
}

fn read(request: &Request) -> Result<Value, Error> {
    let game = request.game()?;
    let params = game.params().map(|(name, value)| json!({ "name": name, "value": value }));
    let piles = game.piles().map(|(name, start)| json!({ "name": name, "start": start }));
    Ok(json!({
        "title": game.title(),
        "words": game.in_words(),
        "params": Value::from_iter(params),
        "piles": Value::from_iter(piles),
        "hasStart": game.has_start(),
    }))
}

fn shorthand(request: &Request) -> Result<Value, Error> {
    let (game, origin) = match (&request.take, &request.octal, request.heaps, request.no_repeat) {
        (Some(set), None, false, false) => (Shorthand::Take(set), "take"),
        (Some(set), None, false, true) => (Shorthand::TakeNoRepeat(set), "take"),
        (Some(set), None, true, false) => (Shorthand::TakeFromHeaps(set), "take"),
        (None, Some(code), _, false) => (Shorthand::Octal(code), "octal"),
        (Some(_), Some(_), ..) | (None, None, ..) => {
            return Err(Error::new("give either the amounts or an octal code"));
        }
        (.., true) => {
            let error = Error::new("repeats cannot be forbidden on several heaps");
            return Err(error.with_help("heaps have no memory of the last move"));
        }
    };
    let limits = request.limits()?;
    let rules = game.rules(request.misere, &limits).map_err(|error| error.in_text(origin))?;
    let start = request.start.as_deref().filter(|text| !text.trim().is_empty());
    let start = start.map(|text| Setting::new("n", text).called("start"));
    Ok(json!({ "rules": Game::read(&rules, start.as_slice(), &limits)?.to_string() }))
}

fn table(request: &Request) -> Result<Value, Error> {
    let (game, table, search) = (request.game()?, request.table(), request.search()?);
    let mut rows = Bounded(Vec::new());
    let outcome = table.prepare(&game, &search).map_err(in_rules)?.write(&mut rows);
    let outcome = outcome.map_err(|_| {
        Error::new(format!("the table is longer than {MOST_TABLE_MEGABYTES} megabytes"))
            .with_help("narrow the ranges, keep only some rows, or ask for a count")
    })?;
    Ok(json!({
        "text": String::from_utf8_lossy(&rows.0),
        "notes": Value::from_iter(outcome.notes.iter().map(note)),
        "isWhole": outcome.is_whole,
        "problem": outcome.error.map(|error| problem(&in_rules(error), &request.texts())),
    }))
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_TABLE_MEGABYTES * 1_000_000 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn judge(request: &Request) -> Result<Value, Error> {
    let judgement = request.game()?.judge(&request.strategy, STRATEGY, &request.search()?);
    Ok(match judgement.map_err(in_rules)? {
        Judgement::Holds(upheld) => {
            let format = request.format()?.unwrap_or(Format::Text);
            let mut answer = written(&upheld.checked, format, request, None)
                .map_err(|error| error.in_text(CERTIFICATE_RULES))?;
            answer["verdict"] = "holds".into();
            answer["scope"] = upheld.scope.into();
            answer["remarks"] = upheld.remarks.into();
            answer
        }
        Judgement::Fails(refuted) => json!({
            "verdict": "fails",
            "reason": refuted.reason,
            "report": refuted.report,
            "start": refuted.start,
            "play": refuted.play,
        }),
        Judgement::Undecided { report, error } => json!({
            "verdict": "undecided",
            "report": report,
            "problem": problem(&error, &request.texts()),
        }),
    })
}

fn check(request: &Request) -> Result<Value, Error> {
    let limits = request.limits()?;
    let expected = request.rules.as_ref().map(|_| request.game()).transpose()?;
    let certificate = Certificate::read(&request.certificate, &limits);
    let certificate = certificate.map_err(|error| error.in_text(CERTIFICATE))?;
    let checked = certificate.check(expected.as_ref(), &limits)?;
    match request.format()? {
        Some(format) => {
            written(&checked, format, request, None).map_err(|it| it.in_text(CERTIFICATE_RULES))
        }
        None => Ok(json!({ "text": checked.to_string(), "notes": [] })),
    }
}
