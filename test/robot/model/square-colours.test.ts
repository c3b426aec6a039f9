import { expect, test } from 'vitest';
import { SQUARE_SYMBOLS } from '../../../src/robot/model/maze.js';
import { classifyColour } from '../../../src/robot/model/square-colours.js';

// Mostly from the palettes of Excel, Google Sheets and LibreOffice.
test.each([
  ['#', '000000 262626 434343 808080 A6A6A6 BFBFBF C0C0C0 222B35'],
  ['.', 'FFFFFF F2F2F2 EFEFEF FFFDF5'],
  ['B', '0000FF 0070C0 00B0F0 4472C4 4F81BD DDEBF7 CFE2F3 2A6099 002060 00FFFF'],
  ['Y', 'FFFF00 FFC000 FFF2CC FFFF99 F1C232 FFD966'],
  ['G', '00FF00 00B050 92D050 70AD47 9BBB59 E2EFDA D9EAD3 6AA84F 38761D 00A933'],
  ['none', 'FF0000 ED7D31 FF9900 7030A0 FF00FF F4CCCC 7F6000 D9D9D9 CCCCCC 44546A'],
])('%s is what these colours draw: %s', (symbol, colours) => {
  for (const colour of colours.split(' ')) {
    const { kind, isMatch } = classifyColour(Number.parseInt(colour, 16));
    expect(isMatch ? SQUARE_SYMBOLS[kind] : 'none', colour).toBe(symbol);
  }
});
