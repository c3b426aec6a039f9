// What an event prints: the teams' pack, and the organiser's answer key.
import { formatCount, formatInteger } from '../../common/counts.js';
import { InputError } from '../../common/input-error.js';
import { MazeImage } from '../../robot/draw/maze-image.js';
import type { Solution } from '../../robot/model/solution.js';
import type { Event, EventMaze } from '../grading/event.js';
import { describeOptimum } from '../grading/optimum.js';
import { drawCard } from '../punchcard/artwork.js';
import { checkCodesDiffer } from '../punchcard/code.js';
import { type Booklet, readBookletTitle } from './booklet.js';
import { addRulesPage } from './rules-page.js';

const KEY_TITLE = 'Answer key: ';
const MAX_CARDS = 2000;
/** An image that fills the page then has about 200 dots to the inch. */
const IMAGE_SCALE = 2.5;

export function formatKeyTitle({ title }: Event): string {
  return KEY_TITLE + title;
}

/** Whether a file is an answer key that Zoe wrote, for any event. */
export async function isAnswerKey(bytes: Uint8Array): Promise<boolean> {
  return (await readBookletTitle(bytes))?.startsWith(KEY_TITLE) ?? false;
}

/** Adds the rules page if `event.rules` is set, then a page for each of `mazes`. */
export async function addHandouts(
  booklet: Booklet,
  event: Event,
  mazes: readonly EventMaze[],
): Promise<void> {
  if (event.rules) await addRulesPage(booklet, event);
  for (const maze of mazes) {
    const lines = [`Your card has ${formatCount(maze.slots, 'slot')}.`];
    if (!maze.scored) lines.push('This maze is for practice, and is not scored.');
    else if (event.closes) lines.push(`Hand it in by ${event.closes}.`);
    await addMazePage(booklet, event.title, maze, lines, new MazeImage(maze.maze, {}, event.rules));
  }
}

/** Adds `copies` cards for each of `teams` and `mazes`, ordered by team. Returns the card count. */
export async function addCards(
  booklet: Booklet,
  event: Event,
  { teams, mazes, copies }: { teams: readonly string[]; mazes: readonly EventMaze[]; copies: number },
): Promise<number> {
  const { id, legend } = event;
  checkCodesDiffer({ id, teams: event.teams, mazes: event.mazes.map(({ name }) => name) });
  const count = teams.length * mazes.length * copies;
  if (count > MAX_CARDS)
    throw new InputError(
      `that is ${formatInteger(count)} cards, and a pack holds ${formatInteger(MAX_CARDS)}: print some teams or mazes at a time`,
    );
  const cards = teams.flatMap((team) =>
    mazes.flatMap(({ name, slots }) =>
      Array(copies).fill(drawCard([], { event: id, team, maze: name, slots, legend })),
    ),
  );
  await booklet.addCards(cards);
  return count;
}

/** Adds a page for each maze of `event`, with the card, route and proof status from `solutions`. */
export async function addAnswers(booklet: Booklet, event: Event, solutions: Solution[]): Promise<void> {
  for (const [i, maze] of event.mazes.entries()) {
    const { card } = solutions[i];
    const image = new MazeImage(maze.maze, { card: card ?? undefined, slots: maze.slots });
    const lines = [card?.join(' ') ?? 'No card was found.', describeOptimum(solutions[i])];
    await addMazePage(booklet, formatKeyTitle(event), maze, lines, image);
  }
}

async function addMazePage(
  booklet: Booklet,
  title: string,
  { name }: EventMaze,
  lines: readonly string[],
  image: MazeImage,
): Promise<void> {
  const { page, top } = await booklet.addTitledPage(title, name);
  for (const [i, line] of lines.entries()) await booklet.drawCentred(page, line, top - 18 * i, 12);
  await booklet.drawSvg(page, image.renderStill(IMAGE_SCALE), top - 18 * lines.length);
}
