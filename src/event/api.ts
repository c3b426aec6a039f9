// `zoe/event`. Every export here is public API, which later releases keep.
export { InputError } from '../common/input-error.js';
export { type Hint, type HintOptions, hint } from './coach/hint.js';
export { describeHint, type HintLevel } from './coach/hint-text.js';
export { type Shortened, type ShortenOptions, shorten } from './coach/shorten.js';
export type { MazeChange } from './design/changes.js';
export { type Design, type DesignOptions, design } from './design/design.js';
export type { CardCode } from './punchcard/code.js';
export type { DoubtfulHole, Scan, ScannedCard } from './punchcard/scan.js';
