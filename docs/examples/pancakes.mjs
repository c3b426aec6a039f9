// Sort a stack of pancakes by flipping the top few. A gap is two neighbours that differ in size by more than 1.
const stack = (start) => ({
  width: start.length,
  start,
  isGoal: (sizes) => sizes.every((size, index) => size === index),
  expand(sizes, successors) {
    for (let flipCount = 2; flipCount <= sizes.length; flipCount++) {
      successors.state.set(sizes);
      successors.state.subarray(0, flipCount).reverse();
      successors.add(flipCount);
    }
  },
});
const gaps = (sizes) => sizes.filter((size, i) => Math.abs(size - (sizes[i + 1] ?? sizes.length)) > 1).length;
const misplaced = (sizes) => sizes.filter((size, index) => size !== index).length;

export default {
  instances: { eight: stack([3, 6, 0, 7, 2, 5, 1, 4]) },
  heuristics: {
    gaps: { admissible: true, estimate: gaps },
    misplaced: { admissible: true, estimate: misplaced },
  },
};
