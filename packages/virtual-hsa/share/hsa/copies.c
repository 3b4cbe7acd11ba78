// Copies and fills. The library sees both ends of each, so the server only checks the bounds.
#include "runtime.h"

/** One end of a copy. The pitches are the distances between rows and between slices. */
struct box {
  const char *start;
  size_t pitch, slice;
};

/** What the server is told of a copy. */
struct shape {
  struct box to, from;
  size_t width, height, depth;
};

struct copy {
  struct job job;
  struct shape shape;
  /** Clients count on the copies of one engine being made in order. */
  uint64_t engine;
  amd_signal_t *completion;
  uint32_t dependency_count;
  amd_signal_t *dependencies[];
};

static struct shape linear_shape(void *to, const void *from, size_t size) {
  return (struct shape){.to = {.start = to}, .from = {.start = from}, .width = size, .height = 1, .depth = 1};
}

static bool is_empty(const struct shape *shape) { return !shape->width || !shape->height || !shape->depth; }

static void move_bytes(const struct shape *shape) {
  char *to = host_view(shape->to.start);
  const char *from = host_view(shape->from.start);
  for (size_t z = 0; z < shape->depth; z++)
    for (size_t y = 0; y < shape->height; y++)
      memmove(to + z * shape->to.slice + y * shape->to.pitch, from + z * shape->from.slice + y * shape->from.pitch,
              shape->width);
}

static void copy_made(const struct shape *shape, uint64_t start, uint64_t end) {
  if (!control->hears_copies || is_empty(shape)) return;
  call_server(THIS_CALL(.arguments = {start, end}, .input = shape, .input_size = sizeof *shape));
}

static bool are_dependencies_met(const struct copy *copy) {
  for (uint32_t at = 0; at < copy->dependency_count; at++)
    if (copy->dependencies[at]->value != 0) return false;
  return true;
}

static bool is_copy_ready(struct job *job, const struct job *first) {
  const struct copy *copy = (struct copy *)job;
  for (const struct job *earlier = first; earlier != job; earlier = earlier->next)
    if (((const struct copy *)earlier)->engine == copy->engine) return false;
  return are_dependencies_met(copy);
}

static bool run_copy(struct job *job) {
  struct copy *copy = (struct copy *)job;
  amd_signal_t *completion = copy->completion;
  completion->start_ts = nanoseconds();
  move_bytes(&copy->shape);
  completion->end_ts = nanoseconds();
  copy_made(&copy->shape, completion->start_ts, completion->end_ts);
  completion->value--;
  announce_change(completion);
  release_signal(completion);
  for (uint32_t at = 0; at < copy->dependency_count; at++) release_signal(copy->dependencies[at]);
  return false;
}

static hsa_status_t check_signals(uint32_t dependency_count, amd_signal_t *const *dependencies,
                                  amd_signal_t *completion) {
  REQUIRE((dependency_count > 0) == (dependencies != NULL), INVALID_ARGUMENT);
  for (uint32_t at = 0; at < dependency_count; at++) TRY(check_signal(dependencies[at]));
  return check_signal(completion);
}

/** Makes the copy now if nothing stands before it, and otherwise leaves it to the thread. */
static hsa_status_t schedule(struct shape shape, uint64_t engine, uint32_t dependency_count,
                             amd_signal_t *const *dependencies, amd_signal_t *completion) {
  struct copy *copy = malloc(sizeof *copy + dependency_count * sizeof *dependencies);
  REQUIRE(copy, OUT_OF_RESOURCES);
  *copy = (struct copy){{.is_ready = is_copy_ready, .run = run_copy}, shape, engine, completion, dependency_count};
  retain_signal(completion);
  for (uint32_t at = 0; at < dependency_count; at++) retain_signal(copy->dependencies[at] = dependencies[at]);
  if (!is_idle(&copy_thread) || !are_dependencies_met(copy)) return post_job(&copy_thread, &copy->job);
  run_copy(&copy->job);
  free(copy);
  return HSA_STATUS_SUCCESS;
}

/** `check` is the call by which the server checks the copy, and names its engine. */
static hsa_status_t start_copy(struct call *check, struct shape shape, uint32_t dependency_count,
                               amd_signal_t *const *dependencies, amd_signal_t *completion) {
  TRY(check_signals(dependency_count, dependencies, completion));
  uint64_t engine;
  check->input = &shape;
  check->input_size = sizeof shape;
  check->output = &engine;
  TRY(call_server(check));
  // ROCr does not signal an empty copy either.
  return is_empty(&shape) ? HSA_STATUS_SUCCESS : schedule(shape, engine, dependency_count, dependencies, completion);
}

/** All memory is as near to one agent as to another, so a prefetch is a copy of nothing, on an engine of its own. */
hsa_status_t hsa_amd_svm_prefetch_async(void *address, size_t size, handle_t agent, uint32_t dependency_count,
                                        amd_signal_t *const *dependencies, amd_signal_t *completion) {
  (void)address, (void)size;
  TRY(FORWARD(agent));
  if (!completion) return HSA_STATUS_SUCCESS;
  // Unlike a copy, it may be given a list that is empty.
  if (dependency_count == 0) dependencies = NULL;
  TRY(check_signals(dependency_count, dependencies, completion));
  return schedule((struct shape){0}, (uintptr_t)completion, dependency_count, dependencies, completion);
}

hsa_status_t hsa_amd_memory_async_copy(void *to, handle_t to_agent, const void *from, handle_t from_agent, size_t size,
                                       uint32_t dependency_count, amd_signal_t *const *dependencies,
                                       amd_signal_t *completion) {
  REQUIRE(to && from, INVALID_ARGUMENT);
  return start_copy(THIS_CALL(.arguments = {to_agent, from_agent}), linear_shape(to, from, size), dependency_count,
                    dependencies, completion);
}

/** The caller's choice of engine comes after these parameters. The copy's direction decides it here. */
hsa_status_t hsa_amd_memory_async_copy_on_engine(void *to, handle_t to_agent, const void *from, handle_t from_agent,
                                                 size_t size, uint32_t dependency_count,
                                                 amd_signal_t *const *dependencies, amd_signal_t *completion) {
  return hsa_amd_memory_async_copy(to, to_agent, from, from_agent, size, dependency_count, dependencies, completion);
}

hsa_status_t hsa_amd_memory_copy_engine_status(handle_t to_agent, handle_t from_agent, uint32_t *free_engines) {
  return ASK(free_engines, to_agent, from_agent);
}

static struct box box_at(const hsa_pitched_ptr_t *memory, const hsa_dim3_t *offset) {
  const char *start = memory->base + offset->z * memory->slice + offset->y * memory->pitch + offset->x;
  return (struct box){start, memory->pitch, memory->slice};
}

hsa_status_t hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t *to, const hsa_dim3_t *to_offset,
                                            const hsa_pitched_ptr_t *from, const hsa_dim3_t *from_offset,
                                            const hsa_dim3_t *range, handle_t agent, uint32_t direction,
                                            uint32_t dependency_count, amd_signal_t *const *dependencies,
                                            amd_signal_t *completion) {
  REQUIRE(to && to_offset && from && from_offset && range, INVALID_ARGUMENT);
  struct shape shape = {box_at(to, to_offset), box_at(from, from_offset), range->x, range->y, range->z};
  return start_copy(THIS_CALL(.arguments = {agent, direction}), shape, dependency_count, dependencies, completion);
}

hsa_status_t hsa_memory_copy(void *to, const void *from, size_t size) {
  REQUIRE(to && from, INVALID_ARGUMENT);
  if (size == 0) return HSA_STATUS_SUCCESS;
  struct shape shape = linear_shape(to, from, size);
  TRY(call_server(THIS_CALL(.input = &shape, .input_size = sizeof shape)));
  uint64_t start = nanoseconds();
  move_bytes(&shape);
  copy_made(&shape, start, nanoseconds());
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_fill(uint32_t *address, uint32_t value, size_t count) {
  REQUIRE(address && (uintptr_t)address % sizeof value == 0, INVALID_ARGUMENT);
  if (count == 0) return HSA_STATUS_SUCCESS;
  TRY(FORWARD((uintptr_t)address, count));
  uint32_t *words = host_view(address);
  for (size_t at = 0; at < count; at++) words[at] = value;
  return HSA_STATUS_SUCCESS;
}
