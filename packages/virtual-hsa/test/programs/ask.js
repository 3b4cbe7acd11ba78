// Runs questions.c in this process. The arguments are its library, the file for the answers, and three code objects.
import koffi from "koffi";

const [library, ...paths] = process.argv.slice(2);
koffi.load(library).func(
  "ask_all",
  "void",
  paths.map(() => "const char *"),
)(...paths);
// The questions leave queues in error, which ROCr's destructors would wait for.
koffi.load(null).func("void _exit(int)")(0);
