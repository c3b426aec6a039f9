// Who wins, from the text of the settings and the sheets. The commands' tests cover the files around this.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMaze } from 'zoe';
import { parseDelimited } from '../../../src/common/delimited.js';
import { ArrivalLog } from '../../../src/event/grading/arrivals.js';
import { Grader } from '../../../src/event/grading/grader.js';
import { readSheet } from '../../../src/event/grading/sheet.js';
import { rankTeams } from '../../../src/event/grading/standings.js';
import { formatSettings, parseSettings } from '../../../src/event/settings.js';

const SETTINGS_HEADER = `title: Day
id: test
mazes: [{ name: Warm-up, file: a, scored: false }, { name: Four, file: b }, { name: Semi Final, file: c }, { name: Final, file: d }]
`;
const TEAMS =
  'teams: [Foxes, Owls, Owls 2, Straße, Équipe Zéro, Côte, Coté, { name: Otters, also: [Loutres] }]\n';

/** M1 wins every maze. `files` has sheets, and the typed card M1 under any other name. */
function gradeFiles(files: string | Record<string, string>, extraSettings = '') {
  const settings = parseSettings(SETTINGS_HEADER + TEAMS + extraSettings);
  const event = { ...settings, mazes: settings.mazes.map((maze) => ({ ...maze, maze: parseMaze('>.G') })) };
  const parsedFiles = Object.entries(typeof files === 'string' ? { 'f.csv': files } : files).map(
    ([name, text]) => ({
      name,
      attempts: text ? readSheet(name, parseDelimited(text), () => {}) : [{ file: name, card: ['M1'] }],
    }),
  );
  const grading = new Grader(event, []).gradeFiles(parsedFiles, new ArrivalLog());
  const { standings, ambiguities } = rankTeams(event, grading);
  return {
    standings,
    ranks: standings.flatMap(({ rank, team, solved }) => (solved > 0 ? `${rank} ${team}` : [])).join(', '),
    cards: grading.entries.map((entry) => entry.problem ?? `${entry.team}/${entry.maze}`),
    problems: [...grading.problems, ...ambiguities].join('\n'),
    notices: grading.notices.join('\n'),
  };
}

const gradeTimes = (owlsTime: string, foxesTime: string, extraSettings = '', heading = 'Time') =>
  gradeFiles(
    `${heading};Team;Maze;Card\n${foxesTime};Foxes;Four;M1\n${owlsTime};Owls;Four;M1`,
    extraSettings,
  );
const OWLS_WIN = { ranks: '1 Owls, 2 Foxes', problems: '' };
const CHICAGO = 'timezone: America/Chicago';

describe('a tie', () => {
  test.each([
    ['2031-03-14T10:00:00+02:00', '2031-03-14T09:00:00Z'],
    ['2031-03-14T09:00:00.2Z', '2031-03-14T09:00:00.7Z'],
    ['2031/03/14 11:59:00 AM GMT+1', '2031/03/14 12:01:00 PM GMT+1'],
    ['2031/03/14 12:30:00\u202FAM GMT+5:30', '2031/03/13 7:01:00 PM GMT'],
    ['2031/03/14 11:09:26 a. m. GMT-5', '2031/03/14 4:09:26 p. m. GMT-5'],
    ['2031/03/14 3:00:00 PM CET', '2031/03/14 2:30:00 PM GMT'],
    ['2031/11/02 1:50:00 AM EDT', '2031/11/02 1:10:00 AM EST'],
    ['2031/11/02 1:50:00 AM CDT', '2031/11/02 1:10:00 AM CST', CHICAGO],
    ['2031-03-14 10:00 XYZ', '2031-03-14 11:00 XYZ'],
    ['2031-03-14 14:00Z', '2031-03-14 09:30', CHICAGO],
    ['2031-03-14 10:00 Asia/Tokyo', '2031-03-14 09:00 UTC'],
    ['3/31/2031 23:00:00', '4/1/2031 1:00:00'],
    ['31/03/2031 23:00', '01/04/2031 01:00'],
    ['3/4/31 10:00', '3/4/31 11:00'],
    ['4/3/2031 10:00', '3/4/2031 10:00', 'dates: day-first'],
    ['3/4/2031 10:00', '4/3/2031 10:00', 'dates: month-first'],
    ['9.3.2031 9:05', '9. 3. 2031 10.05.00'],
    ['Fri, 14 Mar 2031 15:09:26 +0100', 'March 14, 2031 at 3:09 PM UTC'],
    ['Fri Mar 14 2031 15:09:26 GMT+0100 (Central European Time)', '14-Mar-2031 15:00 GMT'],
    ['2031-03-13', '2031-03-14 09:05'],
    ['9:59', '10:00'],
    ['9:05', '16:00'],
    ['1:10', '4:00'],
    ['12:50 pm', '1:10 pm'],
    ['10:00', ''],
  ])('goes to %s over %j', (early, late, settings?) => {
    expect(gradeTimes(early, late, settings)).toMatchObject(OWLS_WIN);
  });

  test.each([
    ['12:50', '1:10', /morning or the afternoon/],
    ['2031-03-14 12:50', '2031-03-14 1:10', /morning or the afternoon/],
    ['23:50', '00:10', /after midnight/],
    ['2031-03-14 09:05', '2031-03-14', /no time of day/],
    ['2031-03-14', '2031-03-14', /no time of day/],
    ['2031-03-04 10:00', '2031-02-31 10:00', /"2031-02-31 10:00" is not a real date/],
    ['10:00', '13:00 PM', /not a time of day/],
    ['noon', 'noon', /not a real date/],
    ['10:00', '10:00:30', /in one minute/],
    ['10:00', '2031-03-14 11:00', /only some times have a date/],
    ['4/3/2031 10:00', '3/4/2031 10:00', /set dates/],
    ['3/4/2031 10:00', '14/3/2031 10:00', /read month-first/, 'dates: month-first'],
    ['2031-03-14 10:00Z', '2031-03-14 11:00', /set timezone/],
    ['2031-03-14 10:00 IST', '2031-03-14 11:00Z', /which zone IST/],
    ['2031-11-02 01:50', '2031-11-02 01:10', /comes twice/, CHICAGO],
    ['2031-03-09 01:00', '2031-03-09 02:30', /skipped as the clocks go forward/, CHICAGO],
  ])('is shared between %s and %s', (firstTime, secondTime, cause, settings?) => {
    expect(gradeTimes(firstTime, secondTime, settings)).toMatchObject({
      ranks: '1 Foxes, 1 Owls',
      problems: expect.stringMatching(cause),
    });
  });

  test('is shared with no error at the same time, or with none', () => {
    for (const time of ['10:00', '2031-03-14 10:00:00', ''])
      expect(gradeTimes(time, time)).toMatchObject({ ranks: '1 Foxes, 1 Owls', problems: '' });
  });

  test('reads a Date column, and a translated heading', () => {
    expect(gradeTimes('2031-03-14;16:00', '2031-03-15;09:00', '', 'Date;Time')).toMatchObject(OWLS_WIN);
    expect(gradeTimes('14/03/2031 15:00:00', '14/03/2031 16:00:00', '', 'Horodateur')).toMatchObject(
      OWLS_WIN,
    );
    expect(gradeTimes('15:00', '16:00', '', 'Aikaleima').problems).toMatch(
      /share a rank.*"Aikaleima" holds times/,
    );
  });

  test('is unaffected by an ambiguity that cannot change the order', () => {
    const rows = ['9:00,Owls,Four,M1', 'soon,Owls,Four,M1 M1', '10:00,Foxes,Four,M1', 'soon,Otters,Final,M1'];
    expect(gradeFiles(['Time,Team,Maze,Card', ...rows].join('\n'))).toMatchObject({
      ranks: '1 Otters, 2 Owls, 3 Foxes',
      problems: '',
      notices: expect.stringMatching(/row 3: the time is unknown/),
    });
  });

  test('never goes to the later team, however much of their times is left out', async () => {
    const formatTimestamp = (epochMs: number, style: number) => {
      const iso = new Date(epochMs).toISOString();
      const [day, time24] = [iso.slice(0, 10), iso.slice(11, 16)];
      const [year, month, date] = day.split('-');
      const time12 = `${((Number(time24.slice(0, 2)) + 11) % 12) + 1}${time24.slice(2)}`;
      return [
        iso,
        day,
        `${day} ${time24}`,
        `${date}/${month}/${year} ${time24}`,
        time24,
        time12,
        `${day} ${time12}`,
      ][style];
    };
    // From 8:00 to 20:00 on 3 April, which is within what a 12-hour clock is taken to cover.
    const entry = fc.record({ minute: fc.nat(719), style: fc.nat(6) });
    await fc.assert(
      fc.property(fc.array(entry, { minLength: 3, maxLength: 3 }), (entries) => {
        const teams = ['Foxes', 'Owls', 'Otters'];
        const rows = entries.map(
          ({ minute, style }, i) =>
            `${formatTimestamp(Date.UTC(2031, 3, 3, 8, minute), style)},${teams[i]},Four,M1`,
        );
        const { standings } = gradeFiles(['Time,Team,Maze,Card', ...rows].join('\n'), 'timezone: UTC');
        const ranks = teams.map((name) => standings.find(({ team }) => team === name).rank);
        for (const [i, a] of entries.entries())
          for (const [j, b] of entries.entries())
            if (ranks[i] < ranks[j]) expect(a.minute).toBeLessThan(b.minute);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

test('with as many mazes solved the later maze wins, then the slots, and a maze that is not scored adds nothing', () => {
  const rows = [
    'Foxes,Four,M1',
    'Foxes,Warm-up,M1',
    'Owls,Final,M1 M1 M1',
    'Otters,Final,M1 M1',
    'Straße,Warm-up,M1',
  ];
  const { ranks, standings } = gradeFiles(['Team,Maze,Card', ...rows].join('\n'));
  expect(ranks).toBe('1 Otters, 2 Owls, 3 Foxes');
  expect(standings[2]).toMatchObject({ solved: 1, total: 1 });
  expect(standings[2].mazes[0]).toMatchObject({ scored: false, length: 1 });
});

test('the close keeps out late cards and lists them, and a card that may be late is an error', () => {
  const closes = 'timezone: Europe/Paris\ncloses: 2031-03-14 16:00';
  for (const [inTime, late] of [
    ['2031-03-14 16:00', '2031-03-14 16:00:01'],
    ['2031-03-14T14:59Z', '2031-03-14T15:01Z'],
    ['15:59', '16:01'],
    ['2031-03-13', '2031-03-15'],
  ])
    expect(gradeTimes(inTime, late, closes)).toMatchObject({
      ranks: '1 Owls',
      problems: '',
      notices: expect.stringMatching(/^f\.csv, row 2: late/),
    });
  expect(gradeTimes('2031-03-13 10:00', '2031-03-14', closes).problems).toMatch(
    /row 2: counted, but it may be late/,
  );
  expect(gradeTimes('15:00', '', closes).notices).toMatch(/cannot keep out 1 card with no time/);
});

test.each([
  'Team,Maze,Card,Maze2,Card2\nOwls,Four,M1,Semi Final,M1',
  'Team,First card,First maze,Second card,Second maze,Third card,Third maze\nOwls,M1,Four,M1,3,,',
  'Team,Card for Four,Your card for the Semi Final,Card for Final\nOwls,M1,M1,',
  'Team,Four,Semi Final,Final\nOwls,M1,M1,',
  'Team,Maze 2,Maze 3\nOwls,M1,M1',
  'Team,Four [Slot 1],Four [Slot 2],Semi Final [Slot 1],Semi Final [Slot 2]\nOwls,M1,,M1,M1',
  'Name,Card\nAl,"team: Owls\nmaze: Four\nM1"\n,team: owls maze: semi-final M1',
])('a row may hold a card for each maze: %j', (sheet) => {
  expect(gradeFiles(sheet).cards).toEqual(['Owls/Four', 'Owls/Semi Final']);
});

test.each([
  ['STRASSE', /^Straße\//],
  ['Equipe Zero', /^Équipe Zéro\//],
  ['loutres', /^Otters\//],
  ['côte', /^Côte\//],
  ['Cote', /could be "C.t." or "C.t."/],
  ['Oters', /no team "Oters" \(is it "Otters"\?\)/],
  ['Badgers', /no team "Badgers"$/],
])('the team %s gives %s', (name, expected) => {
  expect(gradeFiles(`Team,Maze,Card\n${name},Four,M1`).cards[0]).toMatch(expected);
});

test.each([
  ['Four Owls (2).card', /ambiguous.*"Owls 2" and "Owls"/],
  ['Four Owls 2.card', /^Owls 2\/Four/],
  ['Owls Four (2).card', /^Owls\/Four/],
  ['Four Foxes (2).card', /^Foxes\/Four/],
  ['equipe-zero_final.txt', /^Équipe Zéro\/Final/],
  ['Owls Semi Final.card', /^Owls\/Semi Final/],
  ['Oters Final.card', /team is not known.*is it "Otters"/],
])('the file %s gives %s', (name, expected) => {
  expect(gradeFiles({ [name]: '' }).cards[0]).toMatch(expected);
});

test("a card's own lines count before its file's name, but may not contradict its row", () => {
  const sheet = 'Team,Card\n,team: Owls maze: Four M1\nFoxes,team: Owls M1';
  expect(gradeFiles({ 'Otters Final.csv': sheet }).cards).toEqual([
    'Owls/Four',
    expect.stringMatching(/more than one team/),
  ]);
});

describe('the settings', () => {
  test.each([
    [`${TEAMS}hint: true`, /line 5: "hint" is not one of the settings/],
    [`${TEAMS}slots: many`, /line 5: slots must be a whole number/],
    [`${TEAMS}title: Again`, /line 5: .*unique/],
    [`${TEAMS}version: 2`, /newer than this Zoe/],
    [`${TEAMS}timezone: Paris`, /line 5: timezone: "Paris" is not a zone/],
    [`${TEAMS}closes: 16:00`, /closes: "16:00" needs a date/],
    [`${TEAMS}closes: 2031-03-14`, /no time of day/],
    [`${TEAMS}closes: 2031-03-14 4:00`, /morning or the afternoon/],
    [`${TEAMS}closes: 3/4/2031 16:00`, /set dates/],
    ['teams: [Night Owls, night_owls]', /line 4: .*too like "Night Owls"/],
    ['teams: [Owls, { name: Foxes, also: owls }]', /too like "Owls"/],
    ['teams:\n- !Bang Gang', /line 5: .*starts with !/],
    ['teams:\n- &Co Team', /starts with &/],
    ['teams:\n- Foxes #1\n- Owls', /put quotes round "Foxes #1"/],
    ['teams:\n- Owls\n- Foxes #1', /put quotes round "Foxes #1"/],
    ['teams:\n- Team: Red', /put quotes round it/],
  ])('refuse %j', (text, message) => {
    expect(() => parseSettings(SETTINGS_HEADER + text)).toThrow(message);
  });

  test('keep comments as comments, and read back as they are written', () => {
    const teams =
      'teams:\n- "!Bang Gang"\n- "Foxes #1" #2\n- Owls # room 2\n#- Bats\n- { name: A, also: [B] }\n';
    const settings = parseSettings(
      `${SETTINGS_HEADER}${teams}slots: 9 #few\nhandin: https://example.org/#f\ncloses: 2031-03-14 16:00`,
    );
    expect(settings).toMatchObject({
      teams: ['!Bang Gang', 'Foxes #1', 'Owls', 'A'],
      handin: 'https://example.org/#f',
    });
    expect(parseSettings(formatSettings(settings))).toEqual(settings);
  });
});
