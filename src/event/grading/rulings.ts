// The organiser's decisions about single cards. They have their own file, and modify no card's file.
import { isSeq } from 'yaml';
import { InputError, quoteText } from '../../common/input-error.js';
import { readYaml, type YamlValue } from '../../common/yaml-value.js';
import { BIT_COLUMNS } from '../../robot/model/card.js';
import { decodeHoles, setHole } from '../punchcard/hole-rows.js';
import type { Hole } from '../punchcard/layout.js';
import { describeDoubts } from '../punchcard/scan.js';
import type { Attempt, AttemptNames } from './attempt.js';

const VERSION = 1;
const EMPTY_RULINGS = `# Rulings on single cards, as zoe event rule writes them. A later one overrides an earlier.
# "was" is the card as it stood. If it has changed since, the ruling is reported and not applied.
version: ${VERSION}
`;

export interface Ruling extends AttemptNames {
  /** Its file within the cards directory, and its location there, such as `form.csv, row 3`. */
  readonly card: string;
  /** Holes such as `11:V1`. */
  readonly punched?: readonly string[];
  readonly empty?: readonly string[];
  readonly time?: string;
  readonly void?: boolean;
  readonly note?: string;
  /** The attempt's `content`. */
  readonly was: string;
  /** Its line in the rulings file. */
  readonly line?: number;
}

/** Throws InputError, with the line and the cause. */
export function parseRulings(text: string): Ruling[] {
  if (text.trim() === '') return [];
  const { root } = readYaml(text, VERSION);
  root.checkKeys(['version', 'rulings']);
  return root.getField('rulings').readItems().map(parseRuling);
}

function parseRuling(ruling: YamlValue): Ruling {
  ruling.checkKeys(['card', 'punched', 'empty', 'team', 'maze', 'time', 'void', 'note', 'was']);
  const readOptional = (key: string): string | undefined => ruling.getField(key).readOptional(String);
  const [team, maze, time, note] = ['team', 'maze', 'time', 'note'].map(readOptional);
  const [punched, empty] = ['punched', 'empty'].map((key) => {
    const holes = ruling.getField(key).readItems();
    return holes.map((hole) => hole.readText());
  });
  const [card, was] = ['card', 'was'].map((key) => ruling.getField(key).readText());
  const isVoid = ruling.getField('void').readBoolean(false);
  return { card, punched, empty, team, maze, time, void: isVoid, note, was, line: ruling.line };
}

/** `text` with only the rulings that pass `shouldKeep`, and then `added`. Comments are preserved. */
export function editRulings(text: string, shouldKeep: (ruling: Ruling) => boolean, added?: Ruling): string {
  const rulings = parseRulings(text);
  const { document } = readYaml(text.trim() ? text : EMPTY_RULINGS, VERSION);
  const list = document.get('rulings', true);
  const items: unknown[] = isSeq(list) ? list.items : [list];
  const edited = isSeq(list) ? list : document.createNode<unknown[]>([]);
  edited.items = items.slice(0, rulings.length).filter((_, i) => shouldKeep(rulings[i]));
  if (added) edited.items.push(document.createNode({ ...added, void: added.void ? 'true' : undefined }));
  edited.flow = false;
  document.set('rulings', edited);
  return document.toString({ lineWidth: 0 });
}

function parseHole(text: string): Pick<Hole, 'slot' | 'column'> {
  const [, slot, name] = /^(\d+)\W*(\w\d)$/.exec(text.trim()) ?? [];
  const column = BIT_COLUMNS.find((candidate) => candidate === name?.toUpperCase());
  if (column) return { slot: Number(slot), column };
  const columns = BIT_COLUMNS.join(', ');
  throw new InputError(`${quoteText(text)} is not a hole such as 11:V1. The columns are ${columns}`);
}

/** Sets a paper card's `punched` and `empty` holes. It decodes once none is doubtful. Throws InputError. */
export function applyHoleRulings(attempt: Attempt, { punched = [], empty = [] }: Ruling): Attempt {
  if (punched.length + empty.length === 0) return attempt;
  let { holes, doubtful = [] } = attempt;
  if (!holes) throw new InputError('only a paper card whose holes were seen can have one settled');
  const resolved = new Set<string>();
  for (const [i, { slot, column }] of [...punched, ...empty].map(parseHole).entries()) {
    if (resolved.has(slot + column)) throw new InputError(`the hole ${slot}:${column} is named twice`);
    resolved.add(slot + column);
    holes = setHole(holes, { slot, column }, i < punched.length);
  }
  doubtful = doubtful.filter(({ slot, column }) => !resolved.has(slot + column));
  const card = decodeHoles(holes);
  return { ...attempt, holes, doubtful, card, problem: card ? undefined : describeDoubts(doubtful) };
}

/** Such as `hole 11:V1 is punched, team Owls (seen at the desk)`. */
export function describeRuling({ punched = [], empty = [], note, ...ruling }: Ruling): string {
  const parts = [
    ...punched.map((hole) => `hole ${hole} is punched`),
    ...empty.map((hole) => `hole ${hole} is empty`),
    ...(['team', 'maze', 'time'] as const).flatMap((key) => (ruling[key] ? `${key} ${ruling[key]}` : [])),
    ...(ruling.void ? ['void'] : []),
  ];
  return [parts.join(', '), note && `(${note})`].filter(Boolean).join(' ');
}
