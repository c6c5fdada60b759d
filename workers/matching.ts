import { type SearchRequest, searchMatches } from '../src/core/matching/search.ts';

addEventListener('message', ({ data }: MessageEvent<SearchRequest>) => {
  postMessage(searchMatches(data, (share) => postMessage(share)));
});
