import { protocols } from "../layout.ts";

/**
 * A generated header brings a client of its own, beside libc's. So it works with every LLVM release, and in kernels
 * that have no libc. A loader gives it a buffer of its own, as it does for libc's.
 */
export const declaredClient = { symbol: "__gpu_calls_client", protocol: protocols[22] } as const;

export const DEVICE_CLIENT = `#ifndef GPU_PORTS
#define GPU_PORTS
#include <stddef.h>
#include <stdint.h>

#if defined(__AMDGPU__)
#define GPU_WAVE_SIZE() __builtin_amdgcn_wavefrontsize()
#define GPU_LANE() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#define GPU_ACTIVE_LANES() __builtin_amdgcn_ballot_w64(1)
#define GPU_BALLOT(lanes, vote) ((lanes) & __builtin_amdgcn_ballot_w64(vote))
#define GPU_FROM_FIRST(lanes, value) ((uint32_t)__builtin_amdgcn_readfirstlane(value))
#define GPU_SYNC(lanes) __builtin_amdgcn_wave_barrier()
#define GPU_FENCE() __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "")
#define GPU_PAUSE() __builtin_amdgcn_s_sleep(2)
#elif defined(__NVPTX__)
#define GPU_WAVE_SIZE() 32
#define GPU_LANE() __nvvm_read_ptx_sreg_laneid()
#define GPU_ACTIVE_LANES() __nvvm_activemask()
#define GPU_BALLOT(lanes, vote) __nvvm_vote_ballot_sync(lanes, vote)
#define GPU_FROM_FIRST(lanes, value) ((uint32_t)__nvvm_shfl_sync_idx_i32(lanes, value, __builtin_ctzll(lanes), 31))
#define GPU_SYNC(lanes) __nvvm_bar_warp_sync(lanes)
#define GPU_FENCE() __nvvm_membar_sys()
#define GPU_PAUSE() __asm__ volatile("nanosleep.u32 64;")
#else
#error "Host calls are for programs that are built for a GPU."
#endif

#define GPU_IS_FIRST(lanes) ((uint32_t)GPU_LANE() == (uint32_t)__builtin_ctzll(lanes))

// The loader fills this in. It is weak so that any number of source files can include this header.
struct gpu_client {
  uint32_t port_count;
  uint32_t *inbox, *outbox;
  uint64_t *headers, *slots;
  uint32_t locks[${declaredClient.protocol.maxPorts / 32}];
};
__attribute__((weak, used, visibility("protected"))) struct gpu_client ${declaredClient.symbol};

// One call, made by the lanes that opened it together. It starts with a send, and all of them take the same steps.
struct gpu_port {
  uint64_t lanes;
  uint32_t index, outbox, has_received;
};

static inline uint32_t gpu_peek(const struct gpu_port *port, uint32_t *mailboxes) {
  return GPU_FROM_FIRST(port->lanes, __atomic_load_n(&mailboxes[port->index], __ATOMIC_RELAXED));
}

static inline void gpu_close(struct gpu_port *port) {
  GPU_FENCE();
  GPU_SYNC(port->lanes);
  if (GPU_IS_FIRST(port->lanes))
    __atomic_fetch_and(&__gpu_calls_client.locks[port->index / 32], ~(1u << port->index % 32), __ATOMIC_RELAXED);
  GPU_SYNC(port->lanes);
}

static inline struct gpu_port gpu_open(uint32_t opcode) {
  struct gpu_client *client = &__gpu_calls_client;
  // Only a loader that does not know this header leaves it empty.
  if (client->port_count == 0) __builtin_trap();
  for (uint32_t next = 0;; next = (next + 1) % client->port_count) {
    uint64_t active = GPU_ACTIVE_LANES();
    struct gpu_port port = {GPU_BALLOT(active, opcode == GPU_FROM_FIRST(active, opcode)), 0, 0, 0};
    if (!(port.lanes >> GPU_LANE() & 1)) continue;
    port.index = GPU_FROM_FIRST(port.lanes, next);

    uint32_t bit = 1u << port.index % 32, locks = 0;
    if (GPU_IS_FIRST(port.lanes)) locks = __atomic_fetch_or(&client->locks[port.index / 32], bit, __ATOMIC_RELAXED);
    if (GPU_BALLOT(port.lanes, (locks & bit) != 0)) continue;
    GPU_FENCE();

    port.outbox = gpu_peek(&port, client->outbox);
    if (gpu_peek(&port, client->inbox) == port.outbox) {
      client->headers[2 * port.index] = port.lanes;
      client->headers[2 * port.index + 1] = opcode;
      return port;
    }
    gpu_close(&port);
  }
}

// Waits for our turn, and gives this lane's eight words.
static inline uint64_t *gpu_acquire(struct gpu_port *port) {
  while (gpu_peek(port, __gpu_calls_client.inbox) != port->outbox) GPU_PAUSE();
  GPU_FENCE();
  return &__gpu_calls_client.slots[8 * ((size_t)port->index * GPU_WAVE_SIZE() + GPU_LANE())];
}

static inline void gpu_release(struct gpu_port *port) {
  port->outbox ^= 1;
  port->has_received = 0;
  GPU_FENCE();
  GPU_SYNC(port->lanes);
  if (GPU_IS_FIRST(port->lanes))
    __atomic_store_n(&__gpu_calls_client.outbox[port->index], port->outbox, __ATOMIC_RELAXED);
  GPU_SYNC(port->lanes);
}

static inline const uint64_t *gpu_next_packet(struct gpu_port *port) {
  if (port->has_received) gpu_release(port);
  port->has_received = 1;
  return gpu_acquire(port);
}

// A packet has eight words at most.
static inline void gpu_send(struct gpu_port *port, const uint64_t *words, int count) {
  uint64_t *slot = gpu_acquire(port);
  for (int i = 0; i < count; i++) slot[i] = words[i];
  gpu_release(port);
}

static inline void gpu_receive(struct gpu_port *port, uint64_t *words, int count) {
  const uint64_t *slot = gpu_next_packet(port);
  for (int i = 0; i < count; i++) words[i] = slot[i];
}

static inline uint64_t gpu_word_of(const void *bytes, size_t size) {
  uint64_t word = 0;
  for (size_t i = 0; i < size && i < 8; i++) word |= (uint64_t)((const unsigned char *)bytes)[i] << 8 * i;
  return word;
}

// Volatile, or the compiler would turn the loop into a call to strlen, which there may not be.
static inline size_t gpu_length_of(const volatile char *string) {
  size_t length = 0;
  while (string && string[length]) length++;
  return length;
}

static inline void gpu_send_bytes(struct gpu_port *port, const void *bytes, size_t size) {
  size_t done = 0;
  int first = 1;
  do {
    uint64_t *slot = gpu_acquire(port);
    if (first) slot[0] = size;
    for (int i = first; i < 8 && done < size; i++, done += 8) slot[i] = gpu_word_of((const char *)bytes + done, size - done);
    gpu_release(port);
    first = 0;
  } while (GPU_BALLOT(port->lanes, done < size));
}

// Returns how many came. The protocol must have told the host how much room there is.
static inline size_t gpu_receive_bytes(struct gpu_port *port, void *bytes) {
  size_t done = 0, size = 0;
  int first = 1;
  do {
    const uint64_t *slot = gpu_next_packet(port);
    if (first) size = slot[0];
    for (int i = 8 * first; i < 64 && done < size; i++) ((char *)bytes)[done++] = ((const char *)slot)[i];
    first = 0;
  } while (GPU_BALLOT(port->lanes, done < size));
  return size;
}
#endif
`;
