import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createTempDirectory, runZoe } from '../../support/cli.js';
import { createGrid, createPetersen, formatEdgeList } from './graphs.js';
import { replayStrategy } from './reference.js';

describe('zoe dungeon searchers', () => {
  const { prepareFile } = createTempDirectory();
  const runSearchers = (input: string, ...flags: string[]) =>
    runZoe(['dungeon', 'searchers', '-', ...flags], { input });

  test('prints the four numbers and two strategies as JSON', () => {
    const edges = createPetersen(5, 2);
    const { code, json, stderr } = runZoe([
      'dungeon',
      'searchers',
      prepareFile('p.txt', formatEdgeList(edges)),
      '--json',
    ]);
    expect([code, stderr]).toEqual([0, '']);
    expect(json).toMatchObject({
      status: 'optimal',
      edgeSearch: 6,
      nodeSearch: 6,
      pathwidth: 5,
      copNumber: 3,
    });
    expect(replayStrategy(edges, 'edge', json.edgeStrategy)).toBe(6);
    expect(replayStrategy(edges, 'node', json.nodeStrategy)).toBe(6);
  });

  test('prints orders for a person, and says when it leaves some out', () => {
    const { stdout } = runSearchers('hall east\nhall west\nhall north\n', '--max-moves', '2');
    expect(stdout).toMatch(
      /Edge search number +2\nNode search number +2\nPathwidth +1\nCop number +1\noptimal/,
    );
    expect(stdout).toMatch(/1 {2}place on \w+\n +2 {2}slide from \w+ to hall\n +… and \d+ more/);
  });

  test('says when it ignores an edge, and counts it with --multigraph', () => {
    const simple = runSearchers('a b\nb a\n', '--json');
    expect(simple.json.edgeSearch).toBe(1);
    expect(simple.stderr).toContain('ignored 1 repeated or looping edge');
    expect(runSearchers('a b\nb a\n', '--json', '--multigraph').json.edgeSearch).toBe(2);
  });

  test('counts a vertex that has no edge, with no word of loops', () => {
    const { json, stderr } = runSearchers('p edge 4 3\ne 1 2\ne 2 3\ne 3 1\n', '--json', '--multigraph');
    expect([json.pathwidth, json.copNumber, json.graph.edges, stderr]).toEqual([2, 2, 3, '']);
  });

  test('reports the titles and the lengths that it passes over', () => {
    const { json, stderr } = runSearchers('from,to,length\na,b,5\n', '--json');
    expect(json.graph.edges).toBe(1);
    expect(stderr).toMatch(/line 1: skipped "from,to,length" as a title\n.*line 2: .*lengths play no part/);
  });

  test("reads NetworkX's list of a grid", () => {
    const formatPoint = (vertex) => `(${Math.floor(vertex / 3)}, ${vertex % 3})`;
    const { json } = runSearchers(
      createGrid(3, 3)
        .map((edge) => `${edge.map(formatPoint).join(' ')} {}\n`)
        .join(''),
      '--json',
    );
    expect([json.graph.vertices, json.pathwidth]).toEqual([9, 3]);
  });

  test.each(['edge', 'node'])('draws the %s search until nothing is shaded, with names as text', (game) => {
    const imagePath = prepareFile(`${game}.svg`);
    const { json } = runSearchers('a b\nb <c>\n<c> a\nd d\n', '--json', '--game', game, '-o', imagePath);
    const frames = readFileSync(imagePath, 'utf8').split('<animate ').slice(1);
    expect(frames).toHaveLength(5 * json[`${game}Strategy`].length + 1);
    const shaded = frames.map(
      (frame) => /<path d="([^"]*L[^"]*)"[^>]*#f08a5d/.exec(frame)?.[1].match(/L/g).length ?? 0,
    );
    expect([...new Set(shaded)]).toEqual(game === 'edge' ? [3, 2, 1, 0] : [3, 2, 0]);
    expect(frames.join()).not.toContain('<c>');
  });

  test('gives bounds and exit 3 at a limit', () => {
    const { code, stdout } = runSearchers(formatEdgeList(createGrid(15, 15)), '--time-limit', '0.1');
    expect(code).toBe(3);
    expect(stdout).toMatch(/Pathwidth +\d+ to 15\n.*\nunknown: .*bounds only.*time limit/);
  });

  test('gives exit 2, the file and the line for a malformed edge', () => {
    const { code, stdout, stderr } = runZoe(['dungeon', 'searchers', prepareFile('bad.txt', 'a b\nc\n')]);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/bad\.txt, line 2: "c" is not an edge/);
  });
});
