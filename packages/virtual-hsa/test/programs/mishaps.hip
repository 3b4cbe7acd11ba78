// Gets into the trouble that its first argument names.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <string>

__global__ void store(int *number) { *number = 1; }

__global__ void await(volatile int *flag) {
  while (*flag == 0) __builtin_amdgcn_s_sleep(1);
}

__global__ void poll_lds() {
  __shared__ volatile int flag;
  flag = 0;
  __syncthreads();
  while (flag == 0) {
  }
}

__global__ void work_forever(int *host_memory) {
  for (volatile int turn = 0;; turn = turn + 1)
    if (turn % 1000 == 999) atomicAdd_system(host_memory, 1);
}

static void report_pid_and_wait() {
  printf("%d\n", getpid());
  fflush(stdout);
  for (;;) pause();
}

/** Returns the exit status of a child that has done `work`. */
template <typename Work> static int status_of_child(Work work) {
  if (fork() == 0) exit(work());
  int status;
  wait(&status);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(int argc, char **argv) {
  std::string action = argv[1];
  int *device, *host, own = 0;
  auto use_gpu = [&] {
    if (hipMalloc(&device, sizeof(int)) || hipHostMalloc(&host, sizeof(int))) return 2;
    store<<<1, 1>>>(device);
    return hipMemcpy(host, device, sizeof(int), hipMemcpyDeviceToHost) || *host != 1 ? 2 : 0;
  };
  if (action == "fork-first") printf("child: %d\n", status_of_child(use_gpu));
  if (use_gpu()) return 2;

  if (action == "fork") {
    printf("child: %d\n", status_of_child([&] { return *host = 7; }));
    printf("parent: %d, %d more children\n", *host, wait(nullptr) > 0);
  }
  if (action == "fork-and-launch") printf("child: %d\n", status_of_child([&] { return store<<<1, 1>>>(device), hipDeviceSynchronize(); }));
  if (action == "fork-and-leave" && fork() == 0) report_pid_and_wait();
  if (action == "idle") report_pid_and_wait();
  if (action == "await") {
    *host = 0;
    await<<<1, 1>>>(host);
    report_pid_and_wait();
  }
  if (action == "work") {
    if (hipHostRegister(&own, sizeof own, 0)) return 2;
    work_forever<<<8, 1>>>(&own);
    while (__atomic_load_n(&own, __ATOMIC_RELAXED) < 100) usleep(1000);
    report_pid_and_wait();
  }

  if (action == "host-pointer") store<<<1, 1>>>(&own);
  if (action == "device-pointer") printf("%d\n", *device);
  if (action == "use-after-free" && !hipFree(device)) store<<<1, 1>>>(device);
  if (action == "unregistered" && !hipHostRegister(&own, sizeof own, 0) && !hipHostUnregister(&own)) store<<<1, 1>>>(&own);
  if (action == "deadlock") poll_lds<<<1, 1>>>();

  if (action == "missing") {
    hipIpcMemHandle_t handle;
    hipArray_t array;
    hipChannelFormatDesc format = hipCreateChannelDesc<float>();
    void *large;
    printf("%d\n", hipIpcGetMemHandle(&handle, device) != hipSuccess);
    printf("%d\n", hipMallocArray(&array, &format, 16, 16) != hipSuccess);
    printf("%d\n", hipMalloc(&large, 3ull << 30) == hipSuccess && hipMalloc(&large, 1ull << 30) == hipErrorOutOfMemory);
    printf("%d\n", hipMalloc(&large, 5ull << 30) == hipErrorOutOfMemory);
    return 0;
  }
  return hipDeviceSynchronize() || use_gpu();
}
