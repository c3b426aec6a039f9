/** The lines between the squares of a grid whose corner is at the origin, as an SVG path. */
export function buildGridPath(columns: number, rows: number, squareSize: number): string {
  const listOffsets = (count: number): number[] =>
    Array.from({ length: count - 1 }, (_, i) => (i + 1) * squareSize);
  const verticals = listOffsets(columns).map((x) => `M${x} 0v${rows * squareSize}`);
  const horizontals = listOffsets(rows).map((y) => `M0 ${y}h${columns * squareSize}`);
  return [...verticals, ...horizontals].join('');
}
