// Compares the exact search with independent C++ solvers, at lengths beyond exhaustive enumeration. Needs g++.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { solve } from 'zoe';
import { createTempDirectory, ROOT } from '../support/cli.js';
import { generateVariants } from '../support/mazes.js';

const { prepareFile } = createTempDirectory();

const NEAR_DEPTH = '6';

/** Compiles a solver. The result runs it, and returns a card's length or minus the refuted length. */
function compilePeer(name: string) {
  const flags = ['-O2', '-march=native', '-std=c++17'];
  execFileSync('g++', [...flags, '-o', prepareFile(name), `bench/baseline/${name}.cpp`], { cwd: ROOT });
  return (text: string, ...args: string[]) =>
    Number.parseInt(
      execFileSync(prepareFile(name), [prepareFile('maze', text), ...args], {
        encoding: 'utf8',
        stdio: 'pipe',
      }),
      10,
    );
}

test('on mazes of 12 to 16 slots, both C++ programs agree with the exact search', async () => {
  const [runLayers, runReference] = [compilePeer('layers'), compilePeer('reference')];
  const lengths = { layers: [], reference: [] };
  const families = {
    'storage-room': 16,
    archive: 23,
    cellar: 20,
    warehouse: 20,
    hangar: 22,
    'loading-dock': 25,
    crypt: 25,
  };
  for (const [name, plainLength] of Object.entries(families)) {
    for (const { text, maze } of generateVariants(
      name,
      name === 'storage-room' ? 10 : 4,
      plainLength,
      plainLength + 6,
    )) {
      const { length } = await solve(maze, { slots: 16 });
      if (length !== null && length < 12) continue;
      // It prints any card that fits the slots, so a second run refutes the next shorter length.
      expect(runLayers(text, `${length ?? 16}`, NEAR_DEPTH), text).toBe(length ?? -16);
      if (length !== null) expect(runLayers(text, `${length - 1}`, NEAR_DEPTH), text).toBe(1 - length);
      expect((await solve(maze, { slots: 16, threads: 3, memoryLimit: 4 })).length, text).toBe(length);
      lengths.layers.push(length);

      // The reference solver uses no lower bound, but finishes only in narrow mazes.
      const peerLength = runReference(text, 'exact', '100000');
      if (peerLength < 0) expect(length ?? 17, text).toBeGreaterThan(Math.min(16, -peerLength));
      else expect(length, text).toBe(peerLength > 16 ? null : peerLength);
      if (peerLength > 0) lengths.reference.push(length);
    }
  }
  expect(lengths.layers).toEqual(expect.arrayContaining([12, 13, 14, 15, 16]));
  expect(lengths.reference.filter(Boolean).length).toBeGreaterThan(3);
}, 600_000);
