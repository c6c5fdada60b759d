import { expose } from 'comlink';
import { tasks } from '../src/store/api/tasks.ts';

expose(tasks);
