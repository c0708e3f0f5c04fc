//! The one table of host calls. Numbers, names and arguments never change; new calls are added.
//!
//! `call.rs`, `raw.rs` and `handlers.rs` each expand it. A row reads:
//!
//! ```text
//! NUMBER name(WORDS: Type, ...) reads(NAME: Type) fills(NAME) -> Answer;
//! ```
//!
//! Each word is one 32-bit integer in the ABI, and `values.rs` says how words make a type. A new
//! call takes any unused number: its group, not its number, decides who handles it.

macro_rules! with_call_table {
    ($generate:ident) => {
        $generate! {
            Shell(ShellCall, ShellHandlers) {
                1 report_panic() reads(message: [u8]) -> ();
                2 write_log(level: Level) reads(text: [u8]) -> ();
                3 uptime() -> Millis;
                4 next_random() -> u32;
                5 read_args() fills(texts) -> usize;
                6 close_applet() -> ();
                7 read_resource(offset: u32) reads(name: str) fills(bytes) -> usize;
                8 start_applet(class_id: ClassId) reads(args: [u8]) -> ();
                9 list_applets() fills(texts) -> usize;
                10 memory_limit() -> u64;
                11 read_language() fills(text) -> usize;
                12 date_time() -> u64;
                13 set_text_input(is_wanted: bool) -> ();
                14 list_add_ons() fills(texts) -> usize;
                15 read_add_on(offset: u32, add_on_length: u32) reads(add_on_then_name: str)
                    fills(bytes) -> usize;
            }
            Timers(TimerCall, TimerHandlers) {
                20 set_timer(timer: TimerId, delay_ms: Millis) -> ();
                21 cancel_timer(timer: TimerId) -> bool;
                22 timer_remaining(timer: TimerId) -> Millis;
                23 continue_later(job: JobId) -> ();
                24 cancel_job(job: JobId) -> bool;
                25 post_event(class_id: Option<ClassId>, code word data: UserEvent) -> ();
            }
            Drawing(DrawingCall, DrawingHandlers) {
                40 screen_size() -> Size;
                42 set_clip(x y width height: Rect) -> ();
                43 set_target(bitmap: Option<BitmapId>) -> ();
                44 fill_rect(x y width height: Rect, color: Color) -> ();
                45 outline_rect(x y width height: Rect, color: Color) -> ();
                46 draw_line(from_x from_y: Point, to_x to_y: Point, color: Color) -> ();
                47 fill_circle(x y: Point, radius: i32, color: Color) -> ();
                48 outline_circle(x y: Point, radius: i32, color: Color) -> ();
                49 fill_polygon(color: Color) reads(corners: [u8]) -> ();
                50 tile_polygon(bitmap: BitmapId, x y width height: Rect, origin_x origin_y: Point)
                    reads(corners: [u8]) -> ();
                51 draw_text(x y: Point, font: Font, color: Color) reads(text: str) -> i32;
                52 measure_text(font: Font) reads(text: str) -> i32;
                53 blit(bitmap: BitmapId, x y width height: Rect, to_x to_y: Point, flags: Blit)
                    -> ();
                57 fit_text(font: Font, width: i32) reads(text: str) -> usize;
            }
            Pixels(PixelCall, PixelHandlers) {
                110 write_pixels(x y width height: Rect) reads(colors: [u8]) -> ();
                111 read_pixels(x y width height: Rect) fills(colors) -> usize;
                112 write_indexed(x y width height: Rect) reads(indices: [u8]) -> ();
                113 blend_rect(x y width height: Rect, color: Color, blend: Blend, opacity: u8)
                    -> ();
                114 draw_bitmap(
                    bitmap: BitmapId,
                    x y width height: Rect,
                    to_x to_y to_width to_height angle flags tint tint_amount blend opacity:
                        Placement
                ) -> ();
                115 draw_tiles(
                    bitmap: BitmapId, tile_width tile_height: Size, columns: u32, to_x to_y: Point
                ) reads(tiles: [u8]) -> ();
            }
            Display(DisplayCall, DisplayHandlers) {
                41 update_screen() -> ();
                54 create_bitmap(width height: Size) -> (BitmapId, Size);
                55 load_bitmap() reads(name: str) -> (BitmapId, Size);
                56 free_bitmap(bitmap: BitmapId) -> ();
                58 load_icon(class_id: ClassId) -> (BitmapId, Size);
                116 present() reads(colors: [u8]) -> ();
                117 present_indexed() reads(indices: [u8]) -> ();
                118 load_image() reads(name: str) -> (BitmapId, Size);
                119 set_palette(bitmap: Option<BitmapId>, first: u8) reads(colors: [u8]) -> ();
                120 read_palette(bitmap: Option<BitmapId>) fills(colors) -> usize;
                121 set_screen_size(width height: Size) -> ();
            }
            Files(FileCall, FileHandlers) {
                60 read_file(folder: FolderKind, offset: u32) reads(name: [u8]) fills(bytes) -> u64;
                61 write_file(folder: FolderKind, name_length: u32) reads(name_then_bytes: [u8])
                    -> ();
                62 remove_file(folder: FolderKind) reads(name: [u8]) -> ();
                63 list_files(folder: FolderKind) fills(texts) -> usize;
                64 free_space(folder: FolderKind) -> u64;
                65 read_licence() -> u64;
            }
            Sound(SoundCall, SoundHandlers) {
                80 play_tones(voice: Voice, repeats: bool) reads(notes: [u8]) -> ();
                81 play_sample(voice: Voice, rate: u32) reads(levels: [u8]) -> ();
                82 stop_sound(voice: Voice) -> ();
                83 set_volume(percent: i32) -> ();
                84 vibrate(millis: Millis) -> ();
                85 set_instrument(voice: Voice, wave attack_ms decay_ms sustain release_ms: Instrument)
                    -> ();
                86 set_voice_volume(voice: Voice, percent: i32) -> ();
                87 repeat_sample(voice: Voice, rate: u32) reads(levels: [u8]) -> ();
                88 play_resource(voice: Voice, repeats: bool) reads(name: str) -> Millis;
                89 pause_sound(voice: Voice, is_paused: bool) -> ();
            }
            Classes(ClassCall, ClassHandlers) {
                100 create_object(class_id: ClassId) -> ObjectId;
                101 call_object(object: ObjectId) reads(request: [u8]) -> usize;
                102 release_object(object: ObjectId) -> ();
                103 read_message() fills(bytes) -> usize;
                104 write_reply() reads(reply: [u8]) -> ();
            }
        }
    };
}

/// The value if a row has one, or else the fallback.
macro_rules! given_or {
    (; $fallback:expr) => {
        $fallback
    };
    ($value:expr; $fallback:expr) => {
        $value
    };
}

pub(super) use {given_or, with_call_table};
