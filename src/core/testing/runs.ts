/** How often to run a slow property: in full under `npm run soak`, and otherwise half as often. */
export const runs = (full) => (process.env.LARDER_SOAK ? full : Math.ceil(full / 2));
