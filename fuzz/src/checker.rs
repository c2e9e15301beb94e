//! The checker. Whatever it accepts goes before the oracle.

use std::hint::black_box;

use kernel::certificate::Proof;
use kernel::check;

use crate::parsers::{certificate, unless_failed};
use crate::{limits, oracle, tally};

/// Returns whether the input may be kept to change further. Few mutants of a rejected certificate
/// are accepted, so most of those are dropped.
pub fn check_certificate(input: &[u8]) -> bool {
    let Some(certificate) = certificate(input) else { return false };
    let kind = match certificate.proof {
        Proof::PeriodicTable(_) => "periodic-table",
        _ => certificate.proof.kind(),
    };
    tally::add(kind, "checked", 1);
    let Some(checked) = unless_failed(check(certificate, None, &limits())) else {
        return input.len().is_multiple_of(16);
    };
    black_box(checked.to_string());
    let compared = oracle::compare(&checked);
    if tally::once(kind, "accepted, all different", input) {
        tally::once(kind, "different games among them", checked.game().to_string());
        tally::add(kind, "compared with brute force", usize::from(compared > 0));
        tally::add(kind, "claims compared", compared);
    }
    true
}
