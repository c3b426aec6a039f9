import type { Ant } from './ant.js';
import { getStepX, getStepY, HEADINGS } from './compass.js';

const ROWS_PER_CHUNK = 1 << 12;

/** The path of an ant that has yet to move, as CSV in chunks: a row for the start, and one after each move. */
export function* generatePathCsv(ant: Ant, moveCount: number): Generator<string> {
  let chunk = 'move,x,y,heading\r\n';
  for (let move = 0, x = 0, y = 0; ; move++) {
    chunk += `${move},${x},${y},${HEADINGS[ant.heading]}\r\n`;
    if (move === moveCount) break;
    if (move % ROWS_PER_CHUNK === 0) {
      ant.budget.poll();
      yield chunk;
      chunk = '';
    }
    ant.run(1);
    x += getStepX(ant.heading);
    y += getStepY(ant.heading);
  }
  yield chunk;
}
