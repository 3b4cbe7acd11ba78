import { afterEach, expect, test, vi } from "vitest";
import { installHooks } from "../dist/index.js";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["darwin", "arm64"],
  ["win32", "x64"],
  ["linux", "ppc64"],
])("refuses %s on %s", (platform, arch) => {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  vi.spyOn(process, "arch", "get").mockReturnValue(arch);
  expect(installHooks).toThrow(
    expect.objectContaining({
      code: "UNSUPPORTED_PLATFORM",
      message: expect.stringContaining(`${arch} ${platform}`),
    }),
  );
});
