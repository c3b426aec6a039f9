// mnemonist's structures, imported singly because its root import loads them all. Its types for the single
// files do not match what they export, so they are taken from the root.
import type * as Mnemonist from 'mnemonist';
import fixedDeque from 'mnemonist/fixed-deque.js';
import heap from 'mnemonist/heap.js';
import multiMap from 'mnemonist/multi-map.js';

export const FixedDeque = fixedDeque as unknown as typeof Mnemonist.FixedDeque;
export const Heap = heap as unknown as typeof Mnemonist.Heap;
export const MultiMap = multiMap as unknown as typeof Mnemonist.MultiMap;
export type MultiMap<K, V> = Mnemonist.MultiMap<K, V>;
