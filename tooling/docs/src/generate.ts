import { API_FOLDER, writeApiReference } from "./api-reference.ts";

const problems = await writeApiReference(API_FOLDER);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
