// Renders a scene as SVG text.
import { escapeMarkup } from '../../common/markup.js';
import type { Stretch } from '../model/chase.js';
import { FittedLayout } from './fitted-layout.js';
import type { Point } from './layout.js';
import type { Scene } from './scenes.js';
import { COLOURS } from './style.js';

const FONT_SIZE = 13;
const FRAME_MS = 80;
const FIRST_FRAME_MS = 800;
const LAST_FRAME_MS = 2000;

export interface Frame {
  readonly time: number;
  readonly durationMs: number;
}

/** Evenly spaced moments from start to end, with a pause on each of those two. */
export function scheduleFrames({ duration }: Scene, frameCount: number): Frame[] {
  if (duration === 0) return [{ time: 0, durationMs: LAST_FRAME_MS }];
  return Array.from({ length: frameCount }, (_, frame) => ({
    time: frame === frameCount - 1 ? duration : (duration * frame) / (frameCount - 1),
    durationMs: frame === 0 ? FIRST_FRAME_MS : frame === frameCount - 1 ? LAST_FRAME_MS : FRAME_MS,
  }));
}

export class SceneRenderer {
  /** The side of the square image in pixels, which is larger for many corridors. */
  private readonly size: number;
  private readonly layout: FittedLayout;

  constructor(private readonly scene: Scene) {
    const size = scene.layout.paths.length > 12 ? 720 : 520;
    const box = { left: 70, right: size - 70, top: 88, bottom: size - 92 };
    this.size = size;
    this.layout = new FittedLayout(scene.layout, box, {
      width: size,
      fontSize: FONT_SIZE,
      maxStrokeWidth: 18,
    });
  }

  renderStill(time: number): string {
    return this.renderDocument(this.renderMoment(time));
  }

  /** It loops. A viewer that does not animate shows the first frame. */
  renderAnimation(frames: readonly Frame[]): string {
    const totalMs = frames.reduce((sum, { durationMs }) => sum + durationMs, 0);
    let elapsedMs = 0;
    const groups = frames.map(({ time, durationMs }, frame) => {
      const keyTimes = [0, elapsedMs, elapsedMs + durationMs].map((ms) => Number((ms / totalMs).toFixed(6)));
      elapsedMs += durationMs;
      const animateTag = `<animate attributeName="display" values="none;inline;none" keyTimes="${keyTimes.join(';')}" calcMode="discrete" dur="${totalMs}ms" repeatCount="indefinite"/>`;
      return `<g${frame > 0 ? ' display="none"' : ''}>${animateTag}${this.renderMoment(time)}</g>`;
    });
    return this.renderDocument(groups.join('\n'));
  }

  private renderDocument(content: string): string {
    const { scene, layout, size } = this;
    let x = 20;
    const legend = scene.legend.map(([colour, label]) => {
      const left = x;
      x += 42 + 6.8 * label.length;
      return `<circle cx="${left + 7}" cy="${size - 24}" r="7" fill="${colour}"/><text x="${left + 19}" y="${size - 19}">${label}</text>`;
    });
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" viewBox="0 0 ${size} ${size}" role="img" font-family="sans-serif" font-size="${FONT_SIZE}" fill="${COLOURS.text}" stroke-linejoin="round">`,
      `<title>${scene.title}</title>`,
      `<rect width="${size}" height="${size}" fill="${COLOURS.background}"/>`,
      `<text x="${size - 20}" y="32" text-anchor="end">${scene.subtitle}</text>`,
      renderStroke(layout.corridorPath, COLOURS.wall, layout.strokeWidth + 4, 'round'),
      renderStroke(layout.corridorPath, COLOURS.floor, layout.strokeWidth, 'round'),
      ...legend,
      content,
      ...layout.labels.map(
        ({ text, x, y }) => `<text x="${x}" y="${y}" text-anchor="middle">${escapeMarkup(text)}</text>`,
      ),
      '</svg>\n',
    ].join('\n');
  }

  private renderMoment(time: number): string {
    const { layout } = this;
    const { caption, cops, seen, hiding, thief } = this.scene.getMoment(time);
    const renderStretches = (stretches: readonly Stretch[], colour: string): string =>
      renderStroke(layout.formatPath(stretches), colour, layout.strokeWidth, 'butt') +
      renderStroke(layout.formatJointPath(stretches), colour, layout.strokeWidth, 'round');
    return [
      renderStretches(seen, COLOURS.seen),
      renderStretches(hiding, COLOURS.hiding),
      renderStroke(layout.junctionPath, COLOURS.wall, layout.strokeWidth / 2, 'round'),
      ...layout
        .groupPositions(cops)
        .map(({ count, ...point }) => renderDot(point, 8, COLOURS.cop, count > 1 ? `${count}` : '')),
      thief ? renderDot(layout.toPoint(thief), 6, COLOURS.thief) : '',
      `<text x="20" y="32" font-size="16" font-weight="bold">${escapeMarkup(caption)}</text>`,
    ].join('');
  }
}

function renderStroke(path: string, colour: string, width: number, cap: 'butt' | 'round'): string {
  if (!path) return '';
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="${cap}"/>`;
}

function renderDot({ x, y }: Point, radius: number, colour: string, text = ''): string {
  const label =
    text &&
    `<text x="${x}" y="${y + 4}" text-anchor="middle" font-size="11" font-weight="bold" fill="${COLOURS.floor}">${text}</text>`;
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}" stroke="${COLOURS.floor}" stroke-width="1.5"/>${label}`;
}
