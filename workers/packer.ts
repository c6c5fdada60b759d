import { expose } from 'comlink';
import { packer } from '../src/store/packer.ts';

expose(packer);
