// A work unit has paths but no functions. Replaying a path recomputes them.
import { ORIGIN_PREV1, ORIGIN_PREV2, ORIGIN_X } from '../constants/header';
import { BUCKET_NODES, JOIN } from '../constants/records';
import * as Step from '../constants/steps';
import { composeFunctions } from './functions';
import { alwaysCrash, getPlain, nodeLists } from './layout';
import { createBucket, insertBucket } from './open-list';
import { NODE_BYTES, toPath } from './records';

// The functions of the last three slots replayed.
let x = 0;
let prev1 = 0;
let prev2 = 0;

function setFunctions(newX: i32, newPrev1: i32, newPrev2: i32): void {
  x = newX;
  prev1 = newPrev1;
  prev2 = newPrev2;
}

/** Both parents of a join agree on every function that the next step reads, so only the first is replayed. */
function replayPath(path: i32): void {
  const parent = toPath(path).parent;
  const step = parent & JOIN ? Step.NONE : toPath(path).poseAndStep & Step.MASK;
  if (step === Step.AT_ORIGIN)
    setFunctions(load<i32>(ORIGIN_X), load<i32>(ORIGIN_PREV1), load<i32>(ORIGIN_PREV2));
  else if (parent === 0) setFunctions(alwaysCrash, alwaysCrash, alwaysCrash);
  else if (step >= Step.FIRST_OP && step < Step.NONE)
    setFunctions(getPlain(step - Step.FIRST_OP), alwaysCrash, alwaysCrash);
  else {
    replayPath(parent & ~JOIN);
    if (step !== Step.NONE) replayStep(step);
  }
}

function replayStep(step: i32): void {
  if (step === Step.P1) setFunctions(x, x, prev1);
  else if (step === Step.P2) setFunctions(composeFunctions(prev1, x, 0), x, prev1);
  else if (step < Step.A_P2) setFunctions(composeFunctions(prev2, prev1, x), x, prev1);
  else if (step < Step.A_B_P3) {
    const a = getPlain((step - Step.A_P2) % Step.PLAIN_OP_COUNT);
    setFunctions(step < Step.A_P3 ? composeFunctions(x, a, 0) : composeFunctions(prev1, x, a), a, x);
  } else {
    const a = getPlain((step - Step.A_B_P3) / Step.PLAIN_OP_COUNT);
    const b = getPlain((step - Step.A_B_P3) % Step.PLAIN_OP_COUNT);
    setFunctions(composeFunctions(x, a, b), b, a);
  }
}

/** Inserts the `count` PathNodes that the host has written at `nodeLists` into layer `g`, as one bucket. */
export function loadBucket(count: i32, g: i32): void {
  replayPath(nodeLists);
  const bucket = createBucket(prev1, prev2, count, count, g);
  for (let offset = 0; offset < NODE_BYTES * count; offset += NODE_BYTES)
    store<i64>(bucket + offset, load<i64>(nodeLists + offset), BUCKET_NODES);
  insertBucket(bucket, x, g);
}
