//! The signals that end the program. It catches them, to save its progress and remove its temporary file first.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use nqueens::front_end::address_space_left;
use signal_hook::consts::signal::*;

use crate::status::Status;

/// These end in an exit status of 128 more than their number.
const WITH_STATUS: [c_int; 2] = [SIGINT, SIGTERM];

/// The process dies of these, as if it had not caught them. They come from a terminal that is closed, from Ctrl-\, and
/// from schedulers and limits on time.
#[cfg(unix)]
const DEADLY: [c_int; 6] = [SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
#[cfg(not(unix))]
const DEADLY: [c_int; 0] = [];

#[derive(Default)]
pub struct Signals {
    /// The number of the last, or 0.
    arrived: Arc<AtomicUsize>,
    keyboard: keyboard::Watch,
}

impl Signals {
    pub fn catch(&self) -> io::Result<()> {
        // Whoever started the program under `nohup`, or in the background, wants it to outlive those.
        let ignored = ignored_signals();
        for signal in WITH_STATUS.into_iter().chain(DEADLY).filter(|signal| ignored >> (signal - 1) & 1 == 0)
        {
            if signal == SIGINT {
                self.keyboard.start()?;
            }
            signal_hook::flag::register_usize(signal, self.arrived.clone(), signal as usize)?;
        }
        // With this caught, a write past the limit on a file's size fails like one to a full disk.
        #[cfg(unix)]
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        // Under `ulimit -v`, an allocation that no check foresaw may still fail. Rust then names it, and aborts.
        if address_space_left().is_some() {
            let status = Status::Failed.code().into();
            signal_hook::flag::register_conditional_shutdown(SIGABRT, status, Arc::new(true.into()))?;
        }
        Ok(())
    }

    pub fn arrived(&self) -> Option<u8> {
        Some(self.arrived.load(SeqCst) as u8).filter(|&signal| signal != 0)
    }

    /// Dies of the signal that has arrived, if it should. A shell ends its loop at Ctrl-C only when the program dies of
    /// it, and then gives the status 130 itself.
    pub fn pass_on(&self) {
        let Some(signal) = self.arrived().map(c_int::from) else { return };
        if DEADLY.contains(&signal) || signal == SIGINT && self.keyboard.sent_it() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}

/// A bit for each, with signal 1 the lowest. Only Linux tells a program that has no unsafe code.
fn ignored_signals() -> u128 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

/// Whether a SIGINT came from Ctrl-C. A program that sends one itself expects the exit status.
#[cfg(target_os = "linux")]
mod keyboard {
    use std::sync::{Mutex, OnceLock};

    use signal_hook::consts::SIGINT;
    use signal_hook::iterator::{SignalsInfo, exfiltrator::WithRawSiginfo};

    #[derive(Default)]
    pub struct Watch(OnceLock<Mutex<SignalsInfo<WithRawSiginfo>>>);

    impl Watch {
        pub fn start(&self) -> std::io::Result<()> {
            let _ = self.0.set(SignalsInfo::new([SIGINT])?.into());
            Ok(())
        }

        pub fn sent_it(&self) -> bool {
            let Some(Ok(mut interrupts)) = self.0.get().map(Mutex::lock) else { return false };
            interrupts.pending().any(|sent| sent.si_code == nix::libc::SI_KERNEL)
        }
    }
}

/// Other systems do not tell that apart, so a terminal is taken for the sender.
#[cfg(not(target_os = "linux"))]
mod keyboard {
    use std::io::{self, IsTerminal};

    #[derive(Default)]
    pub struct Watch;

    impl Watch {
        pub fn start(&self) -> io::Result<()> {
            Ok(())
        }

        pub fn sent_it(&self) -> bool {
            cfg!(unix) && io::stderr().is_terminal()
        }
    }
}
