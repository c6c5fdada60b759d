import { expose } from 'comlink';
import { packer } from '../src/store/api/packer.ts';

expose(packer);
