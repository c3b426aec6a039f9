// The rules as teams need them, on one page.
import { grayscale, type PDFPage } from '@cantoo/pdf-lib';
import { MazeImage } from '../../robot/draw/maze-image.js';
import { BIT_COLUMNS, formatBits, OPS } from '../../robot/model/card.js';
import { parseMaze } from '../../robot/model/parse-maze.js';
import { WIN_CONDITIONS } from '../../robot/model/reading.js';
import type { Event } from '../grading/event.js';
import { type Booklet, MARGIN } from './booklet.js';

const FONT_SIZE = 10.5;
const GAP = 7;
const INDENT = MARGIN + 76;
const HOLE_PITCH = 17;

const EXAMPLE_MAZE = '#########\n#>.....B#\n#.......#\n#.....G.#\n#.......#\n#########';
const EXAMPLE_CAPTION = 'The first M1 slides to the blue square and turns right. The second is a blue move.';

function buildSections({ goal, legend, mazes }: Event): [heading: string, text: string][] {
  const mazeNoun = mazes.every(({ scored }) => scored) ? 'maze' : 'scored maze';
  return [
    [
      'The task',
      `Write a card that steers the robot from the arrow to a green square. The card wins when ${WIN_CONDITIONS[goal]}. The robot plays its slots in order, from slot 1.`,
    ],
    [
      'M1 M2 M3',
      'Move, that many times. In yellow mode, a move slides ahead up to the next wall and then turns right. In blue mode, it goes forward, forward, turns right and goes forward. A wall in the way of a blue move is a crash, and the card fails.',
    ],
    ['R1 R2 R3', 'Rotate to the right on the spot, by that many quarter turns.'],
    [
      'P1 P2 P3',
      'Repeat that many slots from just before this one, oldest first. A repeat that is repeated plays the slots before its own again. No repeat may reach back before slot 1.',
    ],
    [
      'Colours',
      'The robot starts in yellow mode. When an instruction ends on a blue or a yellow square, the robot takes that mode. Passing over one does nothing, and nor does pausing on one within M2 or M3.',
    ],
    [
      'Ranking',
      `Your shortest winning card on each ${mazeNoun} counts, so a failed card costs nothing. A card's length is its last slot with a hole. The team with the most ${mazeNoun}s solved wins, then the one that solved the later maze, then the one with the fewest slots in all, then the earlier one if times are taken.`,
    ],
    [
      'The card',
      `Each row is a slot. Fill whole rings with dark ink or punch them out${legend ? ', as below' : ''}, and keep the corner squares and the code clean.`,
    ],
  ];
}

export async function addRulesPage(booklet: Booklet, event: Event): Promise<void> {
  const { title, goal, legend } = event;
  const { page, top } = await booklet.addTitledPage(title, 'The rules');
  let y = top;
  for (const [heading, text] of buildSections(event)) {
    booklet.drawParagraph(page, heading, MARGIN, y, FONT_SIZE, booklet.bold);
    y = booklet.drawParagraph(page, text, INDENT, y, FONT_SIZE) - GAP;
  }
  if (legend) y = drawHoles(booklet, page, y) - GAP;
  booklet.drawParagraph(page, 'An example', MARGIN, y, FONT_SIZE, booklet.bold);
  y = booklet.drawParagraph(page, EXAMPLE_CAPTION, INDENT, y, FONT_SIZE);
  const example = new MazeImage({ ...parseMaze(EXAMPLE_MAZE), goal }, { card: ['M1', 'M1'] });
  await booklet.drawSvg(page, example.renderStill(2), y);
}

/** Draws the nine instructions as rows of a card, a column per operation. Returns the y coordinate below. */
function drawHoles({ font, bold }: Booklet, page: PDFPage, top: number): number {
  for (const [i, instruction] of OPS.entries()) {
    const left = INDENT + 140 * Math.floor(i / 3);
    const y = top - 22 - HOLE_PITCH * (i % 3);
    page.drawText(instruction, { x: left, y: y - 3.6, size: FONT_SIZE, font: bold });
    for (const [column, bit] of [...formatBits(instruction)].entries()) {
      const x = left + 32 + HOLE_PITCH * column;
      const color = grayscale(bit === '1' ? 0 : 1);
      page.drawCircle({ x, y, size: 5.5, borderWidth: 1, borderColor: grayscale(0), color });
      if (i % 3 === 0) page.drawText(BIT_COLUMNS[column], { x: x - 5, y: top - 11, size: 8, font });
    }
  }
  return top - 18 - 3 * HOLE_PITCH;
}
