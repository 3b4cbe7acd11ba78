// Uses one of HIP's features in each case, and prints its name if the results are right. Arguments choose the cases.
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>
#include <hip/hiprtc.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#define EXPECT(condition) \
  if (!(condition)) printf("line %d: %s\n", __LINE__, #condition), exit(1)
#define OK(call) EXPECT((call) == hipSuccess)

constexpr int COUNT = 1000;
constexpr size_t BYTES = COUNT * sizeof(int);

__global__ void add(int *numbers, int count, int amount) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) numbers[at] += amount;
}

static void launch_add(int *numbers, int amount, hipStream_t stream = nullptr) {
  add<<<(COUNT + 63) / 64, 64, 0, stream>>>(numbers, COUNT, amount);
}

static std::vector<int> sequence(int first, int count = COUNT) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

static int *on_device(const std::vector<int> &numbers) {
  int *device;
  OK(hipMalloc(&device, numbers.size() * sizeof(int)));
  OK(hipMemcpy(device, numbers.data(), numbers.size() * sizeof(int), hipMemcpyHostToDevice));
  return device;
}

/** Reads a device block and frees it. */
static std::vector<int> taken(int *device, int count = COUNT) {
  std::vector<int> numbers(count);
  OK(hipMemcpy(numbers.data(), device, count * sizeof(int), hipMemcpyDeviceToHost));
  OK(hipFree(device));
  return numbers;
}

static void add_in_place(int *host, int *device) {
  std::iota(host, host + COUNT, 0);
  launch_add(device, 5);
  OK(hipDeviceSynchronize());
  EXPECT(std::vector<int>(host, host + COUNT) == sequence(5));
}

static void host_memory() {
  int *numbers;
  OK(hipHostMalloc(&numbers, BYTES));
  add_in_place(numbers, numbers);
  OK(hipHostFree(numbers));
}

__managed__ int managed_variable[COUNT];

static void managed_memory() {
  int *numbers;
  OK(hipMallocManaged(&numbers, BYTES));
  OK(hipMemAdvise(numbers, BYTES, hipMemAdviseSetPreferredLocation, 0));
  OK(hipMemPrefetchAsync(numbers, BYTES, 0));
  add_in_place(numbers, numbers);
  OK(hipFree(numbers));
  add_in_place(managed_variable, managed_variable);
}

static void registered_memory() {
  int on_stack[COUNT], *device;
  std::vector<int> on_heap(COUNT);
  for (int *numbers : {on_stack, on_heap.data()}) {
    OK(hipHostRegister(numbers, BYTES, hipHostRegisterMapped));
    OK(hipHostGetDevicePointer((void **)&device, numbers, 0));
    add_in_place(numbers, device);
    add_in_place(numbers, numbers);
    OK(hipHostUnregister(numbers));
  }
  EXPECT(hipHostRegister((void *)0x1000, BYTES, 0) != hipSuccess);
  (void)hipGetLastError();
}

struct Counters {
  unsigned narrow;
  float real;
  unsigned long long wide;
};

/** The delay is long enough for the emulator to bring in its workers. */
__global__ void count(Counters *counters, int delay) {
  for (volatile int turn = 0; turn < delay; turn = turn + 1) {
  }
  atomicAdd_system(&counters->narrow, 1u);
  atomicAdd_system(&counters->real, 1.0f);
  atomicAdd_system(&counters->wide, 1ull << 32);
}

static void registered_atomics() {
  Counters counters = {}, *device;
  OK(hipHostRegister(&counters, sizeof counters, hipHostRegisterMapped));
  OK(hipHostGetDevicePointer((void **)&device, &counters, 0));
  count<<<256, 2>>>(device, 20000);
  unsigned added_by_host = 0;
  for (; hipStreamQuery(nullptr) == hipErrorNotReady; usleep(100))
    for (int turn = 0; turn < 1000; turn++, added_by_host++) __atomic_fetch_add(&counters.narrow, 1, __ATOMIC_RELAXED);
  OK(hipDeviceSynchronize());
  EXPECT(counters.narrow == 512 + added_by_host && counters.real == 512 && counters.wide == 512ull << 32);
  OK(hipHostUnregister(&counters));
}

__global__ void answer(volatile int *mail) {
  while (mail[0] == 0) __builtin_amdgcn_s_sleep(1);
  mail[1] = mail[0] + 1;
}

static void handshake() {
  volatile int *mail;
  OK(hipHostMalloc((void **)&mail, 2 * sizeof(int), hipHostMallocCoherent));
  mail[0] = mail[1] = 0;
  answer<<<1, 1>>>(mail);
  usleep(20000);
  EXPECT(hipStreamQuery(nullptr) == hipErrorNotReady);
  mail[0] = 41;
  while (mail[1] == 0) usleep(100);
  EXPECT(mail[1] == 42);
  OK(hipHostFree((void *)mail));
}

static void copies() {
  // HIP stages a small copy, and locks the host's side of a large one.
  for (int count : {1, COUNT, 3 << 20}) {
    int *first = on_device(sequence(7, count)), *second;
    OK(hipMalloc(&second, count * sizeof(int)));
    OK(hipMemcpy(second, first, count * sizeof(int), hipMemcpyDeviceToDevice));
    EXPECT(taken(second, count) == sequence(7, count));
    OK(hipFree(first));
  }
}

static void pitched_copies() {
  constexpr size_t WIDTH = 10 * sizeof(int), HEIGHT = 20, DEPTH = 5;
  std::vector<int> from = sequence(0), to(COUNT);
  hipPitchedPtr device;
  hipExtent extent = make_hipExtent(WIDTH, HEIGHT, DEPTH);
  OK(hipMalloc3D(&device, extent));
  EXPECT(device.pitch > WIDTH);
  hipMemcpy3DParms upload = {};
  upload.srcPtr = make_hipPitchedPtr(from.data(), WIDTH, WIDTH, HEIGHT);
  upload.dstPtr = device;
  upload.extent = extent;
  upload.kind = hipMemcpyHostToDevice;
  OK(hipMemcpy3D(&upload));
  OK(hipMemset2D(device.ptr, device.pitch, 0, sizeof(int), HEIGHT));
  OK(hipMemcpy2D(to.data(), WIDTH, device.ptr, device.pitch, WIDTH, HEIGHT * DEPTH, hipMemcpyDeviceToHost));
  for (size_t row = 0; row < HEIGHT; row++) from[10 * row] = 0;
  EXPECT(to == from);
  OK(hipFree(device.ptr));
}

static void fills() {
  int *numbers = on_device(sequence(0));
  OK(hipMemsetD32(numbers, 9, COUNT));
  OK(hipMemset((char *)numbers + 1, 0xff, 19));
  std::vector<int> expected(COUNT, 9);
  std::fill_n(expected.begin(), 5, -1);
  expected[0] = 0xffffff09;
  EXPECT(taken(numbers) == expected);
}

__device__ int total;
__constant__ int weights[3];
__global__ void weigh() { atomicAdd(&total, weights[threadIdx.x]); }

static void symbols() {
  int values[] = {1, 20, 300}, result;
  OK(hipMemcpyToSymbol(HIP_SYMBOL(weights), values, sizeof values));
  weigh<<<1, 3>>>();
  OK(hipMemcpyFromSymbol(&result, HIP_SYMBOL(total), sizeof result));
  EXPECT(result == 321);
}

static void streams() {
  hipStream_t producer, consumer;
  hipEvent_t produced;
  int *host, *device = on_device(sequence(0));
  OK(hipHostMalloc(&host, BYTES));
  OK(hipStreamCreateWithFlags(&producer, hipStreamNonBlocking));
  OK(hipStreamCreateWithFlags(&consumer, hipStreamNonBlocking));
  OK(hipEventCreate(&produced));
  for (int turn = 0; turn < 50; turn++) launch_add(device, 1, producer);
  OK(hipEventRecord(produced, producer));
  OK(hipStreamWaitEvent(consumer, produced, 0));
  OK(hipMemcpyAsync(host, device, BYTES, hipMemcpyDeviceToHost, consumer));
  OK(hipStreamSynchronize(consumer));
  EXPECT(std::vector<int>(host, host + COUNT) == sequence(50));
  OK(hipEventDestroy(produced));
  OK(hipStreamDestroy(producer));
  OK(hipStreamDestroy(consumer));
  OK(hipHostFree(host));
  OK(hipFree(device));
}

/** The events lie inside the host's own measurement, and outside its pause, however slow the machine is. */
static void event_times() {
  hipEvent_t start, stop;
  float measured;
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&stop));
  auto before = std::chrono::steady_clock::now();
  OK(hipEventRecord(start));
  OK(hipEventSynchronize(start));
  usleep(100000);
  OK(hipEventRecord(stop));
  OK(hipEventSynchronize(stop));
  std::chrono::duration<float, std::milli> whole = std::chrono::steady_clock::now() - before;
  OK(hipEventElapsedTime(&measured, start, stop));
  EXPECT(measured >= 100 && measured <= whole.count());
}

static void callbacks() {
  int *numbers;
  hipStream_t stream;
  OK(hipStreamCreate(&stream));
  OK(hipHostMalloc(&numbers, BYTES));
  numbers[0] = 1;
  auto times_ten = [](hipStream_t, hipError_t, void *number) { usleep(10000), *(int *)number *= 10; };
  launch_add(numbers, 1, stream);
  OK(hipStreamAddCallback(stream, times_ten, numbers, 0));
  launch_add(numbers, 3, stream);
  OK(hipStreamSynchronize(stream));
  EXPECT(numbers[0] == 23);
  OK(hipHostFree(numbers));
}

static void graphs() {
  int *numbers = on_device(sequence(0));
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t runnable;
  OK(hipStreamCreate(&stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  launch_add(numbers, 1, stream);
  launch_add(numbers, 10, stream);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&runnable, graph, nullptr, nullptr, 0));
  for (int turn = 0; turn < 3; turn++) OK(hipGraphLaunch(runnable, stream));
  OK(hipStreamSynchronize(stream));
  EXPECT(taken(numbers) == sequence(33));
}

__global__ void use_heap(int *results) {
  volatile int *mine = (int *)malloc((threadIdx.x + 1) * 100 * sizeof(int));
  mine[threadIdx.x * 100] = threadIdx.x;
  results[threadIdx.x] = mine[threadIdx.x * 100];
  free((void *)mine);
}

static void device_malloc() {
  int *results = on_device(sequence(100, 16));
  use_heap<<<1, 16>>>(results);
  EXPECT(taken(results, 16) == sequence(0, 16));
}

__device__ __attribute__((noinline)) int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recurse(int *numbers) { numbers[threadIdx.x] = fibonacci(numbers[threadIdx.x]); }

static void recursion() {
  int *numbers = on_device({10, 12});
  recurse<<<1, 2>>>(numbers);
  EXPECT(taken(numbers, 2) == (std::vector<int>{55, 144}));
}

__global__ void reverse(int *numbers) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = numbers[threadIdx.x];
  __syncthreads();
  numbers[threadIdx.x] = COUNT - 1 - tile[COUNT - 1 - threadIdx.x] + 1;
}

static void dynamic_lds() {
  int *numbers = on_device(sequence(0));
  reverse<<<1, COUNT, BYTES>>>(numbers);
  EXPECT(taken(numbers) == sequence(1));
}

__global__ void rotate(int *numbers) {
  auto grid = cooperative_groups::this_grid();
  int at = grid.thread_rank(), next = numbers[(at + 64) % grid.size()];
  grid.sync();
  numbers[at] = next;
}

static void cooperative_launch() {
  int *numbers = on_device(sequence(0, 256));
  void *arguments[] = {&numbers};
  OK(hipLaunchCooperativeKernel((void *)rotate, 4, 64, arguments, 0, nullptr));
  OK(hipDeviceSynchronize());
  std::vector<int> rotated = taken(numbers, 256);
  for (int at = 0; at < 256; at++) EXPECT(rotated[at] == (at + 64) % 256);
}

static void host_threads() {
  std::vector<std::thread> threads;
  for (int number = 0; number < 12; number++) {
    threads.emplace_back([number] {
      hipStream_t stream;
      OK(hipStreamCreate(&stream));
      int *numbers = on_device(sequence(number));
      for (int turn = 0; turn < 10; turn++) {
        launch_add(numbers, 1, stream);
        OK(hipStreamSynchronize(stream));
      }
      EXPECT(taken(numbers) == sequence(number + 10));
      OK(hipStreamDestroy(stream));
    });
  }
  for (std::thread &thread : threads) thread.join();
}

static void two_gpus() {
  int *first = on_device(sequence(0)), *second;
  OK(hipSetDevice(1));
  OK(hipMalloc(&second, BYTES));
  OK(hipMemcpyPeer(second, 1, first, 0, BYTES));
  launch_add(second, 1);
  EXPECT(taken(second) == sequence(1));
  OK(hipDeviceEnablePeerAccess(0, 0));
  launch_add(first, 2);
  OK(hipDeviceSynchronize());
  OK(hipSetDevice(0));
  EXPECT(taken(first) == sequence(2));
}

/** Compiles a kernel that multiplies by `factor`, and loads it as a code object of its own. */
static hipFunction_t compile_scale(int factor) {
  std::string source = "extern \"C\" __global__ void scale(int *number) { *number *= " + std::to_string(factor) + "; }";
  hiprtcProgram program;
  size_t size;
  EXPECT(!hiprtcCreateProgram(&program, source.c_str(), "scale.hip", 0, nullptr, nullptr));
  EXPECT(!hiprtcCompileProgram(program, 0, nullptr) && !hiprtcGetCodeSize(program, &size));
  char *code = new char[size];
  hipModule_t module;
  hipFunction_t kernel;
  EXPECT(!hiprtcGetCode(program, code));
  OK(hipModuleLoadData(&module, code));
  OK(hipModuleGetFunction(&kernel, module, "scale"));
  return kernel;
}

static void runtime_compilation() {
  int *number = on_device({7});
  void *arguments[] = {&number};
  for (hipFunction_t kernel : {compile_scale(2), compile_scale(3)})
    OK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  EXPECT(taken(number, 1)[0] == 42);
}

/** This one needs HSA_XNACK=1. */
static void unified_memory() {
  int has_managed_memory;
  OK(hipDeviceGetAttribute(&has_managed_memory, hipDeviceAttributeManagedMemory, 0));
  EXPECT(has_managed_memory);
  std::vector<int> numbers(COUNT);
  add_in_place(numbers.data(), numbers.data());
  EXPECT(taken(on_device(numbers)) == numbers);
}

static void large_block() {
  char *block, last;
  OK(hipMalloc(&block, 3ull << 30));
  OK(hipMemset(block + (3ull << 30) - 1, 7, 1));
  OK(hipMemcpy(&last, block + (3ull << 30) - 1, 1, hipMemcpyDeviceToHost));
  EXPECT(last == 7);
  OK(hipFree(block));
}

#define CASE(name) {#name, name}
static const std::pair<std::string, void (*)()> CASES[] = {
    CASE(host_memory), CASE(managed_memory), CASE(registered_memory), CASE(registered_atomics), CASE(handshake),
    CASE(copies),      CASE(pitched_copies), CASE(fills),             CASE(symbols),            CASE(streams),
    CASE(event_times), CASE(callbacks),      CASE(graphs),            CASE(device_malloc),      CASE(recursion),
    CASE(dynamic_lds), CASE(host_threads),   CASE(two_gpus),          CASE(large_block),        CASE(cooperative_launch),
    CASE(runtime_compilation), CASE(unified_memory),
};

int main(int argc, char **argv) {
  setlinebuf(stdout);
  for (int at = 1; at < argc; at++)
    for (auto &[name, run] : CASES)
      if (name == argv[at]) run(), puts(name.c_str());
}
