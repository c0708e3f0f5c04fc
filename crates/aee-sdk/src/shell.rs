//! The applet's way to the handset: time, timers, events, randomness and resources.

use alloc::string::String;
use alloc::vec::Vec;

use crate::abi::{Host, raw};
use crate::{ClassId, Error, JobId, Millis, TimerId, UserEvent};

/// The handset's services, lent to an applet for one event (BREW's `IShell`).
pub struct Shell<'a> {
    pub(crate) host: &'a mut dyn Host,
}

impl Shell<'_> {
    /// How long [`Self::continue_later`] waits. It is one whole budget, so slices that are each
    /// in budget cannot pile up and hold back keys and frames.
    pub const SLICE_INTERVAL: Millis = Millis(10);

    /// When the current event was due. It stands still during the event.
    pub fn now(&mut self) -> Millis {
        Millis(raw::uptime(self.host) as u64)
    }

    /// The arguments that the applet was last started with.
    pub fn args(&mut self) -> Vec<String> {
        read_list(|buffer| raw::read_args(self.host, buffer)).unwrap_or_default()
    }

    /// Asks for one [`Event::Timer`](crate::Event::Timer) after `delay`, and at least 1 ms.
    ///
    /// Setting a pending timer again replaces its deadline. An applet that has more than 64
    /// timers and jobs pending is unloaded.
    ///
    /// ```
    /// # use aee_sdk::{Event, Millis, Shell, TimerId};
    /// const FRAME: TimerId = TimerId(0);
    /// # fn handle(shell: &mut Shell, event: Event) {
    /// if let Event::Start | Event::Timer(FRAME) = event {
    ///     shell.set_timer(FRAME, Millis(40));
    /// }
    /// # }
    /// ```
    pub fn set_timer(&mut self, timer: TimerId, delay: Millis) {
        raw::set_timer(self.host, timer.0.into(), delay.to_word());
    }

    /// Cancels a timer, if it is pending.
    pub fn cancel_timer(&mut self, timer: TimerId) {
        raw::cancel_timer(self.host, timer.0.into());
    }

    /// The time until a timer is due, if it is pending.
    pub fn timer_remaining(&mut self, timer: TimerId) -> Option<Millis> {
        u64::try_from(raw::timer_remaining(self.host, timer.0.into())).ok().map(Millis)
    }

    /// Asks for an [`Event::Continue`](crate::Event::Continue) after [`Self::SLICE_INTERVAL`], in
    /// which to do the next slice of a long job. Asking again meanwhile changes nothing.
    ///
    /// Give each slice a fixed quota of work, and the job runs alike on every handset.
    ///
    /// ```
    /// # use aee_sdk::{Event, JobId, Shell};
    /// const SUM: JobId = JobId(0);
    /// # fn handle(shell: &mut Shell, event: Event, rest: &mut core::ops::Range<u64>, sum: &mut u64) {
    /// if let Event::Start | Event::Continue(SUM) = event {
    ///     *sum += rest.take(10_000).sum::<u64>();
    ///     if !rest.is_empty() {
    ///         shell.continue_later(SUM);
    ///     }
    /// }
    /// # }
    /// ```
    pub fn continue_later(&mut self, job: JobId) {
        raw::continue_later(self.host, job.0.into());
    }

    /// Withdraws [`Self::continue_later`].
    pub fn cancel_job(&mut self, job: JobId) {
        raw::cancel_job(self.host, job.0.into());
    }

    /// Queues an event for this applet, due in 1 ms.
    ///
    /// # Errors
    /// [`Error::NoMemory`] with 64 events already waiting; [`Error::BadParameter`] for a code
    /// below [`UserEvent::FIRST_CODE`].
    pub fn post(&mut self, event: UserEvent) -> Result<(), Error> {
        self.post_to(ClassId(0), event)
    }

    /// As [`Self::post`], to an applet that is open, whether active or suspended.
    ///
    /// # Errors
    /// Also [`Error::BadState`] if it is not running, and [`Error::Privilege`] for another
    /// module's applet, without `start_applets`.
    pub fn post_to(&mut self, applet: ClassId, event: UserEvent) -> Result<(), Error> {
        let UserEvent { code, word, data } = event;
        Error::check(raw::post_event(
            self.host,
            applet.0 as i32,
            code.into(),
            word.into(),
            data as i32,
        ))
        .map(drop)
    }

    /// Says whether a keyboard should type [characters](crate::Event::Char) for this applet, in
    /// place of working the keypad. Enter, Backspace, the arrows and the number pad stay keys.
    ///
    /// Answering `false` to a character ends it too. [`TextEntry`](crate::controls::TextEntry)
    /// does all this itself.
    pub fn set_text_input(&mut self, is_wanted: bool) {
        raw::set_text_input(self.host, is_wanted.into());
    }

    /// Closes this applet once the handler has returned.
    pub fn close(&mut self) {
        raw::close_applet(self.host);
    }

    /// The next random number. The run's seed decides the sequence.
    pub fn random(&mut self) -> u32 {
        raw::next_random(self.host) as u32
    }

    /// A random number below `bound`, or 0 if `bound` is 0.
    pub fn random_below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.random()) * u64::from(bound)) >> 32) as u32
    }

    /// The bytes of a file in the package's resources, such as `levels/1.bin`.
    ///
    /// # Errors
    /// [`Error::ResourceNotFound`], or [`Error::NoMemory`] if it does not fit.
    pub fn resource(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        read_whole(|buffer| raw::read_resource(self.host, 0, name.as_bytes(), buffer))
    }

    /// Fills `buffer` from `offset` as far as a resource goes, and returns its whole length.
    ///
    /// # Errors
    /// [`Error::ResourceNotFound`].
    pub fn resource_at(
        &mut self,
        name: &str,
        offset: u32,
        buffer: &mut [u8],
    ) -> Result<u32, Error> {
        Error::check(raw::read_resource(self.host, offset as i32, name.as_bytes(), buffer))
            .map(|length| length as u32)
    }
}

/// Wraps a host for one event.
pub fn shell_on(host: &mut dyn Host) -> Shell<'_> {
    Shell { host }
}

/// The host behind a shell.
pub fn host_of<'a>(shell: &'a mut Shell<'_>) -> &'a mut dyn Host {
    shell.host
}

/// Repeats a call that answers its data's length, until the buffer holds it all. That is twice,
/// unless the data grows in between.
pub(crate) fn read_whole(mut call: impl FnMut(&mut [u8]) -> i64) -> Result<Vec<u8>, Error> {
    let mut bytes: Vec<u8> = Vec::new();
    loop {
        let length: usize =
            usize::try_from(Error::check(call(&mut bytes))?).map_err(|_| Error::NoMemory)?;
        if length <= bytes.len() {
            bytes.truncate(length);
            return Ok(bytes);
        }
        bytes.try_reserve_exact(length - bytes.len()).map_err(|_| Error::NoMemory)?;
        bytes.resize(length, 0);
    }
}

/// Reads texts that each end in a zero byte.
pub(crate) fn read_list(call: impl FnMut(&mut [u8]) -> i64) -> Result<Vec<String>, Error> {
    let text = String::from_utf8(read_whole(call)?).map_err(|_| Error::InvalidFormat)?;
    Ok(text.split_terminator('\0').map(String::from).collect())
}
