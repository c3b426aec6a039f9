#!/usr/bin/env node
// V8 parses a whole file before it runs any of it, so `zoe solve` has a bundle without the other commands.
import { createRequire, enableCompileCache } from 'node:module';

enableCompileCache();
createRequire(import.meta.url)(process.argv[2] === 'solve' ? './solve-only.cjs' : './all-commands.cjs');
