import { serveBench } from '../../node/lab/bench-server.js';

serveBench();
