import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runZoe } from './cli.js';

export const SECRET_CARD = 'R2 M1 P2 P3';

/** Writes a small event into `directory`, and then its site. JSON is YAML too. */
export function writeSite(directory: string, siteDirectory: string, settings = {}) {
  mkdirSync(directory, { recursive: true });
  writeFileSync(
    join(directory, 'final.maze'),
    `; The answer is ${SECRET_CARD}\n#######\n#.....#\n#.###.#\n#.###.#\n#..G#v#\n#######\n`,
  );
  const event = {
    title: 'Spring <b>hunt</b> $& </script>',
    id: 'spring',
    teams: ['Owls', 'Équipe "Zéro": <b>'],
    mazes: [
      { name: 'Turning', file: 'lefty-lucy', taught: 'rotations' },
      { name: 'The final', file: 'final.maze', slots: 4 },
    ],
    finish: 'Go to room <i>7</i>.</script>',
    ...settings,
  };
  writeFileSync(join(directory, 'event.yaml'), JSON.stringify(event));
  const { code, stderr } = runZoe(['event', 'site', directory, '-o', siteDirectory]);
  if (code !== 0) throw new Error(stderr);
}
