// The half of `zoe solve` that searches all cards.
import { InputError } from '../../../common/input-error.js';
import { declareOutput } from '../../../node/files/command-state.js';
import { writeAtomically } from '../../../node/files/files.js';
import {
  MAX_THREADS,
  type SolveOptions,
  solveInCurrentThread,
} from '../../../node/robot/solve-in-current-thread.js';
import { formatCertificate } from '../../../robot/exact/certificate.js';
import type { SolveProgress } from '../../../robot/exact/job.js';
import type { Certificate } from '../../../robot/model/certificate.js';
import type { Maze } from '../../../robot/model/maze.js';
import type { Solution } from '../../../robot/model/solution.js';
import { defineIntFlag, defineTextFlag, reportInputError } from '../../command.js';
import { ProgressBar } from '../../progress-bar.js';
import { printWarning } from '../../terminal.js';

const DEFAULT_MAX_CARDS = 1000;
const MAX_CARDS_HELP = `The most cards that --all lists; ${DEFAULT_MAX_CARDS} by default`;

export const exactFlags = {
  threads: defineIntFlag('threads', 'Threads for the proof; all cores by default', 0, MAX_THREADS),
  checkpoint: defineTextFlag('Save the search in this file, and resume from it'),
  certificate: defineTextFlag('Write a file from which zoe check confirms the lower bound'),
  queue: defineTextFlag('Share the proof with zoe worker processes through this redis:// URL'),
  all: { type: 'boolean', describe: 'List the shortest cards' },
  'max-cards': defineIntFlag('max-cards', MAX_CARDS_HELP, 1, 100_000),
} as const;

type ExactArgs = Omit<SolveOptions, 'all' | 'goal' | 'certificate'> & {
  timeLimit: number;
  certificate?: string;
  all?: boolean;
  maxCards?: number;
};

export async function runExactSearch(maze: Maze, args: ExactArgs): Promise<Solution> {
  const { slots, threads, checkpoint, queue, timeLimit, memoryLimit, signal } = args;
  if (args.maxCards !== undefined && !args.all) throw new InputError('--max-cards goes with --all');
  const all = args.all ? (args.maxCards ?? DEFAULT_MAX_CARDS) : undefined;
  if (checkpoint !== undefined) declareOutput(checkpoint, { readsBack: true });
  if (args.certificate !== undefined) declareOutput(args.certificate);

  const bar = new ProgressBar(timeLimit);
  const onProgress = ({ length, lowerBound, fraction }: SolveProgress): void =>
    bar.update(
      `best ${length ?? 'none yet'}, at least ${lowerBound} (${Math.floor(100 * fraction)}% searched)`,
    );
  const onWarning = (message: string): void => {
    bar.clear();
    printWarning(message);
  };
  const options = { slots, threads, checkpoint, queue, timeLimit, memoryLimit, all, signal };
  const search = solveInCurrentThread(maze, {
    ...options,
    certificate: args.certificate !== undefined,
    onProgress,
    onWarning,
  });
  const { certificate, ...solution } = await search.finally(() => bar.clear());
  if (certificate) saveCertificate(args.certificate as string, certificate);
  return solution;
}

/** A failure sets the exit code, and the result is still printed. */
function saveCertificate(file: string, certificate: Certificate): void {
  try {
    writeAtomically(file, formatCertificate(certificate));
  } catch (error) {
    reportInputError(error, 'the certificate was not written: ');
  }
}
