// Confirms a Zoe certificate: that its card wins, and that no card is shorter than its lower bound.
// Run it as `node checker.mjs FILE.json [SECONDS] [MEGABYTES]`. The argument is in docs/certificate.md.

const HEADINGS = ['north', 'east', 'south', 'west'];
const MODES = ['yellow', 'blue'];
const PLAIN = ['M1', 'M2', 'M3', 'R1', 'R2', 'R3'];
/** Reserved pose ids. CRASH and GOAL are absorbing. */
const [CRASH, GOAL, START] = [0, 1, 2];
/** A pose's level is its goal distance in plain instructions, capped at MAX_LEVEL. A crash has level DEAD. */
const [MAX_LEVEL, DEAD] = [63, 64];
/** A bucket is queued if a state has this much slack. Below it, duplicate detection costs more than it saves. */
const MIN_QUEUED_SLACK = 4;

const { min, max } = Math;
const indexBounds = (bounds) => new Map(bounds.map((bound) => [`${bound.slice(0, 4)}`, bound[4]]));

function abort(verdict, problem) {
  throw Object.assign(new Error(problem), { verdict });
}

/** Returns the first format error of the parsed certificate `file`, or null. */
export function faultOf(file) {
  const { format, version, squares, thinWalls, goal, card, lowerBound, otherwise, bounds } = file ?? {};
  if (format !== 'zoe-certificate' || version !== 1) return 'this is not a zoe-certificate of version 1';
  const isList = (list, test) => Array.isArray(list) && list.every(test);
  const isUint = (number) => Number.isInteger(number) && number >= 0;
  const isRow = (row) => typeof row === 'string' && /^[#.BYG^>v<]+$/.test(row) && row.length === width;
  const isInside = ([x, y]) => isUint(x) && isUint(y) && x < width && y < squares.length;
  const isEntry = (entry, size) => Array.isArray(entry) && entry.length === size && isInside(entry);
  const isWall = (wall) => isEntry(wall, 3) && ['east', 'south'].includes(wall[2]);
  const isBound = (b) => isEntry(b, 5) && HEADINGS.includes(b[2]) && MODES.includes(b[3]) && isUint(b[4]);
  const isSlot = (slot, i) => typeof slot === 'string' && /^(NOP|[MRP][0-3])$/.test(slot) && i < 255;
  const width = squares?.[0]?.length;
  if (!isList(squares, isRow)) return 'squares must be rows of #.BYG^>v<, all of one length';
  if (squares.join('').replace(/[#.BYG]/g, '').length !== 1) return 'squares must hold one start';
  if (!isList(thinWalls, isWall)) return 'thinWalls must list [x, y, "east" or "south"] inside the maze';
  if (!['stop', 'touch', 'finish'].includes(goal)) return 'goal must be stop, touch or finish';
  if (card !== null && !isList(card, isSlot)) return 'card must be null, or list up to 255 instructions';
  if (!isUint(lowerBound) || !isUint(otherwise)) return 'lowerBound and otherwise must be whole numbers';
  if (!isList(bounds, isBound)) return 'bounds must list [x, y, heading, mode, whole number] inside the maze';
  return indexBounds(bounds).size < bounds.length ? 'bounds lists a pose twice' : null;
}

/** The robot's rules: returns the pose after one plain instruction, 'a crash' or 'the goal'. */
function applyPlain({ squares, goal }, thinWalls, [x, y, heading, mode], [kind, times]) {
  let turns = HEADINGS.indexOf(heading);
  const isTouchWin = () => goal === 'touch' && squares[y][x] === 'G';
  const stepForward = () => {
    const [toX, toY] = [x + [0, 1, 0, -1][turns % 4], y + [-1, 0, 1, 0][turns % 4]];
    const side = `${min(x, toX)},${min(y, toY)},${x === toX ? 'south' : 'east'}`;
    if (isTouchWin() || (squares[toY]?.[toX] ?? '#') === '#' || thinWalls.has(side)) return false;
    [x, y] = [toX, toY];
    return true;
  };
  for (let i = 0; i < Number(times); i++) {
    if (kind === 'M' && mode === 'yellow') while (stepForward());
    if (kind === 'M' && mode === 'blue' && !(stepForward() && stepForward()) && !isTouchWin())
      return 'a crash';
    turns++;
    if (kind === 'M' && mode === 'blue' && !stepForward() && !isTouchWin()) return 'a crash';
  }
  if (squares[y][x] === 'G' && goal !== 'finish') return 'the goal';
  return [x, y, HEADINGS[turns % 4], { B: 'blue', Y: 'yellow' }[squares[y][x]] ?? mode];
}

/** Enumerates the reachable poses, with a transition table per plain instruction and their goal distances. */
function buildPoseGraph(file, chargeWork) {
  const thinWalls = new Set(file.thinWalls.map(String));
  const y = file.squares.findIndex((row) => /[\^>v<]/.test(row));
  const x = file.squares[y].search(/[\^>v<]/);
  const poses = ['a crash', 'the goal', [x, y, HEADINGS['^>v<'.indexOf(file.squares[y][x])], 'yellow']];
  const poseIds = new Map(poses.map((pose, p) => [`${pose}`, p]));
  const plain = PLAIN.map(() => [CRASH, GOAL]);
  const predecessors = [];
  const distances = new Map([[GOAL, 0]]);
  for (let p = START; p < poses.length; p++, chargeWork(1000)) {
    if (file.squares[poses[p][1]][poses[p][0]] === 'G') distances.set(p, 0);
    for (const [a, table] of plain.entries()) {
      const to = applyPlain(file, thinWalls, poses[p], PLAIN[a]);
      if (!poseIds.has(`${to}`)) poseIds.set(`${to}`, poses.push(to) - 1);
      table[p] = poseIds.get(`${to}`);
      predecessors[table[p]] ??= [];
      predecessors[table[p]].push(p);
    }
  }
  // Backward breadth-first search: a Map iterator also visits the entries added during the loop.
  for (const [to, distance] of distances)
    for (const p of predecessors[to] ?? []) if (!distances.has(p)) distances.set(p, distance + 1);
  return { names: poses.map(String), plain, distances };
}

/** Executes `card`, with a transition table per slot, and returns its length. Throws unless it wins. */
function replayCard(card, { names, plain, distances }, chargeWork) {
  const length = card.findLastIndex((instruction) => instruction !== 'NOP') + 1;
  const slots = [];
  let pose = START;
  for (const [i, instruction] of card.entries()) {
    const repeatLength = instruction[0] === 'P' ? Number(instruction[1]) : 0;
    if (repeatLength > i) abort('invalid', `slot ${i + 1} of the card repeats slots before the first`);
    const applyRepeat = (_, from) => slots.slice(i - repeatLength, i).reduce((p, table) => table[p], from);
    slots.push(plain[PLAIN.indexOf(instruction)] ?? names.map(applyRepeat));
    chargeWork(names.length);
    pose = slots[i][pose];
    if (pose === CRASH) abort('invalid', `the card crashes in slot ${i + 1}`);
  }
  if (distances.get(pose) !== 0) abort('invalid', `the card stops short of the goal in slot ${length}`);
  return length;
}

/**
 * Pose-to-pose functions. `compose` is lazy, and `materialize` computes the table. After its poses, a
 * table has an entry per level: the minimum level to which the function maps that level or a higher one.
 */
function createFunctionTable(level, chargeWork) {
  const count = level.length;
  const scratch = new (count + DEAD < 2 ** 16 ? Uint16Array : Uint32Array)(count + DEAD + 1);
  const byHash = new Map();
  let lastId = 0;
  const compose = (first, second) => ({ first, second, table: null, id: 0, next: null, closed: null });
  function evaluate(f, pose) {
    for (; !f.table; f = f.second) pose = f.first.table ? f.first.table[pose] : evaluate(f.first, pose);
    return f.table[pose];
  }
  /** Returns the unique object for the table in `scratch`. Hash matches are compared entry by entry. */
  function intern() {
    chargeWork(count);
    let hash = 0;
    for (let p = 0; p < count; p++) hash = (Math.imul(hash, 1021) + scratch[p]) & 0x3fffffff;
    for (let cached = byHash.get(hash), p; cached; cached = cached.next) {
      for (p = 0; p < count && cached.table[p] === scratch[p];) p++;
      if (p === count) return cached;
    }
    scratch.fill(count + DEAD, count);
    for (let p = 0; p < count; p++)
      scratch[count + level[p]] = min(scratch[count + level[p]], count + level[scratch[p]]);
    for (let l = count + MAX_LEVEL; l >= count; l--) scratch[l] = min(scratch[l], scratch[l + 1]);
    const f = Object.assign(compose(null, null), { table: scratch.slice(), id: ++lastId });
    f.next = byHash.get(hash);
    byHash.set(hash, f);
    return f;
  }
  function materialize(f) {
    if (f.table) return f.first ?? f;
    const first = materialize(f.first).table;
    const second = materialize(f.second).table;
    for (let p = 0; p < count; p++) scratch[p] = second[first[p]];
    // The composition now forwards to the interned function.
    f.first = intern();
    f.table = f.first.table;
    return f.first;
  }
  return { compose, evaluate, materialize, fromList: (list) => intern(scratch.set(list)) };
}

/** The minimum level after one plain instruction, and after two. */
const [MINUS_ONE, MINUS_TWO] = [1, 2].map((n) =>
  Uint8Array.from({ length: DEAD + 1 }, (_, l) => (l < DEAD ? max(l - n, 0) : l)),
);
const [ROW, MAX_SLOTS] = [DEAD + 1, 255];
// `X[s * ROW + l]` is the minimum level to which the x of the s-th next slot can map level l, and Y is that for
// y. Wn is that for the w of any step of n slots that ends in that slot. No step starts before row 1.
const [X, Y, W1, W2, W3] = [1, 2, 3, 4, 5].map(() => new Uint8Array((MAX_SLOTS + 3) * ROW).fill(DEAD));

/** The minimum level after the w of any step that ends in `row`. A step of n slots applies w from level ln. */
const getMinLevel = (row, l1, l2, l3) => min(W1[row + l1], W2[row + l2], W3[row + l3]);

function setLevels(i, x, y, z) {
  X[i] = x;
  Y[i] = y;
  W1[i] = min(x, y, z);
  W2[i + ROW] = MINUS_ONE[min(x, y)];
  W3[i + 2 * ROW] = MINUS_TWO[x];
}

/** Computes the levels `first` to `last` of the row after `row`, by the table of steps. */
function fillNextRow(row, first, last) {
  for (let l = first; l <= last; l++) {
    const y = getMinLevel(row, X[row + l], MINUS_ONE[l], MINUS_ONE[l]);
    const z = getMinLevel(row, Y[row + l], MINUS_ONE[X[row - ROW + l]], MINUS_TWO[l]);
    setLevels(row + ROW + l, getMinLevel(row, l, l, l), y, z);
  }
}

/**
 * Returns a function from (x, y, z) to a pruning test of (pose, slack). The test is false only if no continuation
 * of s <= slack slots ends on a pose with s + h <= slack. It executes the steps on levels, and keeps the minimum
 * level over all choices. Its calls share the rows, so a test is valid only until the next one is created.
 */
function createLevelTestFactory(level, h, evaluate) {
  const count = level.length;
  const minH = Array(DEAD + 1).fill(Infinity);
  for (const [p, l] of level.entries()) minH[l] = min(minH[l], h[p]);
  for (let l = MAX_LEVEL; l >= 0; l--) minH[l] = min(minH[l], minH[l + 1]);
  const maxLevel = level.reduce((highest, l) => (l === DEAD ? highest : max(highest, l)), 0);
  function mapLevels(f, levels) {
    if (!f.table) return mapLevels(f.second, mapLevels(f.first, levels));
    for (let i = ROW; i <= ROW + maxLevel; i++) levels[i] = f.table[count + levels[i]] - count;
    return levels;
  }
  function fillFirstRow(x, y, z) {
    for (let l = 0; l <= maxLevel; l++) X[ROW + l] = Y[ROW + l] = W1[ROW + l] = l;
    mapLevels(x, X);
    mapLevels(y, Y);
    mapLevels(z, W1);
    for (let i = ROW; i <= ROW + maxLevel; i++) setLevels(i, X[i], Y[i], W1[i]);
  }
  // The robot's minimum level after s slots is `path[s + 1]`. The first slot is evaluated on the exact pose.
  const path = [DEAD];
  return (x, y, z) => {
    let rowCount = 0;
    return (pose, slack) => {
      if (pose === CRASH) return false;
      path[1] = level[pose];
      path[2] = min(level[evaluate(x, pose)], level[evaluate(y, pose)], level[evaluate(z, pose)]);
      if (1 + minH[path[2]] <= slack || slack > MAX_SLOTS) return true;
      for (let s = 2; s <= slack; s++) {
        if (rowCount === 0) {
          fillFirstRow(x, y, z);
          rowCount = 1;
        }
        // The last row is read only at the robot's level.
        if (rowCount < s && s < slack) fillNextRow(rowCount++ * ROW, 0, maxLevel);
        if (rowCount < s) fillNextRow(rowCount * ROW, path[s], min(path[s], maxLevel));
        path[s + 1] = getMinLevel(s * ROW, path[s], MINUS_ONE[path[s - 1]], MINUS_TWO[path[s - 2]]);
        if (s + minH[path[s + 1]] <= slack) return true;
      }
      return false;
    };
  };
}

/**
 * Throws if h is inconsistent: some block has slots + h(end pose) < h(start pose). A state has a `pose`, the
 * `text` of its block, and a `slack`: h(the block's start pose) - 1 - its slots. A bucket is a list of states with
 * the same functions and the same block `length`.
 */
function searchBlocks({ names, plain, distances }, getBound, chargeWork, onProgress) {
  // Poses that cannot reach the goal are merged into CRASH, and the others are renumbered.
  const live = [CRASH, ...distances.keys()];
  const poseIds = new Map(live.map((p, number) => [p, number]));
  const h = live.map(getBound);
  const level = Uint8Array.from(live, (p) => (p === CRASH ? DEAD : min(distances.get(p), MAX_LEVEL)));
  const { compose, evaluate, materialize, fromList } = createFunctionTable(level, chargeWork);
  const createLevelTest = createLevelTestFactory(level, h, evaluate);
  const [NONE, IDENTITY] = [live.map(() => CRASH), [...live.keys()]].map(fromList);
  /** `prefix` is the function of the step's slots before its last. */
  const createStep = (name, prefix = IDENTITY) => ({ name, prefix, slots: name.split(' ').length });
  const [P1, P2, P3] = ['P1', 'P2', 'P3'].map((name) => createStep(name));
  const singles = PLAIN.map((name, i) => {
    const a = fromList(live.map((p) => poseIds.get(plain[i][p]) ?? CRASH));
    return { a, name, aP2: createStep(`${name} P2`, a), aP3: createStep(`${name} P3`, a) };
  });
  const pairs = singles.flatMap(({ a, name }) =>
    singles.map(({ a: b, name: nameOfB }) => {
      const ab = materialize(compose(a, b));
      return { ab, b, abP3: createStep(`${name} ${nameOfB} P3`, ab) };
    }),
  );
  /** The queued buckets, by length, x and y. */
  const layers = [];
  const hasSlack = (bucket, minSlack) => bucket.some(({ slack }) => slack >= minSlack);

  /** Applies a step whose last slot applies w, where P1 would have applied `last`, and P2 `lastTwo`. */
  function applyStep(w, last, lastTwo, bucket, length, { name, prefix, slots }) {
    chargeWork(100 + 10 * bucket.length);
    const y = compose(last, w);
    const z = compose(lastTwo, w);
    const mayViolateBound = createLevelTest(w, y, z);
    const successors = [];
    for (const state of bucket) {
      const slack = state.slack - slots;
      const pose = evaluate(w, prefix.table[state.pose]);
      if (h[pose] <= slack)
        abort('invalid', `${state.text} ${name} leads to ${names[live[pose]]}, whose bound is ${h[pose]}`);
      if (slack > 0 && mayViolateBound(pose, slack))
        successors.push({ pose, slack, text: `${state.text} ${name}` });
    }
    if (successors.length === 0) return;
    const x = hasSlack(successors, MIN_QUEUED_SLACK) ? materialize(w) : w;
    addBucket(x, y, pruneBucket(x, y, successors), length + slots);
    // Only P3 reads z, so it is applied immediately.
    applyStep(z, x, y, successors, length + slots, P3);
  }
  function pruneBucket(x, y, bucket) {
    const mayViolateBound = createLevelTest(x, y, NONE);
    return bucket.filter(({ pose, slack }) => mayViolateBound(pose, slack));
  }
  function addBucket(x, y, bucket, length) {
    if (hasSlack(bucket, MIN_QUEUED_SLACK)) {
      layers[length] ??= new Map();
      const byY = layers[length].getOrInsertComputed(x, () => new Map());
      const queued = byY.getOrInsertComputed(materialize(y), () => []);
      for (const state of bucket) queued.push(state);
    } else {
      expandByXY(x, y, bucket, length);
      expandByX(x, bucket, length);
    }
  }
  /** Applies the eight steps that read x and y: P1, P2 and a P3. */
  function expandByXY(x, y, bucket, length) {
    if (bucket.length === 0) return;
    applyStep(x, x, y, bucket, length, P1);
    applyStep(y, x, y, bucket, length, P2);
    if (!hasSlack(bucket, 2)) return;
    for (const { a, aP3 } of singles) applyStep(compose(y, a), a, compose(x, a), bucket, length, aP3);
  }
  /** Applies the 42 steps that read only x. */
  function expandByX(x, candidates, length) {
    const bucket = pruneBucket(x, NONE, candidates);
    if (!hasSlack(bucket, 2)) return;
    for (const { a, aP2 } of singles) applyStep(compose(x, a), a, compose(x, a), bucket, length, aP2);
    if (!hasSlack(bucket, 3)) return;
    for (const { ab, b, abP3 } of pairs) applyStep(compose(x, ab), b, ab, bucket, length, abP3);
  }
  /** Drops each state whose x, `yId` and pose have been expanded with at least its slack. */
  function removeDominated(x, yId, bucket) {
    x.closed ??= new Map();
    bucket.sort((a, b) => b.slack - a.slack);
    return bucket.filter(({ pose, slack }) => {
      const key = yId * live.length + pose;
      return slack > (x.closed.get(key) ?? 0) && x.closed.set(key, slack);
    });
  }

  const describeStart = (pose) => `the bound of ${names[live[pose]]} is ${h[pose]}, but the block`;
  const startPoses = [...live.keys()].slice(GOAL);
  const roots = startPoses.map((pose) => ({ pose, slack: h[pose] - 1, text: describeStart(pose) }));
  // Once blocks of one slot pass, no h is above its pose's distance, however large the file's numbers are.
  for (const { a, name } of singles) applyStep(a, NONE, NONE, roots, 0, createStep(name));
  const maxBlockLength = roots.reduce((highest, { slack }) => max(highest, slack), 0);
  for (let length = 1; length < layers.length; layers[length++] = null) {
    for (const [x, byY] of layers[length] ?? []) {
      onProgress?.({ blockLength: length, maxBlockLength });
      const states = [...byY].flatMap(([y, queued]) => {
        const bucket = removeDominated(x, y.id, queued);
        expandByXY(x, y, bucket, length);
        return bucket;
      });
      expandByX(x, removeDominated(x, 0, states), length);
    }
  }
}

/** Verifies the parsed certificate `file` within `timeLimit` seconds and `memoryLimit` megabytes. */
export function check(file, { timeLimit = Infinity, memoryLimit = 4096, onProgress } = {}) {
  const { getHeapStatistics } = process.getBuiltinModule('node:v8');
  const [startMs, baseline] = [performance.now(), getHeapStatistics()];
  let [work, length] = [0, null];
  function chargeWork(amount) {
    work += amount;
    if (work < 100_000) return;
    work = 0;
    const { used_heap_size: heap, external_memory: tables, heap_size_limit: heapLimit } = getHeapStatistics();
    const bytes = heap + tables - baseline.used_heap_size - baseline.external_memory;
    if (bytes > memoryLimit * 2 ** 20 || heap > 0.7 * heapLimit)
      abort('unknown', 'the memory limit was reached');
    if (performance.now() - startMs > timeLimit * 1000) abort('unknown', 'the time limit was reached');
  }
  try {
    if (faultOf(file)) abort('malformed', faultOf(file));
    const { card, lowerBound, otherwise } = file;
    const [maze, listed] = [buildPoseGraph(file, chargeWork), indexBounds(file.bounds)];
    const { names, distances } = maze;
    // h is 0 for a winning pose and Infinity for one that cannot reach the goal, regardless of `bounds`.
    const h = (p) =>
      distances.get(p) > 0 ? (listed.get(names[p]) ?? otherwise) : (distances.get(p) ?? Infinity);
    length = card && replayCard(card, maze, chargeWork);
    if (card && length < lowerBound) abort('invalid', `the card wins by slot ${length}, below lowerBound`);
    if (h(START) < lowerBound) abort('invalid', `the bound of the start is ${h(START)}, below lowerBound`);
    searchBlocks(maze, h, chargeWork, onProgress);
    return { verdict: 'valid', lowerBound, length, problem: null };
  } catch (error) {
    // A RangeError means that an array, a Map or the stack exceeded Node's capacity.
    if (!error.verdict && !(error instanceof RangeError)) throw error;
    return { verdict: error.verdict ?? 'unknown', lowerBound: null, length, problem: error.message };
  }
}

export function describe({ verdict, lowerBound, length, problem }) {
  if (verdict !== 'valid') return `${verdict === 'unknown' ? 'Not known' : 'Rejected'}: ${problem}.`;
  const card = length === null ? '' : `, and the card given wins with ${length}`;
  return `Confirmed: no card wins with fewer slots than ${lowerBound}${card}.`;
}

const fs = process.getBuiltinModule('node:fs');
const [, program = '', path, timeLimit = Infinity, memoryLimit = 4096] = process.argv;
if (fs.existsSync(program) && fs.realpathSync(program) === import.meta.filename) {
  let file;
  try {
    if (!path || !(timeLimit > 0 && memoryLimit > 0)) throw new Error('give FILE.json [SECONDS] [MEGABYTES]');
    file = JSON.parse(new TextDecoder().decode(fs.readFileSync(path === '-' ? 0 : path)));
    if (faultOf(file)) throw new Error(faultOf(file));
  } catch (error) {
    console.error(`${path ?? 'checker'}: ${error instanceof SyntaxError ? 'not JSON' : error.message}`);
    process.exit(2);
  }
  const walls = new Set(file.thinWalls.map(String));
  const renderEast = (row, y) => row.replace(/./g, (c, x) => c + (walls.has(`${x},${y},east`) ? '|' : ' '));
  const renderSouth = (row, y) => row.replace(/./g, (_, x) => (walls.has(`${x},${y},south`) ? '- ' : '  '));
  const renderRow = (row, y) => (walls.size ? [renderEast(row, y), renderSouth(row, y)] : row);
  const rows = file.squares.flatMap(renderRow);
  console.log(`${rows.join('\n')}\ngoal: ${file.goal}\ncard: ${file.card?.join(' ') ?? 'none'}`);
  const result = check(file, { timeLimit, memoryLimit });
  console.log(describe(result));
  process.exitCode = { valid: 0, invalid: 1, unknown: 3 }[result.verdict];
}
