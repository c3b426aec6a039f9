// Writes a scene to an image file, for `draw` and `searchers`.
import { InputError } from '../../../common/input-error.js';
import { SceneRenderer, scheduleFrames } from '../../../dungeon/draw/scene-renderer.js';
import type { Scene } from '../../../dungeon/draw/scenes.js';
import { readExact } from '../../../dungeon/model/plan.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically } from '../../../node/files/files.js';
import { encodeGif, encodePng, inferFileFormat } from '../../../node/images/encode.js';
import { defineFlag, defineIntFlag, defineTextFlag, type Flag } from '../../command.js';

export const MAX_FRAMES = 600;

export const imageOutputFlag = { ...defineTextFlag('A .gif or .svg file, or .png with --at'), alias: 'o' };
export const framesFlag = defineIntFlag('frames', 'Frames in the animation', 2, MAX_FRAMES);

export function createAtFlag(describe: string): Flag<number> {
  return defineFlag(describe, (text) => readExact('--at', text, '0 or more').toNumber());
}

/** Writes `scene`, and returns the number of frames written. */
type ImageWriter = (scene: Scene, frameCount: number) => Promise<number>;

/** Validates `file` now, before any search. With `at`, the writer draws only that time. */
export function createImageWriter(file: string, at?: number): ImageWriter {
  const format = inferFileFormat(file, at === undefined ? ['gif', 'svg'] : ['png', 'svg']);
  declareOutput(file);
  return async (scene, frameCount) => {
    const renderer = new SceneRenderer(scene);
    if (at !== undefined) {
      if (at > scene.duration)
        throw new InputError(`--at ${at} is after the plan's end, at ${scene.duration}`);
      const svg = renderer.renderStill(at);
      writeAtomically(file, format === 'png' ? await encodePng(svg) : svg);
      return 1;
    }
    const schedule = scheduleFrames(scene, frameCount);
    if (format === 'gif') {
      const stills = schedule.map(({ time }) => renderer.renderStill(time));
      const delaysMs = schedule.map(({ durationMs }) => durationMs);
      writeAtomically(file, await encodeGif(stills, delaysMs));
    } else writeAtomically(file, renderer.renderAnimation(schedule));
    return schedule.length;
  };
}
