// This thread's work counters, and the switches of the pruning rules.
import * as Header from '../constants/header';
import { atomicAdd } from './atomics';
import { pollLimits } from './host';

const WORK_PER_POLL = 1 << 21;

/** Work since the last flush, in units of about 20 ns. */
export let work = 0;
let nextPollWork = WORK_PER_POLL;
let expanded = 0;
let generated = 0;
let firedRules = 0;

export function addWork(amount: i32): void {
  work += amount;
}

export function countExpanded(nodeCount: i32): void {
  expanded += nodeCount;
  if (work < nextPollWork) return;
  flushCounters();
  // Keeps `work` high, so that the slice still ends after this batch.
  work = WORK_PER_POLL;
  atomicAdd(Header.WORK, -work);
  nextPollWork = 2 * WORK_PER_POLL;
  pollLimits();
}

export function countGenerated(nodeCount: i32): void {
  generated += nodeCount;
}

export function isEnabled(rule: i32): bool {
  return (load<i32>(Header.ENABLED_RULES) & rule) !== 0;
}

/** Records that `rule` pruned a node if `hasPruned`, so that tests can assert that they exercise it. */
export function recordPruning(rule: i32, hasPruned: bool): void {
  firedRules |= select(rule, 0, hasPruned);
}

export function flushCounters(): void {
  atomicAdd(Header.WORK, work);
  atomicAdd(Header.EXPANDED, expanded);
  atomicAdd(Header.GENERATED, generated);
  store<i32>(Header.FIRED_RULES, load<i32>(Header.FIRED_RULES) | firedRules);
  work = expanded = generated = firedRules = 0;
  nextPollWork = WORK_PER_POLL;
}
