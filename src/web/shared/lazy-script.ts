// Code that is a script of its own, NAME.js, fetched when it is first needed. Such a script has its own copy
// of Preact and of every class, so the two sides share only elements and plain data.
import { InputError } from '../../common/input-error.js';

const registry = globalThis as { zoeScripts?: Record<string, unknown> };

/** Called by the script `name` to export `value`. */
export function registerScript(name: string, value: unknown): void {
  registry.zoeScripts = { ...registry.zoeScripts, [name]: value };
}

/** Resolves to the value that the script `name` registers. Throws InputError if it cannot be fetched. */
export async function loadScript<T>(name: string): Promise<T> {
  const src = `${name}.js`;
  if (!registry.zoeScripts?.[name])
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
    }).catch(() => {
      throw new InputError(`the script ${src} could not be loaded. If zoe serve has stopped, start it again`);
    });
  return registry.zoeScripts?.[name] as T;
}
