import { readSync, statSync } from 'node:fs';
import { hasIdentifier } from '../../common/binary-file.js';
import { InputError } from '../../common/input-error.js';
import type { Maze } from '../../robot/model/maze.js';
import type { MazeSettings } from '../../robot/model/parse-maze.js';
import { type CompiledMaze, resolveMaze } from '../../robot/nested/compile-maze.js';
import { decodeGraph, GRAPH_FORMAT, MAX_GRAPH_MEGABYTES } from '../../robot/nested/graph-file.js';
import { annotateErrors, STDIN } from '../files/file-errors.js';
import { readBytes, runWithFile } from '../files/files.js';
import { decodeMaze, MAX_MAZE_MEGABYTES, resolveMazePath } from './robot-files.js';

/** Reads a maze, by file or bundled name, or a compiled graph, which the settings must leave as it is. */
export function loadMazeOrGraph(nameOrFile: string, settings: MazeSettings = {}): Maze | CompiledMaze {
  const file = resolveMazePath(nameOrFile);
  return annotateErrors(file, () => {
    const hasExtension = file.toLowerCase().endsWith('.zoeg');
    const isGraph = hasExtension || hasGraphHeader(file);
    const bytes = readBytes(file, isGraph ? MAX_GRAPH_MEGABYTES : MAX_MAZE_MEGABYTES);
    if (!hasExtension && !hasIdentifier(bytes, GRAPH_FORMAT)) return decodeMaze(file, bytes, settings);
    if (settings.start || settings.goalAt)
      throw new InputError('a compiled graph has its start and goal: compile the maze again to move them');
    const compiled = decodeGraph(bytes);
    return { ...compiled, maze: resolveMaze(compiled, settings.goal) };
  });
}

function hasGraphHeader(file: string): boolean {
  if (file === STDIN || !statSync(file).isFile()) return false;
  const header = new Uint8Array(8);
  runWithFile(file, 'r', (fd) => readSync(fd, header));
  return hasIdentifier(header, GRAPH_FORMAT);
}
