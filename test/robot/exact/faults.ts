// Mutations of src/robot/exact. Each replaces every occurrence of `text` in one file. scripts/faults.ts applies
// them one at a time, and expects a failure in `${guard}.test.ts`, by default rules.test.ts.
import { GOAL_NODES } from '../../../src/robot/exact/constants/header.js';

export type Guard = 'bound' | 'rules' | 'wide' | 'threads';
export type Fault = [name: string, text: string | RegExp, replacement: string, guard?: Guard];

/** The faults that can make a search loop forever. Only for these does a timeout count as a catch. */
export const LOOPING_FAULTS = ['threads share one thread area'];

// biome-ignore format: one row per fault
export const FAULTS: Record<string, Fault[]> = {
  'maze-tables.ts': [
    ['a pose farther than the start is a dead end', 'numbers[poses.next[pose * PLAIN_OP_COUNT + op]]', 'unsorted[poses.next[pose * PLAIN_OP_COUNT + op]] > unsorted[START_POSE] ? CRASH_POSE : $&'],
  ],
  'kernel/level-bounds.ts': [
    ['prefix maxima drop the carry', 'v = maxLanes(v, carry);', '', 'bound'],
    ['a map misreads levels 16 to 31', 'i8x16.sub(indexes, sixteen)', 'i8x16.sub(indexes, i8x16.splat(17))', 'bound'],
    ['a map misreads levels 48 to 63', 'v128.load(map, LEVELS_48)', 'v128.load(map, LEVELS_32)', 'bound'],
    ['the relaxation omits P1 and a P2', 'xOrY = maxLanes(x, y)', 'xOrY = y', 'bound'],
    ['the relaxation omits P2 and a P3', 'xOrY = maxLanes(x, y)', 'xOrY = x', 'bound'],
    ['the relaxation omits P3', 'maxLanes(xOrY, z)', 'xOrY', 'bound'],
    ['after a repeat, Y is not X w', 'inline.always(gatherLevels(row + X, x, size))', 'x', 'bound'],
    ['after a repeat, Z is not Y w', 'gatherLevels(row + Y,', 'gatherLevels(row + X,', 'bound'],
    ['after a P2 or a P3, w omits a', /let w = i8x16.shuffle\([^;]*/g, 'let w = xOrY', 'bound'],
    ['after a P2 or a P3, Z omits a', 'back1 + X, inline.always(prependPlain(w, size))', 'back1 + X, w', 'bound'],
    ['after plain slots, X omits w', 'x = maxLanes(x, w);', '', 'bound'],
    ['after plain slots, Y omits the plain op', 'maxLanes(y, inline.always(prependPlain(w, size)))', 'maxLanes(y, w)', 'bound'],
    ['after a b P3, w omits X a b', 'w = maxLanes(w, xab);', '', 'bound'],
    ['after a b P3, Z omits a', 'i8x16.add(xab, i8x16.splat(1))', 'xab', 'bound'],
    ['a block cannot end early', 'max<i32>(level, load<u8>(endLevels + remaining - 1))', 'remaining === 1 ? i32(load<u8>(endLevels)) : level', 'bound'],
    ['a block cannot continue', 'max<i32>(level, load<u8>(endLevels + remaining - 1))', 'load<u8>(endLevels + remaining - 1)', 'bound'],
    ['a P2 and a P3 apply a only before the repeat', 'after2 + 1', 'after2', 'bound'],
    ['a P2 and a P3 apply a only after the repeat', '1 + load<u8>', 'load<u8>', 'bound'],
    ['a b P3 loses a level after X', 'after3 + 2', 'after3 + 1', 'bound'],
    ['a b P3 loses a level before X', '2 + load<u8>', '1 + load<u8>', 'bound'],
  ],
  'kernel/pose-limits.ts': [
    ['the top level has only one distance', 'min(levelCount - 1, maxDistance)', 'maxDistance', 'bound'],
    ['a plain op has no gain', 'max(1, xGain)', 'xGain', 'bound'],
    ['P3 has no gain', 'max(yGain, zGain)', 'yGain', 'bound'],
    ['the next yGain omits xGain', 'yGain = xGain + gain', 'yGain = gain', 'bound'],
    ['the next zGain omits yGain', 'zGain = yGain + gain', 'zGain = xGain + gain', 'bound'],
  ],
  'kernel/functions.ts': [
    ['an exact gain is 1 too low', '  return gain;', '  return max(0, gain - 1);', 'bound'],
    ['a composition has the gain of its first operand', ' + load<i32>(second + GAIN)', ''],
    ['maps compose in reverse order', 'getBoundMap(first), getBoundMap(second)', 'getBoundMap(second), getBoundMap(first)'],
    ['an image has the nearest preimage', 'count - 1 - i', 'i'],
    ['equal hashes count as equal tables', /beginLookup\(computeTableHash\(table\)(.*)!areTablesEqual\(candidate, table\)/gs, 'beginLookup(computeTableHash(table) & 0xff$1false'],
    ['anyPlain lowers no level', 'min(level + 1, levelCount - 1)', 'level'],
    ['closed sets survive clearing the store', '    clearSearchState(f);', '    v128.store(f + FUNCTION_BUCKETS, i8x16.splat(0));'],
    ['a cached map counts as materialized', 'f !== 0 && !isLazy(f)', 'f !== 0'],
  ],
  'kernel/cache.ts': [
    ['the cache key omits the third operand', /(entry\.third \^| \+) third/g, '$1 0'],
  ],
  'kernel/hash-table.ts': [
    ['a resize frees the new table', 'free(oldTable,', 'free(table,'],
  ],
  'kernel/tables.ts': [
    ['a two-byte pose loses its high byte', 'return load<u16>(address)', 'return load<u8>(address)', 'wide'],
    ['a four-byte pose loses its high half', 'else store<i32>(address, pose)', 'else store<i32>(address, pose & 0xffff)', 'wide'],
    ['a two-byte table is partly composed', 'POSE_BYTES <= 2', 'POSE_BYTES <= 1', 'wide'],
  ],
  'kernel/successors.ts': [
    ['WITHOUT_Z prunes P3 too', 'applyZStep(x, prev1, z, list, end, g, depth + 1)', 'applyZStep(x, prev1, z, list, fullEnd, g, depth + 1)'],
    ['WITHOUT_Z omits Y too', 'computePoseLimit(x, y, alwaysCrash, slots)', 'computePoseLimit(x, alwaysCrash, alwaysCrash, slots)'],
    ['WITHOUT_Y has one slot too few', 'computePoseLimit(x, alwaysCrash, alwaysCrash, slots)', 'computePoseLimit(x, alwaysCrash, alwaysCrash, slots - 1)'],
    ['the bound omits Z', 'computePoseLimit(x, y, z, slots)', 'computePoseLimit(x, y, alwaysCrash, slots)'],
    ['a shared bound omits X from Z', 'frame + X_A), anyPlain, x,', 'frame + X_A), anyPlain, anyPlain,'],
    ['a shared bound omits b', 'computeSharedLimit(relaxedX,', 'computeSharedLimit(frame + X_A,'],
    ['a shared bound prunes goal nodes', 'max(limit, goalLimit)', 'limit'],
    ['a b P3 needs four slots', 'getRemainingSlots(g + 3) < 0', 'getRemainingSlots(g + 3) < 1'],
  ],
  'kernel/search-nodes.ts': [
    ['nodes with different poses are merged', ' && toNode(node).pose === pose', ''],
    ['nodes are merged under ALL_PATHS', ' && load<i32>(ROUND_MODE) !== ALL_PATHS', ''],
    ['the goal test excludes the cost bound', ') <= load<i32>(COST_BOUND)', ') < load<i32>(COST_BOUND)'],
    ['a goal node lowers the cost bound by 2', 'getCost(pose) - 1)', 'getCost(pose) - 2)'],
  ],
  'kernel/closed-set.ts': [
    ['the key of a pair omits Y', /(i64\(x\) << 32\) \|) y(.*) && toPair\(pair\)\.y === y/gs, '$1 0$2'],
    ['two poses share a closed bit', 'imageIndex = i;', 'imageIndex = i >> 1;'],
    ['a duplicate in the same layer loses its path', 'if (duplicate !== 0) joinPaths(duplicate, path);', ''],
  ],
  'kernel/task-queue.ts': [
    ['a duplicate skips P3', 'if (bucket.prev2 === alwaysCrash) continue;', 'if (bucket.prev2 === alwaysCrash || bucket.next === 0) continue;'],
    ['SAME_X_AND_Y uses the closed set of X', 'pair + PAIR_CLOSED_BITS,', 'getClosedBits(x),'],
    ['a task ends after its first batch', 'if (end < task.end) return;\n  queueHead = end;', 'queueHead = task.end;'],
  ],
  'kernel/replay.ts': [
    ['a replayed a P3 uses X', 'step < Step.A_P3 ?', 'step < Step.A_B_P3 ?'],
    ['a replayed a b P3 swaps a and b', 'b), b, a)', 'b), a, b)'],
  ],
  'kernel/index.ts': [
    ['a thread drops its unfinished group', 'if (hasTasks()) continue;', 'if (hasTasks() && (!SHARED || work < maxExpanded)) continue;', 'threads'],
    ['the root limit is one distance too low', '(limit - 1) + 1)', '(limit - 1))'],
    ['the cache survives clearing the store', '    resetCache();', ''],
  ],
  'kernel/atomics.ts': [
    ['shared chunks overlap', 'return atomic.add<i32>(address, amount)', 'return atomic.add<i32>(address, amount === 1 << 14 ? amount >> 1 : amount)', 'threads'],
    ['a shared list keeps only its newest record', 'store<i32>(record, head)', 'store<i32>(record, SHARED && list > 1024 ? 0 : head)', 'threads'],
  ],
  'store/store.ts': [
    ['levelByCost is shifted by one slot', 'maxLevels[costs[pose]] =', 'maxLevels[costs[pose] + 1] ='],
    ['a forward round uses the bounds', 'isBounded ? this.rules : this.rules & Rule.DUPLICATES', 'this.rules'],
  ],
  'store/layer-search.ts': [
    ['a full store counts as done', "this.phase = 'full';", "this.phase = 'done';"],
    ['the remainder omits unloaded nodes', '[this.exportUnloaded(), this.exportOpenList()]', '[this.exportOpenList()]'],
    ['the remainder omits the last layer', 'offset < LIVE_LAYERS;', 'offset < LIVE_LAYERS - 1;'],
    ['the last layer is not expanded', 'this.layer >= store.get(Header.COST_BOUND)', 'this.layer + 1 >= store.get(Header.COST_BOUND)'],
  ],
  'store/unit.ts': [
    ['a split drops a bucket', 'bucket < buckets.length ? remainder : null', 'bucket + 2 < buckets.length ? remainder : null'],
  ],
  'store/open-units.ts': [
    ['a round ends with units still assigned', 'this.pending.length + this.assigned.size === 0', 'this.pending.length === 0'],
    ['a snapshot omits assigned units', 'return [...this.pending, ...assigned]', 'return [...this.pending]'],
  ],
  'proof/proof.ts': [
    ['maxProvableCost is 1 too high', 'this.fromStart.depth + 1;', 'this.fromStart.depth + 2;'],
    ['a main round raises lowerBound by 1 too many', 'searchedBound + 1', 'searchedBound + 2'],
    ['a backward round solves only one root', 'extractBlocks(goalNodes, true)', 'extractBlocks(goalNodes, true).slice(0, 1)'],
    ['a pose in both tables gives no card', 'if (best !== undefined)', 'if (false)'],
  ],
  'proof/start-distance-table.ts': [
    ['the deepest near poses get no root', 'this.depth + 1).map(', 'Math.max(1, this.depth)).map('],
  ],
  'proof/all-cards.ts': [
    ['P1 after a plain op is not listed', 'lastOp < PLAIN_OP_COUNT ? lastOp', 'false ? lastOp'],
  ],
  '../../node/workers/thread-pool.ts': [
    ['threads share one thread area', 'words, thread }', 'words, thread: 0 }', 'threads'],
  ],
  '../../node/workers/search-thread.ts': [
    ['a thread discards the goal nodes', '    kernel.flushCounts();', `    kernel.flushCounts();\n    new Int32Array(handle.memory.buffer)[${GOAL_NODES >> 2}] = 0;`, 'threads'],
  ],
};
