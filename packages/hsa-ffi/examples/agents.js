// Lists the agents and their memory pools, as rocminfo does: node packages/hsa-ffi/examples/agents.js
import { constants as c, Runtime } from "@gpu/hsa-ffi";

const FLAGS = {
  KERNARG: c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
  "FINE GRAINED": c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
  "COARSE GRAINED": c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
  "EXTENDED FINE GRAINED": c.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_EXTENDED_SCOPE_FINE_GRAINED,
};

const row = (label, value) => console.log(`  ${`${label}:`.padEnd(20)}${value}`);

function describePool(pool) {
  const flags = Object.keys(FLAGS).filter((name) => pool.flags & FLAGS[name]);
  return `${pool.isGlobal ? `GLOBAL; ${flags.join(", ")}` : "GROUP"}; ${pool.size / 1024} KB`;
}

const runtime = new Runtime();
for (const [index, agent] of runtime.agents.entries()) {
  console.log(`Agent ${index + 1}`);
  row("Name", agent.name);
  row("Marketing Name", agent.productName);
  row("Device Type", agent.type.toUpperCase());
  row("Compute Units", agent.number(c.HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT));
  if (agent.type === "gpu") row("Wavefront Size", agent.number(c.HSA_AGENT_INFO_WAVEFRONT_SIZE));
  for (const [i, pool] of agent.pools.entries()) row(`Pool ${i + 1}`, describePool(pool));
  for (const [i, isa] of agent.isas.entries()) row(`ISA ${i + 1}`, isa);
}
runtime[Symbol.dispose]();
