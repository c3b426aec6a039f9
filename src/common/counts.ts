/** 1234567 as 1,234,567. Intl would add 20 ms to every start. */
export function formatInteger(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatCount(count: number | bigint, noun: string): string {
  return `${formatInteger(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;
}
