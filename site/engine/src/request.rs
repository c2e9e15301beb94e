//! A request, and its parts in the library's terms.

use std::collections::BTreeMap;

use laststone::{Error, Format, Game, Limit, Limits, Method, Options, Setting, Style, Table};
use serde::Deserialize;

use crate::problem::limit_name;

pub const RULES: &str = "rules";
pub const STRATEGY: &str = "strategy";
pub const CERTIFICATE: &str = "certificate";

/// Half of the module's memory, since a table that grows is held twice for a moment.
const MEGABYTES: u64 = 1000;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    #[default]
    Read,
    Shorthand,
    Write,
    Table,
    Judge,
    Check,
}

/// The fields of every kind of request. TypeScript's types say which belong together.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    pub kind: Kind,
    pub rules: Option<String>,
    pub settings: Vec<Named>,

    method: Option<String>,
    thorough: bool,
    limits: BTreeMap<String, u64>,
    for_all: Vec<String>,

    format: Option<String>,
    options: Switches,

    pub take: Option<String>,
    pub octal: Option<String>,
    pub no_repeat: bool,
    pub misere: bool,
    pub heaps: bool,
    pub start: Option<String>,

    over: Vec<Named>,
    style: RowStyle,
    count: bool,
    length: bool,
    r#where: Option<String>,
    sum: Option<String>,
    min: Option<String>,
    max: Option<String>,
    worst_opening: bool,

    pub strategy: String,
    pub certificate: String,
}

#[derive(Debug, Deserialize)]
pub struct Named {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Switches {
    all_cases: bool,
    full_graph: bool,
    body_only: bool,
    any_size: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum RowStyle {
    #[default]
    Text,
    Csv,
    Jsonl,
}

impl Named {
    fn origin(&self, what: &str) -> String {
        format!("the {what} of {}", self.name)
    }

    fn setting(&self, what: &str) -> Setting {
        Setting::new(&self.name, &self.value).called(&self.origin(what))
    }
}

fn unknown(what: &str, name: &str) -> Error {
    Error::new(format!("there is no {what} `{name}`"))
}

impl Request {
    pub fn limits(&self) -> Result<Limits, Error> {
        let mut limits = Limits { megabytes: MEGABYTES, ..Limits::default() };
        for (name, value) in &self.limits {
            let mut all = Limit::ALL.into_iter().chain([Limit::Effort]);
            let limit = all.find(|it| limit_name(*it) == name);
            *limits.entry(limit.ok_or_else(|| unknown("limit", name))?) = (*value).max(1);
        }
        Ok(limits)
    }

    pub fn game(&self) -> Result<Game, Error> {
        let settings = Vec::from_iter(self.settings.iter().map(|it| it.setting("setting")));
        let game = Game::read(self.rules.as_deref().unwrap_or(""), &settings, &self.limits()?);
        game.map_err(|error| error.in_text(RULES))
    }

    /// Whoever names a method or an effort is willing to wait for it.
    pub fn search(&self) -> Result<laststone::Request, Error> {
        let mut search = laststone::Request::default();
        if let Some(name) = &self.method {
            let method = Method::ALL.iter().find(|it| it.name() == name);
            search.method = Some(*method.ok_or_else(|| unknown("method", name))?);
        }
        let has_effort = self.limits.contains_key(limit_name(Limit::Effort));
        search.thorough = self.thorough || has_effort || search.method.is_some();
        search.for_all.clone_from(&self.for_all);
        search.limits = self.limits()?;
        Ok(search)
    }

    pub fn format(&self) -> Result<Option<Format>, Error> {
        let named = |name| {
            Format::all().find(|it| it.name() == name).ok_or_else(|| unknown("format", name))
        };
        self.format.as_deref().map(named).transpose()
    }

    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.all_cases = self.options.all_cases;
        options.full_graph = self.options.full_graph;
        options.body_only = self.options.body_only;
        options.any_size = self.options.any_size;
        options.limits = self.limits()?;
        Ok(options)
    }

    pub fn table(&self) -> Table {
        let mut table = Table::default();
        table.over = self.over.iter().map(|it| it.setting("range")).collect();
        table.style = match self.style {
            RowStyle::Text => Style::Text,
            RowStyle::Csv => Style::Csv,
            RowStyle::Jsonl => Style::Jsonl,
        };
        (table.count, table.length) = (self.count, self.length);
        table.worst_opening = self.worst_opening;
        [table.filter, table.sum, table.min, table.max] =
            self.queries().map(|(origin, text)| Some(Setting::new("", text?).called(origin)));
        table
    }

    fn queries(&self) -> [(&'static str, Option<&str>); 4] {
        [("where", &self.r#where), ("sum", &self.sum), ("min", &self.min), ("max", &self.max)]
            .map(|(origin, text)| (origin, text.as_deref()))
    }

    /// Every text that an error may point into, with what the error calls it.
    pub fn texts(&self) -> Vec<(String, &str)> {
        let fields = [
            (RULES, self.rules.as_deref()),
            (STRATEGY, Some(&self.strategy)),
            (CERTIFICATE, Some(&self.certificate)),
            ("take", self.take.as_deref()),
            ("octal", self.octal.as_deref()),
            ("start", self.start.as_deref()),
        ];
        let fields = fields.into_iter().chain(self.queries());
        let fields = fields.filter_map(|(origin, text)| Some((origin.to_string(), text?)));
        let settings = self.settings.iter().map(|it| (it.origin("setting"), &*it.value));
        let ranges = self.over.iter().map(|it| (it.origin("range"), &*it.value));
        fields.chain(settings).chain(ranges).collect()
    }
}
