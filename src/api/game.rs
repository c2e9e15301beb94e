//! Reading a game.

use std::fmt;

use kernel::Limits;

use super::Error;
use crate::read::{self, Setting};

/// The rules of a game, with its params fixed and, where one is given, its start.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) rules: kernel::Game,
    /// What was set, so that a table can read the rules again with other params.
    #[cfg_attr(not(feature = "solver"), expect(dead_code))]
    pub(crate) settings: Vec<Setting>,
    /// The params without a value. In `rules` some value stands in for each, and there is no start.
    #[cfg_attr(not(feature = "solver"), expect(dead_code))]
    pub(crate) open: Vec<String>,
    /// The rules as they were understood.
    text: String,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Game {
    /// Reads the text of a `.game` file. The game displays as it was understood.
    ///
    /// # Errors
    ///
    /// The message of an error in the rules shows its line and column.
    ///
    /// # Examples
    ///
    /// ```
    /// use laststone::Game;
    ///
    /// let game = Game::parse("pile n = 21\nmove take k in 1..3: n-=k")?;
    /// assert!(game.to_string().contains("move take k in 1..3: n -= k"));
    ///
    /// let error = Game::parse("pile n = 21\nmove take: m -= 1").unwrap_err();
    /// assert_eq!(error.exit_code(), 2);
    /// assert!(error.to_string().contains("`m`"));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Game, Error> {
        Game::read(text, &[], &Limits::default())
    }

    /// The same, with other params or another start, and within these limits.
    ///
    /// # Errors
    ///
    /// The rules or a setting are malformed. [`Error::origin`] names the setting, if it is one.
    ///
    /// # Examples
    ///
    /// ```
    /// use laststone::{Game, Limits, Setting};
    ///
    /// let rules = "param K = 3\npile n\nmove take k in 1..K: n -= k";
    /// let settings = [Setting::new("K", "7"), Setting::start("10^30")];
    /// let game = Game::read(rules, &settings, &Limits::default())?;
    /// assert!(game.has_start() && game.to_string().starts_with("param K = 7\npile n = 10^30\n"));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn read(text: &str, settings: &[Setting], limits: &Limits) -> Result<Game, Error> {
        let (open, settings) = (read::open_params(text, settings, limits), settings.to_vec());
        if open.is_empty() {
            let rules = read::game(text, &settings, limits)?;
            return Ok(Game { text: rules.to_string(), rules, settings, open });
        }
        let mut rules = read::stand_in(text, &settings, &open, limits)?;
        let without_value = |line: &str| {
            let name = open.iter().find(|name| line.starts_with(&format!("param {name} = ")));
            name.map_or(
                format!(
                    "{line}
"
                ),
                |name| {
                    format!(
                        "param {name}
"
                    )
                },
            )
        };
        let text = rules.to_string().lines().map(without_value).collect();
        rules
            .piles
            .iter_mut()
            .chain(&mut rules.heaps)
            .for_each(|pile| (pile.start, pile.start_values) = Default::default());
        Ok(Game { rules, settings, open, text })
    }

    /// Fails if a param has no value, unless it is among the `ranged` ones.
    #[cfg(feature = "solver")]
    pub(crate) fn require_values(&self, is_ranged: impl Fn(&str) -> bool) -> Result<(), Error> {
        let Some(name) = self.open.iter().find(|name| !is_ranged(name)) else { return Ok(()) };
        let error = kernel::Diagnostic::new(format!("the param `{name}` has no value"));
        Err(error.remedy(kernel::Remedy::NameThePile).into())
    }

    /// The text of its `game` line.
    pub fn title(&self) -> Option<&str> {
        self.rules.title.as_deref()
    }

    /// Whether every pile has a start.
    pub fn has_start(&self) -> bool {
        self.rules.start_sizes().is_some()
    }

    /// The names of its moves.
    pub fn move_names(&self) -> impl Iterator<Item = &str> {
        self.rules.moves.iter().map(|rule| &*rule.name)
    }

    /// What proofs call a player: the name from the rules, or else "the first player".
    #[cfg(feature = "solver")]
    pub fn player_name(&self, player: kernel::Player) -> String {
        crate::english::words::player(&self.rules, player)
    }
}

/// The bytes of a file as text: UTF-8, with or without a byte-order mark, or UTF-16 with one.
///
/// # Errors
///
/// They are in another encoding.
pub fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    Ok(read::decode(bytes)?)
}

/// The value of a count such as `3*2^30`, for a limit. It stays within 0 and `u64::MAX`.
///
/// # Errors
///
/// The text, which errors call `origin`, is not a constant expression.
pub fn number(text: &str, origin: &str) -> Result<u64, Error> {
    let value = read::constant(text, origin, &Limits::default())?.max(kernel::Int::ZERO);
    Ok(u64::try_from(value.to_big()).unwrap_or(u64::MAX))
}
