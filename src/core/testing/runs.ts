/** How often to run a slow property: in full under `npm run soak`, and otherwise a third as often. */
export const runs = (full) => (process.env.LARDER_SOAK ? full : Math.ceil(full / 3));
