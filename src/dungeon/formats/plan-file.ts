import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { InputError, quoteText } from '../../common/input-error.js';
import type { WarningHandler } from '../../common/lines.js';
import { type LineFinder, type Plan, readFields, readPlan, toPlainPlan } from '../model/plan.js';
import { isTeamPlan, readTeamPlan, type TeamPlan, toPlainTeamPlan } from '../model/team-plan.js';

/** Parses one cop's plan from JSON `text`, or the output of `zoe dungeon solve --json`. Throws InputError. */
export function parsePlan(text: string): Plan {
  return readJson(text, (value, findLine) => toPlainPlan(readPlan(value, findLine)));
}

/** Parses a plan with a list of `cops` from JSON `text`, as `parsePlan` does for one cop. */
export function parseTeamPlan(text: string): TeamPlan {
  return readJson(text, (value, findLine) => toPlainTeamPlan(readTeamPlan(value, findLine)));
}

/** @internal */
export function parseAnyPlan(text: string, warn?: WarningHandler): Plan | TeamPlan {
  return readJson(text, (value, findLine) => {
    const fields = readFields('a plan or dungeon', value, findLine);
    if (isTeamPlan(fields)) return toPlainTeamPlan(readTeamPlan(value, findLine));
    if ('cops' in fields)
      warn?.('"cops" is ignored, as "waypoints" makes this a plan for one cop', findLine('cops') ?? 1);
    return toPlainPlan(readPlan(value, findLine));
  });
}

/** A decimal keeps every digit that was written, which JSON.parse would round away. */
function readJson<T>(text: string, readValue: (value: unknown, findLine: LineFinder) => T): T {
  const source = text.replace(/^\uFEFF/, '');
  if (source.includes('\0')) throw new InputError('this is a binary or UTF-16 file, not UTF-8 text', 1);
  const toLine = (offset: number): number => source.slice(0, offset).split(/\r*\n|\r/, 1 << 24).length;

  const toValue = ({ type, offset, length, value, children = [] }: Node): unknown => {
    if (type === 'number') return source.slice(offset, offset + length);
    if (type === 'array') return children.map(toValue);
    if (type !== 'object') return value;
    const fields: Record<string, unknown> = Object.create(null);
    for (const { children: [key, item] = [] } of children) {
      if (key.value in fields)
        throw new InputError(`${quoteText(key.value)} is given twice`, toLine(key.offset));
      fields[key.value] = toValue(item);
    }
    return fields;
  };

  try {
    const errors: ParseError[] = [];
    const tree = parseTree(source, errors, { allowTrailingComma: true });
    if (!tree || errors.length > 0) {
      const [{ error, offset }] = errors;
      const cause = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
      throw new InputError(`this is not valid JSON: ${cause.toLowerCase()}`, toLine(offset));
    }
    const root = findNodeAtLocation(tree, ['plan']) ?? tree;
    if (root.type === 'null') throw new InputError('there is no plan here, only null', toLine(root.offset));
    // A field that is missing is reported where its parent starts.
    const findLine = (...path: (string | number)[]): number => {
      const node = findNodeAtLocation(root, [...path]);
      return node ? toLine(node.offset) : findLine(...path.slice(0, -1));
    };
    return readValue(toValue(root), findLine);
  } catch (error) {
    throw error instanceof RangeError ? new InputError('the JSON is nested too deeply') : error;
  }
}

/** @internal A plan as JSON, with a line for each corridor, cop and waypoint. */
export function formatPlan(plan: Plan | TeamPlan): string {
  const formatValue = (value: unknown, indent: string): string => {
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    if (!Array.isArray(value))
      return `{${Object.entries(value).map(([key, field]) => `"${key}":${formatValue(field, indent)}`)}}`;
    if (typeof value[0] !== 'object') return JSON.stringify(value);
    return `[${value.map((item) => `\n${indent}  ${formatValue(item, `${indent}  `)}`)}\n${indent}]`;
  };
  return `${formatValue(plan, '')}\n`;
}
