#include "rpc.h"
#include "lanes.h"

#define MAX_PORTS (DIALECT == 18 ? 512 : DIALECT < 23 ? 4096 : 16384)

struct header {
  uint64_t lanes;
#if DIALECT < 20
  uint16_t opcode;
#else
  uint32_t opcode;
#endif
};

struct doorbell {
  uint64_t *pending;
  uint64_t *mailbox;
  uint32_t event;
};

// The loader fills this in before the first kernel.
struct client {
  uint32_t port_count;
#if DIALECT >= 23
  struct doorbell *doorbell;
#endif
  uint32_t *inbox;
  uint32_t *outbox;
#if DIALECT == 18
  char *packets;
#else
  struct header *headers;
  union slot *slots;
#endif
  uint32_t locks[MAX_PORTS / 32];
};

#if DIALECT >= 20
EXPORTED struct client client __asm__("__llvm_rpc_client");
#else
// Only a pointer is exported. A loader tells 18 from 19 by the size of the object, which it finds by this name.
#define OBJECT_NAME(release) "_ZN19__llvm_libc_" #release "_0_0_3rpc6clientE"
#define OBJECT_NAME_OF(release) OBJECT_NAME(release)
static struct client client __asm__(OBJECT_NAME_OF(DIALECT));
EXPORTED struct client *__llvm_libc_rpc_client = &client;
#endif

#if DIALECT == 18
static struct header *header_of(uint32_t index) {
  return (struct header *)(client.packets + sizeof(union slot) * (wave_size() + 1) * index);
}
static union slot *slot_of(uint32_t index) { return (union slot *)(header_of(index) + 1) + lane_id(); }
#else
static struct header *header_of(uint32_t index) { return &client.headers[index]; }
static union slot *slot_of(uint32_t index) { return &client.slots[index * wave_size() + lane_id()]; }
#endif

static uint32_t peek(uint64_t lanes, uint32_t *word) {
  return from_first_lane(lanes, __atomic_load_n(word, __ATOMIC_RELAXED));
}

static bool try_lock(uint64_t lanes, uint32_t index) {
  uint32_t bit = 1u << index % 32, before = 0;
  if (is_first_lane(lanes))
    before = __atomic_fetch_or(&client.locks[index / 32], bit, __ATOMIC_RELAXED);
  if (ballot(lanes, before & bit))
    return false;
  system_fence();
  return true;
}

static void unlock(uint64_t lanes, uint32_t index) {
  system_fence();
  sync_lanes(lanes);
  if (is_first_lane(lanes))
    __atomic_fetch_and(&client.locks[index / 32], ~(1u << index % 32), __ATOMIC_RELAXED);
  sync_lanes(lanes);
}

// A server that polls leaves the counter null. One that sleeps would also want an interrupt.
static void ring_doorbell(void) {
#if DIALECT >= 23
  struct doorbell *bell = client.doorbell;
  if (bell->pending && __atomic_fetch_add(bell->pending, 1, __ATOMIC_RELAXED) == 0 && bell->mailbox)
    __atomic_store_n(bell->mailbox, bell->event, __ATOMIC_RELAXED);
#endif
}

struct port rpc_open(enum opcode opcode) {
  for (uint32_t index = 0;; index = index + 1 < client.port_count ? index + 1 : 0) {
    // NVIDIA's lanes may part and meet between two tries, with different indices and even opcodes.
    uint64_t lanes = active_lanes();
    lanes = ballot(lanes, opcode == from_first_lane(lanes, opcode));
    if (!(lanes >> lane_id() & 1))
      continue;
    index = from_first_lane(lanes, index);
    if (!try_lock(lanes, index))
      continue;

    // The last user may have left a packet that the server has yet to read.
    uint32_t outbox = peek(lanes, &client.outbox[index]);
    if (peek(lanes, &client.inbox[index]) != outbox) {
      unlock(lanes, index);
      continue;
    }
    system_fence();
    if (is_first_lane(lanes)) {
      header_of(index)->lanes = lanes;
      header_of(index)->opcode = opcode;
      ring_doorbell();
    }
    sync_lanes(lanes);
    return (struct port){.index = index, .outbox = outbox, .lanes = lanes};
  }
}

void rpc_close(struct port *port) { unlock(port->lanes, port->index); }

union slot *rpc_claim(struct port *port) {
  while (peek(port->lanes, &client.inbox[port->index]) != port->outbox)
    pause_briefly();
  system_fence();
  return slot_of(port->index);
}

void rpc_post(struct port *port) {
  port->outbox ^= 1;
  port->has_received = false;
  system_fence();
  sync_lanes(port->lanes);
  if (is_first_lane(port->lanes))
    __atomic_store_n(&client.outbox[port->index], port->outbox, __ATOMIC_RELAXED);
  sync_lanes(port->lanes);
}

void rpc_send(struct port *port, uint64_t first, uint64_t second, uint64_t third) {
  union slot *slot = rpc_claim(port);
  slot->word[0] = first;
  slot->word[1] = second;
  slot->word[2] = third;
  rpc_post(port);
}

const union slot *rpc_receive(struct port *port) {
  if (port->has_received)
    rpc_post(port);
  port->has_received = true;
  return rpc_claim(port);
}

// A byte string starts with its length, and goes on until the longest in the wave is through.
void rpc_send_bytes(struct port *port, const void *bytes, size_t length) {
  size_t sent = 0, start = sizeof(uint64_t);
  do {
    union slot *slot = rpc_claim(port);
    if (start)
      slot->word[0] = length;
    for (size_t at = start; at < sizeof *slot && sent < length; at++)
      slot->byte[at] = ((const char *)bytes)[sent++];
    rpc_post(port);
    start = 0;
  } while (ballot(port->lanes, sent < length));
}

size_t rpc_receive_bytes(struct port *port, void *bytes) {
  size_t received = 0, length = 0, start = sizeof(uint64_t);
  do {
    const union slot *slot = rpc_receive(port);
    if (start)
      length = slot->word[0];
    for (size_t at = start; at < sizeof *slot && received < length; at++)
      ((char *)bytes)[received++] = slot->byte[at];
    start = 0;
  } while (ballot(port->lanes, received < length));
  return length;
}

uint64_t rpc_finish(struct port *port) {
  uint64_t result = rpc_receive(port)->word[0];
  rpc_close(port);
  return result;
}

uint64_t rpc_call(enum opcode opcode, uint64_t first, uint64_t second, uint64_t third) {
  struct port port = rpc_open(opcode);
  rpc_send(&port, first, second, third);
  return rpc_finish(&port);
}
