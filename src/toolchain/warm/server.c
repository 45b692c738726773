/* Is linked into a C, C++ or Rust program, and forks one run of it for each request.
 * exec/server.rs describes the requests.
 *
 * The fork comes before the program's own constructors, since those may read the input or the clock.
 *
 * Without the variable STRESS_WARM, this code calls no function and has no data, so a cold run is
 * not affected. A program may use any name of the C library for itself. So this file avoids those
 * that contest programs like, such as `read` and `write`. */

#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MAX_REQUEST = 64 << 10, READY = 0x5741524D, IS_DIRTY = 2 };

struct Request {
    int32_t length, cpu_seconds, is_announced;
    char words[];
};

static void tell(int64_t status, int64_t microseconds, int64_t maxrss, int64_t flags) {
    int64_t message[] = {status, microseconds, maxrss, flags};
    struct iovec whole = {message, sizeof message};
    if (writev(1, &whole, 1) != sizeof message) _exit(1);
}

static void receive(struct Request *request) {
    size_t done = 0;
    while (done < sizeof *request || done < sizeof *request + request->length) {
        struct iovec rest = {(char *)request + done, MAX_REQUEST - done};
        ssize_t length = readv(0, &rest, 1);
        if (length <= 0) _exit(0);
        done += length;
    }
}

static char *after(char *word) {
    while (*word) word++;
    return word + 1;
}

/* Called in the child. */
static void enter(struct Request *request, struct rlimit cpu) {
    char *word = request->words, *end = word + request->length;
    int files[3], count = 0;
    for (int i = 0; i < 3; i++, word = after(word)) {
        files[i] = openat(AT_FDCWD, word, i ? O_WRONLY : O_RDONLY);
        if (files[i] < 0) _exit(1);
    }
    if (request->is_announced) tell(READY, 0, 0, 0);
    for (int i = 0; i < 3; i++) {
        dup2(files[i], i);
        close(files[i]);
    }
    /* The list of arguments ends just before the environment. Their number never changes. */
    for (char *other = word; other < end; other = after(other)) count++;
    for (; count > 0; count--, word = after(word)) environ[-1 - count] = word;
    cpu.rlim_cur = request->cpu_seconds;
    setrlimit(RLIMIT_CPU, &cpu);
}

static int64_t in_microseconds(struct timeval time) {
    return time.tv_sec * (int64_t)1000000 + time.tv_usec;
}

/* Sets up libstdc++'s streams once for all runs, if the program has them. This is what the object
 * `std::ios_base::Init` in <iostream> does. It reads and writes nothing. */
static void prepare_streams(void) {
#ifdef __ELF__
    extern void create_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
    extern void flush_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
    extern int __cxa_atexit(void (*)(void *), void *, void *);
    if (!create_streams || !flush_streams) return;
    /* The object has no fields, so any address will do. */
    create_streams(environ);
    __cxa_atexit(flush_streams, environ, 0);
#endif
}

/* Returns only in a child. */
__attribute__((noinline)) static void serve(void) {
    struct Request *request = mmap(0, MAX_REQUEST, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    struct rlimit cpu;
    if (request == MAP_FAILED || environ[-1] || getrlimit(RLIMIT_CPU, &cpu)) _exit(1);
    prepare_streams();
    tell(READY, 0, 0, 0);
    for (;;) {
        receive(request);
        pid_t child = fork();
        if (child == 0) break;
        int status;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
        int has_orphans = wait4(-1, 0, WNOHANG, 0) >= 0;
        int64_t time = in_microseconds(usage.ru_utime) + in_microseconds(usage.ru_stime);
        tell(status, time, usage.ru_maxrss, has_orphans ? IS_DIRTY : 0);
    }
    enter(request, cpu);
}

/* A local variable without a value holds what earlier calls left on the stack. Our calls may have
 * left 0 where a cold start does not. With other bytes there, such a bug shows in a warm run too. */
__attribute__((noinline)) static void fill_stack(void) {
    volatile uint64_t words[256];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) words[i] = 0x5A3C7E1D4B692F17 + i;
}

/* 101 is the earliest priority that a program may use. */
__attribute__((constructor(101))) static void serve_if_asked(void) {
    for (char **variable = environ; variable && *variable; variable++) {
        const char *wanted = "STRESS_WARM=1";
        char *letter = *variable;
        while (*wanted && *letter == *wanted) letter++, wanted++;
        if (!*wanted) {
            /* A program that starts itself again must not get a server. */
            letter[-1] = '0';
            serve();
            fill_stack();
            return;
        }
    }
}
