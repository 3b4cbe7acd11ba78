// Events: the interrupts on which the runtime's threads sleep.
#include "kfd.h"

#include <errno.h>

enum { MAX_EVENTS = KFD_SIGNAL_EVENT_LIMIT };

static struct event {
  bool exists;
  bool auto_reset;
  /** Set while nobody waited, or not reset since. */
  bool signalled;
  uint32_t type;
  unsigned waiters;
  /** Grows each time that the event is set, so that every waiter notices. */
  uint64_t age;
  struct kfd_hsa_memory_exception_data fault;
} events[MAX_EVENTS];

static struct event *event_at(uint32_t id) { return id < MAX_EVENTS && events[id].exists ? &events[id] : NULL; }

int create_event(struct kfd_ioctl_create_event_args *args) {
  // The runtime passes the page for its signals' mailboxes with its first event. Linux takes one for each process.
  static bool has_event_page;
  if (args->event_page_offset) {
    if (has_event_page) return EINVAL;
    has_event_page = true;
  }

  uint32_t id = 1;
  while (id < MAX_EVENTS && (events[id].exists || events[id].waiters)) id++;
  if (id == MAX_EVENTS) return ENOMEM;
  events[id] = (struct event){.exists = true, .auto_reset = args->auto_reset, .type = args->event_type, .age = 1};
  args->event_id = args->event_slot_index = args->event_trigger_data = id;
  args->event_page_offset = 1; // With 0, signals would get no mailbox.
  return 0;
}

int destroy_event(uint32_t id) {
  if (!event_at(id)) return EINVAL;
  events[id].exists = false;
  announce_change();
  return 0;
}

int set_event(uint32_t id, bool signalled) {
  struct event *event = event_at(id);
  if (!event) return EINVAL;
  event->signalled = signalled && (!event->auto_reset || event->waiters == 0);
  event->age += signalled;
  announce_change();
  return 0;
}

void raise_memory_fault(unsigned gpu, uint64_t address, bool read_only) {
  machine.evicted[gpu] = machine.evicts_on_fault;
  for (uint32_t id = 0; id < MAX_EVENTS; id++) {
    if (!events[id].exists || events[id].type != KFD_IOC_EVENT_MEMORY) continue;
    events[id].fault = (struct kfd_hsa_memory_exception_data){
        .failure = {.NotPresent = !read_only, .ReadOnly = read_only},
        .va = address & ~0xfffull, // Hardware reports the page alone.
        .gpu_id = FIRST_GPU_ID + gpu,
    };
    set_event(id, true);
  }
}

/**
 * From driver 1.14, a waiter for a signal may say which age it last saw, in the place of a fault's details. Without
 * that, one thread can take the wake-up that was meant for another, and ROCr 6.3 then hangs now and again.
 */
static uint64_t *last_age_in(struct kfd_event_data *wanted) {
  uint64_t *age = (uint64_t *)&wanted->memory_exception_data;
  return events[wanted->event_id].type == KFD_IOC_EVENT_SIGNAL && *age ? age : NULL;
}

int wait_events(struct kfd_ioctl_wait_events_args *args) {
  struct kfd_event_data *wanted = (void *)args->events_ptr;
  uint32_t count = args->num_events;
  for (uint32_t i = 0; i < count; i++) {
    if (!event_at(wanted[i].event_id)) return EINVAL;
  }

  uint64_t awaited_age[count];
  for (uint32_t i = 0; i < count; i++) {
    struct event *event = &events[wanted[i].event_id];
    uint64_t *last_age = last_age_in(&wanted[i]);
    bool was_set = event->signalled || (last_age && *last_age != event->age);
    awaited_age[i] = event->age + !was_set;
    event->signalled &= !event->auto_reset;
    event->waiters++;
  }

  struct timespec deadline = deadline_in(args->timeout * 1000ull);
  bool complete, destroyed;
  do {
    uint32_t fired = 0;
    destroyed = false;
    for (uint32_t i = 0; i < count; i++) {
      fired += events[wanted[i].event_id].age >= awaited_age[i];
      destroyed |= !events[wanted[i].event_id].exists;
    }
    complete = args->wait_for_all ? fired == count : fired > 0;
  } while (!complete && !destroyed && wait_for_change(args->timeout == UINT32_MAX ? NULL : &deadline));

  for (uint32_t i = 0; i < count; i++) {
    struct event *event = &events[wanted[i].event_id];
    bool fired = event->age >= awaited_age[i];
    event->waiters--;
    if (fired && !complete) event->signalled = true;
    if (fired && event->type == KFD_IOC_EVENT_MEMORY) wanted[i].memory_exception_data = event->fault;
    if (fired && last_age_in(&wanted[i])) *last_age_in(&wanted[i]) = event->age;
  }
  args->wait_result = complete ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
  return destroyed ? EIO : 0;
}
