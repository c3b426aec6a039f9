import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';

const SOURCE = 'src/robot/exact/kernel';
const CONSTANTS = 'src/robot/exact/constants';
const OUTPUT = 'src/robot/exact/kernel-binaries.js';

/** The kernel's version of each module in CONSTANTS, by file name: the same exports, as literals. */
const constantModules: Record<string, string> = {};
for (const file of readdirSync(CONSTANTS)) {
  constantModules[file] = Object.entries(await import(`../${CONSTANTS}/${file}`))
    .map(([name, value]) => `export const ${name} = ${value};\n`)
    .join('');
}

/** Compiles the AssemblyScript kernel into a module for Node and browsers, unless OUTPUT is up to date. */
export async function buildKernel(): Promise<void> {
  const inputs = [...readdirSync(SOURCE).map((file) => `${SOURCE}/${file}`), 'scripts/build-kernel.ts'];
  const digest = createHash('sha256')
    .update(JSON.stringify(constantModules) + inputs.map((file) => readFileSync(file, 'utf8')).join(''))
    .digest('hex');
  const header = `// Compiled from ${SOURCE}, ${digest}\n`;
  if (existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8').startsWith(header)) return;
  writeFileSync(OUTPUT, header + (await compileKernels(SOURCE, [1, 2, 4], [1, 2, 4])));
}

/** Returns the text of a module with a kernel for each POSE_BYTES in `privateWidths` and `sharedWidths`. */
export async function compileKernels(
  directory: string,
  privateWidths: number[],
  sharedWidths: number[],
): Promise<string> {
  let module = '';
  for (const [name, widths] of Object.entries({ BINARIES: privateWidths, SHARED_BINARIES: sharedWidths })) {
    const binaries: Record<number, string> = {};
    for (const poseBytes of widths)
      binaries[poseBytes] = (await compileKernel(directory, poseBytes, widths === sharedWidths)).toString(
        'base64',
      );
    module += `export const ${name} = ${JSON.stringify(binaries)};\n`;
  }
  return module;
}

function readSource(path: string): string | null {
  if (basename(dirname(path)) === 'constants') return constantModules[basename(path)] ?? null;
  return existsSync(path) ? readFileSync(path, 'utf8') : null;
}

async function compileKernel(directory: string, poseBytes: number, isShared: boolean): Promise<Buffer> {
  const { default: asc } = await import('assemblyscript/asc');
  const memory = `--importMemory --noExportMemory ${isShared ? '--enable threads --sharedMemory --maximumMemory 32768' : ''}`;
  const flags = `-O3 --noAssert --runtime stub --enable simd ${memory} --use POSE_BYTES=${poseBytes} --use SHARED=${Number(isShared)} --outFile kernel.wasm`;
  let binary = Buffer.alloc(0);
  const { error, stderr } = await asc.main([`${directory}/index.ts`, ...flags.split(/ +/)], {
    readFile: readSource,
    writeFile: (_, contents) => {
      binary = Buffer.from(contents as Uint8Array);
    },
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return binary;
}
