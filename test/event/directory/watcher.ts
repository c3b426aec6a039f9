import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { spawnZoe } from '../../support/processes.js';

export const pollValue = (readValue) => expect.poll(readValue, { timeout: 30_000 });

/** Starts a watch. `readRanks` returns the ranks and teams on its board. */
export function startWatch(directory: string) {
  const readBoard = () => readFileSync(`${directory}/board.html`, 'utf8');
  const readRanks = () =>
    [...readBoard().matchAll(/>(\d+)<\/td><th scope="row"><bdi>(.*?)</g)]
      .map(([, rank, team]) => `${rank} ${team}`)
      .join();
  return { ...spawnZoe(['event', 'standings', directory, '--watch', '--json']), readBoard, readRanks };
}
