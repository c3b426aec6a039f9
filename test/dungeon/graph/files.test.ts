import { describe, expect, test } from 'vitest';
import { InputError, parseEdges } from 'zoe';

describe('a graph file', () => {
  test.each([
    ['plain', 'a b\nb c\n'],
    ['with comments and blank lines', '# two edges\n\n  a   b # the "first\n\nb\tc'],
    ['from Windows', '\uFEFFa b\r\nb c\r\n'],
    ['with commas', 'a, b\nb,c\n'],
    ['from a spreadsheet', 'sep=;\n"# two; edges";;\n"a";"b";\n;;\nb;c;\n'],
    ['with tabs', 'a\tb\nb\t\tc\n'],
    ['with quotes after spaces', '"a", "b"\n"b", c # last\n'],
    [
      'as DOT',
      '// two\nstrict Graph "G" {\r\n node [shape=box]; a -- b:n\n subgraph s { "b" -- {c} } b -- a }',
    ],
    ['with bars', 'a | b\nb | c\n'],
    ['with dashes', 'a -- b;\nb - c\n'],
    ['from NetworkX', "a b {}\nb c {'colour': 'red'}\n"],
  ])('reads the same %s', (_, text) => {
    expect(parseEdges(text)).toEqual({ edges: ['ab', 'bc'].map((edge) => [...edge]), warnings: [] });
  });

  test.each([
    ['Source;Target;\na;b\nb;c\n', 'Source;Target'],
    ['from to\na b\nb c\n', 'from to'],
    ['The square\np tw 3 2\n1 2\n2 3\n', 'The square'],
  ])('skips a title, and says so (%#)', (text, title) => {
    const { edges, warnings } = parseEdges(text);
    expect([edges.length, warnings]).toEqual([2, [`line 1: skipped "${title}" as a title`]]);
  });

  test.each([
    'u,v\na,b\nb,c\n',
    'u v\na b\nb c\n',
    '"V1","V2"\n"a","b"\n"b","c"\n',
    'Room1 Room2\na b\nb c\n',
    'Petersen graph\n0 1\n1 2\n',
    'Graph 1\n0 1\n1 2\n',
    '0,1\na,b\nb,c\n',
    'v1,v2\nv3,v4\nv4,v5\n',
    '3 2\n1 2\n2 3\n',
    'from,to\na,b\nfrom,to\n',
  ])('asks whether the first row of %j is a header', (text) => {
    expect(() => parseEdges(text)).toThrow(/^line 1: .* may be an edge or .*--header.*--no-header/);
    const [skipped, read] = [true, false].map((header) => parseEdges(text, { header }));
    expect([skipped.edges.length, read.edges.length]).toEqual([2, 3]);
    expect([...skipped.warnings, ...read.warnings]).toEqual([]);
  });

  test.each(['Map of the cellar\na b\nb c\n', 'My cellar,,\nu,v\na,b\n'])(
    'refuses the title of %j',
    (text) => {
      for (const header of [undefined, true])
        expect(() => parseEdges(text, { header })).toThrow(/^line 1: .*start (it )?with #/);
    },
  );

  test.each([
    ['a list in two parts', 'a b\nc d\n', 'ab cd'],
    ['numbers in two parts', '0,1\n2,3\n', '01 23'],
    ['DOT with a brace on its own line', 'graph G {\n subgraph s\n {\n a -- b\n b -- c }\n}', 'ab bc'],
    ['DOT with a subgraph as an end', 'graph { h -- subgraph { a b c } }', 'ha hb hc'],
    ['DOT with a list as an end', 'graph G // mine\n{ a, b -- c }', 'ac bc'],
    ['DOT with joined strings', 'graph { "a" + "b" -- c; subgraph { ab -- d }; }', 'abc abd'],
    ['PACE', 'c a triangle\np tw 4 3\n1 2\nc and a vertex apart\n1 3\n2 3\n', '12 13 23 44'],
    ['DIMACS', '\uFEFFc a triangle\r\nP EDGE 4 3\r\nn 1 5\r\ne 1 2\r\n\r\ne\t1 03\r\ne 2 3', '12 13 23 44'],
    ['DOT', 'graph g {1;2;3;4;1 -- {2 3};2 -- 3;}', '12 13 23 44'],
    ['DOT with names that are equal as numbers', 'graph { 1.1 -- 1.10 }', '1.11.10'],
    // The example in nauty's description of the format.
    ['graph6', 'DQc\n', '02 13 04 34'],
    ['graph6 with its header', '\n>>graph6<<Cw\r\n\r\n', '01 02 12 33'],
  ])('is read as %s', (_, text, pairs) => {
    const { edges, warnings } = parseEdges(text);
    expect([edges.map((edge) => edge.join('')).join(' '), warnings]).toEqual([pairs, []]);
  });

  test('is read as graph6 past 62 vertices', () => {
    const { edges } = parseEdges(`~?@?${'~'.repeat((64 * 63) / 12)}`);
    expect([edges.length, edges.at(-1)]).toEqual([2016, ['62', '63']]);
  });

  test.each([
    ['Great Hall,Crypt', ['Great Hall', 'Crypt']],
    ['"Great Hall" "Cell #2"', ['Great Hall', 'Cell #2']],
    ['0,0 0,1', ['0,0', '0,1']],
    ['(0,-1) (0,0)', ['(0,-1)', '(0,0)']],
    ['(0, 0) (1, 0) {}', ['(0, 0)', '(1, 0)']],
    ["((0, 1), 'a'),(2, 3),{'colour': '#fff'}", ["((0, 1), 'a')", '(2, 3)']],
    ['north-east __proto__', ['north-east', '__proto__']],
    ['cafe\u0301 01', ['caf\u00e9', '01']],
    ['source sink', ['source', 'sink']],
  ])('keeps the names in %s', (text, edge) => {
    expect(parseEdges(text).edges).toEqual([edge]);
  });

  test.each([
    ['a b\nc\n', /^line 2: .*two names, found 1/],
    ['a,b\nb,c\nc,\n', /^line 3: .*two names, found 1/],
    ['a b\n\nb c d\n', /^line 3: .*two names, found 3/],
    ['a,b,2.5\n', /^line 1: .*lengths needs a row of titles/],
    ['a,b\nb,,c\n', /^line 2: .*a name is missing/],
    ['feet,to,from\n5,a,b\n', /^line 1: .*in that order/],
    ['a -> b\n', /^line 1: .*no direction/],
    ['a b\nb --\n', /^line 2: .*a name is missing/],
    ['a b\nb, a\n', /^line 2: .*separator/],
    ['Map of the a\na b\n', /^line 1: .*a title must start with #/],
    ['a b\n"b c\n', /^line 2: .*not closed/],
    ['a \x1b[31mb\n', /^line 1: .*control character/],
    ['caf\uFFFD b\n', /^line 1: .*not UTF-8/],
    [`a ${'b'.repeat(201)}`, /^line 1: .*more than 200 characters/],
    ['a b '.repeat(1000), /^line 1: .*too long/],
    ['(1, 2)\n(2, 3)\n', /^line 1: .*two names, found 1/],
    ['(1 2\n', /^line 1: .*brackets/],
    ['a;b;3,5\nb;c;1,5\n', /^line 1: .*found 3/],
    ['Great Hall,Crypt,40\n', /^line 1: .*lengths needs a row of titles/],
    ['a: b\nb: c\n', /^line 1: .*ends with a separator/],
    ['hall,Room #1\nhall,Room #2\n', /^line 1: this # may be part of a name/],
    ['hall,crypt\nhall,Room #A\n', /^line 2: this # may be part of a name/],
    ['hall Room#1\n', /^line 1: this # may be part of a name/],
    ['p tw 3 3\n1 2\n2 3\n', /^line 1: .*promises 3 edges, and the file lists 2/],
    ['p edge 3 1\ne 0 1\n', /^line 2: the vertices are 1 to 3, not 0/],
    ['p edge 3 1\ne 1\n', /^line 2: "e 1" is not an edge/],
    ['p sp 2 1\na 1 2 1\n', /^line 1: .*not an undirected graph/],
    ['p tw 99999999999 0\n', /^line 1: .*more than 1000000 vertices/],
    ['\ndigraph { a -> b }', /^line 2: edges have no direction/],
    ['graph {\n a -- \n}', /^line 3: this DOT cannot be read/],
    [`graph ${'{'.repeat(50_000)}`, /this DOT cannot be read/],
    ['graph { 1st -- 2nd }', /"1st" needs quotation marks/],
    ['graph { a }\ngraph { b }', /^line 2: .*after one graph/],
    ['My map\ngraph { a -- b }', /^line 1: this DOT cannot be read/],
    ['DQc\nDQc\n', /more than one graph6/],
    ['>>graph6<<DQ\n', /cut short/],
    [':Fa@x^\n', /sparse6/],
    ['source,target\n', /no edges/],
    ['# nothing\n', /no edges/],
  ])('refuses malformed text %#, and names the cause', (text, message) => {
    expect(() => parseEdges(text)).toThrow(InputError);
    expect(() => parseEdges(text)).toThrow(message);
  });

  test('keeps names that look alike apart, with a warning', () => {
    const { edges, warnings } = parseEdges('hall crypt\nHall well\nwell crypt\n');
    expect([edges.length, warnings]).toEqual([3, [expect.stringMatching(/look alike/)]]);
  });
});
