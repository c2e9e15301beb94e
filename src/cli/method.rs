//! The flag `--method`, for the commands that choose how a game is solved.

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use crate::solve::{Method, Request};

#[derive(Args)]
pub struct MethodOption {
    /// The kind of certificate; auto proves as much as it can [default: auto, with a short search]
    #[arg(long, value_name = "KIND")]
    method: Option<Kind>,
}

impl MethodOption {
    /// Whoever names a method is willing to wait for it.
    pub fn apply(&self, request: Request) -> Request {
        match self.method {
            Some(Kind(_, method)) => Request { method, thorough: true, ..request },
            None => request,
        }
    }
}

#[derive(Clone)]
struct Kind(&'static str, Option<Method>);

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Kind] {
        &[
            Kind("auto", None),
            Kind("periodic", Some(Method::Periodic)),
            Kind("automatic", Some(Method::Automatic)),
            Kind("grundy", Some(Method::Grundy)),
            Kind("finite", Some(Method::Finite)),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0))
    }
}
