// The request that stress sends, and the events that it gets back. src/testlib/wire.rs explains
// each field, and has them in the same order. Both are in postcard's format.
#pragma once

#include <climits>
#include <cstdio>
#include <string>
#include <vector>

namespace stress_testlib {

using i64 = long long;
using u64 = unsigned long long;

// A request starts with this, and so does the answer. Anything else on stdin is an input to check.
const std::string MAGIC("\0stress\1", 8);
// In a draft: a value to draw again, and a letter to draw again.
constexpr char HOLE = 1, LETTER_HOLE = 2;

class Decoder {
  public:
    explicit Decoder(const char *start) : next((const unsigned char *)start) {}

    u64 natural() {
        u64 value = 0;
        for (int shift = 0;; shift += 7) {
            value |= u64(*next & 127) << shift;
            if (*next++ < 128) return value;
        }
    }
    i64 integer() {
        u64 zigzag = natural();
        return i64(zigzag >> 1) ^ -i64(zigzag & 1);
    }
    std::string text() {
        size_t length = natural();
        next += length;
        return std::string((const char *)next - length, length);
    }
    template <class T>
    std::vector<T> list() {
        std::vector<T> items;
        for (u64 left = natural(); left > 0; left--) items.push_back(T(*this));
        return items;
    }
    std::vector<i64> numbers(bool are_signed) {
        std::vector<i64> items(natural());
        for (i64 &item : items) item = are_signed ? integer() : natural();
        return items;
    }

  private:
    const unsigned char *next;
};

struct Term {
    std::vector<i64> factors;
    i64 times = 0, plus = 1;

    Term() = default;
    explicit Term(Decoder &in)
        : factors(in.numbers(false)), times(in.integer()), plus(in.integer()) {}
};

struct Way {
    enum Kind { NEAR, RAMP, ANY_OF, CYCLE, VARIED, WINDING } kind = NEAR;
    enum Anchor { ZERO, LOW, HIGH, PREVIOUS } anchor = ZERO;
    enum Slope { UP, DOWN, PEAK } slope = UP;
    u64 span = 8;
    i64 plus = 0;
    std::vector<i64> values;

    Way() = default;
    Way(Anchor anchor, u64 span) : anchor(anchor), span(span) {}
    explicit Way(Decoder &in) : kind(Kind(in.natural())) {
        if (kind == NEAR) anchor = Anchor(in.natural()), span = in.natural();
        if (kind == RAMP) slope = Slope(in.natural()), plus = in.integer();
        if (kind == ANY_OF || kind == CYCLE) values = in.numbers(true);
    }
};

struct Trick {
    enum Kind {
        AT_LEAST,
        AT_MOST,
        DIFFERS,
        TOTAL,
        BELOW_TOP,
        PER_LINE,
        PER_INPUT,
        DISTINCT,
        DISTINCT_PAIR,
        SORTED,
        TREE,
        PARENT,
        MEMBER,
        DIAGONAL,
        MIRROR,
        LIKE,
        RARE,
        BALANCED,
        DISTINCT_LETTERS,
        ENDING
    } kind;
    enum Direction { ANY, FROM_PARENT, TO_PARENT, ASCENDING };
    Term term;
    size_t site = 0;
    // The fields that are neither a term, a site nor a text, in their order.
    i64 first = 0, second = 0;
    std::string text;

    explicit Trick(Decoder &in) : kind(Kind(in.natural())) {
        if (kind <= TOTAL) term = Term(in);
        if (kind == DISTINCT_PAIR || kind == TREE || kind == MEMBER || kind == ENDING)
            site = in.natural();
        if (kind == LIKE || kind == RARE || kind == ENDING) text = in.text();
        if (kind == TOTAL || kind == DISTINCT_PAIR) first = in.natural();
        if (kind == PARENT) first = in.integer();
        if (kind == SORTED || kind == RARE || kind == TREE)
            first = in.natural(), second = in.natural();
    }
};

struct SitePlan {
    u64 key = 0;
    Way way;
    bool is_size = false;
    i64 least = 0, most = 0;
    i64 block = -1;
    Term per_block, per_line;
    std::vector<Trick> tricks;

    SitePlan() = default;
    explicit SitePlan(Decoder &in) : key(in.natural()), way(in), is_size(in.natural()) {
        if (is_size) least = in.integer(), most = in.integer();
        if (in.natural()) block = in.natural();
        per_block = Term(in), per_line = Term(in);
        tricks = in.list<Trick>();
    }
};

struct Request {
    enum Mode { READ, DRAW, EDIT } mode = READ;
    enum Order { KEPT, BACKWARD, SHUFFLED };
    u64 seed = 0, round = 0, max_work = ULLONG_MAX;
    enum AfterFailure { STOP, STOP_AT_SIZES, GO_ON } after_failure = STOP;
    bool is_traced = false, tells_callers_apart = false;
    std::vector<i64> numbers, parents;
    Order order = KEPT;
    std::vector<SitePlan> sites;
    std::string draft;

    Request() = default;
    explicit Request(Decoder &in)
        : mode(Mode(in.natural())),
          seed(in.natural()),
          round(in.natural()),
          max_work(in.natural()),
          after_failure(AfterFailure(in.natural())),
          is_traced(in.natural()),
          tells_callers_apart(in.natural()),
          numbers(in.numbers(true)),
          parents(in.numbers(false)),
          order(Order(in.natural())),
          sites(in.list<SitePlan>()),
          draft(in.text()) {}
};

class Encoder {
  public:
    enum Event { SITE, READ, TEXT, FAILURE, REACHED, END };
    // Null while an input is only checked.
    std::FILE *file = nullptr;

    Encoder &natural(u64 value) {
        for (; value >= 128; value >>= 7) waiting += char(value | 128);
        waiting += char(value);
        return *this;
    }
    Encoder &integer(i64 value) { return natural(u64(value) << 1 ^ u64(value >> 63)); }
    Encoder &text(const std::string &bytes) { return natural(bytes.size()).raw(bytes); }
    Encoder &raw(const std::string &bytes) { return waiting += bytes, *this; }

    void flush() {
        if (file) std::fwrite(waiting.data(), 1, waiting.size(), file), std::fflush(file);
        waiting.clear();
    }

  private:
    std::string waiting;
};

}  // namespace stress_testlib
