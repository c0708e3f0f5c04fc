//! A control's answer to an event.

/// What a control made of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response<T> {
    /// It had no use for the event.
    Ignored,
    /// It used the event, and should be drawn again.
    Changed,
    /// The user confirmed, with this result.
    Done(T),
    /// The user went back.
    Cancelled,
}
