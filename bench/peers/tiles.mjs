// node tiles.mjs METHOD, with 16 tiles a line on standard input. Solves each, and prints its cost and generated count.
import { readFileSync } from 'node:fs';
import { idastarInPlace } from 'zoe';
import { Board, PatternBoard } from '../../docs/examples/tiles.mjs';

const solvePuzzle = {
  manhattan: (start) => idastarInPlace(new Board({ start })),
  patterns: (start) => idastarInPlace(new PatternBoard({ start })),
}[process.argv[2]];

for (const line of readFileSync(0, 'utf8').trim().split('\n')) {
  const { status, path, stats } = solvePuzzle(line.split(' ').map(Number));
  if (status !== 'optimal') throw new Error(`${line} is ${status}`);
  console.log(path.cost, stats.generated);
}
console.error('peak', process.resourceUsage().maxRSS);
