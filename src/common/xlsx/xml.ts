import { decode, Parser } from 'saxen';
import { InputError } from '../input-error.js';

export interface XmlElement {
  /** Without its namespace prefix. */
  readonly name: string;
  readonly attributes: Record<string, string | undefined>;
  readonly children: XmlElement[];
  text: string;
}

export type ElementHandler = (element: XmlElement, parent: XmlElement) => void;

const MAX_RETAINED_ELEMENTS = 1_000_000;

/** Returns the root element. Elements named in `handlers` go to their handler and are dropped, to bound memory. */
export function parseXml(bytes: Uint8Array, handlers = new Map<string, ElementHandler>()): XmlElement {
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const [stack, countStack] = [[document], [0]];
  let retainedCount = 0;
  const addText = (text: string): void => {
    stack[stack.length - 1].text += text;
  };
  const parser = new Parser();
  parser.on('text', (text) => addText(decodeEntities(text)));
  parser.on('cdata', addText);
  parser.on('openTag', (name, readAttributes) => {
    if (retainedCount === MAX_RETAINED_ELEMENTS)
      throw new InputError('the workbook is too large: it has too much formatting');
    const attributes = readAttributes();
    for (const key in attributes) attributes[key] = decodeEntities(attributes[key]);
    countStack.push(retainedCount++);
    stack.push({ name: name.slice(name.indexOf(':') + 1), attributes, children: [], text: '' });
  });
  parser.on('closeTag', () => {
    const [element, previousCount] = [stack.pop() as XmlElement, countStack.pop() as number];
    const [parent, handler] = [stack[stack.length - 1], handlers.get(element.name)];
    if (handler) {
      handler(element, parent);
      retainedCount = previousCount;
    } else parent.children.push(element);
  });
  parser.parse(new TextDecoder().decode(bytes));
  return document.children[0];
}

/** saxen would cut a reference such as `&#129417;` to 16 bits. */
function decodeEntities(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&#?\w+;/g, (entity) =>
    entity[1] === '#' ? String.fromCodePoint(Number(`0${entity.slice(2, -1)}`)) : decode(entity),
  );
}

/** The first element at the end of a path of names. */
export function findChild(root: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((element, childName) => element?.children.find(({ name }) => name === childName), root);
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}
