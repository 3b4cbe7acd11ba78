import type { Report } from "@gpu/testing";

/** Test names, by which of two loaders passed them. */
export interface Comparison {
  readonly both: string[];
  readonly onlyOurs: string[];
  /** These are our faults. */
  readonly onlyPeer: string[];
  readonly neither: string[];
}

export function compare(ours: Report, peer: Report): Comparison {
  const passes = ({ results }: Report) =>
    new Set(results.filter(({ verdict }) => verdict === "pass").map(({ name }) => name));
  const [ourPasses, peerPasses] = [passes(ours), passes(peer)];
  const names = [...new Set([...ours.results, ...peer.results].map(({ name }) => name))];
  const where = (byUs: boolean, byPeer: boolean) =>
    names.filter((name) => ourPasses.has(name) === byUs && peerPasses.has(name) === byPeer);
  return {
    both: where(true, true),
    onlyOurs: where(true, false),
    onlyPeer: where(false, true),
    neither: where(false, false),
  };
}
