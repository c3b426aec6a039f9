import type { CommandLoaders } from '../command.js';

/** In the order of the help. */
export const commands: CommandLoaders = {
  solve: () => import('./robot/solve.js'),
  check: () => import('./robot/check.js'),
  verify: () => import('./event/verify.js'),
  serve: () => import('./serve.js'),
  hint: () => import('./event/hint.js'),
  shorten: () => import('./event/shorten.js'),
  show: () => import('./robot/show.js'),
  event: () => import('./event/index.js'),
  design: () => import('./event/design.js'),
  print: () => import('./event/print.js'),
  scan: () => import('./event/scan.js'),
  compile: () => import('./robot/compile.js'),
  bench: () => import('./lab/bench.js'),
  worker: () => import('./robot/worker.js'),
  ant: () => import('./ant/index.js'),
  dungeon: () => import('./dungeon/index.js'),
};
