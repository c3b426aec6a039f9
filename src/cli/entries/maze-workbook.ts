// A bundle of its own, which `loadMaze` can load synchronously, and which no other start has to parse.
export { InputError } from '../../common/input-error.js';
export { parseMazeWorkbook } from '../../robot/model/maze-workbook.js';
