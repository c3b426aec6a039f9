/** One key for `Night Owls`, `night-owls` and `NightOwls`. A space between two numbers is kept. */
export function toNameKey(name: string): string {
  const key = name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}\p{Default_Ignorable_Code_Point}]+/gu, ' ')
    .replace(/(?<!\d) | (?!\d)/g, '');
  return key || name;
}

/** The words of `text` in lower case, separated by spaces. `Card2` is two words. */
export function normaliseWords(text: string): string {
  const lowerCase = text.normalize('NFKC').toLowerCase();
  return lowerCase.match(/[\p{L}\p{M}]+|\p{N}+/gu)?.join(' ') ?? '';
}
