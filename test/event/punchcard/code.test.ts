import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseCard, scanCards } from 'zoe';
import { checkCodesDiffer, createCode, matchCode } from '../../../src/event/punchcard/code.js';
import { getCellCentre, renderBlankCard } from './paper.js';

const OWLS = { team: 'Owls', maze: 'final', event: 'spring', slots: 8 };

describe('layout 2', () => {
  // Printed cards of this layout must stay readable. Never regenerate this fixture.
  const sample = readFileSync(new URL('fixtures/layout-2.png', import.meta.url));
  const owner = { team: 'Łódź Owls', maze: 'final', event: 'spring', slots: 20 };

  test('a card from when it was new is still read, and is still its team’s', async () => {
    const [{ card, layout, code }] = await scanCards(sample);
    expect(card).toEqual(parseCard('NOP 0001 0010 0011 M0 M1 M2 M3 R0 R1 R2 R3 P0 P1 P2 P3 R2 M1'));
    expect([layout, code.slots]).toEqual([2, 20]);
    const event = { id: 'spring', teams: ['Owls', owner.team], mazes: ['first', 'final'] };
    expect(matchCode(code, event)).toEqual({ team: owner.team, maze: 'final', problem: null });
  });

  test('its code is printed as the manual says', async () => {
    const toBinary = (value: number | bigint, width: number) => value.toString(2).padStart(width, '0');
    const computeDigest = (text: string) => {
      let crc = -1;
      for (const byte of Buffer.from(text)) {
        crc ^= byte;
        for (let i = 0; i < 8; i++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
      }
      return toBinary(1 + ((~crc >>> 0) % 65535), 16);
    };
    const name = [...Buffer.from(owner.team)].map((byte) => toBinary(byte, 8)).join('');
    const data =
      toBinary(20, 5) + computeDigest('spring') + computeDigest('spring\nfinal') + name.padEnd(160, '0');
    const polynomial = 0x42f0e1eba9ea3693n;
    let crc = 0n;
    for (const bit of data)
      crc = BigInt.asUintN(64, crc << 1n) ^ (crc >> 63n === BigInt(bit) ? 0n : polynomial);
    const cells = [...(data + toBinary(crc, 64))].map((bit, i) => bit !== toBinary(polynomial, 64)[i % 64]);

    const pixels = await renderBlankCard(owner);
    const isDark = ({ x, y }) => pixels[Math.floor(6 * y) * 6 * 96 + Math.floor(6 * x)] < 128;
    expect(Array.from({ length: 29 * 9 }, (_, i) => isDark(getCellCentre(i)))).toEqual(cells);
  });
});

describe('a code is matched with an event', () => {
  const LONG_NAMES = ['St Mary’s Primary School A', 'St Mary’s Primary School B'];
  const event = { id: 'spring', teams: ['Foxes', ...LONG_NAMES, 'OWLS'], mazes: ['final', 'added', 'first'] };
  const matchOverrides = (overrides: object) => matchCode(createCode({ ...OWLS, ...overrides }), event);

  test('by names, at any index and in either case', () => {
    expect(matchOverrides({})).toEqual({ team: 'OWLS', maze: 'final', problem: null });
    expect(LONG_NAMES.map((team) => matchOverrides({ team }).team)).toEqual(LONG_NAMES);
  });

  test('a card for any event or maze is matched by its team alone', () => {
    expect(matchOverrides({ event: '' })).toEqual({ team: 'OWLS', maze: 'final', problem: null });
    expect(matchOverrides({ event: '', maze: '' })).toEqual({ team: 'OWLS', maze: null, problem: null });
  });

  test.each([
    [{ event: 'autumn' }, null, /another event/],
    [{ team: 'Owl' }, null, /"Owl" matches no team/],
    [{ team: 'St Mary’s Primary School C' }, null, /no team/],
    [{ maze: 'removed' }, 'OWLS', /no maze/],
  ])('%j matches no attempt', (overrides, team, problem) => {
    expect(matchOverrides(overrides)).toEqual({ team, maze: null, problem: expect.stringMatching(problem) });
  });

  test('names that share a code are refused before printing, and never chosen between', () => {
    const names = new Map<number, string>();
    let collidingNames: string[] = [];
    for (let i = 0; collidingNames.length === 0; i++) {
      const { mazeDigest } = createCode({ ...OWLS, maze: `maze ${i}` });
      if (names.has(mazeDigest)) collidingNames = [names.get(mazeDigest), `maze ${i}`];
      names.set(mazeDigest, `maze ${i}`);
    }
    checkCodesDiffer(event);
    for (const collision of [{ mazes: collidingNames }, { teams: ['Owls', 'owls'] }]) {
      expect(() => checkCodesDiffer({ ...event, ...collision })).toThrow(/share a code/);
      const { problem } = matchCode(createCode({ ...OWLS, maze: collidingNames[0] }), {
        ...event,
        ...collision,
      });
      expect(problem).toMatch(/more than one/);
    }
  });
});
