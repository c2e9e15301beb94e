//! The `--max-*` flags and `--effort`, one for each [`Limit`].

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use laststone::{Error, Limit, Limits, Request};

use super::signed_text;
use crate::console;

/// The limits that were given, as they were written.
pub struct LimitOptions(Vec<(Limit, String)>);

impl LimitOptions {
    pub fn limits(&self) -> Result<Limits, Error> {
        let mut limits = Limits::default();
        for (limit, text) in &self.0 {
            console::set_limit(&mut limits, *limit, text)?;
        }
        Ok(limits)
    }

    /// Whoever names an effort is willing to wait for the search.
    pub fn request(&self) -> Result<Request, Error> {
        let mut request = Request::default();
        request.thorough = self.0.iter().any(|(limit, _)| *limit == Limit::Effort);
        request.limits = self.limits()?;
        Ok(request)
    }
}

fn all() -> impl Iterator<Item = Limit> {
    Limit::ALL.into_iter().chain([Limit::Effort])
}

impl Args for LimitOptions {
    fn augment_args(command: Command) -> Command {
        command.args(all().map(|limit| {
            Arg::new(console::flag(limit))
                .long(console::flag(limit).trim_start_matches('-'))
                .value_name("N")
                .allow_hyphen_values(true)
                .value_parser(signed_text)
                .help(console::limit_help(limit))
                .help_heading("Limits")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        LimitOptions::augment_args(command)
    }
}

impl FromArgMatches for LimitOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<LimitOptions, clap::Error> {
        let given =
            |limit: Limit| Some((limit, matches.get_one::<String>(console::flag(limit))?.clone()));
        Ok(LimitOptions(all().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(LimitOptions::from_arg_matches(matches)?.0);
        Ok(())
    }
}
