import sharp from 'sharp';
import { expect, test } from 'vitest';
import { loadMaze } from 'zoe';
import { MazeImage } from '../../src/robot/draw/maze-image.js';
import { formatDrawing } from '../../src/robot/model/format-maze.js';
import type { Maze } from '../../src/robot/model/maze.js';
import { parseMaze } from '../../src/robot/model/parse-maze.js';
import { draftMaze } from '../../src/web/picture/draft.js';
import { fitGrid } from '../../src/web/picture/fit-grid.js';
import { decodePixels, IMAGE_STYLES, renderMazeImage } from './maze-images.js';

/** A draft's robot always faces north. */
const formatFacingNorth = (maze: Maze) =>
  formatDrawing({ ...maze, start: { ...maze.start, heading: 'north' } });

test.each(
  Object.keys(IMAGE_STYLES).flatMap((style) => ['storage-room', 'blues-moves'].map((name) => [name, style])),
)('%s is read exactly from an image in the style of %s', async (name, style) => {
  const maze = loadMaze(name);
  const { file, box } = await renderMazeImage(maze, IMAGE_STYLES[style]);
  const pixels = await decodePixels(file);
  const grid = fitGrid(pixels);
  for (const [side, expected] of Object.entries(box))
    expect(Math.abs(grid[side] - expected), side).toBeLessThan(3);
  const draft = draftMaze(pixels, grid, style === 'white on black');
  expect([formatDrawing(draft.maze), draft.hasStart, draft.hasGoal]).toEqual([
    formatFacingNorth(maze),
    true,
    true,
  ]);
});

test.each(['lefty-lucy', 'blues-moves'])(
  'Zoe’s own image of %s is read, despite its letters and numbers',
  async (name) => {
    const maze = loadMaze(name);
    const pixels = await decodePixels(
      await sharp(Buffer.from(new MazeImage(maze, {}).renderStill()))
        .png()
        .toBuffer(),
    );
    expect(formatDrawing(draftMaze(pixels, fitGrid(pixels)).maze)).toBe(formatFacingNorth(maze));
  },
);

test('an image with no grid, start or goal still gives a maze to correct, and says what it lacks', () => {
  for (const side of [1, 90]) {
    const pixels = { width: side, height: side, data: new Uint8Array(4 * side * side).fill(255) };
    const { maze, hasStart, hasGoal } = draftMaze(pixels, fitGrid(pixels));
    expect([parseMaze(formatDrawing(maze)).width, hasStart, hasGoal]).toEqual([10, false, false]);
  }
});
