// One thread listens to the server. It never runs the program's code, so it is always free to see the server die.
#include "runtime.h"

typedef hsa_status_t event_handler_t(const void *event, void *data);
typedef void queue_callback_t(hsa_status_t status, void *queue, void *data);

/** The list only grows at its end, so it is read without a lock. */
static struct event_handler {
  event_handler_t *handle;
  void *data;
  struct event_handler *_Atomic next;
} *_Atomic event_handlers;

hsa_status_t hsa_amd_register_system_event_handler(event_handler_t *handle, void *data) {
  REQUIRE(handle, INVALID_ARGUMENT);
  struct event_handler *added = malloc(sizeof *added);
  REQUIRE(added, OUT_OF_RESOURCES);
  *added = (struct event_handler){.handle = handle, .data = data};
  struct event_handler *_Atomic *link = &event_handlers;
  for (struct event_handler *found = NULL; !atomic_compare_exchange_strong(link, &found, added); found = NULL)
    link = &found->next;
  return HSA_STATUS_SUCCESS;
}

void forget_event_handlers(void) { event_handlers = NULL; }

/** Returns whether any handler has dealt with the event. */
static bool offer_event(const void *event) {
  bool is_handled = false;
  for (struct event_handler *each = event_handlers; each; each = each->next)
    is_handled |= each->handle(event, each->data) == HSA_STATUS_SUCCESS;
  return is_handled;
}

static bool offer_queue_error(const struct order *order) {
  queue_callback_t *callback = (queue_callback_t *)order->queue_error.callback;
  if (callback) callback(order->queue_error.status, (void *)order->queue_error.queue, (void *)order->queue_error.data);
  return callback;
}

/** The program's handlers hear of an error as they would from ROCr. If they give up, the status is the error's own. */
static void report_error(void *argument) {
  struct order *order = argument;
  override_exit_status(order->exit_status);
  bool is_handled = order->type == ORDER_MEMORY_FAULT ? offer_event(order->event) : offer_queue_error(order);
  if (!is_handled) end_process(order->exit_status);
  override_exit_status(0);
  free(order);
}

/** Handlers run on a thread of their own, since the usual one may be waiting for the kernel that has failed. */
static void *report_error_alone(void *order) {
  static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&one_at_a_time);
  report_error(order);
  pthread_mutex_unlock(&one_at_a_time);
  return NULL;
}

static void start_report(const struct order *order) {
  struct order *copy = malloc(sizeof *copy);
  if (copy) *copy = *order;
  if (!copy || !start_thread(report_error_alone, copy)) end_process(order->exit_status);
}

/** Only an instruction in this process is atomic with respect to the program's own. */
static struct exchange_result exchange(const struct order *order) {
  void *cell = (void *)order->exchange.address;
  if (!is_writable(cell)) return (struct exchange_result){.is_done = false};
  if (order->exchange.size == sizeof(uint32_t)) {
    uint32_t found = order->exchange.expected;
    atomic_compare_exchange_strong((_Atomic uint32_t *)cell, &found, order->exchange.desired);
    return (struct exchange_result){true, found};
  }
  uint64_t found = order->exchange.expected;
  atomic_compare_exchange_strong((_Atomic uint64_t *)cell, &found, order->exchange.desired);
  return (struct exchange_result){true, found};
}

void *obey_orders(void *unused) {
  (void)unused;
  for (struct order order; receive_all(channels.orders, &order, sizeof order);) {
    if (order.type == ORDER_END) {
      end_process(order.exit_status);
    } else if (order.type == ORDER_EXCHANGE) {
      struct exchange_result result = exchange(&order);
      send_all(channels.orders, &result, sizeof result);
    } else {
      start_report(&order);
    }
  }
  end_without_server();
}
