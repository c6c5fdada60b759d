export * from '../../display/format.ts';
