// A card's identity. The code holds names and digests of names, never an index in a list, so an organiser
// may reorder or add teams and mazes after printing.
import CRC32 from 'crc-32';
import { InputError, quoteText } from '../../common/input-error.js';
import { CARD } from './layout.js';

/** @internal `event` and `maze` are empty on a card for any. */
export interface CardIdentity {
  readonly event: string;
  readonly team: string;
  readonly maze: string;
  readonly slots: number;
}

/** The decoded contents of the code on a card of layout 2. */
export interface CardCode {
  readonly slots: number;
  /** The team's name, or its prefix and "…". */
  readonly team: string;
  /** A digest of the whole name if it was truncated, otherwise null. */
  readonly teamDigest: number | null;
  /** 0 on a card for any event. */
  readonly eventDigest: number;
  /** 0 on a card for any maze. */
  readonly mazeDigest: number;
}

/** @internal */
interface EventNames {
  readonly id: string;
  readonly teams: readonly string[];
  readonly mazes: readonly string[];
}

/** @internal The UTF-8 bytes that fit: of a whole name, and of the prefix of a longer one. */
export const NAME_BYTES = { whole: 20, start: 15 } as const;
/** @internal */
export const ELLIPSIS = '…';

const normaliseName = (name: string): string => name.normalize().trim().replace(/\s+/g, ' ');
const foldName = (name: string): string => normaliseName(name).toLowerCase();
const computeDigest = (text: string): number => CRC32.buf(new TextEncoder().encode(text)) >>> 0;
const computeDigest16 = (text: string): number => 1 + (computeDigest(text) % 0xffff);

/** With the event in it, so that another event's card must pass two digests by chance. */
function computeMazeDigest(event: string, maze: string): number {
  return maze === '' ? 0 : computeDigest16(`${event}\n${foldName(maze)}`);
}

/** @internal */
export function createCode({ event, team, maze, slots }: CardIdentity): CardCode {
  if (!Number.isInteger(slots) || slots < 1 || slots > CARD.slots)
    throw new InputError(`a printed card has from 1 to ${CARD.slots} slots, not ${slots}`);
  const name = normaliseName(team);
  if (name === '' || /[\p{Cc}\p{Cs}]/u.test(name))
    throw new InputError(`${quoteText(team)} cannot be a team's name on a card`);
  const countFitting = (bytes: number): number =>
    new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read;
  const fits = countFitting(NAME_BYTES.whole) === name.length;
  return {
    slots,
    team: fits ? name : name.slice(0, countFitting(NAME_BYTES.start)) + ELLIPSIS,
    teamDigest: fits ? null : computeDigest(foldName(name)),
    eventDigest: event === '' ? 0 : computeDigest16(event),
    mazeDigest: computeMazeDigest(event, maze),
  };
}

/** @internal */
type CodeMatch = Record<'team' | 'maze' | 'problem', string | null>;

/** @internal The team and maze that `code` names. A card for any maze has no maze and no problem. */
export function matchCode(code: CardCode, { id, teams, mazes }: EventNames): CodeMatch {
  const subject = `the card of ${quoteText(code.team)}`;
  const event = code.eventDigest === 0 ? '' : id;
  if (code.eventDigest !== 0 && code.eventDigest !== computeDigest16(id))
    return { team: null, maze: null, problem: `${subject} was printed for another event` };

  const teamMatches = teams.filter((team) =>
    code.teamDigest === null
      ? foldName(team) === foldName(code.team)
      : computeDigest(foldName(team)) === code.teamDigest,
  );
  const describeMismatch = (noun: string, matches: readonly string[]): string =>
    `${subject} matches ${matches.length > 1 ? 'more than one' : 'no'} ${noun} of this event`;
  if (teamMatches.length !== 1)
    return { team: null, maze: null, problem: describeMismatch('team', teamMatches) };
  const [team] = teamMatches;
  if (code.mazeDigest === 0) return { team, maze: null, problem: null };
  const mazeMatches = mazes.filter((maze) => computeMazeDigest(event, maze) === code.mazeDigest);
  if (mazeMatches.length === 1) return { team, maze: mazeMatches[0], problem: null };
  return { team, maze: null, problem: describeMismatch('maze', mazeMatches) };
}

/** @internal Throws InputError if two of `teams`, or two of `mazes`, would have the same code. */
export function checkCodesDiffer({ id, teams, mazes }: EventNames): void {
  const checkUnique = (names: readonly string[], getKey: (name: string) => string | number): void => {
    const namesByKey = new Map<string | number, string>();
    for (const name of names) {
      const duplicate = namesByKey.get(getKey(name));
      if (duplicate !== undefined) {
        const pair = `${quoteText(duplicate)} and ${quoteText(name)}`;
        throw new InputError(`the cards of ${pair} would share a code: rename one`);
      }
      namesByKey.set(getKey(name), name);
    }
  };
  const identity = { event: id, maze: '', slots: 1 };
  checkUnique(teams, (team) => createCode({ ...identity, team }).teamDigest ?? foldName(team));
  checkUnique(mazes, (maze) => computeMazeDigest(id, maze));
}
