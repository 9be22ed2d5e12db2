// The RGB histogram of each picture. Workgroups along x share a picture. Each counts in its own fast memory, and
// adds to the picture's counts once at the end.

@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

var<workgroup> groupCounts: array<atomic<u32>, HISTOGRAM_BINS>;

// The top bits of one channel, for a square of four pixels.
fn levels(luma: vec4i, chroma: i32, bits: u32) -> vec4u {
  let channel = clamp((luma + chroma) >> vec4u(RGB_SHIFT), vec4i(0), vec4i(255));
  return vec4u(channel) >> vec4u(8u - bits);
}

fn binsOfSquare(planes: vec3u, square: u32) -> vec4u {
  let across = size.width / 2u;
  let corner = planes.x + 2u * (square / across * size.width + square % across);
  let y = vec4i(pairAt(corner), pairAt(corner + size.width));
  let luma = (y - LUMA_BLACK) * LUMA_GAIN + (1 << (RGB_SHIFT - 1));
  let u = byteAt(planes.y + square) - CHROMA_ZERO;
  let v = byteAt(planes.z + square) - CHROMA_ZERO;
  let red = levels(luma, v * RED_FROM_V, RED_BITS);
  let green = levels(luma, u * GREEN_FROM_U + v * GREEN_FROM_V, GREEN_BITS);
  let blue = levels(luma, u * BLUE_FROM_U, BLUE_BITS);
  return (red << vec4u(GREEN_BITS + BLUE_BITS)) | (green << vec4u(BLUE_BITS)) | blue;
}

@compute @workgroup_size(HISTOGRAM_BINS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let planes = planesOf(group.y);
  let squares = size.width * size.height / 4u;
  for (var square = group.x * HISTOGRAM_BINS + lane; square < squares; square += groups.x * HISTOGRAM_BINS) {
    let bins = binsOfSquare(planes, square);
    // Flat areas are common, and are where threads contend for one counter.
    if (all(bins == vec4u(bins.x))) {
      atomicAdd(&groupCounts[bins.x], 4u);
    } else {
      for (var i = 0; i < 4; i++) {
        atomicAdd(&groupCounts[bins[i]], 1u);
      }
    }
  }
  workgroupBarrier();
  let count = atomicLoad(&groupCounts[lane]);
  if (count > 0u) {
    atomicAdd(&counts[group.y * HISTOGRAM_BINS + lane], count);
  }
}
