// A link's fragment is `v1.` and a MazeDocument as JSON, in a zlib stream, in base64url. The stream's
// checksum and end marker detect a link that was corrupted or truncated.

import { InputError } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import { formatMaze } from '../../robot/model/format-maze.js';
import { parseLabelledCard } from '../../robot/model/parse-card.js';
import { MAX_NAME_LENGTH, type MazeDocument, parsePageMaze, toCardText } from './maze-document.js';
import { hasStrings } from './use-stored.js';

const VERSION = 1;
const MAX_JSON_BYTES = 2 ** 22;

export async function encodeLink({ name, maze, card }: MazeDocument): Promise<string> {
  const json = new Blob([JSON.stringify({ name, maze, card })]).stream();
  const bytes = await new Response(json.pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  return `v${VERSION}.${new Uint8Array(bytes).toBase64({ alphabet: 'base64url', omitPadding: true })}`;
}

/** Throws InputError. */
export async function decodeLink(fragment: string, warn: WarningHandler): Promise<MazeDocument> {
  const [, version, payload] = /^v(\d{1,6})\.(.*)$/s.exec(fragment) ?? [];
  if (Number(version) > VERSION)
    throw new InputError(`it is a version ${version} link, which needs a newer Zoe`);
  const doc: unknown = await inflateJson(payload).catch(() => null);
  if (Number(version) !== VERSION || !hasStrings(doc, 'name', 'maze', 'card'))
    throw new InputError('it is damaged or cut short');
  return {
    name: doc.name.slice(0, MAX_NAME_LENGTH),
    maze: formatMaze(parsePageMaze(doc.maze, warn)),
    card: toCardText(parseLabelledCard(doc.card, warn).card),
  };
}

async function inflateJson(payload: string): Promise<unknown> {
  const bytes = Uint8Array.fromBase64(payload.replaceAll('-', '+').replaceAll('_', '/'));
  let byteCount = 0;
  const sizeLimiter = new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      byteCount += chunk.length;
      if (byteCount > MAX_JSON_BYTES) stream.error(new RangeError(`JSON exceeds ${MAX_JSON_BYTES} bytes`));
      else stream.enqueue(chunk);
    },
  });
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Response(json.pipeThrough(sizeLimiter)).json();
}
