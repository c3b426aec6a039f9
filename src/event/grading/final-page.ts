// The page to publish after the close: the standings, and for each maze the optimum and every team's best card.
import { formatCount } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import { escapeMarkup } from '../../common/markup.js';
import { drawMaze } from '../../robot/draw/maze-image.js';
import { type Card, getCardLength } from '../../robot/model/card.js';
import type { Solution } from '../../robot/model/solution.js';
import { formatBoard, isolateText } from './board-page.js';
import type { Entry } from './entry.js';
import type { EventMaze } from './event.js';
import { computeOptimum, describeOptimum } from './optimum.js';
import { buildStandingTable, describeScoring, type EventView } from './results.js';

const STYLE = `
body { font-size: 17px; }
main { max-width: max(64em, var(--width) * 1em); padding-bottom: 3em; }
h1 { white-space: normal; }
h2 { margin: 1.6em 0 0.1em; }
p { font-size: 1em; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(19em, 1fr)); gap: 1.5em 1em; margin-top: 0.8em; }
figure { margin: 0; break-inside: avoid; overflow-wrap: anywhere; }
figure svg { width: 100%; height: auto; border: 1px solid var(--line); }
code { display: block; color: var(--soft); }
`;

/** `solutions` has one element for each maze of `view.event`. */
export function formatFinalPage(
  view: EventView,
  bestCards: readonly Entry[],
  solutions: readonly Solution[],
): string {
  const { event } = view;
  const sections = event.mazes.map((maze, i) => {
    const solution = solutions[i];
    // Teams with the same card share an image.
    const byCard = new Map<string, { card: Card; teams: string[] }>();
    for (const { card, team } of bestCards.filter((entry) => entry.maze === maze.name)) {
      const slots = card?.slice(0, getCardLength(card)) ?? [];
      byCard.getOrInsert(slots.join(), { card: slots, teams: [] }).teams.push(isolateText(team));
    }
    const cards = [...byCard.values()].sort((a, b) => a.card.length - b.card.length);
    // A search that hit a limit may have found a longer card than a team did.
    const length = Math.min(cards[0]?.card.length ?? Infinity, solution.length ?? Infinity);
    const best = { ...solution, length: length < Infinity ? length : null };
    const optimum = computeOptimum(null, best, maze.slots);
    const label = optimum.status === 'optimal' ? 'An optimal card' : 'The shortest card that Zoe found';
    const figures = [
      ...(solution.card && solution.length === length ? [renderFigure(maze, solution.card, label)] : []),
      ...cards.map(({ card, teams }) => renderFigure(maze, card, teams.join(', '))),
    ];
    const html = `
<h2>${isolateText(maze.name)}${maze.scored ? '' : ' (not scored)'}</h2>
<p>${describeOptimum(optimum)}${cards.length === 0 ? ' No team solved it.' : ''}</p>
<div class="cards">${figures.join('\n')}</div>`;
    return { optimum, html };
  });
  const notes = ['The final standings, with the slots in each best card.', ...describeScoring(event)];
  const table = buildStandingTable({ ...view, optima: sections.map(({ optimum }) => optimum) });
  const html = sections.map((section) => section.html).join('');
  return formatBoard({ title: event.title, notes, ...table }, { html, style: STYLE });
}

function renderFigure({ maze, slots }: EventMaze, card: Card, label: string): string {
  let image: string;
  try {
    image = drawMaze(maze, { card, slots });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    image = `<p>No route is shown: ${escapeMarkup(error.reason)}.</p>`;
  }
  const caption = `<b>${label}</b>: ${formatCount(card.length, 'slot')}<code>${card.join(' ')}</code>`;
  return `<figure>${image}<figcaption>${caption}</figcaption></figure>`;
}
