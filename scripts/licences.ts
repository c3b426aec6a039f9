import { readdirSync, readFileSync } from 'node:fs';

/** Concatenates Zoe's licence and that of each package in `modulePaths`. Throws if one is missing or GNU. */
export function collectLicences(modulePaths: readonly string[]): string {
  const notices = new Map([['Zoe', readFileSync('LICENSE', 'utf8')]]);
  for (const modulePath of modulePaths) {
    const [directory, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(modulePath) ?? [];
    if (!directory || notices.has(name)) continue;
    const licenceFiles = readdirSync(directory).filter((entry) => /^(licen[cs]e|notice)/i.test(entry));
    if (licenceFiles.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
    const text = licenceFiles.map((entry) => readFileSync(`${directory}/${entry}`, 'utf8')).join('\n');
    if (/GNU (Lesser |Affero )?(General Public|GPL)/i.test(text))
      throw new Error(`${name} has code under a GNU licence, so it must be a dependency and not bundled`);
    notices.set(name, text);
  }
  return [...notices].map(([name, text]) => `# ${name}\n\n${text}`).join('\n');
}
