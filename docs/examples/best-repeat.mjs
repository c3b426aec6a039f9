// zoe bench late-repeat --nesting any --heuristic docs/examples/best-repeat.mjs
// One slot is enough only if a plain instruction or one of the three repeats reaches the goal from here.

/** @type {import('zoe').CustomHeuristic} */
export default {
  name: 'best-repeat',
  admissible: true,
  prepare() {
    return ({ pose, x, y, z }) =>
      pose.plainDistance === 1 || [x, y, z].some((repeat) => repeat(pose) === 'goal') ? 1 : 2;
  },
};
