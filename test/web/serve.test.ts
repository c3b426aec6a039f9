import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createTempDirectory, ROOT, runZoe } from '../support/cli.js';
import { startServer } from '../support/serve.js';

const WEB_DIRECTORY = join(ROOT, 'dist/web');
const FILES = readdirSync(WEB_DIRECTORY);
const { prepareFile } = createTempDirectory();

describe('zoe serve', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  /** fetch would normalise the path before it was sent. */
  const fetchStatus = (path: string) =>
    new Promise((resolve, reject) => {
      request(server.url, { path }, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end();
    });

  test('serves the page on loopback', async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const response = await fetch(`${server.url}?from=a-bookmark`);
    expect(response.headers.get('content-type')).toBe('text/html; charset=utf-8');
    expect(await response.text()).toContain('<title>Zoe');
  });

  test.each(FILES)('serves %s whole, with its type', async (name) => {
    const response = await fetch(server.url + name);
    expect(response.headers.get('content-type')).toMatch(/^(text|image|font)\//);
    expect(Buffer.from(await response.arrayBuffer()).equals(readFileSync(join(WEB_DIRECTORY, name)))).toBe(
      true,
    );
  });

  test.each([
    '/../index.js',
    '/../../package.json',
    '/%2e%2e/index.js',
    '/..\\index.js',
    '/index.js',
    '/%',
    '/constructor',
  ])('has nothing at %s', async (path) => expect(await fetchStatus(path)).toBe(404));

  test('answers HEAD, and refuses to be written to', async () => {
    const head = await fetch(server.url, { method: 'HEAD' });
    expect([head.status, await head.text()]).toEqual([200, '']);
    expect((await fetch(server.url, { method: 'PUT', body: 'x' })).status).toBe(405);
  });

  test('names a busy port', () => {
    const { port } = new URL(server.url);
    const { code, stderr } = runZoe(['serve', '--port', port], { timeout: 60_000 });
    expect(code).toBe(2);
    expect(stderr).toBe(
      `zoe: port ${port} is already in use: choose another with --port, or --port 0 for any free one\n`,
    );
  });

  test('refuses a port that cannot exist', () => {
    expect(runZoe(['serve', '--port', '70000'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('0 to 65535'),
    });
  });
});

describe('zoe serve --export', () => {
  test('writes the files to a new directory, and again over its own copy', () => {
    const directory = prepareFile('site/zoe');
    for (let round = 0; round < 2; round++)
      expect(runZoe(['serve', '--export', directory, '--json']).json).toEqual({
        folder: directory,
        files: FILES,
      });
    expect(readdirSync(directory)).toEqual(FILES);
  });

  test('leaves another page alone', () => {
    mkdirSync(prepareFile('home'));
    const page = prepareFile('home/index.html', 'my own page');
    expect(runZoe(['serve', '--export', prepareFile('home')])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another index.html'),
    });
    expect([readdirSync(prepareFile('home')), readFileSync(page, 'utf8')]).toEqual([
      ['index.html'],
      'my own page',
    ]);
  });

  test('names a directory that is a file', () => {
    expect(runZoe(['serve', '--export', prepareFile('taken', '')])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('taken: this is a file, not a directory'),
    });
  });
});

test('the first load is under 150 kB gzipped', () => {
  const page = readFileSync(join(WEB_DIRECTORY, 'index.html'), 'utf8');
  const initialFiles = FILES.filter((name) => !/\.(js|txt)$/.test(name) || page.includes(`"${name}"`));
  const bytes = initialFiles.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(WEB_DIRECTORY, name))).length,
    0,
  );
  expect(bytes).toBeLessThan(150_000);
});
