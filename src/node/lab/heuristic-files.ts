import { InputError } from '../../common/input-error.js';
import { type CustomHeuristic, createCustomFactory } from '../../robot/nested/custom-heuristic.js';
import { annotateErrors } from '../files/file-errors.js';
import { loadModule } from './modules.js';

/** Whether the `--heuristic` argument `value` is a module path rather than a built-in name. */
export function isHeuristicFile(value: string): boolean {
  return /[./\\]/.test(value);
}

export async function loadHeuristicFile(file: string): Promise<CustomHeuristic> {
  const exported = await loadModule(file, 'heuristic');
  const prepare = typeof exported.prepare === 'function' ? exported.prepare.bind(exported) : undefined;
  if (!prepare)
    throw new InputError('the default export must be an object with a function `prepare`', undefined, file);
  const heuristic = {
    name: String(exported.name || file),
    admissible: exported.admissible as boolean | undefined,
    prepare,
  };
  annotateErrors(file, () => createCustomFactory(heuristic));
  return heuristic;
}
