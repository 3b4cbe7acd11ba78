// Forwards calls to the server, one at a time. No call waits for a kernel, so none holds up the others for long.
#include "runtime.h"

#include <errno.h>
#include <sys/socket.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void forget_calls(void) { lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER; }

bool send_all(int socket, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
    if (sent >= 0) done += sent;
    else if (errno != EINTR) return false;
  }
  return true;
}

bool receive_all(int socket, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t received = recv(socket, (char *)bytes + done, size - done, MSG_WAITALL);
    if (received > 0) done += received;
    else if (received == 0 || errno != EINTR) return false;
  }
  return true;
}

static _Noreturn void give_up(const struct call *call) {
  if (errno == EFAULT) say("%s was given a pointer to memory that is not mapped", call->name);
  else if (errno == ENOMEM) say("there is no memory left for the result of %s", call->name);
  else end_without_server();
  end_process(EXIT_INTERNAL);
}

hsa_status_t call_regardless(const struct call *call, struct list *list) {
  struct call_header header = {.input_size = call->input_size};
  strncpy(header.name, call->name, sizeof header.name - 1);
  memcpy(header.arguments, call->arguments, sizeof header.arguments);
  struct reply_header reply;

  pthread_mutex_lock(&lock);
  int programs_error = errno;
  errno = 0;
  if (!send_all(channels.calls, &header, sizeof header) || !send_all(channels.calls, call->input, call->input_size) ||
      !receive_all(channels.calls, &reply, sizeof reply))
    give_up(call);
  if (list) *list = (struct list){malloc(reply.output_size), reply.output_size / sizeof(handle_t)};
  if ((list && !list->items && reply.output_size) ||
      !receive_all(channels.calls, list ? list->items : call->output, reply.output_size))
    give_up(call);
  errno = programs_error;
  pthread_mutex_unlock(&lock);
  return reply.status;
}

hsa_status_t call_server(const struct call *call) {
  TRY(check_open());
  return call_regardless(call, NULL);
}

hsa_status_t ask_server(const struct call *call) {
  REQUIRE(call->output, INVALID_ARGUMENT);
  return call_regardless(call, NULL);
}

hsa_status_t call_for_list(const struct call *call, struct list *list) {
  *list = (struct list){0};
  TRY(check_open());
  return call_regardless(call, list);
}

hsa_status_t visit_each(const struct call *call, visitor_t *visit, void *data) {
  REQUIRE(visit, INVALID_ARGUMENT);
  struct list list;
  hsa_status_t status = call_for_list(call, &list);
  for (size_t at = 0; status == HSA_STATUS_SUCCESS && at < list.count; at++) status = visit(list.items[at], data);
  free(list.items);
  return status;
}
