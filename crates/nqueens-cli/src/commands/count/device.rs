//! Which device does the counting.

use anyhow::Result;
use nqueens::Scheme;
use nqueens::front_end::SharedDevice;

use crate::session::Session;

pub(super) fn is_on_card(device: &SharedDevice, scheme: Option<Scheme>) -> bool {
    !device.is_processor() && scheme != Some(Scheme::Halves1)
}

/// Opens the card, or refuses one that is not there. Warns, in a log too, if something else will do the work that a
/// card was asked to do.
pub(super) fn check_device(device: &SharedDevice, scheme: Option<Scheme>, session: &Session) -> Result<()> {
    if is_on_card(device, scheme) {
        let adapter = device.adapter()?;
        if adapter.is_software {
            session.warn(format_args!("the adapter is {adapter}; --device cpu is much faster"));
        }
    } else if !device.is_processor() {
        session.warn(format_args!("no GPU counts the scheme {}, so the processor does", Scheme::Halves1));
    }
    Ok(())
}
