import type { Argv } from 'yargs';
import { formatCsv } from '../../../common/csv.js';
import { InputError } from '../../../common/input-error.js';
import { drawWalkPlot } from '../../../dungeon/draw/walk-plot.js';
import { readExact } from '../../../dungeon/model/plan.js';
import { computeWalk, MAX_SAMPLES, type WalkResult, type WalkSample } from '../../../dungeon/walk/walk.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically } from '../../../node/files/files.js';
import { encodePng, inferFileFormat } from '../../../node/images/encode.js';
import { defineFlag, defineIntFlag, defineLimitFlags, defineTextFlag, isJsonOutput } from '../../command.js';
import { runWithLimits } from '../../progress-bar.js';
import { escapeControls, printJson, printLines } from '../../terminal.js';
import { graphArgument, headerFlag, loadGraph, multigraphFlag } from './graph.js';

const FORMATS = ['svg', 'png', 'csv'] as const;
const MAX_EDGES = 2_000_000;
const PLOT_SAMPLES = 601;

export function registerCommand(parser: Argv): void {
  parser.command(
    'walk <graph>',
    'Simulate a quantum and a classical walk on a graph. This is no pursuit strategy',
    (command) =>
      command.positional('graph', graphArgument).options({
        from: { ...defineTextFlag('The vertex where the walks start'), demandOption: true },
        to: { ...defineTextFlag('The vertex to watch'), demandOption: true },
        time: {
          ...defineFlag('When to look', (text) => readExact('--time', text, '0 or more').toNumber()),
          demandOption: true,
        },
        output: {
          ...defineTextFlag('Both chances over time, as a .svg or .png plot or as .csv'),
          alias: 'o',
        },
        samples: defineIntFlag(
          'samples',
          `Evenly spaced times to give: ${PLOT_SAMPLES} with -o`,
          2,
          MAX_SAMPLES,
        ),
        header: headerFlag,
        multigraph: multigraphFlag,
        unweighted: { type: 'boolean', describe: "Leave out the edges' weights" },
        ...defineLimitFlags(),
      }),
    async ({ graph, from, to, time, output, header, multigraph, ...args }) => {
      const format = output === undefined ? null : inferFileFormat(output, FORMATS);
      if (output !== undefined) declareOutput(output);
      if (format && time === 0) throw new InputError('a plot needs a --time above 0');
      const samples = args.samples ?? (format ? PLOT_SAMPLES : 0);
      const graphOptions = { maxEdges: MAX_EDGES, header, multigraph, refuseWeights: !args.unweighted };
      const { filtered } = loadGraph(graph, graphOptions);
      const options = { from, to, time, samples };
      const formatProgress = (): string => 'walking';
      const result = runWithLimits(args, formatProgress, (limits) =>
        computeWalk(filtered, { ...options, ...limits }),
      );
      if (isJsonOutput(args)) printJson(result);
      else printLines(...describeWalk(result, escapeControls(from), escapeControls(to)));
      if (output === undefined) return;
      if (format === 'csv') return writeAtomically(output, formatSamplesCsv(result.samples));
      const plot = drawWalkPlot(result.samples, from, to);
      writeAtomically(output, format === 'png' ? await encodePng(plot) : plot);
    },
  );
}

function formatSamplesCsv(samples: readonly WalkSample[]): string {
  const rows = samples.map(({ time, quantum, classical }) => [time, quantum, classical]);
  return formatCsv([['time', 'quantum', 'classical'], ...rows]);
}

function describeWalk(result: WalkResult, from: string, to: string): string[] {
  const { time, quantum, classical, hittingTime } = result;
  return [
    `The chance that a walk from ${from} is on ${to} at time ${time}`,
    `quantum    ${quantum.toFixed(10)}`,
    `classical  ${classical.toFixed(10)}`,
    hittingTime === null
      ? 'No path leads there, so the plain random walk never arrives.'
      : `Hitting time: the plain random walk takes ${Number(hittingTime.toPrecision(10))} steps to arrive, on average.`,
  ];
}
