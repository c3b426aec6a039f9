// The YAML files that an organiser edits. Every value is read as text, so that a team called 007 or No keeps its name.
import type { Document, Node, YAMLMap } from 'yaml';
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { InputError, quoteText } from './input-error.js';
import { normalizeNewlines } from './lines.js';

/** Parses `text` into a document and its `root` value. Throws InputError for bad YAML or a later `version`. */
export function readYaml(text: string, version: number): { document: Document; root: YamlValue } {
  const body = normalizeNewlines(text);
  const lineCounter = new LineCounter();
  const document = parseDocument(body, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const throwAt = (reason: string, offset: number): never => {
    throw new InputError(reason, lineCounter.linePos(offset).line);
  };
  if (body.includes('\uFFFD'))
    throwAt('this is not UTF-8 text: save the file as UTF-8', body.indexOf('\uFFFD'));
  for (const { message, pos } of document.errors) throwAt(`this is not YAML: ${message}`, pos[0]);

  const root = new YamlValue('the file', document.contents, lineCounter);
  const fileVersion = root.getField('version');
  if (fileVersion.readInteger(Infinity, version) > version)
    fileVersion.throwError('is newer than this Zoe can read');
  return { document, root };
}

/** A YAML node, with the label and line number for its error messages. */
export class YamlValue {
  constructor(
    private readonly label: string,
    private readonly node: unknown,
    private readonly lineCounter: LineCounter,
    private readonly locationNode = node,
  ) {}

  get line(): number | undefined {
    const offset = (this.locationNode as Node | null)?.range?.[0];
    return offset === undefined ? undefined : this.lineCounter.linePos(offset).line;
  }

  throwError(reason: string): never {
    throw new InputError(`${this.label} ${reason}`, this.line);
  }

  has(key: string): boolean {
    return isMap(this.node) && this.node.has(key);
  }

  getField(key: string): YamlValue {
    const node = this.getMap().get(key, true);
    return new YamlValue(key, node, this.lineCounter, node ?? this.locationNode);
  }

  checkKeys(keys: readonly string[]): void {
    for (const { key } of this.getMap().items)
      if (!keys.includes(String(key)))
        new YamlValue(quoteText(String(key)), key, this.lineCounter).throwError(
          `is not one of the settings here: ${keys.join(', ')}`,
        );
  }

  readList(maxLength: number): YamlValue[] {
    const { length } = isSeq(this.node) ? this.node.items : [];
    if (length === 0 || length > maxLength)
      this.throwError(`must list from 1 to ${maxLength}, each on a line that starts with "- "`);
    return this.readItems();
  }

  /** Reads a list. A missing value is an empty list, and a single value is a list of one. */
  readItems(): YamlValue[] {
    const { label, node, lineCounter } = this;
    if (isSeq(node))
      return node.items.map((item, i) => new YamlValue(`entry ${i + 1} of ${label}`, item, lineCounter));
    return isMap(node) || this.readScalar() ? [this] : [];
  }

  /** Reads free text, rejecting what YAML would truncate: the `!Bang` of `!Bang Gang`, or the `#1` of `Foxes #1`. */
  readText(fallback?: string): string {
    if (isScalar(this.node)) {
      const { tag, anchor, type, comment = '', value } = this.node;
      if (anchor || (tag && !tag.endsWith(':str')))
        this.throwError(
          `starts with ${anchor ? '&' : '!'}, which YAML takes for a mark: put quotes round it`,
        );
      if (type === 'PLAIN' && /^([^\s#]| \d+$)/.test(comment ?? ''))
        this.throwError(
          `would lose its end as a comment: put quotes round ${quoteText(`${value} #${comment}`.trim())}`,
        );
    }
    return this.readScalar() || (fallback ?? this.throwError('is missing'));
  }

  /** Returns undefined for a missing value. An InputError from `parse` gets this value's label and line. */
  readOptional<T>(parse: (text: string) => T): T | undefined {
    const text = this.readText('');
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${this.label}: ${error.reason}`, this.line);
    }
  }

  readInteger(max: number, fallback: number): number {
    const text = this.readScalar() || `${fallback}`;
    if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
    return this.throwError(`must be a whole number from 1 to ${max}, not ${quoteText(text)}`);
  }

  readChoice<T extends string>(choices: readonly T[]): T | undefined {
    const text = this.readScalar();
    const choice = choices.find((candidate) => candidate === text.toLowerCase());
    return text && !choice
      ? this.throwError(`must be one of ${choices.join(', ')}, not ${quoteText(text)}`)
      : choice;
  }

  readBoolean(fallback: boolean): boolean {
    return ['true', 'yes'].includes(this.readChoice(['true', 'false', 'yes', 'no']) ?? `${fallback}`);
  }

  readScalar(): string {
    if (this.node && !isScalar(this.node)) this.throwError('must be text: put quotes round it');
    return isScalar(this.node) ? String(this.node.value ?? '').trim() : '';
  }

  private getMap(): YAMLMap {
    return isMap(this.node) ? this.node : this.throwError('must be lines such as "name: value"');
  }
}
