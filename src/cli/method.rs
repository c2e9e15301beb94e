//! The flag `--method`, for the commands that choose how a game is solved.

use std::sync::LazyLock;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use laststone::{Method, Request};

#[derive(Args)]
pub struct MethodOption {
    /// The kind of certificate; auto proves as much as it can [default: auto, with a short search]
    #[arg(long, value_name = "KIND")]
    method: Option<Kind>,
}

impl MethodOption {
    /// Whoever names a method is willing to wait for it.
    pub fn apply(&self, mut request: Request) -> Request {
        if let Some(Kind(method)) = self.method {
            (request.method, request.thorough) = (method, true);
        }
        request
    }
}

/// `None` is `auto`.
#[derive(Clone)]
struct Kind(Option<Method>);

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Kind] {
        static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
            [None].into_iter().chain(Method::ALL.iter().copied().map(Some)).map(Kind).collect()
        });
        &KINDS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.map_or("auto", Method::name)))
    }
}
