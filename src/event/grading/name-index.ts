import { distance } from 'fastest-levenshtein';
import { toNameKey } from './names.js';

/** Maps names to values by `toNameKey`. Of two names with the same key, the later takes precedence. */
export class NameIndex<T> {
  private readonly byKey: Map<string, { name: string; value: T }>;
  private readonly sortedKeys: string[];
  /** English has the collation that Unicode gives by default. At this strength `Straße` is `STRASSE`. */
  private readonly compare = new Intl.Collator('en', { sensitivity: 'base' }).compare;

  constructor(names: readonly (readonly [name: string, value: T])[]) {
    this.byKey = new Map(names.map(([name, value]) => [toNameKey(name), { name, value }]));
    this.sortedKeys = [...this.byKey.keys()].sort(this.compare);
  }

  /** The value for `key`, or else the values of all keys that differ from it only in accents. */
  find(key: string): T[] {
    const { byKey, sortedKeys, compare } = this;
    let keys = [key];
    if (!byKey.has(key)) {
      let [low, high] = [0, sortedKeys.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (compare(sortedKeys[middle], key) < 0) low = middle + 1;
        else high = middle;
      }
      while (high < sortedKeys.length && compare(sortedKeys[high], key) === 0) high++;
      keys = sortedKeys.slice(low, high);
    }
    return [...new Set(keys.flatMap((match) => byKey.get(match)?.value ?? []))];
  }

  /** The name nearest to `key` by edit distance, among those within a few edits and sub- or superstrings. */
  findNearest(key: string): string | undefined {
    let best: { name?: string; edits: number } = { edits: Infinity };
    for (const [candidate, { name }] of this.byKey) {
      const edits = distance(key, candidate);
      const minLength = Math.min(key.length, candidate.length);
      const isNear =
        edits <= minLength / 2 || (minLength > 3 && (key.includes(candidate) || candidate.includes(key)));
      if (isNear && edits < best.edits) best = { name, edits };
    }
    return best.name;
  }
}
