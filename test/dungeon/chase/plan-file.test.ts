import { describe, expect, test } from 'vitest';
import { parsePlan } from 'zoe';

describe('parsePlan', () => {
  const formatPlan = (waypoint) => `{"arms":[9,9],"sight":1,"speed":2,"waypoints":[${waypoint}]}`;

  test('takes a BOM, comments, a last comma and fractions', () => {
    const { waypoints } = parsePlan(
      `\uFEFF// mine\n${formatPlan('{"arm":1,"depth":"15/2"},{"arm":0,"depth":"1/3"},')}`,
    );
    expect(waypoints).toEqual([
      { arm: 1, depth: 7.5 },
      { arm: 0, depth: '1/3' },
    ]);
  });

  test.each([
    ['', /not valid JSON/],
    ['{"arms":[9]\n"sight":1}', /line 2: this is not valid JSON: comma expected/],
    ['[]', /must be an object/],
    ['['.repeat(100_000), /nested too deeply/],
    ['{"arms":[],"sight":1,"speed":2,"waypoints":[]}', /at least one arm/],
    ['{"arms":[9],"speed":2,"waypoints":[]}', /the sight is missing/],
    ['{"arms":[9],"sight":1,"sight":2}', /"sight" is given twice/],
    ['{"arms":[1e999],"sight":1,"speed":2,"waypoints":[]}', /at most 1e100/],
    [formatPlan('{"arm":2,"depth":1}'), /arm of waypoint 1 must be a whole number from 0 to 1, not 2/],
    [formatPlan('{"arm":0.5,"depth":1}'), /must be a whole number/],
    [formatPlan('{"arm":0,"depth":-1}'), /must be 0 or more/],
    [formatPlan('{"arm":0,"depth":"1/0"}'), /must be a decimal/],
    [formatPlan('{"arm":0,"depth":"7,5"}'), /must be a decimal/],
    [formatPlan('null'), /waypoint 1 must be an object/],
  ])('refuses bad input %#', (text, message) => {
    expect(() => parsePlan(text)).toThrow(message);
  });
});
