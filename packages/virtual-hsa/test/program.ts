/** Plays the C library's part, so that the server's tests need only Node. */

import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { onTestFinished } from "vitest";
import * as hsa from "../src/generated/constants.ts";
import { amd_queue_t, amd_signal_t, hsa_kernel_dispatch_packet_t } from "../src/generated/layouts.ts";
import { Journal } from "../src/server/journal.ts";
import { wordsOf } from "../src/server/link/calls.ts";
import { struct, u16, u32, u64 } from "../src/server/link/values.ts";
import { SharedMemory } from "../src/server/memory/shared-memory.ts";
import { Activity } from "../src/server/queues/queue.ts";
import { Runtime } from "../src/server/runtime.ts";

const QUEUE_SIZE = 64;
export const CALLBACK = 0xca11n;

export class Program {
  records = [];
  said = [];
  /** Each is the name of a method of `Orders`, and then its arguments. */
  orders = [];
  shared;

  constructor(settings = {}, target = "gfx1030") {
    const output = {
      record: (record) => this.records.push(record),
      say: (message) => this.said.push(message),
    };
    const order = (name) => [name, (...details) => this.orders.push([name, ...details])];
    const backing = { discard: () => false, wake() {} };
    this.runtime = new Runtime(
      { workers: 1, ...settings },
      {
        target,
        hasUnifiedMemory: false,
        journal: new Journal(output, settings.trace === true),
        orders: Object.fromEntries(["end", "reportQueueError", "reportMemoryFault"].map(order)),
        backHeap: (heap, address) => {
          this.shared = new SharedMemory(heap, address, backing);
          return backing;
        },
        programMemoryModule: "",
      },
    );
    onTestFinished(() => void this.runtime.close());
    [this.host, ...this.gpus] = this.ask("hsa_iterate_agents");
    [this.gpu] = this.gpus;
    [this.hostPool, this.kernargPool] = this.ask("hsa_amd_agent_iterate_memory_pools", [this.host]);
    [this.devicePool] = this.ask("hsa_amd_agent_iterate_memory_pools", [this.gpu]);
  }

  call(name, args = [], input = "") {
    const exact = Array.from({ length: 7 }, (_, at) => BigInt(args[at] ?? 0));
    return this.runtime.answer({ name, args: exact.map(Number), exact, input: Buffer.from(input) });
  }

  /** Makes a call that must succeed, and returns its output as 64-bit words. */
  ask(name, args, input) {
    const { status, output = [] } = this.call(name, args, input);
    if (status !== hsa.HSA_STATUS_SUCCESS) throw new Error(`${name} gave 0x${status.toString(16)}`);
    return wordsOf(Buffer.from(output));
  }

  allocate(size, pool = this.devicePool) {
    return this.ask("hsa_amd_memory_pool_allocate", [pool, size])[0];
  }

  signal(value) {
    const [signal] = this.ask("allocate_signals", [1]);
    this.setSignal(signal, value);
    return signal;
  }

  setSignal(signal, value) {
    this.shared.setI64(signal + amd_signal_t.offsets.value, BigInt(value));
  }

  valueOf(signal) {
    return Number(this.runtime.signals.valueOf(signal));
  }

  /** Returns the executable's handle, and a function that gives a symbol's address. */
  load(image = "kernels") {
    const [reader] = this.ask(
      "hsa_code_object_reader_create_from_memory",
      [],
      readFileSync(imagePath(image)),
    );
    const [executable] = this.ask("hsa_executable_create_alt");
    this.ask("hsa_executable_load_agent_code_object", [executable, this.gpu, reader]);
    const addressOf = (name) => {
      const [symbol] = this.ask("hsa_executable_get_symbol_by_name", [executable, this.gpu], name);
      return this.ask("hsa_executable_symbol_get_info", [
        symbol,
        hsa.HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT,
      ])[0];
    };
    return { executable, addressOf };
  }

  queue(gpu = this.gpu) {
    return this.ask("hsa_queue_create", [gpu, QUEUE_SIZE, hsa.HSA_QUEUE_TYPE_MULTI, CALLBACK])[0];
  }

  submit(queue, packet) {
    const { offsets } = amd_queue_t;
    const index = this.shared.u64(queue + offsets.write_dispatch_id);
    const ring = this.shared.u64(queue + offsets["hsa_queue.base_address"]);
    this.shared.write(ring + (index % QUEUE_SIZE) * packet.length, packet);
    this.shared.addI64(queue + offsets.write_dispatch_id, 1n);
  }

  /** Returns the completion signal. `args` are 64-bit words. */
  dispatch(queue, kernel, { args = [], threads = 1, lds = 0 } = {}) {
    const kernarg = this.allocate(512, this.kernargPool);
    this.shared.write(kernarg, u64(...args));
    const signal = this.signal(1);
    const packet = struct(hsa_kernel_dispatch_packet_t, {
      header: u16(hsa.HSA_PACKET_TYPE_KERNEL_DISPATCH),
      workgroup_size_x: u16(threads, 1, 1),
      grid_size_x: u32(threads, 1, 1),
      group_segment_size: u32(lds),
      kernel_object: u64(kernel),
      kernarg_address: u64(kernarg),
      completion_signal: u64(signal),
    });
    this.submit(queue, packet);
    return signal;
  }

  /** Runs the queues until none has anything to do but wait. */
  async settle() {
    while (this.runtime.advance() === Activity.busy) await this.runtime.finishReports();
  }
}
