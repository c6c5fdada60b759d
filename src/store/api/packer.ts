export { packer } from '../log/packer.ts';
