// The mazes that come with the page.
import { extendPlainCard } from '../../event/coach/hint-plain.js';
import type { LessonStage } from '../../robot/model/card.js';
import { formatMaze } from '../../robot/model/format-maze.js';
import { parseMaze } from '../../robot/model/parse-maze.js';
import type { Catalogue, MazeEntry } from './saved-work.js';

const MAZE_FILES = new Map(
  Object.entries(
    import.meta.glob<string>('../../../mazes/**/*.maze', { query: '?raw', import: 'default', eager: true }),
  ).map(([path, text]) => [path.replace(/^.*\/|\.maze$/g, ''), text]),
);

const PLACEHOLDER_COMMENTS = ['This map is a stand-in, not the original puzzle’s.'];

/** The files' comments reveal cards and lengths, so `comments` replaces them. */
function createEntry(id: string, name: string, note: string, comments: string[] = []): MazeEntry {
  return { id, name, note, maze: formatMaze({ ...parseMaze(MAZE_FILES.get(id) as string), comments }) };
}

/** A lesson before repeats are taught. Its optimum is the shortest card of the instructions `taught`. */
function createPlainLesson(taught: LessonStage, ...args: Parameters<typeof createEntry>): MazeEntry {
  const lesson = createEntry(...args);
  return { ...lesson, taught, lessonOptimum: extendPlainCard(parseMaze(lesson.maze), [], taught)?.length };
}

const COURSE: MazeEntry[] = [
  createPlainLesson(
    'moves',
    'move-move-move',
    'Move, Move, Move',
    'A move slides the robot to the wall, then turns it right. M2 and M3 do that two and three times.',
    PLACEHOLDER_COMMENTS,
  ),
  createPlainLesson(
    'rotations',
    'lefty-lucy',
    'Lefty Lucy',
    'Rotating turns the robot without moving it. Three right turns make a left.',
    PLACEHOLDER_COMMENTS,
  ),
  createPlainLesson(
    'rotations',
    'out-of-the-blue',
    'Out of the Blue',
    'End an instruction on B, and a move becomes forward, forward, turn right, forward. Now walls are crashes. Y changes it back.',
  ),
  {
    ...createEntry(
      'solve-me-in-four',
      'Solve Me in Four',
      'P1, P2 and P3 replay the slots just before them, and a repeat can repeat a repeat. Do it in four slots.',
      PLACEHOLDER_COMMENTS,
    ),
    lessonOptimum: 4,
    maxLength: 4,
  },
  createEntry(
    'storage-room',
    'The Storage Room',
    'Everything at once. Without repeats, no route to the flag fits on the card.',
    PLACEHOLDER_COMMENTS,
  ),
];

const PRACTICE = [
  createEntry(
    'blues-moves',
    'Blue’s Moves',
    'Passing over B changes nothing. Only ending an instruction there does.',
    PLACEHOLDER_COMMENTS,
  ),
];

const HARD_NOTE =
  'A test for the solver. Finding a short card is one job, and proving it shortest is another.';
const toTitle = (id: string): string =>
  id.replaceAll('-', ' ').replace(/\b\w/g, (char) => char.toUpperCase());
const HARD = [...MAZE_FILES.keys()]
  .filter((id) => ![...COURSE, ...PRACTICE].some((entry) => entry.id === id))
  .map((id) => createEntry(id, toTitle(id), HARD_NOTE));

export const CATALOGUE: Catalogue = { course: COURSE, others: [...PRACTICE, ...HARD] };
