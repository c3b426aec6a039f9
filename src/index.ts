export * from './ant/api.js';
export * from './dungeon/api.js';
export * from './event/api.js';
export { scanCards, scanPhoto } from './node/event/photos.js';
export { type PrintOptions, printCard } from './node/event/print-card.js';
export { cachedPatternDatabase, type PatternCacheOptions } from './node/lab/pattern-cache.js';
export { loadMaze } from './node/robot/robot-files.js';
export { type SolveOptions, solve } from './node/robot/solve.js';
export * from './robot/api.js';
// Overrides the search core's export: this one also accepts compiled mazes.
export { checkHeuristic } from './robot/api.js';
export * from './search/api.js';
