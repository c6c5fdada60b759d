/** Loaded with `node --import`, it sends a command's requests to the loopback origins in $LARDER_TEST_ORIGINS, and nowhere else. */
const standIns = JSON.parse(process.env.LARDER_TEST_ORIGINS);
const { fetch } = globalThis;
globalThis.fetch = async (address, init) => {
  const { origin, pathname, search } = new URL(address);
  if (!standIns[origin]) throw new Error(`A test tried to reach ${origin}.`);
  return fetch(standIns[origin] + pathname + search, init);
};
