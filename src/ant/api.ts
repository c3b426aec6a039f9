// The public API of `zoe/ant`, which later releases must keep compatible.

export { InputError } from '../common/input-error.js';
export { type AntState, antAt } from './at.js';
export { antHighway, type Highway, type HighwayOptions, type NoHighwayYet } from './highway.js';
export { parseAntRle } from './rle.js';
export type { AntStart } from './start.js';
export { type SteerGoal, type Steering, steerAnt } from './steer.js';
