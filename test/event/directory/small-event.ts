import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** M1 wins Hall, and M2 wins Round 2. */
export const SETTINGS = `title: Our day
id: test
teams: [Owls, Night Owls, Foxes, 007]
mazes:
  - { name: Hall, file: hall.maze }
  - { name: Round 2, file: corner.maze, slots: 4 }
`;

/** Writes an event of two small mazes, with `files` in place of its own or besides them. */
export function writeSmallEvent(directory: string, files: Record<string, string | Uint8Array> = {}) {
  const defaultFiles = { 'event.yaml': SETTINGS, 'hall.maze': '>..G', 'corner.maze': '>..\n##.\n##G' };
  mkdirSync(join(directory, 'cards'), { recursive: true });
  for (const [name, content] of Object.entries({ ...defaultFiles, ...files })) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}
