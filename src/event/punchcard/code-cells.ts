// A code as the 261 cells of layout 2: slots (5 bits), event (16), maze (16), name (160) and a CRC (64).
import { type CardCode, ELLIPSIS, NAME_BYTES } from './code.js';
import { CARD, CODE } from './layout.js';

const CELL_COUNT = CODE.columns * CODE.rows;
const CRC_BITS = 64n;
/** CRC-64/ECMA-182, without its leading term. */
const POLYNOMIAL = 0x42f0e1eba9ea3693n;
/** No UTF-8 has this byte. It follows the start of a long name, and the digest follows it. */
const TRUNCATION_BYTE = 0xff;
/** The cells that may be recovered from the CRC. Each uses one of its bits, and the other 32 detect errors. */
const MAX_ERASURES = 32;

/** XORed with the cells, so that no name prints all light or all dark, and neither pattern is a code word. */
const MASK = Array.from({ length: CELL_COUNT }, (_, i) => Number((POLYNOMIAL >> BigInt(63 - (i % 64))) & 1n));

/** What each cell adds to the remainder of the whole word, which is 0 for a code. */
const REMAINDERS = [1n];
while (REMAINDERS.length < CELL_COUNT) {
  const doubled = REMAINDERS[0] << 1n;
  REMAINDERS.unshift(doubled >> CRC_BITS ? BigInt.asUintN(64, doubled) ^ POLYNOMIAL : doubled);
}

function computeRemainder(bits: readonly number[]): bigint {
  return bits.reduce((sum, bit, i) => (bit ? sum ^ REMAINDERS[i] : sum), 0n);
}

function toBits(value: number | bigint, width: number): number[] {
  return [...value.toString(2).padStart(width, '0')].map(Number);
}

/** 1 for a dark cell. */
export function encodeCells({ slots, eventDigest, mazeDigest, team, teamDigest }: CardCode): number[] {
  const name = new Uint8Array(NAME_BYTES.whole);
  new TextEncoder().encodeInto(teamDigest === null ? team : team.slice(0, -ELLIPSIS.length), name);
  if (teamDigest !== null) {
    name[NAME_BYTES.start] = TRUNCATION_BYTE;
    new DataView(name.buffer).setUint32(NAME_BYTES.start + 1, teamDigest);
  }
  const header = [...toBits(slots, 5), ...toBits(eventDigest, 16), ...toBits(mazeDigest, 16)];
  const data = [...header, ...[...name].flatMap((byte) => toBits(byte, 8))];
  return [...data, ...toBits(computeRemainder(data), Number(CRC_BITS))].map((bit, i) => bit ^ MASK[i]);
}

/** `darkness` is about 0 or 1 for a certain cell, and near 0.5 for an uncertain one. Null if the CRC fails. */
export function decodeCells(darkness: ArrayLike<number>): CardCode | null {
  const received = MASK.map((bit, i) => bit ^ Number(darkness[i] > 0.5));
  const erasures = [...received.keys()]
    .sort((a, b) => Math.abs(darkness[a] - 0.5) - Math.abs(darkness[b] - 0.5))
    .slice(0, MAX_ERASURES);
  const bits = correctErasures(received, erasures);
  if (!bits) return null;

  const readBits = (width: number): number => Number.parseInt(bits.splice(0, width).join(''), 2);
  const [slots, eventDigest, mazeDigest] = [5, 16, 16].map(readBits);
  const name = Uint8Array.from({ length: NAME_BYTES.whole }, () => readBits(8));
  if (slots < 1 || slots > CARD.slots) return null;
  const isTruncated = name[NAME_BYTES.start] === TRUNCATION_BYTE;
  const textBytes = isTruncated ? name.subarray(0, NAME_BYTES.start) : name;
  const text = new TextDecoder().decode(textBytes).replace(/\0+$/, '');
  const teamDigest = isTruncated ? new DataView(name.buffer).getUint32(NAME_BYTES.start + 1) : null;
  return { slots, team: isTruncated ? text + ELLIPSIS : text, teamDigest, eventDigest, mazeDigest };
}

/** The code word that differs from `bits` only at `erasures`, by Gaussian elimination over GF(2). */
function correctErasures(bits: readonly number[], erasures: readonly number[]): number[] | null {
  type Correction = { remainder: bigint; flips: bigint };
  const basis: Correction[] = [];
  const reduceByBasis = (remainder: bigint, flips: bigint): Correction => {
    for (const row of basis) {
      if ((remainder ^ row.remainder) >= remainder) continue;
      remainder ^= row.remainder;
      flips ^= row.flips;
    }
    return { remainder, flips };
  };
  for (const cell of erasures) basis.push(reduceByBasis(REMAINDERS[cell], 1n << BigInt(cell)));
  const { remainder, flips } = reduceByBasis(computeRemainder(bits), 0n);
  return remainder === 0n ? bits.map((bit, i) => bit ^ Number((flips >> BigInt(i)) & 1n)) : null;
}
