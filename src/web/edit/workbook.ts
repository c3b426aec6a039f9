// The script that is fetched when a workbook is first opened.
import { parseMazeWorkbook } from '../../robot/model/maze-workbook.js';
import { registerScript } from '../shared/lazy-script.js';

registerScript('workbook', parseMazeWorkbook);
