// Large Node-only packages. Each has its own bundle, which the program and the library load on demand, so it
// is shipped once and parsed only by the commands that use it.
import { copyFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';

const SHARED_PACKAGES = [
  '@cantoo/pdf-lib',
  '@embedpdf/pdfium',
  'bullmq',
  'ioredis',
  'luxon',
  'string-width',
  'yaml',
];
/** BullMQ's optional dependencies, which Zoe does not use: other database clients and a native add-on. */
const OPTIONAL_PACKAGES = ['@valkey/valkey-glide', 'pg', 'redis', 'msgpackr-extract'];

const getBundleName = (name: string): string => `bundled-${name.split('/').at(-1)}.cjs`;

/**
 * Resolves each shared package, other than `inlinedPackage`, to its bundle. Use named imports, since the
 * default import of a CommonJS file is its whole `module.exports`.
 */
export function createSharedPackagesPlugin(inlinedPackage?: string): Plugin {
  return {
    name: 'shared-packages',
    setup: (bundler) =>
      bundler.onResolve({ filter: new RegExp(`^(${SHARED_PACKAGES.join('|')})$`) }, ({ path }) =>
        path === inlinedPackage ? null : { path: `./${getBundleName(path)}`, external: true },
      ),
  };
}

export function buildSharedPackages({ outdir, ...commonJsOptions }: BuildOptions): Promise<BuildResult[]> {
  const wasmPath = createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm');
  copyFileSync(wasmPath, `${outdir}/pdfium.wasm`);
  return Promise.all(
    SHARED_PACKAGES.map(async (name) => {
      // Node finds a CommonJS file's named exports by static analysis, so `export *` would hide them.
      const exportNames = Object.keys(await import(name)).filter((key) => /^[a-z]\w*$/i.test(key));
      return build({
        ...commonJsOptions,
        stdin: { contents: `export { ${exportNames} } from '${name}';`, resolveDir: '.' },
        outfile: `${outdir}/${getBundleName(name)}`,
        external: OPTIONAL_PACKAGES,
        plugins: [createSharedPackagesPlugin(name)],
      });
    }),
  );
}
