// A broken client, which writes garbage drawn from its argument into the RPC buffer. Some of that asks the host
// to remove files or run commands, so run it in a sandbox.
//
// A server stops at the first thing that it refuses. So most of the garbage is plausible, and the seed says how much.

#include "../client/lanes.h"
#include "../client/rpc.h"
#include "grid.h"
#include <stdio.h>
#include <stdlib.h>

enum { CALLS = 24 };

// The start of the client's own struct. The whole buffer follows the inbox.
extern struct {
  uint32_t port_count;
  volatile uint32_t *inbox;
} client __asm__("__llvm_rpc_client");

struct dice {
  // The lanes of a wave throw the same with the first, and each its own with the second.
  uint32_t wave, lane;
  // One word in this many is wild.
  uint32_t calm;
};

static uint32_t roll(uint32_t *state) {
  uint32_t bits = *state += 0x9e3779b9;
  bits = (bits ^ bits >> 16) * 0x85ebca6b;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35;
  return bits ^ bits >> 16;
}

static uint64_t any_word(struct dice *dice) {
  uint64_t bits = (uint64_t)roll(&dice->lane) << 32 | roll(&dice->lane);
  if (roll(&dice->lane) % dice->calm == 0)
    return bits % 2 ? bits >> bits % 64 : -(bits >> bits % 64);
  return bits % (bits >> 63 ? 4 : 200);
}

static void send_packets(struct dice *dice, struct port *port) {
  for (uint32_t packets = 1 + roll(&dice->wave) % 6; packets > 0; packets--) {
    union slot *slot = rpc_claim(port);
    for (int word = 0; word < 8; word++)
      slot->word[word] = any_word(dice);
    rpc_post(port);
  }
}

static void call_at_random(struct dice *dice) {
  uint32_t opcode = roll(&dice->wave);
  if (roll(&dice->wave) % dice->calm != 0)
    opcode = NOOP + opcode % (SYSTEM - NOOP + 1);
  struct port port = rpc_open(opcode);
  send_packets(dice, &port);
  rpc_close(&port);
}

// The exchange is in order, but the format and its arguments make no sense.
static void print_at_random(struct dice *dice) {
  static const char alphabet[] = "%%%%%%**..$-+ #019lhzLdxcfegapnsS";
  char format[16] = {0};
  for (int at = 0; at < 15; at++)
    format[at] = alphabet[roll(&dice->lane) % (sizeof alphabet - 1)];
  uint64_t arguments[32];
  for (int at = 0; at < 32; at++)
    arguments[at] = any_word(dice);

  struct port port = rpc_open(roll(&dice->wave) % 2 ? PRINTF_TO_STDOUT : PRINTF_TO_STDOUT_PACKED);
  rpc_send_bytes(&port, format, sizeof format);
  rpc_send_bytes(&port, arguments, rpc_receive(&port)->word[0] % sizeof arguments);
  while (ballot(port.lanes, rpc_receive(&port)->word[1]))
    rpc_send_bytes(&port, "A\0\0", roll(&dice->lane) % 5);
  rpc_close(&port);
}

// Hits the mailboxes, the headers and the first slots.
static void scribble(struct dice *dice) {
  uint32_t word = roll(&dice->lane) % (client.port_count * 8);
  client.inbox[word] = roll(&dice->lane) % 2 ? any_word(dice) : roll(&dice->lane) % 2;
}

int main(int argc, char **argv) {
  uint32_t seed = argc > 1 ? atoi(argv[1]) : 0, shared = seed;
  struct dice dice = {.wave = roll(&shared) + block_id(), .lane = roll(&shared) + thread_id()};
  dice.calm = 1u << roll(&shared) % 14;
  uint32_t kinds = 1 + roll(&shared) % 7;

  for (int call = 0; call < CALLS; call++) {
    if (kinds & 1)
      print_at_random(&dice);
    if (kinds & 2)
      call_at_random(&dice);
    if (kinds & 4)
      scribble(&dice);
  }
  return 0;
}
