import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The program that an environment variable names, or else the first on PATH with one of the names. */
export function findProgram(variable: string, ...names: string[]) {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH: install it, or set ${variable} to its path`);
  return path;
}

export function launchChromium(...flags: string[]) {
  const executablePath = findProgram('ZOE_CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...flags] });
}
