import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadMaze, parseCard, parseMaze, trace, verify } from 'zoe';
import { generateMaze, OPS, READINGS, ReferenceRobot } from '../../support/reference.js';

const verifyText = (maze: string, card: string, options = {}) =>
  verify(parseMaze(maze), parseCard(card), options);

test.each([
  ['move-move-move', 'M3 M2 M1 M1'],
  ['lefty-lucy', 'R2 M1 R2 M1 R2 M1'],
  ['blues-moves', 'M1 M1 R3 M3 R3 M1 M1'],
  ['solve-me-in-four', 'R2 M1 P2 P3'],
])('the published card for %s reaches the goal on its last slot', (name, text) => {
  const card = parseCard(text);
  expect(verify(loadMaze(name), card)).toMatchObject({
    outcome: 'goal',
    slot: card.length,
    length: card.length,
  });
});

test.each(READINGS)('under %s, random cards end as they do when unfolded in full', async (goal) => {
  const cards = fc.array(fc.constantFrom(...OPS, ...OPS, 'NOP', 'M0', 'R0', 'P0'), {
    minLength: 1,
    maxLength: 14,
    size: 'max',
  });
  const outcomes = new Set();
  const property = fc.property(fc.nat(10_000), cards, (seed, generated) => {
    const card = generated.map((instruction, slot) =>
      instruction[0] === 'P' && Number(instruction[1]) > slot ? 'M1' : instruction,
    );
    const text = `${generateMaze(seed)}\ngoal: ${goal}`;
    const expected = new ReferenceRobot(text).run(card);
    const { outcome, slot, steps, pose } = verify(parseMaze(text), card);
    expect([outcome, slot ?? 0, Number(steps)]).toEqual([
      expected.outcome,
      expected.slot,
      expected.steps.length,
    ]);
    const traced = trace(parseMaze(text), card, { maxSteps: 50 }).map((step) => step.instruction);
    expect(traced).toEqual(expected.steps.slice(0, 50));
    if (outcome === 'stopped') expect(expected.pose).toMatch(new RegExp(`^${pose.x},${pose.y},`));
    outcomes.add(outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(outcomes).toEqual(new Set(['goal', 'crash', 'stopped']));
});

test('the goal option overrides what the maze states', () => {
  const listOutcomes = (maze: string, card: string) =>
    READINGS.map((goal) => verifyText(`${maze}\ngoal: finish`, card, { goal }).outcome);
  expect(listOutcomes('>G.', 'M1')).toEqual(['stopped', 'goal', 'stopped']);
  expect(listOutcomes('>G', 'M1 R1 M1')).toEqual(['goal', 'goal', 'stopped']);
  expect(listOutcomes('>B\n#G', 'M1 M1')).toEqual(['crash', 'goal', 'crash']);
  expect(() => verifyText('>G', 'M1', { goal: 'near' })).toThrow(/one of stop, touch, finish/);
});

test('a touch ends the move on the green square', () => {
  const [step] = trace(parseMaze('>.G.'), ['M3'], { goal: 'touch' });
  expect(step).toMatchObject({ to: { x: 2, heading: 'east' }, squares: [{ x: 1 }, { x: 2 }] });
});

test('a crash gives the square, the wall and the slot that was replayed', () => {
  // Slot 1 ends on blue, facing south. Slot 2 replays it: two steps south, and a turn into the wall.
  expect(verifyText('>B\n#.\n#.\nG#', 'M1 P1')).toMatchObject({
    outcome: 'crash',
    slot: 2,
    pose: { x: 1, y: 2, heading: 'west', mode: 'blue' },
    cause: 'M1, replayed from slot 1, hit a wall to the west in blue mode',
  });
});

test('only the square on which an instruction ends counts', () => {
  expect(verifyText('>GB.', 'M1')).toMatchObject({ outcome: 'stopped', pose: { x: 3, mode: 'yellow' } });
  expect(verifyText('>G\n#.', 'M2').outcome).toBe('stopped');
});

test.each([
  ['M1 0001', 2],
  ['M1 M1 P3', 3],
  ['P1', 1],
  [`M1 ${'NOP '.repeat(30)} M1`, 25],
])('%j is invalid at slot %i, though it would reach the goal first', (card, slot) => {
  expect(verifyText('>G', card)).toMatchObject({ outcome: 'invalid', slot });
});

test('blank slots at the end are no part of the length', () => {
  expect(verifyText('>G', `NOP M1 ${'NOP '.repeat(40)}`)).toMatchObject({
    outcome: 'goal',
    slot: 2,
    length: 2,
  });
});

test('a card that unfolds to 10^67 steps gets its verdict and the start of its trace', () => {
  const [maze, card] = [parseMaze('>.#G\n..##'), parseCard(`M1 R1 M2 ${'P3 '.repeat(252)}`)];
  const stepCounts = [1n, 1n, 1n];
  while (stepCounts.length < 255) stepCounts.push(stepCounts.at(-1) + stepCounts.at(-2) + stepCounts.at(-3));
  const steps = stepCounts.reduce((sum, size) => sum + size);
  expect(verify(maze, card, { slots: 255 })).toMatchObject({ outcome: 'stopped', slot: 255, steps });
  expect(trace(maze, card, { slots: 255 })).toHaveLength(1000);
  expect(trace(maze, card, { slots: 255 })[8].slots).toEqual([5, 4, 1]);
});
