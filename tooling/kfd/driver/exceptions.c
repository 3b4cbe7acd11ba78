// The newer of the two ways in which a queue's error reaches the runtime. A runtime that wants it
// leaves the address of a word, and an event, at the start of the queue's context-save area.
#include "kfd.h"

struct save_area_header {
  uint32_t unused[6];
  uint64_t exceptions_address;
  uint32_t event_id;
};

/** The driver's number for each error. Number n is bit n - 1 of the word. */
static unsigned exception_number(enum queue_error error) {
  switch (error) {
  case TRAP: return 2;
  case ILLEGAL_INSTRUCTION: return 4;
  case PAGE_FAULT: return 5;
  case APERTURE_VIOLATION: return 6;
  case BAD_DIMENSIONS: return 16;
  case TOO_MUCH_LDS: return 17;
  case BAD_CODE: return 18;
  case BAD_PACKET: return 20;
  case GROUP_TOO_LARGE: return 21;
  default: die("%#x is not a queue error", error);
  }
}

bool raise_exception(const struct queue *queue, enum queue_error error) {
  const struct save_area_header *header = translate(queue->gpu, queue->save_area_address, sizeof *header, false);
  if (!header || !header->exceptions_address) return false;
  __atomic_fetch_or((uint64_t *)header->exceptions_address, 1ull << (exception_number(error) - 1), __ATOMIC_SEQ_CST);
  set_event(header->event_id, true);
  return true;
}
