// Attributes an attempt to a team and a maze. A name must match in full: a near match is only suggested.
import { InputError, quoteText } from '../../common/input-error.js';
import { type CardCode, matchCode } from '../punchcard/code.js';
import type { Attempt, AttemptNames } from './attempt.js';
import type { Event, EventMaze } from './event.js';
import { NameIndex } from './name-index.js';
import { normaliseWords, toNameKey } from './names.js';

/** The suffix of a file's name that distinguishes a team's attempts. */
const ATTEMPT_NUMBER = /(attempt|try|copy)? ?\d*$/;
/** What a browser adds to the name of a second download. */
const COPY_NUMBER = /\(\d+\)\s*$/;

interface Attribution {
  readonly team?: string;
  readonly maze?: EventMaze;
}

export class Roster {
  private readonly teams: NameIndex<string>;
  private readonly mazes: NameIndex<EventMaze>;
  /** Memoised, since every row of a sheet has the same path and headings. */
  private readonly matchPathCached = memoise((part) => this.matchPathPart(part));
  private readonly matchHeadingCached = memoise((heading) => this.matchHeading(heading));
  private readonly findNearestTeam = memoise((key) => this.teams.findNearest(key));

  constructor(private readonly event: Event) {
    const { teams, spellings, mazes } = event;
    this.teams = new NameIndex(
      teams.flatMap((team) => [...(spellings.get(team) ?? []), team].map((name) => [name, team] as const)),
    );
    const getStem = (file: string): string => file.replace(/^.*[\\/]|\.[^.]*$/g, '');
    // Two mazes may share a file, whose stem then names neither.
    const byStem = Map.groupBy(mazes, ({ file }) => getStem(file));
    const uniqueStems = [...byStem].filter(([, group]) => group.length === 1);
    this.mazes = new NameIndex([
      ...uniqueStems.map(([stem, [maze]]) => [stem, maze] as const),
      ...mazes.map((maze) => [maze.name, maze] as const),
    ]);
  }

  /** Throws InputError. */
  resolveTeam(name: string): string {
    const key = toNameKey(name);
    return requireMatch('team', name, this.teams.find(key), () => this.findNearestTeam(key));
  }

  /** By its name, its file's name or its number. Throws InputError. */
  resolveMaze(name: string): EventMaze {
    return requireMatch('maze', name, this.findMazes(name), () => this.mazes.findNearest(toNameKey(name)));
  }

  /**
   * `overrides` take precedence, then the card or its row, then the column's heading and `path`: the file's
   * subdirectories within the cards directory, and its stem. Throws InputError.
   */
  attributeAttempt(
    attempt: Attempt,
    path: readonly string[],
    overrides: AttemptNames,
  ): Required<Attribution> {
    const { teams, mazes } = this.event;
    const { code, question = '' } = attempt;
    const stated = code ? this.resolveCode(code, overrides) : this.resolveNames(attempt, overrides);
    const pathMatches = path.flatMap(this.matchPathCached);
    const pathTeams = pathMatches.map(({ team }) => team);
    const team = stated.team ?? requireUnique('its path', pathTeams);
    const headingMazes = this.matchHeadingCached(question);
    const mazeSource = headingMazes.length > 0 ? 'its heading or path' : 'its path';
    const candidates = mazes.length === 1 ? mazes : [...headingMazes, ...pathMatches.map(({ maze }) => maze)];
    const maze = stated.maze ?? requireUnique(mazeSource, candidates);
    if (team !== undefined && maze !== undefined) return { team, maze };
    if (attempt.row !== undefined) throw new InputError('the row names no maze');
    if (team !== undefined)
      throw new InputError(
        `its maze is not known: name the file like ${quoteText(`${team} ${mazes.at(-1)?.name}`)}`,
      );
    const partial = path
      .flatMap((part) => this.splitMazeAffix(toNameKey(part).replace(ATTEMPT_NUMBER, '')))
      .at(-1);
    const suggestion = [partial?.rest ?? '', ...path.map(toNameKey)].map(this.findNearestTeam).find(Boolean);
    const example = `${suggestion ?? teams[0]} ${(maze ?? partial?.maze ?? mazes[mazes.length - 1]).name}`;
    throw new InputError(
      `its team is not known: name the file like ${quoteText(example)}${formatSuggestion(suggestion)}`,
    );
  }

  private resolveCode(code: CardCode, overrides: AttemptNames): Attribution {
    if (overrides.team && overrides.maze) return this.resolveNames({}, overrides);
    const { id, teams, spellings, mazes } = this.event;
    const names = [...new Set([...teams, ...[...spellings.values()].flat()])];
    const { team, maze, problem } = matchCode(
      {
        ...code,
        ...(overrides.team && { team: this.resolveTeam(overrides.team), teamDigest: null }),
        ...(overrides.maze && { mazeDigest: 0 }),
      },
      { id, teams: names, mazes: mazes.map(getName) },
    );
    if (problem) throw new InputError(problem);
    return this.resolveNames({ team: team ?? undefined, maze: maze ?? undefined }, overrides);
  }

  private resolveNames(attempt: Partial<Attempt>, overrides: AttemptNames): Attribution {
    const { cells = {}, ...own } = attempt;
    const [teamName, mazeName] = [overrides.team ?? own.team, overrides.maze ?? own.maze];
    const team = teamName ? this.resolveTeam(teamName) : undefined;
    const maze = mazeName ? this.resolveMaze(mazeName) : undefined;
    // A cell that names nothing, such as a form's respondent, does not contradict the card's own lines.
    if (!overrides.team && cells.team && cells.team !== own.team)
      requireUnique('the row', [team, this.teams.find(toNameKey(cells.team))[0]]);
    if (!overrides.maze && cells.maze && cells.maze !== own.maze)
      requireUnique('the row', [maze, this.findMazes(cells.maze)[0]]);
    return { team, maze };
  }

  private findMazes(name: string): EventMaze[] {
    const key = toNameKey(name);
    const found = this.mazes.find(key);
    const number = Number(/^(?:maze|lesson|round)?(\d+)$/.exec(key)?.[1]);
    return found.length > 0 || !(number > 0) ? found : this.event.mazes.slice(number - 1, number);
  }

  /** The mazes that a heading such as "Card for the Final" names. A name inside a longer one does not count. */
  private matchHeading(heading: string): EventMaze[] {
    const words = normaliseWords(heading.slice(0, 500)).split(' ');
    const [named, numbered]: EventMaze[][] = [[], []];
    for (let from = 0, covered = 0; from < words.length; from++)
      for (let to = words.length; to > Math.max(from, covered); to--) {
        const phrase = words.slice(from, to).join(' ');
        const found = this.mazes.find(toNameKey(phrase));
        // "Maze 2" is the second maze, but "Card 2" is only a second card.
        if (found.length === 0 && to - from === 2) numbered.push(...this.findMazes(phrase));
        if (found.length > 0) covered = to;
        named.push(...found);
      }
    return named.length > 0 ? named : numbered;
  }

  /** Each parse of `part` as a team, a maze, or both in either order. An attempt's number may follow. */
  private matchPathPart(part: string): Attribution[] {
    const findMatches = (key: string): Attribution[] => [
      ...this.teams.find(key).map((team) => ({ team })),
      ...this.mazes.find(key).map((maze) => ({ maze })),
      ...this.splitMazeAffix(key).flatMap(({ maze, rest }) =>
        this.teams.find(rest).map((team) => ({ team, maze })),
      ),
    ];
    const key = toNameKey(part);
    const matches = findMatches(key);
    // `Owls (2)` may be the team Owls 2, or the second file from Owls.
    if (COPY_NUMBER.test(part)) matches.push(...findMatches(toNameKey(part.replace(COPY_NUMBER, ''))));
    return matches.length > 0 ? matches : findMatches(key.replace(ATTEMPT_NUMBER, ''));
  }

  /** Each maze that is a prefix or suffix of `key`, with the rest of `key`. A number is never split. */
  private splitMazeAffix(key: string): { maze: EventMaze; rest: string }[] {
    const found = [];
    for (let index = 1; index < key.length; index++) {
      if (/\d\d/.test(key.slice(index - 1, index + 1))) continue;
      const [head, tail] = [key.slice(0, index).trim(), key.slice(index).trim()];
      for (const maze of this.mazes.find(head)) found.push({ maze, rest: tail });
      for (const maze of this.mazes.find(tail)) found.push({ maze, rest: head });
    }
    return found;
  }
}

const getName = (value: string | EventMaze): string => (typeof value === 'string' ? value : value.name);

const quoteNames = (...values: (string | EventMaze)[]): string[] => values.map(getName).map(quoteText);

function formatSuggestion(name?: string): string {
  return name === undefined ? '' : ` (is it ${quoteText(name)}?)`;
}

/** The only one of `matches` for `name`. Throws InputError if there are several or none. */
function requireMatch<T extends string | EventMaze>(
  kind: string,
  name: string,
  matches: T[],
  suggest: () => string | undefined,
): T {
  const subject = `${kind} ${quoteText(name)}`;
  if (matches.length === 0) throw new InputError(`the event has no ${subject}${formatSuggestion(suggest())}`);
  if (matches.length === 1) return matches[0];
  throw new InputError(`the ${subject} could be ${quoteNames(matches[0], matches[1]).join(' or ')}`);
}

/** The one distinct value among `candidates`, if any. Throws InputError if there are several. */
function requireUnique<T extends string | EventMaze>(
  source: string,
  candidates: readonly (T | undefined)[],
): T | undefined {
  const [first, second] = new Set(candidates.filter((candidate) => candidate !== undefined));
  if (second === undefined) return first;
  const kind = typeof first === 'string' ? 'team' : 'maze';
  const names = quoteNames(first, second).join(' and ');
  throw new InputError(`${source} is ambiguous, and names more than one ${kind}: ${names}`);
}

function memoise<T>(compute: (text: string) => T): (text: string) => T {
  const cache = new Map<string, T>();
  return (text) => cache.getOrInsertComputed(text, compute);
}
