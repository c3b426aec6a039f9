// The script that is fetched when an image is first opened.
import { render } from 'preact';
import { InputError } from '../../common/input-error.js';
import type { ImportedMaze } from '../edit/import-maze.js';
import { registerScript } from '../shared/lazy-script.js';
import { FitDialog } from './fit-dialog.js';
import type { Box } from './pixels.js';

/** The maximum side, in pixels, of the analysed image and of the stored underlay. */
const MAX_INPUT_SIDE = 2000;
const MAX_UNDERLAY_SIDE = 1000;

/** Lets the user fit a grid to the image in `file`. Resolves to null if they cancel. Throws InputError. */
async function importImage(file: File): Promise<ImportedMaze | null> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  const container = document.body.appendChild(document.createElement('div'));
  try {
    await image.decode().catch(() => {
      throw new InputError('this browser cannot read the picture: save it as PNG or JPEG');
    });
    const imageBox = { left: 0, top: 0, right: image.width, bottom: image.height };
    const scaled = cropImage(image, imageBox, MAX_INPUT_SIDE);
    const pixels = scaled.getImageData(0, 0, scaled.canvas.width, scaled.canvas.height);
    return await new Promise((resolve) => {
      const onDone = (maze: ImportedMaze['maze'], box: Box): void => {
        const url = cropImage(scaled.canvas, box, MAX_UNDERLAY_SIDE).canvas.toDataURL('image/jpeg', 0.8);
        resolve({ maze, underlay: { url, width: maze.width, height: maze.height } });
      };
      render(
        <FitDialog url={image.src} pixels={pixels} onDone={onDone} onCancel={() => resolve(null)} />,
        container,
      );
    });
  } finally {
    container.querySelector('dialog')?.close();
    render(null, container);
    container.remove();
    URL.revokeObjectURL(image.src);
  }
}

/** Draws `box` of `source` on a white background, scaled down to at most `maxSide` pixels a side. */
function cropImage(source: CanvasImageSource, box: Box, maxSide: number): CanvasRenderingContext2D {
  const { left, top, right, bottom } = box;
  const scale = Math.min(1, maxSide / Math.max(right - left, bottom - top));
  const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, left, top, right - left, bottom - top, 0, 0, width, height);
  return context;
}

registerScript('picture', importImage);
