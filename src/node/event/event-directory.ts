// An event is a directory: its settings, its mazes, and the cards handed in.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../common/input-error.js';
import type { Event, EventMaze, MazeSettings } from '../../event/grading/event.js';
import { formatSettings, parseSettings } from '../../event/settings.js';
import { formatMaze } from '../../robot/model/format-maze.js';
import { applyReading, type Reading } from '../../robot/model/reading.js';
import { annotateErrors } from '../files/file-errors.js';
import { readText, writeAtomically } from '../files/files.js';
import { loadMaze } from '../robot/robot-files.js';

const MAX_SETTINGS_MEGABYTES = 1;
const MAX_RECORD_MEGABYTES = 50;

export function getEventPaths(
  directory: string,
): Record<'settings' | 'cards' | 'rulings' | 'arrivals', string> {
  const names = ['event.yaml', 'cards', 'rulings.yaml', 'arrivals.json'];
  const [settings, cards, rulings, arrivals] = names.map((name) => join(directory, name));
  return { settings, cards, rulings, arrivals };
}

/** `goal` overrides the reading in the settings and the mazes. */
export function loadEvent(directory: string, goal?: Reading): Event {
  const file = getEventPaths(directory).settings;
  if (!existsSync(file)) throw new InputError('no such file: zoe event new makes an event', undefined, file);
  const settings = readText(file, MAX_SETTINGS_MEGABYTES, parseSettings);
  const mazes = settings.mazes.map((entry): EventMaze => {
    const path = getMazePath(directory, entry);
    const maze = loadMaze(path);
    if (!goal && maze.goal && maze.goal !== settings.goal) {
      const reason = `its goal is ${maze.goal}, and the event's is ${settings.goal}: change one of them`;
      throw new InputError(reason, undefined, path);
    }
    return { ...entry, maze: applyReading(maze, goal ?? settings.goal) };
  });
  return { ...settings, mazes, goal: goal ?? settings.goal };
}

/** Loads the rulings or the arrivals. A missing `file` is parsed as empty text. */
export function loadRecord<T>(file: string, parse: (text: string) => T): T {
  return existsSync(file) ? readText(file, MAX_RECORD_MEGABYTES, parse) : parse('');
}

export function getMazePath(directory: string, { file }: Pick<MazeSettings, 'file'>): string {
  const path = isAbsolute(file) ? file : join(directory, file);
  const isBundledName = /^\w[\w-]*$/.test(file) && !existsSync(path);
  return isBundledName ? file : path;
}

/** Fails now, rather than after the mazes are designed, if the directory has an event or any of these files. */
export function checkNoOverwrite(directory: string, files: readonly string[]): void {
  for (const file of [getEventPaths(directory).settings, ...files.map((name) => join(directory, name))])
    if (annotateErrors(file, () => lstatSync(file, { throwIfNoEntry: false })))
      throw new InputError(
        'a new event would overwrite this file: choose another directory',
        undefined,
        file,
      );
}

/** Throws InputError if `output` is within the cards directory, or contains the event's `directory`. */
export function checkOutputPath(directory: string, output: string): void {
  if (isWithin(output, getEventPaths(directory).cards))
    throw new InputError('the cards directory is for cards alone: write this outside it', undefined, output);
  const reason = "this holds the event's settings and cards, which teams must not get";
  if (isWithin(directory, output))
    throw new InputError(`${reason}: choose a directory of its own`, undefined, output);
}

export function isWithin(path: string, directory: string): boolean {
  const relativePath = relative(resolveRealPath(directory), resolveRealPath(path));
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
}

/** Resolves the symbolic links in the longest prefix of `path` that exists. */
function resolveRealPath(path: string): string {
  const absolute = resolve(path);
  return existsSync(absolute) || absolute === dirname(absolute)
    ? realpathSync(absolute)
    : join(resolveRealPath(dirname(absolute)), basename(absolute));
}

/** On failure, as on a full disk, it removes what it created, so that a retry is not refused. */
export function saveEvent(directory: string, event: Event): void {
  const createdPaths: string[] = [];
  const createDirectory = (path: string): void => {
    const first = annotateErrors(path, () => mkdirSync(path, { recursive: true }));
    if (first) createdPaths.push(first);
  };
  try {
    createDirectory(getEventPaths(directory).cards);
    for (const { file, maze } of event.mazes) {
      const path = join(directory, file);
      createDirectory(dirname(path));
      writeAtomically(path, formatMaze(maze));
      createdPaths.push(path);
    }
    writeAtomically(getEventPaths(directory).settings, formatSettings(event));
  } catch (error) {
    for (const path of createdPaths) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}
