import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { ChasePlayback } from '../../../dungeon/draw/chase-playback.js';
import { createChaseScene } from '../../../dungeon/draw/scenes.js';
import { isJsonOutput } from '../../command.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { planArgument, runWithPlan } from './common.js';
import { createAtFlag, createImageWriter, framesFlag, imageOutputFlag } from './images.js';

export function registerCommand(parser: Argv): void {
  parser.command(
    'draw <plan>',
    'Animate a plan: the cops, their sight, and where the thief can still be',
    (command) =>
      command.positional('plan', planArgument).options({
        output: { ...imageOutputFlag, demandOption: true },
        frames: { ...framesFlag, default: '150' },
        at: createAtFlag('Draw only the moment at this time'),
      }),
    async ({ plan, output, at, ...args }) => {
      const writeImage = createImageWriter(output, at);
      const playback = runWithPlan(plan, (parsed) => new ChasePlayback(parsed));
      const frames = await writeImage(createChaseScene(playback), args.frames);
      const { cleared, duration } = playback;
      const outcome = cleared ? 'clears the dungeon' : 'lets the thief escape';
      if (isJsonOutput(args)) printJson({ file: output, frames, cleared, time: duration });
      else
        printLines(
          `Wrote ${escapeControls(output)}: ${formatCount(frames, 'frame')} of a plan that ${outcome}`,
        );
    },
  );
}
