// A workload for each of libc's calls that move data, and for each of printf's conversions.
//
//   LOADER [--blocks B --threads T] stdio_calls MODE COUNT <short.txt >file
//
// The modes that read need the files short.txt, long.txt and numbers.txt. What they read is summed up in a way that
// does not depend on which thread got what. The sum, and the time by the device's clock, go to stderr.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __NVPTX__
static unsigned thread_id(void) {
  return __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
}
#else
static unsigned thread_id(void) {
  return __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() + __builtin_amdgcn_workitem_id_x();
}
#endif

static long started_us;
static unsigned checksum;
static FILE *shared_output, *short_lines, *long_lines;
static char paragraph[400], block[2048];

static long now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

__attribute__((constructor)) static void start(void) {
  for (unsigned i = 0; i < sizeof paragraph - 1; i++) paragraph[i] = 'a' + i % 26;
  for (unsigned i = 0; i < sizeof block; i++) block[i] = i + 1 < sizeof block ? 'A' + i % 26 : '\n';
  shared_output = fopen("shared.log", "w");
  short_lines = fopen("short.txt", "r");
  long_lines = fopen("long.txt", "r");
  started_us = now_us();
}

__attribute__((destructor)) static void stop(void) {
  fclose(shared_output);
  fprintf(stderr, "elapsed_us %ld\n", now_us() - started_us);
  fprintf(stderr, "checksum %u\n", checksum);
}

// Gives each thread and round its own well-mixed 64 bits.
static unsigned long random_bits(int round) {
  unsigned long bits = (thread_id() * 0x10001ul + round + 1) * 0x9e3779b97f4a7c15ul;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93ul;
  return bits ^ bits >> 32;
}

// A double of either sign, whose binary exponent is one of `span` that start at `lowest`.
static double random_double(unsigned long bits, int lowest, int span) {
  unsigned long biased = lowest + 1023 + (bits >> 52 & 0x7ff) % span;
  bits = (bits & 0x800ffffffffffffful) | biased << 52;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static double any_double(unsigned long bits) { return random_double(bits, -1023, 2047); }

static unsigned hash(const char *bytes, size_t count) {
  unsigned sum = 0;
  for (size_t i = 0; i < count; i++) sum = sum * 31 + (unsigned char)bytes[i];
  return sum;
}

static unsigned hash_line(char *line, int size, FILE *from) {
  if (!fgets(line, size, from)) exit(1);
  return hash(line, strlen(line));
}

static FILE *open_own_output(void) {
  char name[] = "own-000.log";
  for (unsigned rest = thread_id(), at = 6; rest; rest /= 10) name[at--] = '0' + rest % 10;
  return fopen(name, "w");
}

#define MODE(name) if (!strcmp(mode, name))
#define ROUNDS for (int round = 0; round < count; round++)
#define BITS random_bits(round)

static int write_text(const char *mode, int count) {
  unsigned me = thread_id();
  char record[16] = "record ????????\n";
  for (int i = 0; i < 8; i++) record[7 + i] = 'a' + (me >> 4 * i & 15);

  MODE("putchar") ROUNDS putchar('a' + (me + round) % 26);
  else MODE("fputs") ROUNDS fputs(me & 1 ? "step done\n" : "waiting for the others\n", stdout);
  else MODE("fputs-stderr") ROUNDS fputs("a warning\n", stderr);
  else MODE("fputs-file") ROUNDS fputs(me & 1 ? "step done\n" : "waiting for the others\n", shared_output);
  else MODE("puts-long") ROUNDS puts(paragraph + me % 200);
  else MODE("fwrite-record") ROUNDS fwrite(record, sizeof record, 1, stdout);
  else MODE("fwrite-record-file") ROUNDS fwrite(record, sizeof record, 1, shared_output);
  else MODE("fwrite-block-file") ROUNDS fwrite(block, 1, sizeof block, shared_output);
  else MODE("fprintf-own-file") {
    FILE *own = open_own_output();
    ROUNDS fprintf(own, "%u %d\n", me, round);
    fclose(own);
  }
  else return 0;
  return 1;
}

static int print_values(const char *mode, int count) {
  MODE("%ld") ROUNDS printf("%ld %lu %lx %lo\n", (long)BITS >> round % 64, BITS, BITS, BITS);
  else MODE("%e") ROUNDS printf("%e %.16e\n", any_double(BITS), any_double(~BITS));
  else MODE("%g") ROUNDS printf("%g %.17g\n", any_double(BITS), any_double(~BITS));
  else MODE("%a") ROUNDS printf("%a %.4A\n", any_double(BITS), any_double(~BITS));
  else MODE("%.12f") ROUNDS printf("%.12f\n", random_double(BITS, -40, 80));
  else MODE("%f") ROUNDS printf("%f\n", any_double(BITS));
  else MODE("1e-200") ROUNDS printf("%g %.220f\n", 1e-200 * (BITS >> 40), 1e-200 * (round + 1));
  else MODE("flags") ROUNDS {
    printf("%+8d|%-10u|%#010x|% 12.4f|%*d|%3c|%p\n", (short)BITS, thread_id(), (unsigned)BITS,
           random_double(BITS, -8, 24), round % 9, (signed char)BITS, 'a' + round % 26, (void *)(BITS | 1));
  }
  else MODE("%s") ROUNDS printf("%s=%-12s %.60s\n", "key", round & 1 ? "on" : "off", paragraph + 200 + thread_id() % 100);
  else return 0;
  return 1;
}

static int read_input(const char *mode, int count) {
  char line[1024];
  unsigned sum = 0;

  MODE("getchar") ROUNDS sum += getchar();
  else MODE("fgetc") ROUNDS sum += fgetc(short_lines);
  else MODE("fread-record") ROUNDS sum += hash(line, fread(line, 1, 16, short_lines));
  else MODE("fgets") ROUNDS sum += hash_line(line, 80, stdin);
  else MODE("fgets-long") ROUNDS sum += hash_line(line, sizeof line, long_lines);
  else MODE("ungetc") {
    FILE *own = fopen("short.txt", "r");
    ROUNDS sum += ungetc('a' + round % 26, own) + fgetc(own);
    fclose(own);
  }
  else MODE("fscanf") {
    FILE *own = fopen("numbers.txt", "r");
    unsigned number = 0;
    ROUNDS sum += fscanf(own, "%u", &number) == 1 ? number : 0;
    fclose(own);
  }
  else return 0;
  __atomic_fetch_add(&checksum, sum, __ATOMIC_RELAXED);
  return 1;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  int count = atoi(argv[2]);
  return write_text(argv[1], count) || print_values(argv[1], count) || read_input(argv[1], count) ? 0 : 2;
}
