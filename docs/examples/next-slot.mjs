// zoe bench vault --heuristic docs/examples/next-slot.mjs
// The next slot can play no more than the buffer holds, and each later one no more than the nesting allows.

/** @type {import('zoe').CustomHeuristic} */
export default {
  name: 'next-slot',
  admissible: true,
  prepare({ longestExpansion }) {
    return ({ pose, buffer }) => {
      const bufferedCount = buffer.reduce((sum, slot) => sum + slot.instructions.length, 0);
      const remaining = Math.max(0, pose.plainDistance - Math.max(1, bufferedCount));
      return 1 + Math.ceil(remaining / longestExpansion);
    };
  },
};
