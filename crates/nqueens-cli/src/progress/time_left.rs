//! The time left, where it is known to within a factor of two.

use nqueens::front_end::Outlook;

use crate::terminal::duration;

const MINUTE: f64 = 60.0;
const CENTURY: f64 = 100.0 * 365.25 * 24.0 * 60.0 * MINUTE;

const LARGEST_UNCERTAINTY: f64 = 2.0;

/// A pace that was watched is trusted for this many times as long as the work has run.
const FURTHEST_AHEAD: f64 = 4.0;

/// It is not trusted if the last two quarters of that time differ in pace by more than this factor.
const LARGEST_CHANGE: f64 = 1.5;

#[derive(Clone, Copy)]
struct Moment {
    seconds: f64,
    done: f64,
}

#[derive(Default)]
pub struct TimeLeft {
    /// Each is a hundredth later than the one before, so a year has few.
    history: Vec<Moment>,
}

impl TimeLeft {
    /// In words, given the share of the work that is `done` after so many `seconds`.
    pub fn after(&mut self, seconds: f64, done: f64, outlook: Outlook) -> Option<String> {
        let now = Moment { seconds, done };
        if self.history.last().is_none_or(|last| seconds >= 1.01 * last.seconds) {
            self.history.push(now);
        }
        let (left, uncertainty) = match outlook {
            Outlook::Unknown => return None,
            Outlook::Even => (self.at_recent_pace(now)?, LARGEST_UNCERTAINTY),
            Outlook::Measured { seconds, uncertainty } => (seconds * (1.0 - done), uncertainty),
        };
        let is_surely_past_a_century = left / uncertainty > CENTURY;
        if uncertainty > LARGEST_UNCERTAINTY && !is_surely_past_a_century {
            None
        } else if left > CENTURY {
            Some("more than a century left".into())
        } else if left < MINUTE / 2.0 && seconds >= MINUTE {
            // The end of long work is ragged.
            Some("less than a minute left".into())
        } else {
            Some(format!("about {} left", duration(left.max(1.0))))
        }
    }

    /// The start of the work may be preparation, so only the second half of its time counts.
    fn at_recent_pace(&self, now: Moment) -> Option<f64> {
        let at =
            |share: f64| self.history.iter().rfind(|moment| moment.seconds <= share * now.seconds).copied();
        let (half, three_quarters) = (at(0.5)?, at(0.75)?);
        let change = pace(three_quarters, now) / pace(half, three_quarters);
        let left = (1.0 - now.done) / pace(half, now);
        let is_steady = (1.0 / LARGEST_CHANGE..=LARGEST_CHANGE).contains(&change);
        (is_steady && (0.0..=FURTHEST_AHEAD * now.seconds).contains(&left)).then_some(left)
    }
}

fn pace(from: Moment, to: Moment) -> f64 {
    (to.done - from.done) / (to.seconds - from.seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times that are shown, each divided by the true one, for work of 1000 seconds with this progress.
    fn errors(done: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut time_left = TimeLeft::default();
        let error = |seconds: f64| {
            let now = Moment { seconds, done: done(seconds / 1000.0) };
            time_left.after(seconds, now.done, Outlook::Even)?;
            Some(time_left.at_recent_pace(now)? / (1000.0 - seconds))
        };
        (1..950).map(f64::from).filter_map(error).collect()
    }

    #[test]
    fn a_watched_pace_is_near_the_truth_or_not_shown() {
        let even = |time: f64| time;
        let prepared_first = |time: f64| ((time - 0.4) / 0.6).max(0.0) + time / 1e4;
        let quick_start = |time: f64| (1.7 * time).min(0.1 + 0.9 * time);
        let resumed = |time: f64| 0.9 + time / 10.0;
        let cases = [
            (errors(even), 700),
            (errors(prepared_first), 100),
            (errors(quick_start), 600),
            (errors(resumed), 700),
        ];
        for (errors, fewest) in cases {
            assert!(errors.len() > fewest && errors.iter().all(|error| (0.5..=2.0).contains(error)));
        }
        assert!(errors(|_| 0.0).is_empty());
    }

    #[test]
    fn a_measured_time_is_shown_if_it_is_sure_enough() {
        let words = |seconds, uncertainty| {
            TimeLeft::default()
                .after(90.0, 0.5, Outlook::Measured { seconds, uncertainty })
                .unwrap_or_default()
        };
        assert_eq!([words(1200.0, 1.9), words(1200.0, 2.1)], ["about 10 minutes left", ""]);
        assert_eq!([words(3.0 * CENTURY, 1.9), words(3.0 * CENTURY, 9.0)], ["more than a century left", ""]);
        assert_eq!(
            [words(1e3 * CENTURY, 9.0), words(40.0, 1.0)],
            ["more than a century left", "less than a minute left"]
        );
    }
}
