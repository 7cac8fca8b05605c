//! The progress bar. A thread of its own draws it, so that a terminal which takes no output holds nothing else up.

mod time_left;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use nqueens::Monitor;
use nqueens::front_end::outlook;

use self::time_left::TimeLeft;

/// Shorter work gets no bar.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// How long the work waits for the terminal to take the bar away.
const PATIENCE: Duration = Duration::from_millis(250);

const STEPS: f64 = 1e4;

pub struct Bar {
    hide: Sender<()>,
    is_hidden: Receiver<()>,
}

impl Bar {
    /// `None` if the system has no thread for it.
    pub fn show(monitor: Monitor) -> Option<Self> {
        let ((hide, is_to_hide), (drawing, is_hidden)) = (mpsc::channel(), mpsc::channel());
        let draw = move || {
            draw_until(&is_to_hide, &monitor);
            drop(drawing);
        };
        std::thread::Builder::new().spawn(draw).ok().map(|_| Self { hide, is_hidden })
    }

    pub fn hide(self) {
        drop(self.hide);
        let _ = self.is_hidden.recv_timeout(PATIENCE);
    }
}

fn draw_until(is_to_hide: &Receiver<()>, monitor: &Monitor) {
    let (start, mut time_left, mut bar) = (Instant::now(), TimeLeft::default(), None);
    while is_to_hide.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let done = monitor.progress();
        let words = time_left.after(start.elapsed().as_secs_f64(), done, outlook(monitor));
        if start.elapsed() >= DELAY {
            let bar = bar.get_or_insert_with(new_bar);
            bar.set_position((done * STEPS) as u64);
            bar.set_message(words.unwrap_or_default());
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg:<26}");
    ProgressBar::new(STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
