// Graphviz's DOT, read by its own grammar and rules of scope. A service test compares the two readers.
import { InputError, quoteText } from '../../common/input-error.js';
import { createSyntaxError, type Token, tokenizeDot } from './dot-tokens.js';
import type { GraphBuilder, Measures } from './graph-builder.js';

const MAX_DEPTH = 100;

/** Edges with the same ends and the same `key` are one edge. */
type Attributes = Measures & { key?: string };

/** The graph or a subgraph. One with a name can be opened again, and keeps what it had. */
class Scope {
  readonly vertices = new Set<string>();
  readonly subgraphs = new Map<string, Scope>();
  readonly ownDefaults: Measures = {};
  readonly depth: number;

  constructor(readonly parent?: Scope) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  get defaults(): Measures {
    return { ...this.parent?.defaults, ...this.ownDefaults };
  }
}

export function readDot(text: string, builder: GraphBuilder): void {
  new DotParser(tokenizeDot(text), builder).parseGraph();
}

class DotParser {
  private token: Token;
  private isStrict = false;
  /** The edges that a later statement can name again. */
  private readonly edgesById = new Map<string, Attributes>();

  constructor(
    private readonly tokens: Iterator<Token, never>,
    private readonly builder: GraphBuilder,
  ) {
    this.token = tokens.next().value;
  }

  parseGraph(): void {
    this.isStrict = this.acceptToken('strict');
    if (this.isAtToken('digraph'))
      throw new InputError('edges have no direction: write "graph" and "--"', this.token.line);
    this.expectToken('graph');
    if (!this.isAtToken('{')) this.parseId();
    this.parseBody(new Scope());
    this.acceptToken(';');
    if (!this.isAtToken('end')) throw this.createTokenError('the file to end after one graph');
  }

  private parseBody(scope: Scope): void {
    if (scope.depth > MAX_DEPTH)
      throw createSyntaxError(`subgraphs nest over ${MAX_DEPTH} deep`, this.token.line);
    this.expectToken('{');
    while (!this.acceptToken('}')) {
      this.parseStatement(scope);
      this.acceptToken(';');
    }
  }

  private parseStatement(scope: Scope): void {
    const { kind, line } = this.token;
    if (this.acceptToken('edge') || this.acceptToken('node') || this.acceptToken('graph')) {
      if (!this.isAtToken('[')) throw this.createTokenError('"["');
      const { key, ...measures } = this.parseAttributes();
      if (kind === 'edge') Object.assign(scope.ownDefaults, measures);
      return;
    }
    const first = this.isAtToken('name') || this.isAtToken('string') ? this.parseId() : undefined;
    if (first !== undefined && this.acceptToken('=')) {
      this.parseId();
      return;
    }
    const ends = [this.parseEndpoint(scope, first)];
    while (this.acceptToken('--')) ends.push(this.parseEndpoint(scope));
    const explicit = this.parseAttributes();
    for (let i = 1; i < ends.length; i++)
      for (const from of ends[i - 1]) for (const to of ends[i]) this.addEdge(from, to, line, scope, explicit);
  }

  private addEdge(from: string, to: string, line: number, scope: Scope, explicit: Attributes): void {
    const { isStrict, edgesById } = this;
    const hasId = isStrict || explicit.key !== undefined;
    const id = hasId && JSON.stringify([[from, to].sort(), isStrict || explicit.key]);
    const existing = id && edgesById.get(id);
    if (!existing) {
      const attributes = { ...scope.defaults, ...explicit };
      this.builder.addEdge(from, to, line, attributes);
      if (id) edgesById.set(id, attributes);
    } else if (explicit.key === undefined || explicit.key === existing.key) Object.assign(existing, explicit);
  }

  /** The vertices at one end of an edge: a subgraph's, or a list of them, whose first may have been read. */
  private parseEndpoint(scope: Scope, first?: string): Iterable<string> {
    if (first === undefined && (this.acceptToken('subgraph') || this.isAtToken('{'))) {
      const name = this.isAtToken('{') ? null : this.parseId();
      const subgraph = (name !== null && scope.subgraphs.get(name)) || new Scope(scope);
      if (name !== null) scope.subgraphs.set(name, subgraph);
      this.parseBody(subgraph);
      return subgraph.vertices;
    }
    const vertices = [this.parseVertex(scope, first)];
    while (this.acceptToken(',')) vertices.push(this.parseVertex(scope));
    return vertices;
  }

  private parseVertex(scope: Scope, name = this.parseId()): string {
    for (let owner: Scope | undefined = scope; owner && !owner.vertices.has(name); owner = owner.parent) {
      owner.vertices.add(name);
      if (!owner.parent) this.builder.addVertex(name, this.token.line);
    }
    // A port and a compass point only say where the edge is drawn.
    for (let parts = 0; parts < 2 && this.acceptToken(':'); parts++) this.parseId();
    return name;
  }

  private parseAttributes(): Attributes {
    const attributes: Attributes = {};
    while (this.acceptToken('[')) {
      while (!this.acceptToken(']')) {
        const name = this.parseId();
        this.expectToken('=');
        const value = this.parseId();
        // An empty value resets a default.
        if (name === 'len' || name === 'length') attributes.length = value || undefined;
        if (name === 'weight') attributes.weight = value || undefined;
        if (name === 'key') attributes.key = value;
        if (!this.acceptToken(',')) this.acceptToken(';');
      }
    }
    return attributes;
  }

  private parseId(): string {
    let { text } = this.token;
    if (this.acceptToken('name')) return text;
    this.expectToken('string', 'a name');
    while (this.acceptToken('+')) text += this.expectToken('string', 'a quoted string');
    return text;
  }

  private isAtToken(kind: string): boolean {
    return this.token.kind === kind;
  }

  private acceptToken(kind: string): boolean {
    if (!this.isAtToken(kind)) return false;
    this.token = this.tokens.next().value;
    return true;
  }

  private expectToken(kind: string, expected = `"${kind}"`): string {
    const { text } = this.token;
    if (this.acceptToken(kind)) return text;
    throw this.createTokenError(expected);
  }

  private createTokenError(expected: string): InputError {
    const { kind, text, line } = this.token;
    const actual = kind === 'end' ? 'the end of the file' : quoteText(text);
    return createSyntaxError(`expected ${expected}, found ${actual}`, line);
  }
}
