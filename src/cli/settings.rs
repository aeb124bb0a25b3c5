//! The options that set up an org's clock, chance and limits.

use super::{Refusal, Result};
use crate::org::Settings;
use crate::primitive::Datetime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;

#[derive(clap::Args)]
#[command(next_help_heading = "Clock and limits")]
pub struct SettingsArgs {
    /// Where the clock starts, such as 2026-03-14T09:30:00Z; with no offset, in the user's zone [default: now]
    #[arg(long, value_name = "TIME")]
    now: Option<String>,

    /// The user's time zone, such as Europe/Paris
    #[arg(long, value_name = "ZONE", default_value = "GMT", value_parser = zone)]
    timezone: TimeZone,

    /// The seed of random numbers and generated records
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Count governor limits without enforcing them
    #[arg(long)]
    no_limits: bool,
}

impl SettingsArgs {
    pub fn settings(&self) -> Result<Settings> {
        let SettingsArgs { now, timezone, seed, no_limits } = self;
        let defaults = Settings::default();
        let now = now.as_deref().map_or(Ok(defaults.now), |text| instant(text, timezone))?;
        Ok(Settings { now, timezone: timezone.clone(), seed: *seed, enforces_limits: !no_limits, ..defaults })
    }
}

fn zone(name: &str) -> std::result::Result<TimeZone, &'static str> {
    TimeZone::get(name).map_err(|_| "give a name from the time zone database, such as America/New_York")
}

fn instant(text: &str, zone: &TimeZone) -> Result<Datetime> {
    Pieces::parse(text).ok().and_then(|pieces| Datetime::from_pieces(&pieces, zone)).ok_or_else(|| {
        let help = "write it as 2026-03-14, 2026-03-14T09:30 or 2026-03-14T09:30:00Z".to_owned();
        Refusal::new(format!("--now: `{text}` is not a time"), help)
    })
}
