// zoe bench docs/examples/tiles.mjs --time-limit 60
// The fifteen puzzle. A state lists the tile in each position, 0 is the blank, and the goal is 0 to 15 in order.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachedPatternDatabase, sumHeuristic } from 'zoe';

const POSITIONS = [...Array(16).keys()];
const computeDistance = (a, b) => Math.abs((a >> 2) - (b >> 2)) + Math.abs((a & 3) - (b & 3));
const NEIGHBOURS = POSITIONS.map((position) =>
  POSITIONS.filter((other) => computeDistance(position, other) === 1),
);
/** At 16 × tile + position: the tile's distance from its goal position. */
const GOAL_DISTANCES = Int8Array.from({ length: 256 }, (_, i) =>
  i < 16 ? 0 : computeDistance(i >> 4, i & 15),
);

/** A move's label is the tile that slides. */
export const puzzle = (start) => ({
  width: 16,
  start,
  unitCosts: true,
  isGoal: (tiles) => tiles.every((tile, position) => tile === position),
  expand(tiles, successors) {
    const blank = tiles.indexOf(0);
    for (const position of NEIGHBOURS[blank]) {
      successors.state.set(tiles);
      successors.state[blank] = tiles[position];
      successors.state[position] = 0;
      successors.add(tiles[position]);
    }
  },
});

export const manhattan = {
  admissible: true,
  estimate(tiles) {
    let sum = 0;
    for (let position = 0; position < 16; position++) sum += GOAL_DISTANCES[16 * tiles[position] + position];
    return sum;
  },
};

/** Counts only the moves of `pattern`. An index has a hex digit for the blank's position, then one for each tile. */
export function abstraction(pattern) {
  const digits = [0, ...pattern];
  const indexOf = (tiles) => digits.reduce((index, tile, i) => index | (tiles.indexOf(tile) << (4 * i)), 0);
  const predecessors = (index, moves) => {
    const blank = index & 15;
    for (const position of NEIGHBOURS[blank]) {
      let shift = 4 * pattern.length;
      while (shift > 0 && ((index >> shift) & 15) !== position) shift -= 4;
      moves.add(index ^ ((blank ^ position) * ((1 << shift) | 1)), shift > 0 ? 1 : 0);
    }
  };
  return { size: 16 ** digits.length, goals: [indexOf(POSITIONS)], indexOf, predecessors };
}

// biome-ignore format: a pattern a group
const PATTERNS = [[1, 2, 3, 6, 7], [4, 5, 8, 9, 12], [10, 11, 13, 14, 15]];
const buildDatabase = (tiles) =>
  cachedPatternDatabase(join(tmpdir(), `tiles-${tiles.join('-')}.zoep`), abstraction(tiles));
let cachedDatabases;
const getDatabases = () => (cachedDatabases ??= PATTERNS.map(buildDatabase));

/** At 16 × the blank's position + its previous one: hex digits for the position, each successor, and their count. */
const MOVE_TABLE = Int32Array.from({ length: 256 }, (_, i) => {
  const next = NEIGHBOURS[i >> 4].filter((position) => position !== (i & 15));
  return [i >> 4, ...next].reduce((digits, position, k) => digits | (position << (4 * k)), next.length << 20);
});

/** The in-place puzzle. `digits` holds the blank's entry of MOVE_TABLE, and above that the estimate. */
export class Board {
  admissible = true;

  constructor({ start }) {
    this.tiles = Int8Array.from(start);
    this.digits = MOVE_TABLE[17 * start.indexOf(0)] | (manhattan.estimate(start) << 24);
  }
  moveCount() {
    return (this.digits >> 20) & 15;
  }
  getTarget(move) {
    return ((this.digits >> 4) >> (move << 2)) & 15;
  }
  estimateAfter(move) {
    const position = this.getTarget(move);
    const row = this.tiles[position] << 4;
    return (this.digits >> 24) + GOAL_DISTANCES[row | (this.digits & 15)] - GOAL_DISTANCES[row | position];
  }
  apply(move) {
    const { digits } = this;
    const position = this.getTarget(move);
    this.slideTile(position, MOVE_TABLE[(position << 4) | (digits & 15)] | (this.estimateAfter(move) << 24));
    return digits;
  }
  undo(_, digits) {
    this.slideTile(digits & 15, digits);
  }
  slideTile(position, digits) {
    this.tiles[this.digits & 15] = this.tiles[position];
    this.digits = digits;
  }
  isGoal() {
    return this.digits >> 24 === 0;
  }
  estimate() {
    return this.digits >> 24;
  }
}

/** For each pattern and tile, a 1 in each digit of the index that changes when the tile slides. */
const INDEX_MASKS = PATTERNS.map((pattern) =>
  POSITIONS.map((tile) => (16 ** (1 + pattern.indexOf(tile))) | 1),
);

/** The same, with the index into each database kept up to date. */
export class PatternBoard extends Board {
  databases = getDatabases();

  constructor({ start }) {
    super({ start });
    this.indexes = PATTERNS.map((pattern) => abstraction(pattern).indexOf(start));
    this.digits = (this.digits & 0xffffff) | (sumHeuristic(this.databases).estimate(start) << 24);
  }
  getNextIndex(i, position) {
    return this.indexes[i] ^ ((position ^ (this.digits & 15)) * INDEX_MASKS[i][this.tiles[position]]);
  }
  estimateAfter(move) {
    let sum = 0;
    for (let i = 0; i < 3; i++) sum += this.databases[i].distance(this.getNextIndex(i, this.getTarget(move)));
    return sum;
  }
  slideTile(position, digits) {
    for (let i = 0; i < 3; i++) this.indexes[i] = this.getNextIndex(i, position);
    super.slideTile(position, digits);
  }
}

export default {
  instances: {
    short: puzzle([2, 4, 6, 3, 1, 13, 5, 7, 0, 8, 10, 11, 9, 12, 14, 15]),
    long: puzzle([8, 2, 10, 3, 4, 1, 14, 7, 0, 11, 5, 9, 12, 13, 6, 15]),
  },
  heuristics: {
    manhattan,
    patterns: () => sumHeuristic(getDatabases(), { additive: true }),
    'manhattan-in-place': (space) => new Board(space),
    'patterns-in-place': (space) => new PatternBoard(space),
  },
  algorithms: ['idastar'],
  check: 'sample',
};
