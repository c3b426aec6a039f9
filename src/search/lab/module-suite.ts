import { InputError, quoteText } from '../../common/input-error.js';
import { ALGORITHMS, type Algorithm } from '../algorithms.js';
import type { InPlaceSpace } from '../backtrack.js';
import type { Problem } from '../explorer.js';
import { type Heuristic, type StateSpace, validateStart } from '../space.js';
import { isInPlace } from './move-tree.js';
import { CHECK_MODES, type CheckMode, type InstanceMetadata, type Space, type Suite } from './suite.js';

/** A heuristic for `S`. It receives a state, or the space itself if `S` is in-place. */
type SpaceHeuristic<S> = Heuristic<S extends InPlaceSpace ? S : Int32Array>;

/** The default export of a module for `zoe bench`. */
export interface BenchModule<S extends Problem | InPlaceSpace = StateSpace> {
  /** By name, a space or a function that creates one. An in-place space requires the function. */
  readonly instances: Readonly<Record<string, S | (() => S)>>;
  /**
   * By name, a heuristic or a function that builds one for `space`. The function may instead return an in-place
   * version of `space` with its own estimate. Default: none.
   */
  readonly heuristics?: Readonly<
    Record<string, SpaceHeuristic<S> | ((space: S) => SpaceHeuristic<S> | InPlaceSpace)>
  >;
  /** Defaults for `--algorithm` and `--check`. If omitted, they are `bfs` and `astar`, and `auto`. */
  readonly algorithms?: readonly Algorithm[];
  readonly check?: CheckMode;
}

const COLUMNS = 'module instance algorithm heuristic weight status stoppedBy cost length labels'.split(' ');

/** @internal */
export function createModuleMetadata(file: string, name = file): InstanceMetadata {
  return { name, columns: ['module'], fields: { module: file } };
}

/** @internal Throws InputError if `exported` is malformed. Instances and heuristics are validated in their runs. */
export function createModuleSuite(file: string, exported: unknown): Suite {
  const { instances, heuristics = {}, algorithms, check } = (exported ?? {}) as BenchModule<Space>;
  if (!isRecord(instances) || Object.keys(instances).length === 0)
    throw new InputError('the default export must have `instances`, an object of state spaces by name');
  if (!isRecord(heuristics)) throw new InputError('`heuristics` must be an object of heuristics by name');
  const isAlgorithmList = Array.isArray(algorithms) && algorithms.every((name) => ALGORITHMS.includes(name));
  if (algorithms && !(isAlgorithmList && algorithms.length > 0))
    throw new InputError(
      `\`algorithms\` must be a list of some of ${ALGORITHMS.join(', ')}, not ${quoteText(String(algorithms))}`,
    );
  if (check && !CHECK_MODES.includes(check))
    throw new InputError(`\`check\` must be one of ${CHECK_MODES.join(', ')}, not ${quoteText(`${check}`)}`);
  return {
    instances: Object.entries(instances).map(([name, definition]) => ({
      ...createModuleMetadata(file, name),
      sourceFile: file,
      start: String((definition as StateSpace)?.start),
      createSpace: () => resolveSpace(name, definition),
      replayPath: (_, { labels }) => ({ labels }),
      columns: COLUMNS,
    })),
    heuristics: Object.entries(heuristics).map(([name, definition]) => ({
      name,
      create: (space) =>
        validateHeuristic(name, typeof definition === 'function' ? definition(space) : definition),
    })),
    algorithms,
    check,
  };
}

function isRecord(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const IN_PLACE_FUNCTIONS = ['moveCount', 'apply', 'undo', 'isGoal'];

function resolveSpace(name: string, definition: Space | (() => Space)): Space {
  const description = `the instance ${quoteText(name)}`;
  const space = typeof definition === 'function' ? definition() : definition;
  if (isRecord(space) && 'offsets' in space) return space;
  const methods = isRecord(space) && isInPlace(space) ? IN_PLACE_FUNCTIONS : ['isGoal', 'expand'];
  assertMethods(description, space, methods);
  if (isInPlace(space)) {
    if (space === definition)
      throw new InputError(`${description} is a space in place, so give a function that makes it`);
  } else if (!Number.isInteger(space.width) || space.start?.length !== space.width)
    throw new InputError(
      `${description} has start.length (${space.start?.length}), which must equal its integer width (${space.width})`,
    );
  else validateStart(space);
  return space;
}

function validateHeuristic<T extends Heuristic<never> | InPlaceSpace>(name: string, heuristic: T): T {
  const description = `the heuristic ${quoteText(name)}`;
  const inPlaceMethods = isRecord(heuristic) && isInPlace(heuristic) ? IN_PLACE_FUNCTIONS : [];
  assertMethods(description, heuristic, ['estimate', ...inPlaceMethods]);
  if (typeof (heuristic.admissible ?? false) !== 'boolean')
    throw new InputError(`${description} must give \`admissible\` as true or false`);
  return heuristic;
}

function assertMethods(description: string, value: unknown, names: readonly string[]): void {
  const missing = names.find((name) => typeof (value as Record<string, unknown>)?.[name] !== 'function');
  if (missing) throw new InputError(`${description} must be an object with a function \`${missing}\``);
}
