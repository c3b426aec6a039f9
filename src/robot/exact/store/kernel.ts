type Global = WebAssembly.Global;
type Dimensions = [poseCount: number, levelCount: number, maxDistance: number, maxDepth: number];

/** The exports of kernel/index.ts, which documents them. Pose functions are passed as addresses. */
export interface Kernel {
  initLayout(...parameters: [...Dimensions, threadIndex: number]): void;
  readonly fixedBytes: Global;
  readonly threadAreaBytes: Global;
  readonly levels: Global;
  readonly distances: Global;
  readonly distanceEnds: Global;
  readonly costs: Global;
  readonly levelByCost: Global;
  readonly blockStarts: Global;
  readonly alwaysCrash: Global;
  readonly rankCounts: Global;
  readonly nodeLists: Global;
  getPlain(op: number): number;
  getRecordBytes(imageSize: number): number;
  initFixedFunctions(): void;

  allocate(bytes: number): number;
  isOverloaded(): number;
  resizeHashTable(bytes: number): void;
  insertFixedFunctions(): void;
  reserveTable(): number;
  internTable(table: number): number;
  loadBucket(count: number, g: number): void;
  freeLayer(ringIndex: number): void;

  syncThread(): void;
  expandLayer(maxExpanded: number): number;
  flushCounts(): void;
  computePoseLimit(x: number, y: number, z: number, slots: number): number;
  computeRootLimit(slots: number): number;
}

/** The imports of kernel/host.ts. */
export interface Host {
  growArena(end: number): void;
  pollLimits(): void;
}

/** What a thread needs to instantiate a kernel on a store. It is structured-cloneable. */
export interface StoreHandle {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly dimensions: Dimensions;
}

/** Thrown through the kernel when the arena is exhausted. */
export class StoreFull extends Error {}

/** About 3 ms. Work is counted in units of about 20 ns, and unlike time it is deterministic. */
export const SLICE_WORK = 150_000;

const moduleCache = new Map<string, WebAssembly.Module>();

export function compileModule(base64: string): WebAssembly.Module {
  const module = moduleCache.get(base64) ?? new WebAssembly.Module(Uint8Array.fromBase64(base64));
  moduleCache.set(base64, module);
  return module;
}

export function createKernel(store: StoreHandle, threadIndex: number, host: Host): Kernel {
  const imports = { env: { memory: store.memory }, host: { ...host } };
  const kernel = new WebAssembly.Instance(store.module, imports).exports as unknown as Kernel;
  kernel.initLayout(...store.dimensions, threadIndex);
  return kernel;
}
