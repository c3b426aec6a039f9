// The interface that a domain implements for `zoe bench`.
import { InputError, quoteText } from '../../common/input-error.js';
import type { Algorithm } from '../algorithms.js';
import type { InPlaceSpace } from '../backtrack.js';
import type { Budget } from '../budget.js';
import { maxHeuristic } from '../combine.js';
import type { Problem } from '../explorer.js';
import type { Graph } from '../graph.js';
import type { Path, SearchResult } from '../result.js';
import type { Heuristic } from '../space.js';
import type { SpaceCheck } from './check.js';
import { isInPlace } from './move-tree.js';

/** Domain-specific fields of a row. */
export type Fields = Readonly<Record<string, unknown>>;

export type Space = Problem | InPlaceSpace;

export const CHECK_MODES = ['auto', 'sample', 'none'] as const;
export type CheckMode = (typeof CHECK_MODES)[number];

/** Describes an instance in reports, even an unreadable one. */
export interface InstanceMetadata {
  readonly name: string;
  /** Overrides `name` in table headings. `shortName` overrides it on plot axes. */
  readonly title?: string;
  readonly shortName?: string;
  /** The domain's terms for "instance" and "cost". */
  readonly words?: { readonly instance: string; readonly cost: string };
  /** The leading columns, including the domain-specific ones. */
  readonly columns: readonly string[];
  readonly fields?: Fields;
}

/** Copies the serialisable fields of `instance`. */
export function extractMetadata(instance: InstanceMetadata): InstanceMetadata {
  const { name, title, shortName, words, columns, fields } = instance;
  return { name, title, shortName, words, columns, fields };
}

/** Limits that apply separately to each run and each check. */
export interface RunLimits {
  readonly timeLimit: number;
  readonly memoryLimit: number;
  /** Applies to runs only. */
  readonly maxExpanded?: number;
}

/** `exact` is the domain's specialised solver, included for comparison. */
export type Solver = Algorithm | 'exact';

export interface Instance<S extends Space = Space> extends InstanceMetadata {
  /** The user module to which any error in a run is attributed. */
  readonly sourceFile?: string;
  /** The start state as text, if it is available without running user code. */
  readonly start?: string;
  readonly maxCost?: number;
  /** Creates the space for one run or check. */
  createSpace(budget: Budget): S;
  /** A faster replacement for `compile`. */
  compileGraph?(space: S, budget: Budget): Graph;
  /** Validates `path` with the domain's reference rules, and returns its row fields. */
  replayPath?(space: S, path: Path): Fields;
  runExactSolver?(limits: RunLimits): SearchResult;
  /** For an instance that restricts a harder problem: that problem's `optimum`, and a `remark` for the report. */
  findReferenceOptimum?(limits: RunLimits): { optimum?: number; remark: string };
  formatMove?(label: number): string;
  formatState?(space: S, state: readonly number[]): string;
  /** Converts the counterexamples of `check` to domain-specific fields. */
  convertCounterexamples?(space: S, check: SpaceCheck): Fields;
}

/** Creates a named heuristic. Its states are arrays, or the space itself if that is in-place. */
export interface HeuristicFactory<S extends Space = Space> {
  readonly name: string;
  /** If it returns an in-place space, that is searched instead of `space`, with its own estimate. */
  create(space: S, budget: Budget): Heuristic<never> | InPlaceSpace;
}

export interface Suite<S extends Space = Space> {
  readonly instances: readonly Instance<S>[];
  readonly heuristics: readonly HeuristicFactory<S>[];
  readonly algorithms?: readonly Solver[];
  readonly check?: CheckMode;
}

/** Returns the operands of an `expression` such as `max(a,b)`, or else `[expression]`. */
export function parseHeuristicNames(expression: string): string[] {
  const list = /^max\((.+)\)$/is.exec(expression.trim())?.[1];
  return list?.split(',').map((part) => part.trim()) ?? [expression];
}

/** Returns a factory for the pointwise maximum of `parts`. */
export function createMaxFactory<S extends Space>(parts: HeuristicFactory<S>[]): HeuristicFactory<S> {
  if (parts.length === 1) return parts[0];
  const createPart = (part: HeuristicFactory<S>, space: S, budget: Budget): Heuristic<never> => {
    const heuristic = part.create(space, budget);
    if (isInPlace(heuristic))
      throw new InputError(`${part.name} is a space in place, and cannot be part of a maximum`);
    return heuristic;
  };
  return {
    name: `max(${parts.map(({ name }) => name)})`,
    create: (space, budget) => maxHeuristic(parts.map((part) => createPart(part, space, budget))),
  };
}

/** Restricts `suite` to the heuristics in `expressions`, each a name or `max(a,b)`. Undefined keeps all. */
export function selectHeuristics<S extends Space>(
  suite: Suite<S>,
  expressions?: readonly string[],
): Suite<S> {
  const { heuristics } = suite;
  const findFactory = (name: string): HeuristicFactory<S> | undefined =>
    heuristics.find((factory) => factory.name === name) ??
    heuristics.find((factory) => factory.name.toLowerCase() === name.toLowerCase());
  const getFactory = (name: string): HeuristicFactory<S> => {
    const factory = findFactory(name);
    if (factory) return factory;
    const choices = heuristics.map((choice) => choice.name).join(', ');
    throw new InputError(`there is no heuristic ${quoteText(name)}: choose ${choices}`);
  };
  const selected = expressions?.map(
    (text) => findFactory(text) ?? createMaxFactory(parseHeuristicNames(text).map(getFactory)),
  );
  return { ...suite, heuristics: selected ?? heuristics };
}
