// Colours and label formatting for the dungeon's SVG images.

export const COLOURS = {
  text: '#1f2933',
  wall: '#52606d',
  floor: '#ffffff',
  background: '#f5f7fa',
  cop: '#0b4fa8',
  seen: '#9fcdff',
  hiding: '#f08a5d',
  thief: '#7a1500',
};

const MAX_LABEL_LENGTH = 14;

export function roundForDisplay(value: number): number {
  return Number(value.toPrecision(6));
}

export function truncateLabel(name: string): string {
  const letters = [...name];
  return letters.length > MAX_LABEL_LENGTH ? `${letters.slice(0, MAX_LABEL_LENGTH - 1).join('')}…` : name;
}
