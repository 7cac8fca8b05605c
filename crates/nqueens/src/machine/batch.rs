//! Many small questions side by side, with their answers in order.

use super::in_order::InOrder;
use super::settings::{DEFAULT_MEMORY_PER_THREAD, LEAST_MEMORY_PER_THREAD, Settings};
use crate::error::Error;

/// This many answers for each thread may wait for a slow one before them.
const WAITING_PER_THREAD: u64 = 256;

/// Answers each question on one of the threads, and hands the answers to `take` in the order of the questions, as soon
/// as they are there. Memory does not grow with their number.
///
/// `answer` gets a thread's share of the `settings`.
///
/// ```
/// use nqueens::{Count, Error, Settings, answer_each};
///
/// let mut counts = Vec::new();
/// let count = |size: u32, share: &Settings| Count::new(size).settings(share.clone()).run();
/// answer_each((4..=8).map(Ok), &Settings::new(), count, |count| Ok(counts.push(count)))?;
/// assert_eq!(counts, [2, 10, 4, 40, 92]);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// The first error among the questions, their answers and `take`, after all answers before it were taken. Also if the
/// settings do not fit the machine, or the work is cancelled.
pub fn answer_each<Question, Answer: Send, E: From<Error> + Send>(
    questions: impl Iterator<Item = Result<Question, E>> + Send,
    settings: &Settings,
    answer: impl Fn(Question, &Settings) -> Result<Answer, E> + Sync,
    take: impl FnMut(Answer) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut resources = settings.resolve()?;
    let (all_threads, total) = (resources.threads, questions.size_hint().1);
    resources.threads = all_threads.min(total.unwrap_or(usize::MAX)).max(1);
    let (threads, bytes) =
        resources.share_memory(DEFAULT_MEMORY_PER_THREAD * all_threads as u64, LEAST_MEMORY_PER_THREAD)?;
    // A few questions have several threads each.
    let share = settings.clone().threads(all_threads / resources.threads).memory(bytes + resources.overhead);

    let new_worker = |monitor| {
        let (share, answer) = (share.clone().monitor(monitor), &answer);
        move |question| answer(question, &share)
    };
    InOrder { threads, waiting_per_thread: WAITING_PER_THREAD, monitor: &resources.monitor }
        .answer(questions, new_worker, take)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::sync::mpsc;

    use super::*;
    use crate::error::Result;
    use crate::machine::Monitor;

    const THREADS: u64 = 4;

    fn settings() -> Settings {
        Settings::new().threads(THREADS as usize)
    }

    fn failure(number: u64) -> Error {
        Error::Invalid(number.to_string())
    }

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "needs threads")]
    fn a_slow_question_keeps_its_place_and_holds_the_others_up() {
        let (asked, mut taken) = (&AtomicU64::new(0), Vec::new());
        let room = WAITING_PER_THREAD * (THREADS - 1) + 1;
        let questions = (0..5000).map(Ok).inspect(|_| _ = asked.fetch_add(1, SeqCst));
        let answer = |number: u64, _: &Settings| -> Result<u64> {
            while number == 7 && asked.load(SeqCst) < 7 + room {
                std::thread::yield_now();
            }
            Ok(number)
        };
        answer_each(questions, &settings(), answer, |number| {
            assert!(asked.load(SeqCst) <= number + room + THREADS);
            taken.push(number);
            Ok(())
        })
        .unwrap();
        assert!(taken.into_iter().eq(0..5000));
    }

    #[test]
    fn the_first_error_comes_after_the_answers_before_it() {
        for [in_question, in_answer, in_take] in [[30, 40, 50], [40, 30, 50], [50, 40, 30]] {
            let unless =
                |bad| move |number: u64| if number >= bad { Err(failure(number)) } else { Ok(number) };
            let mut taken = Vec::new();
            let outcome = answer_each(
                (0..).map(unless(in_question)),
                &settings(),
                |number, _| unless(in_answer)(number),
                |number| unless(in_take)(number).map(|number| taken.push(number)),
            );
            assert_eq!(outcome.unwrap_err().to_string(), "30");
            assert!(taken.into_iter().eq(0..30));
        }
    }

    #[test]
    fn an_answer_is_taken_while_the_next_question_is_awaited() {
        let (ask, questions) = mpsc::channel();
        ask.send(0).unwrap();
        let mut ask = Some(ask);
        let ask_next = |number: u64| {
            ask.take_if(|_| number == 100);
            ask.iter().for_each(|ask| ask.send(number + 1).unwrap());
            Ok(())
        };
        answer_each(questions.into_iter().map(Ok::<_, Error>), &settings(), |number, _| Ok(number), ask_next)
            .unwrap();
        assert!(ask.is_none());
    }

    #[test]
    fn cancelling_ends_it_with_an_error() {
        let monitor = Monitor::new();
        let settings = settings().monitor(monitor.clone());
        let cancel = |_| {
            monitor.cancel();
            Ok(())
        };
        assert!(matches!(
            answer_each((0..).map(Ok), &settings, |number: u64, _| Ok(number), cancel),
            Err(Error::Cancelled)
        ));
    }

    #[test]
    #[should_panic(expected = "no answer")]
    fn a_panic_is_passed_on() {
        let answer = |number: u64, _: &Settings| if number == 3 { panic!("no answer") } else { Ok(number) };
        answer_each((0..).map(Ok::<_, Error>), &settings(), answer, |_| Ok(())).unwrap();
    }

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "needs threads")]
    fn few_questions_share_the_threads() {
        for (questions, each) in [(1, 4), (2, 2), (3, 1), (9, 1)] {
            let threads = |_, share: &Settings| Ok::<_, Error>(share.thread_count());
            let check = |threads| {
                assert_eq!(threads, each);
                Ok(())
            };
            answer_each((0..questions).map(Ok), &settings(), threads, check).unwrap();
        }
    }
}
