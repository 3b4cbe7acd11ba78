// What gpu exec decides before it starts anything.
import { expect, test } from "vitest";
import { gpu, program } from "./binaries.ts";
import { folderWith, inFolder } from "./start.ts";

test.each(["exec", "ar"])("an image in the working folder that is named %s still runs", async (name) => {
  expect(await inFolder(folderWith({ [name]: program("hello") }), `gpu ${name} you`)).toEqual({
    status: 0,
    stdout: "Hello, you, from thread 0 of block 0\n",
    stderr: "",
  });
});

test("any other file of that name does not hide the command", async () => {
  const { stdout } = await inFolder(folderWith({ exec: "notes" }), "gpu exec --help");
  expect(stdout).toContain("Usage: gpu exec");
});

test.each([
  [["exec"], "no command to run"],
  [["exec", "--threads", "64", "true"], "--threads is for a GPU image"],
  [["exec", "--sandbox", ".", "true"], "--sandbox is for a GPU image"],
  [["exec", "--gpus", "0", "true"], "--gpus takes a whole number"],
  [["exec", "--gpus", "1000", "true"], "--gpus must be a whole number from 1 to"],
  [["exec", "--arch", "gfx803", "true"], 'there is no emulated GPU "gfx803"'],
  [["exec", "--device", "hsa", "true"], "gpu exec always uses the emulator"],
  [["--gpus", "2", "gfx90a.hsaco"], "--gpus is for host programs"],
])("gpu %j is refused", (args, message) => {
  expect(gpu(args)).toMatchObject({ status: 125, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  ["./hello", "run it with gpu load"],
  ["sum.hip", "run it with gpu run"],
])("gpu exec %s names the command that takes that file", async (file, remedy) => {
  const folder = folderWith({ hello: program("hello"), "sum.hip": "" });
  expect(await inFolder(folder, `chmod +x hello; gpu exec ${file}`)).toEqual({
    status: 125,
    stdout: "",
    stderr: expect.stringContaining(remedy),
  });
});
