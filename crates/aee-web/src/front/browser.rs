//! The functions of the page's script that the front calls. Slices are lent only for the call.

use log::{Level, LevelFilter, Log, Metadata, Record};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "aee/stage.js")]
extern "C" {
    #[wasm_bindgen(js_name = sizeSkin)]
    pub fn size_skin(width: i32, height: i32);
    #[wasm_bindgen(js_name = paintSkin)]
    pub fn paint_skin(rgba: Clamped<&[u8]>, x: i32, y: i32, width: i32);
    #[wasm_bindgen(js_name = paintScreen)]
    pub fn paint_screen(rgba: Clamped<&[u8]>, width: i32);
    #[wasm_bindgen(js_name = placeScreen)]
    pub fn place_screen(x: i32, y: i32, width: i32, height: i32);
    #[wasm_bindgen(js_name = removeButtons)]
    pub fn remove_buttons(group: &str);
    #[wasm_bindgen(js_name = placeButton)]
    pub fn place_button(name: &str, x: i32, y: i32, width: i32, height: i32);
}

#[wasm_bindgen(raw_module = "aee/sound.js")]
extern "C" {
    pub fn play(samples: &[i16]);
    pub fn vibrate(milliseconds: f64);
}

#[wasm_bindgen(raw_module = "aee/files.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str, offset: f64, buffer: &mut [u8]) -> Option<u32>;
    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(path: &str) -> bool;
    #[wasm_bindgen(js_name = listFiles)]
    pub fn list_files(folder: &str) -> Vec<String>;
}

#[wasm_bindgen(raw_module = "aee/dom.js")]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = localSeconds)]
    pub fn local_seconds() -> f64;
}

#[wasm_bindgen(raw_module = "aee/states.js")]
extern "C" {
    #[wasm_bindgen(js_name = readState)]
    pub fn read_state(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeState)]
    pub fn write_state(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeState)]
    pub fn remove_state(name: &str);
}

#[wasm_bindgen(raw_module = "aee/kept.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    #[wasm_bindgen(js_name = showKept)]
    pub fn show_kept();
    #[wasm_bindgen(js_name = reportCatalogue)]
    pub fn report_catalogue(text: &str);
    #[wasm_bindgen(js_name = keepPackage)]
    pub fn keep_package(name: &str, bytes: &[u8], origin: &str);
    #[wasm_bindgen(js_name = forgetPackage)]
    pub fn forget_package(name: &str);
}

#[wasm_bindgen(raw_module = "aee/news.js")]
extern "C" {
    pub fn notify(text: &str, kind: &str);
    #[wasm_bindgen(js_name = offerLicence)]
    pub fn offer_licence(text: &str, link: &str);
}

#[wasm_bindgen(raw_module = "aee/catalogue.js")]
extern "C" {
    pub type Fetch;
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str, limit: usize) -> Fetch;
    #[wasm_bindgen(method, getter)]
    pub fn received(this: &Fetch) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn failure(this: &Fetch) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Fetch) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Fetch);
    #[wasm_bindgen(js_name = catalogueAddress)]
    pub fn catalogue_address() -> String;
    #[wasm_bindgen(js_name = readPin)]
    pub fn read_pin() -> Option<String>;
    #[wasm_bindgen(js_name = writePin)]
    pub fn write_pin(text: &str);
}

#[wasm_bindgen(raw_module = "aee/toolbar.js")]
extern "C" {
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_full: bool);
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    pub fn info(text: &str);
    fn error(text: &str);
}

struct Console;

impl Log for Console {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        let write: fn(&str) = if record.level() <= Level::Warn { error } else { info };
        write(&record.args().to_string());
    }

    fn flush(&self) {}
}

pub fn send_log_to_console() {
    log::set_logger(&Console).ok();
    log::set_max_level(LevelFilter::Info);
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
