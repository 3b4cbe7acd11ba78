/** The script that the library starts Node with. Its one argument is the ID of the program's process. */

import { fileURLToPath } from "node:url";
import { main } from "./server/main.ts";

void main(Number(process.argv[2]), fileURLToPath(new URL("./program-memory-worker.js", import.meta.url)));
