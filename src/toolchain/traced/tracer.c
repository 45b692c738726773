/* Is linked into the traced build of a C or C++ program. The compiler adds calls of these functions
 * to each block and each comparison. judge/trace.rs describes the file that is written at exit.
 *
 * As in server.c, names such as `write` are avoided, because the program may define them. */

#include <fcntl.h>
#include <stdint.h>
#include <sys/uio.h>

enum { SITES = 1 << 12, MAX_RECORDS = 2 * SITES, LESS = 1, EQUAL = 2, GREATER = 4, MAX_CASES = 64 };

struct Record {
    int64_t site, outcomes, left, right;
};

static uint64_t work, visits[SITES];
static struct Record comparisons[SITES], records[MAX_RECORDS];

/* Addresses may differ from run to run, but their distances do not. */
static unsigned site_of(void *address) {
    uint64_t distance = (uintptr_t)address - (uintptr_t)&work;
    return (distance * 0x9E3779B97F4A7C15u >> 40) % SITES;
}

#define HERE site_of(__builtin_return_address(0))

void __sanitizer_cov_trace_pc(void) {
    work++;
    visits[HERE]++;
}

static uint64_t gap(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - left : (uint64_t)left - right;
}

static void compare(unsigned site, int64_t left, int64_t right) {
    struct Record *known = &comparisons[site % SITES];
    if (left != right && (known->left == known->right || gap(left, right) < gap(known->left, known->right))) {
        known->left = left;
        known->right = right;
    }
    known->outcomes |= left < right ? LESS : left == right ? EQUAL : GREATER;
}

#define COMPARISONS(bytes, type)                                                                     \
    void __sanitizer_cov_trace_cmp##bytes(type left, type right) { compare(HERE, left, right); }     \
    void __sanitizer_cov_trace_const_cmp##bytes(type left, type right) { compare(HERE, left, right); }

COMPARISONS(1, int8_t)
COMPARISONS(2, int16_t)
COMPARISONS(4, int32_t)
COMPARISONS(8, int64_t)

/* `cases` holds their number, their width, and then their values. */
void __sanitizer_cov_trace_switch(int64_t value, int64_t *cases) {
    unsigned site = HERE;
    for (int i = 0; i < cases[0] && i < MAX_CASES; i++) compare(site + i, value, cases[2 + i]);
}

/* Only GCC calls these two. Their outcomes show in the blocks that follow. */
void __sanitizer_cov_trace_cmpf(float left, float right) { (void)left, (void)right; }
void __sanitizer_cov_trace_cmpd(double left, double right) { (void)left, (void)right; }

__attribute__((destructor)) static void save(void) {
    struct Record *end = records;
    for (int site = 0; site < SITES; site++) {
        if (visits[site]) *end++ = (struct Record){site, 0, visits[site], 0};
        comparisons[site].site = site;
        if (comparisons[site].outcomes) *end++ = comparisons[site];
    }
    struct iovec parts[] = {{&work, sizeof work}, {records, (end - records) * sizeof *end}};
    int file = openat(AT_FDCWD, "stress-trace", O_WRONLY | O_CREAT, 0600);
    if (file >= 0 && writev(file, parts, 2) < 0) return;
}
