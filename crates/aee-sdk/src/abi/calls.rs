//! The one table of host calls. Numbers, names and arguments never change; new calls are added.

/// A call's arguments: 32-bit integers, then bytes that it reads, then a buffer that it fills.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The import's name in a sandboxed module.
    pub name: &'static str,
    /// The integers' names.
    pub words: &'static [&'static str],
    /// The name of the bytes read.
    pub input: Option<&'static str>,
    /// The name of the buffer filled.
    pub output: Option<&'static str>,
}

/// The value if there is one, or else the fallback.
macro_rules! given_or {
    (; $fallback:expr) => {
        $fallback
    };
    ($value:expr; $fallback:expr) => {
        $value
    };
}

macro_rules! host_calls {
    ($($number:literal $call:ident $name:ident($($word:ident),*)
        $(reads $input:ident)? $(fills $output:ident)?;)*) => {
        /// A host call, by its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u32)]
        pub enum Call {
            $($call = $number,)*
        }

        impl Call {
            /// Every call.
            pub const ALL: &[Self] = &[$(Self::$call),*];

            /// The call with this number.
            pub const fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$call),)*
                    _ => None,
                }
            }

            /// Its name and arguments.
            pub const fn signature(self) -> Signature {
                match self {
                    $(Self::$call => Signature {
                        name: stringify!($name),
                        words: &[$(stringify!($word)),*],
                        input: given_or!($(Some(stringify!($input)))?; None),
                        output: given_or!($(Some(stringify!($output)))?; None),
                    },)*
                }
            }
        }

        // Without `std` nothing reports panics or log lines, so two calls go unused.
        #[allow(clippy::too_many_arguments, dead_code)]
        pub(crate) mod raw {
            use crate::abi::Host;

            $(
                #[cfg(not(target_arch = "wasm32"))]
                pub(crate) fn $name(
                    host: &mut dyn Host, $($word: i32,)* $($input: &[u8],)? $($output: &mut [u8],)?
                ) -> i64 {
                    let input: &[u8] = given_or!($($input)?; &[]);
                    let output: &mut [u8] = given_or!($($output)?; &mut []);
                    host.call(super::Call::$call, &[$($word),*], input, output)
                }

                #[cfg(target_arch = "wasm32")]
                #[inline(always)]
                pub(crate) fn $name(
                    _: &mut dyn Host, $($word: i32,)* $($input: &[u8],)? $($output: &mut [u8],)?
                ) -> i64 {
                    #[link(wasm_import_module = "aee")]
                    unsafe extern "C" {
                        fn $name(
                            $($word: i32,)* $($input: *const u8, _: usize,)? $($output: *mut u8, _: usize,)?
                        ) -> i64;
                    }
                    // SAFETY: each address and length describe one live slice, which the host
                    // uses only during the call.
                    unsafe {
                        $name($($word,)* $($input.as_ptr(), $input.len(),)? $($output.as_mut_ptr(), $output.len(),)?)
                    }
                }
            )*
        }
    };
}

host_calls! {
    1 ReportPanic report_panic() reads message;
    2 WriteLog write_log(level) reads text;
    3 Uptime uptime();
    4 NextRandom next_random();
    5 ReadArgs read_args() fills texts;
    6 CloseApplet close_applet();
    7 ReadResource read_resource(offset) reads name fills bytes;
    8 StartApplet start_applet(class_id) reads args;
    9 ListApplets list_applets() fills texts;
    10 MemoryLimit memory_limit();
    11 ReadLanguage read_language() fills text;
    12 DateTime date_time();

    20 SetTimer set_timer(timer, delay_ms);
    21 CancelTimer cancel_timer(timer);
    22 TimerRemaining timer_remaining(timer);
    23 ContinueLater continue_later(job);
    24 CancelJob cancel_job(job);
    25 PostEvent post_event(class_id, code, word, data);

    40 ScreenSize screen_size();
    41 UpdateScreen update_screen();
    42 SetClip set_clip(x, y, width, height);
    43 SetTarget set_target(bitmap);
    44 FillRect fill_rect(x, y, width, height, color);
    45 OutlineRect outline_rect(x, y, width, height, color);
    46 DrawLine draw_line(from_x, from_y, to_x, to_y, color);
    47 FillCircle fill_circle(x, y, radius, color);
    48 OutlineCircle outline_circle(x, y, radius, color);
    49 FillPolygon fill_polygon(color) reads corners;
    50 TilePolygon tile_polygon(bitmap, x, y, width, height, origin_x, origin_y) reads corners;
    51 DrawText draw_text(x, y, font, color) reads text;
    52 MeasureText measure_text(font) reads text;
    53 Blit blit(bitmap, x, y, width, height, to_x, to_y, flags);
    54 CreateBitmap create_bitmap(width, height);
    55 LoadBitmap load_bitmap() reads name;
    56 FreeBitmap free_bitmap(bitmap);
    57 FitText fit_text(font, width) reads text;
    58 LoadIcon load_icon(class_id);

    60 ReadFile read_file(folder, offset) reads name fills bytes;
    61 WriteFile write_file(folder, name_length) reads name_then_bytes;
    62 RemoveFile remove_file(folder) reads name;
    63 ListFiles list_files(folder) fills texts;
    64 FreeSpace free_space(folder);

    80 PlayTones play_tones(voice, repeats) reads notes;
    81 PlaySample play_sample(voice, rate) reads levels;
    82 StopSound stop_sound(voice);
    83 SetVolume set_volume(percent);
    84 Vibrate vibrate(millis);

    100 CreateObject create_object(class_id);
    101 CallObject call_object(object) reads request;
    102 ReleaseObject release_object(object);
    103 ReadMessage read_message() fills bytes;
    104 WriteReply write_reply() reads reply;
}
