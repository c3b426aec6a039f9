// Parses times from sheets and settings: a date, a time of day and a zone. docs/event.md states the formats.
import { DateTime, FixedOffsetZone, IANAZone, SystemZone, type Zone } from 'luxon';
import { InputError, quoteText } from '../../common/input-error.js';
import { type Interval, MINUTE_MS, type ReferenceFrame, type Timestamp } from './timestamp.js';

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface TimeSettings {
  readonly timezone?: string;
  readonly dates?: DateOrder;
  readonly closes?: string;
}

const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
/** No two zones are further apart. */
const MAX_ZONE_GAP_MS = 26 * HOUR_MS;
const NO_ZONE: ReferenceFrame = {
  ambiguity: 'only some times name their zone: set timezone in event.yaml',
  marginMs: MAX_ZONE_GAP_MS,
};
const NO_DAY: ReferenceFrame = {
  ambiguity: 'only some times have a date: give each one',
  marginMs: 365_000 * DAY_MS,
};

const TIME_PATTERN =
  /^(?:(?<date>.{6,40}?)(?:T|,? (?:at )?))?(?<hour>\d\d?)[:.h](?<minute>\d\d)(?:[:.](?<second>[0-5]\d(?:\.\d+)?))? ?(?:(?<half>[ap])\.? ?m\b\.?)? ?(?<zone>[a-z+-][\w/:+-]*)?(?: \(.*\))?$/i;
const OFFSET_PATTERN = /^(?:utc|gmt)?([+-])(1[0-4]|0?\d)(?::?([0-5]\d))?$/i;

/** In Luxon's tokens. No country that writes dots puts the month first. */
const DATE_FORMATS = ['yyyy/M/d', 'yyyy.M.d', 'd.M.yy', 'd/MMM/yy']
  .concat(['d MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy'])
  .flatMap((pattern) => (pattern.includes(' ') ? [pattern, `EEE ${pattern}`, `EEEE ${pattern}`] : pattern));

/** Hours from UTC. Luxon reads no such names, since some have several meanings. */
// biome-ignore format: a line a continent
const ZONE_OFFSETS: Record<string, number[]> = {
  Z: [0], UTC: [0], GMT: [0],
  WET: [0], WEST: [1], BST: [1, 6], CET: [1], CEST: [2], MEZ: [1], MESZ: [2], EET: [2], EEST: [3], MSK: [3],
  EST: [-5], EDT: [-4], CST: [-6, 8], CDT: [-5], MST: [-7], MDT: [-6], PST: [-8], PDT: [-7], AKST: [-9], AKDT: [-8], HST: [-10],
  IST: [1, 2, 5.5], SGT: [8], HKT: [8], JST: [9], KST: [9],
  AWST: [8], ACST: [9.5], ACDT: [10.5], AEST: [10], AEDT: [11], NZST: [12], NZDT: [13],
};

export function checkTimezone(name: string): string {
  if (IANAZone.isValidZone(name)) return name;
  throw new InputError(`${quoteText(name)} is not a zone such as Europe/Paris`);
}

/** This machine's zone and date order, as defaults for a new event. */
export function getLocalTimeSettings(): Required<Omit<TimeSettings, 'closes'>> {
  const parts = DateTime.now().toLocaleParts();
  const findPartIndex = (type: string): number => parts.findIndex((part) => part.type === type);
  const { name } = SystemZone.instance;
  return {
    timezone: IANAZone.isValidZone(name) ? name : 'UTC',
    dates: findPartIndex('day') < findPartIndex('month') ? 'day-first' : 'month-first',
  };
}

/** Whether `text` is a time of day, with or without a date. */
export function hasTimeOfDay(text: string): boolean {
  return text.includes(':') && TIME_PATTERN.test(normaliseText(text));
}

/** Prefixes `time` with the day from a sheet's Date column, unless `time` has a date. */
export function joinDateTime(time?: string, date?: string): string | undefined {
  if (!time || !date) return time ?? date;
  return splitTime(time).date === undefined ? `${splitTime(date).date} ${time}` : time;
}

function normaliseText(text: string): string {
  return text.normalize('NFKC').replace(/\s+/g, ' ').replace('\u2212', '-');
}

type TimeParts = Partial<Record<'date' | 'hour' | 'minute' | 'second' | 'half' | 'zone', string>>;

function splitTime(text: string): TimeParts {
  const parts = TIME_PATTERN.exec(normaliseText(text))?.groups;
  // Alone, 14.03.31 is a date.
  return parts && !/^\d+\.\d+\.\d+$/.test(text) ? parts : { date: normaliseText(text) };
}

/** Parses an event's times. An ambiguous text gives a `Timestamp` that covers all its interpretations. */
export class TimeParser {
  readonly closes: number = Infinity;
  private readonly zone: Zone;
  // Caches: Luxon is slow, and an event has few distinct days and minutes.
  private readonly days = new Map<string, Record<DateOrder, number>>();
  private readonly instants = new Map<string, number[]>();
  private readonly offsets = new Map<number, number>();
  private readonly timestamps = new Map<string, Timestamp>();
  /** The date orders that each of the two interpretations of a date allows. */
  private readonly interpretations: (readonly DateOrder[])[];
  /** The day assumed for a time with no date. */
  private readonly eventDay: number = Date.UTC(2000, 0);

  /** If `settings.dates` is unset, the date order is inferred from the unambiguous dates among `texts`. */
  constructor(
    private readonly settings: TimeSettings,
    texts: Iterable<string> = [],
  ) {
    const { timezone, dates, closes } = settings;
    this.zone = timezone ? IANAZone.create(timezone) : SystemZone.instance;
    if (!dates) for (const text of texts) this.parseDate(splitTime(text).date ?? '');
    const readable = [...this.days.values()].filter((days) => DATE_ORDERS.some((order) => days[order]));
    const orders = dates ? [dates] : DATE_ORDERS.filter((order) => readable.every((days) => days[order]));
    this.interpretations = orders.length === 0 ? [DATE_ORDERS, DATE_ORDERS] : [[orders[0]], orders.slice(-1)];
    if (closes) {
      this.closes = this.parseInstant(closes);
      // An event that closes before 06:00 began the day before.
      const { year, month, day } = DateTime.fromMillis(this.closes - 6 * HOUR_MS, { zone: this.zone });
      this.eventDay = Date.UTC(year, month - 1, day);
    }
  }

  /** An invalid `text` gives an unbounded interval. */
  parseTimestamp(text: string): Timestamp {
    try {
      return this.timestamps.getOrInsertComputed(text, () => this.parseUncached(text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.timestamps.getOrInsert(text, createUnknownTime(`${quoteText(text)} ${error.reason}`));
    }
  }

  /** Throws InputError unless the text has one meaning. */
  parseInstant(text: string): number {
    const { intervals, ambiguity, frame = NO_ZONE } = this.parseTimestamp(text);
    if (frame === NO_DAY) throw new InputError(`${quoteText(text)} needs a date, as in 2031-03-14 15:09`);
    if (ambiguity || frame !== NO_ZONE) throw new InputError(ambiguity ?? frame.ambiguity);
    return intervals[0][0];
  }

  toTimestamp(instant: number): Timestamp {
    return { intervals: [[instant, instant]], instant, text: this.formatInstant(instant) };
  }

  /** Whether the timestamp is after `closes`. Null if that is ambiguous. */
  isLate({ intervals, ambiguity, frame }: Timestamp): boolean | null {
    // The close itself is in the event's zone, and on its day.
    const marginMs = frame === NO_ZONE || frame === NO_DAY ? 0 : (frame?.marginMs ?? 0);
    if (intervals.every(([from]) => from - marginMs > this.closes)) return true;
    return intervals.every(([from, to]) => (ambiguity ? to : from) + marginMs <= this.closes) ? false : null;
  }

  /** In the event's zone. Fractions of a second are truncated to tenths. */
  formatInstant(instant: number, hasSeconds = true): string {
    const minute = instant - (instant % MINUTE_MS);
    const offset = this.offsets.getOrInsertComputed(minute, () => this.zone.offset(minute));
    const wallTime = new Date(instant + MINUTE_MS * offset).toISOString();
    return wallTime.slice(0, hasSeconds ? (instant % 1000 ? 21 : 19) : 16).replace('T', ' ');
  }

  private parseUncached(text: string): Timestamp {
    const { date, hour, minute = '0', second, half, zone: zoneName } = splitTime(text);
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour ?? 0);
    if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59) throw new InputError('is not a time of day');
    const { zone, frame } = this.parseZone(zoneName);
    const days = this.interpretations.map((orders) =>
      date === undefined ? [this.eventDay] : orders.flatMap((order) => this.parseDate(date)[order] || []),
    );
    if (days[0].length === 0) {
      const order =
        this.settings.dates && /^\d\d?[/-]\d/.test(`${date}`) ? `, read ${this.settings.dates}` : '';
      throw new InputError(`is not a real date and time such as 2031-03-14 15:09${order}`);
    }
    // A person who types 1:10 may mean the afternoon, and 00:10 with no date may come after 23:50.
    const mayBeAfternoon = !half && !zoneName && /^[1-7]$/.test(`${hour}`) && !(date && second);
    const shift = mayBeAfternoon ? 12 * HOUR_MS : date === undefined && hours < 6 ? DAY_MS : 0;
    const clock = hours * HOUR_MS + Number(minute) * MINUTE_MS;
    const seconds = Math.round(1000 * Number(second ?? 0));
    const width = hour === undefined ? DAY_MS - 1 : second === undefined ? MINUTE_MS - 1 : 0;
    const intervals = [0, shift].flatMap((delay) =>
      days.map((each): Interval => {
        const instants = each.flatMap((day) => this.resolveWallTime(day + clock + delay, zone));
        return [Math.min(...instants) + seconds, Math.max(...instants) + seconds + width];
      }),
    );

    const ambiguity = [
      new Set(days.flat()).size > 1 && 'may have the day or the month first: set dates in event.yaml',
      hour === undefined && 'has no time of day',
      mayBeAfternoon && 'may be in the morning or the afternoon: add AM or PM',
      shift === DAY_MS && 'may be after midnight: add its date',
      intervals[0][1] - intervals[0][0] > width &&
        'comes twice as the clocks go back: add its offset from UTC',
    ].find(Boolean);
    const instant = !ambiguity && (!frame || frame === NO_ZONE) ? intervals[0][0] : undefined;
    const isExact = instant !== undefined && date !== undefined;
    return {
      intervals,
      instant,
      text: isExact ? this.formatInstant(instant, second !== undefined) : text,
      ambiguity: ambiguity ? `${quoteText(text)} ${ambiguity}` : undefined,
      frame: date === undefined ? NO_DAY : frame,
    };
  }

  /** Midnight UTC of `date` under each order, or NaN where it is invalid. */
  private parseDate(date: string): Record<DateOrder, number> {
    return this.days.getOrInsertComputed(date, () => {
      const text = date.replace(/,|\.$|(?<=\d\.) (?=\d)/g, '').replaceAll('-', '/');
      const parseAs = (pattern: string): number =>
        DateTime.fromFormat(text, pattern, { zone: 'utc', locale: 'en-US' }).toMillis();
      if (/^\d\d?\/\d/.test(text))
        return { 'day-first': parseAs('d/M/yy'), 'month-first': parseAs('M/d/yy') };
      const format = /\d\d/.test(text) && DATE_FORMATS.find(parseAs);
      const day = format ? parseAs(format) : Number.NaN;
      return { 'day-first': day, 'month-first': day };
    });
  }

  /** The instants at which the local time in `zone` is `wallTime`. */
  private resolveWallTime(wallTime: number, zone: Zone): number[] {
    // The name of this machine's zone is slow to find.
    return this.instants.getOrInsertComputed(`${wallTime} ${zone === this.zone ? '' : zone.name}`, () => {
      const time = DateTime.fromMillis(wallTime, { zone: 'utc' }).setZone(zone, { keepLocalTime: true });
      if (time.toMillis() + MINUTE_MS * time.offset !== wallTime)
        throw new InputError('is skipped as the clocks go forward');
      return time.getPossibleOffsets().map((each) => each.toMillis());
    });
  }

  private parseZone(name?: string): { zone: Zone; frame?: ReferenceFrame } {
    if (!name) return { zone: this.zone, frame: this.settings.timezone ? undefined : NO_ZONE };
    const [, sign, hours, minutes = '0'] = OFFSET_PATTERN.exec(name) ?? [];
    if (sign)
      return { zone: FixedOffsetZone.instance(Number(`${sign}1`) * (60 * Number(hours) + Number(minutes))) };
    if (name.includes('/') && IANAZone.create(name).isValid) return { zone: IANAZone.create(name) };
    if (!/^([A-Z]{3,5}|z|utc|gmt)$/.test(name) && name !== 'Z')
      throw new InputError(`ends in ${quoteText(name)}, which is no zone`);
    let candidates = ZONE_OFFSETS[name.toUpperCase()] ?? [];
    if (candidates.length > 1 && this.settings.timezone) {
      const eventOffsets = [0, 6].map((month) => this.zone.offset(Date.UTC(2030, month)) / 60);
      candidates = candidates.filter((offset) => eventOffsets.includes(offset));
    }
    if (candidates.length === 1) return { zone: FixedOffsetZone.instance(60 * candidates[0]) };
    const ambiguity = `it is not known which zone ${name} is: write its offset, such as GMT+1`;
    return { zone: this.zone, frame: { ambiguity, marginMs: MAX_ZONE_GAP_MS } };
  }
}

export function createUnknownTime(ambiguity: string): Timestamp {
  return { intervals: [[-Infinity, Infinity]], text: 'unclear', ambiguity };
}
