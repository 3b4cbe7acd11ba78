import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { ROOT } from "../src/packages.ts";

/** Packs every package into `folder`, as publishing would. Returns each one's manifest and bytes, by its name. */
export function pack(folder: string) {
  const args = ["--filter", "./packages/*", "pack", "--pack-destination", folder];
  execFileSync(join(ROOT, "node_modules/.bin/pnpm"), args, { cwd: ROOT });
  const tarballs = readdirSync(folder).map((file) => {
    const path = join(folder, file);
    const manifest = JSON.parse(`${execFileSync("tar", ["-xzOf", path, "package/package.json"])}`);
    return { manifest, bytes: new Uint8Array(readFileSync(path)) };
  });
  return new Map(tarballs.map((tarball) => [tarball.manifest.name, tarball]));
}

/** A registry on this machine that holds the tarballs and nothing else. */
export async function serve(tarballs: ReturnType<typeof pack>) {
  const server = createServer((request, response) => {
    const [, name, isTarball] = /^\/(.*?)(\.tgz)?$/.exec(decodeURIComponent(request.url));
    if (!tarballs.has(name)) return response.writeHead(404).end();
    const { manifest, bytes } = tarballs.get(name);
    if (isTarball) return response.end(bytes);
    const versions = { [manifest.version]: { ...manifest, dist: { tarball: `${url}${name}.tgz` } } };
    response.end(JSON.stringify({ name, versions, "dist-tags": { latest: manifest.version } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, close: () => void server.close() };
}
