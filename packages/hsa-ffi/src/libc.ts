/** The few functions of the C library that this package calls. */
import koffi from "koffi";

const RTLD = { LAZY: 0x1, NOLOAD: 0x4, NODELETE: 0x1000 };

function bind() {
  const self = koffi.load(null);
  return {
    dlopen: self.func("void *dlopen(const char *, int)"),
    dlinfo: self.func("int dlinfo(void *, int, void *)"),
    dlsym: self.func("void *dlsym(void *, const char *)"),
    malloc: self.func("void *malloc(size_t)"),
    getenv: self.func("void *getenv(const char *)"),
    setenv: self.func("int setenv(const char *, const char *, int)"),
    unsetenv: self.func("int unsetenv(const char *)"),
    ioctl: self.func("int ioctl(int, unsigned long, void *)"),
  };
}

let functions: ReturnType<typeof bind> | undefined;

export function libc(): ReturnType<typeof bind> {
  functions ??= bind();
  return functions;
}

const RTLD_DI_LINKMAP = 2;
/** The offset of `l_name` in `struct link_map`. */
const LINK_MAP_NAME = 8n;

/** If the process has loaded `library`, this keeps it loaded for good and returns the path that it was found at. */
export function keepLoaded(library: string): string | undefined {
  const handle = libc().dlopen(library, RTLD.LAZY | RTLD.NOLOAD | RTLD.NODELETE);
  if (handle === null) return undefined;
  const linkMap = new BigUint64Array(1);
  libc().dlinfo(handle, RTLD_DI_LINKMAP, linkMap);
  return koffi.decode.string(koffi.decode.uint64((linkMap[0] ?? 0n) + LINK_MAP_NAME));
}

/**
 * Runs `action` with a variable set for native code, unless the user has set it. A Worker's `process.env` is a copy
 * that native code does not see.
 */
export function withDefaultVariable(name: string, value: string, action: () => void): void {
  const isOurs = libc().getenv(name) === null;
  if (isOurs) libc().setenv(name, value, 1);
  try {
    action();
  } finally {
    if (isOurs) libc().unsetenv(name);
  }
}
