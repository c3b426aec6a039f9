// Builds the certificate of a proof, for src/checker. See docs/certificate.md.
import type { Card } from '../model/card.js';
import type { Certificate } from '../model/certificate.js';
import { getSymbol } from '../model/format-maze.js';
import { EAST, type Maze, SOUTH } from '../model/maze.js';
import { GOAL_POSE } from '../model/pose-table.js';
import { getReading } from '../model/reading.js';
import { getRules } from '../model/rules.js';
import type { MazeTables } from './maze-tables.js';

/** @internal */
export interface ProvedBounds {
  readonly tables: Pick<MazeTables, 'poseCount' | 'plain' | 'start'>;
  /** A consistent lower bound for `pose`, as `tables` numbers it: no block lowers it by more than its length. */
  getBound(pose: number): number;
}

/** @internal If `proved` is null, the certificate has the trivial lower bound of 1. */
export function buildCertificate(
  maze: Maze,
  card: Card | null,
  lowerBound: number,
  proved: ProvedBounds | null,
): Certificate {
  const { width, height } = maze;
  const thinWalls: Certificate['thinWalls'] = [];
  maze.thinWalls.forEach((sides, square) => {
    const [x, y] = [square % width, Math.floor(square / width)];
    if (sides & (1 << EAST)) thinWalls.push([x, y, 'east']);
    if (sides & (1 << SOUTH)) thinWalls.push([x, y, 'south']);
  });
  return {
    format: 'zoe-certificate',
    version: 1,
    squares: Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => getSymbol(maze, x, y)).join(''),
    ),
    thinWalls,
    goal: getReading(maze),
    card: card && [...card],
    lowerBound: proved ? lowerBound : 1,
    ...(proved ? listBounds(maze, proved) : { otherwise: 1, bounds: [] }),
  };
}

/** The most frequent bound becomes `otherwise`, which keeps the file small. */
function listBounds(maze: Maze, proved: ProvedBounds): Pick<Certificate, 'otherwise' | 'bounds'> {
  const { tables, getBound } = proved;
  const rules = getRules(maze);
  // `tables` has no coordinates, so a breadth-first traversal follows `rules` in parallel.
  const packed = new Int32Array(tables.poseCount).fill(-1);
  const poses = tables.start > GOAL_POSE ? [tables.start] : [];
  packed[tables.start] = rules.start;
  for (const pose of poses) {
    for (let op = 0; op < tables.plain.length; op++) {
      const to = tables.plain[op][pose];
      if (to <= GOAL_POSE || packed[to] >= 0) continue;
      packed[to] = rules.applyOp(packed[pose], op);
      poses.push(to);
    }
  }

  const bounded = poses.filter((pose) => !rules.isGoal(packed[pose]));
  const counts = [0];
  for (const bound of bounded.map(getBound)) counts[bound] = (counts[bound] ?? 0) + 1;
  const otherwise = counts.reduce((best, count, bound) => (count > counts[best] ? bound : best), 0);
  const listed = bounded.filter((pose) => getBound(pose) !== otherwise).sort((a, b) => packed[a] - packed[b]);
  return {
    otherwise,
    bounds: listed.map((pose) => {
      const { x, y, heading, mode } = rules.unpackPose(packed[pose]);
      return [x, y, heading, mode, getBound(pose)];
    }),
  };
}

/**
 * Serializes a certificate for a file.
 * @param certificate The `certificate` of a solution.
 * @returns JSON with a line per field and per maze row, and a final newline.
 */
export function formatCertificate(certificate: Certificate): string {
  const fields = Object.entries(certificate).map(([name, value]) => {
    const text = JSON.stringify(value, null, name === 'squares' ? 2 : 0);
    return `"${name}": ${text}`.replace(/^/gm, '  ');
  });
  return `{\n${fields.join(',\n')}\n}\n`;
}
