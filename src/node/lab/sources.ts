// Loads the sources of `zoe bench`. A Source is serialisable, so any process can build its suite.
import { createAntSuite, type SteeringTask } from '../../ant/lab.js';
import { InputError } from '../../common/input-error.js';
import { type ChaseTask, createDungeonSuite } from '../../dungeon/lab.js';
import { createMazeSuite, listBuiltInHeuristics } from '../../robot/lab/suite.js';
import { formatDrawing } from '../../robot/model/format-maze.js';
import type { Maze } from '../../robot/model/maze.js';
import { getHeuristicName } from '../../robot/nested/heuristics.js';
import { createModuleSuite } from '../../search/lab/module-suite.js';
import {
  createMaxFactory,
  extractMetadata,
  type InstanceMetadata,
  parseHeuristicNames,
  type Suite,
  selectHeuristics,
} from '../../search/lab/suite.js';
import { annotateErrors } from '../files/file-errors.js';
import { computeDigest, digestModule } from './digests.js';
import { isHeuristicFile, loadHeuristicFile } from './heuristic-files.js';
import { loadModule } from './modules.js';

export type Source = { readonly heuristics?: readonly string[] } & (
  | { readonly kind: 'maze'; readonly name: string; readonly maze: Maze; readonly nesting: number | null }
  | { readonly kind: 'module'; readonly file: string; readonly hasOtherSources: boolean }
  | { readonly kind: 'ant'; readonly tasks: readonly SteeringTask[] }
  | { readonly kind: 'dungeon'; readonly tasks: readonly ChaseTask[] }
);

/** A serialisable index of a suite. Each `digest` changes whenever its instance or heuristic does. */
export interface Catalogue extends Pick<Suite, 'algorithms' | 'check'> {
  readonly instances: readonly { readonly subject: InstanceMetadata; readonly digest: string }[];
  readonly heuristics: readonly { readonly name: string; readonly digest: string }[];
}

interface LoadedSuite {
  readonly suite: Suite;
  readonly catalogue: Catalogue;
}

/** Returns the suite, or an error message for an unreadable module. Invalid flags throw InputError. */
export async function loadSource(source: Source): Promise<LoadedSuite | string> {
  if (source.kind === 'maze') return loadMazeSuite(source);
  if (source.kind !== 'module') {
    const suite: Suite =
      source.kind === 'ant' ? createAntSuite(source.tasks) : createDungeonSuite(source.tasks);
    return addCatalogue(selectHeuristics(suite, source.heuristics), (i) => source.tasks[i]);
  }

  const { file, hasOtherSources } = source;
  let suite: Suite;
  try {
    const exported = await loadModule(file, 'module');
    suite = annotateErrors(file, () => createModuleSuite(file, exported));
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  const instances = suite.instances.map((instance) =>
    hasOtherSources ? { ...instance, title: `${file}: ${instance.name}` } : instance,
  );
  const codeDigest = digestModule(file);
  const selected = selectHeuristics({ ...suite, instances }, source.heuristics);
  return addCatalogue(selected, (i) => [codeDigest, instances[i].start]);
}

async function loadMazeSuite(source: Source & { kind: 'maze' }): Promise<LoadedSuite> {
  const { name, maze, nesting, heuristics } = source;
  const expressions = heuristics ?? listBuiltInHeuristics(nesting);
  const values = [...new Set(expressions.flatMap(parseHeuristicNames))];
  const loaded = await Promise.all(
    values.map((value) => (isHeuristicFile(value) ? loadHeuristicFile(value) : value.toLowerCase())),
  );
  // Reports identify heuristics by name, so a file with a duplicate name is identified by its path.
  const isShared = (heuristicName: string): boolean =>
    loaded.filter((other) => getHeuristicName(other) === heuristicName).length > 1;
  const named = loaded.map((heuristic, i) =>
    typeof heuristic !== 'string' && isShared(getHeuristicName(heuristic))
      ? { ...heuristic, name: values[i] }
      : heuristic,
  );
  const suite: Suite = createMazeSuite(name, maze, nesting, named);
  const selected = expressions.map((expression) =>
    createMaxFactory(parseHeuristicNames(expression).map((value) => suite.heuristics[values.indexOf(value)])),
  );
  return addCatalogue(
    { ...suite, heuristics: selected },
    () => formatDrawing(maze),
    (i) => parseHeuristicNames(expressions[i]).filter(isHeuristicFile).map(digestModule),
  );
}

function addCatalogue(
  suite: Suite,
  getInstanceKey: (index: number) => unknown,
  getCodeKey: (index: number) => unknown = () => [],
): LoadedSuite {
  const { algorithms, check } = suite;
  const instances = suite.instances.map((instance, i) => ({
    subject: extractMetadata(instance),
    digest: computeDigest(getInstanceKey(i)),
  }));
  const heuristics = suite.heuristics.map(({ name }, i) => ({ name, digest: computeDigest(getCodeKey(i)) }));
  return { suite, catalogue: { instances, heuristics, algorithms, check } };
}
