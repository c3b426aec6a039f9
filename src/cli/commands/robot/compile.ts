import type { Argv } from 'yargs';
import { formatCount } from '../../../common/counts.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeChunks } from '../../../node/files/files.js';
import { inferFileFormat } from '../../../node/images/encode.js';
import { loadMazeOrGraph } from '../../../node/robot/graph-files.js';
import { MAX_SLOTS } from '../../../robot/model/card.js';
import { getReading } from '../../../robot/model/reading.js';
import { compileMaze, resolveNesting } from '../../../robot/nested/compile-maze.js';
import { formatDimacs } from '../../../robot/nested/dimacs.js';
import { encodeGraph } from '../../../robot/nested/graph-file.js';
import {
  defineChoiceFlag,
  defineIntFlag,
  defineLimitFlags,
  defineTextFlag,
  isJsonOutput,
  mazeArgument,
} from '../../command.js';
import { describeReading, mazeFlags } from '../../maze-flags.js';
import { runWithLimits } from '../../progress-bar.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';

const FORMATS = ['zoeg', 'gr'] as const;
/** Matches an extension that implies a file format. Any other name gets the compiled graph. */
const FORMAT_SUFFIX = /\.(?!(bin|dat|graph|out|part|tmp)$)[a-z][a-z\d]{0,6}$/i;

export function registerCommand(parser: Argv): void {
  parser.command(
    'compile <maze>',
    "Store a maze's graph at a nesting limit",
    (command) =>
      command.positional('maze', mazeArgument).options({
        nesting: defineIntFlag('nesting', 'The deepest nesting of repeats (2 by default)', 0, MAX_SLOTS),
        output: {
          ...defineTextFlag('The file to write: .zoeg, or .gr for DIMACS'),
          alias: 'o',
          demandOption: true,
        },
        format: defineChoiceFlag('format', 'What to write, whatever the name', FORMATS),
        ...mazeFlags,
        ...defineLimitFlags(),
      }),
    async (args) => {
      const { output } = args;
      const format = args.format ?? (FORMAT_SUFFIX.test(output) ? inferFileFormat(output, FORMATS) : 'zoeg');
      declareOutput(output);
      const source = loadMazeOrGraph(args.maze, args);
      const nesting = resolveNesting(source, args.nesting);
      const formatProgress = ({ expanded }: { expanded: number }): string => formatCount(expanded, 'node');
      const compiled =
        'graph' in source
          ? source
          : runWithLimits(args, formatProgress, (limits) => compileMaze(source, { nesting, ...limits }));

      const chunks = format === 'gr' ? formatDimacs(compiled.graph) : [encodeGraph(compiled)];
      let bytes = 0;
      function* countBytes(): Generator<string | Uint8Array> {
        for (const chunk of chunks) {
          bytes += chunk.length;
          yield chunk;
        }
      }
      await writeChunks(output, countBytes());

      const { nodes, edges } = compiled.graph;
      const goal = getReading(compiled.maze);
      if (isJsonOutput(args)) return printJson({ nodes, edges, bytes, nesting, goal });
      const size = `${formatCount(nodes, 'node')} and ${formatCount(edges, 'edge')}`;
      printLines(
        `${escapeControls(output)}: ${size} at nesting ${nesting}, in ${formatCount(bytes, 'byte')}`,
        ...describeReading(compiled.maze),
      );
    },
  );
}
