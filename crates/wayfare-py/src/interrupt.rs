//! Runs work without the GIL, in a way that Ctrl-C can stop.
//!
//! Python runs signal handlers only on its main thread, and only in `check_signals`. Work that is
//! usually short stays on the calling thread, and checks for signals when the engine polls its cancel
//! flag. Other work runs on a worker thread, while the calling thread waits and checks for signals.

use std::cell::{Cell, RefCell};
use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use wayfare::Cancel;

/// The time between two checks for signals. Each check takes the GIL.
const INTERVAL: Duration = Duration::from_millis(50);
/// The stack of a worker thread. A main thread usually has the same.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// When this thread's call should next check for signals. `None` until its first poll.
    static NEXT_CHECK: Cell<Option<Instant>> = const { Cell::new(None) };
    /// The exception that a signal handler has raised during this thread's call.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    static IS_IN_HANDLER: Cell<bool> = const { Cell::new(false) };
}

/// Whether a signal handler has raised an exception during this thread's call of [`run_here`].
pub fn is_interrupted() -> bool {
    if RAISED.with_borrow(Option::is_some) {
        return true;
    }
    let now = Instant::now();
    match NEXT_CHECK.get() {
        Some(next) if now < next => return false,
        Some(_) => {
            IS_IN_HANDLER.set(true);
            let checked = Python::try_attach(|py| py.check_signals());
            IS_IN_HANDLER.set(false);
            RAISED.set(checked.and_then(Result::err));
        }
        None => {}
    }
    NEXT_CHECK.set(Some(now + INTERVAL));
    RAISED.with_borrow(Option::is_some)
}

/// Gives work to `step` in slices until it returns true, and checks for Ctrl-C between them.
pub fn step_in_slices(mut work: u64, mut step: impl FnMut(u64) -> bool) -> bool {
    const SLICE: u64 = 1 << 16;
    loop {
        let has_ended = step(work.min(SLICE));
        work = work.saturating_sub(SLICE);
        if has_ended || work == 0 || is_interrupted() {
            return has_ended;
        }
    }
}

/// The cancel flag for queries that run under [`run_here`].
pub fn signal_flag() -> Cancel {
    static FLAG: LazyLock<Cancel> = LazyLock::new(|| Cancel::when(is_interrupted));
    FLAG.clone()
}

/// Runs work on this thread. It should end early if [`signal_flag`] is raised.
pub fn run_here<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    // The interrupted call still holds its locks, so a call from the handler could deadlock.
    if IS_IN_HANDLER.get() {
        return Err(PyRuntimeError::new_err(
            "a signal handler cannot call wayfare while it interrupts a search; set a flag there, and call later",
        ));
    }
    NEXT_CHECK.set(None);
    RAISED.set(None);
    let result = py.detach(work);
    RAISED.take().map_or(Ok(result), Err)
}

/// Runs work on a new thread, and waits for it.
///
/// On Ctrl-C this raises `cancel` and returns at once, and the worker ends in the background. When
/// `event`, a `threading.Event`, is set, this raises `cancel` and still waits for the worker's result.
pub fn run_on_worker<T: Send + 'static>(
    py: Python,
    cancel: &Cancel,
    event: Option<&Bound<PyAny>>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let check_event = || -> PyResult<()> {
        if let Some(event) = event
            && event.call_method0("is_set")?.is_truthy()?
        {
            cancel.cancel();
        }
        Ok(())
    };
    check_event()?;
    let (sender, mut ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // Dropping the sender wakes the calling thread, even if the work panics.
        let _sender = sender;
        work()
    })?;
    loop {
        let ended = &mut ended;
        if py.detach(move || ended.recv_timeout(INTERVAL)) != Err(RecvTimeoutError::Timeout) {
            return Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        py.check_signals().and_then(|()| check_event()).inspect_err(|_| cancel.cancel())?;
    }
}
