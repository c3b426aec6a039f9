// Prints two binary trees of a given depth, whose leaves are glued by a random cycle that goes from tree to tree.
// Usage: node glued-trees.mjs DEPTH
const depth = Number(process.argv[2] ?? 8);
const leaves = 2 ** depth;
const name = (tree, vertex) => (vertex === 1 ? tree : `${tree}-${vertex}`);

const edges = [];
const [left, right] = ['entrance', 'exit'].map((tree) => {
  for (let vertex = 2; vertex < 2 * leaves; vertex++)
    edges.push([name(tree, vertex >> 1), name(tree, vertex)]);
  const shuffled = [];
  for (let i = 0; i < leaves; i++) {
    const j = Math.floor(Math.random() * (i + 1));
    shuffled[i] = shuffled[j];
    shuffled[j] = name(tree, leaves + i);
  }
  return shuffled;
});
for (let i = 0; i < leaves; i++) edges.push([left[i], right[i]], [right[i], left[(i + 1) % leaves]]);
console.log(edges.map((edge) => edge.join(' ')).join('\n'));
