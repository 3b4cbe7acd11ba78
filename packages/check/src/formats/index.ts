// The files that findings are written to, and the file that silences them. This loads no check.
export { toFindingsJson } from "./json.ts";
export { type SarifOptions, toSarif } from "./sarif.ts";
export { parseSuppressions, readSuppressions, type Suppression } from "./suppressions.ts";
