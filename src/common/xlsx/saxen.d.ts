// The parts of saxen that Zoe uses. It has no types of its own.
declare module 'saxen' {
  /** Replaces XML's entities and character references. */
  export function decode(text: string): string;

  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (text: string) => void): this;
    /** Throws if the text is not well formed. */
    parse(xml: string): void;
  }
}
