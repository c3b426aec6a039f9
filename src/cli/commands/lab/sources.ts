// Resolves each argument of `zoe bench` to a maze, a module, the ant, the dungeon or saved results.
import { statSync } from 'node:fs';
import type { InferredOptionTypes } from 'yargs';
import { ANT_TASKS, MAX_WITHIN, type SteeringTask } from '../../../ant/lab.js';
import { parseSquares } from '../../../ant/notation.js';
import { InputError } from '../../../common/input-error.js';
import { type ChaseTask, DUNGEON_TASKS } from '../../../dungeon/lab.js';
import { declareInput } from '../../../node/files/command-state.js';
import { readModuleFiles } from '../../../node/lab/digests.js';
import { isHeuristicFile } from '../../../node/lab/heuristic-files.js';
import { isModule } from '../../../node/lab/modules.js';
import { ResultsFile } from '../../../node/lab/results-file.js';
import type { Source } from '../../../node/lab/sources.js';
import { createMazeMetadata } from '../../../robot/lab/suite.js';
import { MAX_SLOTS } from '../../../robot/model/card.js';
import { DEFAULT_NESTING } from '../../../robot/nested/compile-maze.js';
import { createUnreadableResults, type InstanceResults } from '../../../search/lab/rows.js';
import { parseHeuristicNames } from '../../../search/lab/suite.js';
import { defineFlag, defineIntFlag } from '../../command.js';
import { mazeFlags, openMaze } from '../../maze-flags.js';
import { antFlags, createMovesFlag, parseFlagValue } from '../ant/flags.js';
import { copFlags, createExactFlag } from '../dungeon/common.js';

const { default: _rule, ...rule } = antFlags.rule;
const { default: defaultSight, ...sight } = copFlags.sight;
const { default: defaultSpeed, ...speed } = copFlags.speed;

const nestingLimit = defineIntFlag('nesting', '', 0, MAX_SLOTS);

/** The flags for each kind of source. */
export const SOURCE_FLAGS = {
  maze: {
    nesting: {
      ...defineFlag('The deepest nesting of repeats, or any for no limit', (text) =>
        text.toLowerCase() === 'any' ? ('any' as const) : nestingLimit.coerce(text),
      ),
      defaultDescription: `${DEFAULT_NESTING}`,
    },
    ...mazeFlags,
  },
  ant: {
    to: defineFlag('The squares to reach, an instance each, as "X,Y X,Y"', (text) =>
      parseFlagValue('to', () => parseSquares(text)),
    ),
    within: createMovesFlag('within', 'The most moves until the target', MAX_WITHIN),
    rule,
  },
  dungeon: {
    arms: defineFlag('The length of each arm in feet, as in 65,65,65', (text) => text.split(',')),
    step: createExactFlag('step', 'The cop turns at multiples of this', 'above 0'),
    sight,
    speed,
  },
};

type Flags = typeof SOURCE_FLAGS;
export type SourceArguments = InferredOptionTypes<Flags['maze'] & Flags['ant'] & Flags['dungeon']> & {
  readonly goalAt?: InferredOptionTypes<Flags['maze']>['goal-at'];
  readonly heuristic?: readonly string[];
};

function getSourceKind(name: string): Source['kind'] | 'results' {
  if (isModule(name)) return 'module';
  if (/\.jsonl$/i.test(name)) return 'results';
  const isBuiltIn = name === 'ant' || name === 'dungeon';
  return isBuiltIn && !statSync(name, { throwIfNoEntry: false })?.isFile() ? name : 'maze';
}

/** Returns a Source for each runnable name, and rows for saved or unreadable ones. Invalid flags throw InputError. */
export function readSources(names: readonly string[], args: SourceArguments): (Source | InstanceResults)[] {
  const kinds = names.map(getSourceKind);
  for (const [kind, flags] of Object.entries(SOURCE_FLAGS)) {
    const invalidFlag = Object.keys(flags).find((flag) => args[flag as keyof SourceArguments] !== undefined);
    const scope = kind === 'maze' ? 'mazes' : `zoe bench ${kind}`;
    if (invalidFlag && !kinds.some((sourceKind) => sourceKind === kind))
      throw new InputError(`--${invalidFlag} applies only to ${scope}`);
  }
  const { heuristic: heuristics, nesting = DEFAULT_NESTING } = args;
  const heuristicFiles = (heuristics ?? []).flatMap(parseHeuristicNames).filter(isHeuristicFile);
  const modules = [...names.filter(isModule), ...heuristicFiles];
  const importedFiles = modules.flatMap((module) => [...readModuleFiles(module).keys()]);
  for (const file of [...names, ...modules, ...importedFiles]) declareInput(file);

  return names.flatMap((name, i): Source | InstanceResults | InstanceResults[] => {
    const kind = kinds[i];
    if (kind === 'results') return new ResultsFile(name, true).results;
    if (kind === 'module') return { kind, heuristics, file: name, hasOtherSources: names.length > 1 };
    if (kind === 'ant') return { kind, heuristics, tasks: createAntTasks(args) };
    if (kind === 'dungeon') return { kind, heuristics, tasks: createDungeonTasks(args) };
    try {
      const maze = openMaze(name, args);
      return { kind, heuristics, name, maze, nesting: nesting === 'any' ? null : nesting };
    } catch (error) {
      if (error instanceof InputError)
        return createUnreadableResults(createMazeMetadata(name), error.message);
      throw error;
    }
  });
}

function createAntTasks({ to, within, rule }: SourceArguments): SteeringTask[] {
  if ((to === undefined) !== (within === undefined))
    throw new InputError('give both --to and --within, or neither');
  const tasks = to && within !== undefined ? to.map((square) => ({ to: square, within })) : ANT_TASKS;
  if (tasks.length === 0) throw new InputError('--to needs a square, such as -7,3');
  return tasks.map((task) => ({ ...task, rule }));
}

function createDungeonTasks(args: SourceArguments): ChaseTask[] {
  const { arms, step, sight = defaultSight, speed = defaultSpeed } = args;
  if (arms && step === undefined) throw new InputError('--arms needs a --step');
  const tasks = arms && step !== undefined ? [{ arms, step }] : DUNGEON_TASKS;
  return tasks.map((task) => ({ arms: task.arms, step: step ?? task.step, sight, speed }));
}
