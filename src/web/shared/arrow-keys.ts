/** The heading that an arrow key points to, clockwise from north, or -1 for any other key. */
export function getArrowHeading({ key }: KeyboardEvent): number {
  return ['ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft'].indexOf(key);
}
