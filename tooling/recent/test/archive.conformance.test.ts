import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Archive } from "../dist/archive.js";

const root = mkdtempSync(join(tmpdir(), "recent-"));
afterAll(() => rmSync(root, { recursive: true }));

function write(path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Makes a suite of a local archive, with one package whose only file holds its version. */
function publish(suite: string, version: string) {
  const control = `Package: sample\nVersion: ${version}\nArchitecture: all\nMaintainer: none\nDescription: none\n`;
  write(`${suite}/DEBIAN/control`, control);
  write(`${suite}/version`, version);
  execFileSync("dpkg-deb", ["--build", join(root, suite), join(root, `${suite}.deb`)]);
  const deb = readFileSync(join(root, `${suite}.deb`));
  const index = `${control}Filename: ${suite}.deb\nSize: ${deb.length}\nSHA256: ${sha256(deb)}\n`;
  write(`dists/${suite}/main/binary-amd64/Packages`, index);
  write(
    `dists/${suite}/Release`,
    `Suite: ${suite}\nDate: Thu, 01 Jan 2026 00:00:00 UTC\nSHA256:\n ${sha256(index)} ${index.length} main/binary-amd64/Packages\n`,
  );
}

let archive: Archive;
beforeAll(() => {
  publish("sid", "6.4.3+dfsg-5");
  publish("experimental", "1:7.2.40-1~exp1");
  write("system.conf", `APT::Update::Post-Invoke-Success { "touch ${root}/hook-ran"; };\n`);
  vi.stubEnv("APT_CONFIG", join(root, "system.conf"));
  archive = new Archive(join(root, "apt"), `[trusted=yes arch=amd64] copy:${root}`);
});

test.each([
  [undefined, "6.4.3+dfsg-5"],
  ["6.4.3", "6.4.3+dfsg-5"],
  ["7.2.40", "1:7.2.40-1~exp1"],
])("asking for version %s unpacks %s", (version, expected) => {
  const destination = mkdtempSync(join(root, "unpacked-"));
  archive.unpack({ packages: ["sample"], version }, destination);
  expect(readFileSync(join(destination, "version"), "utf8")).toBe(expected);
});

test("a version that has vanished is named, with those that are left", () => {
  expect(() => archive.unpack({ packages: ["sample"], version: "7.2.4" }, root)).toThrow(
    /sample 7\.2\.4 has left Debian's sid and experimental, which now have 1:7\.2\.40-1~exp1 and 6\.4\.3\+dfsg-5/,
  );
});

test("the hooks of the system's apt do not run", () => {
  expect(existsSync(join(root, "hook-ran"))).toBe(false);
});
