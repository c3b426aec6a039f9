import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileMaze, decodeGraph, encodeGraph, InputError, loadMaze, solveNested } from 'zoe';

test('the storage room at nesting 2 has 228,090 nodes and 1,705,944 edges', () => {
  const compiled = decodeGraph(encodeGraph(compileMaze(loadMaze('storage-room'))));
  expect(compiled.graph).toMatchObject({ nodes: 228_090, edges: 1_705_944 });
  expect(solveNested(compiled)).toMatchObject({ status: 'optimal', length: 20, nesting: 2 });
});

test('a file holds its maze, and opens as views of its own bytes', () => {
  const compiled = compileMaze(loadMaze('lefty-lucy'), { nesting: 1 });
  const bytes = encodeGraph(compiled);
  const decoded = decodeGraph(bytes);
  expect(decoded).toEqual(compiled);
  for (const field of ['offsets', 'targets', 'labels', 'states'])
    expect(decoded.graph[field].buffer).toBe(bytes.buffer);
  expect(decodeGraph(Buffer.concat([Buffer.of(0), bytes]).subarray(1))).toEqual(compiled);
});

test('a file cut anywhere, or with any byte changed, is refused', () => {
  const bytes = encodeGraph(compileMaze(loadMaze('lefty-lucy'), { nesting: 0 }));
  for (let i = 0; i < bytes.length; i++) {
    expect(() => decodeGraph(bytes.slice(0, i))).toThrow(InputError);
    expect(() => decodeGraph(bytes.with(i, bytes[i] ^ (1 << (i % 8))))).toThrow(InputError);
  }
});

test('a graph that points outside itself is refused, whatever its checksum', () => {
  const compiled = compileMaze(loadMaze('lefty-lucy'), { nesting: 0 });
  compiled.graph.targets[5] = compiled.graph.nodes;
  expect(() => decodeGraph(encodeGraph(compiled))).toThrow(/damaged/);
});

test('a file of format 1 still opens', () => {
  const compiled = decodeGraph(readFileSync(new URL('./fixtures/lefty-lucy-1.zoeg', import.meta.url)));
  for (const algorithm of ['bfs', 'astar']) {
    expect(solveNested(compiled, { algorithm })).toMatchObject({ status: 'optimal', length: 4, nesting: 1 });
  }
});

test('a file of format 2 opens with its reading', () => {
  const compiled = decodeGraph(readFileSync(new URL('./fixtures/late-repeat-2.zoeg', import.meta.url)));
  expect(solveNested(compiled)).toMatchObject({ status: 'optimal', length: 1, goal: 'touch' });
});
