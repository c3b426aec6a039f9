// The arrival time of each paper or typed card, as recorded by `--watch`.
import { InputError } from '../../common/input-error.js';
import type { Attempt, CardFile } from './attempt.js';
import type { TimeParser } from './times.js';
import type { Timestamp } from './timestamp.js';

const VERSION = 1;

/** Times are ISO dates. */
interface Arrival {
  /** Relative to the cards directory. */
  readonly file: string;
  /** The attempt's `content`. New content in the same file is a new arrival. */
  readonly was: string;
  /** The file's `identity`, which survives a rename. */
  readonly identity?: string;
  readonly seen: string;
  /** For a file that predates the watch: the lower bound on its arrival, or null if no watch ran before. */
  readonly after?: string | null;
}

export class ArrivalLog {
  private readonly cards: Arrival[] = [];
  /** Keyed by content with the file's name, by content with its identity, and by content alone. */
  private readonly index = new Map<string, Arrival>();

  /** Every card that arrived before `watched` is recorded. */
  constructor(
    public watched: string | null = null,
    arrivals: readonly Arrival[] = [],
  ) {
    for (const arrival of arrivals) this.add(arrival);
  }

  /** Throws InputError. */
  static parse(text: string): ArrivalLog {
    if (text === '') return new ArrivalLog();
    const error = new InputError('this is not a record of arrivals: restore it, or delete it to do without');
    const isTime = (value: unknown): boolean => typeof value === 'string' && Date.parse(value) > 0;
    let record: { version: number; watched: string | null; cards: Arrival[] };
    try {
      record = { ...JSON.parse(text) };
    } catch {
      throw error;
    }
    const { version, watched, cards } = record;
    if (version > VERSION) throw new InputError(`its version (${version}) is newer than this Zoe can read`);
    const isArrival = (card: Arrival | null): boolean =>
      typeof card?.file === 'string' &&
      typeof card.was === 'string' &&
      isTime(card.seen) &&
      isTime(card.after ?? card.seen);
    const isValid = version === VERSION && (!watched || isTime(watched)) && Array.isArray(cards);
    if (!isValid || !cards.every(isArrival)) throw error;
    return new ArrivalLog(watched, cards);
  }

  format(): string {
    const cards = this.cards.map((arrival) => `\n  ${JSON.stringify(arrival)}`);
    return `{"version":${VERSION},"watched":${JSON.stringify(this.watched)},"cards":[${cards.join(',')}\n]}\n`;
  }

  /** Returns whether the arrival is new. Sheet rows are skipped, since they have their own timestamps. */
  recordArrival(file: CardFile, attempt: Attempt, timing: Pick<Arrival, 'seen' | 'after'>): boolean {
    const { content, row } = attempt;
    if (content === undefined || row !== undefined || this.findArrival(file, attempt)) return false;
    this.add({ file: file.name, was: content, identity: file.identity, ...timing });
    return true;
  }

  getTimestamp(file: CardFile, attempt: Attempt, times: TimeParser): Timestamp | undefined {
    const arrival = this.findArrival(file, attempt);
    if (!arrival) return undefined;
    const seen = Date.parse(arrival.seen);
    if (arrival.after === undefined) return times.toTimestamp(seen);
    return {
      intervals: [[arrival.after ? Date.parse(arrival.after) + 1 : -Infinity, seen]],
      isPreexisting: true,
      text: `by ${times.formatInstant(seen)}`,
      ambiguity: `${file.name} came while no watch ran: give it a time with zoe event rule`,
    };
  }

  /** An image is identified by content alone. Text also needs its file: two teams may type the same card. */
  private findArrival({ name, identity }: CardFile, { content, page }: Attempt): Arrival | undefined {
    const lookUpArrival = (file = name): Arrival | undefined => this.index.get(`${file}\0${content}`);
    return page ? lookUpArrival('') : (lookUpArrival() ?? lookUpArrival(identity));
  }

  private add(arrival: Arrival): void {
    this.cards.push(arrival);
    for (const file of [arrival.file, arrival.identity ?? '', '']) {
      const key = `${file}\0${arrival.was}`;
      if (!this.index.has(key)) this.index.set(key, arrival);
    }
  }
}
