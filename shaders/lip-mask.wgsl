// The measures of each mouth patch's lip, cavity and teeth masks. One workgroup takes a patch in two passes: its
// means first, then the masks that they set.

@group(0) @binding(2) var<storage, read_write> measures: array<i32>;

const LANES = 64u;

var<workgroup> lumaTotal: atomic<i32>;
var<workgroup> redTotal: atomic<i32>;
var<workgroup> totals: array<atomic<i32>, MASK_WORDS>;

fn redAt(planes: vec3u, x: u32, y: u32) -> i32 {
  return byteAt(planes.z + y / 2u * (size.width / 2u) + x / 2u);
}

fn rampAt(excess: i32, rampLength: i32) -> i32 {
  return (clamp(excess, 0, rampLength) * ((FULL_WEIGHT << RAMP_SHIFT) / rampLength)) >> RAMP_SHIFT;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let planes = planesOf(group.y);
  let pixels = size.width * size.height;
  var own = vec2i(0);
  for (var pixel = lane; pixel < pixels; pixel += LANES) {
    own += vec2i(byteAt(planes.x + pixel), redAt(planes, pixel % size.width, pixel / size.width));
  }
  atomicAdd(&lumaTotal, own.x);
  atomicAdd(&redTotal, own.y);
  workgroupBarrier();

  let meanLuma = atomicLoad(&lumaTotal) / i32(pixels);
  let meanRed = atomicLoad(&redTotal) / i32(pixels);
  let rampLength = meanLuma / 4 + 1;
  var sums = array<i32, MASK_WORDS>();
  let border = (vec2u(size.width, size.height) >> vec2u(BORDER_SHIFT)) * 2u;
  let inner = vec2u(size.width, size.height) - 2u * border;
  for (var pixel = lane; pixel < inner.x * inner.y; pixel += LANES) {
    let x = i32(border.x + pixel % inner.x);
    let y = i32(border.y + pixel / inner.x);
    let luma = byteAt(planes.x + u32(y) * size.width + u32(x));
    let redness = redAt(planes, u32(x), u32(y)) - meanRed;
    let cavity = rampAt(meanLuma - meanLuma / 8 - luma, rampLength);
    let mouth = max(clamp(redness - LIP_MARGIN, 0, FULL_WEIGHT), cavity);
    sums[MOUTH_AREA] += mouth;
    sums[MOUTH_SUM_X] += mouth * x;
    sums[MOUTH_SUM_Y] += mouth * y;
    sums[MOUTH_SUM_XX] += mouth * x * x;
    sums[MOUTH_SUM_YY] += mouth * y * y;
    sums[CAVITY_AREA] += cavity;
    sums[TEETH_AREA] += select(0, rampAt(luma - meanLuma, rampLength), redness <= 0);
  }
  for (var word = 0; word < MASK_WORDS; word++) {
    atomicAdd(&totals[word], sums[word]);
  }
  workgroupBarrier();
  if (lane < MASK_WORDS) {
    measures[group.y * MASK_WORDS + lane] = atomicLoad(&totals[lane]);
  }
}
