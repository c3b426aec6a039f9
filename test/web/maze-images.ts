// Images of mazes in styles that are not Zoe's own.
import sharp from 'sharp';
import { BLUE, EAST, FLOOR, GOAL, type Maze, SOUTH, WALL, YELLOW } from '../../src/robot/model/maze.js';

const DEFAULT_STYLE = {
  /** In pixels, across and down. */
  pitch: [32, 32],
  /** Left and top. The other sides have the same. */
  margin: [40, 40],
  page: '#fff',
  floor: '#fff',
  wall: '#000',
  blue: '#00f',
  yellow: '#ff0',
  goal: '#0c0',
  robot: '#d00',
  /** The colour of the grid's lines. */
  lines: 'none',
  /** In pixels. */
  thinWall: 4,
  /** Whether a colour is a disc, and does not fill its square. */
  discs: false,
  /** Whether there is a title, row numbers and a legend. */
  captions: false,
  /** Whether each coloured square has its letter. */
  letters: false,
  /** JPEG quality, or 0 for PNG. */
  jpeg: 0,
};
export type Style = Partial<typeof DEFAULT_STYLE>;

export const IMAGE_STYLES = {
  'black on white': {},
  'no margin': { margin: [0, 0], pitch: [24, 24] },
  'graph paper': { pitch: [27.4, 27.4], margin: [31, 53], lines: '#999', wall: '#222', jpeg: 70 },
  'a spreadsheet': {
    pitch: [41, 21],
    lines: '#d4d4d4',
    wall: '#7f7f7f',
    blue: '#9fc5e8',
    yellow: '#ffe599',
    goal: '#b6d7a8',
  },
  'a poor JPEG': { pitch: [22.7, 22.7], floor: '#eee', wall: '#444', blue: '#36c', thinWall: 3, jpeg: 25 },
  'bricks and discs': {
    pitch: [37.3, 37.3],
    page: '#cde',
    floor: '#ead9c8',
    wall: '#7a3b22',
    robot: '#000',
    discs: true,
    jpeg: 60,
  },
  'a captioned page': {
    pitch: [29.6, 29.6],
    margin: [83, 97],
    lines: '#bbb',
    wall: '#334',
    captions: true,
    letters: true,
    jpeg: 80,
  },
  'green hedges': {
    pitch: [25.2, 25.2],
    floor: '#fdf6e3',
    wall: '#1d5e20',
    goal: '#7fff4f',
    robot: '#909',
    jpeg: 85,
  },
  'white on black': {
    pitch: [18.5, 18.5],
    page: '#000',
    floor: '#111',
    wall: '#eee',
    blue: '#38f',
    thinWall: 2.5,
  },
} satisfies Record<string, Style>;

/** Returns the encoded image, and the maze's bounding box in it. */
export async function renderMazeImage(maze: Maze, style: Style) {
  const options = { ...DEFAULT_STYLE, ...style };
  const [[dx, dy], [left, top]] = [options.pitch, options.margin];
  const [right, bottom] = [left + dx * maze.width, top + dy * maze.height];
  const formatRect = (x: number, y: number, width: number, height: number, fill: string) =>
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" shape-rendering="crispEdges"/>`;
  const fills = {
    [WALL]: options.wall,
    [BLUE]: options.blue,
    [YELLOW]: options.yellow,
    [GOAL]: options.goal,
  };
  const layers = { squares: '', lines: '', walls: '', captions: '' };
  maze.squares.forEach((kind, square) => {
    const [x, y] = [left + dx * (square % maze.width), top + dy * Math.floor(square / maze.width)];
    if (options.discs && kind !== WALL && kind !== FLOOR)
      layers.squares += `<circle cx="${x + dx / 2}" cy="${y + dy / 2}" r="${0.38 * dx}" fill="${fills[kind]}"/>`;
    else if (kind !== FLOOR) layers.squares += formatRect(x, y, dx, dy, fills[kind]);
    if (options.letters && kind > FLOOR)
      layers.squares += `<path d="M.36 .3v.4h.28v-.4zv.2h.28" fill="none" stroke="#000" stroke-width=".05"
        transform="translate(${x} ${y}) scale(${dx} ${dy})"/>`;
    layers.lines += `M${x} ${y + dy}V${y}h${dx}`;
    if (maze.thinWalls[square] & (1 << EAST)) layers.walls += `M${x + dx} ${y}v${dy}`;
    if (maze.thinWalls[square] & (1 << SOUTH)) layers.walls += `M${x} ${y + dy}h${dx}`;
  });
  if (options.captions) {
    layers.captions = `<text x="${left}" y="45" font-size="30">THE HALL, LEVEL 1</text>`;
    for (let row = 0; row < maze.height; row++)
      layers.captions += `<text x="${left - 28}" y="${top + dy * (row + 0.7)}" font-size="14">${row + 1}</text>`;
    for (const [i, fill] of Object.values(fills).entries())
      layers.captions += formatRect(left + 7 + 50 * i, bottom + 42, 16, 16, fill);
  }
  const [width, height] = [Math.round(right + left), Math.round(bottom + top)];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    ${formatRect(0, 0, width, height, options.page)}${formatRect(left, top, right - left, bottom - top, options.floor)}${layers.squares}
    <path d="${layers.lines}" fill="none" stroke="${options.lines}"/>
    <path d="${layers.walls}M${left} ${top}H${right}V${bottom}H${left}z" fill="none" stroke="${options.wall}"
      stroke-width="${options.thinWall}" stroke-linecap="square"/>
    <path d="M.5 .2L.8 .8H.2z" fill="${options.robot}"
      transform="translate(${left + dx * maze.start.x} ${top + dy * maze.start.y}) scale(${dx} ${dy})"/>
    ${layers.captions}</svg>`;
  const image = sharp(Buffer.from(svg));
  const file = await (options.jpeg ? image.jpeg({ quality: options.jpeg }) : image.png()).toBuffer();
  return { file, box: { left, top, right, bottom } };
}

export async function decodePixels(file: Buffer) {
  const { data, info } = await sharp(file).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}
