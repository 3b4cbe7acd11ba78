// The client's side of LLVM's RPC protocol, as spoken by the release that DIALECT names.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if DIALECT < 18 || DIALECT > 23
#error "Define DIALECT as an LLVM release from 18 to 23"
#endif

enum opcode {
  NOOP = DIALECT >= 20 ? 0x63000000 : 0,
  EXIT,
  WRITE_TO_STDOUT,
  WRITE_TO_STDERR,
  WRITE_TO_STREAM,
  WRITE_TO_STDOUT_NEWLINE,
  READ_FROM_STREAM,
  READ_FGETS,
  OPEN_FILE,
  CLOSE_FILE,
  MALLOC,
  FREE,
  HOST_CALL,
  ABORT,
  FEOF,
  FERROR,
  CLEARERR,
  FSEEK,
  FTELL,
  FFLUSH,
  UNGETC,
#if DIALECT >= 19
  PRINTF_TO_STDOUT,
  PRINTF_TO_STDERR,
  PRINTF_TO_STREAM,
  PRINTF_TO_STDOUT_PACKED,
  PRINTF_TO_STDERR_PACKED,
  PRINTF_TO_STREAM_PACKED,
  REMOVE,
#endif
#if DIALECT >= 20
  RENAME,
  SYSTEM,
#endif
};

// One lane's part of a packet.
union slot {
  uint64_t word[8];
  char byte[64];
};

// An exchange in progress. Every lane that opened it takes each step.
struct port {
  uint32_t index;
  uint32_t outbox;
  uint64_t lanes;
  bool has_received;
};

struct port rpc_open(enum opcode opcode);
void rpc_close(struct port *port);

// A packet is sent in two steps: fill the slot that rpc_claim returns, then rpc_post.
union slot *rpc_claim(struct port *port);
void rpc_post(struct port *port);
void rpc_send(struct port *port, uint64_t first, uint64_t second, uint64_t third);
const union slot *rpc_receive(struct port *port);

void rpc_send_bytes(struct port *port, const void *bytes, size_t length);
size_t rpc_receive_bytes(struct port *port, void *bytes);

// Receives one word and closes the port.
uint64_t rpc_finish(struct port *port);
// A whole exchange: up to three words out, and one back.
uint64_t rpc_call(enum opcode opcode, uint64_t first, uint64_t second, uint64_t third);
