import type { Argv } from 'yargs';
import { loadCardOrPhoto } from '../../../node/event/card-or-photo.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { annotateErrors } from '../../../node/files/file-errors.js';
import { writeAtomically } from '../../../node/files/files.js';
import { encodeGif, encodePng, inferFileFormat } from '../../../node/images/encode.js';
import { MazeImage } from '../../../robot/draw/maze-image.js';
import { getReading } from '../../../robot/model/reading.js';
import { verify } from '../../../robot/model/simulator.js';
import { defineTextFlag, EXIT, isJsonOutput, mazeArgument, slotsFlag } from '../../command.js';
import { describeReading, mazeFlags, openMaze } from '../../maze-flags.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { renderRoute } from './route-text.js';

const FORMATS = ['svg', 'png', 'gif'] as const;
/** Sharp enough to print. */
const PNG_SCALE = 2;

export function registerCommand(parser: Argv): void {
  parser.command(
    'show <maze> [card]',
    "Draw a maze, and a card's route",
    (command) =>
      command
        .positional('maze', mazeArgument)
        .positional('card', { type: 'string', describe: 'A card file or photo' })
        .options({
          output: { ...defineTextFlag('The .svg, .png or .gif file to write'), alias: 'o' },
          title: defineTextFlag('A line of text above the maze'),
          slots: slotsFlag,
          ...mazeFlags,
        }),
    async (args) => {
      const { output = null, title, slots } = args;
      const format = output === null ? null : inferFileFormat(output, FORMATS);
      if (output !== null) declareOutput(output);
      const maze = openMaze(args.maze, args);
      const card = args.card === undefined ? undefined : await loadCardOrPhoto(args.card);
      const { outcome = null, slot = null, cause = null } = card ? verify(maze, card, { slots }) : {};
      if (outcome === 'invalid') process.exitCode = EXIT.negative;
      if (output !== null && format) {
        const render = (): string | Promise<Uint8Array> =>
          encodeImage(new MazeImage(maze, { card, slots, title }), format);
        writeAtomically(output, await annotateErrors(args.maze, render));
      }

      if (isJsonOutput(args))
        return printJson({ file: output, format, outcome, slot, goal: getReading(maze) });
      const lines =
        output === null
          ? renderRoute(maze, outcome === 'invalid' ? [] : card)
          : [`${escapeControls(output)}: the ${maze.width}x${maze.height} maze.`];
      printLines(...lines, ...describeReading(maze));
      const outcomeTexts = {
        goal: `reaches the goal in slot ${slot}`,
        crash: `crashes in slot ${slot}: ${cause}`,
        stopped: 'stops short of the goal',
        invalid: `is invalid at slot ${slot}: ${cause}`,
      };
      if (outcome) printLines(`The card ${outcomeTexts[outcome]}.`);
    },
  );
}

function encodeImage(image: MazeImage, format: (typeof FORMATS)[number]): string | Promise<Uint8Array> {
  if (format === 'svg') return image.renderStill();
  if (format === 'png') return encodePng(image.renderStill(PNG_SCALE));
  const { frames, delays } = image.renderAnimation();
  return encodeGif(frames, delays);
}
