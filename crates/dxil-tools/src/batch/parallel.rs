//! A parallel map that keeps the order of its items, and holds only a few results at a time.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};

use crate::limits::{MAX_FILES_PER_TURN, MAX_TURNS_AHEAD};

/// What the main thread gets by default on Linux, so that a file behaves alike alone and in a batch.
const STACK_BYTES: usize = 8 << 20;

/// The items that no thread has taken yet.
struct Queue<I, T> {
    items: I,
    turns: usize,
    /// Where each turn's results will arrive, in the order of the turns. Being full holds the threads back.
    promises: SyncSender<Receiver<Vec<T>>>,
}

/// The items that one thread has taken, and where to send their results.
struct Turn<Item, T> {
    items: Vec<Item>,
    results: Sender<Vec<T>>,
}

impl<I: Iterator, T> Queue<I, T> {
    /// The next turn, unless no item is left or nobody waits for its results.
    fn take_turn(&mut self, threads: usize) -> Option<Turn<I::Item, T>> {
        // Turns start short, to spread a few files over all threads, and grow, to hand over less often.
        let length = (1 + self.turns / threads).min(MAX_FILES_PER_TURN);
        self.turns += 1;
        let items: Vec<_> = self.items.by_ref().take(length).collect();
        let (results, promise) = mpsc::channel();
        (!items.is_empty() && self.promises.send(promise).is_ok()).then_some(Turn { items, results })
    }
}

/// Maps `items`, a few at a time, on `threads` threads with a worker each, and consumes the results on this one.
pub(super) fn map_in_order<I, W, T>(
    items: I,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()>
where
    I: Iterator + Send,
    W: FnMut(Vec<I::Item>) -> Vec<T>,
    T: Send,
{
    let (promises, promised) = mpsc::sync_channel(threads * MAX_TURNS_AHEAD);
    // Only the threads own the queue, so `promised` ends when the last of them does.
    let queue = Arc::new(Mutex::new(Queue { items, turns: 0, promises }));
    let new_worker = &new_worker;
    thread::scope(move |scope| {
        for queue in std::iter::repeat_n(queue, threads) {
            let work = move || {
                let mut worker = new_worker();
                let take_turn = || queue.lock().ok()?.take_turn(threads);
                while let Some(Turn { items, results }) = take_turn() {
                    // This fails only when the consumer has given up, and then so does the next turn.
                    let _ = results.send(worker(items));
                }
            };
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .context("cannot start a thread")?;
        }
        promised.into_iter().flatten().flatten().try_for_each(&mut consume)
    })
}
