// The simulator for an event's teams, as static files.
import { escapeMarkup } from '../../common/markup.js';
import { checkFitsPage, type Site } from '../../event/site.js';
import { formatDrawing } from '../../robot/model/format-maze.js';
import { annotateErrors } from '../files/file-errors.js';
import { INDEX_FILE, readBuiltFiles, writePage } from '../page/page-files.js';

/** The site's only script with a search in it. */
const HINTS_SCRIPT = 'hints.js';

/** Writes `site` into `directory`, and returns the files' names. Throws InputError. */
export function writeEventSite(directory: string, site: Site): string[] {
  const simulator = readBuiltFiles('web');
  const assets = [...simulator].filter(([name]) => !name.endsWith('.js'));
  const files = new Map([...assets, ...readBuiltFiles('site')]);
  if (!site.hints) files.delete(HINTS_SCRIPT);

  const scripts = [...(site.hints ? [HINTS_SCRIPT] : []), 'site.js'];
  const head = [
    `<script id="site" type="application/json">${formatSiteJson(site)}</script>`,
    ...scripts.map((name) => `<script defer src="${name}"></script>`),
  ];
  const page = String(simulator.get(INDEX_FILE))
    .replace(/<script .*<\/script>/, () => head.join('\n    '))
    .replace(/<title>.*?<\/title>/, () => `<title>${escapeMarkup(site.title)}</title>`);
  return writePage(directory, files.set(INDEX_FILE, Buffer.from(page)));
}

/** Field by field, and with no comments, since the caller's objects and a maze's comments may hold its card. */
function formatSiteJson({ id, title, teams, mazes, finish, handin, hints, rules, legend }: Site): string {
  const siteMazes = mazes.map(({ name, maze, slots, scored, taught }) => {
    annotateErrors(name, () => checkFitsPage(maze));
    return { name, maze: formatDrawing(maze), slots, scored, taught: hints ? taught : undefined };
  });
  const site: Site<string> = { id, title, teams, mazes: siteMazes, finish, handin, hints, rules, legend };
  return JSON.stringify(site).replaceAll('<', '\\u003c');
}
