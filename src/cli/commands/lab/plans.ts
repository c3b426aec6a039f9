// Selects the runs that `zoe bench` executes.
import { InputError, quoteText } from '../../../common/input-error.js';
import { type BenchProcess, ProcessExitError } from '../../../node/lab/bench-process.js';
import { computeDigest } from '../../../node/lab/digests.js';
import type { InstancePlan } from '../../../node/lab/experiment.js';
import type { Catalogue, Source } from '../../../node/lab/sources.js';
import { DEFAULT_WEIGHT } from '../../../search/astar.js';
import { createModuleMetadata } from '../../../search/lab/module-suite.js';
import { createUnreadableResults, type InstanceResults } from '../../../search/lab/rows.js';
import type { CheckMode, InstanceMetadata, Solver } from '../../../search/lab/suite.js';
import { LimitReached } from '../../../search/limits.js';

export interface RunSelection {
  readonly algorithm?: readonly Solver[];
  readonly weight?: readonly number[];
  readonly check?: CheckMode;
}

/** Returns a plan for each instance of `source`. A saved run is reused only if its `conditions` are equal. */
export async function buildPlans(
  id: number,
  source: Source,
  loader: BenchProcess,
  selection: RunSelection,
  conditions: unknown,
): Promise<(InstancePlan | InstanceResults)[]> {
  const catalogue = await loader.loadSource(id, source).catch((error) => {
    const hasCrashed =
      error instanceof ProcessExitError || (error instanceof LimitReached && error.reason === 'memory');
    if (hasCrashed && source.kind === 'module')
      return `${source.file}: the module does not load: ${error.message}`;
    throw error;
  });
  if (typeof catalogue === 'string')
    return [createUnreadableResults(createModuleMetadata((source as { file: string }).file), catalogue)];
  const check = selection.check ?? catalogue.check ?? 'auto';
  const runs = buildRuns(catalogue, selection, [conditions, check]);
  return catalogue.instances.map((entry, i) => ({
    source,
    indices: [id, i],
    ...entry,
    check,
    runs,
    rows: [],
  }));
}

function buildRuns(catalogue: Catalogue, selection: RunSelection, conditions: unknown): InstancePlan['runs'] {
  const requested: readonly Solver[] = selection.algorithm ?? catalogue.algorithms ?? ['bfs', 'astar'];
  const algorithms = [...new Set<Solver>(selection.weight ? [...requested, 'weighted'] : requested)];
  const heuristics = [...new Map(catalogue.heuristics.map((entry) => [entry.name, entry])).values()];
  if (algorithms.includes('exact') && !catalogue.algorithms?.includes('exact'))
    throw new InputError('--algorithm exact applies only to mazes, with --nesting any');
  if (heuristics.length === 0 && !algorithms.includes('bfs'))
    throw new InputError(`${algorithms[0]} needs a heuristic, and the module has none`);
  return algorithms.flatMap((algorithm) =>
    (algorithm === 'bfs' || algorithm === 'exact' ? [null] : heuristics).flatMap((heuristic) =>
      (algorithm === 'weighted' ? (selection.weight ?? [DEFAULT_WEIGHT]) : [null]).map((weight) => ({
        algorithm,
        heuristic: heuristic?.name ?? null,
        weight,
        digest: computeDigest([conditions, heuristic?.digest]),
      })),
    ),
  );
}

/** Keeps the `entries` that match one of `names`, where `*` is a wildcard, and those that are unreadable. */
export function filterInstances<T extends InstancePlan | InstanceResults>(
  entries: readonly T[],
  names: readonly string[] | undefined,
): T[] {
  if (!names) return [...entries];
  const matchesName = (name: string, subject: InstanceMetadata): boolean => {
    const pattern = new RegExp(`^${name.split(/\*+/).map(RegExp.escape).join('.*')}$`, 'is');
    return pattern.test(subject.name) || pattern.test(subject.shortName ?? subject.name);
  };
  const isUnreadable = ({ rows }: T): boolean => rows[0]?.status === 'unreadable';
  const unmatchedName = names.find((name) => !entries.some(({ subject }) => matchesName(name, subject)));
  const choices = entries.map(({ subject }) => subject.name).join(', ');
  if (unmatchedName !== undefined && !entries.some(isUnreadable))
    throw new InputError(`there is no instance ${quoteText(unmatchedName)}: choose ${choices}`);
  return entries.filter(
    (item) => isUnreadable(item) || names.some((name) => matchesName(name, item.subject)),
  );
}
