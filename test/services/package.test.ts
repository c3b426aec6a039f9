// Installs the package as users do. It needs git and the npm registry.

import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { createTempDirectory, ROOT } from '../support/cli.js';

const { prepareFile } = createTempDirectory();

/** Returns the command's standard output. It must exit with 0, and npm must print no warning. */
function run(cwd: string, command: string, ...args: string[]) {
  // `npm run --silent` would pass its log level on, and hide the warnings.
  const env = { ...process.env, npm_config_loglevel: 'warn' };
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  if (command === 'npm') expect(stderr).not.toMatch(/warn|deprecat/i);
  return stdout;
}

// `npm pack` rebuilds dist/, which other tests are using, so it runs in a copy.
const source = prepareFile('source');
beforeAll(() => {
  for (const tracked of run(ROOT, 'git', 'ls-files', '-co', '--exclude-standard').trim().split('\n')) {
    if (existsSync(join(ROOT, tracked))) cpSync(join(ROOT, tracked), join(source, tracked));
  }
  run(source, 'git', 'init');
  run(source, 'git', 'add', '.');
  run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Copy');
});

/** As `du` counts it, with every package that the install brings. */
const MAX_MEGABYTES = 55;

const SOURCES = {
  'a git URL': () => [`git+${pathToFileURL(source)}`],
  'a tarball': () => {
    run(source, 'npm', 'ci');
    return [join(source, run(source, 'npm', 'pack').trim().split('\n').at(-1))];
  },
};

const CONSUMER = `
import { loadMaze, type Solution, solve } from 'zoe';
import { check } from 'zoe/checker';
const solution: Solution = await solve(loadMaze('hangar'), { threads: 2 });
const { certificate } = await solve(loadMaze('late-repeat'), { certificate: true });
console.log(solution.status, solution.length, solution.stats.threads, check(certificate).verdict);
`;

const LOAD_BUNDLED = `
const load = (name) => require('./node_modules/zoe/dist/bundled-' + name + '.cjs');
[load('yaml').parseDocument, load('bullmq').Queue, load('ioredis').Redis].map((f) => typeof f).join(' ');
`;

const SPACE = `
import type { StateSpace } from 'zoe/search';
const five: StateSpace = {
  width: 1,
  start: [0],
  isGoal: ([at]) => at === 5,
  expand([at], successors) {
    successors.state[0] = at + 1;
    successors.add(0);
  },
};
export default { instances: { five }, heuristics: { zero: { admissible: true, estimate: () => 0 } } };
`;

test.each(Object.entries(SOURCES))(
  'installed from %s, npm prints no warning, and the program and the library work',
  (name, getSpecifiers) => {
    const projectDirectory = prepareFile(name.replace(/\W/g, '-'));
    mkdirSync(projectDirectory);
    writeFileSync(join(projectDirectory, 'package.json'), '{"type":"module"}');
    run(projectDirectory, 'npm', 'install', ...getSpecifiers());
    expect(Number.parseInt(run(projectDirectory, 'du', '-sk', 'node_modules'), 10) / 1024).toBeLessThan(
      MAX_MEGABYTES,
    );
    const program = join(projectDirectory, 'node_modules/.bin/zoe');
    expect(JSON.parse(run(projectDirectory, program, 'solve', 'storage-room', '--json'))).toMatchObject({
      status: 'optimal',
      length: 20,
    });

    writeFileSync(join(projectDirectory, 'use.ts'), CONSUMER);
    run(
      projectDirectory,
      join(ROOT, 'node_modules/.bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2026',
      'use.ts',
    );
    expect(run(projectDirectory, process.execPath, 'use.js')).toBe('optimal 17 2 valid\n');

    // These need the bundled PDF writer and reader, YAML and the queue's client.
    writeFileSync(join(projectDirectory, 'card.txt'), 'R2 M1 P2 P3');
    run(projectDirectory, program, 'print', 'card.txt', '-o', 'card.pdf');
    expect(run(projectDirectory, program, 'scan', 'card.pdf')).toContain('R2 M1 P2 P3');
    expect(run(projectDirectory, process.execPath, '-p', LOAD_BUNDLED)).toBe('function function function\n');

    writeFileSync(join(projectDirectory, 'line.ts'), SPACE);
    const [row] = JSON.parse(
      run(projectDirectory, program, 'bench', 'line.ts', '--algorithm', 'astar', '--json'),
    );
    expect(row).toMatchObject({ instance: 'five', cost: 5 });
  },
  600_000,
);

test('the lock file records no download address', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  expect(Object.keys(packages).filter((path) => packages[path].resolved)).toEqual([]);
});

const PAGE = `
import { antAt } from 'zoe/ant';
import { solveDungeon } from 'zoe/dungeon';
import { hint } from 'zoe/event';
import { compileMaze, decodeGraph, encodeGraph, parseMaze, solveSync } from 'zoe/robot';
import { astar } from 'zoe/search';
const maze = parseMaze('>..\\n##.\\n##G');
const { graph } = decodeGraph(encodeGraph(compileMaze(maze)));
const { path } = astar(graph, { admissible: true, estimate: () => 0 });
globalThis.result = [path.cost, solveSync(maze).card, hint(maze, []).next, typeof antAt, typeof solveDungeon];
`;

test('the areas of the packed package bundle for a browser, and run there', async () => {
  const stdin = { contents: PAGE, resolveDir: prepareFile('a-tarball') };
  const { outputFiles } = buildSync({ stdin, bundle: true, platform: 'browser', write: false });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    expect(await page.evaluate('result')).toEqual([1, ['M2'], 'M2', 'function', 'function']);
  } finally {
    await browser.close();
  }
});
