/** Maps bytes from 0..255 onto 16..16 + span, in place and rounded. */
export function narrowRange(pointer: usize, count: i32, span: i32): void {
  const gain = (span * 32768 + 127) / 255;
  const gains = i16x8.splat(<i16>gain);
  const black = i8x16.splat(16);
  let i = 0;
  for (; i + 16 <= count; i += 16) {
    const bytes = v128.load(pointer + i);
    const low = i16x8.q15mulr_sat_s(i16x8.extend_low_i8x16_u(bytes), gains);
    const high = i16x8.q15mulr_sat_s(i16x8.extend_high_i8x16_u(bytes), gains);
    v128.store(pointer + i, i8x16.add(i8x16.narrow_i16x8_u(low, high), black));
  }
  for (; i < count; i++) store<u8>(pointer + i, 16 + ((<i32>load<u8>(pointer + i) * gain + 16384) >> 15));
}
