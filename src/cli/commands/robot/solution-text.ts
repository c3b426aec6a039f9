// Formats a solution for the terminal: the card, its holes, the route and what was proved.
import { formatCount } from '../../../common/counts.js';
import { BIT_COLUMNS, type Card, formatBits } from '../../../robot/model/card.js';
import type { Maze } from '../../../robot/model/maze.js';
import { applyReading, WIN_CONDITIONS } from '../../../robot/model/reading.js';
import type { Solution } from '../../../robot/model/solution.js';
import { describeReading } from '../../maze-flags.js';
import { applyStyle, formatDuration } from '../../terminal.js';
import { formatRoutes, renderRoute } from './route-text.js';

const SLOTS_PER_STRIP = 24;

export function describeSolution(maze: Maze, solution: Solution): string[] {
  const { card, cards = [] } = solution;
  const lines = [...formatRoutes(maze, solution), ...describeReading(maze), ...describeProof(solution)];
  lines.push(...formatFootnotes([solution]));
  if (!card) return lines;
  // `formatRoutes` draws each listed route itself, with marks that hide the colours' letters.
  const drawing = renderRoute(maze, cards.length > 0 ? [] : card);
  return [applyStyle('bold', card.join(' ')), '', ...renderHoles(card), ...drawing, '', ...lines];
}

/** One maze under each reading of the goal: a row each, and then what each row proves. */
export function formatComparison(solutions: readonly Solution[], maze: Maze): string[] {
  const formatRow = (goal: string, length: string, status: string, card: string): string =>
    `${goal.padEnd(6)}  ${length.padStart(6)}  ${status.padEnd(10)}  ${card}`.trimEnd();
  return [
    applyStyle('bold', formatRow('Goal', 'Length', 'Status', 'Card')),
    ...solutions.map(({ goal, length, status, card }) =>
      formatRow(goal, `${length ?? '-'}`, status, card?.join(' ') ?? ''),
    ),
    '',
    ...solutions.flatMap((solution) => [
      `${applyStyle('bold', solution.goal)}: the card wins when ${WIN_CONDITIONS[solution.goal]}.`,
      ...[...formatRoutes(applyReading(maze, solution.goal), solution), ...describeProof(solution)].map(
        (line) => line && `  ${line}`,
      ),
    ]),
    ...formatFootnotes(solutions),
  ];
}

function formatFootnotes(solutions: readonly Solution[]): string[] {
  const sumStatistic = (key: 'expanded' | 'ms'): number =>
    solutions.reduce((sum, { stats }) => sum + stats[key], 0);
  const statisticsLine = `${formatCount(sumStatistic('expanded'), 'state')} expanded in ${formatDuration(sumStatistic('ms'))}.`;
  const isConditional = solutions.some((item) => 'assumesAdmissible' in item && item.assumesAdmissible);
  const caveat =
    'The proof assumes that your heuristic is admissible, as it declares: zoe bench checks that.';
  return [...(isConditional ? [caveat] : []), applyStyle('dim', statisticsLine)];
}

function describeProof(solution: Solution): string[] {
  const { status, length, lowerBound, slots, nesting, stoppedBy, longer } = solution;
  const scope = nesting === null ? '' : ` at nesting ${nesting} or less`;
  const nestingAdvice = 'Deeper nesting may do better: solve the maze with no --nesting to settle that.';
  const caveat = nesting === null ? [] : [nestingAdvice];
  const stopMessage = {
    time: 'The time limit ended the search; --time-limit gives it more.',
    memory: 'The memory limit ended the search; --memory-limit gives it more.',
    cancelled: 'The search was interrupted.',
    none: 'This algorithm or heuristic cannot prove a card shortest.',
  }[stoppedBy ?? 'none'];
  const bound = `Proved so far: no card${scope} is shorter than ${lowerBound}.`;
  const noCard = `no card of up to ${formatCount(slots, 'slot')}`;
  const size = formatCount(length ?? 0, 'instruction');
  const formatLonger = (card: Card): string =>
    `A card of ${formatCount(card.length, 'slot')} reaches the goal, and is not proved shortest: ${card.join(' ')}`;
  const fallback = longer ? [formatLonger(longer)] : [];
  switch (status) {
    case 'optimal': {
      const proof = `Proved: no shorter card exists${scope || ', at any nesting'}.`;
      return [`${applyStyle('green', 'Optimal')}: ${size}. ${proof}`, ...caveat];
    }
    case 'feasible':
      return [`${applyStyle('yellow', 'Feasible')}: ${size}, not proved shortest. ${bound}`, stopMessage];
    case 'unsolvable': {
      const proof = `Proved: ${noCard}${scope} reaches the goal.`;
      return [`${applyStyle('red', 'Unsolvable')}. ${proof}`, ...fallback, ...caveat];
    }
    case 'unknown':
      return [`${applyStyle('yellow', 'Unknown')}: ${noCard} was found. ${bound}`, ...fallback, stopMessage];
  }
}

/** Renders `card` transposed, with one column per slot. */
function renderHoles(card: Card): string[] {
  const lines: string[] = [];
  for (let from = 0; from < card.length; from += SLOTS_PER_STRIP) {
    const strip = card.slice(from, from + SLOTS_PER_STRIP);
    const formatRow = (cells: string[]): string =>
      cells.map((cell) => cell.padStart(card.length > 99 ? 4 : 3)).join('');
    lines.push(applyStyle('dim', `  ${formatRow(strip.map((_, i) => String(from + i + 1)))}`));
    BIT_COLUMNS.forEach((name, bit) => {
      const holes = strip.map((instruction) => (formatBits(instruction)[bit] === '1' ? '●' : '·'));
      lines.push(applyStyle('dim', name) + formatRow(holes));
    });
    lines.push('');
  }
  return lines;
}
