// node docs/examples/run-scenarios.mjs arena.map arena.map.scen
// Solves every scenario with grid.mjs, and compares each length with the one that the file states.
import { readFileSync } from 'node:fs';
import { findPath, isSameLength, parseMap, parseScenarios } from './grid.mjs';

const files = process.argv.slice(2);
if (files.length !== 2) {
  console.error('usage: node run-scenarios.mjs MAP SCENARIOS');
  process.exit(2);
}
const map = parseMap(readFileSync(files[0], 'utf8'));
const scenarios = parseScenarios(readFileSync(files[1], 'utf8'));

let matchCount = 0;
for (const { from, to, length } of scenarios) {
  const { status, path } = findPath(map, from, to);
  if (path && isSameLength(path.cost, length)) matchCount++;
  else console.log(`${from.x},${from.y} to ${to.x},${to.y}: ${path?.cost ?? status}, not ${length}`);
}
console.log(`${matchCount} of ${scenarios.length} lengths match`);
process.exitCode = matchCount === scenarios.length ? 0 : 1;
