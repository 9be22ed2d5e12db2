// What every kernel sees: a batch of tightly packed I420 pictures, one for each workgroup_id.y.
// Each kernel declares its own output, zeroed before it runs, at binding 2.

struct Size {
  width: u32,
  height: u32,
}

@group(0) @binding(0) var<uniform> size: Size;
@group(0) @binding(1) var<storage, read> pictures: array<u32>;

// Where a picture's Y, U and V planes start, in bytes.
fn planesOf(picture: u32) -> vec3u {
  let quarter = size.width * size.height / 4u;
  return picture * 6u * quarter + vec3u(0u, 4u, 5u) * quarter;
}

fn byteAt(offset: u32) -> i32 {
  return i32(extractBits(pictures[offset / 4u], offset % 4u * 8u, 8u));
}

// Two neighbouring bytes, from an even offset.
fn pairAt(offset: u32) -> vec2i {
  let bits = pictures[offset / 4u] >> (offset % 4u * 8u);
  return vec2i(vec2u(bits, bits >> 8u) & vec2u(255u));
}
