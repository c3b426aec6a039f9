// The simulator in Chromium, driven by the names that a user or a screen reader sees.
import { readFileSync } from 'node:fs';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.js';
import { startServer } from './serve.js';

/** Runs in the page: where a point of the editor's maze, in squares, is on the screen. */
export function toScreenPoint([column, row]: number[]) {
  const toScreen = document.querySelector<SVGSVGElement>('.canvas svg')?.getScreenCTM() as DOMMatrix;
  const { x, y } = new DOMPoint(40 * column, 40 * row).matrixTransform(toScreen);
  return { x, y };
}

export function createPageObject(page: Page) {
  const createLocator = (role: Parameters<Page['getByRole']>[0]) => (name: string) =>
    page.getByRole(role, { name, exact: true });
  const getButton = createLocator('button');
  const clickButtons = async (...names: string[]) => {
    for (const name of names) await getButton(name).click();
  };
  return {
    page,
    getButton,
    clickButtons,
    getSlider: createLocator('slider'),
    getTextbox: createLocator('textbox'),
    getSpinbutton: createLocator('spinbutton'),
    cardText: createLocator('textbox')('Card as text'),
    selectTab: (name: string) => createLocator('tab')(name).click(),
    selectMaze: (label: string) => createLocator('combobox')('Maze').selectOption({ label }),
    pollStatus: (name: string) =>
      expect.poll(() => createLocator('status')(name).innerText(), { timeout: 60_000 }),
    /** Presses a tool at the first point and drags it through the rest. Points are in squares. */
    async dragTool(tool: string, ...points: number[][]) {
      const radio = createLocator('radio')(tool);
      if (!(await radio.isChecked())) await radio.check();
      for (const [index, point] of points.entries()) {
        const { x, y } = await page.evaluate(toScreenPoint, point);
        await page.mouse.move(x, y);
        if (index === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },
    async openFile(buttonName: string, name: string, content: string | Buffer, mimeType = 'text/plain') {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), clickButtons(buttonName)]);
      await chooser.setFiles({ name, mimeType, buffer: Buffer.from(content) });
    },
    async saveFile(buttonName: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), clickButtons(buttonName)]);
      return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
    },
  };
}

/** A server and a browser for one test file. A test fails if its page logs an error or leaves its own directory. */
export function setUpSimulator(...browserFlags: string[]) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(...browserFlags), startServer()]);
  });
  afterAll(async () => {
    server.stop();
    await browser.close();
  });

  /** `address` is relative to the server's. */
  return async (address = '', options: BrowserContextOptions = {}) => {
    const url = new URL(address, server.url);
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    const errors: string[] = [];
    context.on('weberror', (error) => errors.push(String(error.error())));
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('request', (request) => {
      const isLocal = request.url().startsWith('blob:') || request.url().startsWith(new URL('.', url).href);
      if (!isLocal) errors.push(`fetched ${request.url()}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(url.href);
    return createPageObject(page);
  };
}
