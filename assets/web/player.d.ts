/* tslint:disable */
/* eslint-disable */

/**
 * The handset in the page.
 */
export class Emulator {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  /**
   * Adds an `.aeelicence` file. Answers what the visitor now has, in words.
   */
  addLicence(bytes: Uint8Array | number[]): string;
  /**
   * Lets this many milliseconds pass, takes the inputs, and shows and plays what came of it.
   */
  frame(milliseconds: number): void;
  /**
   * The gamepad's buttons as bits, and its stick in percent.
   */
  gamepad(buttons: number, right: number, down: number): void;
  /**
   * That of the applet that the run began with, unless it is built in.
   */
  heading(): Heading | undefined;
  /**
   * The button that rewinds went down, or came up.
   */
  holdRewind(is_held: boolean): void;
  /**
   * The mouse is at this pixel, with no button down.
   */
  hover(x: number, y: number): void;
  /**
   * Installs an `.aee` file or a BREW module's zip, and starts its applet. Answers the package's name.
   */
  install(bytes: Uint8Array | number[]): string;
  /**
   * Answers whether the key does anything here, so that the browser should leave it alone.
   */
  keyDown(code: string, typed: string): boolean;
  /**
   * A key came up.
   */
  keyUp(code: string): void;
  /**
   * Loads an `.aeesave` file and starts again. Answers how many files it held.
   */
  loadSaves(bytes: Uint8Array | number[]): number;
  /**
   * The most that a file may take to be worth reading.
   */
  maxFileBytes(is_state: boolean): number;
  /**
   * A line about anything that is out of the ordinary, such as a pause.
   */
  news(): string | undefined;
  /**
   * Says whether the browser shows the page full screen.
   */
  noteFullScreen(is_full: boolean): void;
  /**
   * Loads an `.aeestate` file, or has the menu ask about newer files first.
   */
  openState(bytes: Uint8Array | number[]): void;
  /**
   * A finger or the mouse is down at this pixel of the skin.
   */
  pointerDown(pointer: number, x: number, y: number): void;
  /**
   * It came up.
   */
  pointerUp(pointer: number): void;
  /**
   * The room that it has, in the display's own pixels, and whether it needs a touch keypad.
   */
  resize(width: number, height: number, is_touch: boolean): void;
  /**
   * Starts again after a shutdown.
   */
  restart(): void;
  /**
   * The applets' files as an `.aeesave` file, if they have any.
   */
  saves(): Uint8Array | undefined;
  /**
   * The wheel was turned this many notches down.
   */
  scroll(notches: number): void;
  /**
   * Suspends the applet as a call would, or resumes it.
   */
  setAway(is_away: boolean): void;
  /**
   * Losing the focus lets every key go, and may pause the game.
   */
  setFocus(has_focus: boolean): void;
  /**
   * Sets both.
   */
  setSound(volume: number, is_muted: boolean): void;
  /**
   * Stops every applet, so that each can save.
   */
  shutDown(): void;
  /**
   * Runs this many milliseconds of the handset's time at once.
   */
  skip(milliseconds: number): void;
  /**
   * Opens the menu, or closes it.
   */
  toggleMenu(): void;
  /**
   * Once a recording has come to its end, stops it and says how it compares.
   */
  verdict(): Verdict | undefined;
  /**
   * Whether the menu is open.
   */
  readonly isMenuOpen: boolean;
  /**
   * Whether it is silent, whatever the volume.
   */
  readonly isMuted: boolean;
  /**
   * Whether it shows a recording.
   */
  readonly isReplay: boolean;
  /**
   * How many samples of sound make a second.
   */
  readonly sampleRate: number;
  /**
   * From 0 to 100.
   */
  readonly volume: number;
}

/**
 * What a page shows above the handset.
 */
export class Heading {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  /**
   * A PNG.
   */
  readonly icon: Uint8Array | undefined;
  /**
   * In the handset's language.
   */
  readonly title: string;
}

/**
 * A page that is getting ready.
 */
export class Opening {
  free(): void;
  [Symbol.dispose](): void;
  /**
   * On a catalogue's page, the fingerprint of the key that this browser trusts.
   */
  fingerprint(): string | undefined;
  /**
   * `bundle` is what the page carries.
   */
  constructor(bundle: Uint8Array | number[], visitor: Visitor);
  /**
   * On a catalogue's page, begins to fetch the visitor's title, and then answers how far that
   * has got in percent. Answers nothing once there is no more to wait for.
   */
  poll(): number | undefined;
  /**
   * Starts the handset.
   */
  switchOn(): Emulator;
}

/**
 * How a replay compares with its recording.
 */
export class Verdict {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  /**
   * What all of its events cost.
   */
  readonly cycles: bigint;
  /**
   * Whether every frame was the same.
   */
  readonly matches: boolean;
  /**
   * That, or where they first differ, in words.
   */
  readonly sentence: string;
}

/**
 * Who is playing.
 */
export class Visitor {
  free(): void;
  [Symbol.dispose](): void;
  /**
   * Adds a package that was installed on an earlier visit.
   */
  addPackage(bytes: Uint8Array | number[], origin: string): void;
  /**
   * `language` is the browser's, and `title` names what they have come to a catalogue to play.
   */
  constructor(language: string, seed: number, title?: string | null);
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
  readonly memory: WebAssembly.Memory;
  readonly __wbg_emulator_free: (a: number, b: number) => void;
  readonly __wbg_get_heading_icon: (a: number) => [number, number];
  readonly __wbg_get_heading_title: (a: number) => [number, number];
  readonly __wbg_get_verdict_cycles: (a: number) => bigint;
  readonly __wbg_get_verdict_matches: (a: number) => number;
  readonly __wbg_get_verdict_sentence: (a: number) => [number, number];
  readonly __wbg_heading_free: (a: number, b: number) => void;
  readonly __wbg_opening_free: (a: number, b: number) => void;
  readonly __wbg_verdict_free: (a: number, b: number) => void;
  readonly __wbg_visitor_free: (a: number, b: number) => void;
  readonly emulator_addLicence: (a: number, b: number, c: number) => [number, number, number, number];
  readonly emulator_frame: (a: number, b: number) => [number, number];
  readonly emulator_gamepad: (a: number, b: number, c: number, d: number) => void;
  readonly emulator_heading: (a: number) => number;
  readonly emulator_holdRewind: (a: number, b: number) => void;
  readonly emulator_hover: (a: number, b: number, c: number) => void;
  readonly emulator_install: (a: number, b: number, c: number) => [number, number, number, number];
  readonly emulator_isMenuOpen: (a: number) => number;
  readonly emulator_isMuted: (a: number) => number;
  readonly emulator_isReplay: (a: number) => number;
  readonly emulator_keyDown: (a: number, b: number, c: number, d: number, e: number) => number;
  readonly emulator_keyUp: (a: number, b: number, c: number) => void;
  readonly emulator_loadSaves: (a: number, b: number, c: number) => [number, number, number];
  readonly emulator_maxFileBytes: (a: number, b: number) => number;
  readonly emulator_news: (a: number) => [number, number];
  readonly emulator_noteFullScreen: (a: number, b: number) => void;
  readonly emulator_openState: (a: number, b: number, c: number) => [number, number];
  readonly emulator_pointerDown: (a: number, b: number, c: number, d: number) => void;
  readonly emulator_pointerUp: (a: number, b: number) => void;
  readonly emulator_resize: (a: number, b: number, c: number, d: number) => void;
  readonly emulator_restart: (a: number) => [number, number];
  readonly emulator_sampleRate: (a: number) => number;
  readonly emulator_saves: (a: number) => [number, number, number, number];
  readonly emulator_scroll: (a: number, b: number) => void;
  readonly emulator_setAway: (a: number, b: number) => void;
  readonly emulator_setFocus: (a: number, b: number) => void;
  readonly emulator_setSound: (a: number, b: number, c: number) => void;
  readonly emulator_shutDown: (a: number) => void;
  readonly emulator_skip: (a: number, b: number) => void;
  readonly emulator_toggleMenu: (a: number) => void;
  readonly emulator_verdict: (a: number) => number;
  readonly emulator_volume: (a: number) => number;
  readonly opening_fingerprint: (a: number) => [number, number];
  readonly opening_new: (a: number, b: number, c: number) => [number, number, number];
  readonly opening_poll: (a: number) => number;
  readonly opening_switchOn: (a: number) => [number, number, number];
  readonly visitor_addPackage: (a: number, b: number, c: number, d: number, e: number) => void;
  readonly visitor_new: (a: number, b: number, c: number, d: number, e: number) => number;
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __wbindgen_exn_store: (a: number) => void;
  readonly __externref_table_alloc: () => number;
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_drop_slice: (a: number, b: number) => void;
  readonly __externref_table_dealloc: (a: number) => void;
  readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
* Instantiates the given `module`, which can either be bytes or
* a precompiled `WebAssembly.Module`.
*
* @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
*
* @returns {InitOutput}
*/
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
* If `module_or_path` is {RequestInfo} or {URL}, makes a request and
* for everything else, calls `WebAssembly.instantiate` directly.
*
* @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
*
* @returns {Promise<InitOutput>}
*/
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
