import { expect, test } from 'vitest';
import { parseAntRle } from 'zoe';

const HEADER = 'x = 4, y = 4, rule = Langtons-Ant';
const CLEAN = `${HEADER}\n2A$.G.A2$A!\n`;
const START = {
  rule: 'RL',
  heading: 'east',
  paint: [
    [-1, 1],
    [0, 1],
    [0, 0],
    [2, 0],
    [-1, -2],
  ],
};

test.each([
  ['a clean file', CLEAN],
  ['CRLF and a BOM', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['comments, blank lines and a note at the end', `#N ant\n\n#CXRLE Pos=5,5\n${CLEAN}Found in 2A.\n`],
  ['a tight header in other letters', CLEAN.replace(HEADER, 'X=4,Y=4,RULE=langtons-ant')],
  ['no closing mark', CLEAN.replace('!', '')],
  ['no header', '2A$.G.A2$A!'],
  ['breaks and spaces in the runs', `${HEADER}\n 2\nA $ .G.A2\n$A !`],
  ["Life's letters for white and paint", `${HEADER}\n2o$bGbo2$o!`],
])('%s gives the same start', (_, text) => {
  expect(parseAntRle(text)).toEqual(START);
});

test.each([
  ['', /no pattern/],
  ['x = 1, y = 1, rule = B3/S23\no!', /line 1: the rule is "B3\/S23"/],
  [`${HEADER}:T20,20\nB!`, /line 1: .*endless grid/],
  [`${HEADER}\n3A!`, /no ant/],
  [`${HEADER}\nB$\nC!`, /line 3: .*more than one ant/],
  [`${HEADER}\n2B!`, /more than one ant/],
  [`${HEADER}\nBJ!`, /line 2: "J" is no state/],
  [`${HEADER}\nB0A!`, /length 0/],
  [`${HEADER}\nB$2`, /line 2: .*cut short/],
  [`${HEADER}\nB999999999A!`, /at most 1000000 painted/],
  [`${HEADER}\nB${'9'.repeat(400)}.A!`, /squares across/],
])('%j is refused', (text, message) => {
  expect(() => parseAntRle(text)).toThrow(message);
});
