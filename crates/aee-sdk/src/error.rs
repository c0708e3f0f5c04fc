//! Why a service refuses.

macro_rules! errors {
    ($($error:ident = $code:literal $brew:literal $message:literal,)*) => {
        /// A service's refusal. Its number is BREW's error code, except that `ECRASHED` is AEE's own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
        #[repr(u16)]
        #[non_exhaustive]
        pub enum Error {
            $(
                #[doc = concat!("`", $brew, "`: ", $message, ".")]
                #[error($message)]
                $error = $code,
            )*
        }

        impl Error {
            /// Splits a host call's answer: below zero, it is an error code negated.
            pub(crate) fn check(answer: i64) -> Result<i64, Self> {
                match answer.wrapping_neg() {
                    _ if answer >= 0 => Ok(answer),
                    $($code => Err(Self::$error),)*
                    _ => Err(Self::Failed),
                }
            }
        }
    };
}

errors! {
    Failed = 1 "EFAILED" "the call failed",
    NoMemory = 2 "ENOMEMORY" "out of memory, or past a limit on objects",
    ClassNotSupported = 3 "ECLASSNOTSUPPORT" "no such class is installed",
    VersionNotSupported = 4 "EVERSIONNOTSUPPORT" "the data has another version",
    UnableToLoad = 6 "EUNABLETOLOAD" "the module could not be loaded",
    BadState = 13 "EBADSTATE" "the object cannot do that now",
    BadParameter = 14 "EBADPARM" "an argument is out of range",
    InvalidFormat = 17 "EINVALIDFORMAT" "the data is not in the expected form",
    Unsupported = 20 "EUNSUPPORTED" "the object has no such method",
    Privilege = 21 "EPRIVLEVEL" "the manifest does not declare the privilege",
    ResourceNotFound = 22 "ERESOURCENOTFOUND" "the package has no such resource",
    Reentered = 23 "EREENTERED" "the module is already running a call",
    FileNotFound = 0x101 "EFILENOEXISTS" "there is no such file",
    BadFileName = 0x103 "EBADFILENAME" "that is not a valid file name",
    StorageFull = 0x106 "EFSFULL" "the storage is full",
    Crashed = 0x5800 "ECRASHED" "the object's module has had a fault",
}
