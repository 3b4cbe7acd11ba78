import { expect, test, vi } from "vitest";
import { drive } from "../src/run/drive.ts";

const never = () => false;
const stall = { isCertain: true, lines: [], locations: [] };

/** Each scan takes the next of `turns`, and finds nothing once they have run out. */
const serverWith = (...turns) => ({ waitingForHost: 0, pollUntilBusy: vi.fn(() => turns.shift() ?? 0) });

test("packets that outlast their kernel are served, up to a scan that finds none", async () => {
  const [server, poll] = [serverWith(0, 1, 1), vi.fn(() => "finished")];
  expect(await drive({ poll }, { server, shouldStop: never })).toBe("finished");
  expect([server.pollUntilBusy.mock.calls.length, poll.mock.calls.length]).toEqual([4, 1]);
});

test("a finished kernel waits for a call that the host has not answered", async () => {
  const server = { ...serverWith(), waitingForHost: 1 };
  setTimeout(() => server.waitingForHost--, 5);
  await drive({ poll: () => "finished" }, { server, shouldStop: never });
  expect(server.waitingForHost).toBe(0);
});

test("a kernel is not stepped past the call that ends the program", async () => {
  const [server, poll] = [serverWith(1), vi.fn(() => "stepping")];
  const shouldStop = () => server.pollUntilBusy.mock.calls.length > 0;
  expect(await drive({ poll }, { server, shouldStop })).toBe("stopped");
  expect(poll).not.toHaveBeenCalled();
});

test("in lock step, a kernel stands still while a call waits for the host", async () => {
  const server = { ...serverWith(), waitingForHost: 1 };
  setTimeout(() => server.waitingForHost--, 5);
  const waitingAtPolls = [];
  const poll = () => (waitingAtPolls.push(server.waitingForHost) < 3 ? "stepping" : "finished");
  await drive({ poll }, { server, lockStep: true, shouldStop: never });
  expect(waitingAtPolls).toEqual([0, 0, 0]);
});

test("a stream of kernels that end at once leaves the event loop its turns", async () => {
  let hasTurned = false;
  setImmediate(() => (hasTurned = true));
  for (const end = performance.now() + 20; performance.now() < end; )
    await drive({ poll: () => "finished" }, { shouldStop: never });
  await drive({ poll: () => "finished" }, { shouldStop: never });
  expect(hasTurned).toBe(true);
});

test("a stall counts only once no call has been waiting or served since the one before", async () => {
  let [stalls, turns, heardAt] = [0, 0, undefined];
  const server = { waitingForHost: 1, pollUntilBusy: () => (turns > 0 ? turns-- : 0) };
  const takeStall = () => {
    // The host answers after the third, which gives the port a turn.
    if (++stalls === 3) queueMicrotask(() => ([server.waitingForHost, turns] = [0, 1]));
    return stall;
  };
  const onStall = () => (heardAt = stalls);
  const launch = { poll: () => "running", takeStall };
  await drive(launch, { server, onStall, shouldStop: () => heardAt !== undefined });
  expect(heardAt).toBe(5);
});
