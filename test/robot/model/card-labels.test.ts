import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCard } from '../../../src/robot/model/card-labels.js';
import { parseLabelledCard } from '../../../src/robot/model/parse-card.js';

const card = ['R2', 'M1', 'P2', 'P3'] as const;

test('a card with plain names is written as three plain lines', () => {
  expect(formatCard({ card, team: 'Équipe Zéro', maze: 'Round 1' })).toBe(
    'team: Équipe Zéro\nmaze: Round 1\nR2 M1 P2 P3\n',
  );
});

test.each([
  ['team: Owls\nmaze: Final\nR2 M1 P2 P3', 'Owls', 'Final'],
  ['\uFEFFMaze : Final\r\n\r\nTEAM:Owls \r\n1. R2\r\n2. M1\r\n3. P2\r\n4. P3', 'Owls', 'Final'],
  ['team: Owls maze: Round 1 R2 M1 P2 P3', 'Owls', 'Round 1'],
  ['Team: Owls, Maze: Final, 1010,0101,1110,1111', 'Owls', 'Final'],
  ['team: R2 D2 maze: Final r2m1p2p3 # ours', 'R2 D2', 'Final'],
  ['team: Owls R2 M1 P2 P3.', 'Owls', undefined],
  ['team: Foxes #1\nR2 M1 P2 P3', 'Foxes #1', undefined],
  ['team: Squad M1\nR2 M1 P2 P3', 'Squad M1', undefined],
  ['team: "Squad M1" R2 M1 P2 P3', 'Squad M1', undefined],
  ['team:,Owls,,\n"maze: Up, down",,,\nR2,M1,P2,P3', 'Owls', 'Up, down'],
  ['Our best\nR2 M1 P2 P3\nteam: Owls', 'Owls', undefined],
  ['team:\nmaze: Final\nR2 M1 P2 P3', undefined, 'Final'],
  ['team: maze: Final R2 M1 P2 P3', undefined, 'Final'],
  ['# team: Owls\nR2 M1 P2 P3', undefined, undefined],
])('%j names %s and %s', (text, team, maze) => {
  expect(parseLabelledCard(text)).toEqual({ card, team, maze });
});

test.each([
  ['team: Owls\nM1\nteam: Owls\nM2', /among the slots|second "team:"/],
  ['team: Owls M1 team: Foxes M2', /second "team:"/],
  ['M1\nmaze: Final\nM2', /among the slots/],
  ['team: "Owls" M1\nM2', /among the slots/],
  ['team: The R2 Units M1 M2', /where the team's name ends/],
  ['team: R2 M1', /where the team's name ends/],
  ['team: Class 1010 M1', /where the team's name ends/],
  ['team: Owlsmaze: FinalR2 M1', /where the team's name ends/],
  ['team: "Best" Owls\nM1', /where the team's name ends/],
  ['maze: Final M4 M1', /"M4" has a value outside/],
  ['team: Owls\nmaze: Final', /no instruction/],
])('%j is refused', (text, cause) => {
  expect(() => parseLabelledCard(text)).toThrow(cause);
});

test('any names read back, with line breaks or with spaces in their place', async () => {
  const fragments = [
    'M1',
    '0101',
    'team:',
    'maze',
    ':',
    ' ',
    '"',
    '\\',
    '#REF!',
    ',',
    ';',
    '\n',
    'é',
    'Owls',
    '\0',
  ];
  const nameArbitrary = fc.string({
    unit: fc.oneof(fc.constantFrom(...fragments), fc.string({ unit: 'binary', maxLength: 1 })),
  });
  const roundTrip = fc.property(
    nameArbitrary,
    nameArbitrary,
    fc.constantFrom('\n', '\r\n', ' '),
    (team, maze, lineEnd) => {
      const labelled = { card, team: team || undefined, maze: maze || undefined };
      expect(parseLabelledCard(formatCard(labelled).replaceAll('\n', lineEnd))).toEqual(labelled);
    },
  );
  await fc.assert(roundTrip, { seed: 1, numRuns: 1000 });
});
