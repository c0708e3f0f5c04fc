//! The kinds of front.

/// What the player is shown on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// A window, in which the player draws everything.
    #[default]
    Window,
    /// A web page. It shows the status itself, and scales the screen far faster than we could.
    Page,
    /// A web page that is worked with the thumbs.
    TouchPage,
}
