// Reads what `base91` in page.rs writes.

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function fromBase91(text) {
  /** The digits run from ! to }, without < and {. */
  const digit = (/** @type {number} */ index) => {
    const code = text.charCodeAt(index);
    return code - 33 - Number(code > 60) - Number(code > 123);
  };
  const bytes = new Uint8Array(text.length);
  let [bits, count, length] = [0, 0, 0];
  for (let index = 0; index < text.length; index += 2) {
    const isPair = index + 1 < text.length;
    bits |= (digit(index) + (isPair ? 91 * digit(index + 1) : 0)) << count;
    for (count += isPair ? 13 : 6; count >= 8; count -= 8, bits >>= 8) bytes[length++] = bits;
  }
  return bytes.subarray(0, length);
}
