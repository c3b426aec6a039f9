import { isIP } from 'node:net';
import { unescape as decode } from 'node:querystring';
import type { Redis } from 'ioredis';
import { InputError } from '../../common/input-error.js';

const CONNECT_TIMEOUT_MS = 5000;
const RECONNECT_MS = 250;
const POLL_MS = 20;
const MIN_VERSION = 5;

export interface Connection {
  readonly bullmq: typeof import('bullmq');
  readonly redis: Redis;
}

/**
 * Connects to the Redis server at `urlText`, or returns null if `isStopped` becomes true first. Throws InputError
 * if the server is unreachable or unsuitable. After a later disconnection, it reconnects indefinitely.
 */
export async function connectQueue(urlText: string, isStopped?: () => boolean): Promise<Connection | null> {
  const url = URL.canParse(urlText) ? new URL(urlText) : null;
  if (!url || !/^rediss?:$/.test(url.protocol) || url.host === '')
    throw new InputError(
      'the queue must be a URL such as redis://localhost:6379, with any / ? or # in its password written as %2F %3F or %23',
    );
  // A % that starts no escape sequence is literal.
  for (const part of ['username', 'password'] as const) url[part] = encodeURIComponent(decode(url[part]));
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);

  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  const redis = new Redis(url.href, {
    ...(url.protocol === 'rediss:' && { tls: { servername: isIP(hostname) ? undefined : hostname } }),
    lazyConnect: true,
    enableReadyCheck: false,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    // An unresponsive server would never acknowledge the disconnection.
    disconnectTimeout: 0,
  });
  let pollTimer: NodeJS.Timeout | undefined;
  const deadline = performance.now() + CONNECT_TIMEOUT_MS;
  try {
    // Messages include only the host, because the URL may contain a password.
    const info = await new Promise<string | null>((resolve, reject) => {
      const createRejecter = (verb: string) => (error: NodeJS.ErrnoException) =>
        reject(new InputError(`cannot ${verb} the queue at ${url.host}: ${error.code ?? error.message}`));
      pollTimer = setInterval(() => {
        if (isStopped?.()) resolve(null);
        else if (performance.now() > deadline) createRejecter('reach')(new Error('no answer'));
      }, POLL_MS);
      redis.on('error', createRejecter('reach'));
      redis.connect().then(() => redis.info().then(resolve, createRejecter('use')), createRejecter('reach'));
    });
    const incompatibility = info && findIncompatibility(info);
    if (incompatibility) throw new InputError(`cannot use the queue at ${url.host}: ${incompatibility}`);
    if (info !== null) return { bullmq, redis };
  } catch (error) {
    redis.disconnect();
    throw error;
  } finally {
    clearInterval(pollTimer);
  }
  redis.disconnect();
  return null;
}

function findIncompatibility(info: string): string | null {
  if (/^(cluster_enabled:1|redis_mode:(cluster|sentinel))/m.test(info))
    return 'it is part of a cluster, and a single server is needed';
  const version = /^redis_version:(\d+)/m.exec(info)?.[1];
  return Number(version) < MIN_VERSION
    ? `it is Redis ${version}, and ${MIN_VERSION} or later is needed`
    : null;
}
