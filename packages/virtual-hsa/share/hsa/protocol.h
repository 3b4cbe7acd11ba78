// What the library and its server say to each other. src/server/protocol.ts is the other half of this file.
#pragma once

#include <stdint.h>

/** The descriptors that the server is started with. */
enum { FD_MEMORY = 3, FD_CALLS, FD_ORDERS, FD_DOORBELL, FD_PROGRAM_MEMORY, FD_END };

/** The shared memory holds the device addresses from here up, and a byte's offset in it is its distance from here. */
#define SHARED_BASE (UINT64_C(1) << 40)
#define SHARED_SIZE (UINT64_C(1) << 32)
/** A GPU sees the program's locked memory this far above the program's own address for it. */
#define LOCKED_OFFSET (UINT64_C(1) << 47)

/** A call goes to the server as this header and then its input. */
struct call_header {
  char name[64];
  uint64_t arguments[7];
  uint64_t input_size;
};

/** The answer is this header and then the output. */
struct reply_header {
  uint32_t status;
  uint32_t output_size;
};

/** The server asks these things of the library. Only an exchange is answered. */
enum order_type { ORDER_END, ORDER_QUEUE_ERROR, ORDER_MEMORY_FAULT, ORDER_EXCHANGE };

struct order {
  uint32_t type;
  /** The exit status with which the process ends, unless a handler of the program's deals with the error. */
  uint32_t exit_status;
  union {
    struct {
      uint64_t callback, data, queue, status;
    } queue_error;
    /** An `hsa_amd_event_t`. */
    uint64_t event[4];
    struct {
      uint64_t address, size, expected, desired;
    } exchange;
  };
};

struct exchange_result {
  uint64_t is_done, found;
};

/** The threads that wait for some of the signals sleep here. */
struct bucket {
  /** A kernel writes to this after it has changed one of those signals, to ask for an interrupt. */
  _Alignas(64) uint64_t mailbox;
  /** The futex. It changes whenever the sleepers should look again. */
  _Atomic uint32_t epoch;
  _Atomic uint32_t sleepers;
};

enum { SIGNAL_BUCKETS = 32 };

/** A server that is idle needs to hear only of doorbells. One that is blocked waits for a signal. */
enum server_state { SERVER_AWAKE, SERVER_IDLE, SERVER_BLOCKED };

/** This lies in the shared memory. */
struct control {
  _Atomic uint32_t server_state;
  /** How many times the library has changed a signal or rung a doorbell. */
  _Atomic uint32_t changes;
  /** Whether the server wants to be told when each copy has been made. */
  uint32_t hears_copies;
  /** Whether the server wants to be told which of the live blocks are the client runtime's own. */
  uint32_t checks_leaks;
  /** The threads that wait for any of several signals sleep here. */
  struct bucket any;
  struct bucket buckets[SIGNAL_BUCKETS];
};
