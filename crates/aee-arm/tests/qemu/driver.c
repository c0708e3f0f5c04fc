// Runs cases under qemu-arm. Returning from a signal handler sets every register and starts a case. The next fetch, or the
// instruction itself, raises another signal, whose context is the result.
//
// The input is a page of code, a page of data and then the cases. Each case's code replaces the end of the first page.

typedef unsigned Word;

enum { EXIT = 1, READ = 3, WRITE = 4, SETITIMER = 104, MPROTECT = 125, SIGACTION = 174, SIGALTSTACK = 186, MMAP = 192 };
enum { SIGILL = 4, SIGTRAP = 5, SIGBUS = 7, SIGSEGV = 11, SIGVTALRM = 26 };
enum { READ_WRITE = 3, READ_WRITE_EXECUTE = 7, FIXED_ANONYMOUS = 0x32, WITH_INFO_ON_STACK = 0x08000004, CPU_TIME = 1 };
// r0 to r15, then the CPSR.
enum { PAGE = 1024, STATE = 17 };

struct Info { Word head[3], address; };
struct Context { Word head[8], state[STATE]; };
struct Case { Word code[2], state[STATE]; };
struct Result { Word state[STATE], fault, hash; };

static Word *const code = (Word *)CODE, *const data = (Word *)CODE + PAGE;
static Word fresh_data[PAGE], handler_stack[16 * PAGE], has_started;

static Word call(Word number, Word first, Word second, Word third, Word fourth) {
  register Word r0 __asm__("r0") = first, r1 __asm__("r1") = second, r2 __asm__("r2") = third;
  register Word r3 __asm__("r3") = fourth, r4 __asm__("r4") = -1, r5 __asm__("r5") = 0, r7 __asm__("r7") = number;
  __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r3), "r"(r4), "r"(r5), "r"(r7) : "memory");
  return r0;
}

static void on_signal(int signal, struct Info *info, struct Context *context) {
  struct Result result;
  for (int i = 0; i < STATE; i++) result.state[i] = context->state[i];
  result.fault = signal == SIGILL || signal == SIGTRAP ? UNDEFINED : info->address;
  result.hash = 0;
  for (int i = 0; i < PAGE; i++) {
    result.hash = (__builtin_rotateleft32(result.hash, 5) ^ data[i]) * 0x9E3779B1;
    data[i] = fresh_data[i];
  }
  if (has_started) call(WRITE, 1, (Word)&result, sizeof result, 0);
  has_started = 1;

  struct Case next;
  if (call(READ, 0, (Word)&next, sizeof next, 0) != sizeof next) call(EXIT, 0, 0, 0, 0);
  // Writing code is what QEMU is slowest at.
  for (int i = 0; i < 2; i++)
    if (code[PAGE - 2 + i] != next.code[i]) code[PAGE - 2 + i] = next.code[i];
  for (int i = 0; i < STATE; i++) context->state[i] = next.state[i];
  // A case that loops only here shows as a difference, and does not hang the test.
  static const Word one_second[] = {0, 0, 1, 0};
  call(SETITIMER, CPU_TIME, (Word)one_second, 0, 0);
}

void _start(void) {
  call(MMAP, CODE, 2 * sizeof fresh_data, READ_WRITE, FIXED_ANONYMOUS);
  call(MPROTECT, CODE, sizeof fresh_data, READ_WRITE_EXECUTE, 0);
  call(READ, 0, CODE, sizeof fresh_data, 0);
  call(READ, 0, (Word)fresh_data, sizeof fresh_data, 0);

  static const Word stack[] = {(Word)handler_stack, 0, sizeof handler_stack};
  static const Word action[5] = {(Word)on_signal, WITH_INFO_ON_STACK};
  static const Word signals[] = {SIGILL, SIGTRAP, SIGBUS, SIGSEGV, SIGVTALRM};
  call(SIGALTSTACK, (Word)stack, 0, 0, 0);
  for (int i = 0; i < 5; i++) call(SIGACTION, signals[i], (Word)action, 0, 8);
  __builtin_trap();
}
