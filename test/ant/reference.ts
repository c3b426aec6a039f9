// The ant as plainly as it can be written. It shares nothing with the product.
const HEADINGS = ['north', 'east', 'south', 'west'];
const getSquareKey = (x, y) => x * 2 ** 24 + y;

export class ReferenceAnt {
  x = 0;
  y = 0;
  dx = 0;
  dy = 1;
  moves = 0;
  /** Every square that was painted or left, white again or not. */
  colours = new Map();

  constructor(
    readonly rule = 'RL',
    paint = [],
    heading = 'north',
  ) {
    for (const [x, y] of paint) this.colours.set(getSquareKey(x, y), 1);
    for (let i = 0; i < HEADINGS.indexOf(heading); i++) [this.dx, this.dy] = [this.dy, -this.dx];
  }

  get isOnNewSquare() {
    return !this.colours.has(getSquareKey(this.x, this.y));
  }

  getColour(x, y) {
    return this.colours.get(getSquareKey(x, y)) ?? 0;
  }

  step() {
    const colour = this.getColour(this.x, this.y);
    const letter = this.rule[colour];
    if (letter === 'U') [this.dx, this.dy] = [-this.dx, -this.dy];
    else if (letter !== 'N') [this.dx, this.dy] = letter === 'R' ? [this.dy, -this.dx] : [-this.dy, this.dx];
    this.colours.set(getSquareKey(this.x, this.y), (colour + 1) % this.rule.length);
    this.x += this.dx;
    this.y += this.dy;
    this.moves++;
    return letter;
  }

  runTo(moves) {
    while (this.moves < moves) this.step();
    return this;
  }

  get state() {
    return {
      x: BigInt(this.x),
      y: BigInt(this.y),
      heading: HEADINGS[this.dx === 0 ? 1 - this.dy : 2 - this.dx],
      painted: BigInt([...this.colours.values()].filter(Boolean).length),
    };
  }
}

/** The shortest period of the last quarter of `moves` turns, and how far back it holds. No proof. */
export function detectHighway(rule, paint, moves) {
  const ant = new ReferenceAnt(rule, paint);
  const turns = Array.from({ length: moves }, () => ant.step());
  for (let period = 1; period < moves / 8; period++) {
    let onset = moves - period;
    while (onset > 0 && turns[onset - 1] === turns[onset - 1 + period]) onset--;
    if (onset > (moves * 3) / 4) continue;
    const { x, y } = ant;
    ant.runTo(moves + period);
    return { onset, period, drift: [ant.x - x, ant.y - y] };
  }
  return null;
}

export function simulateArrival(rule, paint, [x, y], within, heading = 'north') {
  for (const ant = new ReferenceAnt(rule, paint, heading); ant.moves <= within; ant.step())
    if (ant.x === x && ant.y === y) return ant.moves;
  return null;
}

/** Every way to paint squares that the ant leaves within `within` moves, up to `maxCount` of them. */
export function* enumeratePaintings(rule, initialPaint, within, maxCount, heading = 'north', from = 0) {
  yield [];
  if (maxCount === 0) return;
  for (const ant = new ReferenceAnt(rule, initialPaint, heading); ant.moves < within; ant.step()) {
    if (ant.moves < from || !ant.isOnNewSquare) continue;
    const square = [ant.x, ant.y];
    for (const rest of enumeratePaintings(
      rule,
      [...initialPaint, square],
      within,
      maxCount - 1,
      heading,
      ant.moves,
    ))
      yield [square, ...rest];
  }
}

/** Paint that stands in the ant's way: after each gap of moves, the next new square. */
export function placeObstacles(rule, gaps) {
  const paint = [];
  let moves = 0;
  for (const gap of gaps) {
    const ant = new ReferenceAnt(rule, paint).runTo(moves + gap);
    while (!ant.isOnNewSquare) ant.step();
    paint.push([ant.x, ant.y]);
    moves = ant.moves;
  }
  return paint;
}
