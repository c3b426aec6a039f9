// Builds dist/: the program, the library and its types.
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { ALIASES } from './aliases.js';
import { buildKernel } from './build-kernel.js';
import { buildTypes } from './build-types.js';
import { collectLicences } from './licences.js';
import { buildSharedPackages, createSharedPackagesPlugin } from './shared-packages.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

// Every other package is bundled, which reduces load time and install size.
const external = Object.keys(manifest.dependencies);

/** The entry points that need no Node. They share chunks with `zoe`, so each class has one identity. */
const AREAS = ['search', 'robot', 'event', 'ant', 'dungeon'];

const stringWidthPlugin: Plugin = {
  name: 'string-width',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) => ({
      path: resolve(importer.includes('node_modules') ? 'scripts/ascii-width.ts' : 'scripts/lazy-width.ts'),
    })),
};

await buildKernel();
rmSync('dist', { recursive: true, force: true });
// The checker ships unbundled, so that users can audit its source.
cpSync('src/checker', 'dist', { recursive: true });

// All output is flat in dist/, so each file resolves the others relative to import.meta.url.
const baseOptions = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node26',
  external,
  alias: ALIASES,
  plugins: [stringWidthPlugin, createSharedPackagesPlugin()],
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

const commonJsOptions = {
  ...baseOptions,
  format: 'cjs',
  minifyWhitespace: true,
  lineLimit: 200,
  define: { 'import.meta.url': 'bundleUrl' },
  banner: { js: "'use strict';\nconst bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
} satisfies BuildOptions;

const bundles = await Promise.all([
  build({
    ...baseOptions,
    entryPoints: {
      index: 'src/index.ts',
      ...Object.fromEntries(AREAS.map((area) => [area, `src/${area}/api.ts`])),
      'search-thread': 'src/node/workers/search-thread.ts',
      'solve-thread': 'src/node/robot/solve-thread.ts',
      'queue-thread': 'src/node/workers/queue-thread.ts',
    },
    format: 'esm',
    splitting: true,
  }),
  // The program starts much sooner as one CommonJS file than as dozens of ES modules, and each command's
  // code and packages are still run only on demand.
  build({ ...commonJsOptions, entryPoints: ['src/cli/entries/*.ts'], outExtension: { '.js': '.cjs' } }),
  buildSharedPackages(commonJsOptions),
  // `zoe bench --html` inlines this script in its report.
  build({
    ...baseOptions,
    entryPoints: { 'bench-page': 'src/search/lab/page-script.ts' },
    platform: 'browser',
    target: 'es2022',
    minify: true,
  }),
]);
chmodSync('dist/zoe.cjs', 0o755);
writeFileSync(
  'dist/licences.txt',
  collectLicences(bundles.flat().flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

if (!process.argv.includes('--no-web')) await (await import('./build-web.js')).buildWeb();

buildTypes();
