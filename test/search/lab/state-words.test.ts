// A space whose numbers do not fit in signed 32-bit words is rejected, and never searched as another space.
import { expect, test } from 'vitest';
import { bfs, checkHeuristic, compile, idastar } from 'zoe';
import { createTempDirectory, runZoe } from '../../support/cli.js';

const { prepareFile } = createTempDirectory();
const blind = { admissible: true, estimate: () => 0 };
const createLineSpace = (start, label) => ({
  width: 1,
  start: [start],
  isGoal: ([position]) => position === 0,
  expand([position], successors) {
    successors.state[0] = position - 1;
    successors.add(label);
  },
});

test.each([
  [createLineSpace(2 ** 32, 0), /start .* not 4294967296/],
  [createLineSpace(2 ** 31, 0), /not 2147483648: words are signed/],
  [createLineSpace(1.5, 0), /not 1.5/],
  [createLineSpace(1, 'up'), /label .* not "up"/],
  [createLineSpace(1, 2 ** 32), /label .* not 4294967296/],
])('every search refuses a start or a label that does not fit: %#', (space, message) => {
  for (const search of [bfs, compile, (problem) => idastar(problem, blind)])
    expect(() => search(space)).toThrow(message);
});

test.each([
  [(target) => target.set([0, 2 ** 31]), /not 2147483648/],
  [(target) => target.subarray(1).fill(0.5), /not 0.5/],
  [(target) => Object.assign(target, { 2: 1 }), /no word number 2/],
  [(target, source) => target.set(Object.assign(source, [Number.NaN])), /not NaN/],
])('a check refuses a state however it is written: %s', (write, message) => {
  const expand = (state, successors) => successors.add(0, void write(successors.state, state));
  expect(() => checkHeuristic({ width: 2, start: [0, 0], isGoal: () => false, expand }, blind)).toThrow(
    message,
  );
});

test('zoe bench names each value, at any depth, and accepts negative words and byte views', () => {
  const module = prepareFile(
    'wide.mjs',
    `const space = (start, goal, next, label = 0) => ({
       width: 1, start: [start], isGoal: (state) => state[0] === goal,
       expand(state, to) { next(state[0], to.state); to.add(label); },
     });
     export default { instances: {
       top: space(1, 0x80000000, (position, to) => { to[0] = 2 * position; }),
       start: space(2 ** 32, 0, (position, to) => { to[0] = position - 1; }),
       label: space(0, 2, (position, to) => { to[0] = position + 1; }, 'up'),
       text: space(0, 'b', (position, to) => { to[0] = 'b'; }),
       deep: space(1, 0, (position, to) => { to[0] = position < 20000 ? position + 1 : 2 ** 33; }),
       signed: space(1, 1 << 31, (position, to) => { to[0] = position << 1; }),
       bytes: space(0, 3, (position, to) => { new DataView(to.buffer).setInt32(0, position + 1, true); }),
     } };`,
  );
  const { code, json } = runZoe(['bench', module, '--samples', '1', '--json']);
  const createErrorRow = (value: string) => ({
    status: 'error',
    cost: null,
    problem: expect.stringContaining(`not ${value}`),
  });
  expect([code, json]).toMatchObject([
    2,
    [
      ...['2147483648', '4294967296', '"up"', '"b"', '8589934592'].map(createErrorRow),
      { status: 'optimal', cost: 31 },
      { status: 'optimal', cost: 3 },
    ],
  ]);
});
