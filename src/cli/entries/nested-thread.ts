import { serveNested } from '../../node/lab/nested-thread.js';

serveNested();
