import type { Page } from 'playwright-core';
import { expect } from 'vitest';

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** A tab is no wider than the phone, its controls suit a finger, and these parts of it need no scrolling. */
export async function assertFitsPhone(page: Page, tab: string, visibleSelectors: string[]) {
  const getBoxes = (selector: string) =>
    page
      .locator(`${tab} :is(${selector}):visible`)
      .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
  expect(await page.evaluate(() => [document.documentElement.scrollWidth, scrollY])).toEqual([375, 0]);
  for (const selector of visibleSelectors)
    expect((await getBoxes(selector))[0].bottom, selector).toBeLessThanOrEqual(667);
  const controls = await getBoxes('button, select, input:not([type=checkbox])');
  expect(Math.min(...controls.flatMap(({ width, height }) => [width, height]))).toBeGreaterThanOrEqual(44);
}
