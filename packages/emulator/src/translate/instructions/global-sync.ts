/** The meanings of the `ds_gws` instructions, which pass a request to the global wave sync. */

import { GLOBAL_SYNC_RESOURCES, SyncAction, SyncRequest } from "../../execute/global-sync.ts";
import { Field, Slot, Status } from "../../layout.ts";
import type { Family } from "../../semantics/vocabulary.ts";
import { Scalar } from "../../values/index.ts";
import { load, store } from "../emit.ts";
import { isVector, registerOf } from "../register-numbers.ts";
import { Service, service } from "../routines.ts";
import type { ControlMeaning } from "./control.ts";
import { immediate } from "./operands.ts";

/** The sources are a value from the first active lane, if the instruction has one, then its offset and `m0`. */
function request(action: SyncAction): ControlMeaning {
  return (context, { src }) => {
    const { code, wave, registers } = context;
    context.endRun();
    const data = src.find(isVector);
    const value = data
      ? registers.vectorLane(registerOf(data), registers.exec().trailingZeros())
      : Scalar.of(1);
    const resource = registers
      .scalar(Slot.m0)
      .shr(16)
      .add(immediate(src.at(-2)));
    code.emitTogether([
      store(wave, SyncRequest.action, Scalar.of(action)),
      store(wave, SyncRequest.resource, resource.and(GLOBAL_SYNC_RESOURCES - 1)),
      store(wave, SyncRequest.value, value),
    ]);
    code.emit(service(Service.globalSync, wave));
    // A wave that must wait comes back to this instruction, and asks again.
    code.if(load(wave, Field.awaitedPhase).node, () => context.exit(Status.sleeping, context.offset));
  };
}

export const globalSync: Family<ControlMeaning> = {
  ds_gws_init: request(SyncAction.init),
  ds_gws_barrier: request(SyncAction.barrier),
  ds_gws_sema_v: request(SyncAction.post),
  ds_gws_sema_br: request(SyncAction.post),
  ds_gws_sema_p: request(SyncAction.take),
  ds_gws_sema_release_all: request(SyncAction.releaseAll),
};
