import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { loadMaze, solve } from 'zoe';
import { check } from 'zoe/checker';
import { createTempDirectory, runZoe } from '../support/cli.js';
import { spawnProcess, spawnZoe, waitUntil } from '../support/processes.js';

const { directory } = createTempDirectory();

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A server that stores nothing, so a restart loses every job. */
async function startRedis(port: number, ...settings: string[]) {
  const server = spawnProcess('redis-server', [
    '--port',
    `${port}`,
    '--bind',
    '127.0.0.1',
    '--save',
    '',
    '--dir',
    directory,
    ...settings,
  ]);
  await Promise.race([server.exited, waitUntil(() => server.output.stdout.includes('Ready to accept'))]);
  return server;
}

async function setUpQueue(...settings: string[]) {
  const port = await findFreePort();
  const url = `redis://127.0.0.1:${port}`;
  const server = await startRedis(port, ...settings);
  const connection = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
  const queue = new Queue('zoe-units-3', { connection }).on('error', () => {});
  onTestFinished(() => connection.disconnect());
  const startWorker = () => spawnZoe(['worker', '--queue', url, '--threads', '1', '--json']);
  return { port, url, server, connection, queue, startWorker };
}

// With no threads of its own and no memory for beams, the solver knows only what workers report.
const REMOTE_ONLY_OPTIONS = { threads: 0, memoryLimit: 0.01, onWarning() {} };

test('no length is ruled out until a worker reports', async () => {
  const { url } = await setUpQueue();
  const solution = await solve(loadMaze('mailroom'), { ...REMOTE_ONLY_OPTIONS, queue: url, timeLimit: 1 });
  expect(solution).toMatchObject({ status: 'unknown', lowerBound: 1, stoppedBy: 'time' });
});

test("a killed worker's unit runs again, and the proof survives a restart of the server", async () => {
  const { port, url, server, queue, startWorker } = await setUpQueue();
  let lowerBound = 0;
  const onProgress = (progress) => {
    lowerBound = progress.lowerBound;
  };
  const solving = solve(loadMaze('crypt'), { ...REMOTE_ONLY_OPTIONS, queue: url, onProgress });

  // Kill workers until one dies with an active unit.
  do {
    const killedWorker = startWorker();
    await waitUntil(
      async () =>
        killedWorker.output.stderr.includes('searched') &&
        lowerBound >= 17 &&
        (await queue.getActiveCount()) > 0,
    );
    await killedWorker.kill('SIGKILL');
  } while ((await queue.getActiveCount()) === 0);
  const stalledBound = lowerBound;
  expect(stalledBound).toBeLessThan(20);

  const secondWorker = startWorker();
  await waitUntil(() => lowerBound > stalledBound);
  await server.kill('SIGKILL');
  await startRedis(port);

  expect(await solving).toMatchObject({ status: 'optimal', length: 20, lowerBound: 20 });
  expect(JSON.parse((await secondWorker.kill('SIGTERM')).stdout).units).toBeGreaterThan(0);
});

test('a unit that is delivered twice counts once', async () => {
  const { url, queue, startWorker } = await setUpQueue();
  const solving = solve(loadMaze('mailroom'), { ...REMOTE_ONLY_OPTIONS, queue: url });
  await waitUntil(async () => (await queue.getWaitingCount()) > 0);
  const [first] = await queue.getWaiting();

  // The first unit, which finds nothing, is redelivered repeatedly while later lengths are open.
  const worker = startWorker();
  let isSolved = false;
  let redeliveryCount = 0;
  solving.then(() => {
    isSolved = true;
  });
  await waitUntil(async () => {
    if ((await queue.getJobState(first.id)) === 'unknown') {
      await queue.add(first.name, first.data, { jobId: first.id, removeOnComplete: true });
      redeliveryCount++;
    }
    return isSolved;
  });
  expect(await solving).toMatchObject({ status: 'optimal', length: 12 });
  expect(redeliveryCount).toBeGreaterThan(1);
  await worker.kill('SIGTERM');
});

test('a worker refuses a job whose poses are numbered otherwise, and a queued proof has a certificate', async () => {
  const { url, queue, connection, startWorker } = await setUpQueue();
  const solving = solve(loadMaze('mailroom'), { ...REMOTE_ONLY_OPTIONS, queue: url, certificate: true });
  await waitUntil(async () => (await queue.getWaitingCount()) > 0);
  const [{ name, data }] = await queue.getWaiting();
  await queue.add(name, { ...data, numbering: data.numbering ^ 1 }, { jobId: 'other' });

  const worker = startWorker();
  expect(check((await solving).certificate)).toMatchObject({ verdict: 'valid', lowerBound: 12 });
  expect(JSON.parse(await connection.get('zoe-units-3:result:other'))).toEqual({
    failure: expect.stringContaining('not numbered as'),
  });
  await worker.kill('SIGTERM');
});

test('a solver with threads shares a long round with a worker', async () => {
  const { url, startWorker } = await setUpQueue();
  const worker = startWorker();
  await waitUntil(() => worker.output.stderr.includes('waiting for units'));
  const solution = await solve(loadMaze('vault'), { queue: url, threads: 1, slots: 17 });
  expect(solution).toMatchObject({ status: 'unsolvable', lowerBound: 18 });
  expect(JSON.parse((await worker.kill('SIGTERM')).stdout).units).toBeGreaterThan(0);
});

test('a solver with threads finishes with no worker, and leaves no job behind', async () => {
  const { url, queue } = await setUpQueue();
  const { code, json } = runZoe(['solve', 'hangar', '--queue', url, '--json']);
  expect([code, json.status, json.length]).toEqual([0, 'optimal', 17]);
  expect(await queue.count()).toBe(0);
});

test('the time limit holds while the server is down', async () => {
  const { url, server, queue } = await setUpQueue();
  const solver = spawnZoe([
    'solve',
    'vault',
    '--queue',
    url,
    '--threads',
    '0',
    '--time-limit',
    '3',
    '--json',
  ]);
  await waitUntil(async () => (await queue.getWaitingCount()) > 0);
  await server.kill('SIGKILL');
  const { code, stdout } = await solver.exited;
  expect([code, JSON.parse(stdout).stoppedBy]).toEqual([3, 'time']);
});

test('an unreachable server is named, without its password', async () => {
  const port = await findFreePort();
  for (const command of [['solve', 'lefty-lucy'], ['worker']]) {
    const { code, stderr } = runZoe([...command, '--queue', `redis://:secret@127.0.0.1:${port}`]);
    expect([code, stderr]).toEqual([2, `zoe: cannot reach the queue at 127.0.0.1:${port}: ECONNREFUSED\n`]);
  }
});

test.each([
  [
    'NOREPLICAS',
    ['CONFIG', 'SET', 'min-replicas-to-write', '1'],
    ['CONFIG', 'SET', 'min-replicas-to-write', '0'],
  ],
  ['OOM', ['CONFIG', 'SET', 'maxmemory', '1'], ['CONFIG', 'SET', 'maxmemory', '0']],
  ['READONLY', ['REPLICAOF', '127.0.0.1', 'own port'], ['REPLICAOF', 'NO', 'ONE']],
])('while the server replies %s, the solver warns and retries', async (cause, denyCommand, allowCommand) => {
  const { port, url, connection, startWorker } = await setUpQueue();
  const sendCommand = ([command, ...args]) =>
    connection.call(command, ...args.map((arg) => (arg === 'own port' ? port : arg)));
  const worker = startWorker();
  const solver = spawnZoe([
    'solve',
    'mailroom',
    '--queue',
    url,
    '--threads',
    '0',
    '--time-limit',
    '100',
    '--json',
  ]);
  await waitUntil(() => worker.output.stderr.includes('searched'));
  await sendCommand(denyCommand);
  await waitUntil(() => solver.output.stderr.includes(cause));

  // A solver with threads of its own does not even wait.
  expect(runZoe(['solve', 'hangar', '--queue', url, '--json']).json).toMatchObject({
    status: 'optimal',
    length: 17,
  });
  await sendCommand(allowCommand);
  const { code, stdout } = await solver.exited;
  expect([code, JSON.parse(stdout).status]).toEqual([0, 'optimal']);
});

test('the keys that a killed solver leaves in the server expire', async () => {
  const { url, connection, queue, startWorker } = await setUpQueue();
  const solver = spawnZoe(['solve', 'mailroom', '--queue', url, '--threads', '0']);
  await waitUntil(async () => (await queue.getWaitingCount()) > 0);
  const [{ id }] = await queue.getWaiting();
  await solver.kill('SIGKILL');
  startWorker();
  await waitUntil(async () => (await queue.getJobState(id)) === 'unknown');
  const remainingKeys = await connection.keys(`*${id}*`);
  expect(remainingKeys).toHaveLength(1);
  expect(await connection.ttl(remainingKeys[0])).toBeGreaterThan(0);
});

test.each([
  ['INFO is denied', ['--user', 'default', 'on', 'nopass', '~*', '&*', '+@all', '-info'], /NOPERM/],
  ['it is a cluster', ['--cluster-enabled', 'yes', '--cluster-port', 'free port'], /cluster/],
])('a server is refused at once where %s', async (_, settings, cause) => {
  const [port, clusterPort] = [await findFreePort(), await findFreePort()];
  await startRedis(
    port,
    ...settings.map((setting) => (setting === 'free port' ? `${clusterPort}` : setting)),
  );
  for (const command of [['solve', 'lefty-lucy'], ['worker']]) {
    const { code, stderr } = runZoe([...command, '--queue', `redis://127.0.0.1:${port}`]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(cause)]);
  }
});

test('a password may have a % in it, as it is or escaped', async () => {
  const port = await findFreePort();
  await startRedis(port, '--requirepass', '100%sure');
  const codes = ['100%sure', '100%25sure', '100%wrong'].map(
    (password) => runZoe(['solve', 'lefty-lucy', '--queue', `redis://:${password}@127.0.0.1:${port}`]).code,
  );
  expect(codes).toEqual([0, 0, 2]);
});

/** A server that accepts connections, records the data received, and never responds. */
async function startSilentServer() {
  const received: Buffer[] = [];
  const server = createServer((socket) =>
    socket.on('data', (data) => received.push(data)).on('error', () => {}),
  );
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => void server.close());
  return { received, host: `localhost:${(server.address() as AddressInfo).port}` };
}

test('REDISS:// in capitals uses TLS, and names the server', async () => {
  const { received, host } = await startSilentServer();
  spawnZoe(['worker', '--queue', `REDISS://:secret@${host}`]);
  await waitUntil(() => received.length > 0);
  const TLS_HANDSHAKE = 22;
  expect([received[0][0], received[0].includes('localhost'), received[0].includes('secret')]).toEqual([
    TLS_HANDSHAKE,
    true,
    false,
  ]);
});

test('with an unresponsive server, the time limit and SIGTERM end a solver or a worker before the connection times out', async () => {
  const { received, host } = await startSilentServer();
  for (const [command, code] of [
    [['solve', 'vault'], 3],
    [['worker'], 0],
  ] as const) {
    const args = [...command, '--queue', `redis://${host}`];
    expect((await spawnZoe([...args, '--time-limit', '1']).exited).code).toBe(code);
    received.length = 0;
    const child = spawnZoe(args);
    await waitUntil(() => received.length > 0);
    expect((await child.kill('SIGTERM')).code).toBe(code);
  }
});
