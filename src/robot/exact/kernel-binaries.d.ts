/** The kernel in base64, by POSE_BYTES. scripts/build-kernel.ts generates the module. */
export declare const BINARIES: Record<number, string>;
/** The same, compiled for shared memory. */
export declare const SHARED_BINARIES: Record<number, string>;
