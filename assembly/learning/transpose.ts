/** Writes the transpose of a rows × columns matrix of floats. */
export function transpose(matrix: usize, rows: i32, columns: i32, out: usize): void {
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++, out += 4) store<f32>(out, load<f32>(matrix + ((row * columns + column) << 2)));
  }
}
