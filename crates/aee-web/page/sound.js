// Sound and vibration. Each frame's samples are queued to start exactly where the last ones end.

/** How far sound runs behind the picture, so that a late frame leaves no gap. */
const FIRST_RESERVE_SECONDS = 0.06;
const MAX_RESERVE_SECONDS = 0.2;

/** @type {AudioContext | undefined} */
let context;
let reserveSeconds = FIRST_RESERVE_SECONDS;
/** The sample of the context's clock at which the queue ends. */
let queueEnd = 0;
let wasSounding = false;

/**
 * Browsers allow sound only after a gesture, and a phone takes it away again for a call.
 * @param {number} sampleRate
 */
export function startSoundAtGesture(sampleRate) {
  const wake = () => {
    if (navigator.userActivation?.isActive === false || !("AudioContext" in window)) return;
    context ??= new AudioContext({ sampleRate });
    if (context.state !== "running") context.resume();
  };
  for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) {
    addEventListener(gesture, wake, { capture: true });
  }
}

/** @param {Int16Array} samples */
export function play(samples) {
  const isSounding = samples.some((sample) => sample !== 0);
  const isContinuing = wasSounding && isSounding;
  wasSounding = isSounding;
  if (context?.state !== "running") return;

  const { sampleRate, currentTime } = context;
  const queuedSeconds = queueEnd / sampleRate - currentTime;
  const hasRunDry = queuedSeconds <= 0;
  if (hasRunDry && isContinuing) reserveSeconds = Math.min(reserveSeconds * 1.5, MAX_RESERVE_SECONDS);
  // The two clocks drift apart. Nobody hears them being set during a silence.
  const hasDrifted = Math.abs(queuedSeconds - reserveSeconds) > reserveSeconds / 2;
  if (hasRunDry || (hasDrifted && !isSounding)) queueEnd = Math.ceil((currentTime + reserveSeconds) * sampleRate);
  else if (queuedSeconds > 2 * MAX_RESERVE_SECONDS) return;

  if (isSounding) {
    const buffer = context.createBuffer(1, samples.length, sampleRate);
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 0x8000),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(queueEnd / sampleRate);
  }
  queueEnd += samples.length;
}

/** @param {number} milliseconds */
export function vibrate(milliseconds) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(milliseconds);
}
