import type { Allocator } from '../search/allocator.js';

/**
 * A stack of squares and their colours, with ids from 1 in push order. It is also a chained hash table, in
 * which the top square is always the head of its chain.
 */
export class SquareStack {
  size = 0;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly colours: Uint16Array;
  private readonly nextIds: Int32Array;
  private readonly buckets: Int32Array;
  private readonly shift: number;

  constructor(capacity: number, allocator: Allocator) {
    this.xs = allocator.allocate(Int32Array, capacity + 1);
    this.ys = allocator.allocate(Int32Array, capacity + 1);
    this.colours = allocator.allocate(Uint16Array, capacity + 1);
    this.nextIds = allocator.allocate(Int32Array, capacity + 1);
    this.shift = Math.min(Math.clz32(capacity), 20);
    this.buckets = allocator.allocate(Int32Array, 2 ** (32 - this.shift));
  }

  /** The square's id, or 0 if it is absent. */
  find(x: number, y: number): number {
    let square = this.buckets[this.hashSquare(x, y)];
    while (square !== 0 && (this.xs[square] !== x || this.ys[square] !== y)) square = this.nextIds[square];
    return square;
  }

  push(x: number, y: number, colour: number): number {
    const square = ++this.size;
    const bucket = this.hashSquare(x, y);
    this.xs[square] = x;
    this.ys[square] = y;
    this.colours[square] = colour;
    this.nextIds[square] = this.buckets[bucket];
    this.buckets[bucket] = square;
    return square;
  }

  pop(): void {
    const square = this.size--;
    this.buckets[this.hashSquare(this.xs[square], this.ys[square])] = this.nextIds[square];
  }

  private hashSquare(x: number, y: number): number {
    return (Math.imul(x, 0xc13fa9a9 | 0) + Math.imul(y, 0x91e10da5 | 0)) >>> this.shift;
  }
}
