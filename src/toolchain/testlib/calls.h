// What our testlib.h asks of stream.cpp. Only plain types cross, so the two may be built with
// different flags.
#ifndef STRESS_CALLS_H
#define STRESS_CALLS_H

#include <cstddef>

namespace stress_testlib {

// Where a call stands in the validator's source. The column is 0 if the compiler does not tell it.
struct Place {
    int line, column;
};

struct Call {
    Place place;
    const char *name;
};

// It is valid until the next read.
struct Text {
    const char *start;
    std::size_t length;
};

void start(void *frame_of_main);

long long read_integer(Call call, long long low, long long high);
unsigned long long read_unsigned(Call call, unsigned long long low, unsigned long long high);
// With `most_digits` below 0, any notation is allowed.
double read_real(Call call, double low, double high, int least_digits, int most_digits);
// `pattern` may be null.
Text read_word(Call call, const char *pattern);
Text read_line(Call call, const char *pattern);
void read_exactly(Place place, char wanted);
void read_end(Place place);

char peek(Place place);
// Moves over the character that `peek` gave, or back over the last one.
void step(int distance);
void skip_blanks(char usual);
bool is_at_end(Place place);
bool is_at_line_end(Place place);

bool matches(const char *pattern, const char *text, std::size_t length);

// Returns only while an input is drawn, so that one run can find many broken rules.
void break_rule(Place place, const char *message);
[[noreturn]] void reject(Place place, const char *message);

}  // namespace stress_testlib

#endif
