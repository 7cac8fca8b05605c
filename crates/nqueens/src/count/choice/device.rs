//! Keeping a graphics card open from one count to the next. Opening it and compiling its shaders can take seconds.

use std::fmt;
#[cfg(feature = "gpu")]
use std::sync::{Arc, Mutex};

#[cfg(feature = "gpu")]
use crate::engines::colours::OpenCard;
use crate::error::Refusal;
use crate::machine::{Adapter, Device};

/// A [`Device`] that is opened at its first use. It stays open for as long as this value or a clone of it lives.
#[derive(Clone, Default)]
pub struct SharedDevice {
    wanted: Device,
    #[cfg(feature = "gpu")]
    card: Arc<Mutex<Option<OpenCard>>>,
}

impl SharedDevice {
    /// Nothing is opened yet.
    pub fn new(wanted: Device) -> Self {
        Self {
            wanted,
            #[cfg(feature = "gpu")]
            card: Arc::default(),
        }
    }

    /// Whether it is [`Device::Cpu`].
    pub fn is_processor(&self) -> bool {
        self.wanted == Device::Cpu
    }

    /// Opens the card, and says which it is.
    ///
    /// # Errors
    /// [`Error::Unavailable`](crate::Error::Unavailable) if there is none.
    pub fn adapter(&self) -> Result<Adapter, Refusal> {
        #[cfg(feature = "gpu")]
        return Ok(self.card()?.gpu().adapter.clone());
        #[cfg(not(feature = "gpu"))]
        Err(crate::machine::no_gpu_engine().into())
    }

    /// A card whose driver has reported an error, such as a reset, is opened anew.
    #[cfg(feature = "gpu")]
    pub(super) fn card(&self) -> Result<OpenCard, Refusal> {
        let mut kept = crate::machine::lock(&self.card);
        let card = match kept.take().filter(|card| card.gpu().check().is_ok()) {
            Some(card) => card,
            None => OpenCard::new(&self.wanted)?,
        };
        Ok(kept.insert(card).clone())
    }
}

impl fmt::Debug for SharedDevice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wanted.fmt(f)
    }
}
