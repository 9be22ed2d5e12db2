/**
 * Decodes base64 in place, for megabytes of weights that would take `atob` and a loop twenty milliseconds.
 * It reads whole vectors, so up to a vector after the text is read and what follows the decoded bytes is undefined.
 */
export function unpackWeights(text: usize, length: i32): void {
  // What a character's code lacks of its value, by its high four bits. The slash is moved to a place of its own.
  const offsets = i8x16(0, 16, 19, 4, -65, -65, -71, -71, 0, 0, 0, 0, 0, 0, 0, 0);
  const bigEndian = i8x16(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1);
  let out = text;
  for (let at = text; at < text + length; at += 16) {
    const codes = v128.load(at);
    const kinds = i8x16.add(i8x16.shr_u(codes, 4), i8x16.eq(codes, i8x16.splat(47)));
    const sixes = v128.and(i8x16.add(codes, v128.swizzle(offsets, kinds)), i8x16.splat(63));
    const twelves = v128.or(i16x8.shr_u(i16x8.shl(sixes, 8), 2), i16x8.shr_u(sixes, 8));
    v128.store(out, v128.swizzle(i32x4.dot_i16x8_s(twelves, i32x4.splat(0x11000)), bigEndian));
    out += 12;
  }
}
