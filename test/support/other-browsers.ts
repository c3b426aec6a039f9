// Debian's Firefox and WebKit behind the few actions that the main paths need. Playwright drives only its
// own builds of them, so Firefox goes through Puppeteer, and WebKit through plain WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import type { Page } from 'playwright-core';
import puppeteer, { type Page as PuppeteerPage } from 'puppeteer-core';
import { expect, onTestFinished, vi } from 'vitest';
import { findProgram, launchChromium } from './chromium.js';

type Point = { x: number; y: number };

export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate<T, A>(run: (argument: A) => T, argument?: A): Promise<T>;
  /** Presses at the first point, and lets go at the last. */
  drag(...points: Point[]): Promise<unknown>;
  type(text: string): Promise<unknown>;
  /** Ctrl and a letter. */
  pressShortcut(letter: string): Promise<unknown>;
  close(): Promise<unknown>;
}

const WINDOW = { width: 1280, height: 1000 };

export async function launchFirefox(): Promise<Driver> {
  const executablePath = findProgram('ZOE_FIREFOX', 'firefox-esr', 'firefox');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: WINDOW,
    timeout: 120_000,
  });
  return createDriver(browser, await browser.newPage());
}

/** For a test that takes the same steps in all three engines. */
export async function launchChromiumDriver(): Promise<Driver> {
  const browser = await launchChromium();
  return createDriver(browser, await browser.newPage({ viewport: WINDOW }));
}

/** Puppeteer and Playwright agree on these calls. */
function createDriver(browser: Pick<Driver, 'close'>, page: PuppeteerPage | Page): Driver {
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (run, argument) => page.evaluate(run, argument),
    async drag(first, ...rest) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    type: (text) => page.keyboard.type(text),
    async pressShortcut(letter) {
      await page.keyboard.down('Control');
      await page.keyboard.press(letter);
      await page.keyboard.up('Control');
    },
    close: () => browser.close(),
  };
}

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function launchWebKit(): Promise<Driver> {
  const port = await findFreePort();
  const driver = [findProgram('ZOE_WEBKIT_DRIVER', 'WebKitWebDriver'), '--host=127.0.0.1', `--port=${port}`];
  // It has no headless mode. A process group of its own lets the display and the browser end with it.
  const child = spawn('xvfb-run', ['-a', '-s', `-screen 0 ${WINDOW.width}x${WINDOW.height}x24`, ...driver], {
    detached: true,
    stdio: 'ignore',
  });
  await once(child, 'spawn');
  const killDriver = () => process.kill(-child.pid);
  const sendCommand = async (path: string, body?: object, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  let session: string;
  try {
    await vi.waitFor(() => sendCommand('status'), 60_000);
    session = `session/${(await sendCommand('session', { capabilities: {} })).sessionId}`;
    await sendCommand(`${session}/window/rect`, WINDOW);
  } catch (error) {
    killDriver();
    throw error;
  }

  const performActions = (type: string, actions: object[]) =>
    sendCommand(`${session}/actions`, { actions: [{ type, id: type, actions }] });
  const createKeyDown = (value: string) => ({ type: 'keyDown', value });
  const createKeyUp = (value: string) => ({ type: 'keyUp', value });
  const createPointerMove = ({ x, y }: Point) => ({
    type: 'pointerMove',
    x: Math.round(x),
    y: Math.round(y),
  });
  const CONTROL = '\uE009';
  return {
    goto: (url) => sendCommand(`${session}/url`, { url }),
    reload: () => sendCommand(`${session}/refresh`, {}),
    evaluate: (run, argument) =>
      sendCommand(`${session}/execute/sync`, {
        script: `return (${run})(arguments[0])`,
        args: [argument ?? null],
      }),
    drag: (first, ...rest) =>
      performActions('pointer', [
        createPointerMove(first),
        { type: 'pointerDown', button: 0 },
        ...rest.map(createPointerMove),
        { type: 'pointerUp', button: 0 },
      ]),
    type: (text) =>
      performActions(
        'key',
        [...text].flatMap((key) => [createKeyDown(key), createKeyUp(key)]),
      ),
    pressShortcut: (letter) =>
      performActions('key', [
        createKeyDown(CONTROL),
        createKeyDown(letter),
        createKeyUp(letter),
        createKeyUp(CONTROL),
      ]),
    close: () => sendCommand(session, undefined, 'DELETE').finally(killDriver),
  };
}

/** Runs in the page: the middle of the visible control with this name, scrolled into view. */
function findControl(name: string) {
  const control = [...document.querySelectorAll<HTMLElement>('button, textarea')].find(
    (element) =>
      element.offsetParent && (element.getAttribute('aria-label') ?? element.textContent.trim()) === name,
  );
  control?.scrollIntoView({ block: 'nearest' });
  const box = control?.getBoundingClientRect();
  return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
}

/** A browser for one test, with ways to press and read what it shows. */
export async function openBrowser(launch: () => Promise<Driver>) {
  const browser = await launch();
  onTestFinished(async () => void (await browser.close()));
  const pollValue = (read: () => unknown) => expect.poll(read, { timeout: 60_000, interval: 200 });
  return {
    browser,
    pollValue,
    // biome-ignore lint/performance/useDomNodeTextContent: only the tab on show counts
    pollText: () => pollValue(() => browser.evaluate(() => document.body.innerText)),
    getValue: (name: string) =>
      browser.evaluate((name) => document.querySelector(`[aria-label="${name}"]`)?.value, name),
    async clickControls(...names: string[]) {
      for (const name of names) {
        await pollValue(() => browser.evaluate(findControl, name)).not.toBe(null);
        await browser.drag(await browser.evaluate(findControl, name));
      }
    },
  };
}
