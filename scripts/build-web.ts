// Builds dist/web and dist/site as classic scripts with inline workers, since browsers block ES modules and
// worker files on a file: URL.
import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { build, type Plugin } from 'vite';
import { ALIASES } from './aliases.js';
import { collectLicences } from './licences.js';

/** Each bundle's directory in dist/, its name, and its entry point in src/web/. */
const BUNDLES = [
  ['web', 'zoe', 'main.tsx'],
  ['web', 'solver', 'robot/solver.ts'],
  ['web', 'ant', 'ant/main.tsx'],
  ['web', 'dungeon', 'dungeon/main.tsx'],
  ['web', 'picture', 'picture/main.tsx'],
  ['web', 'workbook', 'edit/workbook.ts'],
  ['site', 'site', 'site/main.tsx'],
  ['site', 'hints', 'robot/solver.ts'],
];

/** Packages that only the style sheet references, so they appear in no chunk's `moduleIds`. */
const FONT_PACKAGES = ['node_modules/@fontsource/ibm-plex-sans', 'node_modules/@fontsource/ibm-plex-mono'];

export async function buildWeb(): Promise<void> {
  const modulePaths = [...FONT_PACKAGES];
  const createPlugins = (): Plugin[] => [
    {
      name: 'collect-module-paths',
      renderChunk: (_, { moduleIds }) => void modulePaths.push(...moduleIds.map((id) => relative('.', id))),
    },
  ];
  for (const [directory, name, entry] of BUNDLES) {
    await build({
      configFile: false,
      root: 'src/web',
      base: './',
      logLevel: 'warn',
      resolve: { alias: ALIASES },
      plugins: createPlugins(),
      worker: { plugins: createPlugins },
      build: {
        outDir: `../../dist/${directory}`,
        emptyOutDir: false,
        copyPublicDir: name === 'zoe',
        cssCodeSplit: false,
        modulePreload: false,
        reportCompressedSize: false,
        rolldownOptions: {
          input: `src/web/${entry}`,
          output: {
            format: 'iife',
            entryFileNames: `${name}.js`,
            assetFileNames: ({ names }) => (names[0].endsWith('.css') ? `${name}.css` : '[name][extname]'),
          },
        },
      },
    });
  }
  writeFileSync('dist/web/licences.txt', collectLicences(modulePaths));
}
