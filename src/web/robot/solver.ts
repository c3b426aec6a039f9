// The search is a script of its own, so that the first load is small and a site without hints holds no solver.
import { registerScript } from '../shared/lazy-script.js';
import RobotWorker from './worker.js?worker&inline';

registerScript('solver', RobotWorker);
