/** A module prelude: the integers from 0 to `end`, with steps of 1 (cost 1) and 3 (cost 2.5). */
export const LINE_SPACE_SOURCE = `
const createLine = (goal, end = goal) => ({
  goal, width: 1, start: [0], isGoal: (state) => state[0] === goal,
  expand(state, successors) {
    for (const [step, cost] of [[1, 1], [3, 2.5]]) {
      successors.state[0] = state[0] + step;
      if (successors.state[0] <= end) successors.add(step, cost);
    }
  },
});
const scaleDistance = (scale) => ({ goal }) => ({ admissible: true, estimate: ([position]) => scale * Math.max(0, goal - position) });
`;
