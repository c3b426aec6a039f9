import { expect, test } from 'vitest';
import { formatMaze, loadMaze, parseCard } from 'zoe';
import { KNOWN_OPTIMA } from '../../support/known-optima.js';

test.each([
  'R2 M1 P2 P3',
  'r2,m1;p2\tp3',
  '\uFEFFR2\r\nM1\r\n\r\nP2\r\nP3',
  '1010 0101 1110 1111',
  '1 0 1 0\n0 1 0 1\n1 1 1 0\n1 1 1 1',
  '1 0 1 0 0 1 0 1 1 1 1 0 1 1 1 1',
  '1. R2\n2. M1\n3. P2\n4. P3',
  '1.R2 2.M1 3.P2 4.P3',
  '01) R2\n02) M1\n03) P2\n04) P3',
  '1: 1010\n2: 0 1 0 1\n3: P2\n4:1111',
  '1 R2\n2 M1\n3 P2\n4 P3',
  'Slot,O2,O1,V2,V1\n1,1,0,1,0\n2,0,1,0,1\n3,1,1,1,0\n4,1,1,1,1',
  'O2 O1 V2 V1\n1 0 1 0\n0 1 0 1\n1 1 1 0\n1 1 1 1',
  '"slot","instruction"\n"1","R2"\n"2","M1"\n"3","P2"\n"4","P3"',
  'sep=;\n1;R2\n2;M1\n3;P2\n4;P3',
  'Team Rocket, card 1\n\nR2 M1 P2 P3',
  '; M3 is no use\nR2 M1 # turn, then M2\nP2;P3',
  'Ｒ２ Ｍ１ Ｐ２ Ｐ３',
  'R2M1P2P3',
  'R2 M1 P2 P3.',
  '1010 0101 1110 1111. # done',
  'Slot,O2,O1,V2,V1,Notes\n1.0,1.0,0.0,1.0,0.0,"turn, not M2"\n2,0,1,0,1,\n3,1,1,1,0,\n4,1,1,1,1,done',
  '1. R2 M1\n2. P2 P3',
  '1,R2,M1\n2,P2,P3',
  '1,R2 M1\n3,P2 P3',
  'Team,Card\n1,R2 M1 P2 P3',
  'Team,Owls\nSlot,Instruction\n1,R2\n2,M1\n3,P2\n4,P3',
  'The Right Stuff, round 2\nR2\nM1\nP2\nP3',
  '1010\n101\n1110\n1111',
  '1010,101,1110,1111',
  '1,1010\n2,101\n3,1110\n4,1111',
  'O2,O1,V2,V1\nTRUE,FALSE,TRUE,FALSE\n0,1,0,1\n1,1,1,0\n1,1,1,1',
  'True,False,True,False\nFalse,True,False,True\n1,1,1,0\n1,1,1,1',
  'O2,O1,V2,V1\nx,,x,\n,x,,x\nx,x,x,\nx,x,x,x\n,,,\n',
  'O2;O1;V2;V1\nX;;X;\n;X;;X\nX;X;X;\nX;X;X;X',
  'O2\tO1\tV2\tV1\n1\t\t1\t\n\t1\t\t1\n1\t1\t1\t\n1\t1\t1\t1',
  '#,O2,O1,V2,V1\n1,x,,x\n2,,x,,x\n3,x,x,x\n4,x,x,x,x',
  'O2,O1,V2,V1\n1,1,0,1,0\n2,0,1,0,1\n3,1,1,1,0\n4,1,1,1,1',
  'Slot,O2,O1,V2,V1\n1,0,1,0\n0,1,0,1\n1,1,1,0\n1,1,1,1',
])('%j is R2 M1 P2 P3', (text) => {
  expect(parseCard(text)).toEqual(['R2', 'M1', 'P2', 'P3']);
});

test('idle and meaningless slots are kept, for the simulator to judge', () => {
  expect(parseCard('nop 0000 M0 0010')).toEqual(['NOP', 'NOP', 'M0', '0010']);
  expect(parseCard('1. M1\n2.\n3. P2')).toEqual(['M1', 'NOP', 'P2']);
});

test('a card may be empty, and a spreadsheet may have turned 0000 into 0', () => {
  expect(parseCard('# Write M1 to M3 here\n; by Gus\n')).toEqual([]);
  expect(parseCard('101\n0\n1110')).toEqual(['M1', 'NOP', 'P2']);
});

test.each(KNOWN_OPTIMA)('the maze $name is no card', ({ name }) => {
  expect(() => parseCard(formatMaze(loadMaze(name)))).toThrow(/this is a maze/);
});

test('numbered rows of spaced bits go on past 9, where a number looks like bits', () => {
  const rows = Array.from({ length: 12 }, (_, i) => `${i + 1} 0 1 0 1`);
  expect(parseCard(rows.join('\n'))).toEqual(Array(12).fill('M1'));
});

test.each([
  ['M1\nM4', 2, /"M4" has a value outside 0 to 3/],
  ['MI\nM1', 1, /"MI" is not an instruction/],
  ['move 1\nM1', 1, /"MOVE" is not an instruction/],
  ['M1\nthen stop', 2, /"THEN" is not an instruction/],
  ['Answer: R2 M1\nP2', 1, /not an instruction/],
  ['0101\n101', 2, /3 bits/],
  ['R2\n#REF!\nP1', 2, /spreadsheet error #REF!/],
  ['R2\n101', 2, /3 bits/],
  ['#1 R2\n#2 M1', 1, /is a comment/],
  [';R2;M1', 1, /is a comment/],
  ['Right 2\nM1', 1, /"RIGHT" is not an instruction/],
  ['Turn left twice\nM1', 1, /"TURN" is not an instruction/],
  ['O2 O1 V2 V1 O2 O1 V2 V1\n1 0 1 0 1 1 1 0\n0 1 0 1 1 1 1 1', 3, /side by side/],
  ['Team,Card\n1,R2 M1\n2,P2 P3', 3, /several teams/],
  ['Team Card\n1 R2\n2 M1', 3, /several teams/],
  ['1;R2 M1\n2;P2 P3', 2, /several teams/],
  ['1,R2,1010\n2,M1,0101', 1, /twice/],
  ['R2 1010\nM1 0101', 1, /twice/],
  ['O2;O1;V2;V1\nWAHR;FALSCH;WAHR;FALSCH\n0;1;0;1', 2, /"WAHR"/],
  ['O2,O1,V2,V1\nx,,x,\n,,,\n,x,,x', 3, /empty row/],
  ['O2,O1,V2,V1\n1,0,,0', 2, /four bits/],
  ['#,V1,V2,O1,O2\n1,1,0,1,0', 1, /columns are V1 V2 O1 O2/],
  ['x,,x,', 1, /header O2,O1,V2,V1/],
  ['1 0 1\n0 1 0 1', 1, /four bits/],
  ['1. M1\n3. M2', 2, /row 3 is out of order/],
  ['slot,V1,V2,O1,O2\n1,1,0,1,0', 1, /columns are V1 V2 O1 O2/],
  ['X,X,X\n>,,G', 2, /this is a maze/],
  ['Dear reader', 1, /no instruction/],
  ['M1\0', 1, /binary/],
  ['M1\n'.repeat(256), 256, /255 slots/],
])('%j is refused with its line', (text, line, cause) => {
  expect(() => parseCard(text)).toThrow(new RegExp(`^line ${line}: .*${cause.source}`));
});
