// The simulator's files, served on loopback or copied to a directory.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { InputError } from '../../common/input-error.js';
import { INDEX_FILE, readBuiltFiles, writePage } from './page-files.js';

const LOOPBACK = '127.0.0.1';

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Serves the simulator until the process ends, and gives its address. Port 0 takes any free port. */
export async function serveSimulator(port: number): Promise<string> {
  // A request only picks from this table. Its path never reaches the file system.
  const files = readBuiltFiles('web');
  const server = createServer(({ method, url = '/' }, response) => {
    const name = url.split('?')[0].slice(1) || INDEX_FILE;
    const content = files.get(name);
    const sendResponse = (status: number, extension: string, body: string | Buffer): void => {
      response.writeHead(status, {
        Allow: 'GET, HEAD',
        'Cache-Control': 'no-cache',
        'Content-Length': Buffer.byteLength(body),
        'Content-Type': MEDIA_TYPES[extension],
        'X-Content-Type-Options': 'nosniff',
      });
      response.end(body);
    };
    if (method !== 'GET' && method !== 'HEAD') sendResponse(405, '.txt', 'Only GET and HEAD are served.\n');
    else if (content) sendResponse(200, extname(name), content);
    else sendResponse(404, '.txt', 'Not found. The simulator is at /.\n');
  });

  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const cause = { EADDRINUSE: 'is already in use', EACCES: 'is not open to this user' }[code];
    if (!cause) throw error;
    throw new InputError(`port ${port} ${cause}: choose another with --port, or --port 0 for any free one`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

/** Copies the simulator into `directory`, and returns the file names. It overwrites only an earlier copy. */
export function exportSimulator(directory: string): string[] {
  return writePage(directory, readBuiltFiles('web'));
}
