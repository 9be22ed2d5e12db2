// Few enough rows that they stay in the first cache while each strip of columns passes over them.
const BAND_ROWS = 16;
// Sixteen pixels spread over more bytes than this are fetched faster one by one.
const SWIZZLE_REACH = 128;

/** target[y * width + x] = source[rows[y] + columns[x]]. The i32 column offsets only rise or only fall. */
export function gatherPlane(source: usize, rows: usize, columns: usize, width: i32, height: i32, target: usize): void {
  for (let top = 0; top < height; top += BAND_ROWS) {
    const count = min(BAND_ROWS, height - top);
    const bandRows = rows + top * 4;
    for (let x = 0; x < width; x += 16) {
      const strip = columns + x * 4;
      const corner = target + top * width + x;
      if (x + 16 <= width && abs(load<i32>(strip, 60) - load<i32>(strip)) < SWIZZLE_REACH) {
        swizzleStrip(source, bandRows, count, strip, corner, width);
      } else {
        fetchStrip(source, bandRows, count, strip, min(16, width - x), corner, width);
      }
    }
  }
}

function swizzleStrip(source: usize, rows: usize, count: i32, columns: usize, target: usize, stride: i32): void {
  const first = min(load<i32>(columns), load<i32>(columns, 60));
  const reach = max(load<i32>(columns), load<i32>(columns, 60)) - first;
  const base = i32x4.splat(first);
  const lanes = i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_u(i32x4.sub(v128.load(columns), base), i32x4.sub(v128.load(columns, 16), base)),
    i16x8.narrow_i32x4_u(i32x4.sub(v128.load(columns, 32), base), i32x4.sub(v128.load(columns, 48), base)),
  );
  const sixteen = i8x16.splat(16);
  const nextLanes = i8x16.sub(lanes, sixteen);
  for (let y = 0; y < count; y++) {
    const row = source + load<i32>(rows + y * 4) + first;
    // A swizzle gives zero for a lane that lies in another vector.
    let pixels = i8x16.swizzle(v128.load(row), lanes);
    let shifted = nextLanes;
    for (let offset = 16; offset <= reach; offset += 16) {
      pixels = v128.or(pixels, i8x16.swizzle(v128.load(row + offset), shifted));
      shifted = i8x16.sub(shifted, sixteen);
    }
    v128.store(target + y * stride, pixels);
  }
}

function fetchStrip(
  source: usize,
  rows: usize,
  count: i32,
  columns: usize,
  width: i32,
  target: usize,
  stride: i32,
): void {
  for (let y = 0; y < count; y++) {
    const row = source + load<i32>(rows + y * 4);
    for (let x = 0; x < width; x++) store<u8>(target + y * stride + x, load<u8>(row + load<i32>(columns + x * 4)));
  }
}
