import { expect, test } from 'vitest';
import { readCorridors } from '../../../src/dungeon/formats/graph-file.js';

function readWithWarnings(text: string, defaultLength?: number) {
  const warnings = [];
  return { corridors: readCorridors(text, { defaultLength }, (reason) => warnings.push(reason)), warnings };
}

test.each([
  ['a list', 'a b 30\nb c 75/2\n'],
  ['a spreadsheet', 'From;To;Length (ft)\r\na;b;30\r\nb;c;37.5\r\n'],
  ['a column of weights', 'source,target,weight\na,b,30\nb,c,37.5\n'],
  ['NetworkX', "a b {'length': 30.0}\nb c {'length': np.float64(37.5), 'weight': 2}\n"],
  ["NetworkX's weights", "a b {'weight': 30}\nb c {'weight': 37.5} # 'weight': 1\n"],
  [
    'a dictionary with much else',
    `a b {'old': {'length': 1}, 'name': "'length': 2}", 'length': 30}\nb c {"len": "37.5"}\n`,
  ],
  ['dictionaries in CSV', `a,b,{'length': 30}\nb,c,"{'id': 1, 'length': 37.5}"\n`],
  ['DOT', 'graph { edge [len=30]; a -- b; b -- c [color=red][len="37.5"] }'],
  ['strict DOT', 'strict graph { a -- b [len=10]; b -- c [length=37.5]; b -- a [len=30]; b -- c }'],
])('lengths are read from %s', (_, text) => {
  expect(readWithWarnings(text, 1).corridors).toEqual([
    { from: 'a', to: 'b', length: 30 },
    { from: 'b', to: 'c', length: 37.5 },
  ]);
});

test("DOT's weight is no length", () => {
  const { corridors, warnings } = readWithWarnings('graph { a -- b [weight=5] }', 30);
  expect([corridors[0].length, warnings]).toEqual([30, [expect.stringContaining('not read as its length')]]);
});

test.each([
  ["a b {'length': 3, 'distance': 5}", /not "3 or 5"/],
  ["a b {'length': None}", /not "None"/],
  ["a b 3 {'length': 5}", /expected two names, found 3/],
])('%s is refused', (text, message) => {
  expect(() => readWithWarnings(text, 1)).toThrow(message);
});
