/* @ts-self-types="./aee_web.d.ts" */
import { catalogueAddress, Fetch, readPin, writePin } from 'aee/catalogue.js';
import { download } from 'aee/dom.js';
import { listFiles, readFile, removeFile, writeFile } from 'aee/files.js';
import { forgetPackage, keepPackage, reportCatalogue } from 'aee/kept.js';
import { notify, offerLicence } from 'aee/news.js';
import { play } from 'aee/sound.js';
import { paintScreen, paintSkin, placeButton, removeButtons } from 'aee/stage.js';
import { readState, removeState, writeState } from 'aee/states.js';
import { setFullScreen } from 'aee/toolbar.js';
import * as import1 from "aee/dom.js"
import * as import2 from "aee/sound.js"
import * as import3 from "aee/stage.js"
import * as import4 from "aee/stage.js"
import * as import5 from "aee/kept.js"
import * as import6 from "aee/kept.js"


/**
 * The handset in the page.
 */
export class Emulator {
static __wrap(ptr) {
                    const obj = Object.create(Emulator.prototype);
                    obj.__wbg_ptr = ptr;
                    EmulatorFinalization.register(obj, obj.__wbg_ptr, obj);
                    return obj;
                }
                __destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
EmulatorFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_emulator_free(ptr, 0);
            }
            /**
 * Adds an `.aeelicence` file. Answers what the visitor now has, in words.
 * @param {Uint8Array | number[]} bytes
 * @returns {string}
 */
addLicence(bytes) {
let deferred3_0;
let deferred3_1;
try {
const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.emulator_addLicence(this.__wbg_ptr, ptr0, len0);
var ptr2 = ret[0];
var len2 = ret[1];
if (ret[3]) {
ptr2 = 0; len2 = 0;
throw takeFromExternrefTable0(ret[2]);
}
deferred3_0 = ptr2;
deferred3_1 = len2;
return getStringFromWasm0(ptr2, len2);
} finally {
wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
}
}
/**
 * Lets this many milliseconds pass, takes the inputs, and shows and plays what came of it.
 * @param {number} milliseconds
 */
frame(milliseconds) {
const ret = wasm.emulator_frame(this.__wbg_ptr, milliseconds);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}
/**
 * The gamepad's buttons as bits, and its stick in percent.
 * @param {number} buttons
 * @param {number} right
 * @param {number} down
 */
gamepad(buttons, right, down) {
wasm.emulator_gamepad(this.__wbg_ptr, buttons, right, down);
}
/**
 * That of the applet that the run began with, unless it is built in.
 * @returns {Heading | undefined}
 */
heading() {
const ret = wasm.emulator_heading(this.__wbg_ptr);
return ret === 0 ? undefined : Heading.__wrap(ret);
}
/**
 * The button that rewinds went down, or came up.
 * @param {boolean} is_held
 */
holdRewind(is_held) {
wasm.emulator_holdRewind(this.__wbg_ptr, is_held);
}
/**
 * The mouse is at this pixel, with no button down.
 * @param {number} x
 * @param {number} y
 */
hover(x, y) {
wasm.emulator_hover(this.__wbg_ptr, x, y);
}
/**
 * Installs an `.aee` file or a BREW module's zip, and starts its applet. Answers the package's name.
 * @param {Uint8Array | number[]} bytes
 * @returns {string}
 */
install(bytes) {
let deferred3_0;
let deferred3_1;
try {
const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.emulator_install(this.__wbg_ptr, ptr0, len0);
var ptr2 = ret[0];
var len2 = ret[1];
if (ret[3]) {
ptr2 = 0; len2 = 0;
throw takeFromExternrefTable0(ret[2]);
}
deferred3_0 = ptr2;
deferred3_1 = len2;
return getStringFromWasm0(ptr2, len2);
} finally {
wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
}
}
/**
 * Whether the menu is open.
 * @returns {boolean}
 */
get isMenuOpen() {
const ret = wasm.emulator_isMenuOpen(this.__wbg_ptr);
return ret !== 0;
}
/**
 * Whether it is silent, whatever the volume.
 * @returns {boolean}
 */
get isMuted() {
const ret = wasm.emulator_isMuted(this.__wbg_ptr);
return ret !== 0;
}
/**
 * Whether it shows a recording.
 * @returns {boolean}
 */
get isReplay() {
const ret = wasm.emulator_isReplay(this.__wbg_ptr);
return ret !== 0;
}
/**
 * Answers whether the key does anything here, so that the browser should leave it alone.
 * @param {string} code
 * @param {string} typed
 * @returns {boolean}
 */
keyDown(code, typed) {
let ptr0, len0, ptr1, len1;
try {
ptr0 = passStringToWasm0(code, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len0 = WASM_VECTOR_LEN;
ptr1 = passStringToWasm0(typed, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len1 = WASM_VECTOR_LEN;
} catch (e) {
if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
const ret = wasm.emulator_keyDown(this.__wbg_ptr, ptr0, len0, ptr1, len1);
return ret !== 0;
}
/**
 * A key came up.
 * @param {string} code
 */
keyUp(code) {
const ptr0 = passStringToWasm0(code, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
wasm.emulator_keyUp(this.__wbg_ptr, ptr0, len0);
}
/**
 * Loads an `.aeesave` file and starts again. Answers how many files it held.
 * @param {Uint8Array | number[]} bytes
 * @returns {number}
 */
loadSaves(bytes) {
const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.emulator_loadSaves(this.__wbg_ptr, ptr0, len0);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] >>> 0;
}
/**
 * The most that a file may take to be worth reading.
 * @param {boolean} is_state
 * @returns {number}
 */
maxFileBytes(is_state) {
const ret = wasm.emulator_maxFileBytes(this.__wbg_ptr, is_state);
return ret >>> 0;
}
/**
 * A line about anything that is out of the ordinary, such as a pause.
 * @returns {string | undefined}
 */
news() {
const ret = wasm.emulator_news(this.__wbg_ptr);
let v1;
if (ret[0] !== 0) {
v1 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}
/**
 * Says whether the browser shows the page full screen.
 * @param {boolean} is_full
 */
noteFullScreen(is_full) {
wasm.emulator_noteFullScreen(this.__wbg_ptr, is_full);
}
/**
 * Loads an `.aeestate` file, or has the menu ask about newer files first.
 * @param {Uint8Array | number[]} bytes
 */
openState(bytes) {
const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
const ret = wasm.emulator_openState(this.__wbg_ptr, ptr0, len0);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}
/**
 * A finger or the mouse is down at this pixel of the skin.
 * @param {number} pointer
 * @param {number} x
 * @param {number} y
 */
pointerDown(pointer, x, y) {
wasm.emulator_pointerDown(this.__wbg_ptr, pointer, x, y);
}
/**
 * It came up.
 * @param {number} pointer
 */
pointerUp(pointer) {
wasm.emulator_pointerUp(this.__wbg_ptr, pointer);
}
/**
 * The room that it has, in the display's own pixels, and whether it needs a touch keypad.
 * @param {number} width
 * @param {number} height
 * @param {boolean} is_touch
 */
resize(width, height, is_touch) {
wasm.emulator_resize(this.__wbg_ptr, width, height, is_touch);
}
/**
 * Starts again after a shutdown.
 */
restart() {
const ret = wasm.emulator_restart(this.__wbg_ptr);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}
/**
 * How many samples of sound make a second.
 * @returns {number}
 */
get sampleRate() {
const ret = wasm.emulator_sampleRate(this.__wbg_ptr);
return ret >>> 0;
}
/**
 * The applets' files as an `.aeesave` file, if they have any.
 * @returns {Uint8Array | undefined}
 */
saves() {
const ret = wasm.emulator_saves(this.__wbg_ptr);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
let v1;
if (ret[0] !== 0) {
v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}
/**
 * The wheel was turned this many notches down.
 * @param {number} notches
 */
scroll(notches) {
wasm.emulator_scroll(this.__wbg_ptr, notches);
}
/**
 * Suspends the applet as a call would, or resumes it.
 * @param {boolean} is_away
 */
setAway(is_away) {
wasm.emulator_setAway(this.__wbg_ptr, is_away);
}
/**
 * Losing the focus lets every key go, and may pause the game.
 * @param {boolean} has_focus
 */
setFocus(has_focus) {
wasm.emulator_setFocus(this.__wbg_ptr, has_focus);
}
/**
 * Sets both.
 * @param {number} volume
 * @param {boolean} is_muted
 */
setSound(volume, is_muted) {
wasm.emulator_setSound(this.__wbg_ptr, volume, is_muted);
}
/**
 * Stops every applet, so that each can save.
 */
shutDown() {
wasm.emulator_shutDown(this.__wbg_ptr);
}
/**
 * Runs this many milliseconds of the handset's time at once.
 * @param {number} milliseconds
 */
skip(milliseconds) {
wasm.emulator_skip(this.__wbg_ptr, milliseconds);
}
/**
 * Opens the menu, or closes it.
 */
toggleMenu() {
wasm.emulator_toggleMenu(this.__wbg_ptr);
}
/**
 * Once a recording has come to its end, stops it and says how it compares.
 * @returns {Verdict | undefined}
 */
verdict() {
const ret = wasm.emulator_verdict(this.__wbg_ptr);
return ret === 0 ? undefined : Verdict.__wrap(ret);
}
/**
 * From 0 to 100.
 * @returns {number}
 */
get volume() {
const ret = wasm.emulator_volume(this.__wbg_ptr);
return ret;
}
}
if (Symbol.dispose) Emulator.prototype[Symbol.dispose] = Emulator.prototype.free;

/**
 * What a page shows above the handset.
 */
export class Heading {
static __wrap(ptr) {
                    const obj = Object.create(Heading.prototype);
                    obj.__wbg_ptr = ptr;
                    HeadingFinalization.register(obj, obj.__wbg_ptr, obj);
                    return obj;
                }
                __destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
HeadingFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_heading_free(ptr, 0);
            }
            /**
 * A PNG.
 * @returns {Uint8Array | undefined}
 */
get icon() {
const ret = wasm.__wbg_get_heading_icon(this.__wbg_ptr);
let v1;
if (ret[0] !== 0) {
v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}
/**
 * In the handset's language.
 * @returns {string}
 */
get title() {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.__wbg_get_heading_title(this.__wbg_ptr);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
}
if (Symbol.dispose) Heading.prototype[Symbol.dispose] = Heading.prototype.free;

/**
 * A page that is getting ready.
 */
export class Opening {
__destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
OpeningFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_opening_free(ptr, 0);
            }
            /**
 * On a catalogue's page, the fingerprint of the key that this browser trusts.
 * @returns {string | undefined}
 */
fingerprint() {
const ret = wasm.opening_fingerprint(this.__wbg_ptr);
let v1;
if (ret[0] !== 0) {
v1 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}
/**
 * `bundle` is what the page carries.
 * @param {Uint8Array | number[]} bundle
 * @param {Visitor} visitor
 */
constructor(bundle, visitor) {
let ptr0, len0, ptr1;
try {
ptr0 = passArray8ToWasm0(bundle, wasm.__wbindgen_malloc);
len0 = WASM_VECTOR_LEN;
_assertClass(visitor, Visitor);
ptr1 = visitor.__destroy_into_raw();
} catch (e) {
if (ptr1) wasm.__wbg_visitor_free(ptr1, 1);
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
const ret = wasm.opening_new(ptr0, len0, ptr1);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
this.__wbg_ptr = ret[0];
OpeningFinalization.register(this, this.__wbg_ptr, this);
return this;
}
/**
 * On a catalogue's page, begins to fetch the visitor's title, and then answers how far that
 * has got in percent. Answers nothing once there is no more to wait for.
 * @returns {number | undefined}
 */
poll() {
const ret = wasm.opening_poll(this.__wbg_ptr);
return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
}
/**
 * Starts the handset.
 * @returns {Emulator}
 */
switchOn() {
const ptr = this.__destroy_into_raw();
const ret = wasm.opening_switchOn(ptr);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return Emulator.__wrap(ret[0]);
}
}
if (Symbol.dispose) Opening.prototype[Symbol.dispose] = Opening.prototype.free;

/**
 * How a replay compares with its recording.
 */
export class Verdict {
static __wrap(ptr) {
                    const obj = Object.create(Verdict.prototype);
                    obj.__wbg_ptr = ptr;
                    VerdictFinalization.register(obj, obj.__wbg_ptr, obj);
                    return obj;
                }
                __destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
VerdictFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_verdict_free(ptr, 0);
            }
            /**
 * What all of its events cost.
 * @returns {bigint}
 */
get cycles() {
const ret = wasm.__wbg_get_verdict_cycles(this.__wbg_ptr);
return BigInt.asUintN(64, ret);
}
/**
 * Whether every frame was the same.
 * @returns {boolean}
 */
get matches() {
const ret = wasm.__wbg_get_verdict_matches(this.__wbg_ptr);
return ret !== 0;
}
/**
 * That, or where they first differ, in words.
 * @returns {string}
 */
get sentence() {
let deferred1_0;
let deferred1_1;
try {
const ret = wasm.__wbg_get_verdict_sentence(this.__wbg_ptr);
deferred1_0 = ret[0];
deferred1_1 = ret[1];
return getStringFromWasm0(ret[0], ret[1]);
} finally {
wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
}
}
}
if (Symbol.dispose) Verdict.prototype[Symbol.dispose] = Verdict.prototype.free;

/**
 * Who is playing.
 */
export class Visitor {
__destroy_into_raw() {
                const ptr = this.__wbg_ptr;
this.__wbg_ptr = 0;
VisitorFinalization.unregister(this);
return ptr;
            }
            free() {
                const ptr = this.__destroy_into_raw();
                wasm.__wbg_visitor_free(ptr, 0);
            }
            /**
 * Adds a package that was installed on an earlier visit.
 * @param {Uint8Array | number[]} bytes
 * @param {string} origin
 */
addPackage(bytes, origin) {
let ptr0, len0, ptr1, len1;
try {
ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
len0 = WASM_VECTOR_LEN;
ptr1 = passStringToWasm0(origin, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len1 = WASM_VECTOR_LEN;
} catch (e) {
if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
wasm.visitor_addPackage(this.__wbg_ptr, ptr0, len0, ptr1, len1);
}
/**
 * `language` is the browser's, and `title` names what they have come to a catalogue to play.
 * @param {string} language
 * @param {number} seed
 * @param {string | null} [title]
 */
constructor(language, seed, title) {
const val3 = +seed;
let ptr0, len0, ptr1, len1;
try {
ptr0 = passStringToWasm0(language, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len0 = WASM_VECTOR_LEN;
ptr1 = isLikeNone(title) ? 0 : passStringToWasm0(title, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len1 = WASM_VECTOR_LEN;
} catch (e) {
if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
const ret = wasm.visitor_new(ptr0, len0, val3, ptr1, len1);
this.__wbg_ptr = ret;
VisitorFinalization.register(this, this.__wbg_ptr, this);
return this;
}
}
if (Symbol.dispose) Visitor.prototype[Symbol.dispose] = Visitor.prototype.free;
function __wbg_get_imports() {
            const import0 = {
            __proto__: null,
        __wbg_Error_208446807d0d1e30: function(arg0, arg1) {
const ret = Error(getStringFromWasm0(arg0, arg1));
return ret;
},
__wbg___wbindgen_string_get_7ce8eee7fd327545: function(arg0, arg1) {
const obj = arg1;
const ret = typeof(obj) === 'string' ? obj : undefined;
var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
throw new Error(getStringFromWasm0(arg0, arg1));
},
__wbg_bytes_ca057ddc05512837: function(arg0, arg1) {
const ret = arg1.bytes;
var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_cancel_5547c678d0ead40f: function(arg0) {
arg0.cancel();
},
__wbg_catalogueAddress_2096c61084db740f: function(arg0) {
const ret = catalogueAddress();
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_download_bc38a3bc6a8cb68a: function(arg0, arg1, arg2, arg3) {
download(getStringFromWasm0(arg0, arg1), getArrayU8FromWasm0(arg2, arg3));
},
__wbg_error_aec30465cda59322: function(arg0, arg1) {
console.error(getStringFromWasm0(arg0, arg1));
},
__wbg_failure_52db067301a8914d: function(arg0, arg1) {
const ret = arg1.failure;
var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_forgetPackage_31061dd35394972a: function(arg0, arg1) {
forgetPackage(getStringFromWasm0(arg0, arg1));
},
__wbg_getRandomValues_2dd18d196cda08aa: function() { return handleError(function (arg0, arg1) {
globalThis.crypto.getRandomValues(getArrayU8FromWasm0(arg0, arg1));
}, arguments); },
__wbg_info_b0382d162685eeb3: function(arg0, arg1) {
console.info(getStringFromWasm0(arg0, arg1));
},
__wbg_keepPackage_b635a655e8b076bb: function(arg0, arg1, arg2, arg3, arg4, arg5) {
keepPackage(getStringFromWasm0(arg0, arg1), getArrayU8FromWasm0(arg2, arg3), getStringFromWasm0(arg4, arg5));
},
__wbg_listFiles_15b370d009d090bb: function(arg0, arg1, arg2) {
const ret = listFiles(getStringFromWasm0(arg1, arg2));
const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_new_ccd699e121a6593f: function(arg0, arg1, arg2) {
const ret = new Fetch(getStringFromWasm0(arg0, arg1), arg2 >>> 0);
return ret;
},
__wbg_notify_0595fde4220a73ac: function(arg0, arg1, arg2, arg3) {
notify(getStringFromWasm0(arg0, arg1), getStringFromWasm0(arg2, arg3));
},
__wbg_offerLicence_da2d0f0f85cb097c: function(arg0, arg1, arg2, arg3) {
offerLicence(getStringFromWasm0(arg0, arg1), getStringFromWasm0(arg2, arg3));
},
__wbg_paintScreen_3395a76260f65971: function(arg0, arg1, arg2) {
paintScreen(getClampedArrayU8FromWasm0(arg0, arg1), arg2);
},
__wbg_paintSkin_5e7febffd4169e40: function(arg0, arg1, arg2, arg3, arg4) {
paintSkin(getClampedArrayU8FromWasm0(arg0, arg1), arg2, arg3, arg4);
},
__wbg_placeButton_3cca23012a9222a2: function(arg0, arg1, arg2, arg3, arg4, arg5) {
placeButton(getStringFromWasm0(arg0, arg1), arg2, arg3, arg4, arg5);
},
__wbg_play_ee200314493b7da6: function(arg0, arg1) {
play(getArrayI16FromWasm0(arg0, arg1));
},
__wbg_readFile_fd0904b6ee6b0115: function(arg0, arg1, arg2, arg3, arg4) {
const ret = readFile(getStringFromWasm0(arg0, arg1), arg2, getArrayU8FromWasm0(arg3, arg4));
return isLikeNone(ret) ? Number.MAX_SAFE_INTEGER : (ret) >>> 0;
},
__wbg_readPin_26b000c8ad355838: function(arg0) {
const ret = readPin();
var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_readState_f500b69c2a4c2ed5: function(arg0, arg1, arg2) {
const ret = readState(getStringFromWasm0(arg1, arg2));
var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_received_a46aec30f39c86a0: function(arg0) {
const ret = arg0.received;
return ret;
},
__wbg_removeButtons_8404a96b2ed86015: function(arg0, arg1) {
removeButtons(getStringFromWasm0(arg0, arg1));
},
__wbg_removeFile_c3af8de0ffa30e86: function(arg0, arg1) {
const ret = removeFile(getStringFromWasm0(arg0, arg1));
return ret;
},
__wbg_removeState_2bb9d7f9dbae845d: function(arg0, arg1) {
removeState(getStringFromWasm0(arg0, arg1));
},
__wbg_reportCatalogue_f309770c68a3d8ed: function(arg0, arg1) {
reportCatalogue(getStringFromWasm0(arg0, arg1));
},
__wbg_setFullScreen_089ed19a9b9a73cb: function(arg0) {
setFullScreen(arg0 !== 0);
},
__wbg_writeFile_bb223a3978fcef04: function(arg0, arg1, arg2, arg3) {
writeFile(getStringFromWasm0(arg0, arg1), getArrayU8FromWasm0(arg2, arg3));
},
__wbg_writePin_62bb7693055323ff: function(arg0, arg1) {
writePin(getStringFromWasm0(arg0, arg1));
},
__wbg_writeState_d8da6dff0deeacdc: function(arg0, arg1, arg2, arg3) {
writeState(getStringFromWasm0(arg0, arg1), getArrayU8FromWasm0(arg2, arg3));
},
__wbindgen_init_externref_table: function() {
const table = wasm.__wbindgen_externrefs;
table.set(0, undefined);
table.set(1024, undefined);
table.set(1025, null);
table.set(1026, true);
table.set(1027, false);
},
};
        return {
            __proto__: null,
            "./aee_web_bg.js": import0,
        "aee/dom.js": import1,
"aee/sound.js": import2,
"aee/stage.js": import3,
"aee/stage.js": import4,
"aee/kept.js": import5,
"aee/kept.js": import6,
};
}

const EmulatorFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_emulator_free(ptr, 1));
const HeadingFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_heading_free(ptr, 1));
const OpeningFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_opening_free(ptr, 1));
const VerdictFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_verdict_free(ptr, 1));
const VisitorFinalization = (typeof FinalizationRegistry === 'undefined')
? { register: () => {}, unregister: () => {} }
: new FinalizationRegistry(ptr => wasm.__wbg_visitor_free(ptr, 1));

function addToExternrefTable0(obj) {
                    const idx = wasm.__externref_table_alloc();
                    wasm.__wbindgen_externrefs.set(idx, obj);
                    return idx;
                }

function _assertClass(instance, klass) {
                if (!(instance instanceof klass)) {
                    throw new Error(`expected instance of ${klass.name}`);
                }
            }

function getArrayI16FromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return getInt16ArrayMemory0().subarray(ptr / 2, ptr / 2 + len);
                }

function getArrayU8FromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
                }

function getClampedArrayU8FromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return getUint8ClampedArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
                }

let cachedDataViewMemory0 = null;
                function getDataViewMemory0() {
                    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
                        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
                    }
                    return cachedDataViewMemory0;
                }

let cachedInt16ArrayMemory0 = null;
                function getInt16ArrayMemory0() {
                    if (cachedInt16ArrayMemory0 === null || cachedInt16ArrayMemory0.byteLength === 0) {
                        cachedInt16ArrayMemory0 = new Int16Array(wasm.memory.buffer);
                    }
                    return cachedInt16ArrayMemory0;
                }

function getStringFromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
                }

let cachedUint8ArrayMemory0 = null;
                function getUint8ArrayMemory0() {
                    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
                        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
                    }
                    return cachedUint8ArrayMemory0;
                }

let cachedUint8ClampedArrayMemory0 = null;
                function getUint8ClampedArrayMemory0() {
                    if (cachedUint8ClampedArrayMemory0 === null || cachedUint8ClampedArrayMemory0.byteLength === 0) {
                        cachedUint8ClampedArrayMemory0 = new Uint8ClampedArray(wasm.memory.buffer);
                    }
                    return cachedUint8ClampedArrayMemory0;
                }

function handleError(f, args) {
                            try {
                                return f.apply(this, args);
                            } catch (e) {
                                const idx = addToExternrefTable0(e);
                                wasm.__wbindgen_exn_store(idx);
                            }
                        }

function isLikeNone(x) {
                return x === undefined || x === null;
            }

function passArray8ToWasm0(arg, malloc) {
                    const ptr = malloc(arg.length * 1, 1) >>> 0;
                    getUint8ArrayMemory0().set(arg, ptr / 1);
                    WASM_VECTOR_LEN = arg.length;
                    return ptr;
                }

function passArrayJsValueToWasm0(array, malloc) {
                            const ptr = malloc(array.length * 4, 4) >>> 0;
                            for (let i = 0; i < array.length; i++) {
                                const add = addToExternrefTable0(array[i]);
                                getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
                            }
                            WASM_VECTOR_LEN = array.length;
                            return ptr;
                        }

function passStringToWasm0(arg, malloc, realloc) {
                    if (realloc === undefined) {
                    const buf = cachedTextEncoder.encode(arg);
                    const ptr = malloc(buf.length, 1) >>> 0;
                    getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
                    WASM_VECTOR_LEN = buf.length;
                    return ptr;
                }

                let len = arg.length;
                let ptr = malloc(len, 1) >>> 0;

                const mem = getUint8ArrayMemory0();

                let offset = 0;

                for (; offset < len; offset++) {
                    const code = arg.charCodeAt(offset);
                    if (code > 0x7F) break;
                    mem[ptr + offset] = code;
                }
            if (offset !== len) {
                        if (offset !== 0) {
                            arg = arg.slice(offset);
                        }
                        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
                        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
                        const ret = cachedTextEncoder.encodeInto(arg, view);
                        
                        offset += ret.written;
                        ptr = realloc(ptr, len, offset, 1) >>> 0;
                    }

                    WASM_VECTOR_LEN = offset;
                    return ptr;
                }

function takeFromExternrefTable0(idx) {
                    const value = wasm.__wbindgen_externrefs.get(idx);
                    wasm.__externref_table_dealloc(idx);
                    return value;
                }

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
                        const MAX_SAFARI_DECODE_BYTES = 2146435072;
                        let numBytesDecoded = 0;
                        function decodeText(bytes) {
                            numBytesDecoded += bytes.length;
                            if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
                                cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
                                cachedTextDecoder.decode();
                                numBytesDecoded = bytes.length;
                            }
                            return cachedTextDecoder.decode(bytes);
                        }

const cachedTextEncoder = new TextEncoder();

                        if (!('encodeInto' in cachedTextEncoder)) {
                            cachedTextEncoder.encodeInto = function (arg, view) {
                const buf = cachedTextEncoder.encode(arg);
                view.set(buf);
                return {
                    read: arg.length,
                    written: buf.length
                };
            };
                        }

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
            function __wbg_finalize_init(instance, module) {
                wasmInstance = instance;
                wasm = instance.exports;
                wasmModule = module;
                cachedDataViewMemory0 = null;
cachedInt16ArrayMemory0 = null;
cachedUint8ArrayMemory0 = null;
cachedUint8ClampedArrayMemory0 = null;
wasm.__wbindgen_start();
return wasm;
            }

            async function __wbg_load(module, imports) {
                if (typeof Response === 'function' && module instanceof Response) {
                    if (!module.ok) {
                        throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
                    }

                    if (typeof WebAssembly.instantiateStreaming === 'function') {
                        try {
                            return await WebAssembly.instantiateStreaming(module, imports);
                        } catch (e) {
                            const validResponse = expectedResponseType(module.type);

                            if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                                console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                            } else { throw e; }
                        }
                    }

                    const bytes = await module.arrayBuffer();
                    return await WebAssembly.instantiate(bytes, imports);
                } else {
                    const instance = await WebAssembly.instantiate(module, imports);

                    if (instance instanceof WebAssembly.Instance) {
                        return { instance, module };
                    } else {
                        return instance;
                    }
                }

                function expectedResponseType(type) {
                    switch (type) {
                        case 'basic': case 'cors': case 'default': return true;
                    }
                    return false;
                }
            }

            function initSync(module) {
                if (wasm !== undefined) return wasm;

                
                if (module !== undefined) {
                    if (Object.getPrototypeOf(module) === Object.prototype) {
                        ({module} = module)
                    } else {
                        console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
                    }
                }

                const imports = __wbg_get_imports();
                if (!(module instanceof WebAssembly.Module)) {
                    module = new WebAssembly.Module(module);
                }
                const instance = new WebAssembly.Instance(module, imports);
                return __wbg_finalize_init(instance, module);
            }

            let __wbg_init_promise;
            async function __wbg_init(module_or_path) {
                if (wasm !== undefined) return wasm;
                if (__wbg_init_promise === undefined) {
                    __wbg_init_promise = __wbg_init_once(module_or_path);
                    __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
                }
                return __wbg_init_promise;
            }

            async function __wbg_init_once(module_or_path) {
                
                if (module_or_path !== undefined) {
                    if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
                        ({module_or_path} = module_or_path)
                    } else {
                        console.warn('using deprecated parameters for the initialization function; pass a single object instead')
                    }
                }

                
                const imports = __wbg_get_imports();

                if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
                    module_or_path = fetch(module_or_path);
                }

                const { instance, module } = await __wbg_load(await module_or_path, imports);

                return __wbg_finalize_init(instance, module);
            }
            
export { initSync, __wbg_init as default };